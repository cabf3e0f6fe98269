"""A reference bundle: healthy volunteers at one stroke count, against whom a percentile is given.

One count cannot teach a model what chewing does, so the measure is fixed: the grain of the
wafer's smoother end, over its contrast. Unmixed gum is smooth and lies far from the other colour.
The logarithm is taken as normal among healthy people.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtrc, ndtri, stdtrit

from mepat.assays.gum import same_colours
from mepat.assays.gum.cascades import MIXING
from mepat.assays.gum.decision_steps import PERCENTILE
from mepat.assays.gum.percentile import percentile_values
from mepat.assays.gum.same_gum import check_same_gum
from mepat.core.cases import Case
from mepat.documents import plots
from mepat.documents.sections import Section
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.gum import report, simulate
from mepat_calibrations.gum.bands import FEWEST_PEOPLE
from mepat_calibrations.gum.ceiling import GUARDS, room_of
from mepat_calibrations.gum.dataset import acquisition, formula_values, measure_study, variants_of
from mepat_calibrations.gum.domain import fit_colours
from mepat_calibrations.gum.scoring import FOLDS, flags_too_many, known_mean
from mepat_calibrations.interface.calibration import Findings
from mepat_calibrations.validation import metrics
from mepat_calibrations.validation.cross_validation import cross_validate, exported_scores
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold, person_means
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Classifier, Figures, Performance, Recipe, Significance
from mepat_protocol.errors import Refusal

FEATURES = ("low_grain_1", "high_grain_1", *GUARDS)
UNMIXED = 5.0  # what the score loses where the ceiling has come down all the way
LEAST_SD = 0.02  # of the logarithm
ANSWER = np.dtype([("percentile", float), ("flagged", float)])


def fit(training: Dataset) -> Classifier:
    """The score, and the percentiles of Student's prediction for one more healthy person."""
    inputs = training.select(FEATURES)
    room = room_of(inputs, variants_of(training).select(FEATURES))

    def mixing(x: Tensor) -> Tensor:
        smoother = x.columns(0).apply("Min", x.columns(1))
        return smoother.apply("Log") + (room(x).clip(0, 1) - 1) * UNMIXED

    scores = formula_values(mixing, 1, inputs)[:, 0]
    means = person_means(scores, training.groups)
    spread = max(scores.std(ddof=1), LEAST_SD) * np.sqrt(1 + 1 / len(means))
    percentiles = means.mean() + spread * stdtrit(len(means) - 1, np.arange(1, 100) / 100)
    return Classifier(
        (stage("mixing", FEATURES, [MIXING], mixing),),
        PERCENTILE(strokes=training.classes[0], percentiles=percentiles.round(5)),
        fit_colours(training),
    )


def answers_of(classifier: Classifier, dataset: Dataset) -> NDArray[Any]:
    """One ANSWER a row, as the runtime gives it; NaN where it refuses."""
    answers = np.full(len(dataset), np.nan, ANSWER)
    for row, mixing in enumerate(exported_scores(classifier, dataset)[MIXING]):
        try:
            if classifier.domain:
                check_same_gum(dataset.take(np.array([row])).columns, classifier.domain)
        except Refusal:
            continue
        values = percentile_values(mixing, dataset.truth[row], classifier.decision)
        answers[row] = (values["percentile"], values["verdict"] != "within")
    return answers


def calibrate(cases: Sequence[Case], recipe: Recipe, work: Work) -> Findings:
    """Validate the healthy range on held-out volunteers, then fit it on all. May raise Refusal."""
    _check_design(cases[0]["strokes"], len({case["subject"] for case in cases}))
    dataset, measured = measure_study(cases, recipe, work)
    _check_design(cases[0]["strokes"], len(set(dataset.groups)))
    validated = cross_validate(
        fit, dataset, dataset.folds(FOLDS, work.seed), answers_of, refit=True
    )
    answers, left_out = validated.answers, len(work.refused)

    def statistics(rows: NDArray[Any]) -> dict[str, float | None]:
        flagged, measurable = answers["flagged"][rows], len(dataset) / (len(dataset) + left_out)
        answered = float(np.mean(~np.isnan(flagged))) * measurable
        return {"answered": answered, "not_normal": known_mean(flagged)}

    figures = metrics.with_intervals(statistics, dataset.groups)
    performance = Performance(
        f"A reference range at {dataset.classes[0]:g} strokes. Healthy volunteers were held out in "
        f"{len(validated.folds)} folds. One stroke count cannot show how often it finds a person "
        "who chews half as well; specimens at half the strokes would.",
        {"people": dataset.people_count, "specimens": len(dataset) + left_out},
        figures,
        {"hue_variance_z_score": _z_score_figures(dataset, validated.folds)},
        _holds_most(answers["flagged"], dataset.groups),
    )
    return Findings(
        replace(recipe, features=tuple(dict.fromkeys((*FEATURES, *same_colours.NAMES)))),
        validated.final,
        performance,
        [simulate.self_test(dataset, recipe)],
        [_percentiles_section(answers["percentile"]), *report.specimen_sections(dataset, measured)],
        acquisition(measured, recipe),
        flags_too_many(figures, has_range=True),
    )


def _check_design(strokes: float, people: int) -> None:
    if strokes < 1:
        cause = "Every specimen has 0 strokes, so none shows how healthy people chew."
        raise Refusal(cause, "Have each person chew 20 times.", code="stroke-counts")
    if people < FEWEST_PEOPLE:
        raise Refusal(
            f"One stroke count makes a reference bundle, which takes {FEWEST_PEOPLE} healthy "
            f"people or more with a usable scan, and the sheet has {people}.",
            "Add people; 30 are advised. Those who share wafers count as one.",
            code="too-few-people",
        )


def _z_score_figures(dataset: Dataset, folds: Sequence[Fold]) -> Figures:
    """The field's usual range, the mean ± 1.645 SD of the root of hue variance, as a baseline."""

    def outside(training: Dataset, held_out: Dataset) -> NDArray[Any]:
        known, new = (np.sqrt(each.columns["CVOH"]) for each in (training, held_out))
        return np.abs(new - known.mean()) > ndtri(0.95) * known.std(ddof=1)

    flagged = cross_validate(lambda training: training, dataset, folds, outside).answers
    return metrics.with_intervals(lambda rows: {"not_normal": flagged[rows].mean()}, dataset.groups)


def _holds_most(flagged: NDArray[Any], people: NDArray[Any]) -> Significance:
    """The sign test of whether most held-out people have most of their specimens in the range."""
    inside = person_means(flagged == 0, people) > 0.5
    p = float(f"{bdtrc(inside.sum() - 1, len(inside), 0.5):.4g}") if inside.any() else 1.0
    return Significance(
        p,
        f"The range held {inside.sum()} of {len(inside)} healthy people who were left out of it "
        f"(sign test against half, one-sided p = {p:.2g}). That does not show that it finds "
        "poor chewers.",
    )


def _percentiles_section(percentiles: NDArray[Any]) -> Section:
    figure, axes = plots.new_figure()
    found = np.sort(percentiles[~np.isnan(percentiles)])
    axes.plot([0, 100], [0, 100], color=plots.GREY, linewidth=1)
    axes.scatter(100 * (np.arange(len(found)) + 0.5) / len(found), found, 14, plots.BLUE)
    axes.set(xlabel="rank among the volunteers, %", ylabel="percentile given, person held out")
    caption = "Where the percentiles are right, the specimens lie along the line."
    return Section("Percentiles", pictures=[plots.picture(figure, caption)])
