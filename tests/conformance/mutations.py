"""Loads seeded mutations of the valid bundles, and prints what came of them as JSON.

python tests/conformance/mutations.py [COUNT [FIRST_SEED [FORMAT]]]

With a FORMAT, such as 1.1, only bundles of that format are mutated.
"""

import base64
import copy
import faulthandler
import json
import math
import random
import resource
import sys
import time
from collections import Counter

import numpy as np
import onnx
from breakages import store_model
from lxml import etree
from tree_breakages import chains, store_values, trees_of, values_of

from mepat.core.loading import checked_bundle
from mepat.core.pipeline import pipeline_of
from mepat.core.registry import built_in_tests
from mepat_protocol import limits
from mepat_protocol.errors import InvalidBundle
from mepat_protocol.read import read_bundle
from mepat_protocol.rules import ITEM_BYTES
from mepat_protocol.vocabulary import Numbers
from mepat_schema import CONFORMANCE

VALID = [path.read_bytes() for path in sorted((CONFORMANCE / "valid").iterdir())]
FORESTS = [
    data
    for data in VALID
    if any(b"TreeEnsemble" in stage.onnx for stage in read_bundle(data).classifier.stages)
]
ODD = ["", "0", "-1", "1", "0.5", "999999999", "1e99", "1e-300", "NaN", "true", "é", "1 2", "[]"]
ODD += ["[[1]]", "{}", "null", '["x"]', "[1e308]", "[" * 5000, "9" * 5000, "gum", "meal.events"]


def scramble(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at = rng.randrange(min(len(data), rng.choice([300, len(data)])) or 1)
        data[at : at + rng.choice([0, 1, 1, 1, 40])] = rng.randbytes(rng.choice([0, 1, 1, 1]))
    return bytes(data)


def element(root, rng):
    one, other = (rng.choice(root.findall(".//*")) for _ in range(2))
    action = rng.randrange(5)
    if action == 0:
        one.getparent().remove(one)
    elif action == 1:
        one.addnext(copy.deepcopy(rng.choice([one, other])))
    else:
        one.text = rng.choice([*ODD, other.text])


def attribute(root, rng):
    one = rng.choice(root.xpath("//*[@*]"))
    name = rng.choice(one.keys())
    one.set(name, rng.choice(rng.choice([ODD, root.xpath(f"//@{name}")])))


def model(root, rng):
    """With the hash put right, so that the change gets as far as it can."""
    stage = rng.choice(root.findall(".//stage"))
    store_model(stage, scramble(base64.b64decode(stage.findtext("onnx")), rng))


def trees(root, rng):
    """A TreeEnsemble's numbers, so that the model still parses and its indices are tested."""
    stage = rng.choice(root.findall(".//stage"))
    proto = onnx.load_from_string(base64.b64decode(stage.findtext("onnx")))
    node = rng.choice(trees_of(proto))
    values = values_of(node)
    for name in rng.sample(sorted(values), rng.choice([1, 1, 1, 2, 4])):
        values[name] = changed_numbers(values[name], rng)
    if rng.random() < 0.02:  # the largest and deepest that are allowed, and just over
        depth = rng.choice([1, limits.TREE_DEPTH, limits.TREE_DEPTH + 1, 100_000])
        values = chains(max(rng.choice([1, 1, 200_000]) // depth, 1), depth)
    store_values(node, values)
    store_model(stage, proto.SerializeToString())


def changed_numbers(values, rng):
    flat, action = values.ravel().copy(), rng.randrange(8)
    at, other = (rng.randrange(len(flat)) for _ in range(2))
    if action == 0:
        return rng.choice([np.append(flat, flat[at]), flat[: max(len(flat) // 2, 1)]])
    if action == 1:
        flat[[at, other]] = flat[[other, at]]
    elif action < 5:
        flat[at] = rng.choice([flat[other], flat[at] + 1, at % 256, 0, 1])
    elif flat.dtype == float:
        flat[at] = rng.choice([np.nan, np.inf, 1e308, -1e308, 0])
    else:
        flat[at] = np.array(rng.choice([-1, 6, len(flat), 2**31, 2**62, -(2**63)])).astype(
            flat.dtype
        )
    return flat.reshape(values.shape)


def parameters(root, rng):
    """To the ends of their ranges, where a step costs most."""
    definitions = [each for test in built_in_tests() for each in pipeline_of(test).vocabulary]
    known = {(each.name, str(each.version)): each for each in definitions}
    for numbers in root.iter("numbers"):
        step = numbers.getparent()
        kind = known[step.get("name"), step.get("version")].parameters[numbers.get("name")]
        if isinstance(kind, Numbers) and kind.count == (1, 1) and rng.random() < 0.5:
            numbers.text = f"{rng.choice([kind.low, kind.high]):g}"


def array(root, rng):
    """Other values, or another shape or type, with as many bytes as those demand."""
    one = rng.choice(root.findall(".//array"))
    shape = [int(each) for each in one.get("shape").split()]
    if rng.random() < 0.5:
        shape = [rng.choice([0, 1, 3, each, each * 4]) for each in shape]
        shape = rng.choice([shape, shape, shape[1:], [*shape, 2]])
    if math.prod(shape) > 2 * limits.SELF_TEST_BYTES:  # after earlier changes by the fuzzer
        return
    kind = rng.choice([one.get("type")] * 12 + list(ITEM_BYTES))
    draw = np.random.default_rng(rng.getrandbits(32))
    scale = rng.choice([0, 1e-9, 1, 255, 450, 1e4, 1e7, 1e18, -1e3, np.nan, np.inf])
    with np.errstate(all="ignore"):
        values = np.asarray(scale * rng.choice([draw.random(shape), np.ones(shape)])).astype(kind)
    one.attrib.update({"type": kind, "shape": " ".join(map(str, shape))})
    one.text = base64.b64encode(values.tobytes()).decode()


def both(root, rng):
    parameters(root, rng)
    array(root, rng)


def mutant(seed, bundles=VALID):
    """A changed bundle. Every fourth is of a forest."""
    rng, of_forest = random.Random(seed), seed % 4 == 0
    data = rng.choice(FORESTS if of_forest else bundles)
    changes = [None, element, attribute, model] * 2 + [parameters, array, both]
    change = rng.choice(changes + [trees] * 16 * of_forest)
    if change is None:
        return scramble(data, rng)
    root = etree.fromstring(data)
    change(root, rng)
    return etree.tostring(root)


def outcome(data):
    """ "valid", or the first problem's code. Anything else that is raised is a fault."""
    try:
        checked_bundle(data)
    except InvalidBundle as invalid:
        return invalid.problems[0].code
    return "valid"


def main(count=2000, first=0, version=None):
    bundles = [data for data in VALID if version in (None, read_bundle(data).format)]
    outcomes, of_forests, slowest = Counter(), Counter(), (0, first)
    for seed in range(first, first + count):
        data, started = mutant(seed, bundles), time.process_time()
        faulthandler.dump_traceback_later(120, exit=True)
        try:
            code = outcome(data)
        except BaseException as fault:
            fault.add_note(f"with seed {seed}")
            raise
        outcomes[code] += 1
        of_forests.update([code] * (seed % 4 == 0))
        slowest = max(slowest, (time.process_time() - started, seed))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )
    found = {"outcomes": outcomes, "of_forests": of_forests, "bytes": peak}
    found |= {"seconds": slowest[0], "seed": slowest[1]}
    print(json.dumps(found))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]), *sys.argv[3:])
