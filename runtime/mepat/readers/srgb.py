"""sRGB's curve between 8-bit levels and light, as IEC 61966-2-1 defines it."""

import numpy as np
from numpy.typing import NDArray

_LEVELS = np.arange(256) / 255
LIGHT = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
LIGHT = LIGHT.astype(np.float32)  # of each level, from 0 to 1


def to_levels(light: np.ndarray) -> np.ndarray:
    """sRGB levels, from 0 to 1, of light from 0 to 1."""
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def in_srgb(pixels: NDArray[np.uint8], primaries: np.ndarray) -> NDArray[np.uint8]:
    """Pixels with sRGB's curve as sRGB, given the matrix from their light to sRGB's."""
    mixed = LIGHT.take(pixels).reshape(-1, 3) @ primaries.T.astype(np.float32)
    return np.rint(255 * to_levels(mixed.clip(0, 1))).astype(np.uint8).reshape(pixels.shape)
