"""A classifier's answers for labelled specimens, as the runtime gives them, and their figures."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtri

from mepat.assays.gum import cascades, efficiency
from mepat.assays.gum.same_gum import check_same_gum
from mepat_calibrations.gum.bands import FEWEST_PEOPLE
from mepat_calibrations.gum.paper import z_score_classes
from mepat_calibrations.gum.relevancy import spearman
from mepat_calibrations.validation import metrics, significance
from mepat_calibrations.validation.baselines import baseline_answers, constant, lower_median
from mepat_calibrations.validation.cross_validation import exported_scores
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold, Indices
from mepat_protocol.bundle import Classifier, Confusion, Figure, Figures, Performance, Step
from mepat_protocol.errors import Refusal

FOLDS = 10
NO_ANSWER = "no answer"
# "normal": not flagged at its own strokes. "below_at_top": flagged as low, had it taken "top".
_FIELDS = ("estimate", "class", "low", "high", "normal", "top", "below_at_top")
ANSWER = np.dtype([(name, float) for name in _FIELDS])


def class_answers(classes: NDArray[Any]) -> NDArray[Any]:
    """The answers of a baseline, which gives a class alone."""
    answers = np.full(len(classes), np.nan, ANSWER)
    answers["estimate"] = answers["class"] = classes
    return answers


def answers_of(
    classifier: Classifier, dataset: Dataset, refusals: dict[int, Refusal] | None = None
) -> NDArray[Any]:
    """One ANSWER a row, with NaN for what is withheld or refused. `refusals` gets the reasons."""
    features, answers = dataset.columns, np.full(len(dataset), np.nan, ANSWER)
    scores, decision = exported_scores(classifier, dataset), classifier.decision
    top = decision.numbers("strokes")[-1]
    for row, strokes in enumerate(dataset.truth):
        try:
            if classifier.domain:
                check_same_gum(
                    {k: v[row : row + 1] for k, v in features.items()}, classifier.domain
                )
            answer = cascades.decide({k: v[row] for k, v in scores.items()}, decision)
        except Refusal as refusal:
            if refusals is not None:
                refusals[row] = refusal
            continue
        normal = _standing(answer, strokes, decision) == "within" if strokes else None
        flags = (normal, top, _standing(answer, top, decision) == "below")
        answers[row] = (answer.estimate, answer.stroke_class, answer.low, answer.high, *flags)
    return answers


def _standing(answer: cascades.Answer, strokes: float, decision: Step) -> str:
    """The verdict. With no healthy range there is none, and any tag but Normal is a flag."""
    if verdict := efficiency.verdict(answer, strokes, decision):
        return verdict
    if efficiency.tag(answer, strokes) == efficiency.NORMAL:
        return "within"
    return "below" if answer.estimate < strokes else "above"


def flags_too_many(figures: Figures, *, has_range: bool = False) -> list[str]:
    """A sentence if over 20% of healthy people are flagged, which makes a bundle unproven."""
    flagged = figures.get("not_normal")
    if flagged is None or flagged.value <= efficiency.MOST_FLAGGED:
        return []
    remedy = "Check the labels and scans, and add people."
    if not has_range and "coverage" not in figures:
        remedy = (
            "It has no healthy range, which takes the default method and "
            f"{FEWEST_PEOPLE} people or more."
        )
    limit = f"{efficiency.MOST_FLAGGED:.0%}"
    return [f"It flags {flagged.value:.0%} of healthy people, and the limit is {limit}. {remedy}"]


def known_mean(values: NDArray[Any]) -> float | None:
    """The mean of the values that are not NaN; None if there are none."""
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None


@dataclass(frozen=True)
class Scored:
    """Answers beside the truth."""

    strokes: NDArray[Any]
    answers: NDArray[Any]

    @property
    def covered(self) -> NDArray[Any]:
        """1 where the interval holds the truth, 0 where not, and NaN where there is none."""
        low, high = self.answers["low"], self.answers["high"]
        return np.where(np.isnan(low), np.nan, (low <= self.strokes) & (self.strokes <= high))

    @property
    def classes(self) -> NDArray[Any]:
        """Every stroke count that was made or answered, rising."""
        given = self.answers["class"]
        return np.union1d(self.strokes, given[~np.isnan(given)])

    def counts(self) -> NDArray[Any]:
        """The confusion matrix; NaN sorts into the last column, of those with no answer."""
        classes = self.classes
        truth, answer = (np.searchsorted(classes, x) for x in (self.strokes, self.answers["class"]))
        return metrics.confusion_counts(truth, answer, len(classes), len(classes) + 1)

    def confusion(self) -> Confusion:
        """The confusion matrix, as a bundle states it."""
        names = [f"{each:g}" for each in self.classes]
        return metrics.confusion(self.counts(), names, [*names, NO_ANSWER])

    def half_found(self) -> float | None:
        """The share of half-as-good chewers who are flagged as low at the bundle's most strokes.

        Healthy specimens of half those strokes stand in for them, interpolated between the classes
        on either side. If all classes lie above that half, the lowest gives a lower limit.
        """
        known = ~np.isnan(self.answers["top"])
        classes, of_class = np.unique(self.strokes[known], return_inverse=True)
        top = self.answers["top"][known].max(initial=0)
        if not len(classes) or classes[0] >= top or classes[-1] < top / 2:
            return None
        found = np.bincount(of_class, self.answers["below_at_top"][known]) / np.bincount(of_class)
        return float(np.interp(top / 2, classes, found))

    def statistics(self, rows: Indices) -> dict[str, float | None]:
        """Errors are over the answered specimens; MCC and accuracy count the others as wrong."""
        part = Scored(self.strokes[rows], self.answers[rows])
        estimate, strokes = part.answers["estimate"], part.strokes
        answered = ~np.isnan(estimate)
        ranked = len(set(estimate[answered])) > 1 and len(set(strokes[answered])) > 1
        return {
            "answered": float(answered.mean()),
            "mae": known_mean(np.abs(estimate - strokes)),
            "bias": known_mean(estimate - strokes),
            "spearman": float(spearman(estimate[answered], strokes[answered])) if ranked else None,
            "coverage": known_mean(part.covered),
            "class_mae": known_mean(np.abs(part.answers["class"] - strokes)),
            "accuracy": float(np.mean(part.answers["class"] == strokes)),
            "mcc": float(metrics.matthews(part.counts())),
            "not_normal": known_mean(1 - part.answers["normal"]),
            "half_found": part.half_found(),
        }

    def figures(self, groups: Indices) -> dict[str, Figure]:
        """The statistics, with 95% intervals from resampling whole groups."""
        return metrics.with_intervals(self.statistics, groups)


def measurement_error(estimates: NDArray[Any], rows: Dataset) -> Figure | None:
    """The pooled SD of estimates within one person and stroke count, with its 95% interval."""
    used = ~np.isnan(estimates) & (rows.truth > 0)
    estimates, cells = estimates[used], (rows.people + 1j * rows.truth)[used]
    _, cell, sizes = np.unique(cells, return_inverse=True, return_counts=True)
    if (freedom := int((sizes - 1).sum())) == 0:
        return None
    deviations = estimates - (np.bincount(cell, estimates) / sizes)[cell]
    divisors = [freedom, *chdtri(freedom, [0.025, 0.975])]
    return metrics.figure(*np.sqrt(deviations @ deviations / divisors))


def measurement_errors(estimates: NDArray[Any], dataset: Dataset) -> dict[str, Figure]:
    """`sem` and, as the noise grows with the strokes, `sem_at_N`, where there are repeats."""
    parts = {f"sem_at_{each:g}": dataset.truth == each for each in dataset.classes}
    return {
        name: sem
        for name, rows in {"sem": dataset.truth >= 0, **parts}.items()
        if (sem := measurement_error(estimates[rows], dataset.take(rows)))
    }


def performance(
    scheme: str, scored: Scored, dataset: Dataset, folds: Sequence[Fold], left_out: int
) -> Performance:
    """The figures of `scored`, beside the baselines' in these folds.

    `left_out` further specimens could not be measured, and count as not answered.
    """
    strokes, groups, estimates = dataset.truth, dataset.groups, scored.answers["estimate"]
    figures, share_measured = scored.figures(groups), len(dataset) / (len(dataset) + left_out)
    ends = [each for each in astuple(figures["answered"]) if each is not None]
    figures["answered"] = metrics.figure(*(each * share_measured for each in ends))
    figures |= measurement_errors(estimates, dataset)

    median = baseline_answers(constant(lower_median), dataset, folds)
    by_z = baseline_answers(lambda *parts: z_score_classes(*parts)[0], dataset, folds)
    baselines = {
        name: Scored(strokes, class_answers(classes)).figures(groups)
        for name, classes in (("best_constant", median), ("single_feature_z_score", by_z))
    }
    baselines["best_constant"].pop("spearman", None)  # it varies only from fold to fold
    loss = np.abs(np.where(np.isnan(estimates), median, estimates) - strokes)
    if (count := len(set(groups))) < dataset.people_count:
        scheme += f" People who seem to share wafers count as one, which leaves {count}."
    return Performance(
        f"{scheme} Errors are in strokes.",
        {"people": dataset.people_count, "specimens": len(dataset) + left_out},
        figures,
        baselines,
        significance.sign_flip(loss, np.abs(median - strokes), groups),
        scored.confusion(),
    )
