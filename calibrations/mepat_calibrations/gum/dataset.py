"""A study's specimens, measured by the runtime."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum import regions
from mepat.assays.gum.pipeline import PIPELINE
from mepat.assays.gum.reading import scan_names
from mepat.assays.gum.vocabulary import GRID, MEAN_SHIFT
from mepat.clinic.views.gum import overlays
from mepat.core.cases import Case
from mepat.core.models import by_name
from mepat.readers.images import encode
from mepat_calibrations.gum.twins import radii
from mepat_calibrations.validation.folds import Indices, person_codes
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal

THUMBNAIL_PIXELS = 170


@dataclass(frozen=True)
class Measured:
    features: NDArray[Any]
    radii: NDArray[Any]
    dpi: int | None
    solidity: float
    doubts: list[str]
    thumbnails: list[bytes]


@dataclass(frozen=True)
class Dataset:
    """One row for each specimen."""

    names: tuple[str, ...]
    matrix: NDArray[Any]
    strokes: NDArray[Any]
    people: Indices

    def __len__(self) -> int:
        return len(self.strokes)

    def rows(self, chosen: Indices) -> "Dataset":
        return Dataset(self.names, self.matrix[chosen], self.strokes[chosen], self.people[chosen])

    def columns(self, names: Sequence[str]) -> NDArray[Any]:
        return self.matrix[:, [self.names.index(name) for name in names]]

    def regrouped(self, people: Indices) -> "Dataset":
        return replace(self, people=people)

    @property
    def features(self) -> dict[str, NDArray[Any]]:
        return by_name(self.names, self.matrix)

    @property
    def classes(self) -> NDArray[Any]:
        return np.unique(self.strokes)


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
            f"side{'s' * (count - 1)}: {', '.join(fewer)}. Give both sides of all, or one of each."
        )
    return next(iter(by_count), 1)


def measure_specimen(case: Case, recipe: Recipe) -> Measured:
    record = PIPELINE.read(case, recipe)
    specimen, *others = PIPELINE.units(record, recipe)
    if others:
        raise Refusal(
            f"it shows {specimen.of} wafers, and a row stands for one specimen. Crop the scan."
        )
    thumbnails = [
        encode(overlays.overlay(scan, sides, THUMBNAIL_PIXELS), "JPEG", quality=75)
        for scan, sides in overlays.sides_by_scan([specimen])
    ]
    # Twins are told by the default outline, which follows the edge more closely than the paper's.
    plain = Recipe(tuple(step for step in recipe.steps if step.name != MEAN_SHIFT.name), ())
    closest = PIPELINE.units(record, plain)[0] if MEAN_SHIFT.name in recipe else specimen
    return Measured(
        PIPELINE.features(specimen, recipe)[0],
        radii(closest.sides[0].outline, recipe[GRID.name].number("pixel_mm")),
        round(25.4 * record["size_a"][0] / record["mm_a"][0]) if "mm_a" in record else None,
        min(regions.solidity(side.outline) for side in specimen.sides),
        specimen.doubts,
        thumbnails,
    )


def measure_study(
    cases: Sequence[Case], recipe: Recipe, work: Work
) -> tuple[Dataset, list[tuple[Case, Measured]]]:
    measured = work.each_case(measure_specimen, cases, recipe)
    dataset = Dataset(
        recipe.features,
        np.array([each.features for _, each in measured]),
        np.array([case["strokes"] for case, _ in measured], float),
        person_codes([case["subject"] for case, _ in measured]),
    )
    return dataset, measured
