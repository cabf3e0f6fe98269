import functools
import json
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import onnx
import pytest
import xmlschema
from onnx.reference import ReferenceEvaluator

import mepat
from mepat.cli.conforming import answer
from mepat.core import loading
from mepat.core.models import score
from mepat.core.registry import built_in_tests
from mepat.sharing import conformance
from mepat_protocol.read import read_bundle
from mepat_schema import CONFORMANCE, XSD

CASES = conformance.suite(CONFORMANCE)
VALID = sorted((CONFORMANCE / "valid").iterdir())
NEWER_THAN_1_0 = CONFORMANCE / "invalid/newer.mepat.xml"  # frozen, and valid from format 1.1
INVALID = sorted({*(CONFORMANCE / "invalid").iterdir()} - {NEWER_THAN_1_0})

checked_once = functools.cache(loading.checked_bundle)


def by_name(value):
    return value["name"] if isinstance(value, dict) else value.name


@pytest.mark.parametrize("case", CASES, ids=by_name)
def test_mepat_conforms(monkeypatch, case):
    if case["arguments"][0] == "run":  # many cases share a bundle
        monkeypatch.setattr(loading, "checked_bundle", lambda data, *_: checked_once(data))
    assert conformance.fault_of(case, answer) is None


def test_an_outline_must_overlap_the_expected_one():
    [case] = conformance.chosen(CONFORMANCE, "rules/gum/card-size")

    def shrinking(pixels):
        def program(arguments):
            answered = answer(arguments)
            for path in Path(arguments[-1]).iterdir():
                mask = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
                cv2.imwrite(str(path), mask & np.roll(mask, pixels, axis=0))
            return answered

        return program

    assert conformance.fault_of(case, shrinking(1)) is None
    assert "overlaps by" in conformance.fault_of(case, shrinking(4))
    assert "no outline" in conformance.fault_of(case, lambda arguments: answer(arguments[:-2]))


def test_level_1_finds_no_outline(monkeypatch):
    for finder in ("specimens._automatic_outlines", "search.found_wafers"):
        monkeypatch.setattr(f"mepat.assays.gum.{finder}", None)
    by_bundle = {
        case["arguments"][1]: case for case in conformance.chosen(CONFORMANCE, "gum", level=1)
    }
    assert not any(conformance.fault_of(case, answer) for case in by_bundle.values())
    assert conformance.fault_of(conformance.chosen(CONFORMANCE, "rules/gum/hole")[0], answer)


def test_every_test_and_method_has_a_bundle():
    bundles = [read_bundle(path.read_bytes()) for path in VALID]
    found = {(bundle.test, bundle.method) for bundle in bundles}
    ours = {(test, method) for test in built_in_tests() for method in ("default", "paper")}
    assert found == ours | {("meal", "estimator")}


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("trees-in-1.0", "'TreeEnsemble'"),
        ("trees-domain", "com.example"),
        ("trees-opset", "opset_import"),
        ("trees-other-attribute", "post_transform"),
        ("trees-attribute-missing", "tree_roots"),
        ("trees-short-list", "nodes_trueleafs"),
        ("trees-feature", "nodes_featureids"),
        ("trees-target", "leaf_targetids"),
        ("trees-targets", "n_targets"),
        ("trees-mode", "nodes_modes"),
        ("trees-floats", "leaf_weights"),
        ("trees-not-finite", "nodes_splits"),
        ("trees-cycle", "make trees"),
        ("trees-shared", "make trees"),
        ("trees-no-split", "make trees"),
        ("trees-leaf-twice", "leave out"),
        ("trees-root-ids", "equal"),
        ("trees-deep", "deeper"),
        ("external-data", "Tensor.external_data"),
        ("function", "Model.functions"),
        ("subgraph", "Attribute.g of 'If'"),
        ("other-domain", "Node.domain"),
        ("other-operator", "the operator '"),
        ("other-attribute", "the attribute 'axis'"),
        ("other-opset", "opset_import"),
    ],
)
def test_a_refused_model_names_the_field_or_operator(name, named):
    problems = mepat.validate(CONFORMANCE / f"invalid/{name}.mepat.xml")
    assert named in problems[0].message


@pytest.mark.parametrize("path", INVALID, ids=by_name)
def test_run_refuses_what_validate_does_in_the_same_words(cli, path):
    ran, validated = cli("run", path, CONFORMANCE / "inputs/meal.csv"), cli("validate", path)
    assert (ran.code, ran.out, ran.err) == (1, "", validated.out)


def test_a_newer_bundle_gets_one_line(cli):
    [line] = cli("validate", CONFORMANCE / "invalid/newer-format.mepat.xml").out.splitlines()
    assert "format 99.0; this mepat reads 1.1. Upgrade mepat." in line
    assert mepat.load(NEWER_THAN_1_0).bundle.format == "1.1"


def test_the_command_passes_a_right_program_and_fails_wrong_ones(cli, tmp_path):
    only = ("conformance", "--only", "meal-signed")
    assert cli(*only).out.endswith("1 passed, 0 failed\n")
    [line] = next(case for case in CASES if "meal-signed" in case["name"])["lines"]
    for printed, fault in (
        (json.dumps(line | {"mass": line["mass"] * 1.01}), "line 1, mass: expected"),
        (json.dumps(line | {"features": {}}), "line 1, features: expected"),
        ("", "0 lines"),
        ("fine", "not the JSON Lines"),
    ):
        (tmp_path / "other.py").write_text(f"print({printed!r})")
        finished = cli(*only, "--command", f'"{sys.executable}" "{tmp_path / "other.py"}"')
        assert finished.code == 1
        assert fault in finished.out
    assert cli(*only, "--command", "no-such-program").code == 2


@pytest.mark.skipif(not shutil.which("xmllint"), reason="xmllint is not installed")
def test_three_validators_agree():
    second, verdicts = xmlschema.XMLSchema10(str(XSD)), set()
    for path in VALID + INVALID:
        codes = [problem.code for problem in mepat.validate(path, schema_only=True)]
        if codes == ["doctype"]:  # no XSD can forbid one
            continue
        try:
            by_xmlschema = second.is_valid(str(path))
        except (xmlschema.XMLSchemaException, SyntaxError):
            by_xmlschema = False
        call = ["xmllint", "--noout", "--nonet", "--schema", XSD, path]
        by_xmllint = subprocess.run(call, capture_output=True, check=False).returncode == 0
        assert (not codes) == by_xmlschema == by_xmllint, path.name
        verdicts.add(by_xmllint)
    assert verdicts == {True, False}


@pytest.mark.parametrize("path", VALID, ids=by_name)
def test_onnx_reference_evaluator_agrees_with_onnxruntime(path):
    bundle, rng = read_bundle(path.read_bytes()), np.random.default_rng(0)
    features = {
        name: rng.choice(values, 50) * rng.uniform(0.8, 1.25, 50)
        for name, values in bundle.self_tests[0].features.values.items()
    }
    for stage in bundle.classifier.stages:
        model = onnx.load_from_string(stage.onnx)
        onnx.checker.check_model(model, full_check=True)
        rows = np.column_stack([features[name] for name in stage.inputs])
        with np.errstate(over="ignore", invalid="ignore"):  # in the branch that Sigmoid drops
            [reference] = ReferenceEvaluator(model).run(None, {"features": rows})
        ours = np.column_stack(list(score([stage], features).values()))
        np.testing.assert_allclose(ours, reference, rtol=1e-7, atol=1e-7)


@pytest.mark.skipif(sys.platform == "win32", reason="peak memory is read in the Unix way")
def test_2000_mutations_are_each_refused_with_a_code_or_valid():
    call = [sys.executable, Path(__file__).with_name("mutations.py")]
    done = subprocess.run(call, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    found = json.loads(done.stdout)
    assert sum(found["outcomes"].values()) == 2000
    assert {"valid", "xml", "schema", "model", "parameter", "self-test"} <= set(found["outcomes"])
    assert {"valid", "model-shape", "model-size", "self-test"} <= set(found["of_forests"])
    assert found["seconds"] < 10
    assert found["bytes"] < 1e9
