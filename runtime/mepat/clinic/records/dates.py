"""The date of a case: as its files are named, or as a person states it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from mepat.readers.days import named_day, stated_date
from mepat_protocol.errors import WrongCall

_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-_/](\d\d?)[-_/]((?:19|20)\d\d)(?!\d)")


def named_dates(names: Iterable[str]) -> list[str]:
    """The date, as YYYY-MM-DD, of the first name with one. Two if day or month may be first."""
    for name in names:
        with suppress(ValueError):
            return [str(named_day(name))]
        if found := _YEAR_LAST.search(name):
            one, other, year = map(int, found.groups())
            with suppress(ValueError):
                return [date(year, other, one).isoformat(), date(year, one, other).isoformat()]
    return []


def checked_date(given: object) -> str | None:
    """A date as YYYY-MM-DD, None for an empty one, or WrongCall."""
    try:
        return stated_date(str(given)) if given else None
    except ValueError as fault:
        raise WrongCall(f"{fault}.") from fault
