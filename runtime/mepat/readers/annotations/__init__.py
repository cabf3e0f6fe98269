"""Bites, chewing bouts and swallows from an annotation file, whichever tool saved it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np

from mepat.core.sources import Source
from mepat.readers.annotations.bouts import Array, bouts_of, distinct, spans_of
from mepat.readers.annotations.events import Clock, Event
from mepat.readers.annotations.files import read_events
from mepat.readers.annotations.labels import (
    KINDS,
    check_labels,
    kind_of,
    label_map,
    left_out_in_words,
    left_out_line,
)
from mepat.readers.annotations.plausibility import check_times
from mepat.readers.annotations.selection import check_one_meal, of_subject, of_tier
from mepat.readers.dates import epoch_seconds
from mepat.readers.refusals import clock_mismatch, located
from mepat.readers.tables import parse_number

__all__ = ["Annotations", "left_out_in_words", "left_out_line", "read_annotations", "read_events"]


@dataclass(frozen=True)
class Annotations:
    """Rows of (start, end) in seconds, in order. A kind that was not coded has no rows."""

    bites: Array
    bouts: Array
    chews: Array  # for each bout; NaN where nobody counted
    swallows: Array
    clock: Clock = "elapsed"
    unknown: tuple[str, ...] = ()  # labels that were left out because nothing maps them
    brief_spans: bool = False  # most chews are short spans, as bouts in minutes would be too

    def since(self, origin: float) -> "Annotations":
        """The same events, in seconds from `origin` on their own clock."""
        return replace(
            self,
            bites=self.bites - origin,
            bouts=self.bouts - origin,
            swallows=self.swallows - origin,
            clock="elapsed",
        )

    def on_clock(self, first_sample: datetime | None) -> "Annotations":
        """The events in a recording's seconds; `first_sample` is its date, if it has dates."""
        if self.clock == "elapsed":
            return self
        if first_sample is None:
            raise clock_mismatch(
                "the annotations have dates and the recording has none.",
                "Give the annotations in seconds from the start of the recording.",
            )
        if (self.clock == "local") != (first_sample.tzinfo is None):
            raise clock_mismatch(
                "of the annotations and the recording, only one states a time zone.",
                "Add it to the other's dates, as in 2024-03-01T12:00:15+01:00.",
            )
        return self.since(epoch_seconds(first_sample))


def read_annotations(
    path: Source,
    labels: Mapping[str, str] | None = None,
    recording: Source | None = None,
    subject: str | None = None,
    *,
    tier: str | None = None,
) -> Annotations:
    """The bites, chewing bouts and swallows in a file, or in a DataFrame of the same columns.

    `labels` maps a study's own labels or tier names to one of KINDS; the key "" stands for
    events with no text. `recording` picks the time origin among an ELAN file's linked media,
    and `subject` a person or an observation in a file that holds several. With `tier`, only that
    tier is read, or those that it joins with "+".
    """
    names = label_map(labels or {})
    events = [event for event in read_events(path, recording) if not event.filler]
    with located(path):
        events = events if tier is None else of_tier(events, tier)
    events = of_subject(events, subject) if subject else events
    found: dict[str | None, list[Event]] = {kind: [] for kind in (*KINDS, None)}
    numbers = []
    for event in events:
        kind, count = kind_of(event, names)
        found[kind].append(replace(event, count=count) if count and not event.count else event)
        if kind == "chew" and count:
            numbers.append(parse_number(count))
    if len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1)):
        found["chew"] = [event for event in events if kind_of(event, names)[0] == "chew"]  # serials
    unknown = tuple(dict.fromkeys(event.label or event.tier for event in found[None]))
    coded = found["bite"] + found["chew"] + found["swallow"]
    with located(path):
        check_labels(unknown, names, any_known=len(found[None]) < len(events))
        check_one_meal(coded)
        bites, swallows = spans_of(distinct(found["bite"])), spans_of(distinct(found["swallow"]))
        bouts, chews, singles = bouts_of(found["chew"], np.sort(np.r_[bites[:, 0], swallows[:, 0]]))
        check_times(bites, bouts, chews, swallows, singles, bounded=recording is not None)
    clock = events[0].clock if events else "elapsed"
    brief_spans = 2 * np.count_nonzero(np.diff(singles)) > len(found["chew"])
    return Annotations(bites, bouts, chews, swallows, clock, unknown, bool(brief_spans))
