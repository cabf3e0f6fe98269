"""The outline's size and shape. Chewed gum is softer, and is pressed wider and rounder."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from mepat.assays.gum import regions
from mepat.assays.gum.regions import Mask
from mepat.assays.gum.specimens import Side

NAMES = ("area_mm2", "inner_radius_mm", "elongation", "irregularity", "concavity", "squareness")
SMOOTHING_MM = 4.0


def shape_features(sides: Sequence[Side], pixel_mm: float) -> dict[str, float]:
    """The features of NAMES, as means over the sides. `pixel_mm` is the grid's pitch."""
    values = np.mean([_shape(side.outline, pixel_mm) for side in sides], axis=0)
    return dict(zip(NAMES, values.tolist(), strict=True))


def _shape(outline: Mask, pixel_mm: float) -> list[float]:
    # Tears, holes and specks of glare do not come of chewing, so they are smoothed away first.
    width = 2 * round(SMOOTHING_MM / pixel_mm / 2) + 1
    smooth = np.pad(regions.filled(outline), width // 2) * np.uint8(255)
    for _ in range(3):  # three boxes make a round blur at a fraction of a Gaussian's cost
        smooth = cv2.blur(smooth, (width, width), borderType=cv2.BORDER_CONSTANT)
    smooth = (smooth > 127).view(np.uint8)
    whole = smooth[regions.window(smooth)] if cv2.countNonZero(smooth) > 9 else outline
    moments = cv2.moments(whole, binaryImage=True)
    count = moments["m00"]
    inertia = [[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]]
    minor, major = np.linalg.eigvalsh(inertia) / count + 1 / 12
    return [
        cv2.countNonZero(outline) * pixel_mm**2,
        float(regions.depth(whole).max()) * pixel_mm,
        math.sqrt(major / minor),
        max(4 * math.pi * math.sqrt(major * minor) / count - 1, 0),  # 0 for an ellipse
        1 - regions.solidity(whole),
        count / math.prod(side + 1 for side in cv2.minAreaRect(regions.hull(whole))[1]),
    ]
