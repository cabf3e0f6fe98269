"""The gum test on the engine: scans → specimens → features → cascade → efficiency."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mepat.assays.gum import (
    cascades,
    colour,
    efficiency,
    flaws,
    one_side,
    same_colours,
    tint,
    vocabulary,
    which_wafer,
)
from mepat.assays.gum.decision_steps import ONE_SIDE, PERCENTILE
from mepat.assays.gum.domain_examples import domain_examples
from mepat.assays.gum.features import feature_steps, specimen_features
from mepat.assays.gum.hue_variance import CUT_OFFS, against_cut_off, hue_values
from mepat.assays.gum.pairing import Group, pair_sides, strokes_conflict
from mepat.assays.gum.percentile import percentile_values
from mepat.assays.gum.reading import (
    SCAN_COLUMNS,
    has_scale,
    read_record,
    scan_names,
    with_own_masks,
)
from mepat.assays.gum.same_gum import check_same_gum
from mepat.assays.gum.same_wafer import SupposedPair, check_same_wafer, without_mean_shift
from mepat.assays.gum.specimens import Specimen, find_specimens
from mepat.core.cases import Case
from mepat.core.pipeline import Columns, Example, Pipeline, Record
from mepat.core.results import Values
from mepat.readers import images
from mepat_protocol.bundle import Bundle, Recipe, Step
from mepat_protocol.errors import WrongCall


class GumPipeline(Pipeline[Specimen]):
    """Each wafer of a scan is one unit, and gets one result."""

    name = "gum"
    suffixes = images.SUFFIXES
    vocabulary = (*vocabulary.STEPS, ONE_SIDE, PERCENTILE)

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
        if ONE_SIDE.name in recipe:
            yield from _one_side_inconsistencies(bundle)
        if vocabulary.GRID.name in recipe:
            yield from _scale_inconsistencies(recipe)
        if domain and domain.name == vocabulary.SAME_COLOURS.name:
            if missing := set(same_colours.NAMES) - set(recipe.features):
                yield f"{domain.name} needs the feature {min(missing)}."
        elif domain:
            span = domain.numbers("area_mm2")
            if len(span) == 1 or {*tint.ENDS, *["area_mm2"][: len(span)]} - set(recipe.features):
                yield f"{domain.name} needs the end colours, and with two areas or none, the area."

    def read(self, case: Case, recipe: Recipe) -> Record:
        for name in (each for each in CUT_OFFS if case.get(each) is not None):
            raise WrongCall("A bundle has its own healthy range.", f"Leave out {{{name}}}.")
        if case.get("outline"):
            raise WrongCall("A bundle names its own outline.", "Leave out {outline}.")
        return _read(case, recipe)

    def units(self, record: Record, recipe: Recipe) -> Sequence[Specimen]:
        alone = ONE_SIDE.name in recipe and "one_side" in record
        found = find_specimens(record, one_side.for_one_side(recipe) if alone else recipe)
        if "check_sides" not in record:
            return found
        plain = found
        if vocabulary.MEAN_SHIFT.name in recipe:
            plain = find_specimens(record, without_mean_shift(recipe))
        return [
            SupposedPair(**vars(each), compared=close.sides) if len(each.sides) == 2 else each
            for each, close in zip(found, plain if len(plain) == len(found) else found, strict=True)
        ]

    def features(self, units: Specimen, recipe: Recipe) -> np.ndarray:
        features = specimen_features(
            units, recipe
        )  # first, as a cut-off side is the likelier cause
        if isinstance(units, SupposedPair):
            check_same_wafer(units)
        return np.array([features])

    def known(self, units: Specimen) -> Values:
        corrected = any(side.scan.corrected for side in units.sides)
        place = {"specimen": units.number, "specimens": units.of}
        camera = any(side.scan.camera for side in units.sides)
        return place | {"sides": len(units.sides), "corrected": corrected, "camera": camera}

    def place(self, units: Specimen) -> str | None:
        return which_wafer(units.number, units.of)

    def admit(self, features: Columns, domain: Step) -> None:
        check_same_gum(features, domain)

    def domain_examples(self, domain: Step) -> Iterator[Example]:
        return domain_examples(domain)

    def summarise(self, units: Specimen, scores: Columns, bundle: Bundle) -> Values:
        decision, strokes = bundle.classifier.decision, units.strokes or 0
        own = {name: each[0] for name, each in scores.items()}
        if len(units.sides) == 1 and ONE_SIDE.name in bundle.recipe:
            decision = one_side.one_side_decision(decision, bundle.recipe[ONE_SIDE.name])
            own = {cascades.ESTIMATE: own[one_side.SCORE]}
        return {
            **self.known(units),
            "strokes": int(strokes),
            **_decided(own, strokes, decision),
            **hue_values(units.pixels()),
            "doubts": units.doubts,
        }

    def measure(self, case: Case) -> list[tuple[Specimen, Values]]:
        recipe = _measuring_recipe(case)
        # The grid in millimetres refuses no flaw, so a scanner's flaws can be listed as doubts.
        lenient = has_scale(case) or not vocabulary.is_scale_free(recipe)
        unchecked = Recipe((vocabulary.GRID(), vocabulary.COLOUR()), recipe.features)
        measured = []
        for specimen in self.units(_read(case, recipe), recipe):
            [row] = self.features(specimen, unchecked if lenient else recipe)
            features, doubts = dict(zip(recipe.features, row, strict=True)), specimen.doubts
            if lenient:
                judged = any(case.get(each) is not None for each in CUT_OFFS)
                doubts += flaws.as_doubts(specimen.sides, refuse=judged)
            values = hue_values(specimen.pixels())
            values |= against_cut_off(values, case.values)
            values |= {"doubts": doubts, "features": features}
            measured.append((specimen, self.known(specimen) | values))
        return measured


def _measuring_recipe(case: Case) -> Recipe:
    """The paper's features in the case's outline; by default, that of a new default bundle."""
    if (outline := case.get("outline", "default")) not in ("default", "scaled", "paper"):
        raise WrongCall("There is no such outline.", "Set {outline} to default, scaled or paper.")
    sides = 2 if case.get("pair_wafers") else min(len(scan_names(case)), 2)
    in_mm = outline == "scaled" or (outline == "paper" and has_scale(case))
    grid = vocabulary.GRID if in_mm else vocabulary.SCALE_FREE_GRID
    steps = [grid(sides=sides), vocabulary.OUTLINE(), vocabulary.COLOUR()]
    steps += [vocabulary.MEAN_SHIFT()] * (outline == "paper")
    return Recipe(tuple(steps), colour.NAMES)


def _read(case: Case, recipe: Recipe) -> Record:
    """The record, marked if it is one side under a bundle for both, or has sides to be checked."""
    alone = ONE_SIDE.name in recipe and len(scan_names(case)) == 1 and not case.get("pair_wafers")
    sides = 1 if alone else one_side.sides_of(recipe)
    marks = {"one_side": alone, "check_sides": sides == 2 and not case.get("same_wafer")}
    marked = {name: np.array(True) for name, holds in marks.items() if holds}
    return read_record(case, recipe, sides) | marked


def _decided(scores: Mapping[str, float], strokes: float, decision: Step) -> Values:
    if decision.name == PERCENTILE.name:
        return percentile_values(scores[cascades.MIXING], strokes, decision)
    answer = cascades.decide(scores, decision)
    return {
        "equivalent_strokes": answer.estimate,
        "equivalent_strokes_low": answer.low,
        "equivalent_strokes_high": answer.high,
        "stroke_class": answer.stroke_class,
        "range": answer.range,
        **efficiency.efficiency_values(answer, strokes, decision),
    }


def _one_side_inconsistencies(bundle: Bundle) -> Iterator[str]:
    decision, step = bundle.classifier.decision, bundle.recipe[ONE_SIDE.name]
    outputs = [stage.outputs for stage in bundle.classifier.stages]
    if decision.name != vocabulary.ORDERED.name or (one_side.SCORE,) not in outputs:
        yield f"{step.name} needs {vocabulary.ORDERED.name} and a stage of {one_side.SCORE} alone."
    else:
        yield from _ordered_inconsistencies(one_side.one_side_decision(decision, step))


def _scale_inconsistencies(recipe: Recipe) -> Iterator[str]:
    free = vocabulary.is_scale_free(recipe)
    scaled = [vocabulary.TINT, vocabulary.TEXTURE, vocabulary.SHAPE]
    for step in scaled if free else [vocabulary.MIXING]:
        if step.name in recipe:
            yield f"{step.name} needs version {1 if free else 2} of {vocabulary.GRID.name}."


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
