"""Outlines as a person checks them: drawn on the scan, and as masks."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum import regions
from mepat.assays.gum.specimens import Scan, Side, Specimen

CLOSE_UP_PIXELS = 640
OUTSIDE_BRIGHTNESS = 0.6


def sides_by_scan(specimens: Sequence[Specimen]) -> list[tuple[Scan, list[tuple[int, Side]]]]:
    """Each scan in order, with its sides and their specimens' numbers."""
    scans: dict[int, tuple[Scan, list[tuple[int, Side]]]] = {}
    for specimen in specimens:
        for side in specimen.sides:
            scans.setdefault(id(side.scan), (side.scan, []))[1].append((specimen.number, side))
    return list(scans.values())


def scan_mask(scan: Scan, sides: Sequence[tuple[int, Side]]) -> NDArray[np.uint8]:
    """White on black, at the size of the scan's file."""
    whole = sum(regions.placed(side.outline, side.window, scan.rgb.shape) for _, side in sides)
    return regions.resized(np.minimum(whole, 1), scan.size) * np.uint8(255)


def overlay(scan: Scan, sides: Sequence[tuple[int, Side]], longest: int) -> NDArray[np.uint8]:
    """The scan at `longest` pixels, outlined in yellow on black, which shows on any colour."""
    scale = longest / max(scan.rgb.shape)
    resampling = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    picture = cv2.resize(scan.rgb, None, fx=scale, fy=scale, interpolation=resampling)
    width = 1 + (longest > 400)
    for number, side in sides:
        corner = np.array([side.window[1].start, side.window[0].start])
        edges = cv2.findContours(side.outline, cv2.RETR_LIST, cv2.CHAIN_APPROX_TC89_L1)[0]
        lines = [np.rint((edge + corner + 0.5) * scale - 0.5).astype(np.int32) for edge in edges]
        x, y = ((corner + np.array(side.outline.shape[::-1]) / 2) * scale).astype(int).tolist()
        for colour, extra in (((0, 0, 0), 1), ((255, 230, 0), 0)):
            cv2.polylines(picture, lines, True, colour, width + extra, cv2.LINE_AA)
            if len(sides) > 1:
                font = cv2.FONT_HERSHEY_SIMPLEX
                cv2.putText(picture, str(number), (x, y), font, 1, colour, 2 + 4 * extra)
    return np.asarray(picture, np.uint8)


def close_up(side: Side) -> NDArray[np.uint8]:
    """The wafer and its surroundings, which are dimmed. A page's other wafers may be anybody's."""
    whole = regions.placed(side.outline, side.window, side.scan.rgb.shape)
    half = round(0.7 * max(side.outline.shape))
    middles = [(each.start + each.stop) // 2 for each in side.window]
    at = tuple(slice(max(middle - half, 0), middle + half) for middle in middles)
    rgb, outline = side.scan.rgb[at], whole[at]
    dimmed = np.where(outline[..., None], rgb, rgb * OUTSIDE_BRIGHTNESS).astype(np.uint8)
    scan = replace(side.scan, rgb=dimmed)
    cut = Side(scan, np.s_[0 : len(rgb), 0 : rgb.shape[1]], outline, outline)
    return overlay(scan, [(1, cut)], CLOSE_UP_PIXELS)
