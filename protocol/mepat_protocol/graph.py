"""The operators that a stage may use, and the shape of every tensor, checked before it is run."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from mepat_protocol import limits
from mepat_protocol.bundle import Stage, predates
from mepat_protocol.errors import Problem
from mepat_protocol.onnx_fields import DOUBLE, BadModel, parse_model, quoted
from mepat_protocol.trees import TREE_DOMAIN, TREE_OPSET, TREES, checked_trees
from mepat_schema import FORMAT

OPSET, IR_VERSION = 17, 8
INPUT, OUTPUT, ROWS = "features", "scores", "rows"

UNARY = ("Abs", "Exp", "Log", "Neg", "Relu", "Sigmoid", "Sin", "Sqrt", "Tanh")
BINARY = ("Add", "Sub", "Mul", "Div", "Min", "Max")
ATTRIBUTES: dict[str, dict[str, Any]] = {"Concat": {"axis": 1}, "ReduceMax": {"axes": [1]}}
OPERATORS = (*UNARY, *BINARY, "MatMul", *ATTRIBUTES, TREES)
TREES_SINCE = "1.1"

Shape = tuple[int | None, int]  # None stands for the number of units


@dataclass
class _Cost:
    """What the stages so far take for one unit."""

    columns: int = 0  # that are computed
    products: int = 0  # in MatMul
    splits: int = 0  # in trees


def graph_problems(*stages: Stage, bundle_format: str = FORMAT) -> Iterator[Problem]:
    """The rules that the stages' models break. Limits on work hold for all stages together."""
    cost = _Cost()
    for stage in stages:
        try:
            graph = _graph(stage.onnx, bundle_format)
            _check_shapes(graph, len(stage.inputs), len(stage.outputs), cost)
            if cost.columns > limits.CASCADE_COLUMNS or cost.products > limits.CASCADE_PRODUCTS:
                raise BadModel("model-size", "takes the cascade over its limit on work")
        except BadModel as fault:
            code, message = fault.args
            yield Problem(code, f"the model of stage '{stage.name}' {message}.", stage.line)


def _graph(data: bytes, bundle_format: str) -> Any:
    """The model's graph, once its versions and the names of its operators are in order."""
    model = parse_model(data, bundle_format)
    if max(len(model.graph.node), len(model.graph.initializer)) > limits.MODEL_NODES:
        raise BadModel("model-size", f"has over {limits.MODEL_NODES} nodes or constants")
    wanted = {b"": OPSET}
    for node in model.graph.node:
        operator = node.op_type.decode("ascii", "replace")
        if operator not in OPERATORS or (
            operator == TREES and predates(bundle_format, TREES_SINCE)
        ):
            message = (
                f"uses the operator {quoted(node.op_type)}, which format {bundle_format} lacks"
            )
            raise BadModel("model-operator", message)
        domain = getattr(node, "domain", b"")  # a field that format 1.0 does not have
        if domain != (TREE_DOMAIN.encode() if operator == TREES else b""):
            raise BadModel("model-operator", f"takes {operator} from the domain {quoted(domain)}")
        wanted.setdefault(domain, TREE_OPSET)
    if model.ir_version != IR_VERSION:
        raise BadModel("model", f"must have ir_version {IR_VERSION}, not {model.ir_version}")
    if [(each.domain, each.version) for each in model.opset_import[:3]] != [*wanted.items()]:
        listed = ", then ".join(f"{quoted(name)} at {version}" for name, version in wanted.items())
        raise BadModel("model", f"must have as its opset_import the domain {listed}, and no other")
    return model.graph


def _check_shapes(graph: Any, inputs: int, outputs: int, cost: _Cost) -> None:
    """Check every shape, and add the graph's work to `cost`."""
    for values, name, columns in ((graph.input, INPUT, inputs), (graph.output, OUTPUT, outputs)):
        if [_declared(value) for value in values] != [(name.encode(), DOUBLE, [0, columns])]:
            raise BadModel("model-shape", f"must declare '{name}' as {columns} columns of doubles")
    shapes: dict[bytes, Shape] = {INPUT.encode(): (None, inputs)}

    def define(names: list[bytes], shape: Shape) -> None:
        if len(names) != 1 or names[0] in shapes:
            raise BadModel("model", "must give each tensor one name of its own")
        shapes[names[0]] = shape

    for tensor in graph.initializer:
        define([tensor.name], _constant_shape(tensor))
    for node in graph.node:
        if any(name not in shapes for name in node.input):
            raise BadModel("model", "uses a tensor before it is computed")
        operands = [shapes[name] for name in node.input]
        define(list(node.output), (None, _columns(node, operands, cost)))
    computed = [columns for rows, columns in shapes.values() if rows is None]
    if max(computed) > limits.TENSOR_COLUMNS:
        raise BadModel("model-size", "computes tensors that are too wide")
    if shapes.get(OUTPUT.encode()) != (None, outputs):
        raise BadModel("model-shape", f"does not compute its {outputs} scores")
    matrices = [shapes[node.input[1]] for node in graph.node if node.op_type == b"MatMul"]
    cost.columns += sum(computed)
    cost.products += sum((rows or 0) * columns for rows, columns in matrices)


def _declared(value: Any) -> tuple[bytes, int, list[int]]:
    tensor = value.type.tensor_type
    return value.name, tensor.elem_type, [each.dim_value for each in tensor.shape.dim]


def _constant_shape(tensor: Any) -> Shape:
    if tensor.data_type == DOUBLE and len(tensor.dims) == 2 and min(tensor.dims) > 0:
        rows, columns = tensor.dims
        if len(tensor.raw_data) == 8 * rows * columns:
            return rows, columns
    raise BadModel("model-shape", "has a constant that is not a whole matrix of doubles")


def _columns(node: Any, operands: list[Shape], cost: _Cost) -> int:
    """The width of a node's result. Every node keeps one row for each unit."""
    operator = node.op_type.decode()
    rows, columns = [each[0] for each in operands], [each[1] for each in operands]
    if operator != TREES:
        _check_attributes(node, operator)
    elif rows == [None]:
        width, splits = checked_trees(node, columns[0], limits.CASCADE_SPLITS - cost.splits)
        cost.splits += splits
        return width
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
    raise BadModel("model-shape", f"gives {operator} operands whose shapes do not fit")


def _check_attributes(node: Any, operator: str) -> None:
    allowed = {name.encode(): value for name, value in ATTRIBUTES.get(operator, {}).items()}
    for each in node.attribute:
        has_tensor = hasattr(each, "t") and each.HasField("t")
        if has_tensor or allowed.pop(each.name, None) != (list(each.ints) or each.i):
            message = f"gives {operator} the attribute {quoted(each.name)} in a form not allowed"
            raise BadModel("model-operator", message)
    if allowed:
        raise BadModel("model-operator", f"gives {operator} no attribute {quoted(min(allowed))}")
