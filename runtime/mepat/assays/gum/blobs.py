"""Where wafers may lie: compact, sharp-edged blobs on a thumbnail, less cards and plates."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from mepat.assays.gum import clutter, regions
from mepat.assays.gum.cie import to_lab
from mepat.assays.gum.regions import Mask

LEVEL_STEPS = (12.0, 5.0, 5.0)  # between the thresholds of L*, a* and b*
LEAST_BLOB_PIXELS = 30
LEAST_EDGE = 2.0  # L*a*b* units for each pixel, along four fifths of a blob's edge
MOST_BLACK = 0.08  # of a blob; with more it is a dark card, or takes in some of one
LEAST_SHARE = 0.1  # of the hull of a wafer already found
BLANK = 0.9  # the span of L* among nine pixels of the thumbnail
TWO_TINTS = 10.0  # the deviation of a* and b*
PALE = 45.0  # L*; a ground over this may be as light as gum

Polygon = np.ndarray  # corners × 1 × (x, y)


def holds(hull: Polygon, other: Polygon) -> bool:
    """Whether the middle of the other's bounding box lies in the hull."""
    left, top, width, height = cv2.boundingRect(other)
    return cv2.pointPolygonTest(hull, (left + width / 2, top + height / 2), False) >= 0


def blobs(thumbnail: np.ndarray, factor: int, taken: list[Polygon]) -> Iterator[Polygon]:
    """Hulls of compact, sharp-edged level sets, largest first, in the finest level's coordinates.

    Cards and plates with something on them are passed over, as is all within `taken`. Blank
    paper is tried only if nothing was taken.
    """
    lab = to_lab(cv2.medianBlur(thumbnail, 3))
    rim = regions.median(np.concatenate([lab[0], lab[-1], lab[:, 0], lab[:, -1]]))
    framed = cv2.copyMakeBorder(lab, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=rim.tolist())
    edges = []
    for plane, usual, step in zip(cv2.split(framed), rim.tolist(), LEVEL_STEPS, strict=True):
        low, high = ((each - usual) / step - 0.5 for each in cv2.minMaxLoc(plane)[:2])
        for level in (np.arange(math.ceil(low), high) + 0.5) * step + usual:
            beyond = (plane > level if level > usual else plane < level).view(np.uint8)
            found = cv2.findContours(beyond, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE, offset=(-1, -1))
            edges += [(cv2.contourArea(edge), edge) for edge in found[0] if len(edge) > 15]
    edges = sorted((e for e in edges if e[0] >= LEAST_BLOB_PIXELS), key=lambda each: -each[0])

    def placed(edge: Polygon) -> Polygon:
        return ((cv2.convexHull(edge) + 0.5) * factor).astype(np.float32)

    last_resort = []
    for index, (area, edge) in enumerate(edges):
        if any(area * factor**2 < LEAST_SHARE * cv2.contourArea(each) for each in taken):
            break
        if any(holds(each / factor, edge) for each in taken) or not _is_blob(edge, area, lab):
            continue
        if rim[0] <= PALE and not _is_compact(edge, area):  # the film's glare clings to it
            within = (e for a, e in edges[index:] if a > 0.62 * area and _is_compact(e, a))
            tighter = next((e for e in within if holds(placed(edge), placed(e))), None)
            if tighter is not None and _is_blob(tighter, cv2.contourArea(tighter), lab):
                yield from () if _is_made(placed(tighter)) else [placed(tighter)]
            if any(holds(each / factor, edge) for each in taken):
                continue
        hull = placed(edge)
        inner = (e for a, e in edges[index:] if a < 0.8 * area and holds(hull, placed(e)))
        blank = _is_blank(edge, lab)
        if (blank or _is_made(hull)) and any(_is_blob(e, cv2.contourArea(e), lab) for e in inner):
            continue
        if blank:
            last_resort.append(hull)
        else:
            yield hull
    yield from () if taken else last_resort[:1]


def _is_compact(edge: Polygon, area: float) -> bool:
    return area > 0.92 * cv2.contourArea(cv2.convexHull(edge))


def _is_blob(edge: Polygon, area: float, lab: np.ndarray) -> bool:
    hull = cv2.convexHull(edge)
    short, long = sorted(cv2.minAreaRect(hull)[1])
    if area < 0.7 * cv2.contourArea(hull) or long > clutter.MOST_ELONGATION * short:
        return False
    if is_black(*_within(edge, lab)):
        return False
    (x, y), (height, width, _) = edge[:, 0].T, lab.shape
    places = (y * width + x)[(np.minimum(x, y) > 0) & (x < width - 1) & (y < height - 1)]
    if len(places) < 0.4 * len(edge):
        return False
    after, before = lab.reshape(-1, 3).take(np.add.outer([[1, width], [-1, -width]], places), 0)
    squares = np.square(after - before).sum(axis=(0, 2))
    return bool(np.count_nonzero(squares > (2 * LEAST_EDGE) ** 2) >= 0.8 * len(places))


def _within(edge: Polygon, lab: np.ndarray) -> tuple[np.ndarray, Mask]:
    """The picture in an edge's bounding box, and the pixels inside the edge."""
    left, top, width, height = cv2.boundingRect(edge)
    within = np.zeros((height, width), np.uint8)
    cv2.drawContours(within, [edge], -1, (1,), cv2.FILLED, offset=(-left, -top))
    return lab[top : top + height, left : left + width], cv2.erode(within, None, borderValue=(0,))


def _is_blank(edge: Polygon, lab: np.ndarray) -> bool:
    """Whether half of what lies inside an edge is as even as paper, and its rim is of one tint."""
    lab, within = _within(edge, lab)
    spans = cv2.morphologyEx(cv2.extractChannel(lab, 0), cv2.MORPH_GRADIENT, np.ones((3, 3)))
    if 2 * cv2.countNonZero((spans < BLANK).view(np.uint8) & within) <= within.sum():
        return False
    # Barely chewed gum may be as even, but both its colours reach its rim.
    inner = cv2.erode(within, None, borderValue=(0,))
    rim = inner - cv2.erode(inner, None, borderValue=(0,))
    return math.hypot(*cv2.meanStdDev(lab, mask=rim)[1][1:, 0]) < TWO_TINTS


def is_black(lab: np.ndarray, mask: Mask) -> bool:
    """Whether more of the mask is black than writing or cracks explain."""
    light, red, yellow = cv2.split(lab)
    dark = light < max(0.4 * cv2.minMaxLoc(light, mask)[1], 20)
    black = (dark & (red * red + yellow * yellow < 10**2)).view(np.uint8) & mask
    return cv2.countNonZero(black) >= MOST_BLACK * cv2.countNonZero(mask)


def _is_made(hull: Polygon) -> bool:
    """A polygon or an ellipse, as no gum is: a card, a part of one, or a plate."""
    corners = cv2.approxPolyDP(hull, 0.012 * cv2.arcLength(hull, True), True)
    straight = len(corners) <= 6 and cv2.contourArea(corners) > 0.955 * cv2.contourArea(hull)
    return straight or clutter.is_paper(hull) or regions.irregularity(hull) < 0.0005
