"""Another scanner's features, moved to where the parent's reference population had them.

Ten people cannot fit a model, but they can tell how a scanner shifts and stretches each feature.
The parent holds what that takes: its kernel's centres were drawn around each class's mean.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, numpy_helper

from mepat.assays.gum.vocabulary import ORDERED
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.gum.dataset import Dataset
from mepat_protocol.bundle import Classifier, Stage
from mepat_protocol.graph import INPUT, OUTPUT

# The operators with which the default method's stage begins: logarithms, scaling and weights.
OPENING = ["Mul", "Add", "Log", "Mul", "Add", "Sub", "Div", "Max", "Min", "Mul"]
STRETCH_SD = 0.07  # how far a scanner is expected to stretch a feature, before any data
STRETCH_LIMITS = (0.5, 2.0)
TINY = 1e-12


def _operations(model: Stage) -> list[tuple[str, list[Any], str]]:
    """Each node's operator, operands (a tensor's name, or a constant) and result."""
    graph = ModelProto.FromString(model.onnx).graph
    constants = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    return [
        (node.op_type, [constants.get(name, name) for name in node.input], node.output[0])
        for node in graph.node
    ]


@dataclass(frozen=True)
class Reference:
    """The parent's classes, on its scale of log(feature + floor) where `logged` is 1."""

    names: tuple[str, ...]
    logged: NDArray[Any]
    floors: NDArray[Any]
    classes: NDArray[Any]
    means: NDArray[Any]  # a row for each class
    variances: NDArray[Any]

    @classmethod
    def of(cls, parent: Classifier) -> "Reference | None":
        """None unless the default method made the classifier."""
        model, classes = parent.stages[0], np.array(parent.decision.numbers("strokes"))
        operations = _operations(model)
        constants = [operands[-1] for _, operands, _ in operations]
        kernels = [c for c in constants if np.ndim(c) == 2 and min(c.shape) > 1]
        rows = [constants[index] for index in (0, 1, 5, 6, 9) if index < len(constants)]
        if not (
            (len(parent.stages), parent.decision.name) == (1, ORDERED.name)
            and [operator for operator, _, _ in operations[: len(OPENING)]] == OPENING
            and all(np.shape(row) == (1, len(model.inputs)) for row in rows)
            and kernels
            and len(kernels[0]) == len(model.inputs)
            and kernels[0].shape[1] % len(classes) == 0
            and np.all(rows[-1])
            and all(isinstance(operands[0], str) for _, operands, _ in operations)
        ):
            return None
        logged, floors, mean, spread, weights = (row[0] for row in rows)
        centres = (kernels[0].T / -2).reshape(len(classes), -1, len(mean)) / weights * spread + mean
        variances = centres.var(axis=1) + TINY
        return cls(model.inputs, logged, floors, classes, centres.mean(axis=1), variances)

    def covers(self, strokes: NDArray[Any]) -> NDArray[Any]:
        return (self.classes[0] <= strokes) & (strokes <= self.classes[-1])

    def beside(self, local: Dataset) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """Local features, the parent's means at the same strokes, and its scatter around those."""
        features = local.columns(self.names)
        scaled = np.log(features * self.logged + self.floors) + features * (1 - self.logged)
        means, variances = (
            np.column_stack([np.interp(local.strokes, self.classes, each) for each in table.T])
            for table in (self.means, self.variances)
        )
        return scaled, means, np.sqrt(variances.mean(axis=0))

    def shift(self, local: Dataset) -> float:
        """The largest move of a feature's mean, in standard deviations among healthy people."""
        found, expected, scatter = self.beside(local)
        return float(np.abs((found - expected).mean(axis=0) / scatter).max())


def correction(
    local: NDArray[Any], expected: NDArray[Any], scatter: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each column, the slope and offset that take `local` to `expected`.

    The stretch is the slope of local on expected, shrunk towards 1 by its standard error. A feature
    that then scatters more than the parent's did, as one that a scanner clips, is damped to match.
    """
    own, reference = local - local.mean(axis=0), expected - expected.mean(axis=0)
    differences, range_ = own - reference, (reference**2).sum(axis=0)
    prior = differences.var(axis=0) / STRETCH_SD**2 + TINY
    stretch = 1 + (reference * differences).sum(axis=0) / (range_ + prior)
    slope = 1 / stretch.clip(*STRETCH_LIMITS)
    slope *= scatter / np.maximum((own * slope - reference).std(axis=0), scatter)
    return slope, expected.mean(axis=0) - slope * local.mean(axis=0)


def corrected(training: Dataset, parent: Classifier, reference: Reference) -> Classifier:
    """The parent's model, decision and healthy bands, behind a correction of each feature."""
    [model], logged, floors = parent.stages, reference.logged, reference.floors
    slope, offset = correction(*reference.beside(training))

    def formula(x: Tensor) -> Tensor:
        logarithm = (x * logged + floors).apply("Log")
        as_logged = (logarithm * slope + offset * logged).apply("Exp") - floors
        tensors = {INPUT: as_logged * logged + (x * slope + offset) * (1 - logged)}
        for operator, [first, *others], result in _operations(model):
            operands = (tensors[each] if isinstance(each, str) else each for each in others)
            tensors[result] = tensors[first].apply(operator, *operands)
        return tensors[OUTPUT]

    return replace(parent, stages=(stage(model.name, model.inputs, model.outputs, formula),))
