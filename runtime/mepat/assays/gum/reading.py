"""From a case's scans and corrected masks to the engine's record."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum.features import needs_scale
from mepat.assays.gum.specimens import PAGE_NAMES
from mepat.core.cases import Case
from mepat.readers.images import Page, count_pages, read_mask, read_pages
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal, WrongCall

COARSEST_DPI = 145  # the grid's 127 dpi needs a little to spare
MASK_COLUMNS = {"image": "mask", "image_b": "mask_b"}


def scan_names(case: Case) -> list[tuple[str, str]]:
    """For each side of a case, its column and the stem of its mask and overlay."""
    return [
        (column, case[column].stem + ("-page2" if page else ""))
        for column in MASK_COLUMNS
        if case.get(column)
        for page in range(count_pages(case[column]))
    ]


def read_record(case: Case, recipe: Recipe, sides: int) -> dict[str, NDArray[Any]]:
    """A case's strokes, and each page's pixels, size, scale in mm and corrected mask."""
    columns = [column for column in MASK_COLUMNS if case.get(column)]
    pages = [(case[c], page) for c in columns for page in read_pages(case[c], case.get("dpi"))]
    _check_sides(2 * len(pages) if case.get("pair_wafers") else len(pages), sides)
    masks = _mask_paths(case)
    record = {"strokes": np.array(case["strokes"])} if case.get("strokes") is not None else {}
    for name, (path, page) in zip(PAGE_NAMES, pages, strict=False):
        record |= {f"pixels_{name}": page.pixels, f"size_{name}": np.array(page.size, np.int64)}
        if needs_scale(recipe):
            _check_scale(path, page)
        if page.dpi:
            record[f"mm_{name}"] = np.divide(page.size, page.dpi) * 25.4
        if name in masks:
            mask, size = read_mask(masks[name], page.size), page.pixels.shape[1::-1]
            record[f"mask_{name}"] = cv2.resize(mask, size, interpolation=cv2.INTER_NEAREST_EXACT)
    return record


def with_own_masks(cases: list[Case]) -> list[Case]:
    """The cases, refusing any whose mask would serve another scan too."""
    scans_of: dict[Path, set[Path]] = defaultdict(set)
    used = [_masks_and_scans(case) for case in cases]
    for mask, scan in chain.from_iterable(used):
        scans_of[mask].add(scan)
    folders = {case["mask"] for case in cases if case.get("mask") and not case.problem}
    if folders and not scans_of and all(map(Path.is_dir, folders)):
        raise WrongCall(f"{min(folders)} holds no STEM.png of any of these scans.", "Check {mask}.")
    checked = []
    for case, pairs in zip(cases, used, strict=True):
        for mask in (mask for mask, _ in pairs if len(scans_of[mask]) > 1):
            problem = (
                f"{case.inputs[0]}: the mask {mask} would serve {len(scans_of[mask])} scans. Give "
                "--mask a folder and the scans different names, or a sheet with the column mask."
            )
            case = replace(case, problem=case.problem or problem)
        checked.append(case)
    return checked


def _masks_and_scans(case: Case) -> list[tuple[Path, Path]]:
    try:
        masks = {} if case.problem else _mask_paths(case)
    except (Refusal, OSError):  # it is refused by name when it is read
        return []
    scans = {"a": case.get("image"), "b": case.get("image_b", case.get("image"))}
    return [(mask.resolve(), scans[side].resolve()) for side, mask in masks.items()]


def _mask_paths(case: Case) -> dict[str, Path]:
    """A folder serves every scan that has a STEM.png in it; a file serves its own side."""
    masks: dict[str, Path] = {}
    if not case.get("mask") and not case.get("mask_b"):
        return masks
    for name, column, (_, stem) in zip(
        PAGE_NAMES, MASK_COLUMNS.values(), scan_names(case), strict=False
    ):
        given, shared = case.get(column), case.get("mask")
        if given and not given.is_dir():
            masks[name] = given
        elif shared and (shared / f"{stem}.png").is_file():
            masks[name] = shared / f"{stem}.png"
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


def _check_scale(path: Path, page: Page) -> None:
    if page.dpi is None:
        raise Refusal(
            f"{path}: the file states no real dpi, and the features need the scale.",
            "Give the scanner's setting with {dpi}, or under [inputs] in study.toml.",
            code="no-scale",
        )
    if min(page.dpi) < COARSEST_DPI:
        cause = f"{path}: {min(page.dpi):g} dpi is too coarse."
        raise Refusal(cause, "Scan at 150 dpi or more.", code="too-coarse")
