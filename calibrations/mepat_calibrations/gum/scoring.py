"""A classifier's answers for labelled specimens, as the runtime gives them, and their figures."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum import cascades, efficiency
from mepat.assays.gum.same_gum import check_same_gum
from mepat.core.models import score
from mepat_calibrations.gum.dataset import Dataset
from mepat_calibrations.gum.relevancy import spearman
from mepat_calibrations.validation import metrics as figures
from mepat_calibrations.validation.folds import Indices
from mepat_protocol.bundle import Classifier, Confusion, Figure
from mepat_protocol.errors import Refusal

NO_ANSWER = "no answer"
ANSWER = np.dtype([(name, float) for name in ("estimate", "class", "low", "high", "normal")])


def no_answers(count: int) -> NDArray[Any]:
    return np.full(count, np.nan, ANSWER)


def class_answers(classes: NDArray[Any]) -> NDArray[Any]:
    """The answers of a baseline, which gives a class alone."""
    answers = no_answers(len(classes))
    answers["estimate"] = answers["class"] = classes
    return answers


def answers_of(classifier: Classifier, dataset: Dataset) -> NDArray[Any]:
    """One ANSWER a row, with NaN for whatever is refused, unclassified or withheld."""
    features, answers = dataset.features, no_answers(len(dataset))
    scores = score(classifier.stages, features)
    for row, strokes in enumerate(dataset.strokes):
        try:
            if classifier.domain:
                check_same_gum(
                    {k: v[row : row + 1] for k, v in features.items()}, classifier.domain
                )
            answer = cascades.decide({k: v[row] for k, v in scores.items()}, classifier.decision)
        except Refusal:
            continue
        normal = efficiency.tag(answer, strokes) == efficiency.NORMAL if strokes else None
        answers[row] = (answer.estimate, answer.stroke_class, answer.low, answer.high, normal)
    return answers


def known_mean(values: NDArray[Any]) -> float | None:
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
        given = self.answers["class"]
        return np.union1d(self.strokes, given[~np.isnan(given)])

    def counts(self) -> NDArray[Any]:
        """The confusion matrix; NaN sorts into the last column, of those with no answer."""
        classes = self.classes
        truth, answer = (np.searchsorted(classes, x) for x in (self.strokes, self.answers["class"]))
        return figures.confusion_counts(truth, answer, len(classes), len(classes) + 1)

    def confusion(self) -> Confusion:
        names = [f"{each:g}" for each in self.classes]
        return figures.confusion(self.counts(), names, [*names, NO_ANSWER])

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
            "mcc": float(figures.matthews(part.counts())),
            "not_normal": known_mean(1 - part.answers["normal"]),
        }

    def figures(self, people: Indices) -> dict[str, Figure]:
        return figures.with_intervals(self.statistics, people)

    def repeatability(self, people: Indices) -> tuple[float, int] | None:
        """The pooled SD of estimates within one person and stroke count, and its freedom."""
        rows = ~np.isnan(self.answers["estimate"]) & (self.strokes > 0)
        estimates = self.answers["estimate"][rows]
        _, cell, sizes = np.unique(
            people[rows] + 1j * self.strokes[rows], return_inverse=True, return_counts=True
        )
        if (freedom := int((sizes - 1).sum())) == 0:
            return None
        deviations = estimates - (np.bincount(cell, estimates) / sizes)[cell]
        return float(np.sqrt(deviations @ deviations / freedom)), freedom
