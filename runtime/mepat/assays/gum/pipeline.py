"""The gum test on the engine: scans → specimens → features → cascade → efficiency."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mepat.assays.gum import cascades, colour, efficiency, tint, vocabulary, which_wafer
from mepat.assays.gum.features import feature_steps, specimen_features
from mepat.assays.gum.pairing import Group, pair_sides, strokes_conflict
from mepat.assays.gum.reading import SCAN_COLUMNS, read_record, scan_names, with_own_masks
from mepat.assays.gum.same_gum import check_same_gum
from mepat.assays.gum.specimens import Specimen, find_specimens
from mepat.core.cases import Case
from mepat.core.pipeline import Columns, Pipeline, Record
from mepat.core.results import Values
from mepat.readers import images
from mepat_protocol.bundle import Bundle, Recipe, Step
from mepat_protocol.errors import WrongCall


class GumPipeline(Pipeline[Specimen]):
    """Each wafer of a scan is one unit, and gets one result."""

    name = "gum"
    suffixes = images.SUFFIXES
    vocabulary = vocabulary.STEPS

    def takes(self, path: Path) -> bool:
        return super().takes(path) and ".overlay" not in path.name  # mepat's own drawing on a scan

    def cases(self, paths: Sequence[str], options: Mapping[str, Any]) -> Iterator[Case]:
        groups: list[Group] = [((each,), None) for each in paths]
        if options.get("pair") and len(paths) > 1:
            groups = pair_sides(paths)
        elif options.get("pair") and Path(paths[0]).suffix.lower() not in (".tif", ".tiff"):
            options = {**options, "pair_wafers": True}
        for scans, problem in groups:
            files = dict(zip(SCAN_COLUMNS, scans, strict=False))
            problem = problem or strokes_conflict(scans, options.get("strokes"))
            yield Case.of(self.columns, {**options, **files}, problem)

    def checked_together(self, cases: list[Case]) -> list[Case]:
        return with_own_masks(cases)

    def feature_steps(self, recipe: Recipe) -> Mapping[str, str]:
        return feature_steps(recipe)

    def inconsistencies(self, bundle: Bundle) -> Iterator[str]:
        recipe, classifier = bundle.recipe, bundle.classifier
        decision, domain = classifier.decision, classifier.domain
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

    def features(self, units: Specimen, recipe: Recipe) -> np.ndarray:
        return np.array([specimen_features(units, recipe)])

    def known(self, units: Specimen) -> Values:
        corrected = any(side.scan.corrected for side in units.sides)
        return {"specimen": units.number, "specimens": units.of, "corrected": corrected}

    def place(self, units: Specimen) -> str | None:
        return which_wafer(units.number, units.of)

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
            raise WrongCall("There is no such outline.", "Set {outline} to default or paper.")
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
