"""Results as DataFrames, and as CSV or xlsx in which users' text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, SupportsIndex, overload

from mepat.core.assay import assay_of
from mepat.core.extras import explaining_imports
from mepat.core.files import replacing
from mepat.core.results import SHEET_COLUMNS, ResultType, without_clashes
from mepat_protocol.errors import WrongCall

if TYPE_CHECKING:
    from pandas import DataFrame

Row = dict[str, Any]
Rows = Callable[[], Iterable[Mapping[str, Any]]]  # called twice, so that none need be in memory
_OF_RESULT = ("test", "inputs", "subject", "visit", "date")  # what an event's row repeats
_NEGATIVE = re.compile(r"-\d+([.,]\d+)?")


class Results(list[ResultType]):
    """A list of results that can also give them as tables, with the rows that `-o` writes."""

    def to_dataframe(self) -> "DataFrame":
        """A pandas DataFrame with a row for each result, refused ones too."""
        return _dataframe(flat(result.as_dict()) for result in self)

    def events(self, kind: str | None = None) -> "DataFrame":
        """A pandas DataFrame with a row for each event of one `kind`, such as "episodes".

        The default is the test's main kind: bouts, swallows, or a meal sensor's wear by day.
        """
        declared = [assay_of(test).events for test in dict.fromkeys(each.test for each in self)]
        kinds = {name: keys for events in declared for name, keys in events.items()}
        if kind is None and len(declared) > 1:
            raise WrongCall("These results are of different tests.", "Name the events with {kind}.")
        kind = next(iter(kinds), "events") if kind is None else kind
        if self and kind not in kinds:
            remedy = f"Choose one of: {', '.join(kinds)}." if kinds else "Use to_dataframe()."
            raise WrongCall(f"These results list no {kind}.", remedy)
        every = (row for result in self for row in event_rows(result.as_dict()))
        rows = [row for row in every if row.pop("list") == kind]
        found = dict.fromkeys(name for row in rows for name in row if name != "marks")
        columns = dict.fromkeys((*_OF_RESULT, *kinds.get(kind, ()), *found, "marks"))
        return _dataframe(rows).reindex(columns=list(columns))

    @overload
    def __getitem__(self, index: SupportsIndex, /) -> ResultType: ...
    @overload
    def __getitem__(self, index: slice, /) -> "Results[ResultType]": ...
    def __getitem__(self, index: SupportsIndex | slice, /) -> "ResultType | Results[ResultType]":
        if isinstance(index, slice):
            return Results(super().__getitem__(index))
        return super().__getitem__(index)

    def __add__(self, other: list[Any], /) -> "Results[Any]":
        return Results(super().__add__(other))

    def __radd__(self, other: list[Any], /) -> "Results[Any]":
        return Results([*other, *self])

    def copy(self) -> "Results[ResultType]":
        """The same results in a new list."""
        return Results(self)


@explaining_imports()
def _dataframe(rows: Iterable[Row]) -> "DataFrame":
    from pandas import DataFrame

    return DataFrame(rows)


def flat(line: Mapping[str, Any]) -> Row:
    """A JSON line as one row: features get columns, and a list of events gives its length."""
    row: Row = {}
    for name, value in line.items():
        if isinstance(value, Mapping):
            row |= flat(value)
        elif name in ("inputs", "marks") or _holds(value, str):
            row[name] = " + ".join(value)
        elif _holds(value, float):  # a feature of each unit
            row[name] = value[0] if len(value) == 1 else " ".join(map(str, value))
        elif isinstance(value, list):
            row[name] = len(value)
        elif name != "features":
            row[name] = value
    return row


def event_rows(line: Mapping[str, Any]) -> Iterator[Row]:
    """A row for each bout, episode, swallow or other event that a JSON line lists."""
    shared = flat({k: line[k] for k in _OF_RESULT if k in line})
    own = {name: line[name] for name in line.get(SHEET_COLUMNS, ())}
    for kind, events in line.items():
        if _holds(events, Mapping):
            for event in events:
                row = {**shared, "list": kind, **flat(event)}
                yield row | without_clashes(own, row) | {"marks": " + ".join(line["marks"])}


def _holds(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], kind)


def check_table_name(path: Path) -> None:
    """Raise WrongCall unless `path` names a kind of table that can be written."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise WrongCall(f"{path}: a table's name ends in .csv or .xlsx. For JSON, add --json.")


def write_table(path: Path, rows: Rows) -> None:
    """Write xlsx if `path` ends so, and else CSV."""
    with replacing(path) as file:
        dump_table(file, rows, xlsx=path.suffix.lower() == ".xlsx")


def dump_table(file: BinaryIO, rows: Rows, *, xlsx: bool) -> None:
    """Write rows to an open file, under a header of every name that any of them has."""
    if xlsx:
        from mepat.batches.workbooks import dump_xlsx

        dump_xlsx(file, rows)
        return
    header: dict[str, None] = {}
    is_ascii = True
    for row in rows():
        header |= dict.fromkeys(row)
        is_ascii &= all(cell.isascii() for cell in row.values() if isinstance(cell, str))
    lines = ([row.get(name) for name in header] for row in rows())
    # Excel reads UTF-8 only after a byte order mark.
    _dump_csv(file, list(header), lines, "utf-8" if is_ascii else "utf-8-sig")


def _dump_csv(file: BinaryIO, header: list[str], lines: Iterable[list[Any]], encoding: str) -> None:
    def inert(cell: Any) -> Any:
        formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if formula and not _NEGATIVE.fullmatch(cell) else cell

    text = io.TextIOWrapper(file, encoding, errors="replace", newline="")
    writer = csv.writer(text)
    writer.writerow(map(inert, header))
    writer.writerows(map(inert, line) for line in lines)
    text.detach()
