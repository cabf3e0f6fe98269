"""The time zone that a user names."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from mepat_protocol.errors import Refusal

_OFFSET = re.compile(r"(?:UTC|GMT)? ?([-+−])([01]?\d)(?::?([0-5]\d))?", re.IGNORECASE)


def named_zone(name: str) -> tzinfo:
    """From an IANA name such as America/Chicago, or an offset such as UTC-06:00."""
    if offset := _OFFSET.fullmatch(name):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(size if offset[1] == "+" else -size)
    try:
        return UTC if name.upper() == "UTC" else ZoneInfo(name)
    except (LookupError, ValueError, OSError) as error:
        raise Refusal(
            f"'{name}' is no time zone.",
            "Write one as America/Chicago, or as UTC-06:00.",
            code="unknown-time-zone",
        ) from error
