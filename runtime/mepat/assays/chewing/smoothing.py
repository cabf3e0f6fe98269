"""Gaussian smoothing and sums over frames, of which the default method's steps are made."""

import functools
import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

REACH = 3  # standard deviations
TINY = 1e-60  # keeps 0 / 0 and log 0 finite, far below the power of any real signal
_CACHE = 1 << 15  # numbers that a core keeps at hand
_ROWS = 32  # of the result for each matrix product


@functools.lru_cache(maxsize=512)
def _kernel(sigma: float) -> np.ndarray:
    half = math.ceil(REACH * sigma - 1e-9)
    weights = np.exp(-0.5 * (np.arange(-half, half + 1) / sigma) ** 2)
    return weights / weights.sum()


@functools.lru_cache(maxsize=64)
def _band(sigma: float) -> np.ndarray:
    """The kernel in rows, each a step on: a product with this is faster than a long convolution."""
    padded = np.pad(_kernel(sigma), _ROWS - 1)
    return sliding_window_view(padded, len(padded) - _ROWS + 1)[::-1].copy()


def _mirrored(values: np.ndarray, before: int, after: int) -> np.ndarray:
    if max(before, after) > len(values):
        return np.pad(values, [(before, after)] + [(0, 0)] * (values.ndim - 1), "symmetric")
    return np.concatenate([values[:before][::-1], values, values[::-1][:after]])


def smooth(values: np.ndarray, sigma: float) -> np.ndarray:
    """A signal under a Gaussian of `sigma` steps, cut at 3σ, that sums to 1. Ends are mirrored."""
    kernel = _kernel(sigma)
    half, count = len(kernel) // 2, len(values)
    if len(kernel) <= 11 or count < 4000:
        return np.convolve(_mirrored(values, half, half), kernel, "valid")
    band = _band(sigma)
    rows = sliding_window_view(_mirrored(values, half, half + -count % _ROWS), band.shape[1])
    rows, step = rows[::_ROWS], max(_CACHE // band.shape[1], 1)
    result = np.empty((len(rows), _ROWS))
    for first in range(0, len(rows), step):
        np.matmul(rows[first : first + step].copy(), band.T, out=result[first : first + step])
    return result.ravel()[:count]


def smooth_alone(values: np.ndarray, sigma: float) -> np.ndarray:
    """The same, with zeros past the ends."""
    kernel = _kernel(sigma)
    return np.convolve(values, kernel)[len(kernel) // 2 :][: len(values)]


def smooth_columns(table: np.ndarray, sigma: float) -> np.ndarray:
    """`smooth` of each column."""
    band, half, count = _band(sigma), len(_kernel(sigma)) // 2, len(table)
    padded = _mirrored(table, half, half + -count % _ROWS)
    blocks = sliding_window_view(padded, band.shape[1], axis=0)[::_ROWS].mT
    return (band @ blocks).reshape(-1, table.shape[1])[:count]


def mean_around(table: np.ndarray, reach: int) -> np.ndarray:
    """The mean of each column over `reach` rows to either side. Ends are mirrored."""
    sums = _mirrored(table, reach + 1, reach).cumsum(axis=0)
    return (sums[2 * reach + 1 :] - sums[: len(table)]) / (2 * reach + 1)


def least_around(values: np.ndarray, reach: int) -> np.ndarray:
    """The least value within `reach` steps to either side."""
    least, width = np.pad(values, reach, "edge"), 1
    while step := min(width, 2 * reach + 1 - width):
        least, width = np.minimum(least[:-step], least[step:]), width + step
    return least


def difference(fine: np.ndarray, coarse: np.ndarray) -> np.ndarray:
    """A band between two smoothings. On a constant it is 0, whatever this machine's rounding."""
    band = fine - coarse
    band[np.abs(band) <= 1e-12 * np.abs(fine)] = 0
    return band


def frame_products(first: np.ndarray, second: np.ndarray, frame: int) -> np.ndarray:
    """The mean of first · second over each `frame` samples; the lengths are multiples of it."""
    return np.einsum("ij,ij->i", first.reshape(-1, frame), second.reshape(-1, frame)) / frame


def levelled(wave: np.ndarray, sigma: float) -> np.ndarray:
    """`wave` over its own root mean square within about `sigma` samples: rhythm with no size."""
    return wave / np.sqrt(smooth(wave * wave, sigma) + TINY)
