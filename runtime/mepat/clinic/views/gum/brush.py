"""Outlines as the page lets a person correct them: scans to draw on, and the drawings as masks."""

import io
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from PIL import Image

from mepat.assays.gum.reading import MASK_COLUMNS, scan_names
from mepat.clinic.views.view import Canvas
from mepat.core.cases import Case
from mepat.core.engine import run_case
from mepat.readers import images
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import WrongCall

CANVAS_PIXELS = 1600  # on an A4 page, as fine as the grid that features are measured on


def canvases(case: Case, bundle: Bundle) -> list[Canvas]:
    found = run_case(replace(case, problem=None), bundle, ["masks"])
    masks = list(found[0].files.get("masks", {}).values())
    canvases = []
    for index, (stem, page) in enumerate(_pages(case)):
        scan = Image.fromarray(page.pixels)
        scan.thumbnail((CANVAS_PIXELS, CANVAS_PIXELS))
        outline = np.full((scan.height, scan.width, 2), (255, 0), np.uint8)
        if masks:
            outline[..., 1] = _resized(masks[index], scan.size, "L")
        jpeg = images.encode(np.asarray(scan), "JPEG", quality=90)
        box = Image.fromarray(outline).getbbox() or (0, 0, *scan.size)
        canvases.append(Canvas(stem, jpeg, images.encode(outline, "PNG"), box))
    return canvases


def corrected(case: Case, drawn: Mapping[int, bytes]) -> tuple[Case, dict[str, bytes]]:
    """The masks are written beside the case's first scan, which is the page's own copy."""
    values, files = dict(case.values), {}
    sides = zip(MASK_COLUMNS.values(), _pages(case), strict=False)
    for index, (column, (stem, page)) in enumerate(sides):
        if index in drawn:
            files[f"{stem}.png"] = images.encode(_resized(drawn[index], page.size, "A"), "PNG")
            values[column] = case["image"].with_name(f".{column}.png")
            values[column].write_bytes(files[f"{stem}.png"])
    return replace(case, values=values), files


def _pages(case: Case) -> list[tuple[str, images.Page]]:
    paths = [case[column] for column in MASK_COLUMNS if case.get(column)]
    pages = [page for path in paths for page in images.read_pages(path, case.get("dpi"))]
    return [(stem, page) for (_, stem), page in zip(scan_names(case), pages, strict=True)]


def _resized(png: bytes, size: tuple[int, int], channel: str) -> np.ndarray:
    """One channel of a mask at another size, as 255 and 0."""
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as mask:
            smooth = mask.getchannel(channel).resize(size, Image.Resampling.BILINEAR)
    except (OSError, ValueError) as error:
        raise WrongCall("The outline is no PNG with transparency. Draw it again.") from error
    return np.asarray(smooth.point(lambda level: 255 * (level > 127)))
