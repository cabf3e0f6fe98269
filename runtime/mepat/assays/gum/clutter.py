"""Telling a wafer from what lies beside it: labels, rulers, other wafers and its own torn parts."""

import math
from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

import cv2
import numpy as np

from mepat.assays.gum import regions
from mepat.assays.gum.regions import Mask
from mepat_protocol.errors import Refusal

Thing = TypeVar("Thing")

NARROWEST_WAFER_MM = 7.0
MOST_ELONGATION = 6.0
LOBE_MM = 8.0  # the least radius of a wafer that is split from one that it touches
TEAR_MM = 4.0  # the widest gap between parts of one wafer
TEAR_SHARE = 0.22  # of the smaller part's edge; two round wafers side by side reach about 0.12
FOREIGN_TINT = 14.0  # a*b* distance from the line that the gum's mixtures lie on
NARROWEST_LABEL_MM = 2.5
MOST_LABELS = 8
MOST_THINGS = 60


def limited(things: Iterable[Thing]) -> list[Thing]:
    """The things found on a scan, or a refusal if they are too many to examine."""
    if len(found := list(islice(things, MOST_THINGS + 1))) > MOST_THINGS:
        cause = f"it shows over {MOST_THINGS} separate things."
        raise Refusal(cause, "Scan fewer wafers at a time, on a plain background.", code="clutter")
    return found


def is_paper(hull: np.ndarray) -> bool:
    """Straight sides and sharp corners. Pressed gum is rounded, even if it was never chewed."""
    corners = cv2.approxPolyDP(hull, 0.015 * cv2.arcLength(hull, True), True)
    area, (width, height) = cv2.contourArea(hull), cv2.minAreaRect(hull)[1]
    cut_by_frame = len(corners) <= 5 and cv2.contourArea(corners) >= 0.955 * area
    return area >= 0.955 * width * height or cut_by_frame


def is_sticker(shape: Mask, lab: np.ndarray) -> bool:
    """Perfectly round, and of one flat colour that is no colour: white, grey or black."""
    hull = regions.hull(shape)
    if cv2.contourArea(hull) < 0.93 * math.pi * cv2.minEnclosingCircle(hull)[1] ** 2:
        return False
    colours = lab[shape > 0]
    usual = np.median(colours, axis=0)
    return bool(math.hypot(*usual[1:]) < 8 and np.median(np.abs(colours - usual).max(axis=1)) < 1.5)


def is_thick(shape: Mask, pixel_mm: float) -> bool:
    """Wider somewhere than a streak of glare."""
    return bool(2 * regions.depth(shape).max() * pixel_mm >= NARROWEST_WAFER_MM)


def is_wafer_shaped(shape: Mask, least_area: float) -> bool:
    """Whether a shape has `least_area` pixels or more, and is neither a strip nor a crescent."""
    shape = shape[regions.window(shape)]
    short, long = sorted(cv2.minAreaRect(regions.hull(shape))[1])
    return bool(
        cv2.countNonZero(shape) >= least_area
        and long <= MOST_ELONGATION * short
        and regions.solidity(shape) > 0.6
    )


def split_at_necks(piece: Mask, pixel_mm: float) -> list[Mask]:
    """Two large things that touch, apart. A neck is under half as wide as the widest part."""
    depth = regions.depth(piece)
    deep = depth >= max(0.6 * depth.max(), LOBE_MM / pixel_mm)
    cores = islice(regions.pieces((depth > depth.max() / 2).view(np.uint8)), MOST_THINGS)
    lobes = [core for core in cores if (core & deep).any()]
    if len(lobes) < 2:
        return [piece]
    nearest = np.argmin([regions.distance_to(lobe) for lobe in lobes], axis=0)
    return [piece & (nearest == index) for index in range(len(lobes))]


def without_labels(piece: Mask, lab: np.ndarray, pixel_mm: float) -> Mask:
    """The piece less any label that touches it.

    A label has a colour that the gum cannot make, is nearly rectangular, meets the gum along less
    than half of its edge, and runs off the scan or sticks out, leaving the gum more convex.
    """
    foreign = (off_mixing_line(piece, lab) > FOREIGN_TINT).view(np.uint8) & piece
    if not foreign.any():
        return piece
    radius = NARROWEST_LABEL_MM / pixel_mm / 2
    foreign = regions.opened(regions.filled(regions.closed(foreign, radius)), radius)
    for patch in islice(regions.pieces(foreign), MOST_LABELS):
        hull = regions.hull(patch)
        label = cv2.fillConvexPoly(np.zeros_like(patch), hull, (1,))
        rest = regions.opened(piece & ~cv2.dilate(label, regions.disc(1.5)), 2 * radius)
        from_outside = patch[2:-2, 2:-2].sum() < patch.sum()
        gum = next(regions.pieces(rest), None)
        if (
            gum is not None
            and cv2.countNonZero(label) > 0.7 * math.prod(cv2.minAreaRect(hull)[1])
            and _edge_share_near(patch, gum, 3) < 0.45
            and (from_outside or regions.solidity(gum) > regions.solidity(piece) + 0.005)
        ):
            piece = gum
    return piece


def off_mixing_line(piece: Mask, lab: np.ndarray, others: np.ndarray | None = None) -> np.ndarray:
    """Each pixel's distance in a*b* from the line along which the piece's middle varies.

    Mixtures of two colours lie near such a line. It ends at grey, unless the middle goes beyond.
    With `others`, another picture in L*a*b*, the distances are those of its pixels.
    """
    depth = regions.depth(piece)
    ridge = cv2.moments((depth > 0.85 * depth.max()).view(np.uint8))
    rows, columns = np.ogrid[: piece.shape[0], : piece.shape[1]]
    apart = (columns - ridge["m10"] / ridge["m00"]) ** 2 + (rows - ridge["m01"] / ridge["m00"]) ** 2
    middle = apart < (0.8 * depth.max()) ** 2
    _, red, yellow = cv2.split(lab)
    tints = np.array([red[middle], yellow[middle]], float)
    centre = tints.mean(axis=1)
    axes = np.linalg.eigh((tints - centre[:, None]) @ tints.T)[1]
    grey = float(-centre @ axes[:, 1])

    def across_and_ahead(red: np.ndarray, yellow: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        red, yellow = red - float(centre[0]), yellow - float(centre[1])
        across, along = (red * x + yellow * y for x, y in axes.T.tolist())
        return across, (along - grey) * math.copysign(1, grey)

    across, ahead = across_and_ahead(red, yellow)
    end = max(ahead[middle].max(), 0)
    if others is not None:
        across, ahead = across_and_ahead(*cv2.split(others)[1:])
    return regions.length(across, np.maximum(ahead - end, 0))


def join_torn(pieces: list[Mask], pixel_mm: float) -> list[Mask]:
    """Pieces that face each other across a narrow gap, as one."""
    reach = TEAR_MM / pixel_mm
    wafers: list[Mask] = []
    for piece in sorted(pieces, key=cv2.countNonZero, reverse=True):
        at = regions.window(piece, int(reach) + 1)
        for wafer in wafers:
            if wafer[at].any() and _edge_share_near(piece[at], wafer[at], reach) > TEAR_SHARE:
                wafer |= piece
                break
        else:
            wafers.append(piece.copy())
    return wafers


def _edge_share_near(shape: Mask, other: Mask, reach: float) -> float:
    columns, rows = np.concatenate(regions.contours(shape))[:, 0].T
    return float(np.mean(regions.distance_to(other)[rows, columns] <= reach))
