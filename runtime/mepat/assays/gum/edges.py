"""What a wafer's edge tells: of two that overlap, a straight cut, or a false edge.

Lengths are in the standard wafer's pixels, of about 0.45 mm, unless they are in radii.
"""

import math
from functools import cached_property

import cv2
import numpy as np

from mepat.assays.gum import regions

TEAR = 0.07  # of the root of the area: the radius that bridges one
NECK_POINTS, CORNER_REACH = 96, 4  # round the edge; and of those, to each side of a notch
SHORT_CHORD = 1.35  # see Edge.neck
RIM = 0.035  # of the root of the area: where slopes are those of the edge, not of wrinkles
LEAST_LOBE = 0.2  # of the area
SHORTEST_SIDE, STRAIGHT = 30, 0.2  # pixels
NEAR, LEAST_NEAR = 1.5, 28  # pixels from a side; and points of the edge that lie so near
ACROSS = np.arange(-5, 6)  # the rows of `Edge.band`, in pixels outwards


class Edge:
    """A mask's outer edge, across any tears, with its points as x + iy."""

    def __init__(self, outline: regions.Mask) -> None:
        if len(pieces := regions.contours(outline)) > 1:
            pieces = regions.contours(
                regions.closed(outline, round(TEAR * math.sqrt(outline.sum())))
            )
        self.contour = max(pieces, key=len)
        self.points = self.contour[:, 0] @ np.array([1, 1j])
        self.area = max(cv2.contourArea(self.contour), 1)
        self._outline, self._shape = outline, outline.shape

    def neck(self) -> tuple[float, float]:
        """How narrow it is between two lobes, and how sharply notched on both sides there.

        The first is the least of any chord's length over the root of the lesser area that it cuts
        off, with the shape made round. A disc has 1.6, and two that overlap about 0.9. The second
        is the most, among short chords, of the lesser outward turn at their two ends, in radians.
        """
        return self._waist[:2]

    def crossing(self, rgb: np.ndarray) -> float:
        """How plainly the wrinkles run in different directions on the two sides of a neck.

        A press leaves one wafer's wrinkles all one way. This is the sine of the angle between the
        two directions, times the geometric mean of how well each side keeps to its own, from 0 to
        1. It is 0 with no short chord. `rgb` covers the mask.
        """
        if (chord := self._waist[2]) is None:
            return 0.0
        inside = regions.depth(self._outline) > RIM * math.sqrt(self.area)
        # The dye takes least from the brightest channel, so that shows wrinkles and few streaks.
        plane = cv2.extractChannel(rgb, int(np.argmax(cv2.mean(rgb, self._outline))))
        x, y = (cv2.Scharr(plane, cv2.CV_32F, dx, 1 - dx)[inside] for dx in (1, 0))
        directions = np.square(x + 1j * y) / np.maximum(x * x + y * y, 1)
        rows, columns = np.nonzero(inside)
        left = ((columns + 1j * rows - chord[0]) * (chord[1] - chord[0]).conjugate()).imag > 0
        one, other = (directions[each].sum() / max(each.sum(), 1) for each in (left, ~left))
        return math.sqrt(max(abs(one * other) - (one * other.conjugate()).real, 0) / 2)

    @cached_property
    def _waist(self) -> tuple[float, float, tuple[complex, complex] | None]:
        """The neck, the notches, and the ends of the short chord that is most notched."""
        points = self.points[np.arange(NECK_POINTS) * len(self.points) // NECK_POINTS]
        moments = cv2.moments(self.contour)
        # The map z - k·conj(z) makes the second moments equal in all directions.
        xx, xy, yy = moments["mu20"], moments["mu11"], moments["mu02"]
        k = complex(xx - yy, 2 * xy) / (xx + yy + 2 * math.sqrt(max(xx * yy - xy * xy, 1)))
        rounded = points - k * points.conj()
        swept = np.cumsum((rounded.conj() * np.roll(rounded, 1)).imag) / 2
        ends = np.array([rounded.real, rounded.imag, swept], np.float32)
        (x, y, swept_to), (x0, y0, swept_from) = ends[:, None], ends[..., None]
        part, whole = np.abs(swept_to - swept_from + (x0 * y - y0 * x) / 2), float(swept[-1])
        lobe = np.minimum(part, whole - part)
        squares = (np.square(x - x0) + np.square(y - y0)) / np.maximum(lobe, 1)
        squares[lobe <= LEAST_LOBE * whole] = 4
        if (neck := math.sqrt(squares.min())) >= SHORT_CHORD:
            return neck, 0.0, None
        before, after = (np.roll(points, each) for each in (CORNER_REACH, -CORNER_REACH))
        turns = np.angle((after - points) * (points - before).conj())
        notches = np.where(squares < SHORT_CHORD**2, np.minimum.outer(turns, turns), -np.inf)
        start, end = divmod(int(notches.argmax()), NECK_POINTS)
        return neck, max(float(notches[start, end]), 0), (points[start], points[end])

    def band(self, picture: np.ndarray) -> np.ndarray:
        """The picture along the edge, unrolled: a row for each of ACROSS, a column a point."""
        return picture.reshape(-1, 3).take(self._band_places, 0)

    @cached_property
    def _band_places(self) -> np.ndarray:
        along = np.roll(self.points, -4) - np.roll(self.points, 4)
        places = self.points + ACROSS[:, None] * (1j * along / np.maximum(abs(along), 1))
        x, y = (
            np.rint(each).clip(0, size - 1).astype(np.intp)
            for each, size in zip((places.real, places.imag), self._shape[::-1], strict=True)
        )
        return y * self._shape[1] + x

    def straight_length(self, rgb: np.ndarray) -> float:
        """How far the picture's edge keeps within 0.1 mm of a straight line, in radii."""
        corners = cv2.approxPolyDP(cv2.convexHull(self.contour), 1.2, True)[:, 0].tolist()
        ends = [complex(*each) for each in corners]
        sides = [(a, b - a) for a, b in zip(ends, [*ends[1:], ends[0]], strict=True)]
        lengths = (_straight(rgb, *each) for each in sides if self._follows(*each))
        return max(lengths, default=0) / math.sqrt(self.area / math.pi)

    def _follows(self, start: complex, side: complex) -> bool:
        """Whether a side of the hull is long, and the edge runs near it for most of the way."""
        if abs(side) < SHORTEST_SIDE:
            return False
        off = ((self.points - start) * (abs(side) / side)).imag
        return bool(np.count_nonzero(abs(off) < NEAR) >= LEAST_NEAR)


def running_mean(values: np.ndarray, count: int) -> np.ndarray:
    """The mean of each `count` neighbours round an edge; `count` is odd."""
    wrapped = values.take(np.arange(-(count // 2), len(values) + count // 2), mode="wrap")
    return np.convolve(wrapped, np.full(count, 1 / count), "valid")


def _straight(rgb: np.ndarray, start: complex, side: complex) -> int:
    """At how many steps along a side the steepest change of colour lies on one line."""
    steps = np.arange(-6, abs(side) + 6)
    places = start + side / abs(side) * (steps[:, None] + 1j * np.arange(-4, 5))
    # At whole 32nds every product is exact, and so the same in each release of OpenCV.
    x, y = ((np.rint(each * 32) / 32).astype(np.float32) for each in (places.real, places.imag))
    cuts = cv2.remap(rgb.astype(np.float32), x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    changes = np.sqrt(np.square(cuts[:, 1:] - cuts[:, :-1]).sum(axis=2))
    steepest = changes[:, 1:-1].argmax(axis=1)
    before, at, after = (changes[np.arange(len(steps)), steepest + each] for each in range(3))
    offsets = steepest + (after - before) / (before + at + after + 1e-6)
    half = len(steps) // 2
    off = offsets - steps * regions.median(offsets[half : 2 * half] - offsets[:half]) / half
    off -= regions.median(off)
    if (near := abs(off) < 1.5 * STRAIGHT).sum() > 3:
        along = steps - steps[near].mean()
        off -= off[near].mean() + along * (along[near] @ off[near]) / (along[near] @ along[near])
    return int((abs(off) < STRAIGHT).sum())
