"""A recording's swallows on the page's timeline."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from mepat.assays.swallow.corrections import STATED
from mepat.assays.swallow.timing import RSST_SECONDS
from mepat.assays.swallow.units import Recording
from mepat.assays.swallow.vocabulary import RATE
from mepat.clinic.views.swallow.days import SERIAL_SECONDS
from mepat.clinic.views.tracks import SWALLOW, Label, Mark, Timeline, Trace
from mepat.core.cases import Case
from mepat.readers.days import named_day, stated_day


def swallow_timeline(
    case: Case, units: Recording, heard: Sequence[str], kinds: Sequence[str]
) -> Timeline:
    """`heard` says what each swallow was like, or is empty; `kinds` are the bundle's labels."""
    labels = [Label(STATED + k, f"Swallow of {k}", f"like {k}", SWALLOW.seconds) for k in kinds]
    marks = []
    for index, swallow in enumerate(units.swallows):
        times, like = swallow.times(), heard[index] if heard else ""
        stated = units.stated[index] if units.stated else ""
        label, note = (STATED + stated, "") if stated else (SWALLOW.name, like)
        marks.append(Mark(times["start"], times["end"], label, like or SWALLOW.lane, note))
    trace, count = Trace("sound", units.sound, RATE, audible=True), units.rsst_start
    return Timeline(
        0,
        trace.end,
        [SWALLOW, *labels],
        marks,
        trace,
        _started(case),
        units.flat_spans().tolist(),
        {} if count is None else {"the 30 s counted": [[count, count + RSST_SECONDS]]},
    )


def _started(case: Case) -> datetime | None:
    with suppress(ValueError):  # its name holds no date
        day = stated_day(case["day"]) if case.get("day") else named_day(case["clip"].name)
        if day.start_seconds >= SERIAL_SECONDS:
            return datetime.fromordinal(day.number) + timedelta(seconds=day.start_seconds)
    return None
