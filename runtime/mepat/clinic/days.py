"""The table by day: one person's recordings added up, with no copy and no time counted twice.

A test says what each recording adds to each day, and which columns a day's sums give.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from itertools import combinations
from typing import Any

from mepat.core.results import FIRST_CLOCK_YEAR
from mepat_protocol.errors import Refusal

Row = dict[str, Any]
DAY_SECONDS = 24 * 3600
LONGEST_DAY = 25 * 3600  # when the clocks go back


@dataclass(frozen=True)
class Entry:
    """One recording, with what it adds to each day that it touches, in order."""

    inputs: Sequence[str]
    subject: str | None
    days: Mapping[Any, Mapping[str, float | None]]
    started: datetime | None = None
    seconds: float = 0
    events: Sequence[Any] = ()  # all that was found in it, timed from its start
    stated_date: str | None = None  # YYYY-MM-DD, of the first day of one with no clock

    @property
    def name(self) -> str:
        """Its files, as a message names them."""
        return " + ".join(self.inputs)

    def on_date(self, stated: str | None) -> "Entry":
        """Its days counted from a stated date, unless it has a clock that was set."""
        if not stated or (self.started and self.started.year >= FIRST_CLOCK_YEAR):
            return self
        first = date.fromisoformat(stated)
        days = {str(first + timedelta(n)): sums for n, sums in enumerate(self.days.values())}
        return replace(self, days=days, started=None, stated_date=stated)


@dataclass
class DayTotal:
    """The recordings of one person's day, their sums, and each (copy, original) left out."""

    day: Any
    entries: list[Entry] = field(default_factory=list)
    sums: Counter[str] = field(default_factory=Counter)
    copies: list[tuple[str, str]] = field(default_factory=list)


def day_totals(
    entries: Sequence[Entry], *, one_person: bool = False, slack: float = 2.0
) -> list[DayTotal]:
    """Add up each subject's dated recordings; others stay apart, unless all are of `one_person`.

    A file that is given twice counts once, dated or not.
    Refuses a person's recordings whose clocks overlap by more than `slack` seconds.
    """
    kept: defaultdict[Hashable, list[Entry]] = defaultdict(list)
    totals: dict[Hashable, DayTotal] = {}
    by_files: defaultdict[str, list[int]] = defaultdict(list)
    for index, entry in enumerate(entries):
        first = next((n for n in by_files[entry.name] if _is_copy(entry, entries[n])), index)
        by_files[entry.name].append(index)
        dated = entry.started or entry.stated_date
        person = None if one_person else (dated and entry.subject) or first
        if original := next((each for each in kept[person] if _is_copy(entry, each)), None):
            for day in original.days:
                totals[person, day].copies.append((entry.name, original.name))
            continue
        kept[person].append(entry)
        for day, sums in entry.days.items():
            total = totals.setdefault((person, day), DayTotal(day))
            total.entries.append(entry)
            total.sums.update({name: value or 0 for name, value in sums.items()})
    overlaps = [
        f"{one.name} and {other.name} overlap by {seconds:,.0f} s."
        for own in kept.values()
        for one, other in combinations([each for each in own if each.started], 2)
        if (seconds := _overlap(one, other)) > slack
    ]
    overlaps += filter(None, map(_overfilled, totals.values()))
    if overlaps:
        cause = "No table by day: one person's recordings would count the same time twice."
        remedy = "Leave one of each pair out, cut it, or correct its subject, date or clock."
        raise Refusal("\n".join([cause, *overlaps[:20]]), remedy, code="overlapping-recordings")
    return list(totals.values())


def _overfilled(total: DayTotal) -> str | None:
    """With no clocks, an overlap shows only as more recording than one date can hold."""
    own = [each for each in total.entries if each.stated_date and each.stated_date == total.day]
    if sum(min(each.seconds, DAY_SECONDS) for each in own) <= LONGEST_DAY:
        return None
    names = " and ".join(each.name for each in own)
    return f"{names} are dated {total.day}, and together last longer than a day."


def day_table(entries: Sequence[Entry], columns: Callable[[Counter[str]], Row]) -> list[Row]:
    """A row for each person's day: whose it is, and the test's own `columns` of its sums."""
    rows = []
    for total in day_totals(entries):
        zones = [each.started.tzname() or "as recorded" for each in total.entries if each.started]
        rows.append(
            {
                "inputs": [path for each in total.entries for path in each.inputs],
                "subject": total.entries[0].subject,
                "day": total.day,
                "timezone": ", ".join(dict.fromkeys(zones)) or None,
                **columns(total.sums),
                "copies_left_out": " + ".join(copy for copy, _ in total.copies) or None,
            }
        )
    return rows


def _is_copy(one: Entry, other: Entry) -> bool:
    """The same length and events, and the same start or, if there are events, first day."""
    if (one.seconds, one.events) != (other.seconds, other.events):
        return False
    same_day = list(one.days)[:1] == list(other.days)[:1]
    return _later(one, other) == 0 or (bool(one.events) and same_day)


def _later(one: Entry, other: Entry) -> float | None:
    """The seconds by which `other` starts later: by the wall clock, unless both have a zone."""
    if one.started is None or other.started is None:
        return None
    if one.started.tzinfo and other.started.tzinfo:
        return (other.started - one.started).total_seconds()
    return (other.started.replace(tzinfo=None) - one.started.replace(tzinfo=None)).total_seconds()


def _overlap(one: Entry, other: Entry) -> float:
    later = _later(one, other)
    return 0 if later is None else min(one.seconds, later + other.seconds) - max(later, 0)
