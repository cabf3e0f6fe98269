"""What an outline's shape tells of a wafer that is cut short, or of two that overlap."""

import math
from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np

from mepat.assays.gum import regions

MOST_WAIST = 0.33  # the depth of two facing notches, over the gap between them
DEEPEST_NOTCH = 0.52  # of the radius, unless it is a narrow tear
CONVEX = 0.95  # the solidity above which an edge has no notch that matters
STRAIGHT = 0.008  # of the radius; about 0.15 mm


class Edge:
    """A mask's longest edge, with its points as x + iy."""

    def __init__(self, outline: regions.Mask) -> None:
        self.contour = max(regions.contours(outline), key=len)
        self.points = self.contour[:, 0] @ np.array([1, 1j])
        area = cv2.contourArea(self.contour)
        self.hull = cv2.convexHull(self.contour)
        self.radius = math.sqrt(area / math.pi)
        self.solidity = area / max(cv2.contourArea(self.hull), 1)

    def notches(self) -> dict[int, float]:
        """The three deepest points under a side of the hull, by their place; depths in pixels."""
        points = self.points
        corners = np.sort(cv2.convexHull(self.contour, returnPoints=False).ravel())
        stretch = np.searchsorted(corners, np.arange(len(points)), side="right") % len(corners)
        start, end = points[corners[stretch - 1]], points[corners[stretch]]
        depths = np.abs(((points - start) * (end - start).conj()).imag) / (abs(end - start) + 1e-9)
        order = np.argsort(-depths, kind="stable")
        deepest = order[np.sort(np.unique(stretch[order], return_index=True)[1])[:3]]
        return dict(zip(deepest.tolist(), depths[deepest].tolist(), strict=True))

    def facing(self, notches: dict[int, float]) -> Iterator[tuple[int, int, float]]:
        """The pairs of notches that lie across the wafer, with the pixels between them."""
        for one, other in combinations(notches, 2):
            if 0.25 < abs(one - other) / len(self.points) < 0.75:
                yield one, other, max(abs(self.points[one] - self.points[other]), 1)

    def turn(self, place: int) -> float:
        """The degrees by which the edge turns there, within a quarter of the radius each way."""
        reach = int(self.radius / 4)
        before, at, after = self.points.take([place - reach, place, place + reach], mode="wrap")
        return abs(float(np.angle((after - at) * (at - before).conjugate(), deg=True)))


def is_pinched(outline: regions.Mask) -> bool:
    """Whether two of its three deepest notches face each other closely, or one bends it in two."""
    if (edge := Edge(outline)).solidity > CONVEX:
        return False
    depths = edge.notches()
    waists = (math.sqrt(depths[a] * depths[b]) / gap for a, b, gap in edge.facing(depths))
    deep = max(depths.values()) > DEEPEST_NOTCH * edge.radius
    return (deep and edge.solidity < 0.9) or max(waists, default=0) > MOST_WAIST


def cusps(outline: regions.Mask) -> float:
    """Of two facing notches, the lesser depth over their gap, times the lesser turn in degrees.

    Where two rounded wafers cross, both notches are sharp. Those of one bent wafer are seldom so.
    """
    if (edge := Edge(outline)).solidity > CONVEX:
        return 0.0
    depths = edge.notches()
    scores = (
        min(depths[a], depths[b]) / gap * min(edge.turn(a), edge.turn(b))
        for a, b, gap in edge.facing(depths)
    )
    return float(max(scores, default=0))


def straight_length(outline: regions.Mask) -> float:
    """How much of the hull's longest side the edge follows in a straight line, in radii."""
    edge = Edge(outline)
    corners = cv2.approxPolyDP(edge.hull, 0.02 * edge.radius, True)[:, 0] @ np.array([1, 1j])
    sides = np.roll(corners, -1) - corners
    longest = np.abs(sides).argmax()
    if (length := abs(sides[longest]) / max(edge.radius, 1)) < 1:
        return 0.0
    placed = (edge.points - corners[longest]) / sides[longest] * length
    placed = placed[(placed.real > 0) & (placed.real < length) & (abs(placed.imag) < 0.1)]
    if len(placed) < 3:
        return 0.0
    off = placed.imag - np.polyval(np.polyfit(placed.real, placed.imag, 1), placed.real)
    return float(length * np.mean(abs(off - np.median(off)) < STRAIGHT))
