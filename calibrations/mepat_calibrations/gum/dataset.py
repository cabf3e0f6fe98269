"""A study's specimens, measured by the runtime."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum import colour, mixing, regions
from mepat.assays.gum.pipeline import PIPELINE
from mepat.assays.gum.reading import scan_names
from mepat.assays.gum.same_wafer import without_mean_shift
from mepat.assays.gum.search import USUAL_MM2
from mepat.assays.gum.specimens import Specimen
from mepat.assays.gum.vocabulary import COLOUR, GRID, MEAN_SHIFT, MIXING, is_scale_free
from mepat.clinic.views.gum import overlays
from mepat.core.cases import Case
from mepat.core.models import score
from mepat.readers.images import encode
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.gum import twins
from mepat_calibrations.gum.variants import variant_features
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal

THUMBNAIL_PIXELS = 170


@dataclass(frozen=True)
class Measured:
    """One specimen's features, with what the report shows of it."""

    features: NDArray[Any]
    variants: NDArray[Any]  # its mixing features under other cameras; empty if it has none
    sides: NDArray[Any]  # the features of each side by itself, if they were asked for
    radii: NDArray[Any]  # of its outline, in mm
    dpi: int | None
    solidity: float
    doubts: list[str]
    thumbnails: list[bytes]


Specimens = Sequence[tuple[Case, Measured]]


def number_of_sides(cases: Sequence[Case]) -> int:
    """1 or 2, read off the files' headers; a study that mixes both is refused."""
    by_count: dict[int, list[str]] = {}
    for case in cases:
        try:
            by_count.setdefault(min(len(scan_names(case)), 2), []).append(case.inputs[0])
        except (Refusal, OSError):
            continue  # it is refused by name when it is measured
    if len(by_count) > 1:
        count, fewer = min(by_count.items(), key=lambda item: len(item[1]))
        raise Refusal(
            f"The sheet mixes one-sided and two-sided specimens. These have {count} "
            f"side{'s' * (count - 1)}: {', '.join(fewer)}.",
            "Give both sides of all, or one of each.",
            code="mixed-sides",
        )
    return next(iter(by_count), 1)


def measure_specimen(case: Case, recipe: Recipe, by_side: tuple[str, ...]) -> Measured:
    """One row of a sheet, measured as a clinic would measure it. May raise Refusal.

    The features `by_side` are also measured on each side by itself.
    """
    record = PIPELINE.read(case, recipe)
    specimen, *others = PIPELINE.units(record, recipe)
    if others:
        raise Refusal(
            f"it shows {specimen.of} wafers, and a row stands for one specimen.",
            "Crop the scan.",
            code="several-wafers",
        )
    thumbnails = [
        encode(overlays.overlay(scan, sides, THUMBNAIL_PIXELS), "JPEG", quality=75)
        for scan, sides in overlays.sides_by_scan([specimen])
    ]
    plain = without_mean_shift(recipe)  # by which twins are told
    closest = PIPELINE.units(record, plain)[0] if MEAN_SHIFT.name in recipe else specimen
    outline = closest.sides[0].outline
    if is_scale_free(recipe):
        pixel_mm = math.sqrt(USUAL_MM2 / outline.sum())
    else:
        pixel_mm = recipe[GRID.name].number("pixel_mm")
    alone = [Specimen((side,), 1, 1, specimen.strokes) for side in specimen.sides if by_side]
    return Measured(
        PIPELINE.features(specimen, recipe)[0],
        _variant_features(specimen, recipe),
        np.array([PIPELINE.features(each, Recipe(recipe.steps, by_side))[0] for each in alone]),
        twins.radii(outline, pixel_mm),
        round(25.4 * record["size_a"][0] / record["mm_a"][0]) if "mm_a" in record else None,
        min(regions.solidity(side.outline) for side in specimen.sides),
        specimen.doubts,
        thumbnails,
    )


def _variant_features(specimen: Specimen, recipe: Recipe) -> NDArray[Any]:
    """A row of mixing features for each of the other cameras; none if the recipe has no such."""
    if MIXING.name not in recipe:
        return np.empty((0, 0))
    return mixing.of_sides([variant_features(side) for side in specimen.sides])


def measure_study(
    cases: Sequence[Case], recipe: Recipe, work: Work, by_side: tuple[str, ...] = ()
) -> tuple[Dataset, Specimens]:
    """A row for each usable specimen, with its strokes. People who share wafers are one group."""
    measured = work.each_case(measure_specimen, cases, recipe, by_side)
    dataset = Dataset.of(
        recipe.features,
        [each.features for _, each in measured],
        [float(case["strokes"]) for case, _ in measured],
        [case["subject"] for case, _ in measured],
        variants=[each.variants for _, each in measured],
        radii=[each.radii for _, each in measured],
    )
    return dataset.grouped(twins.linked_people(dataset)), measured


def variants_of(dataset: Dataset) -> Dataset:
    """The mixing features, with a row for each variant of each specimen in turn."""
    variants = dataset.details["variants"]
    rows = replace(dataset, details={}).take(np.arange(len(dataset)).repeat(variants.shape[1]))
    return replace(rows, names=mixing.NAMES, features=variants.reshape(len(rows), -1))


def with_paper_features(recipe: Recipe) -> Recipe:
    """The recipe with the paper's 121 features added, from which the z-score baseline picks."""
    steps = recipe.steps if COLOUR.name in recipe else (*recipe.steps, COLOUR())
    return Recipe(steps, tuple(dict.fromkeys((*recipe.features, *colour.CODES))))


def acquisition(measured: Specimens, recipe: Recipe) -> dict[str, str]:
    """The sides and resolutions of the scans, as a bundle states them."""
    dpi = sorted({each.dpi for _, each in measured if each.dpi and not is_scale_free(recipe)})[:8]
    sides = recipe[GRID.name].integer("sides")
    return {"sides": str(sides), "dpi": ", ".join(map(str, dpi)) or "any"}


def formula_values(formula: Callable[[Tensor], Tensor], width: int, rows: Dataset) -> NDArray[Any]:
    """A formula's `width` columns on all features of `rows`, by the ONNX that a bundle holds."""
    outputs = [str(index) for index in range(width)]
    scores = score([stage("part", rows.names, outputs, formula)], rows.columns)
    return np.column_stack(list(scores.values()))
