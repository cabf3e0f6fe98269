"""The default features: the colour, grain and length of the bolus's flow, in levels 1 to 4.

They are measured on envelopes and not on decimated coefficients, so they hardly change when the
phase starts a sample later. None depends on gain or polarity.
"""

import numpy as np

from mepat.assays.swallow.wavelets import FLOW_LEVELS

_BANDS = 2 * FLOW_LEVELS - 1  # the throat's movement, which drifts, spills into 125 to 177 Hz
NAMES = (
    *(f"flow.band{band}" for band in range(1, _BANDS + 1)),
    *(f"flow.crest{level}" for level in range(1, FLOW_LEVELS + 1)),
    "flow.centre",
    "flow.loud_centre",
    "flow.length",
    "flow.duration",
    "flow.flutter",
)
_FRAME = 80  # samples: 20 ms
_FLOOR = 1e-3  # of the mean power: what is fainter is the microphone's, not the swallow's


def half_octaves(flow: np.ndarray) -> np.ndarray:
    """The analytic signal of each of seven half octaves, from the Nyquist frequency down."""
    size = 2 << (len(flow) - 1).bit_length()  # a power of two, at least twice as long
    spectrum = np.fft.rfft(flow, size)
    edges = size / 2 * 0.5 ** (np.arange(_BANDS + 1) / 2)
    bins = np.arange(len(spectrum))
    inside = (bins < edges[:-1, None]) & (bins >= edges[1:, None])
    return np.fft.ifft(spectrum * inside, size)[:, : len(flow)]


def flow_features(flow: np.ndarray) -> np.ndarray:
    """The values of `NAMES` for a pharyngeal phase. spec/swallow.md gives each formula.

    A band's level is its mean log power, which a few clicks do not sway; they show in the crest,
    ln(arithmetic / geometric mean of power), which is 0 for a tone and 0.577 for hiss.
    """
    bands = half_octaves(flow)
    bands /= np.sqrt(np.mean(np.abs(bands) ** 2, axis=1).sum()) or 1.0
    power = np.abs(bands) ** 2 + _FLOOR
    level_power = np.abs(np.add.reduceat(bands, range(0, _BANDS, 2))) ** 2 + _FLOOR
    total = np.abs(bands.sum(axis=0)) ** 2 + _FLOOR

    levels = np.log(power).mean(axis=1)
    crests = np.log(level_power.mean(axis=1)) - np.log(level_power).mean(axis=1)
    octaves = np.arange(_BANDS) / 2
    centres = [np.average(octaves, weights=each) for each in (np.exp(levels), power @ total**2)]
    duration = np.sqrt(total).sum() ** 2 / total.sum()  # samples of an even sound that match it
    loudness = np.log(np.convolve(total, np.ones(_FRAME), "valid"))
    flutter = np.abs(loudness[_FRAME:] - loudness[:-_FRAME]).mean() + _FLOOR
    logarithms = np.log([len(flow), duration, flutter])
    return np.concatenate([levels - levels.mean(), crests, centres, logarithms])
