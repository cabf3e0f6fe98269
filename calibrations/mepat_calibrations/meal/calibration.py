"""Calibrating, evaluating and demonstrating the meal test."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

import mepat
from mepat.assays.chewing.corrections import uncorrected
from mepat.assays.meal.meals import COUNTS, events_step
from mepat.assays.meal.pipeline import PIPELINE
from mepat.assays.meal.records import record_of
from mepat.assays.meal.sensor import SENSOR
from mepat.assays.meal.vocabulary import AMOUNTS, ENDINGS, FEATURES, SIGNAL, TARGETS
from mepat.core.engine import judge
from mepat.core.models import by_name, score
from mepat.documents.sections import Section
from mepat_calibrations.chewing.simulate import record_for
from mepat_calibrations.chewing.synthesis import RATE, draw_chewer
from mepat_calibrations.interface.calibration import Calibration, Demo, Evaluation, Findings
from mepat_calibrations.meal.dataset import (
    Study,
    check_amounts,
    measure_study,
    weighed,
    weighed_episode,
)
from mepat_calibrations.meal.eaters import generate_meals
from mepat_calibrations.meal.methods import MODELS, Fitted, fit_default, fit_paper, range_step
from mepat_calibrations.meal.report import Models, estimates_section, mislabelled, target_section
from mepat_calibrations.meal.scoring import Estimates, Method, baselines, held_out, performance_of
from mepat_calibrations.meal.simulate import jaw_signal, write_study
from mepat_calibrations.meal.transfer import TRANSFER
from mepat_calibrations.validation.cross_validation import CrossValidation
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.estimator import DEFAULT_METHOD
from mepat_calibrations.validation.metrics import share
from mepat_protocol.bundle import Bundle, Classifier, Performance, Recipe, Stage
from mepat_protocol.errors import Refusal, WrongCall

if TYPE_CHECKING:
    from mepat.core.cases import Case
    from mepat.core.pipeline import Record
    from mepat_calibrations.validation.work import Work

FEWEST_PEOPLE = 3  # one held out, one held out within that, and one to fit on
MOST_FOLDS = 30  # of the default method; the paper's always leaves one person out


class MealCalibration(Calibration):
    """A meal's mass and energy from its bites, chews and swallows."""

    name = "meal"
    sheet_header = ("subject", "annotations", "recording", "mass", "energy")
    food_or_sensor = {
        "foods": "the foods and drinks that were served, and the utensils",
        "sensor": "make and model of the jaw sensor, or none",
        "placement": "where the sensor sits, or none",
    }
    procedure = (
        "Serve a meal like those of the calibration, and film the face and throat.",
        "If the bundle uses the jaw sensor, attach it below the ear and start it with the video.",
        "Let the person eat as usual, until they have finished.",
        "Code every bite, every chewing bout with its number of chews, and every swallow.",
        "Save the annotations of each meal in a file of its own.",
    )
    promised = ("mass_mape", "energy_mape")
    transfer = TRANSFER
    takes_estimator = True

    def calibrate(self, cases: Sequence[Case], work: Work) -> Findings:
        check_amounts(cases)
        if work.estimator:
            work.estimator.require(classifier=False, of="a meal's amount")
            work.estimator.chosen(FEATURES)
        detector = _detector(work)
        study = measure_study(cases, detector, work)
        estimates, stages, sections = [], [], []
        outside: set[int] = set()
        estimators: dict[str, object] = {}
        for target in TARGETS:
            if any(case.get(target) is not None for case in cases):
                meals = weighed(study.cases, study.columns, target)
                found, models, validated = _validate(meals, target, work)
                outside |= _outside(study, meals, validated)
                estimates.append(found)
                stages.append(models["full"][1].stage)
                estimators |= {target: models["full"][1].model} if work.estimator else {}
                sections.append(target_section(work.method, target, models))
        sections += mislabelled(study.cases, estimates)
        if study.notes:
            sections.append(Section("Events left out", study.notes))
        recipe = _recipe(stages, study, detector)
        classifier = Classifier(
            tuple(stages),
            AMOUNTS(targets=[stage.name for stage in stages]),
            range_step(study.columns, recipe.features),
        )
        counts = _counts(study.cases, cases) | {"candidate_features": len(study.columns)}
        scheme = _scheme(work.method, counts["people"], detector)
        performance = performance_of(estimates, work.method, scheme, counts, work.seed)
        performance = _with_answered(performance, len(study.cases) - len(outside), len(cases))
        tests = [_self_test(recipe, stages, or_refused=bool(work.estimator))]
        return Findings(recipe, classifier, performance, tests, sections, estimators=estimators)

    def evaluate(self, bundle: Bundle, cases: Sequence[Case], work: Work) -> Evaluation:
        check_amounts(cases)
        kept, judged = zip(*work.each_case(_judged, cases, bundle), strict=True)
        columns = {name: np.concatenate([each[name] for each in judged]) for name in judged[0]}
        estimates = []
        for target in bundle.classifier.decision.texts("targets"):
            meals = weighed(kept, columns, target)
            if len(meals):
                scores = np.column_stack([meals.columns[target + ending] for ending in ENDINGS])
                rivals = baselines(meals, meals.folds())
                estimates.append(Estimates(target, meals, scores, rivals))
        if not estimates:
            wanted = " or ".join(bundle.classifier.decision.texts("targets"))
            raise Refusal(
                f"The bundle estimates {wanted}.",
                "Add that column to the sheet.",
                code="missing-column",
            )
        scheme = "The bundle as it is; the baselines are fitted with one person left out."
        found = performance_of(estimates, bundle.method, scheme, _counts(kept, cases), 0)
        return Evaluation(
            _with_answered(found, len(kept), len(cases)),
            lambda: [*mislabelled(kept, estimates), *map(estimates_section, estimates)],
        )

    def generate(self, folder: Path, seed: int) -> Demo:
        *meals, new = generate_meals(seed, people=29)[:-3]
        write_study(folder / "patient", [new], seed + 1)
        stem = folder / "patient" / "meals" / "meal001"
        return Demo(
            write_study(folder, meals, seed),
            [stem.with_suffix(".wav")],
            run_options={"annotations": stem.with_suffix(".csv")},
        )


def _detector(work: Work) -> Bundle | None:
    if "detector" not in work.options:
        return None
    detector = mepat.load(work.options["detector"]).bundle
    if detector.test != "chewing":
        raise WrongCall(f"This is a {detector.test} bundle.", "{detector} takes a chewing bundle.")
    return detector


def _validate(
    meals: Dataset, target: str, work: Work
) -> tuple[Estimates, Models, CrossValidation[Fitted]]:
    """The method's models for one target, and its baselines, on the same folds."""
    people = meals.people_count
    if people < FEWEST_PEOPLE:
        raise Refusal(
            "\n".join(
                [
                    f"Only {people} of the people have a usable meal with its {target}. "
                    f"Validation takes {FEWEST_PEOPLE}, and a proof at least 5: add people.",
                    *work.refused,
                ]
            ),
            code="too-few-people",
        )
    paper = work.method == "paper"
    folds = meals.folds(None if paper else MOST_FOLDS, work.seed)
    method: Method = fit_paper if paper else fit_default
    if work.estimator:
        from mepat_calibrations.meal.estimator import fit_estimator  # skl2onnx is slow to import

        method = partial(fit_estimator, estimator=work.estimator)
    subsets = {name: [each for each in meals.names if each in MODELS[name]] for name in MODELS}
    parts = {name: meals.select(names) for name, names in subsets.items() if paper and names}
    parts = {"full": meals} | parts
    found = {name: held_out(method, part, target, folds, work) for name, part in parts.items()}
    scores = {name: each for name, (each, _) in found.items()}
    rivals = baselines(meals, folds)
    rivals |= {f"{name}_model": each[:, 0] for name, each in scores.items() if name != "full"}
    if not paper:
        rivals["paper"] = held_out(fit_paper, meals, target, folds, work)[0][:, 0]
    if work.estimator:
        rivals[DEFAULT_METHOD] = held_out(fit_default, meals, target, folds, work)[0][:, 0]
    models = {
        name: (part, method(part, target), scores[name][:, 0]) for name, part in parts.items()
    }
    return Estimates(target, meals, scores["full"], rivals), models, found["full"][1]


def _recipe(stages: Sequence[Stage], study: Study, detector: Bundle | None) -> Recipe:
    """The stages' features, and the count of each kind of event that they rest on."""
    used = {name for stage in stages for name in stage.inputs}
    events = events_step(used, study.coded)
    used |= {count for kind, count in COUNTS.items() if events.text(kind) != "none"}
    steps = (events, SIGNAL()) if used & set(SENSOR) else (events,)
    return Recipe(steps, tuple(name for name in FEATURES if name in used), detector)


def _outside(study: Study, meals: Dataset, validated: CrossValidation[Fitted]) -> set[int]:
    """The study's rows that lie beyond the range of the fold that held them out."""
    rows: set[int] = set()
    for (training, held), model in zip(validated.folds, validated.models, strict=True):
        features = _recipe(model.stages, study, None).features
        domain, new = (
            range_step(meals.take(training).columns, features),
            meals.take(held).select(features),
        )
        beyond = (new.features < domain.numbers("low")) | (new.features > domain.numbers("high"))
        rows.update(new.details["row"][beyond.any(axis=1)].tolist())
    return rows


def _with_answered(performance: Performance, answered: int, meals: int) -> Performance:
    return replace(performance, figures={**performance.figures, "answered": share(answered, meals)})


def _counts(kept: Sequence[Case], cases: Sequence[Case]) -> dict[str, int]:
    people = len({case["subject"] for case in kept})
    return {"people": people, "meals": len(kept), "meals_left_out": len(cases) - len(kept)}


def _scheme(method: str, people: int, detector: Bundle | None) -> str:
    one_out = method == "paper" or people <= MOST_FOLDS
    return (
        ("One person left out" if one_out else f"{MOST_FOLDS} folds by person")
        + ", with features, coefficients and intervals chosen inside each fold. Errors are shares "
        "of the actual amount; bias and limits of agreement are in g and kcal, estimate minus "
        "actual. The proof is the weakest of those against the three constant baselines."
        + (
            " Fitted and validated on detected bouts. The detector is taken as it is: if it was "
            "calibrated on these people too, the figures are optimistic."
            if detector
            else ""
        )
    )


def _self_test(recipe: Recipe, stages: Sequence[Stage], *, or_refused: bool = False) -> Record:
    """The smallest of a few generated meals that the bundle gives an answer for.

    A lab's estimator may put them all below zero. With `or_refused`, one that it scores will do.
    """
    scored = []
    for seed, size in enumerate((8, 8, 16, 32, 64, 64, 128)):
        rng = np.random.default_rng(seed)
        events = generate_meals(seed, people=1, meals=1, size=size)[0].events
        signal = jaw_signal(rng, draw_chewer(rng), events)
        record: Record
        if recipe.detector:
            record = record_for(recipe.detector.recipe, signal, RATE)
        else:
            record = record_of(events, signal if SIGNAL.name in recipe else None, RATE)
        with suppress(Refusal):
            rows = [PIPELINE.features(meal, recipe) for meal in PIPELINE.units(record, recipe)]
            scores = score(stages, by_name(recipe.features, np.vstack(rows)))
            if all((scores[stage.name] > 0).all() for stage in stages):
                return record
            scored.append(record)
    if or_refused and scored:
        return scored[0]
    raise Refusal(
        "The model, or its detector, answers for no generated meal, so the bundle can have no "
        "self-test.",
        "Use the default method for both.",
        code="no-self-test",
    )


def _judged(case: Case, bundle: Bundle) -> dict[str, np.ndarray]:
    """The meal's features and scores under `bundle`."""
    case = uncorrected(case) if bundle.recipe.detector else case
    meals = PIPELINE.units(PIPELINE.read(case, bundle.recipe), bundle.recipe)
    judgement = judge(bundle, weighed_episode(meals))
    return {**judgement.features, **judgement.scores}


CALIBRATION = MealCalibration()
