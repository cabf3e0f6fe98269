"""Format 1.0 stays as it was released, beside 1.1."""

import hashlib
from dataclasses import replace

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from mepat.core.loading import checked_bundle
from mepat.core.pipeline import pipeline_of
from mepat.core.registry import built_in_tests
from mepat_calibrations.export.assembly import finalise
from mepat_protocol.errors import InvalidBundle
from mepat_protocol.read import read_bundle
from mepat_protocol.signature import sign
from mepat_protocol.vocabulary import StepDefinition, step_problems
from mepat_protocol.write import write_bundle
from mepat_schema import CONFORMANCE, XSDS

FILES = [path.read_bytes() for path in sorted((CONFORMANCE / "valid").iterdir())]
RELEASED = [data for data in FILES if read_bundle(data).format == "1.0"]
WITH_DETECTOR = (CONFORMANCE / "valid/meal-default-detector.mepat.xml").read_bytes()


def test_the_schema_of_1_0_is_frozen_and_both_are_served(cli):
    served = cli("schema", "--format", "1.0").out
    assert hashlib.sha256(served.encode()).hexdigest().startswith("66ce258c96a94b05")
    assert cli("schema").out == XSDS["1.1"].read_text(encoding="utf-8")


def test_signing_or_rewriting_a_1_0_bundle_keeps_its_format_and_digest():
    assert len(RELEASED) == 10
    for data in RELEASED:
        bundle = read_bundle(data)
        for again in (write_bundle(bundle), sign(data, Ed25519PrivateKey.generate())):
            assert (read_bundle(again).format, read_bundle(again).digest) == ("1.0", bundle.digest)


def test_a_new_bundle_is_1_1_and_its_older_detector_keeps_its_digest():
    old = read_bundle(WITH_DETECTOR)
    new, _ = finalise(old)
    assert (new.format, new.recipe.detector.format) == ("1.1", "1.0")
    assert new.recipe.detector.digest == old.recipe.detector.digest


def test_a_1_0_bundle_may_not_hold_a_newer_detector():
    old = read_bundle(WITH_DETECTOR)
    recipe = replace(old.recipe, detector=replace(old.recipe.detector, format="1.1"))
    with pytest.raises(InvalidBundle, match=r"schema: .*format"):
        checked_bundle(write_bundle(replace(old, recipe=recipe)))


def test_a_1_0_bundle_may_not_name_a_newer_step():
    new = StepDefinition("any.step", {}, since="1.1")
    assert not list(step_problems(new(), "recipe", [new], "1.1"))
    [problem] = step_problems(new(), "recipe", [new], "1.0")
    assert problem.code == "step"
    assert "needs format 1.1" in problem.message


def test_every_step_that_1_0_did_not_have_is_marked():
    released = set()
    for bundle in map(read_bundle, RELEASED):
        steps = (*bundle.recipe.steps, bundle.classifier.decision, bundle.classifier.domain)
        released |= {(step.name, step.version) for step in steps if step}
    definitions = [each for test in built_in_tests() for each in pipeline_of(test).vocabulary]
    assert {(each.name, each.version) for each in definitions if each.since == "1.0"} == released
