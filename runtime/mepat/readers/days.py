"""The day of a test, as a sheet or an option states it, or as a file or folder is named."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import PurePath

from mepat.readers.dates import find_date, plain_date

_NUMBERED = re.compile(r"(?:day|d)?[ _-]*(\d{1,4})(?:[.,]0+|st|nd|rd|th)?(?: day)?", re.IGNORECASE)
_YEAR_LAST = re.compile(r"(\d\d?)[-/](\d\d?)[-/](\d{4})(?!\d)")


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


def stated_date(text: str, order: str | None = None) -> str:
    """A test date as YYYY-MM-DD. Raises ValueError with the cause.

    `order` is what `date_order` found in its column.
    """
    typed = text
    if order and (found := _YEAR_LAST.match(text)):
        day, month = found.group(1, 2) if order == "dmy" else found.group(2, 1)
        text = f"{found[3]}-{month}-{day}"
    if not (moment := find_date(plain_date(text))):
        raise ValueError(f"'{typed}' is no full date. Write it as YYYY-MM-DD")
    return moment.date().isoformat()


def date_order(cells: Iterable[str]) -> str | None:
    """'dmy' or 'mdy' where a column's dates such as 20/03/2026 show it and none contradicts."""
    found = [match for cell in cells if (match := _YEAR_LAST.match(cell))]
    orders = {o for match in found for i, o in ((1, "dmy"), (2, "mdy")) if int(match[i]) > 12}
    return orders.pop() if len(orders) == 1 else None


def named_day(path: str) -> Day:
    """The date in a file's name, or else in its nearest folder's. Raises ValueError."""
    parts = PurePath(path).parts
    for first in reversed(range(len(parts))):  # folders may be 2026/03/14
        if day := _date_in("/".join(parts[first:])):
            return day
    raise ValueError("its name holds no date. Put YYYY-MM-DD in it, or use a sheet with a day")


def check_alike(days: Iterable[Day]) -> None:
    """Raise ValueError unless the days are all dates or all numbers."""
    if len({day.is_date for day in days}) > 1:
        raise ValueError("some days are dates and some are numbers. Write them all one way")


def _date_in(text: str) -> Day | None:
    if not (found := find_date(text)):
        return None
    return Day(found.toordinal(), True, 3600 * found.hour + 60 * found.minute + found.second)
