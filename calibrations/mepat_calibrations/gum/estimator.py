"""A lab's own model of the strokes, with a healthy range from held-out people."""

from dataclasses import dataclass, field, replace

from mepat.assays.gum.cascades import ESTIMATE
from mepat.assays.gum.pipeline import PIPELINE
from mepat.assays.gum.vocabulary import ORDERED
from mepat_calibrations.export.estimators import (
    Exported,
    fit_exported,
    held_out_estimates,
    score_values,
)
from mepat_calibrations.gum import default
from mepat_calibrations.gum.bands import healthy_bands
from mepat_calibrations.gum.domain import fit_colours
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.estimator import Estimator
from mepat_protocol.bundle import Classifier, Recipe

INNER_FOLDS = 5


@dataclass(frozen=True)
class Estimated(Classifier):
    """With the estimator that gives the score `estimate`."""

    exported: Exported = field(kw_only=True)


def with_features(recipe: Recipe, estimator: Estimator) -> Recipe:
    """The recipe with the estimator's features too, or WrongCall if its steps lack one."""
    names = estimator.chosen(list(PIPELINE.feature_steps(recipe)), default.FEATURES)
    return replace(recipe, features=tuple(dict.fromkeys((*recipe.features, *names))))


def fit(training: Dataset, estimator: Estimator, intervals: bool) -> Estimated:
    """The estimate is a regressor's prediction of the strokes, or a classifier's expected class.

    With `intervals`, the healthy bands come from inner folds by person.
    """
    rows = training.select(estimator.chosen(training.names, default.FEATURES))
    exported, classes = fit_exported(rows, estimator), training.classes
    least: list[float] = []
    most: list[float] = []
    if intervals:
        held_out = held_out_estimates(rows, estimator, rows.folds(INNER_FOLDS))
        least, most = healthy_bands(held_out.clip(0), rows.truth)
    thresholds = (classes[1:] + classes[:-1]) / 2
    return Estimated(
        (exported.within(ESTIMATE, [ESTIMATE], lambda x: x @ score_values(exported.model)),),
        ORDERED(strokes=classes, thresholds=thresholds, least=least, most=most),
        fit_colours(training),
        exported=exported,
    )
