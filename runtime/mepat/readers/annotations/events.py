"""One coded event as any annotation tool saves it, and the ways in which people write a time."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from mepat.readers.dates import DATE_AND_TIME, epoch_seconds, parse_moment
from mepat.readers.refusals import bad_annotations, bad_time
from mepat.readers.tables import parse_number

# "elapsed": seconds from the start of the recording. "utc": seconds since 1970.
# "local": dates without a time zone, counted as if they were UTC.
Clock = Literal["elapsed", "utc", "local"]

COUNT = r"\d+(?:[.,]\d+)?"  # a table that went through a data frame writes 9 as 9.0

_STOPWATCH = re.compile(r"(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)")
_EPOCH_SECONDS = 1e9  # September 2001: no recording is that long
_EPOCH_MILLISECONDS = 1e12


@dataclass(frozen=True)
class Event:
    """A span in seconds, or a point where start equals end, under the coder's own label."""

    start: float
    end: float
    label: str
    place: str  # where a message says that it is: "row 7"
    tier: str = ""
    count: str = ""  # the text of a column that may hold the number of chews
    subject: tuple[str, ...] = ()  # which observation and who, where the format says
    filler: bool = False  # the blank stretch between two labelled intervals
    clock: Clock = "elapsed"


def parse_time(text: str, unit: float = 1.0) -> tuple[float, Clock]:
    """Seconds from a number of `unit` seconds, [h:]m:s, an epoch time or a date."""
    try:
        if DATE_AND_TIME.fullmatch(text):
            moment = parse_moment(text)[0]
            return epoch_seconds(moment), "utc" if moment.tzinfo else "local"
        if watch := _STOPWATCH.fullmatch(text):
            hours, minutes, seconds = watch.groups("0")
            return 3600 * int(hours) + 60 * int(minutes) + parse_number(seconds), "elapsed"
        number = parse_number(text)
    except (ValueError, OverflowError):
        cause = f"'{text}' is not a time" if text else "a time is missing"
        raise bad_time(
            f"{cause}.",
            "Write seconds (75.2), h:mm:ss (0:01:15.2) or a date (2024-03-01T12:00:15+01:00).",
        ) from None
    seconds_given = number * (0.001 if number >= _EPOCH_MILLISECONDS else unit)
    return seconds_given, "utc" if seconds_given >= _EPOCH_SECONDS else "elapsed"


def noted_count(notes: Iterable[str]) -> str:
    """The first of an event's modifiers and comments that is a number, or ""."""
    return next((note for note in notes if re.fullmatch(COUNT, note)), "")


def pair_states(rows: list[tuple[Event, str]]) -> list[Event]:
    """Join each START with its STOP, in the order of the starts."""
    events: list[Event] = []
    running: dict[tuple[tuple[str, ...], str], int] = {}
    for event, status in rows:
        key = (event.subject, event.label)
        if status == "STOP":
            if key not in running:
                raise bad_annotations(
                    f"{event.place}: '{event.label}' stops with no START.", "Add it."
                )
            begun = events[index := running.pop(key)]
            events[index] = replace(begun, end=event.start, count=begun.count or event.count)
            continue
        if status == "START":
            if key in running:
                break
            running[key] = len(events)
        events.append(event)
    if running:
        left = events[running.get(key, min(running.values()))]
        raise bad_annotations(f"{left.place}: '{left.label}' starts and has no STOP.", "Add it.")
    return events
