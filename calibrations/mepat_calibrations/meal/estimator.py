"""A lab's own regressor of a meal's amount, with an interval from held-out people."""

import numpy as np

from mepat.assays.meal.vocabulary import ENDINGS
from mepat_calibrations.export.estimators import fit_exported, held_out_estimates
from mepat_calibrations.meal.methods import INNER_FOLDS, Fitted, half_width
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.estimator import Estimator


def fit_estimator(meals: Dataset, target: str, estimator: Estimator) -> Fitted:
    """The estimate is the regressor's prediction of `target`, in g or kcal, as it is.

    The 90% interval is log-normal, and it and the factor for sums come from inner folds by person.
    """
    chosen = meals.select(estimator.chosen(meals.names))
    exported = fit_exported(chosen, estimator)
    held_out = held_out_estimates(chosen, estimator, meals.folds(INNER_FOLDS))
    held_out = np.maximum(held_out, meals.truth.min() / 4)
    errors = np.log(meals.truth / held_out)
    half = half_width(errors, meals.people)
    low, high = np.exp([min(errors.mean() - half, 0), max(errors.mean() + half, 0)])
    factors = [1, low, high, meals.truth.sum() / held_out.sum()]
    outputs = [target + ending for ending in ENDINGS]
    return Fitted(exported.within(target, outputs, lambda estimate: estimate * factors), exported)
