"""Formulas for the scikit-learn parts that skl2onnx cannot write exactly, or in doubles.

Each gives what skl2onnx's converter would: a regressor's prediction, a classifier's probabilities
or, where it has none, its decision values, and a transformer's columns.
"""

import functools
from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import RidgeClassifier, RidgeClassifierCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    PolynomialFeatures,
    PowerTransformer,
)
from sklearn.svm import SVC, LinearSVC, NuSVC

from mepat_calibrations.export import forests
from mepat_calibrations.export.formulas import Tensor

Converter = Callable[[Any, Tensor], Tensor]
HUGE = 1e100


def converter_of(part: object) -> Converter | None:
    """The formula for a fitted part, or None where skl2onnx's own converter serves."""
    return next((each for kinds, each in _CONVERTERS.items() if isinstance(part, kinds)), None)


def is_positive(x: Tensor) -> Tensor:
    """1 where a value is above 0, and else 0."""
    return (x * HUGE).clip(0, 1)


def _squared_distances(x: Tensor, rows: NDArray[Any]) -> Tensor:
    centre = rows.mean(axis=0)  # taken out first, so that little cancels
    x, rows = x - centre, rows - centre
    return (x @ (-2 * rows.T) + (rows**2).sum(axis=1) + (x * x).sum()).apply("Relu")


def _for_each_class(decision: Tensor) -> Tensor:
    return decision * [-1, 1] if decision.width == 1 else decision


def _linear_decision(model: Any, x: Tensor) -> Tensor:
    return _for_each_class(x @ np.atleast_2d(model.coef_).T + model.intercept_)


def _discriminant(model: Any, x: Tensor) -> Tensor:
    values = _linear_decision(model, x)
    return values.apply("Sigmoid") if values.width == 2 else values.softmax(np.eye(values.width))


def _min_max(step: Any, x: Tensor) -> Tensor:
    x = x * step.scale_ + step.min_  # in scikit-learn's order, for the same last bit
    return x.clip(*step.feature_range) if step.clip else x


def _polynomial(step: Any, x: Tensor) -> Tensor:
    with_one = x.apply("Concat", (x - x).sum() + 1)
    degree = step.powers_.sum(axis=1).max()
    factors = [
        np.repeat(np.arange(x.width + 1), [*row, degree - row.sum()]) for row in step.powers_
    ]
    return functools.reduce(Tensor.__mul__, map(with_one.columns, np.transpose(factors)))


def _naive_bayes(model: Any, x: Tensor) -> Tensor:
    logs = [
        ((x - mean) * (x - mean)) @ (-0.5 / variance) - np.log(variance).sum() / 2
        for mean, variance in zip(model.theta_, model.var_, strict=True)
    ]
    joint = logs[0].apply("Concat", *logs[1:]) + np.log(model.class_prior_)
    return joint.softmax(np.eye(len(logs)))


def _function(step: Any, x: Tensor) -> Tensor:
    if step.func is None:
        return x
    operator = {np.log: "Log", np.log1p: "Log", np.sqrt: "Sqrt", np.abs: "Abs"}.get(step.func)
    if operator is None:
        raise NotImplementedError("a function other than numpy's log, log1p, sqrt and abs")
    return (x + 1 if step.func is np.log1p else x).apply(operator)


def _power(step: Any, x: Tensor) -> Tensor:
    def box_cox(values: Tensor, powers: NDArray[Any]) -> Tensor:
        powers = np.where(np.abs(powers) < 1e-9, 1e-9, powers)
        return ((values.apply("Log") * powers).apply("Exp") - 1) / powers

    if step.method == "box-cox":
        x = box_cox(x, step.lambdas_)
    else:
        above, below = x.apply("Relu") + 1, (-x).apply("Relu") + 1
        x = box_cox(above, step.lambdas_) - box_cox(below, 2 - step.lambdas_)
    return (x - step._scaler.mean_) / step._scaler.scale_ if step.standardize else x


def _support_vectors(model: Any, x: Tensor) -> Tensor:
    if hasattr(model, "predict_proba") or model.kernel not in ("linear", "rbf"):
        raise NotImplementedError("probability=True, or a kernel other than 'linear' and 'rbf'")
    vectors, count = model.support_vectors_, len(model.classes_)
    if model.kernel == "linear":
        kernel = x @ vectors.T
    else:
        kernel = (_squared_distances(x, vectors) * -model._gamma).apply("Exp")
    if count == 2:
        return _for_each_class(kernel @ model.dual_coef_.T + model.intercept_)
    # One machine for each pair of classes. A class gets its votes, and its margins to break ties.
    owner, pairs = np.repeat(np.arange(count), model.n_support_), [*combinations(range(count), 2)]
    dual = model.dual_coef_
    weights = [dual[b - 1] * (owner == a) + dual[a] * (owner == b) for a, b in pairs]
    margins = kernel @ np.transpose(weights) + model.intercept_
    first, second = np.eye(count)[np.transpose(pairs)]
    votes = is_positive(-margins) @ (second - first) + first.sum(axis=0)
    sums = margins @ (first - second)
    return votes + sums / ((sums.apply("Abs") + 1) * 3)


def _neighbours(model: Any, x: Tensor) -> Tensor:
    if model.effective_metric_ != "euclidean" or model.weights != "uniform":
        raise NotImplementedError("neighbours that are weighted, or not by Euclidean distance")
    left = distances = _squared_distances(x, model._fit_X)
    for _ in range(model.n_neighbors):
        reach = -(-left).apply("ReduceMax")
        left += (-is_positive(left - reach) + 1) * HUGE
    votes = (-is_positive(distances - reach) + 1) @ np.eye(len(model.classes_))[model._y]
    return votes / votes.sum()


_CONVERTERS: dict[Any, Converter] = {
    forests.AVERAGED: forests.averaged,
    forests.BOOSTED: forests.boosted,
    forests.BINNED: forests.binned,
    (RidgeClassifier, RidgeClassifierCV, LinearSVC): _linear_decision,
    LinearDiscriminantAnalysis: _discriminant,
    MinMaxScaler: _min_max,
    PolynomialFeatures: _polynomial,
    GaussianNB: _naive_bayes,
    FunctionTransformer: _function,
    PowerTransformer: _power,
    (SVC, NuSVC): _support_vectors,
    KNeighborsClassifier: _neighbours,
}
