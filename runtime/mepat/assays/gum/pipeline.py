"""The gum test on the engine: scans → specimens → features → cascade → efficiency."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum import cascades, colour, efficiency, tint, vocabulary
from mepat.assays.gum.features import feature_steps, specimen_features
from mepat.assays.gum.pairing import pair_sides, strokes_conflict
from mepat.assays.gum.reading import read_record, scan_names, with_own_masks
from mepat.assays.gum.same_gum import check_same_gum
from mepat.assays.gum.specimens import Specimen, find_specimens
from mepat.clinic.views.gum import overlays
from mepat.core.cases import ALWAYS, Case, Column
from mepat.core.pipeline import Pipeline, Values
from mepat.readers import images
from mepat_protocol.bundle import Bundle, Recipe, Step
from mepat_protocol.errors import WrongCall

if TYPE_CHECKING:
    from mepat.core.pipeline import Columns, Record

OVERLAY_PIXELS = 700


class GumPipeline(Pipeline[Specimen]):
    name = "gum"
    columns = (
        Column("image", "file", ALWAYS, unique=True),
        Column("image_b", "file", unique=True),
        Column(
            "strokes",
            "number",
            ("run", "calibrate"),
            carried=True,
            high=vocabulary.MOST_STROKES,
            whole=True,
        ),
        Column("dpi", "number", low=images.LOWEST_DPI, high=9600),
        Column("mask", "file", is_input=False),
        Column("mask_b", "file", is_input=False),
    )
    options = ("pair", "pair_wafers", "outline")
    suffixes = images.SUFFIXES
    vocabulary = vocabulary.STEPS
    result_keys = (
        *("specimen", "specimens", "strokes"),
        *("equivalent_strokes", "equivalent_strokes_low", "equivalent_strokes_high"),
        *("stroke_class", "range", *efficiency.KEYS, "corrected", "doubts"),
    )
    side_file_kinds = ("pictures", "masks")

    def cases(self, paths: Sequence[str], options: Mapping[str, Any]) -> Iterator[Case]:
        groups: Sequence[tuple[tuple[str, ...], str | None]] = [((each,), None) for each in paths]
        if options.get("pair") and len(paths) > 1:
            groups = pair_sides(paths)
        elif options.get("pair") and Path(paths[0]).suffix.lower() not in (".tif", ".tiff"):
            options = {**options, "pair_wafers": True}
        for scans, problem in groups:
            files = dict(zip(("image", "image_b"), scans, strict=False))
            problem = problem or strokes_conflict(scans, options.get("strokes"))
            yield Case.of(self.columns, {**options, **files}, problem)

    def checked_together(self, cases: list[Case]) -> list[Case]:
        return with_own_masks(cases)

    def feature_steps(self, recipe: Recipe) -> Mapping[str, str]:
        return feature_steps(recipe)

    def inconsistencies(self, bundle: Bundle) -> Iterator[str]:
        recipe, decision, domain = (
            bundle.recipe,
            bundle.classifier.decision,
            bundle.classifier.domain,
        )
        for step in (vocabulary.GRID, vocabulary.OUTLINE):
            if step.name not in recipe:
                yield f"the recipe lacks the step {step.name}."
        if recipe.detector:
            yield "a gum bundle has no detector."
        if missing := set(cascades.score_names(decision)) - set(bundle.classifier.outputs):
            yield f"no stage gives the score {min(missing)}."
        if decision.name == vocabulary.ORDERED.name:
            yield from _ordered_inconsistencies(decision)
        if domain:
            span = domain.numbers("area_mm2")
            if len(span) == 1 or {*tint.ENDS, *["area_mm2"][: len(span)]} - set(recipe.features):
                yield f"{domain.name} needs the end colours, and with two areas or none, the area."

    def read(self, case: Case, recipe: Recipe) -> Record:
        return read_record(case, recipe, recipe[vocabulary.GRID.name].integer("sides"))

    def units(self, record: Record, recipe: Recipe) -> Sequence[Specimen]:
        return find_specimens(record, recipe)

    def features(self, units: Specimen, recipe: Recipe) -> NDArray[Any]:
        return np.array([specimen_features(units, recipe)])

    def known(self, units: Specimen) -> Values:
        corrected = any(side.scan.corrected for side in units.sides)
        return {"specimen": units.number, "specimens": units.of, "corrected": corrected}

    def place(self, units: Specimen) -> str | None:
        return f"specimen {units.number} of {units.of}" if units.of > 1 else None

    def admit(self, features: Columns, domain: Step) -> None:
        check_same_gum(features, domain)

    def summarise(self, units: Specimen, scores: Columns, bundle: Bundle) -> Values:
        decision, strokes = bundle.classifier.decision, units.strokes or 0
        answer = cascades.decide({name: each[0] for name, each in scores.items()}, decision)
        return {
            **self.known(units),
            "strokes": int(strokes),
            "equivalent_strokes": answer.estimate,
            "equivalent_strokes_low": answer.low,
            "equivalent_strokes_high": answer.high,
            "stroke_class": answer.stroke_class,
            "range": answer.range,
            **efficiency.efficiency_values(answer, strokes, decision.numbers("strokes")),
            "doubts": units.doubts,
        }

    def measure(self, case: Case) -> list[tuple[Specimen, Values]]:
        if case.get("outline", "default") not in ("default", "paper"):
            raise WrongCall("--outline is default or paper.")
        sides = 2 if case.get("pair_wafers") else min(len(scan_names(case)), 2)
        steps = [vocabulary.GRID(sides=sides), vocabulary.OUTLINE(), vocabulary.COLOUR()]
        steps += [vocabulary.MEAN_SHIFT()] * (case.get("outline") == "paper")
        recipe = Recipe(tuple(steps), colour.NAMES)
        measured = []
        for specimen in self.units(self.read(case, recipe), recipe):
            features = dict(zip(recipe.features, specimen_features(specimen, recipe), strict=True))
            values = {"doubts": specimen.doubts, "features": features}
            measured.append((specimen, self.known(specimen) | values))
        return measured

    def describe(self, values: Values) -> str:
        if features := values.get("features"):
            hue = f"{features['CVOH']:.4g}, its root {features['sqrtCVOH']:.4g}"
            line = f"circular variance of hue {hue} (-o or --json gives all 121 features)"
        else:
            line = efficiency.in_words(values)
        if values["specimens"] > 1:
            line = f"specimen {values['specimen']} of {values['specimens']}: {line}"
        if values["corrected"]:
            return f"{line}; outline corrected by hand"
        return f"{line}; check the outline: {', '.join(d)}" if (d := values["doubts"]) else line

    def side_files(
        self, kind: str, case: Case, found: Sequence[tuple[Specimen, Values | None]]
    ) -> Mapping[str, bytes]:
        scans = overlays.sides_by_scan([specimen for specimen, _ in found])
        files = {}
        for (_, stem), (scan, sides) in zip(scan_names(case), scans, strict=True):
            if kind == "masks":
                files[f"{stem}.png"] = images.encode(overlays.scan_mask(scan, sides), "PNG")
            else:
                picture = overlays.overlay(scan, sides, max(OVERLAY_PIXELS, *scan.rgb.shape))
                files[f"{stem}.overlay.jpg"] = images.encode(picture, "JPEG", quality=88)
        return files


def _ordered_inconsistencies(decision: Step) -> Iterator[str]:
    classes, thresholds = decision.numbers("strokes"), decision.numbers("thresholds")
    least, most = decision.numbers("least"), decision.numbers("most")
    if len(thresholds) != len(classes) - 1 or not all(
        classes[index] <= each < classes[index + 1] for index, each in enumerate(thresholds)
    ):
        yield f"{decision.name} needs one threshold between each two classes."
    if (least or most) and not (
        len(least) == len(most) == len(classes)
        and all(low <= each <= high for low, each, high in zip(least, classes, most, strict=True))
    ):
        yield f"{decision.name} needs least and most on either side of each class, or neither."


PIPELINE = GumPipeline()
