"""The time zone that a user names, and local times across a change of its clocks."""

import re
from dataclasses import replace
from datetime import UTC, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

import numpy as np

from mepat.readers.signals.columns import Channel
from mepat_protocol.errors import Refusal

_OFFSET = re.compile(r"(?:UTC|GMT)? ?([-+−])([01]?\d)(?::?([0-5]\d))?", re.IGNORECASE)
_LEAST_CHANGE = 60  # seconds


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


def across_clock_changes(channel: Channel, zone: tzinfo) -> Channel:
    """With the jumps undone that local times make where the `zone` changes its clocks.

    Its clock then has that zone. A recorder that kept its own time is left as it is.
    """
    clock, times = channel.clock, channel.times
    if clock is None or clock.tzinfo or times is None:
        return channel
    steps = np.diff(times)
    jumps = {}
    for at in np.flatnonzero((steps > _LEAST_CHANGE) | (steps < -_LEAST_CHANGE))[:1000].tolist():
        before, after = (clock + timedelta(seconds=float(each)) for each in times[at : at + 2])
        old, new = zone.utcoffset(before), zone.utcoffset(after.replace(fold=1))
        change = (new - old).total_seconds() if old is not None and new is not None else 0
        if change and change <= steps[at] < max(change + _LEAST_CHANGE, 0):
            jumps[at + 1] = change
    for first, change in jumps.items():
        times[first:] -= change
    return replace(channel, clock=clock.replace(tzinfo=zone)) if jumps else channel
