"""Dates as people and loggers write them: in a cell, in a long column, or inside a name.

A date that may have its day or its month first is never guessed. Faults raise ValueError.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time

import numpy as np

DATE = re.compile(r"(\d{1,4})([-/.])(\d\d?)[-/.](\d{1,4})(?!\d)")
TIME_OF_DAY = re.compile(r"\d\d?:\d\d:\d\d([.,]\d+)?")
DATE_AND_TIME = re.compile(rf"{DATE.pattern}[T ](?P<time>\d.*)")

_YEAR = r"((?:19|20)\d\d)"
_CLOCK = r"(?:(?:[T _-]| at )([01]\d|2[0-3])[-_.:h]?([0-5]\d)(?:[-_.:m]?([0-5]\d))?)?"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH, _DAY, _GAP = rf"({'|'.join(_MONTHS)})[a-z]*", r"(?<!\d)(\d\d?)(?:st|nd|rd|th)?", "[-_., ]+"
# Each form that a name may hold, with the orders in which it may give year, month and day.
_IN_NAMES = {
    rf"(?<!\d){_YEAR}[-_./](\d\d?)[-_./](\d\d?){_CLOCK}(?!\d)": ["ymd"],
    rf"(?<!\d){_YEAR}(\d\d)(\d\d)(?:{_CLOCK}(?!\d)|(?=\d{{6}}(?!\d)))": ["ymd"],
    rf"(?i){_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}{_CLOCK}(?!\d)": ["dmy"],
    rf"(?i)(?<![a-z]){_MONTH}{_GAP}{_DAY}{_GAP}{_YEAR}{_CLOCK}(?!\d)": ["mdy"],
    rf"(?<!\d)(\d\d?)\.(\d\d?)\.{_YEAR}{_CLOCK}(?!\d)": ["dmy"],
    **{
        rf"(?<!\d)(\d\d?){mark}(\d\d?){mark}{_YEAR}{_CLOCK}(?!\d)": ["dmy", "mdy"] for mark in "-_/"
    },
}


def _readings(parts: Sequence[str], orders: Sequence[str]) -> dict[str, date]:
    """The real dates that three parts can be, by their order, such as 'dmy'."""
    numbers = [int(p) if p.isdigit() else _MONTHS.index(p.casefold()) + 1 for p in parts]
    found = {}
    for order in orders:
        if len(parts[order.index("y")]) == 4:
            with suppress(ValueError):
                found[order] = date(*(numbers[order.index(letter)] for letter in "ymd"))
    return found


def find_date(text: str) -> datetime | None:
    """The date anywhere in a name or cell, with its time of day or at midnight; else None."""
    for pattern, orders in _IN_NAMES.items():
        for match in re.finditer(pattern, text):
            days = set(_readings(match.groups()[:3], orders).values())
            if len(days) > 1:
                raise ValueError(
                    f"'{match[0]}' may have the day or the month first. Write YYYY-MM-DD"
                )
            if days:
                hour, minute, second = map(int, match.groups("0")[3:])
                return datetime.combine(days.pop(), time(hour, minute, second))
    return None


def parse_moment(text: str, order: str | None = None) -> tuple[datetime, str]:
    """A date with its time of day, and the order of its parts: 'ymd', 'dmy' or 'mdy'.

    A given `order`, as an earlier row showed it, is the only one tried.
    """
    days = {}
    if found := DATE_AND_TIME.fullmatch(text):
        orders = [order] if order else ["ymd", "dmy"] + ["mdy"] * (found[2] != ".")
        with suppress(ValueError):
            clock = time.fromisoformat(re.sub(r"^\d:", r"0\g<0>", found["time"]))
            days = _readings(found.group(1, 3, 4), orders)
    if len(days) != 1:
        fault = "may have its day or its month first" if days else "is not a time"
        raise ValueError(f"'{text[:40]}' {fault}")
    order, day = days.popitem()
    return datetime.combine(day, clock), order


def plain_date(cell: str) -> str:
    """A date without the midnight that a spreadsheet adds, and 20240531 as 2024-05-31."""
    cell = re.sub(r"[T ]00:00:00(\.0+)?$", "", cell)
    return re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", cell)


def epoch_seconds(moment: datetime) -> float:
    """Seconds since 1970. A moment with no time zone counts as UTC."""
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def column_seconds(
    times: np.ndarray, dates: np.ndarray | None, example: str, order: str | None = None
) -> np.ndarray:
    """Byte strings written like `example` as seconds, to the microsecond; NaN where unreadable.

    Dates count from 1970, and times of day from midnight. `dates` holds each time's date where
    that stands in a column of its own. `order`, such as 'dmy', is that which a header states.
    """
    dated = not TIME_OF_DAY.fullmatch(example)
    first, order = parse_moment(example, order) if dated else parse_moment(f"1970-01-01 {example}")

    def seconds(text: str, order: str = order) -> float:
        moment = parse_moment(text, order)[0]
        return epoch_seconds(moment) if (moment.tzinfo is None) == (not first.tzinfo) else np.nan

    minutes, microseconds = _take_out_seconds(times)
    if dated and dates is None:
        whole = _parse_runs(minutes, seconds)
    else:
        whole = _parse_runs(minutes, lambda text: seconds(f"1970-01-01 {text}", "ymd"))
    if dates is not None:
        whole += _parse_runs(dates, lambda text: seconds(f"{plain_date(text)} 00:00"))
    return (whole * 1e6 + microseconds) / 1e6


def _take_out_seconds(times: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The times with their seconds written as zeros, and those seconds in µs.

    What is left changes once a minute, so few rows need `parse_moment`.
    """
    minutes = times.astype(f"S{times.itemsize + 13}")  # room to look past the end
    letters = minutes.view(np.uint8).reshape(len(minutes), minutes.itemsize)
    starts = np.strings.find(times, b":") + 4  # past ':mm:'
    microseconds = np.zeros(len(times))
    for start in np.flatnonzero(np.bincount(starts)).tolist():
        going = (starts == start) & (letters[:, start - 1] == ord(":"))
        going &= letters[:, start] < ord("6")
        for at, worth in enumerate((1e7, 1e6, None, 1e5, 1e4, 1e3, 100, 10, 1, 0, 0, 0), start):
            column = letters[:, at].copy()
            if worth is None:
                going &= (column == ord(".")) | (column == ord(","))
                continue
            digits = column - ord("0")  # other characters wrap round to over 9
            going &= digits < 10
            if not going.any():
                break
            digits *= going
            microseconds += digits * float(worth)
            letters[:, at] = column - digits
    return minutes, microseconds


def _parse_runs(cells: np.ndarray, parse: Callable[[str], float]) -> np.ndarray:
    """`parse` of each cell, called once for each different one; NaN where it fails."""
    firsts = np.flatnonzero(np.r_[True, cells[1:] != cells[:-1]][: len(cells)])
    heads = cells[firsts].tolist()
    parsed = dict.fromkeys(heads, np.nan)
    for cell in parsed:
        with suppress(ValueError):
            parsed[cell] = parse(cell.decode().strip())
    return np.repeat([parsed[cell] for cell in heads], np.diff(firsts, append=len(cells)))
