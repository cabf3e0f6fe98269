"""Sample sheets: one case a row, with every fault found before the long work starts."""

import functools
import hashlib
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from mepat.core.cases import OWN_COLUMNS, TEST_DATE, Case, Column, Purpose
from mepat.core.sources import InMemory, Source, as_source
from mepat.readers.dates import plain_date
from mepat.readers.days import date_order, stated_date, stated_day
from mepat.readers.refusals import bad_sheet
from mepat.readers.tables import (
    IN_MEMORY,
    Row,
    check_not_thousands,
    parse_number,
    read_rows,
    split_header,
)
from mepat_protocol.errors import Refusal


def read_sheet(
    path: Source, columns: Sequence[Column], purpose: Purpose, options: Mapping[str, Any]
) -> list[Case]:
    """The sheet's cases. A faulty row gives a case with its `problem` set.

    A DataFrame's paths start from the working folder, and its cells may hold the data itself.
    """
    if purpose == "calibrate":  # which gives no results to date
        columns = [column for column in columns if column is not TEST_DATE]
    table = read_rows(path)
    keys, rows = split_header(table, [column.name for column in columns])
    if "test_date" in keys and TEST_DATE.name not in keys:
        keys[keys.index("test_date")] = TEST_DATE.name
    _check_header(path, keys, columns, purpose, options)
    if not rows:
        raise bad_sheet(
            f"{path}: there are no rows below the header.", "Add one row for each input."
        )
    present = {column: keys.index(column.name) for column in columns if column.name in keys}
    texts = {column: {row.cell(index) for row in rows} for column, index in present.items()}
    own = _own_headings(table[-len(rows) - 1], rows, set(present.values()))
    order = date_order(texts.get(TEST_DATE, ()))
    seen = _SeenFiles(by_content=purpose == "calibrate")
    spellings: dict[str, tuple[str, str]] = {}
    folder = path.parent if isinstance(path, Path) else Path()
    cases = []
    for row in rows:
        values, faults = dict(options), []
        if own:
            values[OWN_COLUMNS] = {name: _own_cell(row.cell(i)) for name, i in own.items()}
        if any(row.cells[len(keys) :]):
            faults.append("more cells than the header has. Put quotes round a decimal comma")
        for column, index in present.items():
            try:
                text = row.cell(index)
                if text == IN_MEMORY and column.kind == "file" and isinstance(path, InMemory):
                    data = path.data.iloc[row.number - 1, index - len(keys)]
                    values[column.name] = as_source(data, f"row{row.number}-{column.name}")
                elif text and column is TEST_DATE:
                    values[column.name] = stated_date(text, order)
                elif text:
                    values[column.name] = _value(text, column, texts[column], folder)
                    if column.kind == "file":
                        seen.check(values[column.name], row.number, column.unique)
                    elif column.name == "subject" and purpose == "calibrate":
                        check_spelling(text, f"row {row.number}", spellings)
                elif purpose in column.needed_to and column.name not in values:
                    raise ValueError("the cell is empty. Fill it in, or delete the row")
            except (ValueError, Refusal) as fault:
                faults.append(f"column {column.name}: {str(fault).rstrip('.')}")
        problem = "\n".join(f"{path}, row {row.number}, {fault}." for fault in faults)
        refusal = bad_sheet(problem) if faults else None
        cases.append(Case.of(columns, values, refusal))
    return cases


def _own_headings(header: Row, rows: Sequence[Row], known: set[int]) -> dict[str, int]:
    """The index of each column that the test does not know. An unnamed one is column_NUMBER."""
    own: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        if index not in known and (heading or any(row.cell(index) for row in rows)):
            name = " ".join(heading.replace(" + ", "+").split())  # a table joins lists by " + "
            own[name if name and name not in own else f"{name or 'column'}_{index + 1}"] = index
    return own


def _own_cell(text: str) -> str | None:
    """As typed, but for the midnight that a workbook adds to a date."""
    return plain_date(text) if text.endswith(" 00:00:00") else text or None


def _check_header(
    path: Source,
    keys: list[str],
    columns: Sequence[Column],
    purpose: Purpose,
    options: Mapping[str, Any],
) -> None:
    needed = [column.name for column in columns if purpose in column.needed_to]
    missing = [name for name in needed if name not in keys and name not in options]
    if missing or not keys:
        names = ", ".join(missing or [column.name for column in columns])
        where = " of the first tab, which alone is read" * (path.suffix.lower() == ".xlsx")
        raise bad_sheet(
            f"{path}: no column is headed {names}.", f"Add or rename it in the header row{where}."
        )
    counts = Counter(keys)
    if twice := [column.name for column in columns if counts[column.name] > 1]:
        raise bad_sheet(f"{path}: two columns are headed {', '.join(twice)}.", "Keep one.")


def _value(text: str, column: Column, others: set[str], folder: Path) -> Any:
    if column.kind == "file":
        return folder / text.replace("\\", "/")
    if column.kind == "number":
        check_not_thousands(text, others)
        return column.checked(parse_number(text))
    if column.kind == "date":
        stated_day(text)
    return text


def check_spelling(subject: str, place: str, spellings: dict[str, tuple[str, str]]) -> None:
    """One person under P01 and p01 would count as two. Raises ValueError with the cause."""
    key = "".join(unicodedata.normalize("NFKC", subject).casefold().split())
    first, first_place = spellings.setdefault(key, (subject, place))
    if first != subject:
        raise ValueError(
            f"'{subject}' looks like '{first}' in {first_place}. Spell one person's name one "
            "way, and give two people clearly different names"
        )


class _SeenFiles:
    """Finds a file that stands twice. In a calibration a renamed copy would leak across folds."""

    def __init__(self, *, by_content: bool) -> None:
        self.identity: Callable[[Path], object] = file_sha256 if by_content else Path.resolve
        self.rows: dict[object, int] = {}

    def check(self, path: Path, row: int, unique: bool) -> None:
        """Raise ValueError if the file is missing or, being `unique`, was in an earlier row."""
        try:
            if not path.is_file():
                raise ValueError(f"there is no file {path}. Paths start from the sheet's folder")
            identity = self.identity(path) if unique else None
        except OSError as error:
            raise ValueError(f"cannot open {path} ({error.strerror}). Check the path") from error
        if identity in self.rows:
            earlier = self.rows[identity]
            raise ValueError(f"{path.name} is a duplicate of the file in row {earlier}. Keep one")
        if unique:
            self.rows[identity] = row


def file_sha256(path: Path) -> str:
    """The hex digest of a file, which is read once for as long as it stays unchanged."""
    stat = path.stat()
    return _sha256(path.absolute(), stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)


@functools.lru_cache(maxsize=100_000)
def _sha256(path: Path, *stamps: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
