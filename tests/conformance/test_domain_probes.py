"""Loading a bundle tests the domain check: by examples in any format, and by probes from 1.1."""

from dataclasses import replace

import pytest

from mepat.core.pipeline import pipeline_of
from mepat.core.self_tests import make_self_test, record_of, self_test_problems
from mepat_protocol.errors import Refusal
from mepat_protocol.read import read_bundle
from mepat_protocol.write import write_bundle
from mepat_schema import CONFORMANCE

BUNDLES = ("gum-default", "gum-paper", "meal-default", "chewing-default-emg")


def stored(name):
    return read_bundle((CONFORMANCE / f"valid/{name}.mepat.xml").read_bytes())


def with_probes(name):
    bundle = replace(stored(name), format="1.1")
    test = make_self_test(bundle, record_of(bundle.self_tests[0]))
    return read_bundle(write_bundle(replace(bundle, self_tests=(test,))))


def refuse(features, domain):
    raise Refusal("no.", code="another-gum")


@pytest.mark.parametrize("admit", [lambda features, domain: None, refuse], ids=["all", "none"])
@pytest.mark.parametrize("name", BUNDLES)
def test_a_domain_check_that_admits_all_or_none_is_found(monkeypatch, name, admit):
    bundle = stored(name)
    monkeypatch.setattr(pipeline_of(bundle.test), "admit", admit)
    [problem] = self_test_problems(bundle)
    assert f"step '{bundle.classifier.domain.name}'" in problem.message


@pytest.mark.parametrize("factor", [0.8, 1.25])
@pytest.mark.parametrize(
    ("name", "parameter"),
    [
        *(("gum-default", each) for each in ("reach", "widening", "light_reach", "area_mm2")),
        *(("chewing-default-emg", each) for each in ("clutter", "rhythm", "steadiness", "frames")),
        ("meal-default", "high"),
    ],
)
def test_a_moved_limit_is_found_by_the_stored_probes(name, parameter, factor):
    bundle = with_probes(name)
    assert not list(self_test_problems(bundle))
    domain = bundle.classifier.domain
    moved = {parameter: tuple(factor * each for each in domain.numbers(parameter))}
    domain = replace(domain, parameters={**domain.parameters, **moved})
    wrong = replace(bundle, classifier=replace(bundle.classifier, domain=domain))
    [problem] = self_test_problems(wrong)
    assert "refusal of a probe" in problem.message


@pytest.mark.parametrize("probes", [[1], [{}], [{"features": {}, "code": None}], "x" * 2000])
def test_damaged_probes_are_a_problem_and_no_traceback(probes):
    bundle = with_probes("meal-default")
    [test] = bundle.self_tests
    results = replace(test.results, values={**test.results.values, "domain": probes})
    [problem] = self_test_problems(replace(bundle, self_tests=(replace(test, results=results),)))
    assert "cannot be run" in problem.message
