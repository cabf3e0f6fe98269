"""Taking away the slow level on which the jaw's rhythm rides: drift, sway and the breath."""

import math

import numpy as np

from mepat.assays.chewing.smoothing import convolved, difference
from mepat.readers.signals.timing import runs
from mepat_protocol.bundle import Step

BETA = 5  # of the Kaiser window: what the filter stops is 54 dB down


def without_baseline(values: np.ndarray, rate: int, step: Step) -> np.ndarray:
    """One channel at `rate` Hz less all that lies below the step's `cutoff`. NaN stays NaN.

    The filter has no delay. Each stretch is turned about its end samples, so that a slope runs on.
    """
    half = math.ceil(step.number("reach") * rate)
    kernel = np.sinc(2 * step.number("cutoff") / rate * np.arange(-half, half + 1))
    kernel *= np.kaiser(len(kernel), BETA)
    result = np.full(len(values), np.nan)
    for first, last in runs(np.isfinite(values)).tolist():
        extended = np.pad(values[first:last], half, "reflect", reflect_type="odd")
        result[first:last] = difference(
            values[first:last], convolved(extended, kernel / kernel.sum())
        )
    return result
