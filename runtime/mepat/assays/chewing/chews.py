"""Counting chews: one for each cycle of a bout's fundamental rhythm."""

from collections.abc import Iterator

import numpy as np

from mepat.assays.chewing.bouts import joined
from mepat.assays.chewing.rhythm import best_lag
from mepat.assays.chewing.scalars import positive_peaks
from mepat.assays.chewing.smoothing import (
    REACH,
    difference,
    lagged_products,
    levelled,
    smooth,
    smooth_alone,
)
from mepat.readers.signals.timing import runs
from mepat_protocol.bundle import Step


def chew_times(values: np.ndarray, rate: int, bouts: np.ndarray, step: Step) -> list[np.ndarray]:
    """For each bout (start, end; seconds from the first sample), the moments of its chews.

    A bout is widened by `reach`, though never past halfway to its neighbour. Samples that are
    NaN hold no chews. `step` is the vocabulary's `chews`.
    """
    if not len(bouts):
        return []
    halfway = (bouts[:-1, 1] + bouts[1:, 0]) / 2
    starts = np.maximum(bouts[:, 0] - step.number("reach"), np.append(0, halfway))
    ends = np.minimum(bouts[:, 1] + step.number("reach"), np.append(halfway, np.inf))
    spans = np.floor(np.column_stack([starts, ends]) * rate + 0.501).astype(int)
    stretches = runs(np.isfinite(values))
    wave = _wave(values, rate, stretches, spans, step)
    times = []
    for parts in _parts_with_data(spans, stretches):
        peaks = [begin + _peaks(wave[begin:end], rate, step) for begin, end in parts]
        times.append(np.concatenate([[], *peaks]) / rate)
    return times


def _parts_with_data(spans: np.ndarray, stretches: np.ndarray) -> Iterator[list[tuple[int, int]]]:
    """For each span, its parts that lie in the ordered `stretches`."""
    lows = np.searchsorted(stretches[:, 1], spans[:, 0], "right")
    highs = np.searchsorted(stretches[:, 0], spans[:, 1])
    for (first, last), low, high in zip(spans.tolist(), lows, highs, strict=True):
        yield [(max(first, begin), min(last, end)) for begin, end in stretches[low:high].tolist()]


def _wave(
    values: np.ndarray, rate: int, stretches: np.ndarray, spans: np.ndarray, step: Step
) -> np.ndarray:
    """The signal around `spans`, band-passed and levelled, so a bite outweighs no chew."""
    fine, coarse = (sigma * rate for sigma in step.numbers("band"))
    margin = int(2 * REACH * coarse) + 2
    wave = np.zeros(len(values))
    for parts in _parts_with_data(joined(spans + np.array([-margin, margin]), 1), stretches):
        for begin, end in parts:
            part = values[begin:end]
            wave[begin:end] = levelled(difference(smooth(part, fine), smooth(part, coarse)), coarse)
    return wave


def _peaks(wave: np.ndarray, rate: int, step: Step) -> np.ndarray:
    """The chews in a bout's wave, as indices.

    The wave is turned so that its sharper side is up. Its autocorrelation gives the period;
    smoothing in proportion to that leaves one peak a cycle, whatever the harmonics.
    """
    if not wave.any():
        return np.empty(0, int)
    if np.dot(wave * wave, wave) < 0:
        wave = -wave
    shortest, longest = (round(period * rate) for period in step.numbers("periods"))
    correlation = lagged_products(wave, longest)
    period = int(best_lag(correlation / correlation[0], shortest, step.number("octave_cost")))
    narrow, wide = (smooth_alone(wave, share * period) for share in step.numbers("cycle_band"))
    return separate_peaks(narrow - wide, step.number("apart") * period)


def separate_peaks(wave: np.ndarray, apart: float) -> np.ndarray:
    """The maxima above zero. From the highest down, each removes those closer than `apart`."""
    found = positive_peaks(wave)
    if len(found) < 2 or np.diff(found).min() >= apart:
        return found
    kept = np.ones(len(found), bool)
    firsts, lasts = found.searchsorted(found - apart, "right"), found.searchsorted(found + apart)
    crowded = np.flatnonzero(lasts - firsts > 1)
    for index in crowded[np.argsort(-wave[found[crowded]], kind="stable")].tolist():
        if kept[index]:
            kept[firsts[index] : index] = kept[index + 1 : lasts[index]] = False
    return found[kept]
