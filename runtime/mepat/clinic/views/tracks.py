"""What a test's timeline holds, for the page to zoom in and correct. Times are seconds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import numpy as np

from mepat.assays.spans import spans_of
from mepat.readers.annotations.events import Clock


@dataclass(frozen=True)
class Label:
    """What a mark can be called. `name` is its label in an annotation file."""

    name: str
    title: str
    lane: str
    seconds: float  # the length of a new mark
    counted: bool = False  # whether a person may state its number of chews


@dataclass(frozen=True)
class Mark:
    """An event that a person can move, relabel or delete."""

    start: float
    end: float
    label: str
    lane: str = ""
    note: str = ""  # what was found in it
    chews: int | None = None  # a person's count


@dataclass(frozen=True)
class Trace:
    """Samples at `rate` Hz from `start`, NaN where there is no data."""

    name: str
    values: np.ndarray = field(repr=False)
    rate: float
    start: float = 0
    audible: bool = False

    @property
    def end(self) -> float:
        """The time just after its last sample."""
        return self.start + len(self.values) / self.rate

    def between(self, start: float, end: float) -> "Trace":
        """The part that covers `start` to `end`."""
        first, last = (max(round((each - self.start) * self.rate), 0) for each in (start, end))
        first = max(first - 1, 0)
        own = self.values[first : last + 2]
        return Trace(self.name, own, self.rate, self.start + first / self.rate, self.audible)

    def envelope(self, columns: int) -> tuple[float, np.ndarray, np.ndarray]:
        """The seconds in each of at most `columns` equal parts, and their lows and highs."""
        step = max(-(-len(self.values) // columns), 1)
        firsts = np.arange(0, len(self.values), step)
        low, high = (each.reduceat(self.values, firsts) for each in (np.fmin, np.fmax))
        return step / self.rate, low, high


@dataclass(frozen=True)
class Timeline:
    """One case from `start` to `end`, in the times of its annotation files."""

    start: float
    end: float
    labels: Sequence[Label]
    marks: Sequence[Mark]
    trace: Trace | None = None
    started: datetime | None = None  # the date and time at `start`
    no_data: Sequence[Sequence[float]] = ()  # rows of start and end
    bands: Mapping[str, Sequence[Sequence[float]]] = field(default_factory=dict)  # not editable
    ticks: Mapping[str, Sequence[float]] = field(default_factory=dict)  # moments, shown close up
    clock: Clock = "elapsed"  # otherwise the times are dates, as seconds since 1970


BOUT = Label("chewing", "Chewing bout", "chewing", 5, counted=True)
SWALLOW = Label("swallow", "Swallow", "swallows", 0.6)
# The annotation reader knows this label, and counts it as nothing.
SET_ASIDE = Label("rest", "Something else (not counted)", "not counted", 1)


def bout_timeline(recording: Any, values: Mapping[str, Any]) -> Timeline:
    """The timeline of a chewing result's `values`, with its Recording as the trace."""
    bouts, start = spans_of(values["bouts"]), recording.start
    stated = recording.corrections.chews if recording.corrections else np.full(len(bouts), np.nan)
    marks = [
        Mark(each["start"], each["end"], BOUT.name, BOUT.lane, _chews(each["chews"]), count_of(own))
        for each, own in zip(values["bouts"], stated, strict=True)
    ]
    chews = np.concatenate([[], *recording.chews(bouts - start)]) + start
    return Timeline(
        start,
        start + recording.seconds,
        [BOUT],
        marks,
        Trace("jaw sensor", recording.values, recording.rate, start),
        recording.clock,
        spans_of(values["no_data"]).tolist(),
        {"episodes": spans_of(values["episodes"]).tolist()},
        {"chew": chews.round(3).tolist()},
    )


def count_of(chews: float) -> int | None:
    """A coder's count of chews, which is NaN where nobody counted."""
    return None if np.isnan(chews) else int(chews)


def _chews(count: int | None) -> str:
    return "no data" if count is None else f"{count} chew{'s' * (count != 1)}"
