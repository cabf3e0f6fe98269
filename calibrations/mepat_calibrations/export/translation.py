"""A fitted scikit-learn estimator, exported by skl2onnx and put into the operators of a bundle.

skl2onnx writes labels, casts, reshapes and integer tensors, whose sizes a loader could not bound.
Only the nodes that lead to the scores are kept, each as a formula on matrices of doubles.
"""

import functools
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper
from onnx.reference import ReferenceEvaluator
from skl2onnx import convert_sklearn
from skl2onnx.common.data_types import DoubleTensorType
from skl2onnx.common.exceptions import MissingConverter, MissingShapeCalculator
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer

from mepat_calibrations.export.converters import converter_of, is_positive
from mepat_calibrations.export.formulas import Tensor
from mepat_protocol.graph import BINARY, INPUT, OPSET, UNARY
from mepat_protocol.onnx_fields import DOUBLE

OWN = "mepat"  # the domain of a node that stands for one of `converters`
# These hold float32 constants. Without them, skl2onnx writes the same as arithmetic in doubles.
SINGLE_PRECISION = {"LinearClassifier", "LinearRegressor", "Normalizer", "Scaler"}
UNCHANGED = ("Identity", "Flatten", "Reshape", "ZipMap")  # each unit keeps its row


def parts_of(value: object) -> Iterator[Any]:
    """An estimator and every estimator within it, fitted or not."""
    if isinstance(value, BaseEstimator):
        yield value
    if type(value).__module__.startswith("sklearn.") or isinstance(value, BaseEstimator):
        value = getattr(value, "__dict__", None)
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from parts_of(each)


def translated(model: Any, x: Tensor) -> Tensor:
    """The fitted model's prediction, its score for each class, or the columns it makes of `x`.

    Raises an error that names what cannot be exported.
    """
    if isinstance(model, Pipeline):
        for _, step in model.steps:
            x = x if step in (None, "passthrough") else translated(step, x)
        return x
    try:
        return _converted(model, x)
    except (MissingConverter, MissingShapeCalculator) as error:
        raise ValueError(
            f"skl2onnx does not know {type(model).__name__}, or a part of it"
        ) from error
    except NotImplementedError as error:
        raise ValueError(f"{type(model).__name__} uses {error}") from error


def _converted(model: Any, x: Tensor) -> Tensor:
    own: list[Callable[[Tensor], Tensor]] = []
    converters = {type(part): each for part in parts_of(model) if (each := converter_of(part))}

    def stand_in(_: Any, operator: Any, container: Any) -> None:
        inputs, outputs = operator.input_full_names, operator.output_full_names
        container.add_node("Part", inputs, outputs, op_domain=OWN, op_version=1, part=len(own))
        part = operator.raw_operator
        own.append(functools.partial(converters[type(part)], part))

    with warnings.catch_warnings(action="ignore"):  # of scikit-learn's names that skl2onnx reads
        graph = convert_sklearn(
            model,
            initial_types=[(INPUT, DoubleTensorType([None, x.width]))],
            target_opset={"": OPSET, "ai.onnx.ml": 3, OWN: 1},
            black_op=SINGLE_PRECISION,
            custom_shape_calculators={FunctionTransformer: _same_shape},
            custom_conversion_functions=dict.fromkeys(converters, stand_in),
        ).graph
    return _formula(graph, own, x)


def _same_shape(operator: Any) -> None:
    operator.outputs[0].type = operator.inputs[0].type


def _formula(graph: Any, own: list[Any], x: Tensor) -> Tensor:
    needed, nodes = {graph.output[-1].name}, []  # a classifier's first output is its label
    for node in reversed(graph.node):
        if needed.intersection(node.output):
            needed.update(node.input)
            nodes.append(node)
    values: dict[str, Any] = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    values[INPUT] = x
    for node in reversed(nodes):
        operands = [values[name] if name else None for name in node.input]
        if needed.intersection(node.output[:-1]):
            raise NotImplementedError("the vote of a classifier within another")
        if node.domain == OWN:
            result = own[node.attribute[0].i](*operands)
        elif any(isinstance(each, Tensor) for each in operands):
            result = _node(node, *operands)
        else:
            [result] = ReferenceEvaluator(node).run(None, {k: values[k] for k in node.input})
        values[node.output[-1]] = result
    return values[graph.output[-1].name]


def _node(node: NodeProto, first: Any, *others: Any) -> Tensor:
    operator = node.op_type
    given = {each.name: helper.get_attribute_value(each) for each in node.attribute}
    if not isinstance(first, Tensor):  # a constant: give it a row for each unit
        computed = next(each for each in others if isinstance(each, Tensor))
        first = (computed - computed).sum() + first
    if operator in UNCHANGED or (operator == "Cast" and given["to"] == DOUBLE):
        return first
    if operator == "Cast" and given["to"] == TensorProto.BOOL:
        return is_positive(first.apply("Abs"))
    if operator == "Imputer" and np.isnan(given["replaced_value_float"]):
        return first  # a stage is only given finite features
    if operator in (*UNARY, *BINARY, "Concat"):
        return first.apply(operator, *others)
    if operator in _FORMULAS:
        return _FORMULAS[operator](first, *others)
    raise NotImplementedError(f"the ONNX operator {operator}, which the format lacks")


_FORMULAS: dict[str, Callable[..., Tensor]] = {
    "ArrayFeatureExtractor": Tensor.columns,
    "Clip": Tensor.clip,
    "MatMul": Tensor.__matmul__,
    "Not": lambda x: -x + 1,
    "Reciprocal": lambda x: (x - x + 1) / x,
    "ReduceMean": lambda x: x.sum() / x.width,
    "ReduceSum": lambda x, *_: x.sum(),
    "ReduceSumSquare": lambda x: (x * x).sum(),
    "Softmax": lambda x: x.softmax(np.eye(x.width)),
    "Sum": lambda *terms: functools.reduce(Tensor.__add__, terms),
}
