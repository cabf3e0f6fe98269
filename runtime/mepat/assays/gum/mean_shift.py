"""The paper's outline: mean shift, a distance map and k-means."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum import regions
from mepat.assays.gum.cie import to_luv
from mepat.assays.gum.regions import Mask


def mean_shift_outline(
    rgb: NDArray[Any], *, spatial_radius: float, colour_radius: float, distance_weight: float
) -> Mask:
    """The bolus in the middle of a picture.

    Mean shift flattens the colours. Each pixel's L*, u*, v* and its distance from the middle
    (`distance_weight` at the middle of an edge) go to k-means with two clusters, started from the
    inner and the outer pixels. The inner cluster's largest part, with holes filled, is the bolus.
    """
    flat = cv2.pyrMeanShiftFiltering(rgb, spatial_radius, colour_radius, maxLevel=0)
    luv = to_luv(np.moveaxis(flat, -1, 0))
    down, across = (np.linspace(-1, 1, length) for length in rgb.shape[:2])
    distance = np.hypot(down[:, None], across)
    points = np.dstack([*luv, distance * distance_weight]).reshape(-1, 4).astype(np.float32)
    start = (distance > 0.7).astype(np.int32).reshape(-1, 1)
    stop = (cv2.TERM_CRITERIA_MAX_ITER + cv2.TERM_CRITERIA_EPS, 50, 0.01)
    _, labels, centres = cv2.kmeans(points, 2, start, stop, 1, cv2.KMEANS_USE_INITIAL_LABELS)
    inner = (labels.reshape(distance.shape) == np.argmin(centres[:, 3])).view(np.uint8)
    return regions.filled(next(regions.pieces(inner)))
