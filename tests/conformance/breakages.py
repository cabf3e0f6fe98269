"""For each rule of the format, an edit that makes a valid meal bundle break it."""

import base64
import copy
import hashlib
import itertools

import onnx
from lxml import etree
from lxml.builder import E
from onnx import helper

from mepat_protocol import limits
from mepat_protocol.document import serialise


def put(path, attribute, value):
    """Sets an element's attribute or, where that is None, its text."""

    def edit(root):
        element = root.find(path)
        if attribute:
            element.set(attribute, value)
        else:
            element.text = value

    return edit


def drop(path):
    return lambda root: root.find(path).getparent().remove(root.find(path))


def double(path):
    return lambda root: root.find(path).addnext(copy.deepcopy(root.find(path)))


def append(path, element):
    return lambda root: root.find(path).append(copy.deepcopy(element))


def extend(path, words):
    return lambda root: put(path, None, f"{root.findtext(path)} {words}")(root)


def store_model(stage, data):
    stage.find("onnx").text = base64.b64encode(data).decode()
    stage.set("sha256", hashlib.sha256(data).hexdigest())


def model(change):
    def edit(root):
        stage = root.find("classifier/stage")
        proto = onnx.ModelProto.FromString(base64.b64decode(stage.findtext("onnx")))
        change(proto)
        store_model(stage, proto.SerializeToString())

    return edit


def node(operator, inputs, output="extra", **attributes):
    return model(
        lambda m: m.graph.node.append(helper.make_node(operator, inputs, [output], **attributes))
    )


def external_data(proto):
    tensor = proto.graph.initializer[0]
    tensor.ClearField("raw_data")
    tensor.data_location = onnx.TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value="weights.bin")


def doubling(proto):
    """Thirty nodes whose last would be a billion columns wide."""
    names = ["features", *(f"wide{n}" for n in range(30))]
    for source, name in itertools.pairwise(names):
        proto.graph.node.append(helper.make_node("Concat", [source] * 2, [name], axis=1))


def embed(root, depth=1, **marks):
    detector = copy.deepcopy(root)
    detector.tag = "detector"
    detector.find("about").attrib.update(marks)
    if depth > 1:
        embed(detector, depth - 1)
    root.find("characterization").append(detector)


def prolog(text):
    return lambda root: serialise(root).replace(b"?>\n", b"?>\n" + text + b"\n", 1)


def external_entity(root):
    root.find("about/title").text = "TITLE"
    declared = prolog(b'<!DOCTYPE mepat [<!ENTITY title SYSTEM "title.txt">]>')(root)
    return declared.replace(b"TITLE", b"&title;")


def many_units(root):
    root.find("selfTest/expectedFeatures/expected").text = str([0] * (limits.SELF_TEST_UNITS + 1))


EMPTY_GRAPH = helper.make_graph([], "branch", [], [])
FUNCTION = helper.make_function("local", "f", [], [], [], [])
STEP = "characterization/step"
EXPECTED = "selfTest/expectedFeatures"

# name → (code, edit). An edit changes the tree, or returns the whole file.
BREAKAGES = {
    "cut-off": ("xml", lambda root: serialise(root)[:900]),
    "doctype": ("doctype", prolog(b"<!DOCTYPE mepat>")),
    "external-entity": ("doctype", external_entity),
    "newer": ("newer", put(".", "format", "99.0")),
    "missing-element": ("schema", drop("performance/proof")),
    "unknown-element": ("schema", append("about", E.script("print(1)"))),
    "not-a-number": ("schema", put("performance/figure", "value", "NaN")),
    "infinite": ("schema", put("performance/figure", "value", "INF")),
    "bad-uid": ("schema", put(".", "uid", "7")),
    "too-many-features": (
        "size",
        extend("characterization/features", " ".join(f"f{n}" for n in range(limits.FEATURES))),
    ),
    "too-many-units": ("size", many_units),
    "step-twice": ("duplicate", double(STEP)),
    "stage-twice": ("duplicate", double("classifier/stage")),
    "bad-base64": ("base64", extend("selfTest/array", "*")),
    "bad-json": ("json", put(f"{EXPECTED}/expected", None, "[NaN]")),
    "model-changed": ("model-hash", put("classifier/stage", "sha256", "0" * 64)),
    "forged": (
        "signature",
        append(".", E.signature(base64.b64encode(bytes(64)).decode(), key="ab" * 32)),
    ),
    "unlisted-feature": ("feature", extend("classifier/stage/inputs", "unlisted")),
    "not-onnx": ("model", lambda root: store_model(root.find("classifier/stage"), b"\xff" * 9)),
    "other-opset": ("model", model(lambda m: setattr(m.opset_import[0], "version", 18))),
    "uncomputed-tensor": ("model", node("Abs", ["nothing"])),
    "tensor-twice": ("model", node("Abs", ["features"], "scores")),
    "external-data": ("model-field", model(external_data)),
    "subgraph": ("model-field", node("If", ["features"], then_branch=EMPTY_GRAPH)),
    "function": ("model-field", model(lambda m: m.functions.append(FUNCTION))),
    "other-domain": ("model-field", model(lambda m: setattr(m.graph.node[0], "domain", "local"))),
    "other-operator": ("model-operator", node("RandomNormalLike", ["features"])),
    "other-attribute": ("model-operator", node("Concat", ["features"], axis=0)),
    "other-width": ("model-shape", extend("classifier/stage/outputs", "more")),
    "constant-cut": ("model-shape", model(lambda m: m.graph.initializer[0].dims.append(2))),
    "operands-misfit": ("model-shape", node("MatMul", ["features", "features"])),
    "huge-tensor": ("model-size", model(doubling)),
    "p-over-one": ("performance", put("performance/proof", "p", "2")),
    "interval-reversed": ("performance", put("performance/figure", "low", "1e9")),
    "confusion-ragged": (
        "performance",
        lambda root: root.find("performance/proof").addprevious(
            E.confusion(E.answers(E.item("a")), E.row("1 2", name="a"))
        ),
    ),
    "unproven-unmarked": (
        "mark",
        lambda root: (
            put("performance/proof", "p", "0.05")(root) or put("about", "unproven", "false")(root)
        ),
    ),
    "detector-mark": ("mark", lambda root: embed(root, personal="true")),
    "detector-nested": ("detector", lambda root: embed(root, depth=2)),
    "array-shape": ("array", put("selfTest/array", "shape", "7 7 7")),
    "feature-untested": ("self-test-weak", append(EXPECTED, E.expected("[1]", name="other"))),
    "loose-tolerance": ("self-test-weak", put(EXPECTED, "relative", "0.5")),
    "unknown-test": ("test", put(".", "test", "sneeze")),
    "unknown-step": ("step", put(STEP, "name", "meal.magic")),
    "newer-step": ("step", put(STEP, "version", "2")),
    "parameter-missing": ("parameter", drop(f"{STEP}/*")),
    "parameter-unknown": ("parameter", append(STEP, E.numbers("1", name="magic"))),
    "parameter-out-of-range": ("parameter", put(f"{STEP}/texts/item", None, "magic")),
    "feature-without-step": (
        "recipe",
        lambda root: (
            extend("characterization/features", "other")(root)
            or [each.append(E.expected("[1]", name="other")) for each in root.iterfind(EXPECTED)]
        ),
    ),
    "other-feature-value": ("self-test", put(f"{EXPECTED}/expected", None, "[-12345]")),
    "other-score": ("self-test", put("selfTest/expectedScores/expected", None, "[-12345]")),
    "other-result": ("self-test", put("selfTest/expectedResults/expected", None, '["refused"]')),
}


def broken(valid, name):
    root = etree.fromstring(valid)
    whole = BREAKAGES[name][1](root)
    return whole if isinstance(whole, bytes) else serialise(root)
