"""The day of a recording, as a sheet states it or as its file or folder is named."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import PurePath

_YEAR = r"((?:19|20)\d\d)"
_CLOCK = r"(?:(?:[T _-]| at )([01]\d|2[0-3])[-_.:h]?([0-5]\d)(?:[-_.:m]?([0-5]\d))?)?"
_YEAR_FIRST = (
    re.compile(rf"(?<!\d){_YEAR}[-_./](\d\d?)[-_./](\d\d?){_CLOCK}(?!\d)"),
    re.compile(rf"(?<!\d){_YEAR}(\d\d)(\d\d)(?:{_CLOCK}(?!\d)|(?=\d{{6}}(?!\d)))"),
)
_YEAR_LAST = re.compile(rf"(?<!\d)(\d\d?)([-_./])(\d\d?)\2{_YEAR}{_CLOCK}(?!\d)")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*"
_DAY, _GAP = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?", "[-_., ]+"
_MONTH_NAMED = [
    re.compile(rf"{first}{_GAP}{second}{_GAP}{_YEAR}{_CLOCK}(?!\d)", re.IGNORECASE)
    for first, second in ((_DAY, _MONTH), (rf"(?<![a-z]){_MONTH}", _DAY))
]
_NUMBERED = re.compile(r"(?:day|d)?[ _-]*(\d{1,4})(?:[.,]0+|st|nd|rd|th)?(?: day)?", re.IGNORECASE)


@dataclass(frozen=True, order=True)
class Day:
    """A date's ordinal, or the number of a study's day; and when on it the recording starts."""

    number: int
    is_date: bool = True
    start_seconds: int = 0

    def __str__(self) -> str:
        return date.fromordinal(self.number).isoformat() if self.is_date else str(self.number)


def stated_day(text: str) -> Day:
    """A cell of the `day` column. Raises ValueError with the cause."""
    if numbered := _NUMBERED.fullmatch(text):
        return Day(int(numbered[1]), is_date=False)
    if day := _date_in(text):
        return day
    raise ValueError(f"'{text}' is no day. Write a date as YYYY-MM-DD, or the day's number")


def named_day(path: str) -> Day:
    """The date in a file's name, or else in its nearest folder's. Raises ValueError."""
    parts = PurePath(path).parts
    for first in reversed(range(len(parts))):  # folders may be 2026/03/14
        if day := _date_in("/".join(parts[first:])):
            return day
    raise ValueError("its name holds no date. Put YYYY-MM-DD in it, or use a sheet with a day")


def check_alike(days: Iterable[Day]) -> None:
    if len({day.is_date for day in days}) > 1:
        raise ValueError("some days are dates and some are numbers. Write them all one way")


def _date_in(text: str) -> Day | None:
    for pattern in _YEAR_FIRST:
        for match in pattern.finditer(text):
            if days := _valid(match[1], [(match[2], match[3])], match.groups()[3:]):
                return days.pop()
    for pattern in _MONTH_NAMED:
        for match in pattern.finditer(text):
            month = str(_MONTHS.index(match["month"].casefold()) + 1)
            if days := _valid(match[3], [(month, match["day"])], match.groups()[3:]):
                return days.pop()
    for match in _YEAR_LAST.finditer(text):
        first, mark, second, year, *clock = match.groups()
        orders = [(second, first)] if mark == "." else [(second, first), (first, second)]
        days = _valid(year, orders, clock)
        if len(days) > 1:
            raise ValueError(f"'{match[0]}' may have the day or the month first. Write YYYY-MM-DD")
        if days:
            return days.pop()
    return None


def _valid(year: str, orders: list[tuple[str, str]], clock: Iterable[str | None]) -> set[Day]:
    hours, minutes, seconds = (int(part or 0) for part in clock)
    days = set()
    for month, day in orders:
        with suppress(ValueError):
            ordinal = date(int(year), int(month), int(day)).toordinal()
            days.add(Day(ordinal, start_seconds=3600 * hours + 60 * minutes + seconds))
    return days
