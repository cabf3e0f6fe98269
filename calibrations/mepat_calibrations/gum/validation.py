"""Fitting a gum method on all people and on each fold's, and its performance on the held out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtri

from mepat_calibrations.gum import paper
from mepat_calibrations.gum.dataset import Dataset
from mepat_calibrations.gum.default import fit_default
from mepat_calibrations.gum.scoring import Scored, answers_of, class_answers, no_answers
from mepat_calibrations.gum.z_score import z_score_classes
from mepat_calibrations.validation import significance as proof
from mepat_calibrations.validation.folds import Fold
from mepat_calibrations.validation.metrics import figure
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Classifier, Performance

FOLDS = 10
CONSTANT, Z_SCORE = "best_constant", "single_feature_z_score"


@dataclass(frozen=True)
class Fitted:
    classifier: Classifier
    winners: Sequence[paper.Winner] = ()  # of the paper's search


def fit_each(trainings: Sequence[Dataset], work: Work, intervals: bool) -> list[Fitted]:
    if work.method == "default":
        return [*map(Fitted, work.each_fit(fit_default, trainings, work.seed, intervals))]
    inputs = [paper.fit_inputs(each, work.options.get("pca")) for each in trainings]
    jobs = [(t, own, c) for t, own in zip(trainings, inputs, strict=True) for c in t.classes]
    found = iter(work.each_fit(paper.search, jobs, work.seed))
    winners = [list(islice(found, len(each.classes))) for each in trainings]
    return [Fitted(paper.cascade(t, w), w) for t, w in zip(trainings, winners, strict=True)]


def held_out_answers(
    dataset: Dataset, folds: Sequence[Fold], work: Work, intervals: bool
) -> Scored:
    answers = no_answers(len(dataset))
    fitted = fit_each([dataset.rows(training) for training, _ in folds], work, intervals)
    for (_, held_out), each in zip(folds, fitted, strict=True):
        answers[held_out] = answers_of(each.classifier, dataset.rows(held_out))
    return Scored(dataset.strokes, answers)


def baselines(dataset: Dataset, folds: Sequence[Fold]) -> dict[str, Scored]:
    constant, by_z = np.zeros(len(dataset)), np.zeros(len(dataset))
    for training, held_out in folds:
        known = dataset.rows(training)
        constant[held_out] = np.percentile(known.strokes, 50, method="lower")
        by_z[held_out] = z_score_classes(known, dataset.rows(held_out))[0]
    found = {CONSTANT: constant, Z_SCORE: by_z}
    return {name: Scored(dataset.strokes, class_answers(each)) for name, each in found.items()}


def performance(
    scheme: str, scored: Scored, others: Mapping[str, Scored], people: NDArray[Any], left_out: int
) -> Performance:
    """`left_out` specimens could not be measured, and count as not answered."""
    figures = scored.figures(people)
    measured = len(people) / (len(people) + left_out)
    ends = [each for each in vars(figures["answered"]).values() if each is not None]
    figures["answered"] = figure(*(each * measured for each in ends))
    # The noise of one measurement grows with the strokes, so it is also given for each class.
    parts = {f"sem_at_{each:g}": scored.strokes == each for each in np.unique(scored.strokes)}
    for name, rows in {"sem": scored.strokes >= 0, **parts}.items():
        if repeats := Scored(scored.strokes[rows], scored.answers[rows]).repeatability(
            people[rows]
        ):
            sem, freedom = repeats
            figures[name] = figure(sem, *sem * np.sqrt(freedom / chdtri(freedom, [0.025, 0.975])))
    constant_loss = np.abs(others[CONSTANT].answers["estimate"] - scored.strokes)
    loss = np.abs(scored.answers["estimate"] - scored.strokes)
    baseline_figures = {name: each.figures(people) for name, each in others.items()}
    baseline_figures[CONSTANT].pop("spearman", None)  # it varies only from fold to fold
    return Performance(
        scheme,
        {"people": len(set(people)), "specimens": len(people) + left_out},
        figures,
        baseline_figures,
        proof.sign_flip(np.where(np.isnan(loss), constant_loss, loss), constant_loss, people),
        scored.confusion(),
    )
