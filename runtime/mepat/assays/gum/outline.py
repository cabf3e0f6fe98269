"""The default outline: whatever differs from the plain background and is shaped like a wafer.

Tint and lightness are judged apart. White gum on a grey lid differs only in tint, by a few units.
Film glare on a dark lid differs only in lightness, and by less than the gum does.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np

from mepat.assays.gum import clutter, regions
from mepat.assays.gum.regions import Mask
from mepat_protocol.bundle import Step

LEAST_DARKER = 22.0  # L*; a wafer's shadow on a pale lid stays under this
LEAST_LIGHTER = 10.0  # L*; and an unevenly lit lid under this
SCATTER = 0.35  # film beside bright gum on a dark lid takes on up to this share of tint
BLUR_MM = 0.8
EDGE = 2 / 3
CRACK_MM = 0.4
RIM_MM = 1.2
HOLE_MM = 0.8  # the radius of the smallest hole that is kept open
CORE_MM2 = 12.0  # what must be left of a piece once its thin parts are gone
CARD_MM2 = 600.0
CARD_RIM_MM = 0.8


@dataclass(frozen=True)
class Contrast:
    """The parameters of the step gum.outline, with the grid's pitch."""

    pixel_mm: float
    tint: float  # the least distance in a*b* from the background
    lightness_share: float  # or this share of the wafer's own difference in L*
    thinnest_mm: float  # anything narrower is glare, a crease or a bag's edge
    smallest_mm2: float
    least_darker: float = LEAST_DARKER

    @classmethod
    def of(cls, step: Step, pixel_mm: float) -> "Contrast":
        """From a recipe's step, for a grid of that pitch."""
        names = ("tint", "lightness_share", "thinnest_mm", "smallest_mm2")
        return cls(pixel_mm, *map(step.number, names))


def find_wafers(
    lab: np.ndarray, contrast: Contrast, card: Mask | None = None, sample: Mask | None = None
) -> list[Mask]:
    """A mask for each wafer of a CIE L*a*b* picture, or of that `card` in it, in reading order.

    The background's colour is that of `sample`, or else that along the rim.
    """
    ground = np.ones(lab.shape[:2], np.uint8) if card is None else card
    found = list(_gum_pieces(lab, ground, contrast, on_card=card is not None, sample=sample))
    least_area = contrast.smallest_mm2 / contrast.pixel_mm**2
    wafers = [
        wafer
        for wafer in clutter.join_torn(found, contrast.pixel_mm)
        if clutter.is_wafer_shaped(wafer, least_area)
    ]
    if len(wafers) > 1:  # alone, it may be a side on which only the white gum shows
        wafers = [wafer for wafer in wafers if not clutter.is_sticker(wafer, lab)] or wafers
    largest = max(map(cv2.countNonZero, wafers), default=0)
    return reading_order([each for each in wafers if cv2.countNonZero(each) > largest / 5])


def reading_order(wafers: list[Mask]) -> list[Mask]:
    """The wafers from top to bottom and from left to right."""
    return [wafers[index] for index in order_of([cv2.boundingRect(each) for each in wafers])]


def order_of(boxes: Sequence[Sequence[float]]) -> list[int]:
    """The reading order of (left, top, width, height). A row is those that the top one spans."""
    waiting = sorted(range(len(boxes)), key=lambda index: boxes[index][1])
    order: list[int] = []
    while waiting:
        _, top, _, height = boxes[waiting[0]]
        row = [i for i in waiting if boxes[i][1] + boxes[i][3] / 2 < top + height]
        order += sorted(row, key=lambda index: boxes[index][0])
        waiting = [index for index in waiting if index not in row]
    return order


def _gum_pieces(
    lab: np.ndarray, ground: Mask, contrast: Contrast, *, on_card: bool, sample: Mask | None = None
) -> Iterator[Mask]:
    """Pieces of gum on `ground`: the whole page, or a card or sheet that lies on it."""
    mm = 1 / contrast.pixel_mm
    unlike, distance = _unlike_background(lab, ground, contrast, sample)
    solid = regions.closed((unlike > 1).view(np.uint8) & ground, CRACK_MM * mm)
    for card in () if on_card else _cards(regions.filled(solid), mm):
        solid &= ~card
        inside = cv2.erode(card, regions.disc(CARD_RIM_MM * mm), borderValue=(0,))
        yield from _gum_pieces(lab, inside, contrast, on_card=True) if inside.any() else ()
    # The edge lies where the contrast falls well below that of the gum beside it.
    blur, beside = regions.disc(BLUR_MM * mm), regions.disc(RIM_MM * mm)
    solid &= cv2.erode(solid, blur) | (distance >= EDGE * cv2.dilate(distance, beside))
    holes = regions.opened((unlike < 0.5).view(np.uint8) & regions.filled(solid), HOLE_MM * mm)
    holes = cv2.dilate(holes, beside) & (unlike <= 1)
    thinnest = regions.disc(contrast.thinnest_mm * mm / 2)
    cores = cv2.erode(solid, thinnest, borderValue=(0,))
    for core in clutter.limited(regions.pieces(cores, CORE_MM2 * mm**2)):
        at = regions.window(core, len(thinnest))
        piece = regions.filled(cv2.dilate(core[at], thinnest))
        for part in clutter.split_at_necks(piece, contrast.pixel_mm):
            if clutter.is_paper(regions.hull(part)):
                continue
            gum = clutter.without_labels(part, lab[at], contrast.pixel_mm)
            if clutter.is_thick(gum, contrast.pixel_mm) and (gum := gum & ~holes[at]).any():
                yield regions.placed(gum, at, lab.shape)


def _cards(solid: Mask, mm: float) -> list[Mask]:
    """Large things with straight sides: a backing card, or a scan turned on a wider canvas.

    Gum as pale as the page can cut a card apart, so all that differs is first tried as one.
    """
    edges = regions.contours(solid)
    for groups in ([np.concatenate(edges)] if edges else [], edges):
        hulls = [cv2.convexHull(each) for each in groups]
        hulls = [h for h in hulls if cv2.contourArea(h) > CARD_MM2 * mm**2 and clutter.is_paper(h)]
        blank = np.zeros_like(solid)
        cards = [cv2.fillConvexPoly(blank.copy(), each, (1,)) for each in clutter.limited(hulls)]
        # A card differs from the page all along a band just inside its jagged outermost pixels.
        rims = [(depth > 2) & (depth <= 4) for depth in map(regions.depth, cards)]
        if cards := list(compress(cards, (solid[rim].mean() > 0.75 for rim in rims))):
            return cards
    return []


def _unlike_background(
    lab: np.ndarray, ground: Mask, contrast: Contrast, sample: Mask | None
) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's difference from the colour of `sample`, or else along the ground's rim.

    The first array is scaled so that gum lies beyond 1; the second is the plain distance.
    """
    edge = np.concatenate(regions.contours(ground)) if sample is None else cv2.findNonZero(sample)
    columns, rows = edge.reshape(-1, 2).T
    background = regions.median(lab[rows, columns])
    lightness, red, yellow = cv2.split(lab)
    # A shadow scales a* and b* as it scales L* + 16, so it has no tint of its own.
    shade = np.minimum((lightness + 16) / (background[0] + 16), 1)
    tint = regions.length(red - shade * background[1], yellow - shade * background[2])
    least_tint = max(contrast.tint, 3 * float(regions.median(tint[rows, columns])))
    lighter = lightness - background[0]
    darker = lighter / -contrast.least_darker
    rough = (tint > least_tint) | (lighter > LEAST_LIGHTER) | (darker > 1)
    depth = regions.depth(rough.view(np.uint8) & ground)
    own = float(regions.median(lighter[depth >= depth.max() / 2]))
    by_tint = tint / max(least_tint, SCATTER * (own - 2 * LEAST_LIGHTER))
    by_light = lighter / max(LEAST_LIGHTER, contrast.lightness_share * own)
    return np.maximum(np.maximum(by_tint, by_light), darker), regions.length(tint, lighter)
