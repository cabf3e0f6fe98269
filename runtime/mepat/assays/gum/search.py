"""Finding wafers of unknown size: on a scan, or small in a photo of a card on a table.

Sharp-edged blobs on a thumbnail say where to look. Each is then outlined against the background
right beside it, on a grid on which it has the size of a usual wafer.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from mepat.assays.gum import clutter, regions
from mepat.assays.gum.cie import to_lab
from mepat.assays.gum.mean_shift import mean_shift_outline
from mepat.assays.gum.outline import Contrast, find_wafers, order_of
from mepat.assays.gum.regions import Mask, Outlines
from mepat.assays.gum.vocabulary import MEAN_SHIFT, OUTLINE
from mepat_protocol.bundle import Recipe

USUAL_MM2 = 1200.0  # the area that every wafer is taken to have
PIXEL_MM = 0.5  # of the grid that it is outlined on
THUMBNAIL_PIXELS = (40, 270)  # the least shorter side, and the most that the longer should have
LEVEL_STEPS = (12.0, 5.0, 5.0)  # between the thresholds of L*, a* and b*
LEAST_BLOB_PIXELS = 30
LEAST_EDGE = 2.0  # L*a*b* units for each pixel, along four fifths of a blob's edge
MOST_BLACK = 0.08  # of a blob; with more it is a dark card, or takes in some of one
BLANK = 0.9  # the span of L* among nine pixels of the thumbnail
SURROUND = 0.3  # of the root of a blob's area: how far round it the background is looked at
DARK, PALE, ALIKE, FAINT = 30.0, 45.0, 12.0, 2.5  # L*a*b* units
LEAST_KEPT_PIXELS = 12_000  # of the largest wafer, where the scan has as many
TORN_SHARE = 1 / 3  # a piece of a given outline that is smaller than this is no wafer of its own

Polygon = np.ndarray  # corners × 1 × (x, y)


@dataclass(frozen=True)
class Found:
    """A wafer's mask on a grid of its own, which covers `box` of the finest level."""

    mask: Mask
    box: tuple[int, int, int, int]  # left, top, right, bottom

    @property
    def pitch(self) -> float:
        """The finest level's pixels for each of the mask's."""
        return (self.box[2] - self.box[0]) / self.mask.shape[1]

    @property
    def area(self) -> float:
        """In the finest level's pixels."""
        return cv2.countNonZero(self.mask) * self.pitch**2

    @property
    def hull(self) -> Polygon:
        """In the finest level's coordinates, in which a pixel's corners are whole numbers."""
        return ((regions.hull(self.mask) + 0.5) * self.pitch + self.box[:2]).astype(np.float32)


def pyramid(rgb: np.ndarray) -> list[np.ndarray]:
    """The picture, then halved again and again down to a thumbnail."""
    levels, (least, most) = [rgb], THUMBNAIL_PIXELS
    while min(shape := levels[-1].shape[:2]) >= 2 * least and (
        len(levels) < 4 or max(shape) > most or max(shape) < 3 * least
    ):
        height, width = shape[0] // 2, shape[1] // 2
        even = levels[-1][: 2 * height, : 2 * width]
        levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
    return levels


def found_wafers(levels: list[np.ndarray], recipe: Recipe) -> tuple[np.ndarray, Outlines]:
    """The level that suits the largest wafer, and each wafer's outline on it in reading order."""
    wafers: list[Found] = []
    hulls: list[Polygon] = []
    tried: list[Polygon] = []
    for blob in _blobs(levels[-1], 2 ** (len(levels) - 1), hulls):
        area = cv2.contourArea(blob)
        if area < max((each.area for each in wafers), default=0) / 5:
            break
        if any(cv2.contourArea(each) < 1.3 * area and _holds(each, blob) for each in tried):
            continue
        tried = clutter.limited([*tried, blob])
        for wafer in _outlined(levels, blob, recipe):
            if not any(_holds(hull, wafer.hull) for hull in hulls):
                wafers.append(wafer)
                hulls.append(wafer.hull)
    largest = max((each.area for each in wafers), default=0)
    index = _level_for(largest, LEAST_KEPT_PIXELS, levels)
    kept = [_on_level(each, index, levels) for each in wafers if each.area > largest / 5]
    return levels[index], _in_order(kept)


def given_wafers(levels: list[np.ndarray], mask: Mask) -> tuple[np.ndarray, Outlines]:
    """The same for a mask of the finest level. Small pieces join the nearest wafer."""
    largest = max(map(cv2.contourArea, regions.contours(mask, regions.CORNERS)), default=0)
    index = _level_for(largest, LEAST_KEPT_PIXELS, levels)
    height, width = levels[index].shape[:2]
    if index:
        mask = regions.resized(mask[: height << index, : width << index], (width, height))
    pixel_mm = math.sqrt(USUAL_MM2 * 4**index / max(largest, 1))
    pieces = clutter.limited(regions.pieces(mask, 4 / pixel_mm**2))
    joined = clutter.join_torn(pieces, pixel_mm) if largest else []
    least = TORN_SHARE * max(map(cv2.countNonZero, joined), default=0)
    wafers = [each for each in joined if cv2.countNonZero(each) >= least]
    for piece in (each for each in joined if cv2.countNonZero(each) < least):
        distance = regions.distance_to(piece)
        wafers[int(np.argmin([distance[wafer > 0].min() for wafer in wafers]))] |= piece
    return levels[index], _in_order([regions.cut_out(each) for each in wafers])


def _in_order(outlines: Outlines) -> Outlines:
    boxes = [
        np.add(cv2.boundingRect(mask), (columns.start, rows.start, 0, 0)).tolist()
        for (rows, columns), mask in outlines
    ]
    return [outlines[index] for index in order_of(boxes)]


def _level_for(area: float, pixels: float, levels: list[np.ndarray]) -> int:
    """The coarsest level on which that area of the finest still covers so many pixels."""
    return min(int(math.log(max(area / pixels, 1), 4)), len(levels) - 1)


def _holds(hull: Polygon, other: Polygon) -> bool:
    """Whether the middle of the other's bounding box lies in the hull."""
    left, top, width, height = cv2.boundingRect(other)
    return cv2.pointPolygonTest(hull, (left + width / 2, top + height / 2), False) >= 0


def _blobs(thumbnail: np.ndarray, factor: int, taken: list[Polygon]) -> Iterator[Polygon]:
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
    edges.sort(key=lambda each: -each[0])
    edges = [each for each in edges if each[0] >= LEAST_BLOB_PIXELS]

    def placed(edge: Polygon) -> Polygon:
        return ((cv2.convexHull(edge) + 0.5) * factor).astype(np.float32)

    last_resort = []
    for index, (area, edge) in enumerate(edges):
        if any(_holds(each / factor, edge) for each in taken) or not _is_blob(edge, area, lab):
            continue
        if rim[0] <= PALE and not _is_compact(edge, area):  # the film's glare clings to it
            within = (e for a, e in edges[index:] if a > 0.62 * area and _is_compact(e, a))
            tighter = next((e for e in within if _holds(placed(edge), placed(e))), None)
            if tighter is not None and _is_blob(tighter, cv2.contourArea(tighter), lab):
                yield from () if _is_made(placed(tighter)) else [placed(tighter)]
            if any(_holds(each / factor, edge) for each in taken):
                continue
        hull = placed(edge)
        inner = (e for a, e in edges[index:] if a < 0.8 * area and _holds(hull, placed(e)))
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
    x, y = edge[:, 0].T
    inside = (np.minimum(x, y) > 0) & (x < lab.shape[1] - 1) & (y < lab.shape[0] - 1)
    if inside.mean() < 0.4:
        return False
    x, y = x[inside], y[inside]
    squares = ((lab[y, x + 1] - lab[y, x - 1]) ** 2 + (lab[y + 1, x] - lab[y - 1, x]) ** 2).sum(1)
    if np.mean(squares > (2 * LEAST_EDGE) ** 2) < 0.8:
        return False
    return not _is_black(*_within(edge, lab))


def _within(edge: Polygon, lab: np.ndarray) -> tuple[np.ndarray, Mask]:
    """The picture in an edge's bounding box, and the pixels inside the edge."""
    left, top, width, height = cv2.boundingRect(edge)
    within = np.zeros((height, width), np.uint8)
    cv2.drawContours(within, [edge], -1, (1,), cv2.FILLED, offset=(-left, -top))
    return lab[top : top + height, left : left + width], cv2.erode(within, None, borderValue=(0,))


def _is_blank(edge: Polygon, lab: np.ndarray) -> bool:
    """Whether half of what lies inside an edge is as even as paper."""
    lab, within = _within(edge, lab)
    spans = cv2.morphologyEx(cv2.extractChannel(lab, 0), cv2.MORPH_GRADIENT, np.ones((3, 3)))
    return 2 * cv2.countNonZero((spans < BLANK).view(np.uint8) & within) > within.sum()


def _is_black(lab: np.ndarray, mask: Mask) -> bool:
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


def _outlined(levels: list[np.ndarray], blob: Polygon, recipe: Recipe) -> list[Found]:
    """The wafers at a blob. If the blob was only a part, or much more, they are outlined again."""
    wafers = _wafers_at(levels, blob, recipe)
    for _ in range(2):
        if not wafers:
            break
        hull = max(wafers, key=lambda each: each.area).hull
        if 0.7 < cv2.contourArea(hull) / cv2.contourArea(blob) < 1.25:
            break
        blob = hull
        wafers = _wafers_at(levels, blob, recipe) or wafers
    return wafers


def _wafers_at(levels: list[np.ndarray], blob: Polygon, recipe: Recipe) -> list[Found]:
    area, pixels = cv2.contourArea(blob), USUAL_MM2 / PIXEL_MM**2
    index = _level_for(area, pixels, levels)
    factor, reach = 2**index, SURROUND * math.sqrt(area)
    left, top = np.maximum((blob.min(axis=(0, 1)) - reach) // factor, 0).astype(int).tolist()
    right, bottom = ((blob.max(axis=(0, 1)) + reach) // factor + 1).astype(int).tolist()
    crop = levels[index][top:bottom, left:right]
    (height, width), pitch = crop.shape[:2], math.sqrt(area / pixels)
    size = (max(round(width * factor / pitch), 1), max(round(height * factor / pitch), 1))
    rgb = cv2.resize(crop, size, interpolation=cv2.INTER_LINEAR)
    box = (left * factor, top * factor, (left + width) * factor, (top + height) * factor)
    corners = np.rint((blob - box[:2]) / pitch - 0.5).astype(np.int32)
    seed = cv2.fillConvexPoly(np.zeros(size[::-1], np.uint8), corners, (1,))
    masks = _masks_at(to_lab(rgb), seed, Contrast.of(recipe[OUTLINE.name], PIXEL_MM))
    if MEAN_SHIFT.name in recipe:
        masks = [mean_shift_outline(rgb, each, recipe[MEAN_SHIFT.name], PIXEL_MM) for each in masks]
    return [Found(each, box) for each in masks]


def _masks_at(lab: np.ndarray, seed: Mask, contrast: Contrast) -> list[Mask]:
    """The wafers that lie on the blob `seed`, in a picture of its surroundings."""
    card, sample, lightness = _ground(lab, seed)

    def under(contrast: Contrast) -> list[Mask]:
        masks = find_wafers(lab, contrast, card, sample)
        masks = [each for each in masks if 5 * cv2.countNonZero(each & seed) > each.sum()]
        return [_without_labels(each, lab) for each in masks if not _is_black(lab, each)]

    if lightness <= PALE:  # where the film's glare is the background, the lid is no darker gum
        contrast = replace(contrast, least_darker=math.inf)
    masks = under(contrast)
    found = np.bitwise_or.reduce(masks) if masks else None
    if lightness <= PALE and found is not None and 5 * found.sum() > 4 * seed.sum():
        return masks
    # White gum on a white card is no darker than a shadow, and gum in shadow no lighter than glare.
    # Both are told by making a larger and no more ragged wafer.
    lenient = (
        replace(contrast, least_darker=FAINT, tint=contrast.tint / 2)
        if lightness > PALE
        else replace(contrast, lightness_share=contrast.lightness_share / 2)
    )
    if len(faint := under(lenient)) != 1 or not _is_clear(faint[0]):
        return masks
    if found is None:
        return faint
    rounder = regions.solidity(faint[0]) - regions.solidity(found)
    larger = faint[0].sum() > 1.15 * found.sum()
    return faint if rounder > 0.015 or (larger and rounder > -0.01) else masks


def _is_clear(mask: Mask) -> bool:
    return cv2.countNonZero(mask[2:-2, 2:-2]) == cv2.countNonZero(mask)


def _without_labels(wafer: Mask, lab: np.ndarray) -> Mask:
    """The wafer less any loose piece whose colour its largest piece cannot make."""
    largest, *loose = regions.pieces(wafer)
    foreign = clutter.off_mixing_line(largest, lab) > clutter.FOREIGN_TINT if loose else largest
    return np.bitwise_or.reduce([largest, *(p for p in loose if foreign[p > 0].mean() < 0.5)])


def _ground(lab: np.ndarray, seed: Mask) -> tuple[Mask, Mask | None, float]:
    """What the blob lies on, where to sample its colour if not along its rim, and its L*."""
    whole, distance = np.ones_like(seed), regions.distance_to(seed)
    ring = (distance > 2) & (distance <= 5)
    if not ring.any():
        return whole, None, 0.0
    around = lab[ring]
    dark = around[around[:, 0] < DARK]  # of a dark card that the wafer all but fills
    beside = regions.median(dark if 4 * len(dark) > len(around) else around)
    rim = regions.median(np.concatenate([lab[0], lab[-1], lab[:, 0], lab[:, -1]]))
    if beside[0] > PALE and math.dist(beside, rim) < ALIKE:  # the ring may be white gum
        return whole, None, float(rim[0])
    offsets = cv2.subtract(lab, (*beside.tolist(), 0))
    alike = cv2.transform(offsets * offsets, np.ones((1, 3))) < ALIKE**2
    card = cv2.fillConvexPoly(seed.copy(), regions.hull(alike.view(np.uint8) | seed), (1,))
    sample = (ring & alike if (ring & alike).any() else ring).view(np.uint8)
    return cv2.erode(card, None) | seed, sample, float(beside[0])


def _on_level(wafer: Found, index: int, levels: list[np.ndarray]) -> tuple[regions.Window, Mask]:
    height, width = levels[index].shape[:2]
    left, top, right, bottom = (each >> index for each in wafer.box)
    right, bottom = min(right, width), min(bottom, height)
    (rows, columns), mask = regions.cut_out(
        regions.resized(wafer.mask, (right - left, bottom - top)), margin=4
    )
    at = np.s_[top + rows.start : top + rows.stop, left + columns.start : left + columns.stop]
    return at, mask
