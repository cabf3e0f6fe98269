"""Calibrating, evaluating and demonstrating the chewing test."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from mepat.assays.chewing.pipeline import for_sensor
from mepat.assays.chewing.waveform import ENVELOPE, MOVEMENT
from mepat.core.cases import Case
from mepat.documents.sections import Section
from mepat_calibrations.chewing import (
    default,
    examples,
    paper,
    report,
    scoring,
    simulate,
    synthesis,
)
from mepat_calibrations.chewing.dataset import Model, measure_study, sensor_steps
from mepat_calibrations.chewing.transfer import TRANSFER
from mepat_calibrations.interface.calibration import Calibration, Demo, Evaluation, Findings
from mepat_calibrations.validation.cross_validation import CrossValidation, cross_validate
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.estimator import DEFAULT_METHOD, estimators_of
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Bundle, Recipe, Step
from mepat_protocol.errors import Refusal, WrongCall

MOST_FOLDS = 20


def _check_enough_chewers(study: Dataset) -> None:
    """Refuse a study in which some fold would have nothing to learn from."""
    chewers = study.take(np.array([each.targets.any() for each in study.details["recording"]]))
    if chewers.people_count < 2:
        raise Refusal(
            f"Chewing is coded for {chewers.people_count} of {study.people_count} people. Leaving "
            "one out takes 2, and a proof 5.",
            "Add people, or check the annotations' labels.",
            code="too-few-people",
        )


def _validate(fit: Callable[..., Model], study: Dataset, work: Work) -> CrossValidation[Any]:
    """Each recording scored by a model that never saw its person, and the model of everyone."""
    fit, folds = partial(fit, seed=work.seed), study.folds(MOST_FOLDS, work.seed)
    return cross_validate(fit, study, folds, scoring.score_each, refit=True, work=work, heavy=True)


def _epoch_and_lag(work: Work) -> tuple[int, int]:
    """The seconds of an epoch and the lag, for the paper's method."""
    if work.method != "paper" and work.options.keys() & {"epoch", "lag"}:
        raise WrongCall(
            "Only the paper's method has epochs and lags.",
            "Add {method} paper, or leave out {epoch} and {lag}.",
        )
    seconds, lag = work.options.get("epoch", paper.BEST[0]), work.options.get("lag", paper.BEST[1])
    if seconds not in paper.SECONDS or lag not in paper.LAGS:
        raise WrongCall(
            "The paper has no such setting.",
            "Give an {epoch} of 15, 30 or 60 and a {lag} of 0, 1 or 2.",
        )
    return seconds, lag


def _measure_again(
    cases: Sequence[Case], sensor: Sequence[Step], setting: tuple[int, int], work: Work
) -> Dataset:
    """In the paper's epochs. A recording too short for these is not left out of the bundle."""
    recipe = for_sensor(paper.recipe(*setting), *sensor)
    return measure_study(cases, recipe, replace(work, refused=[]))[1]


def _other_settings(
    cases: Sequence[Case], sensor: Sequence[Step], chosen: paper.Search, work: Work
) -> Section:
    own = _epoch_and_lag(work)
    settings = [each for each in product(paper.SECONDS, paper.LAGS) if each != own]
    studies = [_measure_again(cases, sensor, each, work) for each in settings]
    found = work.each_fit(paper.fit, studies, work.seed, heavy=True)
    return report.comparison({own: chosen, **dict(zip(settings, found, strict=True))})


def _recording_sections(
    cases: Sequence[Case], study: Dataset, answers: Sequence[scoring.Scored]
) -> list[Section]:
    each = report.held_out(cases, answers)
    return [*report.mismatched(cases, answers), each, *report.left_out(cases, study)]


def _self_test(recipe: Recipe) -> dict[str, np.ndarray]:
    """A short meal and some talking at 50 Hz, with a dropped sample and a gap."""
    rng = np.random.default_rng(0)
    chewer = replace(synthesis.draw_chewer(rng), frequency=1.5)
    plan = [("rest", 4), ("meal", 40), ("talking", 10), ("rest", 12)]
    values = simulate.visit(rng, chewer, plan).values[::2].astype(np.float32)
    values[-150:-100] = np.nan
    record = simulate.record_for(recipe, values, synthesis.RATE // 2)
    record["signal"][..., 700] = 65_535
    return record


class ChewingCalibration(Calibration):
    """Fits a detector of chewing bouts, and its chew counter, to coded recordings."""

    name = "chewing"
    sheet_header = ("subject", "recording", "annotations")
    food_or_sensor = {
        "sensor": "kind, make and model, such as a piezoelectric film strain gauge",
        "placement": "where and how it is fixed, such as taped below the outer ear",
        "rate": "samples a second",
    }
    procedure = (
        "Clean and dry the skin just below the outer ear.",
        "Tape the sensor there, and tape its lead so that it cannot pull.",
        "Ask for five chews: each must show, and none may reach the recorder's limits.",
        "Record at 100 Hz, from before the first bite until after the last swallow.",
        "Save the time and the signal as CSV, EDF, WAV or a MATLAB file.",
    )
    promised = ("balanced_accuracy", "f1", "count_error")
    transfer = TRANSFER
    takes_estimator = True

    def calibrate(self, cases: Sequence[Case], work: Work) -> Findings:
        """Validate the method with people left out, then fit it on everyone."""
        setting, compare = _epoch_and_lag(work), work.options.get("compare")
        base = paper.recipe(*setting) if work.method == "paper" else examples.RECIPE
        if work.options.get("waveform", MOVEMENT) not in (MOVEMENT, ENVELOPE):
            raise WrongCall(
                "There is no such waveform.", "Give {waveform} as movement or envelope."
            )
        if work.estimator:
            from mepat_calibrations.chewing import estimator  # skl2onnx is slow to import

            estimator.check(work.estimator)
        sensor = sensor_steps(cases, work)
        base = for_sensor(base, *sensor)
        cases, study = measure_study(cases, base, work)
        _check_enough_chewers(study)
        sections, baselines = [], {}
        if work.method == "paper":
            validated = _validate(paper.fit, study, work)
            sections.append(report.selection(validated.final))
            if compare:
                sections.append(_other_settings(cases, sensor, validated.final, work))
        else:
            fit = partial(default.fit, start=work.once(default.generated_start))
            validated = _validate(fit, study, work)
            if work.estimator:
                baselines[DEFAULT_METHOD] = scoring.figures(study, validated.answers, work.seed)
                own = partial(estimator.fit, fit_default=fit, estimator=work.estimator)
                validated = _validate(own, study, work)
            if compare:
                epochs = _measure_again(cases, sensor, paper.BEST, work)
                answers = _validate(paper.fit, epochs, work).answers
                baselines["paper_method"] = scoring.figures(epochs, answers, work.seed)
        left_out = "One person" if study.people_count <= MOST_FOLDS else "A twentieth of the people"
        scheme = f"{left_out} left out at a time; every fit and choice is made inside the fold."
        model, answers = validated.final, validated.answers
        performance = scoring.performance(scheme, study, answers, work.seed, **baselines)
        sections = [*_recording_sections(cases, study, answers), *sections]
        return Findings(
            model.recipe(base),
            model.classifier,
            performance,
            [_self_test(base)],
            sections,
            estimators=estimators_of(model),
        )

    def evaluate(self, bundle: Bundle, cases: Sequence[Case], work: Work) -> Evaluation:
        """The bundle's bouts and counts against the coded ones."""
        cases, study = measure_study(cases, bundle.recipe, work, bundle.classifier.domain)
        model = Model(bundle.classifier, bundle.recipe["chewing.chews"])
        scheme = "The bundle as it is, on labelled recordings."
        answers = scoring.score_each(model, study)
        performance = scoring.performance(scheme, study, answers, work.seed)
        return Evaluation(performance, partial(_recording_sections, cases, study, answers))

    def generate(self, folder: Path, seed: int) -> Demo:
        """Write eight people's visits, and a new person's two meals."""
        rng = np.random.default_rng([seed, 2])
        plan = [*simulate.VISIT, ("rest", 240), ("meal", 60), ("rest", 20)]
        made = simulate.visit(rng, synthesis.draw_chewer(rng), plan)
        recording, _ = simulate.write_visit(folder, "new-person", made)
        return Demo(simulate.write_study(folder, seed), [recording])


CALIBRATION = ChewingCalibration()
