"""From a case's scans and corrected masks to the engine's record."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from mepat.assays.gum.features import needs_scale
from mepat.assays.gum.specimens import PAGE_NAMES
from mepat.assays.gum.vocabulary import is_scale_free
from mepat.core.cases import Case
from mepat.core.sources import InMemory, Source
from mepat.readers.images import (
    Page,
    count_pages,
    read_mask,
    read_pages,
    read_unscaled_pages,
    states_scale,
)
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal, WrongCall

COARSEST_DPI = 145  # the grid's 127 dpi needs a little to spare
SCAN_COLUMNS = ("image", "image_b")
MASK_COLUMNS = ("mask", "mask_b")


def scan_names(case: Case) -> list[str]:
    """For each page of a case's scans, the stem of its mask and overlay."""
    pages = ((scan, page) for scan in _scans(case) for page in range(count_pages(scan)))
    return [scan.stem + ("-page2" if page else "") for scan, page in pages]


def has_scale(case: Case) -> bool:
    """Whether the size of a case's scans is known, from `dpi` or from the files."""
    return bool(case.get("dpi")) or all(map(states_scale, _scans(case)))


def pages_of(case: Case, *, scaled: bool = False) -> list[tuple[Source, Page]]:
    """Each page of a case's scans, with the scan that holds it. Only if `scaled` does dpi count."""
    if not scaled:
        return [(scan, page) for scan in _scans(case) for page in read_unscaled_pages(scan)]
    return [(scan, page) for scan in _scans(case) for page in read_pages(scan, case.get("dpi"))]


def read_record(case: Case, recipe: Recipe, sides: int) -> dict[str, np.ndarray]:
    """A case's strokes, and each page's pixels, size, scale in mm and corrected mask."""
    pages = pages_of(case, scaled=not is_scale_free(recipe))
    _check_sides(2 * len(pages) if case.get("pair_wafers") else len(pages), sides)
    masks = _masks(case)
    record = {"strokes": np.array(case["strokes"])} if case.get("strokes") is not None else {}
    for name, (scan, page) in zip(PAGE_NAMES, pages, strict=False):
        record |= {f"pixels_{name}": page.pixels, f"size_{name}": np.array(page.size, np.int64)}
        if page.camera:
            record[f"camera_{name}"] = np.array(1, np.int64)
        if page.primaries is not None:
            record[f"primaries_{name}"] = page.primaries
        if needs_scale(recipe):
            _check_scale(scan, page)
        if page.dpi:
            record[f"mm_{name}"] = np.divide(page.size, page.dpi) * 25.4
        if name in masks:
            mask, size = read_mask(masks[name], page.size), page.pixels.shape[1::-1]
            record[f"mask_{name}"] = cv2.resize(mask, size, interpolation=cv2.INTER_NEAREST_EXACT)
    return record


def with_own_masks(cases: list[Case]) -> list[Case]:
    """The cases, refusing any whose mask would serve another scan too."""
    used = [_masks_and_scans(case) for case in cases]
    served = Counter(mask for mask, _ in set().union(*used))
    folders = {case["mask"] for case in cases if case.get("mask") and not case.problem}
    if folders and not served and all(map(_is_folder, folders)):
        raise WrongCall(f"{min(folders)} holds no STEM.png of any of these scans.", "Check {mask}.")
    checked = []
    for case, pairs in zip(cases, used, strict=True):
        if mask := next((mask for mask, _ in pairs if served[mask] > 1), None):
            problem = Refusal(
                f"{case.inputs[0]}: the mask {mask} would serve {served[mask]} scans.",
                "Give {mask} a folder and the scans different names, or a sheet with the column "
                "mask.",
                code="shared-mask",
            )
            case = replace(case, problem=problem)
        checked.append(case)
    return checked


def _scans(case: Case) -> list[Source]:
    return [case[column] for column in SCAN_COLUMNS if case.get(column)]


def _is_folder(source: Source) -> bool:
    return isinstance(source, Path) and source.is_dir()


def _resolved(source: Source) -> Source:
    return source.resolve() if isinstance(source, Path) else source


def _masks_and_scans(case: Case) -> list[tuple[Source, Source]]:
    try:
        masks = {} if case.problem else _masks(case)
    except (Refusal, OSError):  # it is refused by name when it is read
        return []
    scans = {"a": case.get("image"), "b": case.get("image_b", case.get("image"))}
    return [(_resolved(mask), _resolved(scans[side])) for side, mask in masks.items()]


def _masks(case: Case) -> dict[str, Source]:
    """A folder serves every scan that has a STEM.png in it; any other mask serves its own side."""
    masks: dict[str, Source] = {}
    stems = scan_names(case) if any(map(case.get, MASK_COLUMNS)) else []
    for name, column, stem in zip(PAGE_NAMES, MASK_COLUMNS, stems, strict=False):
        given, folder = case.get(column), case.get("mask")
        if given and not _is_folder(given):
            masks[name] = given
        elif _is_folder(folder) and (folder / f"{stem}.png").is_file():
            masks[name] = folder / f"{stem}.png"
    return masks


def _check_sides(given: int, needed: int) -> None:
    if given < needed:
        raise Refusal(
            "the bundle needs both sides, and one was given.",
            "Give two scans with {pair} or the column image_b, or a page that shows both with "
            "{pair_wafers}.",
            code="second-file-needed",
        )
    if given > needed:
        cause = f"{given} sides were given, and the bundle takes {needed}."
        remedy = "Give one scan, without {pair}." if needed == 1 else "Give two."
        raise Refusal(cause, remedy, code="too-many-sides")


def _check_scale(scan: Source, page: Page) -> None:
    if page.dpi is None and page.camera:
        raise Refusal(
            f"{scan}: it is a photo, and this bundle needs the true scale, which a camera's dpi is "
            "not.",
            "Scan the wafer, or ask the lab to calibrate again: newer bundles take photos.",
            code="no-scale",
        )
    if page.dpi is None and isinstance(scan, InMemory):
        raise Refusal(
            f"{scan}: an array, or an image that was resized or edited, has no dpi that can be "
            "trusted, and the features need the scale.",
            "Give the resolution that it has now with {dpi}.",
            code="no-scale",
        )
    if page.dpi is None:
        raise Refusal(
            f"{scan}: the file states no real dpi, and the features need the scale.",
            "Give the scanner's setting with {dpi}, or under [inputs] in study.toml.",
            code="no-scale",
        )
    if min(page.dpi) < COARSEST_DPI:
        cause = f"{scan}: {min(page.dpi):g} dpi is too coarse."
        raise Refusal(cause, "Scan at 150 dpi or more.", code="too-coarse")
