"""The plain answers that a method has to beat, fitted in the same folds as the method."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold

Values = NDArray[Any]
Baseline = Callable[[Dataset, Dataset], Values]  # (training rows, new rows) -> the new answers


def baseline_answers(baseline: Baseline, dataset: Dataset, folds: Sequence[Fold]) -> Values:
    """Each held-out row's answer. With one person and nobody to fit on, it is fitted on them."""
    if not all(len(training) for training, _ in folds):
        return baseline(dataset, dataset)
    return cross_validate(lambda training: training, dataset, folds, baseline).answers


def constant(best: Callable[[Values], Any]) -> Baseline:
    """The baseline that always answers `best` of the training rows' true values."""
    return lambda training, new: np.full(len(new), best(training.truth))


def proportional(feature: str) -> Baseline:
    """The baseline of a least-squares line through zero on one feature, such as grams a bite."""

    def answers(training: Dataset, new: Dataset) -> Values:
        known = training.columns[feature]
        return new.columns[feature] * (known @ training.truth) / (known @ known or 1)

    return answers


def commonest(truth: Values) -> Any:
    """The constant with the fewest wrong answers; of a tie, the lowest."""
    classes, counts = np.unique(truth, return_counts=True)
    return classes[counts.argmax()]


def lower_median(truth: Values) -> float:
    """The true value that has the least absolute error as a constant."""
    return float(np.percentile(truth, 50, method="lower"))


def relative_median(truth: Values) -> float:
    """The constant with the least percentage error: the median, weighted by 1 / value."""
    return float(np.quantile(truth, 0.5, weights=1 / truth, method="inverted_cdf"))


def lognormal_mode(truth: Values) -> float:
    """The same if the values are log-normal: exp(mean − variance) of their logarithms."""
    return float(np.exp(np.log(truth).mean() - np.log(truth).var()))
