"""Results sorted by person and visit, with the visits in the order in which they took place."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Any

from mepat.clinic.result_files import Entry, Row
from mepat.clinic.views.outcomes import Outcomes
from mepat.readers.dates import plain_date
from mepat.readers.sheets import check_spelling
from mepat_protocol.errors import Refusal, WrongCall

People = dict[str, dict[str, list[Row]]]  # person → visit → its results, visits in order

_FIRST = re.compile(r"(before|prior|baseline|initial|pre(?![a-z])|pre-?(op|treat))")
_DAY_OR_MONTH_FIRST = re.compile(r"\b\d{1,2}[./-]\d{1,2}[./-]\d{2,4}|^\d{1,2}[/-]\d{4}")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
MOST_LISTED = 10


@dataclass(frozen=True)
class Visits:
    """The visits in order, each person's results at each, and notes on what was left out."""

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


def all_rows(people: People) -> list[Row]:
    """Every result of every person and visit."""
    return [row for visits in people.values() for rows in visits.values() for row in rows]


def listed(names: Sequence[str]) -> str:
    """The first few of `names`, and how many more there are."""
    more = len(names) - MOST_LISTED
    return ", ".join(names[:MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def sort_visits(entries: Sequence[Entry], outcomes: Outcomes, order: Sequence[str]) -> Visits:
    """Results by person and visit, without refusals and copies. `order` names the visits."""
    rows = [(entry.place, entry.row(outcomes)) for entry in entries]
    refused = [place for place, row in rows if row.get("status") == "refused"]
    rows = [(place, row) for place, row in rows if row.get("status") != "refused"]
    if not rows:
        raise Refusal(
            "Every result was refused, so there is nothing to compare.", code="no-results"
        )
    for name in ("subject", "visit"):
        if unnamed := [f"({place})" for place, row in rows if name not in row]:
            remedy = f"Fill in that column, or run with {{{name}}} or a sheet that has it."
            raise Refusal(f"No {name} is given for {listed(unnamed)}.", remedy, code="bad-sheet")
    spelling: dict[str, str] = {}
    people: People = {}
    rows, copies = _without_copies(rows, outcomes)
    names: dict[str, tuple[str, str]] = {}
    for place, row in rows:
        try:
            check_spelling(row["subject"], place, names)
        except ValueError as fault:
            raise Refusal(f"{place}: {fault}.", code="bad-sheet") from fault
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


def _without_copies(
    rows: list[tuple[str, Row]], outcomes: Outcomes
) -> tuple[list[tuple[str, Row]], list[str]]:
    """One input measured twice is no repeat, and would make the test look free of noise.

    Its corrected result is kept, or else its last.
    """
    seen: dict[tuple[Any, ...], list[Row]] = defaultdict(list)
    copies, corrected = set(), outcomes.corrected_key or ""
    for index in sorted(range(len(rows)), key=lambda i: (not rows[i][1].get(corrected), -i)):
        if not (row := rows[index][1]).get("inputs"):
            continue
        part = str(row.get(outcomes.part_key or "")).removesuffix(".0")
        key = (row["subject"], _key(row["visit"]), row.get("bundle"), _path_parts(row)[-1:], part)
        if any(_same_input(row, other, corrected) for other in seen[key]):
            copies.add(index)
        seen[key].append(row)
    kept = [each for index, each in enumerate(rows) if index not in copies]
    return kept, [f"({rows[index][0]})" for index in sorted(copies)]


def _path_parts(row: Row) -> tuple[str, ...]:
    """The parts of the first input's path."""
    parts = PureWindowsPath(row["inputs"][0]).parts  # it knows both separators
    return tuple(part for part in parts if part != "..")


def _same_input(one: Row, other: Row, corrected: str) -> bool:
    """For equal file names: one path ends in the other, or the file moved and gave the same."""
    short, long = sorted((_path_parts(one), _path_parts(other)), key=len)
    numbers = [{k: v for k, v in row.items() if isinstance(v, float)} for row in (one, other)]
    # Arrays are named alike (input1), with no suffix. Their name counts only for a correction.
    named = "." in one["inputs"][0] or bool(other.get(corrected))
    return (named and long[len(long) - len(short) :] == short) or numbers[0] == numbers[1]


def _key(visit: str) -> str:
    return " ".join(plain_date(visit).casefold().split())


def _given(order: Sequence[str], spelling: dict[str, str]) -> list[str]:
    if unknown := [visit for visit in order if _key(visit) not in spelling]:
        known = listed(list(spelling.values()))
        raise WrongCall(
            f"No result is of '{unknown[0]}'. The visits are: {known}.", "Name those in {visits}."
        )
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
                f"The names do not tell the order of the visits {listed(visits)}.",
                "Give it with {visits}: the earliest first, and commas between.",
            )
    return groups[0] + groups[1]


def _numbers(visit: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(visit)]
