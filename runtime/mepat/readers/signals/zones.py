"""Time zones: the one that a user names, and the one that a table's days are in."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from mepat_protocol.errors import Refusal

_OFFSET = re.compile(r"(?:UTC|GMT)? ?([-+−])([01]?\d)(?::?([0-5]\d))?", re.IGNORECASE)


def named_zone(name: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(name):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(size if offset[1] == "+" else -size)
    try:
        return UTC if name.upper() == "UTC" else ZoneInfo(name)
    except (LookupError, ValueError, OSError) as error:
        raise Refusal(
            f"'{name}' is no time zone. Write one as America/Chicago, or as UTC-06:00."
        ) from error


def zones_in_words(starts: Iterable[str | None]) -> str | None:
    """Those of recordings that started at these ISO 8601 dates. None if they have no dates."""
    names = (datetime.fromisoformat(each).tzname() or "as recorded" for each in starts if each)
    return ", ".join(dict.fromkeys(names)) or None
