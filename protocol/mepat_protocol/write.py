"""From a Bundle to XML that reads well in an editor."""

import base64
import hashlib
import json
from collections.abc import Iterable

from lxml import etree
from lxml.builder import E

from mepat_protocol.bundle import (
    About,
    Bundle,
    Classifier,
    Expectations,
    Facts,
    Figures,
    Parameter,
    Performance,
    Recipe,
    SelfTest,
    Step,
)
from mepat_protocol.document import Element, serialise


def write_bundle(bundle: Bundle) -> bytes:
    """The unsigned file of `bundle`."""
    root = _bundle("mepat", bundle)
    etree.indent(root)
    return serialise(root)


def _number(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def _base64(data: bytes) -> str:
    return "\n" + base64.encodebytes(data).decode()


def _spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))


def _items(tag: str, texts: Iterable[str], **attributes: str) -> Element:
    return E(tag, *map(E.item, texts), **attributes)


def _facts(tag: str, facts: Facts) -> Element:
    return E(tag, *(E.fact(text, name=name) for name, text in facts.items()))


def _bundle(tag: str, bundle: Bundle) -> Element:
    return E(
        tag,
        _about(bundle.about),
        _facts("foodOrSensor", bundle.food_or_sensor),
        E.settings(
            _items("procedure", bundle.settings.procedure),
            _facts("acquisition", bundle.settings.acquisition),
            _facts("population", bundle.settings.population),
        ),
        _recipe(bundle.recipe),
        _classifier(bundle.classifier),
        _facts("operator", bundle.operator),
        _performance(bundle.performance),
        *map(_self_test, bundle.self_tests),
        format=bundle.format,
        test=bundle.test,
        method=bundle.method,
        uid=bundle.uid,
        created=bundle.created,
    )


def _about(about: About) -> Element:
    texts = {
        "title": about.title,
        "intendedUse": about.intended_use,
        "licence": about.licence,
        "citation": about.citation,
        "supersedes": about.supersedes,
        "parent": about.parent,
    }
    return E.about(
        *(E(tag, text) for tag, text in texts.items() if text is not None),
        generated=json.dumps(about.generated),
        personal=json.dumps(about.personal),
        unproven=json.dumps(about.unproven),
    )


def _parameter(name: str, values: Parameter) -> Element:
    if any(isinstance(value, str) for value in values):
        return _items("texts", map(str, values), name=name)
    return E.numbers(_spaced(_number(float(value)) for value in values), name=name)


def _step(tag: str, step: Step) -> Element:
    parameters = (_parameter(name, values) for name, values in step.parameters.items())
    return E(tag, *parameters, name=step.name, version=str(step.version))


def _recipe(recipe: Recipe) -> Element:
    element = E.characterization(
        *(_step("step", step) for step in recipe.steps), E.features(_spaced(recipe.features))
    )
    if recipe.detector:
        element.append(_bundle("detector", recipe.detector))
    return element


def _classifier(classifier: Classifier) -> Element:
    stages = (
        E.stage(
            E.inputs(_spaced(stage.inputs)),
            E.outputs(_spaced(stage.outputs)),
            E.onnx(_base64(stage.onnx)),
            name=stage.name,
            sha256=hashlib.sha256(stage.onnx).hexdigest(),
        )
        for stage in classifier.stages
    )
    element = E.classifier(*stages, _step("decision", classifier.decision))
    if classifier.domain:
        element.append(_step("domain", classifier.domain))
    return element


def _figures(figures: Figures) -> list[Element]:
    return [
        E.figure(name=name, **{k: _number(v) for k, v in vars(figure).items() if v is not None})
        for name, figure in figures.items()
    ]


def _performance(performance: Performance) -> Element:
    element = E.performance(
        E.scheme(performance.scheme),
        *(E.count(name=name, value=str(value)) for name, value in performance.counts.items()),
        *_figures(performance.figures),
        *(E.baseline(*_figures(each), name=name) for name, each in performance.baselines.items()),
    )
    if confusion := performance.confusion:
        rows = (E.row(_spaced(counts), name=name) for name, counts in confusion.rows.items())
        element.append(E.confusion(_items("answers", confusion.answers), *rows))
    element.append(E.proof(performance.proof.statement, p=_number(performance.proof.p)))
    return element


def _expectations(tag: str, expected: Expectations) -> Element:
    values = (E.expected(json.dumps(value), name=name) for name, value in expected.values.items())
    return E(tag, *values, relative=_number(expected.relative), absolute=_number(expected.absolute))


def _self_test(test: SelfTest) -> Element:
    arrays = (
        E.array(_base64(array.data), name=name, type=array.type, shape=_spaced(array.shape))
        for name, array in test.arrays.items()
    )
    return E.selfTest(
        *arrays,
        _expectations("expectedFeatures", test.features),
        _expectations("expectedScores", test.scores),
        _expectations("expectedResults", test.results),
    )
