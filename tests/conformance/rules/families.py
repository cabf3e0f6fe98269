"""A family of inputs passes through one rule as a number x goes from 0 to 1."""

import functools
import io
import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import soundfile

from mepat.core import loading
from mepat.core.pipeline import pipeline_of
from mepat.core.self_tests import make_self_test, record_of
from mepat_protocol.read import read_bundle
from mepat_schema import CONFORMANCE

FAMILIES = []
BUNDLES = {}  # by name, what makes each of the bundles that the families add to the suite


@dataclass(frozen=True)
class Family:
    """`make(rng, x)` gives files by their ending. The first is the input."""

    test: str
    name: str
    make: Callable
    bundle: str
    options: Sequence[str] = ()
    halvings: int = 4  # of a quarter of the range, in search of the point where the answer changes
    at: Sequence[float] = ()  # these x are kept too
    features: bool = False
    level: int = 1
    flags: dict[str, str] = field(default_factory=dict)  # by ending, the flag that takes a file

    def files(self, seed, x):
        return self.make(np.random.default_rng([seed, zlib.crc32(self.name.encode())]), x)


def family(test, bundle, *options, **settings):
    """Register the decorated function, under its name or `name`."""

    def register(make, name=None):
        name = name or make.__name__.replace("_", "-")
        assert (test, name) not in {(each.test, each.name) for each in FAMILIES}, name
        FAMILIES.append(Family(test, name, make, bundle, options, **settings))
        return make

    return register


def between(low, high, x):
    return low + (np.asarray(high) - low) * x


def sound_file(values, rate, kind="WAV"):
    """16-bit samples × channels as a file's bytes."""
    buffer = io.BytesIO()
    samples = np.clip(np.round(values), -32768, 32767).astype(np.int16)
    soundfile.write(buffer, samples, rate, format=kind)
    return buffer.getvalue()


def csv_file(head, rows):
    def cell(value):
        return value if isinstance(value, str) else f"{value:.4f}".rstrip("0").rstrip(".")

    return "".join(f"{line}\n" for line in [head, *(",".join(map(cell, r)) for r in rows)]).encode()


def events_file(rows):
    """Rows of (start, end, label) or (start, end, label, chews)."""
    rows = sorted(rows, key=lambda row: row[0])
    return csv_file("start,end,label,chews", [(*row, "")[:4] for row in rows])


def with_parameters(step, **parameters):
    listed = {name: tuple(np.atleast_1d(value).tolist()) for name, value in parameters.items()}
    return replace(step, parameters={**step.parameters, **listed})


def _valid(name):
    return read_bundle((CONFORMANCE / f"valid/{name}.mepat.xml").read_bytes())


def variant(
    source, record=None, *, features=None, steps=None, cascade=None, decision=None, domain=True
):
    """A bundle of valid/ with other parameters, and with a self-test on `record`.

    `features` picks, by name, further features that its steps can compute. `cascade` names
    another bundle, whose classifier it takes.
    """
    bundle = _valid(source)
    recipe, classifier = bundle.recipe, _valid(cascade or source).classifier
    changed = (with_parameters(each, **(steps or {}).get(each.name, {})) for each in recipe.steps)
    more = filter(features, pipeline_of(bundle.test).feature_steps(recipe)) if features else ()
    names = tuple(dict.fromkeys((*recipe.features, *more)))
    bundle = replace(
        bundle,
        recipe=replace(recipe, steps=tuple(changed), features=names),
        classifier=replace(
            classifier,
            decision=with_parameters(classifier.decision, **decision or {}),
            domain=classifier.domain if domain else None,
        ),
    )
    record = record or record_of(bundle.self_tests[0])
    test = make_self_test(bundle, record)
    if bundle.format == "1.0":  # it expects only the keys that results had then
        keys = bundle.self_tests[0].results.values
        values = {key: test.results.values[key] for key in keys if key in test.results.values}
        test = replace(test, results=replace(test.results, values=values))
    return replace(bundle, self_tests=(test,))


def load_each_bundle_once():
    """Keep what reading and self-testing found. Returns what forgets the self-tests."""
    examined, tested, test = functools.cache(loading.examine), {}, loading.self_test_problems

    def examine(data, source):
        bundle, problems = examined(data, source)
        return bundle, list(problems)

    def self_test_problems(bundle):
        if bundle.digest not in tested:
            tested[bundle.digest] = list(test(bundle))
        return tested[bundle.digest]

    loading.examine, loading.self_test_problems = examine, self_test_problems
    return tested.clear


def json_lines(output):
    return [json.loads(line) for line in output.splitlines()]
