"""Before one person's recordings are added up by day: which are copies, and do any overlap?"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations
from typing import Any

from mepat_protocol.errors import Refusal


@dataclass(frozen=True)
class Recorded:
    name: str
    whose: Hashable  # recordings are added up only where this is the same
    day: Hashable  # on which it starts
    started: datetime | None
    seconds: float
    events: Sequence[Any]  # all that was found in it, timed from its start


def copies_among(recordings: Sequence[Recorded], slack: float = 2.0) -> dict[int, int]:
    """Each copy's index, with that of the first like it.

    Refuses other recordings whose clocks overlap by more than `slack` seconds.
    """
    kept: defaultdict[Hashable, list[int]] = defaultdict(list)
    copies = {}
    for index, each in enumerate(recordings):
        first = next((n for n in kept[each.whose] if _same(recordings[n], each)), None)
        if first is None:
            kept[each.whose].append(index)
        else:
            copies[index] = first
    faults = [
        f"{one.name} and {other.name} overlap by {seconds:,.0f} s."
        for own in kept.values()
        for one, other in combinations([recordings[n] for n in own if recordings[n].started], 2)
        if (seconds := _overlap(one, other)) > slack
    ]
    if faults:
        cause = "No table by day: one person's recordings would count the same time twice."
        remedy = "Leave one of each pair out, cut it, or correct its subject or its clock."
        raise Refusal("\n".join([cause, *faults[:20], remedy]))
    return copies


def _same(one: Recorded, other: Recorded) -> bool:
    if (one.seconds, one.events) != (other.seconds, other.events):
        return False
    return _later(one, other) == 0 or (bool(one.events) and one.day == other.day)


def _later(one: Recorded, other: Recorded) -> float | None:
    """The seconds by which `other` starts later: by the wall clock, unless both have a zone."""
    if one.started is None or other.started is None:
        return None
    if one.started.tzinfo and other.started.tzinfo:
        return (other.started - one.started).total_seconds()
    return (other.started.replace(tzinfo=None) - one.started.replace(tzinfo=None)).total_seconds()


def _overlap(one: Recorded, other: Recorded) -> float:
    later = _later(one, other)
    return 0 if later is None else min(one.seconds, later + other.seconds) - max(later, 0)
