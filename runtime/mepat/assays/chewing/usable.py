"""Which parts of a recording hold data: not missing, flat, clipped or too brief to judge."""

import math
from typing import Any

import numpy as np

from mepat.readers.signals.timing import runs
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

CAUSES = ("", "gap", "flat", "clipped", "brief")
GAP, FLAT, CLIPPED, BRIEF = 1, 2, 3, 4
FEWEST_LEVELS = 16  # a signal with fewer steps between its extremes rests on them by nature
FASTEST_RATE = 384_000
GROUP, MOST_GROUPS = 1000, 256  # samples, or changes between them


def faults(values: np.ndarray, rate: int, step: Step) -> np.ndarray:
    """For each sample, 0 or the index of its cause in CAUSES. Refuses a useless recording."""
    if not step.number("slowest_rate") <= rate <= FASTEST_RATE:
        how = "fast" if rate > FASTEST_RATE else "slowly"
        raise Refusal(
            f"sampled too {how}, at {rate} Hz.",
            f"Record at {step.number('slowest_rate'):g} Hz or more (100 Hz is usual), "
            "or check {rate} and the unit of the time column.",
            code="sampling-rate",
        )
    shortest = step.number("shortest")
    if len(values) < shortest * rate:
        raise Refusal(
            f"too short, at {len(values) / rate:.1f} s.",
            f"Record for {shortest:g} s or more.",
            code="too-short",
        )
    causes = (~np.isfinite(values)).view(np.uint8)
    steady = runs(values[1:] == values[:-1])
    for first, last in steady[steady[:, 1] - steady[:, 0] >= step.number("flat") * rate - 1]:
        causes[first : last + 1] = FLAT if math.isfinite(values[first]) else GAP
    live = np.count_nonzero(causes == 0)
    for first, last in _clipped(values, causes == 0, rate, step):
        part = causes[first:last]
        part[part == 0] = CLIPPED
    clipped = np.count_nonzero(causes == CLIPPED)
    if clipped > live / 2:
        raise Refusal(
            f"clipped in {clipped / live:.0%} of its length: the signal keeps hitting the "
            "recorder's limits.",
            "Lower the gain and record again.",
            code="clipped",
        )
    mark_brief(causes, rate, step)
    return causes


def mark_brief(causes: np.ndarray, rate: int, step: Step) -> None:
    """Give too brief a stretch its cause, in place. Refuses a recording with no other."""
    shortest = step.number("shortest")
    for first, last in runs(causes == 0).tolist():
        if last - first < shortest * rate:
            causes[first:last] = BRIEF
    if causes.all():
        if (causes == FLAT).any():
            raise Refusal(
                "flat: the signal does not change.",
                "Check the sensor, its lead and {column}.",
                code="flat",
            )
        raise Refusal(
            f"too short between its gaps: no stretch lasts {shortest:g} s.",
            "Check the recorder.",
            code="too-short",
        )


def _clipped(values: np.ndarray, live: np.ndarray, rate: int, step: Step) -> np.ndarray:
    """Runs of windows in which too many samples equal the recording's highest or lowest."""
    low = np.min(values, where=live, initial=math.inf)
    high = np.max(values, where=live, initial=-math.inf)
    on_rail = np.flatnonzero(((values == low) | (values == high)) & live)
    window = round(step.number("clip_window") * rate)
    found = runs(np.bincount(on_rail // window) >= step.number("clip_share") * window) * window
    coarse = len(found) and high - low < FEWEST_LEVELS * resolution(values)
    return found[:0] if coarse else found


def resolution(values: np.ndarray) -> float:
    """The converter's step: the median, over groups of samples, of their least change above 0.

    The median passes over the few groups in which a hole was bridged by smaller steps.
    """
    least = [np.empty(0)]
    for first in range(0, len(values), 64 * GROUP):
        changes = np.abs(np.diff(values[first : first + 64 * GROUP + 1]))
        changes[changes == 0] = np.nan
        least.append(np.fmin.reduceat(changes, np.arange(0, len(changes), GROUP)))
    known = np.concatenate(least)
    known = known[np.isfinite(known)]
    return float(np.median(known)) if len(known) else 0.0


def level_spacing(values: np.ndarray) -> float:
    """The converter's step: the median, over some groups of samples, of their two closest levels.

    Unlike `resolution` it is not misled by hum, under which no sample is near the one before it.
    """
    size = min(len(values), GROUP)
    groups = values[: len(values) // size * size].reshape(-1, size)
    groups = np.sort(groups[:: math.ceil(len(groups) / MOST_GROUPS)], axis=1)
    with np.errstate(invalid="ignore"):  # infinite samples
        gaps = np.diff(groups, axis=1)
    least = np.min(gaps, axis=1, where=gaps > 0, initial=np.inf)
    return float(np.median(least[least < np.inf])) if (least < np.inf).any() else 0.0


def no_data(causes: np.ndarray, rate: int, start: float) -> list[dict[str, Any]]:
    """The stretches with no data, in order: start and end (s), and cause."""
    if not causes.any():
        return []
    found = [
        (first, last, CAUSES[code])
        for code in (GAP, FLAT, CLIPPED, BRIEF)
        for first, last in runs(causes == code).tolist()
    ]
    return [
        {
            "start": round(start + first / rate, 3),
            "end": round(start + last / rate, 3),
            "cause": cause,
        }
        for first, last, cause in sorted(found)
    ]
