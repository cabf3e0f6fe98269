"""What a recorder's own header says of the table below it."""

import csv
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from mepat.readers.signals.columns import sensor_column
from mepat.readers.tables import column_key


@dataclass(frozen=True)
class Track:
    """One channel: its column, from 0, and that of its times or else its `rate` (Hz)."""

    name: str
    index: int
    time: int | None = None
    rate: float | None = None
    alias: str = ""  # another name that picks it


@dataclass(frozen=True)
class Header:
    """How to read the samples, which begin `skipped` lines into the file."""

    skipped: int
    separator: str
    tracks: list[Track]
    clock: datetime | None = None  # of time zero
    time_unit: str = "s"
    date_order: str | None = None  # such as 'dmy'
    counter: int | None = None  # the column that numbers the samples, which shows lost ones
    padded: bool = False  # a slower track ends early, and the rest of its column is filler
    tidy: Callable[[str], str] = str  # whole lines, without what stands between the samples
    # Seconds from the first block to each later one, which `tidy` adds as it meets them.
    later_blocks: list[float] = field(default_factory=list)

    def track(self, wanted: str | None) -> Track:
        """The track with that name or alias, or the only one. Never a guess."""
        names = [track.name for track in self.tracks]
        if wanted and column_key(wanted) not in map(column_key, names):
            aliased = [t for t in self.tracks if column_key(t.alias) == column_key(wanted)]
            wanted = aliased[0].name if len(aliased) == 1 else wanted
        return self.tracks[sensor_column(names, range(len(names)), wanted, all_sensors=True)]


def cells_of(line: str, separator: str) -> list[str]:
    """The line's cells, unquoted and stripped."""
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in row]


def separator_of(line: str) -> str:
    """A tab or a semicolon if the line has one, since its commas may then be decimal."""
    return next((mark for mark in "\t;" if mark in line), ",")


def fields_of(lines: Sequence[str], separator: str) -> dict[str, list[str]]:
    """The further cells of each line, by its first. Of lines that begin alike, the last counts."""
    rows = (cells_of(line.rstrip(separator), separator) for line in lines)
    return {row[0]: row[1:] for row in rows if row}
