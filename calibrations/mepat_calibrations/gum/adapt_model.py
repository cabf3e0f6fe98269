"""Another scanner's features, moved to where the parent's reference population had them.

Ten people cannot fit a model, but they can tell how a scanner shifts and stretches each feature.
The parent holds what that takes: its kernel's centres were drawn around each class's mean.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, numpy_helper

from mepat.gum.vocabulary import ORDERED
from mepat_calibrations.export import Tensor, stage
from mepat_calibrations.gum.dataset import Dataset
from mepat_calibrations.gum.domain import fit_domain
from mepat_protocol.bundle import Classifier, Stage
from mepat_protocol.errors import Refusal
from mepat_protocol.graph import INPUT, OUTPUT

# The operators with which the default method's stage begins: logarithms, scaling and weights.
OPENING = ["Mul", "Add", "Log", "Mul", "Add", "Sub", "Div", "Max", "Min", "Mul"]
STRETCH_SD = 0.15  # how far a scanner is expected to stretch a feature, before any data
STRETCH_LIMITS = (0.5, 2.0)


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

    logged: NDArray[Any]
    floors: NDArray[Any]
    classes: NDArray[Any]
    means: NDArray[Any]  # a row for each class

    @classmethod
    def of(cls, parent: Classifier) -> "Reference":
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
        ):
            raise Refusal(
                "Only a bundle that mepat's default method calibrated can be adapted. Use one, or "
                "make a bundle of your own with `mepat calibrate`."
            )
        logged, floors, mean, spread, weights = (row[0] for row in rows)
        centres = (kernels[0].T / -2).reshape(len(classes), -1, len(mean))
        return cls(logged, floors, classes, centres.mean(axis=1) / weights * spread + mean)

    def scaled(self, features: NDArray[Any]) -> NDArray[Any]:
        return np.log(features * self.logged + self.floors) + features * (1 - self.logged)

    def expected(self, strokes: NDArray[Any]) -> NDArray[Any]:
        """The mean features at each number of strokes."""
        return np.column_stack([np.interp(strokes, self.classes, each) for each in self.means.T])


def shifts(local: NDArray[Any], expected: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each column, the slope and offset that take `local` to `expected`.

    The stretch is the slope of local on expected, shrunk towards 1 by its standard error.
    """
    own, reference = local - local.mean(axis=0), expected - expected.mean(axis=0)
    differences, range_ = own - reference, (reference**2).sum(axis=0)
    prior = differences.var(axis=0) / STRETCH_SD**2 + 1e-12
    stretch = 1 + (reference * differences).sum(axis=0) / (range_ + prior)
    slope = 1 / stretch.clip(*STRETCH_LIMITS)
    return slope, expected.mean(axis=0) - slope * local.mean(axis=0)


def fit_adapted(training: Dataset, parent: Classifier) -> Classifier:
    """The parent's model, decision and healthy bands, behind a correction of each feature."""
    reference, [model] = Reference.of(parent), parent.stages
    local = reference.scaled(training.columns(model.inputs))
    slope, offset = shifts(local, reference.expected(training.strokes))
    logged, floors = reference.logged, reference.floors

    def formula(x: Tensor) -> Tensor:
        logarithm = (x * logged + floors).apply("Log")
        as_logged = (logarithm * slope + offset * logged).apply("Exp") - floors
        tensors = {INPUT: as_logged * logged + (x * slope + offset) * (1 - logged)}
        for operator, operands, result in _operations(model):
            first, *others = (tensors[each] if isinstance(each, str) else each for each in operands)
            tensors[result] = first.apply(operator, *others)
        return tensors[OUTPUT]

    return replace(
        parent,
        stages=(stage(model.name, model.inputs, model.outputs, formula),),
        domain=fit_domain(training, with_area=True),
    )
