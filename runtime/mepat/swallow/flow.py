"""The default features: the colour, grain and length of the bolus's flow, in levels 1 to 4.

They are measured on envelopes and not on decimated coefficients, so they hardly change when the
phase starts a sample later. None depends on gain or polarity.
"""

import numpy as np

from mepat.swallow.wavelets import FLOW_LEVELS

_BANDS = 2 * FLOW_LEVELS
NAMES = (
    *(f"flow.share{band}" for band in range(1, _BANDS + 1)),
    *(f"flow.grain{level}" for level in range(1, FLOW_LEVELS + 1)),
    "flow.grain",
    "flow.centre",
    "flow.loud_centre",
    "flow.duration",
)
_FLOOR = 1e-3  # of the mean power: what is fainter is the microphone's, not the swallow's


def half_octaves(flow: np.ndarray) -> np.ndarray:
    """The analytic signal of each of eight half octaves, from the Nyquist frequency down."""
    size = 2 * len(flow)
    spectrum = np.fft.rfft(flow, size)
    edges = len(flow) * 0.5 ** (np.arange(_BANDS + 1) / 2)
    bins = np.arange(len(spectrum))
    inside = (bins < edges[:-1, None]) & (bins >= edges[1:, None])
    return np.fft.ifft(spectrum * inside, size)[:, : len(flow)]


def grain(power: np.ndarray) -> np.ndarray:
    """ln(mean(p²) / mean(p)²) along the last axis: 0 for a tone, ln 2 for hiss, more for clicks."""
    return np.log(np.mean(power**2, axis=-1) / np.mean(power, axis=-1) ** 2)


def flow_features(flow: np.ndarray) -> np.ndarray:
    """The values of `NAMES` for a pharyngeal phase. Centres are in octaves under the top band."""
    bands = half_octaves(flow)
    bands /= np.sqrt(np.mean(np.abs(bands) ** 2, axis=1).sum()) or 1.0
    power = np.abs(bands) ** 2 + _FLOOR
    level_power = np.abs(bands[0::2] + bands[1::2]) ** 2 + _FLOOR
    total = np.abs(bands.sum(axis=0)) ** 2 + _FLOOR
    shares, loud = power.mean(axis=1), power @ total**2
    octaves = np.arange(_BANDS) / 2
    duration = np.sqrt(total).sum() ** 2 / total.sum()  # samples of an even sound that match it
    return np.concatenate(
        [
            np.log(shares),
            grain(level_power),
            [grain(total), octaves @ shares / shares.sum(), octaves @ loud / loud.sum()],
            [np.log(duration)],
        ]
    )
