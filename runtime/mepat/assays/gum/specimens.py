"""From scans to specimens: each wafer cut out, and its sides paired."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import cv2
import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum import clutter, edges, regions, search
from mepat.assays.gum.cie import to_lab
from mepat.assays.gum.mean_shift import mean_shift_outline
from mepat.assays.gum.outline import Contrast, find_wafers, reading_order
from mepat.assays.gum.regions import Mask, Outlines, Window
from mepat.assays.gum.standard import Wafer
from mepat.assays.gum.vocabulary import GRID, MEAN_SHIFT, OUTLINE, is_scale_free
from mepat.core.pipeline import Record
from mepat.readers.srgb import in_srgb
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal

PAGE_NAMES = ("a", "b")  # a record has pixels_a, size_a, mm_a, perhaps mask_a; and so for b
UNSCALED_MM = 50.0  # the side of a square that a scan with no scale is treated as
COARSEST_MM = 0.51  # a pixel at 50 dpi
PAGE_MM = (10.0, 450.0)
MARGIN_SHARE = 0.015  # of the root of the area, where no scale is used
RAGGED = 0.85  # solidity; pressed wafers are nearly convex
DOUBTFUL_NOTCHES, DOUBTFUL_STRAIGHT = 0.75, 0.85  # see edges.Edge
BESIDE = 0.02  # of the root of the area


@dataclass(frozen=True)
class Scan:
    """One page of a scanned file."""

    rgb: NDArray[np.uint8]  # on the recipe's grid
    size: tuple[int, int]  # the file's width and height in pixels
    corrected: bool  # its outline was given
    camera: bool = False  # it is a photo


@dataclass(frozen=True)
class Side:
    """One face of a wafer. The arrays cover `window` of the scan's grid."""

    scan: Scan
    window: Window
    outline: Mask
    measured: Mask  # the outline less a margin, where pixels blend with the background
    crowded: bool = False  # another wafer's outline touches it
    scale_free: bool = False  # it was found with no scale

    @property
    def rgb(self) -> NDArray[np.uint8]:
        """The scan's pixels in the window."""
        return self.scan.rgb[self.window]

    @cached_property
    def lab(self) -> np.ndarray:
        """Those pixels in CIE L*a*b*."""
        return to_lab(self.rgb)

    @cached_property
    def standard(self) -> Wafer:
        """The side at the standard size and shape."""
        return Wafer.of(self.scan.rgb, self.window, self.outline)

    @cached_property
    def edge(self) -> edges.Edge:
        """That of the standard wafer."""
        return edges.Edge((self.standard.depth > 0).view(np.uint8))

    @cached_property
    def _edge_on_scan(self) -> edges.Edge:
        return edges.Edge(self.outline)

    @property
    def crossing(self) -> float:
        """That of the wrinkles on the two sides of its neck, as `Edge.crossing` gives it."""
        return self._edge_on_scan.crossing(self.rgb)

    @property
    def neck(self) -> tuple[float, float]:
        """The outline's neck and notches, as `Edge.neck` gives them."""
        return self._edge_on_scan.neck()

    @cached_property
    def straight_length(self) -> float:
        """Of the edge's straightest stretch, in radii."""
        return self.edge.straight_length(self.standard.rgb)

    @cached_property
    def borders(self) -> list[np.ndarray]:
        """The (x, y) along the outer edge of each piece, in the window."""
        return regions.contours(self.outline)

    @cached_property
    def _gaps(self) -> np.ndarray:
        """From each point of the outline to the scan's left, top, right and bottom, in pixels."""
        x, y = np.concatenate(self.borders)[:, 0].T
        x, y = x + self.window[1].start, y + self.window[0].start
        height, width, _ = self.scan.rgb.shape
        return np.array([x, y, width - 1 - x, height - 1 - y])

    @cached_property
    def share_on_frame(self) -> float:
        """How much of the outline runs along the edge of the scan."""
        return float((self._gaps <= [[0], [0], [1], [1]]).any(axis=0).mean())

    @cached_property
    def share_beside_frame(self) -> float:
        """The most of the outline that runs close along one of the scan's four sides."""
        near = self._gaps < BESIDE * math.sqrt(cv2.countNonZero(self.outline))
        return float(near.sum(axis=1).max() / near.shape[1])


@dataclass(frozen=True)
class Specimen:
    """One pressed wafer, seen from one side or both."""

    sides: tuple[Side, ...]
    number: int  # in reading order, from 1
    of: int
    strokes: float | None

    @property
    def doubts(self) -> list[str]:
        """Reasons to look at the outline."""
        found = []
        for side in self.sides:
            by_shape = side.scale_free and not side.scan.corrected
            checks = {
                "touches the edge of the scan": side.share_on_frame > 0.02,
                "ragged": regions.solidity(side.outline) < RAGGED,
                "in pieces": len(side.borders) > 1,
                "has a hole": bool((regions.filled(side.outline) != side.outline).any()),
                "may be two wafers": by_shape and side.neck[1] > DOUBTFUL_NOTCHES,
                "may be cut or covered": by_shape and side.straight_length > DOUBTFUL_STRAIGHT,
            }
            found += [doubt for doubt, holds in checks.items() if holds]
        return list(dict.fromkeys(found))

    def pixels(self) -> np.ndarray:
        """The measured pixels of all sides, as RGB × count."""
        chosen = [[plane[s.measured.view(bool)] for plane in cv2.split(s.rgb)] for s in self.sides]
        return np.concatenate(chosen, axis=1)


def find_specimens(record: Record, recipe: Recipe) -> list[Specimen]:
    """The wafers of a record's one or two pages, in reading order."""
    pages = [_sides(record, name, recipe) for name in PAGE_NAMES if f"pixels_{name}" in record]
    counts, needed = [len(sides) for sides in pages], recipe[GRID.name].integer("sides")
    if len(pages) == 2 and counts != [1, 1]:
        raise Refusal(
            f"the two scans hold {counts[0]} and {counts[1]} wafers, so the sides cannot be "
            "matched safely.",
            "Scan one wafer at a time, or use {pair_wafers}.",
            code="several-wafers",
        )
    if sum(counts) % needed:
        cause = f"two sides of each wafer are needed, but the page shows {counts[0]}."
        raise Refusal(cause, "Scan the missing side too.", code="side-missing")
    groups = list(zip(*[chain(*pages)] * max(needed, len(pages)), strict=True))
    strokes = float(record["strokes"]) if "strokes" in record else None
    return [Specimen(sides, n, len(groups), strokes) for n, sides in enumerate(groups, 1)]


def _sides(record: Record, page: str, recipe: Recipe) -> list[Side]:
    scale_free = is_scale_free(recipe)
    scan, outlines, margin = (_at_own_scale if scale_free else _on_grid)(record, page, recipe)
    sides = [
        Side(
            scan, at, outline, measured, scale_free and _touches(at, outline, outlines), scale_free
        )
        for at, outline in outlines
        if (measured := cv2.erode(outline, regions.disc(margin), borderValue=(0,))).any()
    ]
    if not sides:
        scale = "" if scale_free or f"mm_{page}" in record else ", and give the scale with {dpi}"
        closer = ", and hold the camera closer" if scan.camera else ""
        raise Refusal(
            "no wafer was found.",
            f"Lay it on a plain background of another colour, clear of the edge{scale or closer}; "
            "or draw its outline white on black and give that with {mask}.",
            code="no-wafer",
        )
    return sides


def _touches(at: Window, outline: Mask, outlines: Outlines) -> bool:
    """Whether another of the outlines runs along this one for a fifth of its width."""
    for there, other in outlines:
        both = [
            (max(a.start, b.start), min(a.stop, b.stop)) for a, b in zip(at, there, strict=True)
        ]
        if other is not outline and all(start < stop for start, stop in both):
            own, theirs = (
                mask[
                    tuple(
                        slice(a - w.start, b - w.start)
                        for (a, b), w in zip(both, window, strict=True)
                    )
                ]
                for mask, window in ((outline, at), (other, there))
            )
            if (cv2.dilate(theirs, None) & own).sum() > math.sqrt(outline.sum()) / 5:
                return True
    return False


def _scan(rgb: NDArray[np.uint8], record: Record, page: str) -> Scan:
    width, height = record[f"size_{page}"].tolist()
    return Scan(rgb, (width, height), f"mask_{page}" in record, f"camera_{page}" in record)


def _at_own_scale(record: Record, page: str, recipe: Recipe) -> tuple[Scan, Outlines, float]:
    """The scan at a resolution that suits its largest wafer, its outlines, and their margin."""
    levels = search.pyramid(record[f"pixels_{page}"])
    _check_colour(levels[-1])
    if f"mask_{page}" in record:
        rgb, outlines = search.given_wafers(levels, record[f"mask_{page}"] // 255)
    else:
        rgb, outlines = search.found_wafers(levels, recipe)
    if f"primaries_{page}" in record:
        rgb = _wafers_in_srgb(rgb, outlines, record[f"primaries_{page}"], f"mask_{page}" in record)
    largest = max((cv2.countNonZero(outline) for _, outline in outlines), default=0)
    return _scan(rgb, record, page), outlines, round(MARGIN_SHARE * math.sqrt(largest))


def _wafers_in_srgb(
    rgb: NDArray[np.uint8], outlines: Outlines, primaries: np.ndarray, given: bool
) -> NDArray[np.uint8]:
    """The scan with all that is measured in sRGB. A given outline is checked against its border."""
    if given:
        return in_srgb(rgb, primaries)
    converted = rgb.copy()
    for window, outline in outlines:
        reach = max(outline.shape) // 6
        at = tuple(slice(max(each.start - reach, 0), each.stop + reach) for each in window)
        converted[at] = in_srgb(rgb[at], primaries)
    return converted


def _on_grid(record: Record, page: str, recipe: Recipe) -> tuple[Scan, Outlines, float]:
    """The scan on the recipe's grid, its outlines, and their margin in pixels."""
    grid = recipe[GRID.name]
    pixel_mm, size = grid.number("pixel_mm"), tuple(record[f"size_{page}"].tolist())
    scaled, unscaled_mm = f"mm_{page}" in record, np.array(size) * UNSCALED_MM
    mm = record[f"mm_{page}"] if scaled else unscaled_mm / math.sqrt(math.prod(size))
    if not PAGE_MM[0] <= mm.min() <= mm.max() <= PAGE_MM[1]:
        raise Refusal(
            f"the scan measures {mm[0]:.0f} × {mm[1]:.0f} mm, and each side must be from "
            f"{PAGE_MM[0]:.0f} to {PAGE_MM[1]:.0f} mm.",
            "Check its dpi.",
            code="scan-size",
        )
    if scaled and (mm > COARSEST_MM * np.array(record[f"pixels_{page}"].shape[1::-1])).any():
        raise Refusal("the scan is too coarse.", "Scan at 150 dpi or more.", code="too-coarse")
    width, height = (round(each / pixel_mm) for each in mm.tolist())
    rgb = cv2.resize(record[f"pixels_{page}"], (width, height), interpolation=cv2.INTER_AREA)
    scan = _scan(rgb, record, page)
    if scan.corrected:
        mask = regions.resized(record[f"mask_{page}"] // 255, (width, height))
        outlines = _corrected_outlines(mask, pixel_mm)
    else:
        outlines = _automatic_outlines(rgb, recipe)
    return scan, outlines, grid.number("margin_mm") / pixel_mm + 1e-6


def _check_colour(rgb: np.ndarray) -> None:
    red, green, blue = cv2.split(rgb)
    if (red == green).all() and (green == blue).all() and np.ptp(red) > 40:
        raise Refusal("the scan is greyscale.", "Scan it again in colour.", code="greyscale")


def _automatic_outlines(rgb: NDArray[np.uint8], recipe: Recipe) -> Outlines:
    """Outlines are found at half the grid's resolution."""
    step, pixel_mm = recipe[OUTLINE.name], 2 * recipe[GRID.name].number("pixel_mm")
    height, width = rgb.shape[0] // 2, rgb.shape[1] // 2
    coarse = cv2.resize(
        rgb[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA
    )
    _check_colour(coarse)
    wafers = find_wafers(to_lab(coarse), Contrast.of(step, pixel_mm))
    if MEAN_SHIFT.name in recipe:
        wafers = [
            mean_shift_outline(coarse, each, recipe[MEAN_SHIFT.name], pixel_mm) for each in wafers
        ]
    return [_doubled(*regions.cut_out(wafer, margin=2)) for wafer in wafers]


def _doubled(at: Window, outline: Mask) -> tuple[Window, Mask]:
    rows, columns = (slice(2 * each.start, 2 * each.stop) for each in at)
    return (rows, columns), regions.resized(outline, (2 * outline.shape[1], 2 * outline.shape[0]))


def _corrected_outlines(mask: Mask, pixel_mm: float) -> Outlines:
    """The wafers of a corrected mask, less the specks that a brush leaves."""
    pieces = clutter.limited(regions.pieces(mask, 4 / pixel_mm**2))
    return [regions.cut_out(each) for each in reading_order(clutter.join_torn(pieces, pixel_mm))]
