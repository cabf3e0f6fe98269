"""The paper's outline: mean shift, a distance map and k-means."""

import cv2
import numpy as np

from mepat.assays.gum import regions
from mepat.assays.gum.cie import to_luv
from mepat.assays.gum.regions import Mask
from mepat_protocol.bundle import Step


def mean_shift_outline(scan: np.ndarray, wafer: Mask, step: Step, pixel_mm: float) -> Mask:
    """The paper's outline of `wafer`. It expects one bolus in the middle, so it gets a crop.

    Mean shift flattens the colours. Each pixel's L*, u*, v* and its distance from the middle
    (`distance_weight` at the middle of an edge) go to k-means with two clusters, started from the
    inner and the outer pixels. The inner cluster's largest part, with holes filled, is the bolus.
    """
    at = regions.window(wafer, round(5 / pixel_mm))
    rgb, radius = np.ascontiguousarray(scan[at]), round(step.number("spatial_mm") / pixel_mm)
    flat = cv2.pyrMeanShiftFiltering(rgb, radius, step.number("colour_radius"), maxLevel=0)
    luv = to_luv(np.moveaxis(flat, -1, 0))
    down, across = (np.linspace(-1, 1, length) for length in rgb.shape[:2])
    distance = np.hypot(down[:, None], across)
    weighted = distance * step.number("distance_weight")
    points = np.dstack([*luv, weighted]).reshape(-1, 4).astype(np.float32)
    start = (distance > 0.7).astype(np.int32).reshape(-1, 1)
    stop = (cv2.TERM_CRITERIA_MAX_ITER + cv2.TERM_CRITERIA_EPS, 50, 0.01)
    _, labels, centres = cv2.kmeans(points, 2, start, stop, 1, cv2.KMEANS_USE_INITIAL_LABELS)
    inner = (labels.reshape(distance.shape) == np.argmin(centres[:, 3])).view(np.uint8)
    return regions.placed(regions.filled(next(regions.pieces(inner))), at, scan.shape)
