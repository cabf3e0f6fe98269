"""Counting chews: one for each cycle of a bout's fundamental rhythm."""

import numpy as np

from mepat.chewing.rhythm import best_lag
from mepat.chewing.smoothing import REACH, levelled, smooth
from mepat.inputs.signals_timing import runs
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
    times = []
    for first, last in spans.tolist():
        low = np.searchsorted(stretches[:, 1], first, "right")
        high = np.searchsorted(stretches[:, 0], last)
        peaks = [
            begin + _peaks(values[begin:end], max(first - begin, 0), last - begin, rate, step)
            for begin, end in stretches[low:high].tolist()
        ]
        times.append(np.concatenate([[], *peaks]) / rate)
    return times


def _peaks(values: np.ndarray, first: int, last: int, rate: int, step: Step) -> np.ndarray:
    """The chews among values[first:last], as indices.

    The band-passed wave is levelled, so that a bite's jolt weighs no more than a chew, and is
    turned so that its sharper side is up. Its autocorrelation gives the period; smoothing in
    proportion to that leaves one peak a cycle, whatever the harmonics.
    """
    from scipy.signal import find_peaks

    fine, coarse = (sigma * rate for sigma in step.numbers("band"))
    margin = int(2 * REACH * coarse) + 2
    begin = max(first - margin, 0)
    part = values[begin : last + margin] - values[first]
    wave = levelled(smooth(part, fine) - smooth(part, coarse), coarse)[first - begin : last - begin]
    if not wave.any():
        return np.empty(0, int)
    if np.dot(wave * wave, wave) < 0:
        wave = -wave
    shortest, longest = (round(period * rate) for period in step.numbers("periods"))
    correlation = np.correlate(np.append(wave, np.zeros(longest)), wave)
    period = int(best_lag(correlation / correlation[0], shortest, step.number("octave_cost")))
    narrow, wide = (
        smooth(wave, share * period, "constant") for share in step.numbers("cycle_band")
    )
    apart = max(step.number("apart") * period, 1)
    return first + find_peaks(narrow - wide, height=0, distance=apart)[0]
