"""Another scanner's features, moved to where the parent's reference population had them.

Ten people cannot fit a model, but they can tell how a scanner shifts and stretches each feature.
The parent holds what that takes: its kernel's centres were drawn around each class's mean.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import compose, load_from_string, numpy_helper

from mepat.assays.gum.vocabulary import ORDERED
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.validation.dataset import Dataset
from mepat_protocol.bundle import Classifier, Stage
from mepat_protocol.graph import INPUT, OUTPUT

STRETCH_SD = 0.07  # how far a scanner is expected to stretch a feature, before any data
STRETCH_LIMITS = (0.5, 2.0)
TINY = 1e-12


def _expressions(model: Stage) -> Iterator[tuple[Any, ...]]:
    """Each node as (operator, *operands). An operand is INPUT, a constant or such a tuple."""
    graph = load_from_string(model.onnx).graph
    known: dict[str, Any] = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    for node in graph.node:
        known[node.output[0]] = (node.op_type, *(known.get(name, name) for name in node.input))
        yield known[node.output[0]]


def _kernel_constants(expression: tuple[Any, ...]) -> tuple[Any, ...] | None:
    """Of the default method's scaled features times −2 · centres; None for any other expression."""
    match expression:
        case ("MatMul", ("Mul", ("Min", ("Max", standard, _), _), weights), np.ndarray() as matrix):
            match standard:
                case ("Div", ("Sub", ("Add", ("Log", shifted), _), mean), sd):
                    match shifted:
                        case ("Add", ("Mul", str() | ("MatMul", str(), _), logged), floors):
                            found = matrix.T / -2, logged, floors, mean, sd, weights
                            return found if matrix.shape[1] > 1 else None
    return None


@dataclass(frozen=True)
class Reference:
    """The parent's classes, on its scale of log(feature + floor) where `logged` is 1."""

    names: tuple[str, ...]  # the model's inputs: the features of one side, or of each in turn
    logged: NDArray[Any]
    floors: NDArray[Any]
    classes: NDArray[Any]
    means: NDArray[Any]  # a row for each class
    variances: NDArray[Any]

    @classmethod
    def of(cls, parent: Classifier) -> "Reference | None":
        """None unless the default method made the classifier."""
        model, classes = parent.stages[0], np.array(parent.decision.numbers("strokes"))
        kernels = [found for each in _expressions(model) if (found := _kernel_constants(each))]
        if (len(parent.stages), parent.decision.name) != (1, ORDERED.name) or not kernels:
            return None
        centres, *rows = kernels[0]
        width = len(model.inputs) / len(kernels)  # each side has a copy of the kernel
        whole = all(getattr(row, "shape", None) == (1, width) for row in rows)
        if not whole or len(centres) % len(classes) or not np.all(rows[-1]):
            return None
        logged, floors, mean, sd, weights = (row[0] for row in rows)
        centres = centres.reshape(len(classes), -1, len(mean)) / weights * sd + mean
        variances = centres.var(axis=1) + TINY
        return cls(model.inputs, logged, floors, classes, centres.mean(axis=1), variances)

    def covers(self, strokes: NDArray[Any]) -> NDArray[Any]:
        """Which stroke counts lie within the calibrated ones."""
        return (self.classes[0] <= strokes) & (strokes <= self.classes[-1])

    def compare(self, local: Dataset) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """Each side's features, the parent's means at its strokes, and its scatter around those."""
        features = local.select(self.names).features.reshape(-1, len(self.logged))
        strokes = local.truth.repeat(len(features) // len(local))
        scaled = np.log(features * self.logged + self.floors) + features * (1 - self.logged)
        means, variances = (
            np.column_stack([np.interp(strokes, self.classes, each) for each in table.T])
            for table in (self.means, self.variances)
        )
        return scaled, means, np.sqrt(variances.mean(axis=0))

    def shift(self, local: Dataset) -> float:
        """The largest move of a feature's mean, in standard deviations among healthy people."""
        found, expected, scatter = self.compare(local)
        return float(np.abs((found - expected).mean(axis=0) / scatter).max())


def linear_correction(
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
    [model], correction = parent.stages, linear_correction(*reference.compare(training))
    logged, floors, slope, offset = (
        np.resize(each, len(model.inputs))  # the same for each side
        for each in (reference.logged, reference.floors, *correction)
    )

    def formula(x: Tensor) -> Tensor:
        logarithm = (x * logged + floors).apply("Log")
        as_logged = (logarithm * slope + offset * logged).apply("Exp") - floors
        features = as_logged * logged + (x * slope + offset) * (1 - logged)
        # The parent's graph follows as it is, under other names, and reads what was just computed.
        graph = compose.add_prefix_graph(load_from_string(model.onnx).graph, "parent_")
        features.graph.node[-1].output[0] = f"parent_{INPUT}"
        features.graph.node.extend(graph.node)
        features.graph.initializer.extend(graph.initializer)
        return Tensor(features.graph, f"parent_{OUTPUT}")

    return replace(parent, stages=(stage(model.name, model.inputs, model.outputs, formula),))
