"""Reading results back: JSON Lines from `--json`, or a table from `-o`, or the page's zip."""

import json
import os
import re
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from mepat.batches.tables import flat
from mepat.clinic.migration import unstated_test
from mepat.clinic.views.outcomes import Outcomes, Quantity
from mepat.core.assay import assay_of
from mepat.core.registry import is_test
from mepat.core.results import SHEET_COLUMNS, Result
from mepat.core.sources import InMemory, Source
from mepat.readers import limits
from mepat.readers.days import date_order, stated_date
from mepat.readers.refusals import over_limit, unreadable
from mepat.readers.tables import (
    column_key,
    is_frame,
    parse_number,
    read_rows,
    read_text,
    split_header,
)
from mepat_protocol.errors import Refusal, WrongCall

if TYPE_CHECKING:
    from pandas import DataFrame
else:
    DataFrame = Any  # pandas is optional

Results: TypeAlias = str | os.PathLike[str] | Result | Mapping[str, Any] | DataFrame
Row = dict[str, Any]
ZIPPED_TABLE = "results.csv"
MISSING = {"", "na", "n/a", "#n/a", "nan", ".", "-", "?"}  # as R, SPSS and Excel write it
_FROM_RUN = "Give what `mepat run` wrote with -o or --json."
_GUARD = re.compile(r"^'(?=\s*[=+@-])")  # what keeps a spreadsheet from computing a name


@dataclass(frozen=True)
class Entry:
    """One result as a table's cells, and its place (file and row) for messages."""

    place: str
    cells: Mapping[str, Any]
    from_table: bool = False
    date_order: str | None = None  # as the other dates of its table show it

    @property
    def test(self) -> str | None:
        """The test that it is a result of. A hand-made table may mean something else by `test`."""
        named = str(self.cells.get("test") or "")
        if named and ("bundle" in self.cells or is_test(named)):
            return named
        return unstated_test(self.cells)

    @property
    def own_columns(self) -> dict[str, str]:
        """The filled cells that came from a sheet's own columns, by their headings."""
        names = filter(None, str(self.cells.get(SHEET_COLUMNS) or "").split(" + "))
        return {name: text for name in names if (text := self.text(name))}

    def text(self, heading: str) -> str:
        """The cell under a heading in any case or spacing; empty if there is none."""
        key = column_key(heading)
        alike = (name for name in (heading, key, *self.cells) if name in self.cells)
        cell = self.cells.get(next((name for name in alike if column_key(name) == key), ""))
        return "" if cell is None else str(cell).strip()

    @property
    def date(self) -> str | None:
        """The test date as YYYY-MM-DD. Results of version 0.1 have only their recording's."""
        if text := str(self.cells.get("date") or "").strip():
            try:
                return stated_date(text, self.date_order)
            except ValueError as fault:
                raise Refusal(f"{self.place}, column date: {fault}.", code="bad-sheet") from fault
        return assay_of(test).result.clock_date(self.cells) if (test := self.test) else None

    def row(self, outcomes: Outcomes) -> Row:
        """Its filled cells: numbers, flags and lists as `outcomes` declares, the rest as text."""
        numbers, row = outcomes.number_keys, Row()
        headings = {column_key(name): name for name in numbers} if self.from_table else {}
        for key, cell in self.cells.items():
            if not (text := "" if cell is None else str(cell).strip()):
                continue
            if name := key if key in numbers else headings and headings.get(column_key(key)):
                try:
                    row[name] = parse_number(text)
                except ValueError as fault:
                    cause = f"{self.place}, column {name}: {fault}."
                    raise Refusal(cause, code="bad-number") from fault
            elif key in ("inputs", *outcomes.lists):
                row[key] = [] if text == "0" else text.split(" + ")  # an empty list is written as 0
            else:
                row[key] = text.lower() == "true" if key in outcomes.flags else text
        for quantity in outcomes.quantities:
            self._check_possible(row, quantity)
        return row

    def _check_possible(self, row: Row, quantity: Quantity) -> None:
        value = row.get(quantity.name)
        if value is not None and not quantity.lowest <= value <= quantity.highest(row):
            share = " It is stored as a share: 0.35 for 35%." * (quantity.factor == 100)
            raise Refusal(
                f"{self.place}, column {quantity.name}: {value:g} would mean "
                f"{quantity.in_words(value)}, which is impossible.{share} A spreadsheet that "
                "expects decimal commas damages a CSV in this way.",
                "Use the file as mepat wrote it. To work in Excel, write results.xlsx with -o.",
                code="bad-number",
            )


def read_entries(*sources: Results | Sequence[Results]) -> list[Entry]:
    """An entry for each result in `sources`: results, their files or DataFrames, or lists."""
    given: list[Any] = []
    for each in sources:
        given += each if isinstance(each, list | tuple) else [each]
    entries: list[Entry] = []
    for number, source in enumerate(given, 1):
        if isinstance(source, Result | Mapping):
            line = source.as_dict() if isinstance(source, Result) else source
            entries.append(Entry(f"result {number}", flat(line)))
        elif isinstance(source, str | os.PathLike):
            entries += _file_entries(Path(source))
        elif is_frame(source):
            entries += _table_entries(InMemory(source, f"table {number}"))
        else:
            cause = f"Results cannot be of the type {type(source).__name__}."
            raise WrongCall(cause, "Give what `run` returned, its DataFrame, or a file of it.")
    if not entries:
        raise Refusal("There are no results.", _FROM_RUN, code="no-results")
    return entries


def _file_entries(path: Path) -> Iterator[Entry]:
    if path.suffix.lower() == ".xml":
        raise WrongCall(f"{path} is no table of results.", "Give a bundle with {bundle}.")
    if path.suffix.lower() == ".zip":
        return iter(_zip_entries(path))
    if path.suffix.lower() != ".xlsx" and (text := read_text(path)).lstrip().startswith("{"):
        return _json_entries(path, text)
    return _table_entries(path)


def _zip_entries(path: Path) -> list[Entry]:
    """The results in the page's zip, also if it was unpacked and packed again in a folder."""
    limits.check_file(path, sys.maxsize)  # it may hold many pictures, which are not read
    try:
        with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as folder:
            found = [n for n in archive.infolist() if n.filename.split("/")[-1] == ZIPPED_TABLE]
            if len(found) != 1:
                cause = f"{path} holds {len(found) or 'no'} files named {ZIPPED_TABLE}."
                remedy = "Give the zip that the page saved, or unpack it and give the tables."
                raise Refusal(cause, remedy, code="no-results")
            if found[0].file_size > limits.TABLE_BYTES:
                raise over_limit(f"{path}: {ZIPPED_TABLE} is over the size limit.", "Split it.")
            (table := Path(folder, ZIPPED_TABLE)).write_bytes(archive.read(found[0]))
            try:
                return list(_table_entries(table, f"{path}, {ZIPPED_TABLE}"))
            except Refusal as refusal:
                cause = refusal.cause.replace(str(table), f"{path}, {ZIPPED_TABLE}")
                raise Refusal(cause, refusal.remedy, code=refusal.code) from refusal
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        cause = f"{path}: not a readable zip ({error})."
        raise unreadable(cause, "Save it from the page again.") from error


def _json_entries(path: Path, text: str) -> Iterator[Entry]:
    for number, written in enumerate(text.split("\n"), 1):
        if not written.strip():
            continue
        place = f"{path}, line {number}"
        try:
            cells = flat(json.loads(written))
        except (ValueError, RecursionError, AttributeError, TypeError) as error:
            raise Refusal(f"{place}: this is no result.", _FROM_RUN, code="no-results") from error
        yield Entry(place, cells)


def _table_entries(path: Source, name: str | None = None) -> Iterator[Entry]:
    rows = read_rows(path)
    keys, below = split_header(rows, ("subject", "visit", "status"))
    if not keys:
        cause = f"{path}: no column is headed subject or visit."
        raise Refusal(cause, "Add them to the header row.", code="missing-column")
    if twice := [key for key in ("subject", "visit") if keys.count(key) > 1]:
        raise Refusal(f"{path}: two columns are headed {twice[0]}.", "Keep one.", code="bad-sheet")
    # Features may differ in case alone (MpS, Mps), so those keep the heading as it is written.
    written = rows[len(rows) - len(below) - 1].cells
    keys = [own if keys.count(key) > 1 else key for key, own in zip(keys, written, strict=True)]
    order = date_order(row.cell(keys.index("date")) for row in below if "date" in keys)
    for row in below:
        place = f"{name or path}, row {row.number}"
        if any(row.cells[len(keys) :]):
            remedy = "Put quotes round a decimal comma."
            raise Refusal(f"{place}: more cells than headings.", remedy, code="bad-sheet")
        cells = (_GUARD.sub("", cell) for cell in row.cells)
        yield Entry(place, dict(zip(keys, cells, strict=False)), True, order)
