"""Finding wafers of unknown size: on a scan, or small in a photo of a card on a table.

Sharp-edged blobs on a thumbnail say where to look. Each is then outlined against the background
right beside it, on a grid on which it has the size of a usual wafer.
"""

import math
from dataclasses import dataclass, replace
from itertools import compress

import cv2
import numpy as np

from mepat.assays.gum import clutter, grain, regions
from mepat.assays.gum.blobs import PALE, Polygon, blobs, holds, is_black
from mepat.assays.gum.cie import to_lab
from mepat.assays.gum.mean_shift import mean_shift_outline
from mepat.assays.gum.outline import Contrast, find_wafers, order_of
from mepat.assays.gum.regions import Mask, Outlines
from mepat.assays.gum.vocabulary import MEAN_SHIFT, OUTLINE
from mepat_protocol.bundle import Recipe

USUAL_MM2 = 1200.0  # the area that every wafer is taken to have
PIXEL_MM = 0.5  # of the grid that it is outlined on
THUMBNAIL_PIXELS = (40, 270)  # the least shorter side, and the most that the longer should have
SURROUND = 0.3  # of the root of a blob's area: how far round it the background is looked at
DARK, ALIKE, FAINT = 30.0, 12.0, 2.5  # L*a*b* units
LEAST_KEPT_PIXELS = 12_000  # of the largest wafer, where the scan has as many
TORN_SHARE = 1 / 3  # a piece of a given outline that is smaller than this is no wafer of its own

Box = tuple[int, int, int, int]  # left, top, right, bottom


@dataclass(frozen=True)
class Found:
    """A wafer's mask on a grid of its own, which covers `box` of the finest level."""

    mask: Mask
    box: Box
    on_pale: bool = False  # its ground may be as pale as gum

    def within(self, box: Box, size: tuple[int, int]) -> Mask:
        """The mask on a grid of that width and height, which covers another box."""
        places = []
        for axis, count in enumerate(size):
            at = box[axis] + (np.arange(count) + 0.5) * (box[axis + 2] - box[axis]) / count
            own, (start, stop) = self.mask.shape[1 - axis], self.box[axis::2]
            places.append(np.floor((at - start) * own / (stop - start)).clip(-1, own).astype(int))
        return np.pad(self.mask, (0, 1)).take(places[1], 0).take(places[0], 1)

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
    for blob in blobs(levels[-1], 2 ** (len(levels) - 1), hulls):
        area = cv2.contourArea(blob)
        if area < max((each.area for each in wafers), default=0) / 5:
            break
        if any(cv2.contourArea(each) < 1.3 * area and holds(each, blob) for each in tried):
            continue
        tried = clutter.limited([*tried, blob])
        for wafer in _outlined(levels, blob, recipe):
            if not any(holds(hull, wafer.hull) for hull in hulls):
                wafers.append(wafer)
                hulls.append(wafer.hull)
    largest = max((each.area for each in wafers), default=0)
    index = _level_for(largest, LEAST_KEPT_PIXELS, levels)
    kept = [_on_level(each, index, levels) for each in wafers if each.area > largest / 5]
    return levels[index], _in_order(_without_scenery(kept, levels[index]))


def _without_scenery(outlines: Outlines, rgb: np.ndarray) -> Outlines:
    """Less what runs out of the picture in a colour that no whole wafer's gum makes: a table."""
    if len(outlines) < 2:
        return outlines
    clear = [_is_clear(regions.placed(mask, at, rgb.shape)) for at, mask in outlines]
    if all(clear) or not any(clear):
        return outlines
    seen = [(mask, to_lab(rgb[at])) for at, mask in outlines]

    def is_gum(mask: Mask, lab: np.ndarray) -> bool:
        apart = (clutter.off_mixing_line(*whole, lab) for whole in compress(seen, clear))
        return any((each[mask > 0] > clutter.FOREIGN_TINT).mean() < 0.5 for each in apart)

    stays = [whole or is_gum(*each) for whole, each in zip(clear, seen, strict=True)]
    return list(compress(outlines, stays))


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
    return [_completed(levels, each) if each.on_pale else each for each in wafers]


def _around(
    levels: list[np.ndarray], hull: Polygon, surround: float
) -> tuple[np.ndarray, Box, float]:
    """The picture round a hull, on a grid on which that has the usual size; its box and pitch."""
    area, pixels = cv2.contourArea(hull), USUAL_MM2 / PIXEL_MM**2
    index = _level_for(area, pixels, levels)
    factor, reach = 2**index, surround * math.sqrt(area)
    left, top = np.maximum((hull.min(axis=(0, 1)) - reach) // factor, 0).astype(int).tolist()
    right, bottom = ((hull.max(axis=(0, 1)) + reach) // factor + 1).astype(int).tolist()
    crop = levels[index][top:bottom, left:right]
    (height, width), pitch = crop.shape[:2], math.sqrt(area / pixels)
    size = (max(round(width * factor / pitch), 1), max(round(height * factor / pitch), 1))
    box = (left * factor, top * factor, (left + width) * factor, (top + height) * factor)
    return cv2.resize(crop, size, interpolation=cv2.INTER_LINEAR), box, pitch


def _wafers_at(levels: list[np.ndarray], blob: Polygon, recipe: Recipe) -> list[Found]:
    rgb, box, pitch = _around(levels, blob, SURROUND)
    corners = np.rint((blob - box[:2]) / pitch - 0.5).astype(np.int32)
    seed = cv2.fillConvexPoly(np.zeros(rgb.shape[:2], np.uint8), corners, (1,))
    masks, pale = _masks_at(to_lab(rgb), seed, Contrast.of(recipe[OUTLINE.name], PIXEL_MM))
    if MEAN_SHIFT.name in recipe:
        step = recipe[MEAN_SHIFT.name]
        return [Found(mean_shift_outline(rgb, each, step, PIXEL_MM), box) for each in masks]
    return [Found(each, box, pale) for each in masks]


def _completed(levels: list[np.ndarray], wafer: Found) -> Found:
    """A wafer on a pale ground, with the white gum that its colour did not show."""
    whole = wafer
    for _ in range(4):
        rgb, box, _ = _around(levels, whole.hull, 2 * SURROUND)
        known = whole.within(box, rgb.shape[1::-1])
        mask = grain.with_pale_gum(to_lab(rgb), known)
        if mask is known:
            break
        whole = Found(mask, box)
        if _is_clear(mask) and mask.sum() < 1.25 * known.sum():
            break
    if whole is wafer or not _is_clear(whole.mask):
        return wafer
    return whole if _is_more_whole(whole.mask, wafer.mask, whole.area / wafer.area) else wafer


def _is_more_whole(new: Mask, old: Mask, growth: float) -> bool:
    """Whether an outline is less ragged than the old one, or much larger and no more ragged."""
    rounder = regions.solidity(new) - regions.solidity(old)
    return rounder > 0.015 or (growth > 1.15 and rounder > -0.01)


def _masks_at(lab: np.ndarray, seed: Mask, contrast: Contrast) -> tuple[list[Mask], bool]:
    """The wafers on the blob `seed`, in a picture round it, and whether their ground is pale."""
    card, sample, lightness = _ground(lab, seed)

    def under(contrast: Contrast) -> list[Mask]:
        masks = find_wafers(lab, contrast, card, sample)
        masks = [each for each in masks if 5 * cv2.countNonZero(each & seed) > each.sum()]
        return [_without_labels(each, lab) for each in masks if not is_black(lab, each)]

    if pale := lightness > PALE:  # white gum is no darker than a shadow
        lenient = replace(contrast, least_darker=FAINT, tint=contrast.tint / 2)
    else:  # the lid is no darker gum, and gum in shadow is no lighter than the film's glare
        contrast = replace(contrast, least_darker=math.inf)
        lenient = replace(contrast, lightness_share=contrast.lightness_share / 2)
    masks = under(contrast)
    found = np.bitwise_or.reduce(masks) if masks else None
    if found is not None and (pale or 5 * found.sum() > 4 * seed.sum()):
        return masks, pale
    if len(faint := under(lenient)) != 1 or not _is_clear(faint[0]):
        return masks, pale
    better = found is None or _is_more_whole(faint[0], found, faint[0].sum() / found.sum())
    return faint if better else masks, pale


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
