"""The calls behind the page's timeline: its marks, its trace at any zoom, and its sound."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from mepat.clinic.page.calls import computing, quick, seen_case
from mepat.clinic.page.workbench import Workbench
from mepat.clinic.records.exports import Export
from mepat.clinic.views.labels import review_sound
from mepat.clinic.views.tracks import Mark, Trace
from mepat_protocol.errors import WrongCall

OVERVIEW_COLUMNS = 16_000  # of the whole trace, which the page keeps
CLOSE_COLUMNS = 6_000  # of the part in view, with as much again on each side
LONGEST_SOUND = 60.0  # seconds
PLAYED_RATE = 16_000  # Hz; not every browser plays less than 8,000


def _envelope(trace: Trace, columns: int) -> dict[str, Any] | None:
    """Each column's range as whole numbers, which are short in JSON; None where it has no data."""
    if not np.isfinite(trace.values).any():
        return None
    step, low, high = trace.envelope(columns)
    least = np.nanmin(low)
    scale = 9999 / (np.nanmax(high) - least or 1)
    lows, highs = (
        [None if each < 0 else each for each in np.nan_to_num(row, nan=-1).astype(int).tolist()]
        for row in ((low - least) * scale, (high - least) * scale)
    )
    return {"start": trace.start, "step": step, "low": lows, "high": highs}


@computing
def timeline(bench: Workbench, case: int, with_trace: bool = True) -> dict[str, Any]:
    """A case's timeline, and the correction that it shows."""
    records = bench.records
    [stored] = records.cases.get([case])
    found = records.timelines.of(stored)
    trace, started = found.trace, found.started
    return {
        **{name: getattr(found, name) for name in ("start", "end", "no_data", "bands", "ticks")},
        "correction": stored.correction,
        "labels": list(map(asdict, found.labels)),
        "marks": list(map(asdict, found.marks)),
        "started": started and started.replace(tzinfo=None).isoformat(timespec="milliseconds"),
        "zone": started and started.tzname(),
        "trace": trace and {"name": trace.name, "audible": trace.audible, "rate": trace.rate},
        "overview": _envelope(trace, OVERVIEW_COLUMNS) if trace and with_trace else None,
    }


@quick
def close_up(bench: Workbench, case: int, start: float, end: float) -> dict[str, Any]:
    """Part of a trace. It waits for no run, and so needs the timeline to be `kept` in memory."""
    found = bench.records.timelines.kept(bench.records.cases.get([case])[0])
    trace = found and found.trace
    return {
        "kept": bool(found),
        "envelope": trace and _envelope(trace.between(start, end), CLOSE_COLUMNS),
    }


@computing
def sound(bench: Workbench, case: int, start: float, end: float) -> Export:
    """Up to a minute of a case's sound as WAV, made loud enough to hear."""
    trace = bench.records.timelines.of(bench.records.cases.get([case])[0]).trace
    if not (trace and trace.audible):
        raise WrongCall("This recording has no sound.")
    samples = trace.between(start, min(end, start + LONGEST_SOUND)).values
    played = np.fft.irfft(np.fft.rfft(samples), round(len(samples) * PLAYED_RATE / trace.rate))
    return Export("sound.wav", review_sound(played, PLAYED_RATE))


@computing
def set_marks(
    bench: Workbench, case: int, correction: int | None, marks: Sequence[Mapping[str, Any]]
) -> int | None:
    """Put these marks in place of all the case's own. Gives its new correction."""
    seen = seen_case(bench, case, correction)
    return bench.records.timelines.correct(seen, [Mark(**each) for each in marks]).correction
