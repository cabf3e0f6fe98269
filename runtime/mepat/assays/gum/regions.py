"""Shapes on a binary grid: the geometry that both outline methods use. Lengths are in pixels."""

import functools
from collections.abc import Iterator

import cv2
import numpy as np

Mask = np.ndarray  # uint8, 1 inside and 0 outside
Window = tuple[slice, slice]
Outlines = list[tuple[Window, Mask]]  # each mask covers its window
CORNERS = cv2.CHAIN_APPROX_SIMPLE


@functools.cache
def disc(radius: float) -> Mask:
    """A round structuring element."""
    reach = np.arange(-int(radius), int(radius) + 1)
    return (np.hypot(reach[:, None], reach) <= radius).astype(np.uint8)


def length(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The length of each vector (x, y). np.hypot is slower, and cv2.magnitude not repeatable."""
    return np.sqrt(x * x + y * y)


def opened(mask: Mask, radius: float) -> Mask:
    """The mask less its parts that are thinner than a disc of `radius`."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc(radius))


def closed(mask: Mask, radius: float) -> Mask:
    """The mask with its gaps filled that are narrower than a disc of `radius`."""
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, disc(radius))


def depth(mask: Mask) -> np.ndarray:
    """Each pixel's distance to the outside; the picture's frame counts as outside."""
    padded = cv2.copyMakeBorder(mask, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=0)
    return cv2.distanceTransform(padded, cv2.DIST_L2, cv2.DIST_MASK_5)[1:-1, 1:-1]


def distance_to(mask: Mask) -> np.ndarray:
    """Each pixel's distance to the nearest pixel of the mask."""
    return cv2.distanceTransform(1 - mask, cv2.DIST_L2, cv2.DIST_MASK_5)


def contours(mask: Mask, method: int = cv2.CHAIN_APPROX_NONE) -> list[np.ndarray]:
    """The (x, y) along the outer edge of each piece: every pixel, or with CORNERS only those."""
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, method)[0])


def filled(mask: Mask) -> Mask:
    """The mask with its holes filled."""
    return cv2.drawContours(np.zeros_like(mask), contours(mask, CORNERS), -1, (1,), cv2.FILLED)


def hull(mask: Mask) -> np.ndarray:
    """The corners of the mask's convex hull."""
    return cv2.convexHull(np.concatenate(contours(mask, CORNERS)))


def solidity(mask: Mask) -> float:
    """The share of its convex hull that the shape fills, holes included."""
    edges = contours(mask, CORNERS)
    hull_area = cv2.contourArea(cv2.convexHull(np.concatenate(edges)))
    return sum(map(cv2.contourArea, edges)) / max(hull_area, 1)


def irregularity(polygon: np.ndarray) -> float:
    """By what share the ellipse of a polygon's second moments is larger than it; 0 if it is one."""
    moments = cv2.moments(polygon)
    spread = max(moments["nu20"] * moments["nu02"] - moments["nu11"] ** 2, 0)
    return float(4 * np.pi * np.sqrt(spread) - 1)


def pieces(mask: Mask, least_area: float = 1) -> Iterator[Mask]:
    """The connected parts of at least `least_area`, largest first."""
    count, labels = cv2.connectedComponents(mask)
    areas = np.array([cv2.countNonZero(mask)]) if count == 2 else np.bincount(labels.ravel())[1:]
    for index in np.argsort(-areas, kind="stable")[: np.count_nonzero(areas >= least_area)]:
        yield (labels == index + 1).view(np.uint8)


def window(mask: Mask, margin: int = 0) -> Window:
    """The rows and columns that hold the mask, and `margin` more on each side."""
    left, top, width, height = cv2.boundingRect(mask)
    rows = slice(max(top - margin, 0), min(top + height + margin, mask.shape[0]))
    return rows, slice(max(left - margin, 0), min(left + width + margin, mask.shape[1]))


def cut_out(mask: Mask, margin: int = 1) -> tuple[Window, Mask]:
    """The mask's window, and the mask within it."""
    at = window(mask, margin)
    return at, mask[at].copy()


def placed(part: Mask, at: Window, shape: tuple[int, ...]) -> Mask:
    """An empty mask of `shape`, with `part` at its window."""
    whole = np.zeros(shape[:2], np.uint8)
    whole[at] = part
    return whole


def resized(mask: Mask, size: tuple[int, int]) -> Mask:
    """The mask on a grid of another width and height, with a smooth edge."""
    shrinking = size[0] < mask.shape[1]
    grey = mask * np.uint8(255)
    grey = grey if shrinking else cv2.GaussianBlur(grey, (3, 3), 0)
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)
    return (grey > 127).view(np.uint8)


def median(values: np.ndarray) -> np.ndarray:
    """Along the first axis. np.median would import numpy.ma, a twentieth of a cold start."""
    ordered = np.sort(values, axis=0)
    return (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2


def quantile(values: np.ndarray, share: float) -> float:
    """The value at that share of the way up a flat array, with no interpolation."""
    place = int(share * (len(values) - 1))
    return float(np.partition(values, place)[place])
