"""The part of ONNX that a stage may use, checked before any model is run.

The messages below declare only the fields that are allowed. Everything else (external data,
subgraphs, functions, other domains) arrives as an unknown field, and is refused as such.
"""

import functools
from collections.abc import Iterator
from typing import Any

from google.protobuf import descriptor_pb2, message_factory
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import DecodeError

from mepat_protocol import limits
from mepat_protocol.bundle import Stage
from mepat_protocol.errors import Problem

OPSET, IR_VERSION, DOUBLE = 17, 8, 11
INPUT, OUTPUT, ROWS = "features", "scores", "rows"

UNARY = ("Abs", "Exp", "Log", "Neg", "Relu", "Sigmoid", "Sin", "Sqrt", "Tanh")
BINARY = ("Add", "Sub", "Mul", "Div", "Min", "Max")
ATTRIBUTES: dict[str, dict[str, Any]] = {"Concat": {"axis": 1}, "ReduceMax": {"axes": [1]}}
OPERATORS = (*UNARY, *BINARY, "MatMul", *ATTRIBUTES)

# Field numbers are those of onnx.proto. A star marks a repeated field.
MESSAGES = {
    "Model": {"ir_version": (1, "int"), "graph": (7, "Graph"), "opset_import": (8, "*Opset")},
    "Opset": {"domain": (1, "bytes"), "version": (2, "int")},
    "Graph": {
        "node": (1, "*Node"),
        "name": (2, "bytes"),
        "initializer": (5, "*Tensor"),
        "input": (11, "*Value"),
        "output": (12, "*Value"),
    },
    "Node": {
        "input": (1, "*bytes"),
        "output": (2, "*bytes"),
        "name": (3, "bytes"),
        "op_type": (4, "bytes"),
        "attribute": (5, "*Attribute"),
    },
    "Attribute": {"name": (1, "bytes"), "i": (3, "int"), "ints": (8, "*int"), "type": (20, "int")},
    "Tensor": {
        "dims": (1, "*int"),
        "data_type": (2, "int"),
        "name": (8, "bytes"),
        "raw_data": (9, "bytes"),
    },
    "Value": {"name": (1, "bytes"), "type": (2, "Type")},
    "Type": {"tensor_type": (1, "TensorType")},
    "TensorType": {"elem_type": (1, "int"), "shape": (2, "Shape")},
    "Shape": {"dim": (1, "*Dimension")},
    "Dimension": {"dim_value": (1, "int"), "dim_param": (2, "bytes")},
}

Shape = tuple[int | None, int]  # None stands for the number of units


class _BadModel(Exception):
    """Holds a problem's code and message."""


def graph_problems(*stages: Stage) -> Iterator[Problem]:
    """The rules that the stages' models break. Limits on work hold for all stages together."""
    columns = products = 0
    for stage in stages:
        try:
            cost = _cost(_parse(stage.onnx), len(stage.inputs), len(stage.outputs))
            columns, products = columns + cost[0], products + cost[1]
            if columns > limits.CASCADE_COLUMNS or products > limits.CASCADE_PRODUCTS:
                raise _BadModel("model-size", "takes the cascade over its limit on work")
        except _BadModel as fault:
            code, message = fault.args
            yield Problem(code, f"the model of stage '{stage.name}' {message}.", stage.line)


@functools.cache
def _model_class() -> Any:
    field = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="stage.proto", package="stage")
    scalars = {"int": field.TYPE_INT64, "bytes": field.TYPE_BYTES}
    for message, fields in MESSAGES.items():
        declared = file.message_type.add(name=message)
        for name, (number, kind) in fields.items():
            label = field.LABEL_REPEATED if kind.startswith("*") else field.LABEL_OPTIONAL
            added = declared.field.add(name=name, number=number, label=label)
            added.type = scalars.get(kind.lstrip("*"), field.TYPE_MESSAGE)
            if added.type == field.TYPE_MESSAGE:
                added.type_name = f".stage.{kind.lstrip('*')}"
    return message_factory.GetMessages([file], DescriptorPool())["stage.Model"]


def _parse(data: bytes) -> Any:
    if len(data) > limits.MODEL_BYTES:
        raise _BadModel("model-size", f"is over {limits.MODEL_BYTES:,} bytes")
    try:
        model = _model_class().FromString(data)
    except DecodeError as error:
        raise _BadModel("model", "is not ONNX") from error
    whole = model.ByteSize()
    model.DiscardUnknownFields()
    if model.ByteSize() != whole:
        raise _BadModel(
            "model-field", "holds external data, a subgraph, a function or other extras"
        )
    opsets = [(opset.domain, opset.version) for opset in model.opset_import]
    if model.ir_version != IR_VERSION or opsets != [(b"", OPSET)]:
        raise _BadModel("model", f"must have IR version {IR_VERSION} and opset {OPSET} alone")
    if max(len(model.graph.node), len(model.graph.initializer)) > limits.MODEL_NODES:
        raise _BadModel("model-size", f"has over {limits.MODEL_NODES} nodes or constants")
    return model.graph


def _cost(graph: Any, inputs: int, outputs: int) -> tuple[int, int]:
    """Check every shape; the columns that are computed, and the products in MatMul, for a unit."""
    for values, name, columns in ((graph.input, INPUT, inputs), (graph.output, OUTPUT, outputs)):
        if [_declared(value) for value in values] != [(name.encode(), DOUBLE, [0, columns])]:
            raise _BadModel("model-shape", f"must declare '{name}' as {columns} columns of doubles")
    shapes: dict[bytes, Shape] = {INPUT.encode(): (None, inputs)}

    def define(names: list[bytes], shape: Shape) -> None:
        if len(names) != 1 or names[0] in shapes:
            raise _BadModel("model", "must give each tensor one name of its own")
        shapes[names[0]] = shape

    for tensor in graph.initializer:
        define([tensor.name], _constant_shape(tensor))
    for node in graph.node:
        if any(name not in shapes for name in node.input):
            raise _BadModel("model", "uses a tensor before it is computed")
        define(list(node.output), (None, _columns(node, [shapes[name] for name in node.input])))
    computed = [columns for rows, columns in shapes.values() if rows is None]
    if max(computed) > limits.TENSOR_COLUMNS:
        raise _BadModel("model-size", "computes tensors that are too wide")
    if shapes.get(OUTPUT.encode()) != (None, outputs):
        raise _BadModel("model-shape", f"does not compute its {outputs} scores")
    matrices = [shapes[node.input[1]] for node in graph.node if node.op_type == b"MatMul"]
    return sum(computed), sum((rows or 0) * columns for rows, columns in matrices)


def _declared(value: Any) -> tuple[bytes, int, list[int]]:
    tensor = value.type.tensor_type
    return value.name, tensor.elem_type, [each.dim_value for each in tensor.shape.dim]


def _constant_shape(tensor: Any) -> Shape:
    if tensor.data_type == DOUBLE and len(tensor.dims) == 2 and min(tensor.dims) > 0:
        rows, columns = tensor.dims
        if len(tensor.raw_data) == 8 * rows * columns:
            return rows, columns
    raise _BadModel("model-shape", "has a constant that is not a whole matrix of doubles")


def _columns(node: Any, operands: list[Shape]) -> int:
    """The width of a node's result. Every node keeps one row for each unit."""
    operator = node.op_type.decode("ascii", "backslashreplace")
    given = [(each.name, list(each.ints) or each.i) for each in node.attribute]
    allowed = [(name.encode(), value) for name, value in ATTRIBUTES.get(operator, {}).items()]
    if operator not in OPERATORS or given != allowed:
        raise _BadModel("model-operator", f"uses {operator[:40]!r} in a form that is not allowed")
    rows, columns = [each[0] for each in operands], [each[1] for each in operands]
    if operator in UNARY and rows == [None]:
        return columns[0]
    if operator in BINARY and rows in ([None, None], [None, 1], [1, None]):
        if min(columns) in (1, max(columns)):
            return max(columns)
    elif operator == "MatMul" and columns and rows == [None, columns[0]]:
        return columns[1]
    elif operator == "Concat" and set(rows) == {None}:
        return sum(columns)
    elif operator == "ReduceMax" and rows == [None]:
        return 1
    raise _BadModel("model-shape", f"gives {operator} operands whose shapes do not fit")
