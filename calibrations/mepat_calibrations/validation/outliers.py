"""Errors so far beyond a study's usual ones that an input's label is in doubt."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

FAR = 3.5  # robust z-scores, after Iglewicz and Hoaglin (1993)
SD_PER_MAD = 1.4826  # for normal errors
FEWEST = 4


def far_above(errors: NDArray[Any], least_scatter: float) -> NDArray[Any]:
    """Which errors lie far above their median, in a scatter of `least_scatter` or more. NaN: no."""
    known = errors[~np.isnan(errors)]
    if len(known) < FEWEST:
        return np.zeros(len(errors), bool)
    scatter = SD_PER_MAD * np.median(np.abs(known - np.median(known)))
    return errors - np.median(known) > FAR * max(scatter, least_scatter)
