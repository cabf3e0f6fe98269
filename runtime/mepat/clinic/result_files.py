"""Reading results back: JSON Lines from `--json`, or a table from `-o`, edited or not."""

import json
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mepat.batches.tables import flat
from mepat.core.results import Result
from mepat.readers.tables import column_key, parse_number, read_rows, read_text, split_header
from mepat_protocol.errors import Refusal, WrongCall

Source = str | os.PathLike[str] | Result | Mapping[str, Any]
_LISTS, _FLAGS = ("inputs", "doubts"), ("corrected", "drifted")
_GUARD = re.compile(r"^'(?=\s*[=+@-])")  # what keeps a spreadsheet from computing a name


@dataclass(frozen=True)
class Entry:
    """A result, and where it stands."""

    place: str
    line: Mapping[str, Any]
    from_table: bool = False

    @property
    def cells(self) -> Mapping[str, Any]:
        return self.line if self.from_table else flat(self.line)

    def row(self, numbers: Collection[str]) -> dict[str, Any]:
        """Its filled cells: `numbers` as floats, and the rest as text."""
        names, row = {column_key(name): name for name in numbers}, dict[str, Any]()
        for key, cell in self.cells.items():
            if not (text := "" if cell is None else str(cell).strip()):
                continue
            if name := key if key in numbers else self.from_table and names.get(column_key(key)):
                try:
                    row[name] = parse_number(text)
                except ValueError as fault:
                    raise Refusal(f"{self.place}, column {name}: {fault}.") from fault
            else:
                row[key] = text
        return row

    def as_line(self, numbers: Collection[str]) -> dict[str, Any]:
        """As `--json` has it, with `numbers` checked. A table keeps only the count of events."""
        row = self.row(numbers)
        cells = {name: self.cells.get(name) for name in _LISTS}  # an empty list is written as 0
        lists = {
            k: [] if v in (None, "", 0, "0") else str(v).split(" + ") for k, v in cells.items()
        }
        if not self.from_table:
            checked = {name: row[name] for name in numbers if name in row}
            events = {name: each for name, each in self.line.items() if _are_events(each)}
            return {**self.line, "reason": row.get("reason"), **lists, **checked, **events}
        flags = {name: text.lower() == "true" for name, text in row.items() if name in _FLAGS}
        return {"reason": None, **row, **lists, **flags}


def _are_events(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def read_entries(sources: Iterable[Source]) -> list[Entry]:
    entries = []
    for number, source in enumerate(sources, 1):
        if isinstance(source, Result | Mapping):
            line = source.as_dict() if isinstance(source, Result) else source
            entries.append(Entry(f"result {number}", line))
        else:
            entries += _file_entries(Path(source))
    if not entries:
        raise Refusal("There are no results. Give what `mepat run` wrote with -o or --json.")
    return entries


def _file_entries(path: Path) -> Iterator[Entry]:
    if path.suffix.lower() == ".xml":
        raise WrongCall(f"{path} is no table of results. Give a bundle with --bundle.")
    if path.suffix.lower() != ".xlsx" and (text := read_text(path)).lstrip().startswith("{"):
        return _json_entries(path, text)
    return _table_entries(path)


def _json_entries(path: Path, text: str) -> Iterator[Entry]:
    for number, written in enumerate(text.split("\n"), 1):
        if not written.strip():
            continue
        try:
            line = json.loads(written)
            flat(line)
        except (ValueError, RecursionError, AttributeError, TypeError) as error:
            raise Refusal(
                f"{path}, line {number}: this is no result. Give the lines of `mepat run --json`."
            ) from error
        yield Entry(f"{path}, line {number}", line)


def _table_entries(path: Path) -> Iterator[Entry]:
    rows = read_rows(path)
    keys, below = split_header(rows, ("subject", "visit", "status"))
    if not keys:
        raise Refusal(f"{path}: no column is headed subject or visit. Add them to the header row.")
    if twice := [name for name in ("subject", "visit") if keys.count(name) > 1]:
        raise Refusal(f"{path}: two columns are headed {twice[0]}. Keep one.")
    # Features may differ in case alone (MpS, Mps), so those keep the heading as it is written.
    written = rows[len(rows) - len(below) - 1].cells
    keys = [own if keys.count(key) > 1 else key for key, own in zip(keys, written, strict=True)]
    for row in below:
        place = f"{path}, row {row.number}"
        if any(row.cells[len(keys) :]):
            raise Refusal(f"{place}: more cells than headings. Put quotes round a decimal comma.")
        cells = (_GUARD.sub("", cell) for cell in row.cells)
        yield Entry(place, dict(zip(keys, cells, strict=False)), from_table=True)
