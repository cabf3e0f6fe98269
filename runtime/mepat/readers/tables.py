"""Small tables as people save them: CSV in any usual dialect and encoding, xlsx, or a DataFrame."""

import csv
import functools
import io
import math
import numbers
import re
import sys
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from mepat.core.sources import InMemory, Source, is_data
from mepat.core.text import text_encoding
from mepat.readers import limits
from mepat.readers.refusals import over_limit, unreadable, unsupported
from mepat_protocol.errors import Refusal

IN_MEMORY = "<data>"  # the text of a DataFrame's cell that holds an array or an image

_DECIMAL = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")
_MAY_BE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class Row:
    """The stripped cells of a row that is not empty, and its number as an editor shows it."""

    number: int
    cells: tuple[str, ...]

    def cell(self, index: int) -> str:
        """The cell in that column, or "" past the end of a short row."""
        return self.cells[index] if index < len(self.cells) else ""


def encoding_of(data: bytes, path: Path) -> str:
    """The codec that reads `data` as text. Refuses bytes that are no text."""
    if not (encoding := text_encoding(data)):
        raise unreadable(f"{path}: this is not a text file.", "Save it as UTF-8 text.")
    return encoding


def read_text(path: Path) -> str:
    """The whole of a small text file."""
    limits.check_file(path, limits.TABLE_BYTES)
    data = path.read_bytes()
    try:
        return data.decode(encoding_of(data, path)).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        cause = f"{path}: this is not a text file, or it mixes encodings."
        raise unreadable(cause, "Save it as UTF-8 text.") from error


def separator(text: str) -> str:
    """The separator that splits most of the first lines alike; a comma loses ties."""

    def agreement(candidate: str) -> int:
        rows = islice(csv.reader(io.StringIO(text, newline=""), delimiter=candidate), 200)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0)

    return max("\t;,", key=agreement)


def read_rows(path: Source) -> list[Row]:
    """The rows of a CSV file, a workbook's first sheet or a DataFrame, without the empty ones."""
    try:
        if isinstance(path, InMemory):
            cells = _frame_cells(path)
        else:
            cells = _workbook_cells(path) if path.suffix.lower() == ".xlsx" else _text_cells(path)
        rows, count = [], 0
        for number, row in enumerate(cells, isinstance(path, Path)):  # a frame's header is no row
            count += max(len(row), 1)
            if count > limits.TABLE_CELLS:
                raise over_limit(
                    f"{path}: over the limit of {limits.TABLE_CELLS:,} cells.", "Split it."
                )
            stripped = tuple(cell.strip() for cell in row)
            if any(stripped):
                rows.append(Row(number, stripped))
    except (csv.Error, zipfile.BadZipFile, KeyError, SyntaxError, ValueError) as error:
        raise unreadable(
            f"{path}: not a readable table ({error}).", "Save it again as CSV."
        ) from error
    return rows


def is_frame(data: object) -> bool:
    """Whether it is a pandas DataFrame. Asking imports nothing."""
    return "pandas" in sys.modules and isinstance(data, sys.modules["pandas"].DataFrame)


def _frame_cells(source: InMemory) -> Iterable[list[str]]:
    if not is_frame(frame := source.data):
        cause = f"{source}: its columns have no names."
        raise unsupported(cause, "Give a file or a pandas DataFrame.")
    frame = frame.reset_index(allow_duplicates=True) if any(frame.index.names) else frame
    yield [str(name) for name in frame.columns]
    for row, gaps in zip(frame.itertuples(index=False), frame.isna().to_numpy(), strict=True):
        yield ["" if gap else _as_text(value) for value, gap in zip(row, gaps, strict=True)]


def _as_text(value: Any) -> str:
    """A DataFrame's cell as it would be typed. A number in memory is never ambiguous."""
    if hasattr(value, "total_seconds"):
        value = value.total_seconds()
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        text = str(value).removesuffix(".0")
        return text + "0" * bool(_MAY_BE_THOUSANDS.fullmatch(text))
    return IN_MEMORY if is_data(value) and not isinstance(value, numbers.Number) else str(value)


def _text_cells(path: Path) -> Iterable[list[str]]:
    text = read_text(path)
    lines, done = io.StringIO(text, newline="").readlines(), 0
    reader = functools.partial(csv.reader, delimiter=separator(text), skipinitialspace=True)
    for row in (rows := reader(lines)):
        if rows.line_num > done + 1:  # a cell of several lines, or a quote that eats rows
            try:
                next(reader(lines[done : rows.line_num], strict=True))
            except csv.Error as error:
                raise unreadable(
                    f"{path}, line {done + 1}: a cell opens a quote and does not close it.",
                    "Remove the quote.",
                ) from error
        done = rows.line_num
        yield row


def _workbook_cells(path: Path) -> Iterable[list[str]]:
    from openpyxl import load_workbook

    limits.check_file(path, limits.TABLE_BYTES)
    data = io.BytesIO(path.read_bytes())
    if sum(part.file_size for part in zipfile.ZipFile(data).infolist()) > limits.TABLE_BYTES:
        raise over_limit(f"{path}: the workbook is over the size limit once unpacked.", "Split it.")
    sheet = load_workbook(data, read_only=True, data_only=True).worksheets[0]
    sheet.reset_dimensions()  # some programs store a wrong size, which would drop rows
    for row in sheet.iter_rows():
        yield ["" if cell.value is None else _as_shown(cell) for cell in row]


def _as_shown(cell: Any) -> str:
    """An id such as 007 may be the number 7 in the format 000."""
    padded = isinstance(cell.value, int) and re.fullmatch("0+", cell.number_format or "")
    return str(cell.value).zfill(len(cell.number_format) if padded else 0)


def column_key(heading: str) -> str:
    """A heading without case or spacing: 'Image B' is 'image_b'."""
    return re.sub(r"[\s_-]+", "_", heading.strip().lower())


def split_header(rows: list[Row], names: Collection[str]) -> tuple[list[str], list[Row]]:
    """The keys of the first row that holds most of `names`, and the rows below it.

    Titles above the header are dropped. With none of `names` anywhere, the keys are empty.
    """
    keys = [[column_key(cell) for cell in row.cells] for row in rows[:50]]
    found = [len(set(names).intersection(row)) for row in keys]
    if not any(found):
        return [], rows
    index = found.index(max(found))
    return keys[index], rows[index + 1 :]


def parse_number(text: str) -> float:
    """A finite number with a decimal point or comma. Raises ValueError with the cause."""
    text = text.replace("−", "-")
    if not _DECIMAL.fullmatch(text) or not math.isfinite(value := float(text.replace(",", "."))):
        raise ValueError(f"'{text}' is not a number. Write digits only, such as 12 or 12.5")
    return value


def check_not_thousands(text: str, others: Iterable[str]) -> None:
    """Refuse '1,234' or '1.234' where, given its column, it may mean over a thousand."""
    if not _MAY_BE_THOUSANDS.fullmatch(text):
        return
    mark = text[-4]
    if not any(mark in other and not _MAY_BE_THOUSANDS.fullmatch(other) for other in others):
        whole = text.replace(mark, "")
        raise Refusal(
            f"'{text}' is ambiguous.",
            f"Write {whole}, or {text}0 for the decimal.",
            code="ambiguous-number",
        )
