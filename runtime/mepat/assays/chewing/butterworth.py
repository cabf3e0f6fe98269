"""The paper's zero-phase Butterworth band-pass, as a convolution with its impulse response."""

import functools

import numpy as np


def band_pass(values: np.ndarray, rate: int, band: tuple[float, ...], order: int) -> np.ndarray:
    """`values` filtered forwards and backwards, with half power at each end of `band` (Hz).

    It equals SciPy's `sosfiltfilt`: the ends are extended by odd reflection, and each pass starts
    in the steady state of its first sample. A band-pass gives 0 for a constant, so that is the
    same as subtracting the first sample and starting from rest.
    """
    margin = 3 * (2 * order + 1)
    wave = np.pad(values, margin, "reflect", reflect_type="odd")
    size = 1024 * -(-len(wave) // 512)  # twice as long or more, so that nothing wraps around
    response = _frequency_response(size, rate, band, order)
    for _ in range(2):
        wave = np.fft.irfft(np.fft.rfft(wave - wave[0], size) * response)[: len(wave)][::-1]
    return wave[margin:-margin]


@functools.lru_cache(maxsize=16)
def _frequency_response(size: int, rate: int, band: tuple[float, ...], order: int) -> np.ndarray:
    """The spectrum of the impulse response's first size / 2 samples.

    The transfer function is sampled on a circle a little outside the unit one. That damps the
    response's endless tail by 1e-16 before it wraps around, and the damping is then undone.
    """
    count = 4 * size
    radius = 1e16 ** (1 / count)
    z = radius * np.exp(2j * np.pi * np.fft.rfftfreq(count))
    s, (low, high) = (z - 1) / (z + 1), np.tan(np.pi * np.array(band) / rate)  # bilinear transform
    low_pass = (s * s + low * high) / ((high - low) * s)
    poles = -np.exp(1j * np.pi * np.arange(1 - order, order, 2) / (2 * order))
    damped = np.fft.irfft(1 / np.prod(low_pass - poles[:, None], axis=0))[: size // 2]
    return np.fft.rfft(damped * radius ** np.arange(size // 2), size)
