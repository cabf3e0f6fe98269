"""The one form in which a stage may hold decision trees: ONNX's TreeEnsemble, of format 1.1.

onnxruntime follows a tree's indices by recursion and trusts them. So they are proved here to
make true trees of bounded size and depth: no cycle, no shared branch and no index out of range.
"""

import math
import struct
from typing import Any

from mepat_protocol import limits
from mepat_protocol.onnx_fields import DOUBLE, UINT8, BadModel, quoted

TREES, TREE_DOMAIN, TREE_OPSET = "TreeEnsemble", "ai.onnx.ml", 5

INT, TENSOR, INTS = 2, 4, 7  # of an attribute's `type`
TREE_ATTRIBUTES = {
    "n_targets": INT,
    "tree_roots": INTS,
    "nodes_featureids": INTS,
    "nodes_modes": TENSOR,
    "nodes_splits": TENSOR,
    "nodes_trueleafs": INTS,
    "nodes_truenodeids": INTS,
    "nodes_falseleafs": INTS,
    "nodes_falsenodeids": INTS,
    "leaf_targetids": INTS,
    "leaf_weights": TENSOR,
}


def checked_trees(node: Any, columns: int, most_splits: int) -> tuple[int, int]:
    """The width of the node's result and its number of splits, given its operand's `columns`.

    Raises BadModel, which names the attribute at fault.
    """
    given = _attributes(node)
    splits, trees = len(given["nodes_featureids"].ints), len(given["tree_roots"].ints)
    if splits > most_splits:
        raise BadModel("model-size", f"takes the cascade over {limits.CASCADE_SPLITS:,} splits")
    _require(0 < trees <= splits, "tree_roots", "must name at least one tree, each with a split")
    leaves, targets = splits + trees, given["n_targets"].i
    _require(0 < targets <= limits.TENSOR_COLUMNS, "n_targets", "is out of range")

    def indices(name: str, count: int, end: int) -> list[int]:
        _require(len(given[name].ints) == count, name, f"must have {count} entries")
        values = list(given[name].ints)
        _require(0 <= min(values) <= max(values) < end, name, f"must lie from 0 to {end - 1}")
        return values

    def raw(name: str, count: int, data_type: int, size: int) -> bytes:
        tensor = given[name].t
        whole = tensor.dims == [count] and len(tensor.raw_data) == count * size
        _require(whole and tensor.data_type == data_type, name, "has the wrong type or length")
        return tensor.raw_data

    indices("nodes_featureids", splits, columns)
    indices("leaf_targetids", leaves, targets)
    _require(not any(raw("nodes_modes", splits, UINT8, 1)), "nodes_modes", "must all be 0")
    for name, count in (("nodes_splits", splits), ("leaf_weights", leaves)):
        values = struct.unpack(f"<{count}d", raw(name, count, DOUBLE, 8))
        _require(all(map(math.isfinite, values)), name, "must be finite")
    roots = indices("tree_roots", trees, splits)
    true, false = (indices(f"nodes_{side}nodeids", splits, leaves) for side in ("true", "false"))
    # onnxruntime takes a root for a leaf where these agree, though one may count leaves.
    _require(all(true[r] != false[r] for r in roots), "tree_roots", "has two equal branch ids")
    ends = [indices(f"nodes_{side}leafs", splits, 2) for side in ("true", "false")]
    _check_branches(roots, (true, false), ends)
    return targets, splits


def _attributes(node: Any) -> dict[str, Any]:
    given = {}
    for each in node.attribute:
        name = each.name.decode("ascii", "replace")
        held = {INT: each.HasField("i"), TENSOR: each.HasField("t"), INTS: bool(each.ints)}
        kinds = [kind for kind in held if held[kind]]
        if name in given or not kinds == [each.type] == [TREE_ATTRIBUTES.get(name)]:
            message = f"gives {TREES} the attribute {quoted(each.name)} in a form not allowed"
            raise BadModel("model-operator", message)
        given[name] = each
    if missing := [name for name in TREE_ATTRIBUTES if name not in given]:
        raise BadModel("model-operator", f"gives {TREES} no attribute {missing[0]!r}")
    return given


def _check_branches(roots: list[int], ids: tuple[list[int], ...], ends: list[list[int]]) -> None:
    """Walk the trees level by level; each split and each leaf must be reached exactly once."""
    count = len(ids[0])
    split_seen, leaf_seen = bytearray(count), bytearray(count + len(roots))
    level, names = roots, "tree_roots, nodes_truenodeids and nodes_falsenodeids"
    for _ in range(limits.TREE_DEPTH):
        below = []
        for split in level:
            _require(split < count and not split_seen[split], names, "do not make trees")
            split_seen[split] = 1
            for branch, is_leaf in zip(ids, ends, strict=True):
                if is_leaf[split]:
                    leaf_seen[branch[split]] = 1
                else:
                    below.append(branch[split])
        level = below
    if level:
        raise BadModel("model-size", f"has a {TREES} deeper than {limits.TREE_DEPTH} splits")
    _require(all(split_seen) and all(leaf_seen), names, "leave out a split or a leaf")


def _require(holds: bool, attribute: str, fault: str) -> None:
    if not holds:
        raise BadModel("model-shape", f"has a {TREES} whose {attribute} {fault}")
