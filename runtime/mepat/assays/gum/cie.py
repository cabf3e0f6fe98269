"""8-bit sRGB to CIE L*a*b* and L*u*v*, by the CIE's formulas.

OpenCV's own conversion reads L*a*b* off a coarse table. That is up to 0.5 out, is free to change
between its versions, and takes longer to set up than three scans take to measure.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from mepat.readers.srgb import LIGHT
from mepat.readers.srgb import to_levels as to_levels  # the reverse of to_linear

_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
_WHITE = _TO_XYZ.sum(axis=1)
_TO_LAB = np.array([[0, 116, 0, -16], [500, -500, 0, 0], [0, 200, -200, 0]], float)
_KNEE = (6 / 29) ** 3


def to_linear(rgb: NDArray[np.uint8]) -> np.ndarray:
    """The light of each sRGB level, from 0 to 1."""
    return cv2.LUT(rgb, LIGHT)


def to_lab(rgb: NDArray[np.uint8]) -> np.ndarray:
    """L*a*b* of an sRGB picture of rows × columns × 3."""
    linear = to_linear(rgb)
    return cv2.transform(_compressed(cv2.transform(linear, _TO_XYZ / _WHITE[:, None])), _TO_LAB)


def to_luv(rgb: NDArray[np.uint8]) -> list[np.ndarray]:
    """L*, u* and v* of three planes: 3 × anything."""
    red, green, blue = map(to_linear, rgb)
    x, y, z = (r * red + g * green + b * blue for r, g, b in _TO_XYZ.tolist())
    lightness = 116 * _compressed(y) - 16
    divisor = np.maximum(x + 15 * y + 3 * z, 1e-9)
    white_u, white_v = (_WHITE[:2] * (4, 9) / (_WHITE @ (1, 15, 3))).tolist()
    u, v = (
        13 * lightness * (4 * x / divisor - white_u),
        13 * lightness * (9 * y / divisor - white_v),
    )
    return [plane.reshape(rgb.shape[1:]) for plane in (lightness, u, v)]


def _compressed(share: np.ndarray) -> np.ndarray:
    """The cube root, and below the knee its tangent. np.cbrt is slow on most processors."""
    above = np.maximum(share, _KNEE)
    below = share - above
    below *= 841 / 108
    np.log(above, out=above)
    above *= 1 / 3
    np.exp(above, out=above)
    above += below
    return above
