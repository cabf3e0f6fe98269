"""Outlines as the page lets a person correct them: scans to draw on, and the drawings as masks."""

import io
from collections.abc import Mapping
from dataclasses import replace
from itertools import zip_longest

import numpy as np
from PIL import Image

from mepat.assays.gum.reading import MASK_COLUMNS, pages_of, scan_names
from mepat.clinic.views.view import Canvas, side_file_makers
from mepat.core.cases import Case
from mepat.core.engine import run_case
from mepat.readers import images
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import WrongCall

CANVAS_PIXELS = 1600  # on an A4 page, as fine as the grid that features are measured on


def canvases(case: Case, bundle: Bundle | None) -> list[Canvas]:
    """Each page of a case's scans, with the outline that is found on it, if any."""
    makers = side_file_makers("gum", ["masks"])
    masks = run_case(replace(case, problem=None), bundle or "gum", makers)[0].files.get("masks", {})
    canvases = []
    for stem, (_, page), mask in zip_longest(scan_names(case), pages_of(case), masks.values()):
        scan = Image.fromarray(page.pixels)
        scan.thumbnail((CANVAS_PIXELS, CANVAS_PIXELS))
        outline = np.full((scan.height, scan.width, 2), (255, 0), np.uint8)
        if mask:
            outline[..., 1] = _resized(mask, scan.size, "L")
        jpeg = images.encode(np.asarray(scan), "JPEG", quality=90)
        box = Image.fromarray(outline).getbbox() or (0, 0, *scan.size)
        canvases.append(Canvas(stem, jpeg, images.encode(outline, "PNG"), box))
    return canvases


def corrected(case: Case, drawn: Mapping[int, bytes]) -> dict[str, tuple[str, bytes]]:
    """The PNGs `drawn` on a case's canvases as masks: a file's name and content for each option."""
    files = {}
    sides = zip(MASK_COLUMNS, scan_names(case), pages_of(case), strict=False)
    for index, (column, stem, (_, page)) in enumerate(sides):
        if index in drawn:
            mask = _resized(drawn[index], page.size, "A")
            files[column] = f"{stem}.png", images.encode(mask, "PNG")
    return files


def _resized(png: bytes, size: tuple[int, int], channel: str) -> np.ndarray:
    """One channel of a mask at another size, as 255 and 0."""
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as mask:
            smooth = mask.getchannel(channel).resize(size, Image.Resampling.BILINEAR)
    except (OSError, ValueError) as error:
        raise WrongCall("The outline is no PNG with transparency.", "Draw it again.") from error
    return np.asarray(smooth.point(lambda level: 255 * (level > 127)))
