"""A signal or a sound at another rate.

Each stretch equals SciPy's `resample_poly(padtype="edge")` under the same filter; importing
that takes longer than a whole run.
"""

import functools
import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

LOBES, BETA = 10, 8
_BLOCK = 1 << 16  # input samples at a time, so that they stay in the cache
_SOUND_BLOCK = 1 << 20  # a sound is thinned far more, and needs more for each product to pay


def resample(values: np.ndarray, rate: int, new_rate: int, stretches: np.ndarray) -> np.ndarray:
    """`values` at `new_rate`, with the first sample's time kept and NaN outside `stretches`.

    Each stretch (first sample, one past last) goes by itself, its end values held.
    """
    if rate == new_rate and stretches.tolist() == [[0, len(values)]]:
        return values
    up, down = _lowest_terms(new_rate, rate)
    result = np.full(-(-len(values) * up // down), np.nan)
    for first, last in stretches.tolist():
        begin, end = -(-first * up // down), -(-last * up // down)
        if up == down:
            result[begin:end] = values[first:last]
            continue
        step = max(_BLOCK * up // down, 1024)
        for start in range(begin, end, step):
            part = result[start : min(start + step, end)]
            _filter(values[first:last], start * down - first * up, up, down, part)
    return result


def resample_blocks(blocks: Iterable[np.ndarray], rate: int, new_rate: int) -> Iterator[np.ndarray]:
    """Consecutive (channels, samples) blocks as float32, as if they were one stretch."""
    up, down = _lowest_terms(new_rate, rate)
    reach = _phases(up, down).shape[1] // 2
    held: list[np.ndarray] = []
    first = read = made = 0  # the first sample that is held; how many came in, and went out

    def piece(end: int) -> np.ndarray:
        nonlocal held, first, made
        joined = np.concatenate(held, axis=1, dtype=np.float32)
        result = np.empty((len(joined), end - made), np.float32)
        for channel, part in zip(joined, result, strict=True):
            _filter(channel, made * down - first * up, up, down, part)
        kept = max(end * down // up - reach, first)
        held, first, made = [joined[:, kept - first :]], kept, end
        return result

    for block in blocks:
        held.append(block)
        read += block.shape[1]
        if read - first >= max(_SOUND_BLOCK // len(block), 4 * reach):
            yield piece((read - reach - 1) * up // down)
    if read:
        yield piece(-(-read * up // down))


def _lowest_terms(up: int, down: int) -> tuple[int, int]:
    return up // math.gcd(up, down), down // math.gcd(up, down)


@functools.lru_cache(maxsize=4)
def _phases(up: int, down: int) -> np.ndarray:
    """Row p weighs the samples around a moment p / `up` past one: a sinc under a Kaiser window.

    Each row sums to 1, so that an offset leaves no false rhythm.
    """
    wider = max(up, down)
    half = LOBES * wider
    taps = np.sinc(np.arange(-half, half + 1) / wider) * np.kaiser(2 * half + 1, BETA)
    reach = half // up + 1
    distances = up * np.arange(-reach, reach + 1) - np.arange(up)[:, None]
    rows = np.pad(taps, 2 * up)[distances + half + 2 * up]
    return rows / rows.sum(axis=1, keepdims=True)


def _filter(stretch: np.ndarray, moment: int, up: int, down: int, result: np.ndarray) -> None:
    """Fill `result` with the stretch's values at (`moment` + i · `down`) / `up` samples."""
    rows = _phases(up, down).astype(result.dtype, copy=False)
    width = rows.shape[1]
    low = moment // up - width // 2
    high = (moment + (len(result) - 1) * down) // up + width // 2 + 1
    inside = stretch[max(low, 0) : high]
    held = np.pad(inside, (max(-low, 0), max(high - len(stretch), 0)), "edge")
    windows = sliding_window_view(held, width)
    periods = -(-width // down)  # windows this far apart do not overlap: BLAS takes them in place
    for index in range(min(periods * up, len(result))):
        sample, phase = divmod(moment % up + index * down, up)
        part = result[index :: periods * up]
        part[:] = windows[sample :: periods * down][: len(part)] @ rows[phase]
