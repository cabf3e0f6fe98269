"""Gaussian smoothing and sums over frames, of which the default method's steps are made."""

import functools
import math

import numpy as np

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
def _band(weights: bytes) -> np.ndarray:
    """The kernel in rows, each a step on: a product with this is faster than a long convolution."""
    kernel = np.frombuffer(weights)
    band = np.zeros((_ROWS, len(kernel) + _ROWS))
    band[:, : len(kernel)] = kernel
    return band.ravel()[:-_ROWS].reshape(_ROWS, -1)


def windows(values: np.ndarray, width: int, step: int = 1) -> np.ndarray:
    """A view of every `step`-th run of `width` rows. NumPy's own takes too long to make."""
    values = np.ascontiguousarray(values)
    shape = ((len(values) - width) // step + 1, width, *values.shape[1:])
    return np.ndarray(shape, values.dtype, values, 0, (step * values.strides[0], *values.strides))


def held(values: np.ndarray, steps: int) -> np.ndarray:
    """`values` with the first and the last repeated `steps` more times."""
    return np.concatenate([values[:1].repeat(steps), values, values[-1:].repeat(steps)])


def _mirrored(values: np.ndarray, before: int, after: int) -> np.ndarray:
    if max(before, after) > len(values):
        return np.pad(values, [(before, after)] + [(0, 0)] * (values.ndim - 1), "symmetric")
    return np.concatenate([values[:before][::-1], values, values[::-1][:after]])


def smooth(values: np.ndarray, sigma: float) -> np.ndarray:
    """A signal under a Gaussian of `sigma` steps, cut at 3σ, that sums to 1. Ends are mirrored."""
    kernel = _kernel(sigma)
    return convolved(_mirrored(values, len(kernel) // 2, len(kernel) // 2), kernel)


def convolved(values: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    """`values` under a symmetric `kernel`, wherever all of that lies on them."""
    if len(kernel) <= 11 or len(values) < len(kernel) + 1000:
        return np.correlate(values, kernel)
    band, result = _band(kernel.tobytes()), np.empty(len(values) - len(kernel) + 1)
    rows = windows(values, band.shape[1], _ROWS)
    whole, step = result[: len(rows) * _ROWS].reshape(-1, _ROWS), max(_CACHE // band.shape[1], 1)
    for first in range(0, len(rows), step):
        np.matmul(rows[first : first + step].copy(), band.T, out=whole[first : first + step])
    if whole.size < len(result):
        result[whole.size :] = np.correlate(values[whole.size :], kernel)
    return result


def smooth_alone(values: np.ndarray, sigma: float) -> np.ndarray:
    """The same, with zeros past the ends."""
    kernel = _kernel(sigma)
    return np.convolve(values, kernel)[len(kernel) // 2 :][: len(values)]


def smooth_columns(table: np.ndarray, sigma: float) -> np.ndarray:
    """`smooth` of each column."""
    band, half, count = _band(_kernel(sigma).tobytes()), len(_kernel(sigma)) // 2, len(table)
    padded = _mirrored(table, half, half + -count % _ROWS)
    return (band @ windows(padded, band.shape[1], _ROWS)).reshape(-1, table.shape[1])[:count]


def mean_around(table: np.ndarray, reach: int) -> np.ndarray:
    """The mean of each column over `reach` rows to either side. Ends are mirrored."""
    sums = _mirrored(table, reach + 1, reach).cumsum(axis=0)
    return (sums[2 * reach + 1 :] - sums[: len(table)]) / (2 * reach + 1)


def least_around(values: np.ndarray, reach: int) -> np.ndarray:
    """The least value within `reach` steps to either side."""
    least, width = held(values, reach), 1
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


def lagged_products(values: np.ndarray, longest: int) -> np.ndarray:
    """The sums of products at the lags from 0 to `longest`, with 0 past the end."""
    return np.correlate(np.pad(values, (0, longest)), values)
