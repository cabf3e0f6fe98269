"""The part of a throat's sound that the bolus makes, without the throat's own movement."""

import numpy as np

_REACH_SECONDS = 0.05


def high_pass(sound: np.ndarray, rate: int, hertz: float) -> np.ndarray:
    """`sound` less its low-passed self, in float64, with no delay.

    The low pass is a Hann-windowed sinc of 0.1 s, with unit gain at 0 Hz and half at `hertz`.
    Past either end the sound is mirrored.
    """
    reach = round(_REACH_SECONDS * rate)
    low = np.sinc(2 * hertz / rate * np.arange(-reach, reach + 1)) * np.hanning(2 * reach + 1)
    padded = np.pad(sound.astype(np.float64), reach, mode="reflect")
    size = 1 << (len(padded) - 1).bit_length()
    smooth = np.fft.irfft(np.fft.rfft(padded, size) * np.fft.rfft(low / low.sum(), size))
    return sound - smooth[2 * reach : len(padded)]


def flow_between(sound: np.ndarray, rate: int, hertz: float, start: int, end: int) -> np.ndarray:
    """`high_pass(sound)[start:end]`, without filtering all the rest."""
    reach = round(_REACH_SECONDS * rate)
    first = max(start - reach, 0)
    return high_pass(sound[first : end + reach], rate, hertz)[start - first : end - first]
