"""Fitting a lab's own scikit-learn estimator, and proving that its export gives the same scores."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.base import clone, is_classifier
from sklearn.frozen import FrozenEstimator

from mepat.core.models import score
from mepat_calibrations.export.forests import leaf_sizes
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.export.translation import parts_of, translated
from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.estimator import Estimator
from mepat_calibrations.validation.folds import Fold
from mepat_protocol.bundle import Stage
from mepat_protocol.errors import Refusal
from mepat_protocol.graph import graph_problems

TOLERANCE = 1e-5  # between scikit-learn's scores and the exported ones
MOST_COMPARED = 1000  # rows
# The attributes in which scikit-learn keeps rows of its training data.
STORED_ROWS = {
    "support_vectors_": "support vectors",
    "_fit_X": "neighbours",
    "nbrs_": "neighbours",
    "X_": "neighbours",
    "X_fit_": "kernel centres",
    "X_train_": "kernel centres",
    "component_indices_": "kernel centres",
    "cluster_centers_": "cluster centres, of which each may be a single row",
    "quantiles_": "quantiles",
}


@dataclass(frozen=True)
class Exported:
    """A fitted estimator, and a stage that gives its scores and nothing else."""

    model: Any
    stage: Stage
    warnings: tuple[str, ...]  # of scikit-learn while it fitted, such as that it did not converge

    @property
    def stages(self) -> tuple[Stage]:
        """The stage as a cascade of one."""
        return (self.stage,)

    @property
    def smallest_leaf(self) -> int | None:
        """The fewest training rows in a leaf of any of its trees; None if it has no tree."""
        return min((n for part in parts_of(self.model) for n in leaf_sizes(part)), default=None)

    def scores(self, rows: Dataset) -> NDArray[Any]:
        """By the stage: a column with a regressor's prediction, or one for each class."""
        return np.column_stack([*score(self.stages, rows.columns).values()])

    def within(
        self, name: str, outputs: Sequence[str], formula: Callable[[Tensor], Tensor] = lambda x: x
    ) -> Stage:
        """A stage that gives `formula` of the estimator's scores."""
        return stage(name, self.stage.inputs, outputs, lambda x: formula(_scores(self.model, x)))


def fit_exported(rows: Dataset, estimator: Estimator, *, personal: bool = False) -> Exported:
    """A fresh copy of the estimator, fitted on all features of `rows` and their truth.

    Refuses one that fails to fit, cannot be exported to within TOLERANCE, or would put training
    rows into a bundle that is not `personal`.
    """
    features = rows.features.astype(float)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model = _fitted(estimator, features, rows.truth)
    said = dict.fromkeys(f"{w.category.__name__}: {_first_sentence(w.message)}." for w in caught)
    if not personal:
        _check_no_stored_rows(model)
    outputs = [str(each) for each in range(len(model.classes_) if is_classifier(model) else 1)]
    compared = np.linspace(0, len(rows) - 1, min(len(rows), MOST_COMPARED)).astype(int)
    try:
        formula = partial(_scores, model)
        exported = Exported(model, stage("estimator", rows.names, outputs, formula), (*said,))
    except Exception as error:  # skl2onnx fails in many ways on a part that it does not know
        raise _not_exportable(estimator, _first_sentence(error)) from error
    for problem in graph_problems(exported.stage):
        if problem.code == "model-size":
            raise Refusal(
                f"{estimator} is too large for a bundle: {problem.message}",
                "Use fewer trees, a larger min_samples_leaf, smaller layers or fewer {features}.",
                code="bad-estimator",
            )
        raise _not_exportable(estimator, problem.message.rstrip("."))
    ours, theirs = exported.scores(rows.take(compared)), reference_scores(model, features[compared])
    if not (gap := np.abs(ours - theirs).max()) <= TOLERANCE:
        raise _not_exportable(estimator, f"its scores would differ by {gap:.2g}")
    return exported


def held_out_estimates(rows: Dataset, estimator: Estimator, folds: Sequence[Fold]) -> NDArray[Any]:
    """For each row, the truth as estimated without its fold. They set a model's intervals.

    A classifier's estimate is the mean of its classes, weighted by their scores.
    """

    def fit(part: Dataset) -> Any:
        return _fitted(estimator, part.features.astype(float), part.truth)

    def estimates(model: Any, new: Dataset) -> NDArray[Any]:
        return reference_scores(model, new.features.astype(float)) @ score_values(model)

    with warnings.catch_warnings(action="ignore"):  # `fit_exported` keeps those of the whole fit
        return cross_validate(fit, rows, folds, estimates).answers


def score_values(model: Any) -> NDArray[Any]:
    """The weights that make one estimate of a fitted model's scores: its classes, or a 1."""
    return model.classes_.astype(float) if is_classifier(model) else np.ones(1)


def reference_scores(model: Any, features: NDArray[Any]) -> NDArray[Any]:
    """scikit-learn's prediction as a column, or its probability of each class.

    A classifier that has no probabilities gets the softmax of its decision values, which for two
    classes is the logistic function of the one.
    """
    if not is_classifier(model):
        return model.predict(features).reshape(len(features), -1)
    if hasattr(model, "predict_proba"):
        return model.predict_proba(features)
    values = model.decision_function(features)
    return softmax(values if values.ndim > 1 else np.outer(values, [0, 1]), axis=1)


def _scores(model: Any, x: Tensor) -> Tensor:
    """`reference_scores` as a formula."""
    values = translated(model, x)
    if not is_classifier(model) or hasattr(model, "predict_proba"):
        return values
    if values.width > 2:
        return values.softmax(np.eye(values.width))
    return (values.columns([-1]) * [-1, 1]).apply("Sigmoid")


def _fitted(estimator: Estimator, features: NDArray[Any], truth: NDArray[Any]) -> Any:
    if any(isinstance(part, FrozenEstimator) for part in parts_of(estimator.model)):
        raise Refusal(
            "A FrozenEstimator was fitted outside the folds, perhaps on the people held out.",
            "Give {estimator} with that part unfitted.",
            code="bad-estimator",
        )
    try:
        model = clone(estimator.model)
        for part in parts_of(model):
            if getattr(part, "random_state", 0) is None:
                part.random_state = estimator.seed
        model.fit(features, truth)
    except Exception as error:  # it is the lab's own code and settings
        raise Refusal(
            f"{estimator} could not be fitted on a fold of {len(truth)} rows and "
            f"{features.shape[1]} features: {_first_sentence(error)}.",
            "Change {estimator} or {features}.",
            code="bad-estimator",
        ) from error
    return getattr(model, "best_estimator_", model)


def _check_no_stored_rows(model: Any) -> None:
    for part in parts_of(model):
        for name in filter(STORED_ROWS.get, vars(part)):
            raise Refusal(
                f"{type(part).__name__} stores training rows (its {STORED_ROWS[name]}), and a "
                "group's bundle may hold nothing of a participant.",
                "Give an {estimator} that keeps only coefficients or trees, such as a linear "
                "model, a perceptron or a forest.",
                code="stores-training-rows",
            )


def _not_exportable(estimator: Estimator, cause: str) -> Refusal:
    return Refusal(
        f"{estimator} cannot be written into a bundle: {cause}.",
        "Build {estimator} from scalers, PCA, linear and logistic models, perceptrons, forests "
        "and gradient boosting.",
        code="bad-estimator",
    )


def _first_sentence(error: object) -> str:
    return " ".join(str(error).split()).split(". ")[0].rstrip(".")[:300] or type(error).__name__
