"""The meal test on the engine."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mepat.assays.meal import episodes
from mepat.assays.meal.intake import intake
from mepat.assays.meal.meals import Meal, coding, event_features, recipe_features, signal_features
from mepat.assays.meal.records import coded_meals, read_coded
from mepat.assays.meal.sensor import SENSOR
from mepat.assays.meal.vocabulary import ENDINGS, EVENTS, FEATURES, SIGNAL, VOCABULARY
from mepat.core.cases import Case
from mepat.core.pipeline import Columns, Example, Pipeline, Record
from mepat.core.results import Values
from mepat.readers import signals
from mepat_protocol.bundle import Bundle, Recipe, Step
from mepat_protocol.errors import Refusal, WrongCall


class MealPipeline(Pipeline[Meal]):
    """One result for each coded meal or, with a detector, for each eating episode."""

    name = "meal"
    suffixes = frozenset({".eaf", ".boris", ".textgrid", *signals.SUFFIXES})
    vocabulary = VOCABULARY
    result_tolerance = 0.05

    def cases(self, paths: Sequence[str], options: Mapping[str, Any]) -> Iterator[Case]:
        """A file given alone is annotations or, to a bundle with a detector, a recording."""
        if "annotations" not in options:
            for path in paths:
                yield Case.of(self.columns, {**options, "annotations": path, "given": Path(path)})
        elif len(paths) == 1:
            yield Case.of(self.columns[1::-1], {**options, "recording": paths[0]})
        else:
            raise WrongCall("Annotations go with one recording.", "For several, use {sheet}.")

    def feature_steps(self, recipe: Recipe) -> Mapping[str, str]:
        steps = {name: SIGNAL.name if name in SENSOR else EVENTS.name for name in FEATURES}
        return {name: step for name, step in steps.items() if step in recipe}

    def inconsistencies(self, bundle: Bundle) -> Iterator[str]:
        recipe, classifier = bundle.recipe, bundle.classifier
        if [step.name for step in recipe.steps] not in ([EVENTS.name], [EVENTS.name, SIGNAL.name]):
            yield f"a meal's recipe is '{EVENTS.name}', then '{SIGNAL.name}' if it uses the sensor."
        if recipe.detector and recipe.detector.test != "chewing":
            yield "a meal's detector must be a chewing bundle."
        for target in classifier.decision.texts("targets"):
            if absent := {target + ending for ending in ENDINGS} - set(classifier.outputs):
                yield f"no stage gives the score {min(absent)}."
        if (domain := classifier.domain) is None:
            yield "a meal's bundle must state the range of meals that it may judge."
        elif len({len(values) for values in domain.parameters.values()}) > 1:
            yield f"'{domain.name}' needs a low and a high end for each of its features."
        elif not set(domain.texts("features")) <= set(recipe.features):
            yield f"'{domain.name}' names a feature that the recipe does not list."

    def read(self, case: Case, recipe: Recipe) -> Record:
        if recipe.detector:
            return episodes.read_recording(case, recipe.detector)
        return read_coded(case, with_signal=SIGNAL.name in recipe)

    def units(self, record: Record, recipe: Recipe) -> Sequence[Meal]:
        if recipe.detector:
            return episodes.detected_meals(record, recipe.detector)
        return coded_meals(record)

    def features(self, units: Meal, recipe: Recipe) -> np.ndarray:
        return np.array([recipe_features(units, recipe)])

    def known(self, units: Meal) -> Values:
        return dict(units.known)

    def place(self, units: Meal) -> str | None:
        return episodes.in_words(units.known) if "episode" in units.known else None

    def admit(self, features: Columns, domain: Step) -> None:
        ends = zip(domain.numbers("low"), domain.numbers("high"), strict=True)
        for name, (low, high) in zip(domain.texts("features"), ends, strict=True):
            if not low <= (value := features[name][0]) <= high:
                raise Refusal(
                    f"the meal lies far outside the calibration: its {name} is {value:.4g}, and "
                    f"this bundle judges {low:g} to {high:g}.",
                    "Check that it is one whole meal, timed in seconds, or use a bundle made for "
                    "such meals. For a single cracker, `mepat measure meal` needs no bundle.",
                    code="outside-domain",
                )

    def domain_examples(self, domain: Step) -> Iterator[Example]:
        names, lows, highs = domain.texts("features"), domain.numbers("low"), domain.numbers("high")
        ends = list(zip(names, lows, highs, strict=True))
        middle = {name: [(low + high) / 2] for name, low, high in ends}
        if all(low <= high for _, low, high in ends):
            yield middle, None
        yield middle | {names[0]: [lows[0] - 1]}, "outside-domain"
        yield middle | {names[-1]: [highs[-1] + 1]}, "outside-domain"

    def summarise(self, units: Meal, scores: Columns, bundle: Bundle) -> Values:
        values: Values = dict.fromkeys(self.result_keys)
        for target in bundle.classifier.decision.texts("targets"):
            if scores[target][0] <= 0:
                raise Refusal(
                    f"the meal lies far outside the calibration: its {target} comes out at or "
                    "below zero.",
                    "Use a bundle of the default method, or one made for such meals.",
                    code="outside-domain",
                )
            values |= {target + end: round(float(scores[target + end][0]), 2) for end in ENDINGS}
        return (
            values
            | intake(units.events, units.known.get("weighed_mass"), values)
            | dict(units.known)
        )

    def measure(self, case: Case) -> Sequence[tuple[Meal, Values]]:
        meals = coded_meals(read_coded(case, with_signal=case.get("recording") is not None))
        return [(meal, _measured(meal)) for meal in meals]


def _measured(meal: Meal) -> Values:
    found = event_features(meal.events, EVENTS(**coding(meal.events)))
    found |= signal_features(meal, SIGNAL())
    outcomes = intake(meal.events, meal.known.get("weighed_mass"), {})
    return {**outcomes, "features": dict.fromkeys(FEATURES) | found, **meal.known}


PIPELINE = MealPipeline()
