"""Which colours a specimen has and how far they spread, in CIE L*a*b* units."""

from collections.abc import Sequence

import cv2
import numpy as np

from mepat.assays.gum import regions
from mepat.assays.gum.specimens import Side

PERCENTILES = (2, 10, 25, 50, 75, 90, 98)
MEANS = ("light_mean", "red_mean", "yellow_mean")
SPREADS = ("light_sd", "red_sd", "yellow_sd")
CHROMAS = tuple(f"chroma_{each}" for each in PERCENTILES)
DEVIATIONS = tuple(f"deviation_{each}" for each in PERCENTILES)
ENDS = ("pale_light", "pale_red", "pale_yellow", "vivid_light", "vivid_red", "vivid_yellow")
NAMES = (*MEANS, *SPREADS, *CHROMAS, *DEVIATIONS, *ENDS)


def tint_features(sides: Sequence[Side], end_share: float) -> dict[str, float]:
    """Moments and percentiles of the pooled pixels, and the colours at their two extremes.

    Chroma is a pixel's distance from grey in a*b*, and deviation its distance from the mean.
    """
    lab = np.concatenate([_smoothed(side) for side in sides], axis=1)
    mean = lab.mean(axis=1, dtype=float)
    offsets = lab - mean[:, None]
    values = [
        *mean,
        *lab.std(axis=1, dtype=float),
        *_percentiles(regions.length(*lab[1:])),
        *_percentiles(regions.length(*offsets[1:])),
        *(mean + _ends(offsets, mean, end_share)).ravel(),
    ]
    return dict(zip(NAMES, map(float, values), strict=True))


def _smoothed(side: Side) -> np.ndarray:
    """Every other row and column after a blur of one pixel, which hides the scanner's grain."""
    chosen = side.measured[::2, ::2].ravel()
    return np.compress(chosen, cv2.pyrDown(side.lab).reshape(-1, 3), axis=0).T.copy()


def _percentiles(values: np.ndarray) -> np.ndarray:
    places = np.array(PERCENTILES) / 100 * (len(values) - 1)
    return np.interp(places, np.arange(len(values)), np.sort(values))


def _ends(offsets: np.ndarray, mean: np.ndarray, share: float) -> np.ndarray:
    """The mean offsets of the outermost pixels along the tints' main axis; the greyer end first."""
    tints = offsets[1:]
    along = np.linalg.eigh(tints @ tints.T)[1][:, 1] @ tints
    count = max(1, int(share * len(along)))
    order = np.argpartition(along, [count - 1, len(along) - count])
    ends = np.array([offsets[:, rows].mean(axis=1) for rows in (order[:count], order[-count:])])
    return ends[np.argsort(np.hypot(*(mean + ends).T[1:]))]
