"""What local volunteers tell of a gum bundle: its bias, and how far their scans have moved."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat.clinic.compare.statistics import mean_interval
from mepat_calibrations.gum.adapt_model import Reference, corrected
from mepat_calibrations.gum.dataset import Dataset
from mepat_calibrations.gum.scoring import Scored, answers_of, known_mean, no_answers
from mepat_calibrations.validation.folds import by_person, person_means
from mepat_calibrations.validation.metrics import figure
from mepat_calibrations.validation.significance import FEWEST_PEOPLE
from mepat_protocol.bundle import Classifier, Figure, Performance

FOLDS = 10


def levels(classifier: Classifier) -> dict[str, NDArray[Any]]:
    """The calibrated strokes in the lower and the upper half of their range, but for 0."""
    classes = np.array([each for each in classifier.decision.numbers("strokes") if each])
    low = classes < (classes[0] + classes[-1]) / 2
    halves = {"low_strokes": classes[low], "high_strokes": classes[~low]}
    return {name: own for name, own in halves.items() if len(own)}


def level_rows(classifier: Classifier, strokes: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """Which specimens count towards each level. Those beyond the calibrated strokes do not."""
    halves = levels(classifier)
    first, last = min(map(min, halves.values())), max(map(max, halves.values()))
    within, low = (first <= strokes) & (strokes <= last), strokes < (first + last) / 2
    return {name: within & (low if name == "low_strokes" else ~low) for name in halves}


def with_biases(
    performance: Performance, classifier: Classifier, dataset: Dataset, scored: Scored
) -> Performance:
    """Adds each level's bias: the mean of each person's mean error, with Student's interval."""
    figures, counts = dict(performance.figures), dict(performance.counts)
    errors = scored.answers["estimate"] - scored.strokes
    for name, rows in level_rows(classifier, dataset.strokes).items():
        rows = rows & ~np.isnan(errors)
        counts[f"people_at_{name}"] = len(set(dataset.people[rows]))
        if rows.any():
            bias = mean_interval(person_means(errors[rows], dataset.people[rows]))
            ends = (each for each in vars(bias).values() if each is not None)
            figures[f"bias_at_{name}"] = figure(*ends)
    return replace(performance, figures=figures, counts=counts)


def scanner_figures(classifier: Classifier, dataset: Dataset, scored: Scored) -> dict[str, Figure]:
    """How far the furthest feature has moved, and how much error a correction would take away."""
    reference = Reference.of(classifier)
    if reference is None:
        return {}
    rows = np.flatnonzero(reference.covers(dataset.strokes) & ~np.isnan(scored.answers["estimate"]))
    local = dataset.rows(rows)
    if len(set(local.people)) < FEWEST_PEOPLE:
        return {}
    answers = no_answers(len(local))
    for training, held_out in by_person(local.people, FOLDS):
        adapted = corrected(local.rows(training), classifier, reference)
        answers[held_out] = answers_of(adapted, local.rows(held_out))
    before, after = (
        abs(each["estimate"] - local.strokes) for each in (scored.answers[rows], answers)
    )
    return {
        "feature_shift": figure(reference.shift(local)),
        "error_that_adapting_removes": figure(known_mean(before - after) or 0),
    }
