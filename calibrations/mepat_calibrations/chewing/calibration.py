"""Calibrating, evaluating and demonstrating the chewing test."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from mepat.assays.chewing.recording import record_of
from mepat.core.cases import Case
from mepat.documents.sections import Section
from mepat.readers.signals import Signal
from mepat_calibrations.chewing import default as cascade
from mepat_calibrations.chewing import paper, report, scoring, synthesis
from mepat_calibrations.chewing import simulate as generate
from mepat_calibrations.chewing.dataset import Model, read_labelled
from mepat_calibrations.interface.calibration import Calibration, Demo, Findings
from mepat_calibrations.validation.folds import Indices, by_person
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Bundle, Performance, Recipe
from mepat_protocol.errors import Refusal, WrongCall

MOST_FOLDS = 20


class Sample:
    """The cases that could be read under a recipe."""

    def __init__(self, cases: Sequence[Case], recipe: Recipe, work: Work) -> None:
        measured = work.each_case(read_labelled, cases, recipe)
        self.cases = [case for case, _ in measured]
        self.recordings = [each for _, each in measured]
        self.people: list[str] = [case["subject"] for case in self.cases]

    def left_out(self) -> list[Section]:
        notes = [
            f"{case['annotations']}: labels left out, and taken as not chewing: "
            f"{', '.join(each.unknown[:8])}."
            for case, each in zip(self.cases, self.recordings, strict=True)
            if each.unknown
        ]
        return [Section("Events left out", notes)] if notes else []

    def check(self) -> None:
        """Refuse a study in which some fold would have nothing to learn from."""
        pairs = zip(self.people, self.recordings, strict=True)
        eaters = {person for person, each in pairs if each.targets.any()}
        if len(eaters) < 2:
            raise Refusal(
                f"Chewing is coded for {len(eaters)} of {len(set(self.people))} people. Leaving "
                "one out takes 2, and a proof 5. Add people, or check the annotations' labels."
            )


def _fit_cascade(rows: Indices, sample: Sample, generated: cascade.Examples, seed: int) -> Model:
    return cascade.fit([sample.recordings[row] for row in rows], generated, seed)


def _search(rows: Sequence[int], sample: Sample, seed: int) -> paper.Search:
    return paper.search(
        [sample.recordings[row] for row in rows], [sample.people[row] for row in rows], seed
    )


def _search_all(sample: Sample, seed: int) -> paper.Search:
    return paper.search(sample.recordings, sample.people, seed)


def _trainings(sample: Sample, seed: int) -> list[Indices]:
    """The rows to fit on: each fold's, then all."""
    folds = by_person(sample.people, MOST_FOLDS, seed)
    return [*(train for train, _ in folds), np.arange(len(sample.people))]


def _held_out(sample: Sample, models: Sequence[Model], seed: int) -> list[scoring.Scored]:
    """Each recording's answer from the model of the fold that left it out."""
    folds = by_person(sample.people, MOST_FOLDS, seed)
    model_of = {
        row: model for (_, test), model in zip(folds, models[:-1], strict=True) for row in test
    }
    return [scoring.scored(each, model_of[row]) for row, each in enumerate(sample.recordings)]


def _searches(sample: Sample, work: Work) -> list[paper.Search]:
    return work.each_fit(_search, _trainings(sample, work.seed), sample, work.seed, heavy=True)


def _setting(work: Work) -> tuple[int, int]:
    """The seconds of an epoch and the lag, for the paper's method."""
    if work.method != "paper" and work.options.keys() & {"epoch", "lag"}:
        raise WrongCall("--epoch and --lag belong to --method paper. Add that, or leave them out.")
    seconds, lag = work.options.get("epoch", paper.BEST[0]), work.options.get("lag", paper.BEST[1])
    if seconds not in paper.SECONDS or lag not in paper.LAGS:
        raise WrongCall("The paper has an --epoch of 15, 30 or 60 and a --lag of 0, 1 or 2.")
    return seconds, lag


def _self_test() -> dict[str, np.ndarray]:
    """A short meal and some talking at 50 Hz, with a gap."""
    rng = np.random.default_rng(0)
    chewer = replace(synthesis.draw_chewer(rng), frequency=1.5)
    plan = [("rest", 4), ("meal", 40), ("talking", 10), ("rest", 12)]
    values = generate.visit(rng, chewer, plan).values[::2].astype(np.float32)
    values[-150:-100] = np.nan
    return record_of(Signal(values, synthesis.RATE // 2))


class ChewingCalibration(Calibration):
    name = "chewing"
    options = ("compare", "epoch", "lag")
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
    input_options = {
        "column": "the sensor's column or channel, if the files hold several",
        "rate": "samples a second, if the files hold no time",
        "timezone": "that of the days, such as America/Chicago, if times count from 1970",
    }
    promised = ("balanced_accuracy", "f1", "count_error")
    headline = {"balanced_accuracy": "higher", "f1": "higher", "count_error": "lower"}

    def calibrate(self, cases: Sequence[Case], work: Work) -> Findings:
        setting = _setting(work)
        base = paper.recipe(*setting) if work.method == "paper" else cascade.RECIPE
        sample, sections = Sample(cases, base, work), []
        sample.check()
        if work.method == "paper":
            searches = _searches(sample, work)
            models = [each.model for each in searches]
            sections.append(report.selection(searches[-1]))
            if work.options.get("compare"):
                sections.append(self._compared(sample, searches[-1], work))
        else:
            shared = (sample, cascade.generated_examples(work.seed), work.seed)
            models = work.each_fit(_fit_cascade, _trainings(sample, work.seed), *shared, heavy=True)
        answers = _held_out(sample, models, work.seed)
        left_out = (
            "One person" if len(set(sample.people)) <= MOST_FOLDS else "A twentieth of the people"
        )
        scheme = f"{left_out} left out at a time; every fit and choice is made inside the fold."
        performance = scoring.performance(
            scheme, sample.recordings, answers, sample.people, work.seed
        )
        if work.method != "paper" and work.options.get("compare"):
            performance = self._beside_paper(performance, sample, work)
        names = [(case["subject"], case["recording"].name) for case in sample.cases]
        return Findings(
            models[-1].recipe(base),
            models[-1].classifier,
            performance,
            [_self_test()],
            [report.held_out(names, answers), *sections, *sample.left_out()],
        )

    def _compared(self, sample: Sample, best: paper.Search, work: Work) -> Section:
        settings = [each for each in product(paper.SECONDS, paper.LAGS) if each != _setting(work)]
        aside = replace(work, refused=[])  # too short for 60 s epochs is not left out of the bundle
        samples = [Sample(sample.cases, paper.recipe(*each), aside) for each in settings]
        found = work.each_fit(_search_all, samples, work.seed, heavy=True)
        return report.comparison(
            dict(sorted([(_setting(work), best), *zip(settings, found, strict=True)]))
        )

    def _beside_paper(self, performance: Performance, own: Sample, work: Work) -> Performance:
        sample = Sample(own.cases, paper.recipe(), replace(work, refused=[]))
        answers = _held_out(sample, [each.model for each in _searches(sample, work)], work.seed)
        figures = scoring.figures(answers, sample.people, work.seed)
        return replace(performance, baselines={**performance.baselines, "paper_method": figures})

    def evaluate(self, bundle: Bundle, cases: Sequence[Case], work: Work) -> Performance:
        sample, model = (
            Sample(cases, bundle.recipe, work),
            Model(bundle.classifier, bundle.recipe["chewing.chews"]),
        )
        answers = [scoring.scored(each, model) for each in sample.recordings]
        scheme = "The bundle as it is, on labelled recordings."
        return scoring.performance(scheme, sample.recordings, answers, sample.people, work.seed)

    def generate(self, folder: Path, seed: int) -> Demo:
        rng = np.random.default_rng([seed, 2])
        plan = [*generate.VISIT, ("rest", 240), ("meal", 60), ("rest", 20)]
        made = generate.visit(rng, synthesis.draw_chewer(rng), plan)
        recording, _ = generate.write_visit(folder, "new-person", made)
        return Demo(generate.write_study(folder, seed), [recording])


CALIBRATION = ChewingCalibration()
