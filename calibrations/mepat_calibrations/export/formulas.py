"""Writing a stage's formula as ONNX, in double precision.

stage("mass", names, ["mass"], lambda x: ((x - mean) / scale @ weights + bias).apply("Exp"))
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from onnx import GraphProto, ModelProto, helper, numpy_helper

from mepat_protocol.bundle import Stage
from mepat_protocol.graph import ATTRIBUTES, INPUT, IR_VERSION, OPSET, OUTPUT, ROWS
from mepat_protocol.onnx_fields import DOUBLE
from mepat_protocol.trees import TREE_DOMAIN, TREE_OPSET, TREES

# These give the same bits in numpy and in onnxruntime. A matrix product or a logarithm need not.
EXACT = ("Abs", "Add", "Concat", "Div", "Max", "Min", "Mul", "Neg", "Sqrt", "Sub")


class Tensor:
    """A matrix with a row for each unit. Constants are scalars or rows; after `@`, matrices."""

    __array_ufunc__ = None  # so that array * tensor comes here

    def __init__(self, graph: GraphProto, name: str, width: int = 0) -> None:
        """`width` is its number of columns, which only `columns` and `sum` need to know."""
        self.graph, self.name, self.width = graph, name, width
        self.exact = name == INPUT  # whether only EXACT operators lead to it

    def apply(self, operator: str, *others: "Tensor | ArrayLike") -> "Tensor":
        """One of mepat_protocol.graph.OPERATORS, with this as its first operand."""
        operands = (self, *others)
        inputs = [
            each.name if isinstance(each, Tensor) else self._constant(each) for each in operands
        ]
        widths = [
            each.width if isinstance(each, Tensor) else np.atleast_2d(each).shape[1]
            for each in operands
        ]
        width = {"MatMul": widths[-1], "Concat": sum(widths), "ReduceMax": 1}.get(operator)
        result = self._node(operator, inputs, width or max(widths), **ATTRIBUTES.get(operator, {}))
        result.exact = operator in EXACT and all(getattr(each, "exact", True) for each in operands)
        return result

    def trees(self, **attributes: Any) -> "Tensor":
        """For each of `n_targets`, the sum of the leaves that a row reaches in a TreeEnsemble."""
        width = attributes["n_targets"]
        return self._node(TREES, [self.name], width, domain=TREE_DOMAIN, **attributes)

    def columns(self, indices: ArrayLike) -> "Tensor":
        """These columns, in this order."""
        result = self @ np.eye(self.width)[:, np.ravel(indices)]
        result.exact = self.exact  # a product with ones and zeros rounds nothing
        return result

    def sum(self) -> "Tensor":
        """Each row's sum."""
        return self @ np.ones(self.width)

    def __add__(self, other: "Tensor | ArrayLike") -> "Tensor":
        return self.apply("Add", other)

    def __sub__(self, other: "Tensor | ArrayLike") -> "Tensor":
        return self.apply("Sub", other)

    def __mul__(self, other: "Tensor | ArrayLike") -> "Tensor":
        return self.apply("Mul", other)

    def __truediv__(self, other: "Tensor | ArrayLike") -> "Tensor":
        return self.apply("Div", other)

    def __matmul__(self, matrix: ArrayLike) -> "Tensor":
        """A vector counts as one column."""
        return self.apply("MatMul", np.reshape(matrix, (np.shape(matrix)[0], -1)))

    def __neg__(self) -> "Tensor":
        return self.apply("Neg")

    def clip(self, low: ArrayLike, high: ArrayLike) -> "Tensor":
        """Each value, held between `low` and `high`."""
        return self.apply("Max", low).apply("Min", high)

    def softmax(self, members: np.ndarray) -> "Tensor":
        """exp(self) @ members, scaled to sum to 1 in each row: with the identity, the softmax."""
        sums = (self - self.apply("ReduceMax")).apply("Exp") @ members
        return sums / (sums @ np.ones(members.shape[1]))

    def _node(self, operator: str, inputs: list[str], width: int, **attributes: Any) -> "Tensor":
        name = f"t{len(self.graph.node)}"
        self.graph.node.append(helper.make_node(operator, inputs, [name], **attributes))
        return Tensor(self.graph, name, width)

    def _constant(self, value: ArrayLike) -> str:
        name = f"c{len(self.graph.initializer)}"
        matrix = np.atleast_2d(np.asarray(value, np.float64))
        self.graph.initializer.append(numpy_helper.from_array(matrix, name))
        return name


def stage(
    name: str, inputs: Sequence[str], outputs: Sequence[str], formula: Callable[[Tensor], Tensor]
) -> Stage:
    """The stage that computes `formula`, which ends with the tensor that it returns."""
    graph = helper.make_graph(
        [],
        "stage",
        [helper.make_tensor_value_info(INPUT, DOUBLE, [ROWS, len(inputs)])],
        [helper.make_tensor_value_info(OUTPUT, DOUBLE, [ROWS, len(outputs)])],
    )
    result = formula(Tensor(graph, INPUT, len(inputs)))
    if not graph.node or graph.node[-1].output[0] != result.name:
        result = result + 0
    graph.node[-1].output[0] = OUTPUT
    model = ModelProto(ir_version=IR_VERSION, opset_import=[helper.make_opsetid("", OPSET)])
    if any(node.op_type == TREES for node in graph.node):
        model.opset_import.append(helper.make_opsetid(TREE_DOMAIN, TREE_OPSET))
    model.graph.CopyFrom(graph)
    return Stage(name, tuple(inputs), tuple(outputs), model.SerializeToString())
