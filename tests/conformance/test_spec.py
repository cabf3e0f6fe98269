"""The spec, the XSD, the vocabulary and the code name the same things."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest
from lxml import etree

from mepat.core.extras import missing_library
from mepat.core.pipeline import pipeline_of
from mepat.core.registry import built_in_tests
from mepat.core.results import Result
from mepat.sharing import conformance
from mepat_protocol import graph, limits, onnx_fields, trees
from mepat_protocol.errors import WrongCall
from mepat_protocol.read import read_bundle
from mepat_schema import CONFORMANCE, XSD

ROOT = Path(__file__).parents[2]
XS = "{http://www.w3.org/2001/XMLSchema}"


def spec(name):
    return (ROOT / "spec" / f"{name}.md").read_text(encoding="utf-8")


def names(text):
    return set(re.findall(r"`([^`]+)`", text))


def rows(text, head):
    """The cells of the tables whose first column has this head."""
    tables = re.findall(rf"^\| {head} \|.*\n\|[-|]+\n((?:\|.*\n)+)", text, re.MULTILINE)
    return [re.split(r"(?<!\\)\|", row)[1:-1] for table in tables for row in table.splitlines()]


def declared_elements():
    schema = etree.parse(XSD).getroot()
    types = {each.get("name"): each for each in schema.iterchildren(f"{XS}complexType")}

    def attributes(node):
        own = {node.get("name")} if node.tag == f"{XS}attribute" else set()
        parts = [child for child in node if child.tag != f"{XS}element"]
        parts += [types[name] for name in (node.get("type"), node.get("base")) if name in types]
        return own.union(*map(attributes, parts))

    found = defaultdict(set)
    for element in schema.iter(f"{XS}element"):
        found[element.get("name")] |= attributes(element)
    return found


def test_elements_and_attributes():
    table = rows(spec("format"), "element")
    assert {tag: names(row[1]) for row in table for tag in names(row[0])} == declared_elements()


def test_limits():
    table = rows(spec("format"), "limit")
    stated = {names(row[0]).pop(): float(row[1].replace(",", "")) for row in table}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_operators_and_fields():
    text = spec("format")
    assert names("".join(row[0] for row in rows(text, "operators"))) == set(graph.OPERATORS)
    stated = {row[0].strip(): names(row[1]) for row in rows(text, "message")}
    assert stated == {name: set(fields) for name, fields in onnx_fields.MESSAGES.items()}
    assert names("".join(row[0] for row in rows(text, "attribute"))) == set(trees.TREE_ATTRIBUTES)


def test_every_code_is_specified_and_has_a_case():
    paths = [*ROOT.glob("protocol/**/*.py"), *ROOT.glob("runtime/**/*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    raised = set(
        re.findall(r'(?:Problem|_invalid|BadModel|self\.report)\(\s*"([a-z0-9-]+)"', source)
    )
    assert names("".join(row[0] for row in rows(spec("format"), "code"))) == raised
    assert {case["code"] for case in conformance.suite(CONFORMANCE) if "code" in case} == raised


def makes_a_refusal(call):
    """Whether it is Refusal(...) or partial(Refusal, ...)."""
    made = call.args[0] if getattr(call.func, "id", None) == "partial" else call.func
    return getattr(made, "id", None) == "Refusal"


def test_a_runs_refusals_have_codes_and_every_code_is_listed():
    raised = {missing_library(ImportError()).code, WrongCall("").code}
    for script in ROOT.glob("runtime/**/*.js"):
        raised.update(re.findall(r'\bcode(?::| =) "(.+?)"', script.read_text(encoding="utf-8")))
    for path in (*ROOT.glob("runtime/**/*.py"), *ROOT.glob("calibrations/**/*.py")):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call):
                code = {each.arg: each.value for each in call.keywords}.get("code")
                assert code or not makes_a_refusal(call), f"{path}:{call.lineno} gives no code"
                if isinstance(code, ast.Constant):  # others pass on a code from elsewhere
                    raised.add(code.value)
    assert names("".join(row[0] for row in rows(spec("refusals"), "refusal"))) == raised


def test_the_keys_of_every_result():
    stated = names("".join(row[0] for row in rows(spec("format"), "key")))
    assert stated == {*Result(test="any", inputs=()).as_dict(), "choices"}  # of some refusals


@pytest.mark.parametrize("test", built_in_tests())
def test_steps_and_parameters(test):
    """A step's versions may be defined apart, on the test's further pages."""
    text = "".join(spec(path.stem) for path in sorted(ROOT.glob(f"spec/{test}*.md")))
    stated, defined = defaultdict(set), defaultdict(set)
    for step, section in re.findall(r"^## `([a-z_.]+)`.*?\n(.*?)(?=^##? |\Z)", text, re.M | re.S):
        columns = slice(0, None if "| parameter | default [range] | parameter" in section else 1, 2)
        cells = (cell for row in rows(section, "parameter") for cell in row[columns])
        stated[step] |= names("".join(cells))
    for step in pipeline_of(test).vocabulary:
        defined[step.name] |= set(step.parameters)
    assert stated == defined


@pytest.mark.parametrize("test", built_in_tests())
def test_result_keys(test):
    assert set(pipeline_of(test).result_keys) <= names(spec(test))


def test_every_step_is_in_a_valid_case():
    used = set()
    for path in (CONFORMANCE / "valid").iterdir():
        bundle = read_bundle(path.read_bytes())
        steps = (*bundle.recipe.steps, bundle.classifier.decision, bundle.classifier.domain)
        used |= {step.name for step in steps if step}
    assert used == {word.name for test in built_in_tests() for word in pipeline_of(test).vocabulary}
