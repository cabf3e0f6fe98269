"""The 25 scalars of an epoch in Table I of Sazonov and Fontana (2012), by their numbers.

The paper gives their names only; spec/chewing.md holds the definitions that are chosen here.
Whatever is undefined, such as the time between fewer than two peaks, is 0.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

NAMES = (
    *("RMS", "entropy", "base 2 logarithm", "mean", "max", "median", "max to RMS ratio"),
    *("RMS to mean ratio", "number of zero crossings", "mean time between crossings"),
    *("max time between crossings", "median time between crossings"),
    *("min time between crossings", "SD of time between crossings", "entropy of zero crossings"),
    *("number of peaks", "entropy of peaks", "mean time between peaks"),
    *("SD of time between peaks", "peaks to zero crossings", "zero crossings to peaks"),
    *("entropy of spectrum", "SD of spectrum", "peak frequency", "fractal dimension"),
)
FLOOR = 1e-6  # of a logarithm's argument, and of a denominator's size


def ratio(top: ArrayLike, bottom: ArrayLike) -> np.ndarray:
    """top / bottom, and 0 where |bottom| < FLOOR."""
    defined = np.abs(bottom) >= FLOOR
    return np.where(defined, top / np.where(defined, bottom, 1), 0.0)


def logarithm(values: ArrayLike) -> np.ndarray:
    """ln max(|x|, FLOOR)."""
    return np.log(np.maximum(np.abs(values), FLOOR))


def entropy(weights: np.ndarray) -> float:
    """−Σ p log₂ p in bits, with p = weights / Σ weights."""
    shares = weights[weights > 0] / weights.sum()
    return float(-(shares * np.log2(shares)).sum())


def positive_peaks(wave: np.ndarray) -> np.ndarray:
    """The samples above zero that are higher than the last and no lower than the next."""
    middle = wave[1:-1]
    return 1 + np.flatnonzero((middle > wave[:-2]) & (middle >= wave[2:]) & (middle > 0))


def scalars(epoch: np.ndarray, rate: float, bins: int, wanted: Collection[int]) -> np.ndarray:
    """Scalar n at index n − 1. A group of them that holds none of `wanted` stays 0."""
    result = np.zeros(25)
    if any(number <= 8 for number in wanted):
        result[:8] = _amplitude(epoch, bins)
    if any(9 <= number <= 21 for number in wanted):
        result[8:21] = _timing(epoch, rate)
    if any(22 <= number <= 24 for number in wanted):
        result[21:24] = _spectrum(epoch, rate)
    if 25 in wanted:
        result[24] = _fractal_dimension(epoch)
    return result


def _amplitude(epoch: np.ndarray, bins: int) -> list[Any]:
    size = np.abs(epoch)
    energy = float(epoch @ epoch)
    rms, mean, most = np.sqrt(energy / len(epoch)), size.mean(), size.max()
    randomness = entropy(np.histogram(epoch, bins)[0])
    log_energy = logarithm(energy) / np.log(2)
    return [
        rms,
        randomness,
        log_energy,
        mean,
        most,
        np.median(size),
        ratio(most, rms),
        ratio(rms, mean),
    ]


def _timing(epoch: np.ndarray, rate: float) -> list[Any]:
    crossings = np.flatnonzero(np.diff(epoch > 0))
    peaks = positive_peaks(epoch)
    crossed, peaked = (
        np.diff(at) / rate if len(at) > 1 else np.zeros(1) for at in (crossings, peaks)
    )
    return [
        *(len(crossings), crossed.mean(), crossed.max(), np.median(crossed), crossed.min()),
        *(crossed.std(), entropy(crossed), len(peaks), entropy(peaked), peaked.mean()),
        *(peaked.std(), ratio(len(peaks), len(crossings)), ratio(len(crossings), len(peaks))),
    ]


def _spectrum(epoch: np.ndarray, rate: float) -> list[float]:
    amplitude = np.abs(np.fft.rfft(epoch))[1:] / len(epoch)
    peak = (1 + int(amplitude.argmax())) * rate / len(epoch)
    return [entropy(amplitude**2), float(amplitude.std()), peak]


def _fractal_dimension(epoch: np.ndarray) -> float:
    """Katz's ln n / (ln n + ln(d / L)): n steps, L long in all, reach at most d from the start."""
    length, farthest = np.abs(np.diff(epoch)).sum(), np.abs(epoch - epoch[0]).max()
    steps = np.log(len(epoch) - 1)
    return float(ratio(steps, steps + logarithm(ratio(farthest, length))))
