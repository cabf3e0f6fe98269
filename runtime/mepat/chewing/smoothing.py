"""Gaussian smoothing and sums over frames, of which the default method's steps are made."""

import functools
import math

import numpy as np
from scipy.ndimage import correlate1d

REACH = 3  # standard deviations
TINY = 1e-60  # keeps 0 / 0 and log 0 finite, far below the power of any real signal


@functools.lru_cache(maxsize=512)
def _kernel(sigma: float) -> np.ndarray:
    half = math.ceil(REACH * sigma - 1e-9)
    weights = np.exp(-0.5 * (np.arange(-half, half + 1) / sigma) ** 2)
    return weights / weights.sum()


def smooth(values: np.ndarray, sigma: float, mode: str = "reflect") -> np.ndarray:
    """The last axis under a Gaussian of `sigma` steps, cut at 3σ, that sums to 1.

    Past its ends the input is mirrored, or with mode "constant" is 0.
    """
    return correlate1d(values, _kernel(sigma), mode=mode)


def frame_products(first: np.ndarray, second: np.ndarray, frame: int) -> np.ndarray:
    """The mean of first · second over each `frame` samples; the lengths are multiples of it."""
    return np.einsum("ij,ij->i", first.reshape(-1, frame), second.reshape(-1, frame)) / frame


def levelled(wave: np.ndarray, sigma: float) -> np.ndarray:
    """`wave` over its own root mean square within about `sigma` samples: rhythm with no size."""
    return wave / np.sqrt(smooth(wave * wave, sigma) + TINY)
