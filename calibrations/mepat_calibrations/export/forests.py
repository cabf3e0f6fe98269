"""scikit-learn's trees, forests and gradient boosting as one TreeEnsemble of doubles.

skl2onnx's own converters round thresholds and leaves to float32, which moves splits and loses the
fifth decimal of a meal's grams. These stand in for them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import numpy_helper
from sklearn import ensemble, tree
from sklearn.base import is_classifier

from mepat_calibrations.export.formulas import Tensor

AVERAGED = (
    tree.DecisionTreeRegressor,
    tree.DecisionTreeClassifier,
    ensemble.RandomForestRegressor,
    ensemble.RandomForestClassifier,
    ensemble.ExtraTreesRegressor,
    ensemble.ExtraTreesClassifier,
)
BOOSTED = (ensemble.GradientBoostingRegressor, ensemble.GradientBoostingClassifier)
BINNED = (ensemble.HistGradientBoostingRegressor, ensemble.HistGradientBoostingClassifier)
# A binned threshold can equal a row's value, so the last digits of a product must not decide.
# After a mere scaler they must: a count halfway between two rows' goes the way that it was rounded.
ROUNDING = 1e-12


@dataclass(frozen=True)
class Tree:
    """Arrays over a tree's nodes, the root first. A row goes left if feature ≤ threshold."""

    is_leaf: NDArray[Any]
    feature: NDArray[Any]
    threshold: NDArray[Any]
    left: NDArray[Any]
    right: NDArray[Any]
    value: NDArray[Any]  # what a leaf adds to the score in column `target`
    target: int


def double_thresholds(thresholds: NDArray[Any]) -> NDArray[Any]:
    """For each t, the greatest double x with float32(x) ≤ t, which is scikit-learn's test."""
    nearest = thresholds.astype(np.float32)
    below = np.where(nearest > thresholds, np.nextafter(nearest, np.float32(-np.inf)), nearest)
    halfway = (below.astype(float) + np.nextafter(below, np.float32(np.inf))) / 2
    return np.where(halfway.astype(np.float32) == below, halfway, np.nextafter(halfway, -np.inf))


def averaged(model: Any, x: Tensor) -> Tensor:
    """A tree's or forest's prediction, or its probability of each class."""
    members = getattr(model, "estimators_", [model])
    count = len(model.classes_) if is_classifier(model) else 1
    columns = range(1 if count > 1 else 0, count)  # the first class gets what the others leave
    trees = [
        _grown(each, column, target, 1 / len(members))
        for each in members
        for target, column in enumerate(columns)
    ]
    scores = summed(trees, len(columns), x)
    return scores if count == 1 else (-scores.sum() + 1).apply("Concat", scores)


def boosted(model: Any, x: Tensor) -> Tensor:
    """Gradient boosting's prediction, or its probability of each class."""
    if model.init not in (None, "zero"):
        raise NotImplementedError("gradient boosting that starts from another estimator")
    trees = [
        _grown(each, 0, target, model.learning_rate)
        for iteration in model.estimators_
        for target, each in enumerate(iteration)
    ]
    start = model._raw_predict_init(np.zeros((1, model.n_features_in_)))
    return _linked(model, summed(trees, start.size, x) + start)


def binned(model: Any, x: Tensor) -> Tensor:
    """Histogram gradient boosting's prediction, or its probability of each class."""
    if model.is_categorical_ is not None:
        raise NotImplementedError("categorical features")
    trees, rounding = [], 0 if x.exact else ROUNDING
    for iteration in model._predictors:
        for target, nodes in enumerate(each.nodes for each in iteration):
            threshold = nodes["num_threshold"] + rounding * np.abs(nodes["num_threshold"])
            parts = (nodes["feature_idx"], threshold, nodes["left"], nodes["right"], nodes["value"])
            trees.append(Tree(nodes["is_leaf"] > 0, *parts, target))
    start = model._baseline_prediction
    return _linked(model, summed(trees, start.size, x) + start)


def leaf_sizes(part: Any) -> list[int]:
    """How many training rows each leaf of a fitted tree or boosted model holds; else nothing."""
    if isinstance(part, BINNED):
        nodes = np.concatenate([each.nodes for iteration in part._predictors for each in iteration])
        return nodes["count"][nodes["is_leaf"] > 0].tolist()
    members = part.estimators_.ravel() if isinstance(part, BOOSTED) else [part]
    trees = [each.tree_ for each in members if hasattr(each, "tree_")]
    return [n for each in trees for n in each.n_node_samples[each.children_left < 0].tolist()]


def _grown(member: Any, column: int, target: int, weight: float) -> Tree:
    nodes = member.tree_
    left, right, values = nodes.children_left, nodes.children_right, nodes.value[:, 0, column]
    thresholds = double_thresholds(nodes.threshold)
    return Tree(left < 0, nodes.feature, thresholds, left, right, values * weight, target)


def _linked(model: Any, raw: Tensor) -> Tensor:
    if not is_classifier(model):
        return raw.apply("Exp") if model.loss in ("poisson", "gamma") else raw
    if raw.width > 1:
        return raw.softmax(np.eye(raw.width))
    return (raw * [-1, 1] * (2 if model.loss == "exponential" else 1)).apply("Sigmoid")


def summed(trees: Sequence[Tree], targets: int, x: Tensor) -> Tensor:
    """For each of `targets` columns, the sum of the leaves that a row reaches."""
    constant = np.zeros(targets)
    for each in trees:
        constant[each.target] += each.value[0] * each.is_leaf[0]
    # A tree would turn a NaN into an answer. This term hands it on, to be refused.
    total = (x - x).sum() + constant
    if splitting := [each for each in trees if not each.is_leaf[0]]:
        total += x.trees(n_targets=targets, **_attributes(splitting))
    return total


def _attributes(trees: Sequence[Tree]) -> dict[str, Any]:
    def joined(name: str) -> NDArray[Any]:
        return np.concatenate([getattr(each, name) for each in trees])

    sizes = [len(each.is_leaf) for each in trees]
    roots, is_leaf = np.cumsum([0, *sizes[:-1]]), joined("is_leaf")
    left, right = (joined(side) + np.repeat(roots, sizes) for side in ("left", "right"))
    # A root's two branch ids must differ, though splits and leaves are counted apart. So the roots
    # take the lowest ids of splits, and their lone leaves the lowest of leaves.
    early = np.zeros(len(is_leaf), bool)
    lopsided = roots[is_leaf[left[roots]] != is_leaf[right[roots]]]
    early[roots] = early[np.where(is_leaf[left], left, right)[lopsided]] = True
    order, ids = np.argsort(~early, kind="stable"), np.empty(len(is_leaf), int)
    splits, leaves = order[~is_leaf[order]], order[is_leaf[order]]
    ids[splits], ids[leaves] = np.arange(len(splits)), np.arange(len(leaves))
    lists = {
        "tree_roots": ids[roots],
        "nodes_featureids": joined("feature")[splits],
        "nodes_trueleafs": is_leaf[left[splits]],
        "nodes_truenodeids": ids[left[splits]],
        "nodes_falseleafs": is_leaf[right[splits]],
        "nodes_falsenodeids": ids[right[splits]],
        "leaf_targetids": np.repeat([each.target for each in trees], sizes)[leaves],
    }
    tensors = {
        "nodes_modes": np.zeros(len(splits), np.uint8),
        "nodes_splits": joined("threshold")[splits],
        "leaf_weights": joined("value")[leaves],
    }
    return {name: each.astype(int).tolist() for name, each in lists.items()} | {
        name: numpy_helper.from_array(each) for name, each in tensors.items()
    }
