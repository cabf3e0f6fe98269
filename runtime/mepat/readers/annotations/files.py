"""The events in a file, by the reader of the tool that saved it."""

import math
from pathlib import Path

from mepat.core.sources import InMemory, Source
from mepat.readers import limits
from mepat.readers.annotations.boris import read_boris
from mepat.readers.annotations.events import Event
from mepat.readers.annotations.tables import read_table
from mepat.readers.annotations.tiers import read_elan, read_praat
from mepat.readers.refusals import bad_time, clock_mismatch, located


def read_events(path: Source, recording: Source | None = None) -> list[Event]:
    """All that a file holds, in its own order and under its own labels."""
    if path.suffix.lower() == ".txt" and isinstance(path, Path) and _is_empty(path):
        return []  # Audacity's export of a track with no labels
    limits.check_file(path, limits.TABLE_BYTES)
    with located(path):
        events = read_table(path) if isinstance(path, InMemory) else _read_file(path, recording)
    for event in events:
        if not event.start <= event.end < math.inf:
            raise bad_time(
                f"{path}: {event.place}: the end ({event.end:.3f} s) is before the start "
                f"({event.start:.3f} s).",
                "Correct the times.",
            )
        if event.clock != events[0].clock:
            raise clock_mismatch(
                f"{path}: {event.place} and {events[0].place} are on different clocks.",
                "Write all times as seconds, or all as dates with a time zone.",
            )
    return events


def _is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size


def _read_file(path: Path, recording: Source | None) -> list[Event]:
    with path.open("rb") as file:
        opening = file.read(1000).replace(b"\0", b"")
    if path.suffix.lower() == ".eaf" or b"<ANNOTATION_DOCUMENT" in opening:
        return read_elan(path, recording if isinstance(recording, Path) else None)
    if path.suffix.lower() == ".textgrid" or b'"ooTextFile' in opening:
        return read_praat(path)
    if path.suffix.lower() == ".boris" or b'"project_format_version"' in opening:
        return read_boris(path)
    return read_table(path)
