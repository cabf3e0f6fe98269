"""Results sorted by person and visit, with the visits in the order in which they took place."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Any

from mepat.clinic.result_files import Entry
from mepat.readers.sheets import check_spelling
from mepat_protocol.errors import Refusal, WrongCall

Row = dict[str, Any]
People = dict[str, dict[str, list[Row]]]  # person → visit → its results, visits in order

_FIRST = re.compile(r"(before|prior|baseline|initial|pre(?![a-z])|pre-?(op|treat))")
_DAY_OR_MONTH_FIRST = re.compile(r"\b\d{1,2}[./-]\d{1,2}[./-]\d{2,4}|^\d{1,2}[/-]\d{4}")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_PARTS = ("specimen", "episode")  # which of an input's results it is
MOST_LISTED = 10


@dataclass(frozen=True)
class Visits:
    order: list[str]
    people: People
    notes: list[str]

    def having(self, value: Callable[[Row], Any]) -> People:
        """The people and visits with results for which `value` is not None, and those results."""
        found: People = {}
        for person, visits in self.people.items():
            for visit, rows in visits.items():
                if kept := [row for row in rows if value(row) is not None]:
                    found.setdefault(person, {})[visit] = kept
        return found


def listed(names: Sequence[str]) -> str:
    more = len(names) - MOST_LISTED
    return ", ".join(names[:MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def sort_visits(entries: Sequence[Entry], numbers: Collection[str], order: Sequence[str]) -> Visits:
    rows = [(entry.place, entry.row(numbers)) for entry in entries]
    refused = [place for place, row in rows if row.get("status") == "refused"]
    rows = [(place, row) for place, row in rows if row.get("status") != "refused"]
    if not rows:
        raise Refusal("Every result was refused, so there is nothing to compare.")
    for name in ("subject", "visit"):
        if unnamed := [f"({place})" for place, row in rows if name not in row]:
            raise Refusal(
                f"No {name} is given for {listed(unnamed)}. Fill in that column, or run with "
                f"--{name} or a sheet that has it."
            )
    spelling: dict[str, str] = {}
    people: People = {}
    rows, copies = _without_copies(rows)
    names: dict[str, tuple[str, str]] = {}
    for place, row in rows:
        try:
            check_spelling(row["subject"], place, names)
        except ValueError as fault:
            raise Refusal(f"{place}: {fault}.") from fault
        visit = spelling.setdefault(_key(row["visit"]), row["visit"])
        people.setdefault(row["subject"], {}).setdefault(visit, []).append(row)
    ordered = _given(order, spelling) if order else _in_time(list(spelling.values()))
    notes = []
    if refused:
        notes.append(f"Refused results are left out: {listed([f'({p})' for p in refused])}.")
    if copies:
        notes.append(f"Other results of the same input are left out: {listed(copies)}.")
    rank = {visit: index for index, visit in enumerate(ordered)}
    for person, own in people.items():
        people[person] = {v: own[v] for v in sorted(own.keys() & rank, key=rank.__getitem__)}
    return Visits(ordered, people, notes)


def _without_copies(rows: list[tuple[str, Row]]) -> tuple[list[tuple[str, Row]], list[str]]:
    """One input measured twice is no repeat, and would make the test look free of noise.

    Its corrected result is kept, or else its last.
    """
    seen: dict[tuple[Any, ...], list[Row]] = defaultdict(list)
    copies = set()
    for index in sorted(range(len(rows)), key=lambda i: (not _is_corrected(rows[i][1]), -i)):
        if "inputs" not in (row := rows[index][1]):
            continue
        part = (str(row.get(name)).removesuffix(".0") for name in _PARTS)
        key = (row["subject"], _key(row["visit"]), row.get("bundle"), _folders(row)[-1:], *part)
        if any(_same_input(row, other) for other in seen[key]):
            copies.add(index)
        seen[key].append(row)
    kept = [each for index, each in enumerate(rows) if index not in copies]
    return kept, [f"({rows[index][0]})" for index in sorted(copies)]


def _is_corrected(row: Row) -> bool:
    return row.get("corrected", "").lower() == "true"


def _folders(row: Row) -> tuple[str, ...]:
    """The parts of the first input's path."""
    parts = PureWindowsPath(row["inputs"].split(" + ")[0]).parts  # it knows both separators
    return tuple(part for part in parts if part != "..")


def _same_input(one: Row, other: Row) -> bool:
    """For equal file names: one path ends in the other, or the file moved and gave the same."""
    short, long = sorted((_folders(one), _folders(other)), key=len)
    numbers = [{k: v for k, v in row.items() if isinstance(v, float)} for row in (one, other)]
    return long[len(long) - len(short) :] == short or numbers[0] == numbers[1]


def _key(visit: str) -> str:
    return " ".join(visit.casefold().split()).removesuffix(" 00:00:00")  # a workbook's date


def _given(order: Sequence[str], spelling: dict[str, str]) -> list[str]:
    if unknown := [visit for visit in order if _key(visit) not in spelling]:
        known = listed(list(spelling.values()))
        raise WrongCall(f"--visits: no result is of '{unknown[0]}'. The visits are: {known}.")
    return list(dict.fromkeys(spelling[_key(visit)] for visit in order))


def _in_time(visits: list[str]) -> list[str]:
    """A baseline comes first, and names that differ in their numbers alone go by those."""
    first = [visit for visit in visits if _FIRST.match(_key(visit))]
    groups = [first, [visit for visit in visits if visit not in first]]
    for group in groups:
        forms = {_NUMBER.sub("0", _key(visit)).removesuffix("s") for visit in group}
        if len(forms) == 1 and not _DAY_OR_MONTH_FIRST.search(group[0]):
            group.sort(key=_numbers)
        elif len(group) > 1:
            raise WrongCall(
                f"The names do not tell the order of the visits {listed(visits)}. Give it, "
                f'earliest first, as in --visits "{",".join(visits[:MOST_LISTED])}".'
            )
    return groups[0] + groups[1]


def _numbers(visit: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(visit)]
