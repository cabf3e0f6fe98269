"""What local volunteers tell of a gum bundle: its bias, and how far their scans have moved."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum.decision_steps import PERCENTILE
from mepat.assays.gum.one_side import serving
from mepat.clinic.compare.statistics import mean_interval
from mepat.core.cases import Case
from mepat.core.engine import refusal_for
from mepat_calibrations.gum import report
from mepat_calibrations.gum.correction import Reference, corrected
from mepat_calibrations.gum.dataset import measure_study, number_of_sides, with_paper_features
from mepat_calibrations.gum.scoring import FOLDS, Scored, answers_of, known_mean, performance
from mepat_calibrations.interface.calibration import Evaluation
from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import person_means
from mepat_calibrations.validation.metrics import figure
from mepat_calibrations.validation.significance import FEWEST_PEOPLE
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Bundle, Classifier, Figure, Performance
from mepat_protocol.errors import Refusal


def evaluate(bundle: Bundle, cases: Sequence[Case], work: Work) -> Evaluation:
    """The bundle's performance as it is, with its biases and the signs of another scanner."""
    if bundle.classifier.decision.name == PERCENTILE.name:
        raise Refusal(
            "A reference bundle estimates no strokes, so it has no error to evaluate.",
            "Make your own from this sheet of healthy volunteers, with `mepat calibrate`.",
            code="stroke-counts",
        )
    bundle = serving(bundle, number_of_sides(cases))
    most = bundle.classifier.decision.numbers("strokes")[-1]
    beyond = [
        f"{case.inputs[0]}: the bundle judges up to {most:g} strokes. Leave this row out."
        for case in cases
        if case["strokes"] > most
    ]
    if len(beyond) == len(cases):
        raise Refusal("\n".join(beyond), code="strokes-out-of-range")
    within = [case for case in cases if case["strokes"] <= most]
    dataset, measured = measure_study(within, with_paper_features(bundle.recipe), work)
    refusals: dict[int, Refusal] = {}
    scored = Scored(dataset.truth, answers_of(bundle.classifier, dataset, refusals))
    scheme = "The bundle as it is, on this sheet; baselines are fitted here."
    found = performance_with_biases(scheme, bundle.classifier, dataset, scored, len(work.refused))
    work.refused += [refusal_for(measured[row][0], why).worded() for row, why in refusals.items()]
    work.refused += beyond  # only now, as they are no failure of the bundle's to answer
    scanner = _scanner_figures(bundle.classifier, dataset, scored.answers["estimate"])
    return Evaluation(
        replace(found, figures={**found.figures, **scanner}),
        lambda: [
            report.estimates_section(scored),
            *report.specimen_sections(dataset, measured, scored),
        ],
    )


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


def performance_with_biases(
    scheme: str, classifier: Classifier, dataset: Dataset, scored: Scored, left_out: int
) -> Performance:
    """Adds each level's bias: the mean of each person's mean error, with Student's interval."""
    found = performance(scheme, scored, dataset, dataset.folds(FOLDS), left_out)
    figures, counts = dict(found.figures), dict(found.counts)
    errors = scored.answers["estimate"] - scored.strokes
    for name, rows in level_rows(classifier, dataset.truth).items():
        rows = rows & ~np.isnan(errors)
        counts[f"people_at_{name}"] = len(set(dataset.groups[rows]))
        if rows.any():
            bias = mean_interval(person_means(errors[rows], dataset.groups[rows]))
            ends = (each for each in astuple(bias) if each is not None)
            figures[f"bias_at_{name}"] = figure(*ends)
    return replace(found, figures=figures, counts=counts)


def _scanner_figures(
    classifier: Classifier, dataset: Dataset, estimates: NDArray[Any]
) -> dict[str, Figure]:
    """How far the furthest feature has moved, and how much error a correction would take away."""
    reference = Reference.of(classifier)
    if reference is None:
        return {}
    rows = reference.covers(dataset.truth) & ~np.isnan(estimates)
    local = dataset.take(rows)
    if len(set(local.groups)) < FEWEST_PEOPLE:
        return {}
    fit = partial(corrected, parent=classifier, reference=reference)
    adapted = cross_validate(fit, local, local.folds(FOLDS), answers_of).answers["estimate"]
    before, after = abs(estimates[rows] - local.truth), abs(adapted - local.truth)
    return {
        "feature_shift": figure(reference.shift(local)),
        "error_that_adapting_removes": figure(known_mean(before - after) or 0),
    }
