"""The outline's size and shape. Chewed gum is softer, and is pressed wider and rounder."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from mepat.gum import regions
from mepat.gum.regions import Mask
from mepat.gum.specimens import Side

NAMES = ("area_mm2", "inner_radius_mm", "elongation", "irregularity", "concavity", "squareness")


def shape_features(sides: Sequence[Side], pixel_mm: float) -> dict[str, float]:
    """Means over the sides."""
    values = np.mean([_shape(side.outline, pixel_mm) for side in sides], axis=0)
    return dict(zip(NAMES, values.tolist(), strict=True))


def _shape(outline: Mask, pixel_mm: float) -> list[float]:
    area = cv2.countNonZero(outline)
    # A tear or hole comes of handling, not of chewing, so shape is judged with them mended.
    whole = regions.filled(outline)
    if len(regions.contours(whole)) > 1:
        whole = regions.filled(regions.closed(np.pad(whole, 16), 3 / pixel_mm))
    moments = cv2.moments(whole, binaryImage=True)
    inertia = [[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]]
    minor, major = np.linalg.eigvalsh(inertia) / moments["m00"] + 1 / 12
    box = math.prod(side + 1 for side in cv2.minAreaRect(regions.hull(whole))[1])
    return [
        area * pixel_mm**2,
        float(regions.depth(whole).max()) * pixel_mm,
        math.sqrt(major / minor),
        max(4 * math.pi * math.sqrt(major * minor) / moments["m00"] - 1, 0),  # 0 for an ellipse
        1 - regions.solidity(whole),
        moments["m00"] / box,
    ]
