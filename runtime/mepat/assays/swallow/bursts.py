"""Version 2 of `swallow.find`: cut the sound into bursts, and keep those that can be swallows."""

from bisect import bisect, insort
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mepat.assays.swallow.bands import flow_between
from mepat.assays.swallow.character import Likeness, likeness
from mepat.assays.swallow.finding import (
    FRAMES_PER_SECOND,
    SHORTEST_CHEW,
    Levels,
    in_frames,
    is_chew,
    reach,
)
from mepat.assays.swallow.vocabulary import RATE
from mepat_protocol.bundle import Step

_HOP = RATE // FRAMES_PER_SECOND


@dataclass(frozen=True)
class Burst:
    """Frames from `start` to before `end`, with their peak's `height` in dB."""

    start: int
    end: int
    height: float
    likeness: Likeness


def chew_peaks(peaks: np.ndarray, heights: np.ndarray, step: Step) -> np.ndarray:
    """For each peak (a frame, with its height in dB), whether it belongs to a train of chews.

    Peaks closer than two chews can be are one sound, which only its highest stands for. Otherwise
    the two peaks of each swallow in a series would make a quick train.
    """
    near = in_frames(SHORTEST_CHEW)
    firsts, lasts = peaks.searchsorted(peaks - near, "right"), peaks.searchsorted(peaks + near)
    highest = [i + heights[i:j].argmax() for i, j in zip(firsts, lasts, strict=True)]
    tops, own = np.unique(np.array(highest, int), return_inverse=True)
    times, sizes = peaks[tops], heights[tops]
    return np.array([is_chew(times, sizes, i, step) for i in range(len(tops))], bool)[own]


def leading_peaks(peaks: np.ndarray, smooth: np.ndarray, step: Step) -> list[int]:
    """The peaks, in order, that are no part of a louder one's sound.

    A swallow has faint parts before and after its loudest. So the nearer a peak is to a louder
    one, the more nearly it must match it to be a sound of its own, and a valley must part them.
    """
    apart, shadow = (in_frames(step.number(name)) for name in ("apart_seconds", "shadow_seconds"))
    longest = in_frames(step.number("longest_seconds"))

    def is_part(peak: int, louder: int) -> bool:
        distance = abs(peak - louder)
        if distance <= apart:
            return True
        allowed = step.number("shadow_db") * min((distance - apart) / in_frames(0.4), 1)
        if distance <= shadow and smooth[louder] - smooth[peak] >= allowed:
            return True
        between = smooth[min(peak, louder) : max(peak, louder)]
        return distance <= longest and smooth[peak] - between.min() < step.number("valley_db")

    leading: list[int] = []
    for peak in peaks[np.argsort(-smooth[peaks], kind="stable")].tolist():
        at = bisect(leading, peak)
        if not any(is_part(peak, louder) for louder in leading[max(at - 1, 0) : at + 1]):
            insort(leading, peak)
    return leading


def bursts_of(sound: np.ndarray, step: Step) -> list[Burst]:
    """Every burst that is loud for long enough, in order, in sound at RATE Hz."""
    if len(sound) < _HOP:
        return []
    levels = Levels.of(sound, RATE, step)
    level, smooth, floor, peaks = levels.level, levels.smooth, levels.floor, levels.peaks
    leading = leading_peaks(peaks[~chew_peaks(peaks, smooth[peaks], step)], smooth, step)
    valleys = [first + int(smooth[first:last].argmin()) for first, last in pairwise(leading)]
    longest, gap = (in_frames(step.number(name)) for name in ("longest_seconds", "gap_seconds"))
    bursts = []
    for peak, (first, last) in zip(leading, pairwise([0, *valleys, len(level)]), strict=False):
        edge = max(floor[peak] + step.number("edge_db"), smooth[peak] - step.number("depth_db"))
        start = peak - reach(level[max(first, peak - longest) : peak + 1][::-1] >= edge, gap)
        end = peak + reach(level[peak : min(last, peak + longest + 1)] >= edge, gap) + 1
        loud = np.count_nonzero(level[start:end] >= floor[peak] + step.number("loud_db"))
        if loud < in_frames(step.number("loud_seconds")):
            continue
        like = Likeness.NONE
        if end - start <= longest:
            flow = flow_between(sound, RATE, step.number("above_hz"), start * _HOP, end * _HOP)
            like = likeness(flow, step)
        bursts.append(Burst(start, end, float(smooth[peak]), like))
    return bursts


def swallows_among(bursts: list[Burst], step: Step, least: Likeness) -> list[Burst]:
    """The bursts of the `least` likeness that adjoin no other sound about as loud or louder.

    The gasp before a cough and the tail of a laugh can sound like anything.
    """
    near, within_db = in_frames(step.number("beside_seconds")), step.number("beside_db")

    def adjoins(burst: Burst, other: Burst) -> bool:
        gap = max(other.start - burst.end, burst.start - other.end)
        return other.likeness < least and gap < near and other.height > burst.height - within_db

    return [
        burst
        for index, burst in enumerate(bursts)
        if burst.likeness >= least
        and not any(adjoins(burst, other) for other in bursts[max(index - 1, 0) : index + 2])
    ]


def find_swallows(sound: np.ndarray, step: Step) -> dict[tuple[int, int], bool]:
    """What may be a swallow in sound at RATE Hz, in order, as samples (first, one past last).

    Each maps to whether it is one by its sound alone. The rest are for a bundle to judge.
    """
    bursts = bursts_of(sound, step)
    sure = set(swallows_among(bursts, step, Likeness.FULL))
    found = swallows_among(bursts, step, Likeness.BUT_FOR_COLOUR)
    return {(each.start * _HOP, each.end * _HOP): each in sure for each in found}
