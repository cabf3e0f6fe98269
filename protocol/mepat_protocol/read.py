"""From a document that follows the schema to a Bundle."""

import base64
import hashlib
import json
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from mepat_protocol import signature
from mepat_protocol.bundle import (
    About,
    Array,
    Bundle,
    Classifier,
    Confusion,
    Expectations,
    Facts,
    Figure,
    Figures,
    Parameter,
    Performance,
    Recipe,
    SelfTest,
    Settings,
    Significance,
    Stage,
    Step,
)
from mepat_protocol.document import Element, collapse, content, digest, parse
from mepat_protocol.errors import InvalidBundle, Problem
from mepat_protocol.rules import broken_rules

Value = TypeVar("Value")


def read_bundle(data: bytes, source: str = "bundle") -> Bundle:
    """The bundle in `data`, or InvalidBundle. The vocabulary and self-tests are the runtime's."""
    bundle, problems = examine(data, source)
    if problems:
        raise InvalidBundle(problems, source)
    return bundle


def examine(data: bytes, source: str) -> tuple[Bundle, list[Problem]]:
    """The bundle and the rules that it breaks. Raises where it does not follow the schema."""
    reader = _Reader()
    try:
        bundle = reader.bundle(parse(data))
    except InvalidBundle as invalid:
        raise InvalidBundle(invalid.problems, source) from None
    return bundle, [*reader.problems, *broken_rules(bundle)]


def _attribute(element: Element, name: str) -> str:
    return collapse(element.get(name))


def _text(element: Element, tag: str) -> str:
    return collapse(element.findtext(tag))


def _items(element: Element) -> tuple[str, ...]:
    return tuple(content(item) for item in element)


def _counts(text: str) -> tuple[int, ...]:
    return tuple(int(word) for word in text.split())


def _parameter(element: Element) -> Parameter:
    if element.tag == "texts":
        return _items(element)
    return tuple(float(word) for word in content(element).split())


def _figure(element: Element) -> Figure:
    low, high = (float(text) if (text := element.get(end)) else None for end in ("low", "high"))
    return Figure(float(element.get("value")), low, high)


class _Reader:
    """Builds the dataclasses, and collects the problems that they could no longer show."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def report(self, code: str, message: str, element: Element) -> None:
        self.problems.append(Problem(code, message, element.sourceline))

    def named(
        self, elements: Iterable[Element], read: Callable[[Element], Value]
    ) -> dict[str, Value]:
        values = {}
        for element in elements:
            name = _attribute(element, "name")
            if name in values:
                self.report("duplicate", f"'{name}' is named twice. Keep one.", element)
            values[name] = read(element)
        return values

    def binary(self, element: Element) -> bytes:
        try:
            return base64.b64decode(content(element), validate=True)
        except ValueError:
            self.report("base64", f"<{element.tag}> is damaged. Get a fresh copy.", element)
            return b""

    def bundle(self, root: Element) -> Bundle:
        about, settings = root.find("about"), root.find("settings")
        own_digest = digest(root)
        return Bundle(
            test=_attribute(root, "test"),
            method=_attribute(root, "method"),
            uid=_attribute(root, "uid"),
            created=_attribute(root, "created"),
            about=About(
                title=_text(about, "title"),
                intended_use=_text(about, "intendedUse"),
                licence=_text(about, "licence"),
                citation=_text(about, "citation"),
                supersedes=_text(about, "supersedes") or None,
                parent=_text(about, "parent") or None,
                generated=_attribute(about, "generated") == "true",
                personal=_attribute(about, "personal") == "true",
                unproven=_attribute(about, "unproven") == "true",
            ),
            food_or_sensor=self.facts(root.find("foodOrSensor")),
            settings=Settings(
                _items(settings.find("procedure")),
                self.facts(settings.find("acquisition")),
                self.facts(settings.find("population")),
            ),
            recipe=self.recipe(root.find("characterization")),
            classifier=self.classifier(root.find("classifier")),
            operator=self.facts(root.find("operator")),
            performance=self.performance(root.find("performance")),
            self_tests=tuple(self.self_test(test) for test in root.iterfind("selfTest")),
            format=_attribute(root, "format"),
            digest=own_digest,
            signer=self.signer(root.find("signature"), own_digest),
            uploaded=_attribute(root, "uploaded") or None,
        )

    def signer(self, element: Element | None, own_digest: str) -> str | None:
        if element is None:
            return None
        key = _attribute(element, "key")
        if signature.holds(key, self.binary(element), own_digest):
            return key
        message = "the bundle was changed after it was signed. Get a fresh copy from its lab."
        self.report("signature", message, element)
        return None

    def facts(self, element: Element) -> Facts:
        return self.named(element, content)

    def step(self, element: Element) -> Step:
        name, version = _attribute(element, "name"), int(element.get("version"))
        return Step(name, version, self.named(element, _parameter), element.sourceline)

    def recipe(self, element: Element) -> Recipe:
        detector = element.find("detector")
        return Recipe(
            tuple(self.named(element.iterfind("step"), self.step).values()),
            tuple(_text(element, "features").split()),
            None if detector is None else self.bundle(detector),
            element.find("features").sourceline,
        )

    def stage(self, element: Element) -> Stage:
        name, model = _attribute(element, "name"), self.binary(element.find("onnx"))
        if hashlib.sha256(model).hexdigest() != _attribute(element, "sha256"):
            message = f"the model of stage '{name}' does not match its SHA-256. Get a fresh copy."
            self.report("model-hash", message, element)
        inputs, outputs = (tuple(_text(element, tag).split()) for tag in ("inputs", "outputs"))
        return Stage(name, inputs, outputs, model, element.sourceline)

    def classifier(self, element: Element) -> Classifier:
        domain = element.find("domain")
        return Classifier(
            tuple(self.named(element.iterfind("stage"), self.stage).values()),
            self.step(element.find("decision")),
            None if domain is None else self.step(domain),
        )

    def figures(self, element: Element) -> Figures:
        return self.named(element.iterfind("figure"), _figure)

    def confusion(self, element: Element) -> Confusion:
        rows = self.named(element.iterfind("row"), lambda row: _counts(content(row)))
        return Confusion(_items(element.find("answers")), rows)

    def performance(self, element: Element) -> Performance:
        proof, confusion = element.find("proof"), element.find("confusion")
        return Performance(
            _text(element, "scheme"),
            self.named(element.iterfind("count"), lambda count: int(count.get("value"))),
            self.figures(element),
            self.named(element.iterfind("baseline"), self.figures),
            Significance(float(proof.get("p")), content(proof)),
            None if confusion is None else self.confusion(confusion),
            element.sourceline,
        )

    def array(self, element: Element) -> Array:
        shape = _counts(element.get("shape"))
        return Array(_attribute(element, "type"), shape, self.binary(element))

    def expected(self, element: Element) -> Any:
        try:
            value = json.loads(content(element))
            json.dumps(value, allow_nan=False)
        except (ValueError, RecursionError):
            self.report("json", "an expected value is not finite JSON. Get a fresh copy.", element)
            return None
        return value

    def expectations(self, element: Element) -> Expectations:
        values = self.named(element, self.expected)
        return Expectations(values, float(element.get("relative")), float(element.get("absolute")))

    def self_test(self, element: Element) -> SelfTest:
        return SelfTest(
            self.named(element.iterfind("array"), self.array),
            self.expectations(element.find("expectedFeatures")),
            self.expectations(element.find("expectedScores")),
            self.expectations(element.find("expectedResults")),
            element.sourceline,
        )
