"""Wavelet texture: how strongly tint and lightness vary at each scale, in CIE L*a*b* units.

Level k is the difference of two Gaussian blurs, of 2^(k−1) and 2^k grid pixels. Each blur averages
the wafer's pixels alone, so the outline adds no edge of its own.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from mepat.assays.gum import regions
from mepat.assays.gum.specimens import Side

SIGNALS = ("tint", "light")
NORMS = ("rms", "mean", "typical")  # the further apart these are, the patchier the variation
FLOOR = 0.1  # added before the logarithm of the geometric mean


def texture_names(levels: int) -> list[str]:
    """The features' names, finest level first."""
    return [f"{s}_{norm}_{k}" for k in range(1, levels + 1) for s in SIGNALS for norm in NORMS]


def texture_features(sides: Sequence[Side], levels: int) -> dict[str, float]:
    """The root mean square, mean and geometric mean of each level's magnitude, sides pooled."""
    sums = np.sum([[_sums(*band) for band in bands(side, levels)] for side in sides], axis=0)
    squares, plain, logs = np.moveaxis(sums[..., :3] / sums[..., 3:], -1, 0)
    values = np.stack([np.sqrt(squares), plain, np.exp(logs)], axis=-1)
    return dict(zip(texture_names(levels), values.ravel().tolist(), strict=True))


def bands(side: Side, levels: int) -> Iterator[tuple[list[np.ndarray], np.ndarray]]:
    """Each level's L*, a*, b* detail and the wafer's share of each pixel, on ever coarser grids."""
    weighted = cv2.cvtColor(side.lab, cv2.COLOR_RGB2RGBA)  # a fourth channel of ones
    fine = _blurred(_padded(cv2.copyTo(weighted, side.measured)), 1)
    for _ in range(levels):
        coarse = _blurred(fine, 3**0.5)
        *sharp, weight = cv2.split(fine)
        *smooth, wider = cv2.split(coarse)
        sharp_scale, smooth_scale = 1 / (weight + 1e-6), 1 / (wider + 1e-6)
        detail = [a * sharp_scale - b * smooth_scale for a, b in zip(sharp, smooth, strict=True)]
        yield detail, weight
        fine = _padded(coarse[::2, ::2])


def _padded(image: np.ndarray) -> np.ndarray:
    return cv2.copyMakeBorder(image, 4, 4, 4, 4, cv2.BORDER_CONSTANT, value=0)


def _blurred(image: np.ndarray, sigma: float) -> np.ndarray:
    width = 2 * round(3 * sigma) + 1
    return cv2.GaussianBlur(image, (width, width), sigma, borderType=cv2.BORDER_CONSTANT)


def _sums(detail: list[np.ndarray], weight: np.ndarray) -> list[list[float]]:
    """For tint and for lightness: the weighted sums of x², x, log(x + floor) and 1."""
    weight = weight * weight  # the far tail of a blur says little
    # OpenCV's sums would depend on where an array lies in memory, and so differ from run to run.
    return [
        [float((weight * each).sum()) for each in (x * x, x, np.log(x + FLOOR), 1)]
        for x in (regions.length(detail[1], detail[2]), np.abs(detail[0]))
    ]
