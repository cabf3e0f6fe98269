"""A coded meal's bites, bouts and swallows on the page's timeline, in the coder's own times."""

from datetime import UTC, datetime, timedelta

import numpy as np

from mepat.clinic.views.tracks import BOUT, SWALLOW, Label, Mark, Timeline, Trace, count_of
from mepat.core.cases import Case
from mepat.readers.annotations import Annotations, read_annotations
from mepat.readers.dates import epoch_seconds
from mepat.readers.signals import read_signal
from mepat.readers.signals.timing import runs

MARGIN = 60.0  # seconds around the events, in which to add one


def coded_timeline(case: Case) -> Timeline:
    """All of the case's annotations, over its recording if it has one."""
    path = case.get("recording")
    events = read_annotations(case["annotations"], case.get("labels"), path, case.get("subject"))
    bite = Label("bite", "Bite", "bites", _usual(events.bites))
    swallow = Label(SWALLOW.name, SWALLOW.title, SWALLOW.lane, _usual(events.swallows))
    marks = [
        Mark(start, end, label.name, label.lane)
        for label, spans in ((bite, events.bites), (swallow, events.swallows))
        for start, end in spans.tolist()
    ]
    marks += [
        Mark(start, end, BOUT.name, BOUT.lane, chews=count_of(chews))
        for (start, end), chews in zip(events.bouts.tolist(), events.chews, strict=True)
    ]
    first, last = min(each.start for each in marks), max(each.end for each in marks)
    start, end, labels = max(first - MARGIN, min(first, 0)), last + MARGIN, [BOUT, bite, swallow]
    if path is None:
        return Timeline(start, end, labels, marks, started=_date(events, start), clock=events.clock)
    signal = read_signal(path, column=case.get("column"), rate=case.get("rate"))
    origin = signal.start
    if events.clock != "elapsed" and signal.clock:
        origin = epoch_seconds(signal.clock)
    trace = Trace("jaw sensor", signal.values, signal.rate, origin)
    start, end = min(first, origin), max(last, trace.end)
    started = signal.clock and signal.clock + timedelta(seconds=start - origin)
    no_data = (origin + runs(np.isnan(signal.values)) / signal.rate).tolist()
    return Timeline(start, end, labels, marks, trace, started, no_data, clock=events.clock)


def _usual(spans: np.ndarray) -> float:
    """The length of a new mark: a point, where the coder marked points."""
    return round(float(np.median(np.diff(spans))), 2) if len(spans) else 1.0


def _date(events: Annotations, seconds: float) -> datetime | None:
    if events.clock == "elapsed":
        return None
    moment = datetime.fromtimestamp(seconds, UTC)
    return moment.replace(tzinfo=None) if events.clock == "local" else moment
