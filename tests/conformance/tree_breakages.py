"""For each rule of TreeEnsemble, an edit that makes a valid meal bundle with a forest break it."""

import numpy as np
import onnx
from breakages import model, put
from onnx import helper, numpy_helper

from mepat_protocol import limits


def trees_of(proto):
    return [node for node in proto.graph.node if node.op_type == "TreeEnsemble"]


def values_of(node):
    """A TreeEnsemble's attributes, as numbers and arrays that may be changed."""
    found = {each.name: helper.get_attribute_value(each) for each in node.attribute}
    return {
        name: np.array(numpy_helper.to_array(each) if isinstance(each, onnx.TensorProto) else each)
        for name, each in found.items()
    }


def store_values(node, values):
    del node.attribute[:]
    for name, each in values.items():
        each = np.asarray(each)
        is_tensor = name in ("nodes_modes", "nodes_splits", "leaf_weights")
        value = numpy_helper.from_array(each) if is_tensor else each.tolist()
        node.attribute.append(helper.make_attribute(name, value))


def chains(count, depth):
    """The attributes of `count` trees in which a row passes `depth` splits: the most work."""
    splits = count * depth
    ids = np.arange(splits)
    last = ids >= splits - count
    return {
        "n_targets": 1,
        "tree_roots": ids[:count],
        "nodes_featureids": ids * 0,
        "nodes_modes": np.zeros(splits, np.uint8),
        "nodes_splits": np.full(splits, 1e300),
        "nodes_trueleafs": last.astype(int),
        "nodes_truenodeids": ids + count,
        "nodes_falseleafs": ids * 0 + 1,
        "nodes_falsenodeids": ids,
        "leaf_targetids": np.zeros(splits + count, int),
        "leaf_weights": np.zeros(splits + count),
    }


def small(**changes):
    """Puts in two trees of three splits, with these attributes changed or, for None, left out."""

    def change(proto):
        values = {k: v for k, v in (chains(2, 3) | changes).items() if v is not None}
        store_values(trees_of(proto)[0], values)

    return model(change)


DEEP = chains(1, limits.TREE_DEPTH + 1)

TREE_BREAKAGES = {
    "trees-in-1.0": ("model-field", put(".", "format", "1.0")),
    "trees-domain": (
        "model-operator",
        model(lambda m: setattr(trees_of(m)[0], "domain", "com.example")),
    ),
    "trees-opset": ("model", model(lambda m: m.opset_import.pop())),
    "trees-other-attribute": ("model-operator", small(post_transform=1)),
    "trees-attribute-missing": ("model-operator", small(tree_roots=None)),
    "trees-short-list": ("model-shape", small(nodes_trueleafs=[0])),
    "trees-feature": ("model-shape", small(nodes_featureids=[9999] * 6)),
    "trees-target": ("model-shape", small(leaf_targetids=[1] * 8)),
    "trees-targets": ("model-shape", small(n_targets=2**40)),
    "trees-mode": ("model-shape", small(nodes_modes=np.full(6, 6, np.uint8))),
    "trees-floats": ("model-shape", small(leaf_weights=np.zeros(8, np.float32))),
    "trees-not-finite": ("model-shape", small(nodes_splits=np.full(6, np.nan))),
    "trees-cycle": ("model-shape", small(nodes_truenodeids=[2, 3, 0, 5, 6, 7])),
    "trees-shared": ("model-shape", small(nodes_truenodeids=[2, 2, 4, 5, 6, 7])),
    "trees-no-split": ("model-shape", small(nodes_truenodeids=[7, 3, 4, 5, 6, 7])),
    "trees-leaf-twice": ("model-shape", small(nodes_falsenodeids=[0, 0, 2, 3, 4, 5])),
    "trees-root-ids": ("model-shape", small(nodes_falsenodeids=[2, 1, 0, 3, 4, 5])),
    "trees-deep": ("model-size", small(**DEEP)),
}
