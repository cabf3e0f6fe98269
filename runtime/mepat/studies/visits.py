"""Results sorted by person and visit, with the visits in the order in which they took place."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from mepat.studies.result_files import Entry
from mepat_protocol.errors import Refusal, WrongCall

Row = dict[str, Any]
People = dict[str, dict[str, list[Row]]]  # person → visit → its results, visits in order

_FIRST = re.compile(r"(before|prior|baseline|initial|pre(?![a-z])|pre-?(op|treat))")
_DAY_OR_MONTH_FIRST = re.compile(r"\b\d{1,2}[./-]\d{1,2}[./-]\d{2,4}|^\d{1,2}[/-]\d{4}")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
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
    seen, copies = set(), []
    for place, row in rows:
        # A result that is given twice is no repeat, and would make the test look free of noise.
        if "inputs" in row and frozenset(row.items()) in seen:
            copies.append(f"({place})")
            continue
        seen.add(frozenset(row.items()))
        visit = spelling.setdefault(_key(row["visit"]), row["visit"])
        people.setdefault(row["subject"], {}).setdefault(visit, []).append(row)
    ordered = _given(order, spelling) if order else _in_time(list(spelling.values()))
    notes = []
    if refused:
        notes.append(f"Refused results are left out: {listed([f'({p})' for p in refused])}.")
    if copies:
        notes.append(f"Copies of other results are left out: {listed(copies)}.")
    rank = {visit: index for index, visit in enumerate(ordered)}
    for person, own in people.items():
        people[person] = {v: own[v] for v in sorted(own.keys() & rank, key=rank.__getitem__)}
    return Visits(ordered, people, notes)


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
