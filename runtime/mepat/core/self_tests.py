"""Making and checking the self-tests by which a bundle proves that it runs here as in the lab."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from mepat.core import domain_probes
from mepat.core.engine import judgements
from mepat.core.extras import is_library_fault
from mepat.core.pipeline import pipeline_of
from mepat.core.results import plain
from mepat_protocol.bundle import Array, Bundle, Expectations, SelfTest
from mepat_protocol.errors import Problem
from mepat_protocol.limits import SELF_TEST_UNITS
from mepat_protocol.rules import expected_units

if TYPE_CHECKING:
    from mepat.core.pipeline import Record

Observed = dict[str, list[Any]]
REMEDY = "Get a fresh copy of the bundle; if that fails too, reinstall mepat."
DOMAIN = "domain"  # among the expected results, from format 1.1: the probes of the domain step


def make_self_test(bundle: Bundle, record: Record) -> SelfTest:
    """A self-test that expects what `bundle` makes of the generated `record` here."""
    arrays = {name: _stored(np.asarray(array)) for name, array in record.items()}
    features, scores, results = _observe(bundle, arrays, SELF_TEST_UNITS)
    if bundle.format != "1.0" and (probes := domain_probes.probes_of(bundle)):
        results[DOMAIN] = probes
    return SelfTest(
        arrays,
        Expectations(features, relative=1e-3, absolute=1e-7),
        Expectations(scores, relative=1e-3, absolute=1e-2),
        Expectations(results, relative=1e-3, absolute=pipeline_of(bundle.test).result_tolerance),
    )


def self_test_problems(bundle: Bundle) -> Iterator[Problem]:
    """For each self-test, the differences at the earliest point where there are any."""
    for test in bundle.self_tests:
        expected = dict(test.results.values)
        probes = expected.pop(DOMAIN, []) if bundle.format != "1.0" else []
        try:
            of_domain = domain_probes.disagreements(bundle, probes)
            features, scores, results = _observe(bundle, test.arrays, expected_units(test))
        except Exception as error:  # a stranger's arrays can fail a step in any way
            if is_library_fault(error):
                raise
            cause = " ".join(str(error).split())[:300]
            yield Problem("self-test", f"a self-test cannot be run: {cause}", test.line)
            continue
        classifier = bundle.classifier
        steps = pipeline_of(bundle.test).feature_steps(bundle.recipe)
        stages = {name: stage.name for stage in classifier.stages for name in stage.outputs}
        decision = dict.fromkeys(test.results.values, classifier.decision.name)
        differences = (
            _differences("step '{}', feature {}", steps, test.features, features)
            or _differences("stage '{}', score {}", stages, test.scores, scores)
            or _differences(
                "step '{}', result {}", decision, replace(test.results, values=expected), results
            )
        )
        for message in differences + of_domain:
            yield Problem("self-test", f"{message} {REMEDY}", test.line)


def record_of(test: SelfTest) -> Record:
    """The record that a self-test stores."""
    return _restored(test.arrays)


def _stored(array: np.ndarray) -> Array:
    data = array.astype(array.dtype.newbyteorder("<")).tobytes()
    return Array(array.dtype.name, array.shape, data)


def _restored(arrays: Mapping[str, Array]) -> Record:
    record = {}
    for name, array in arrays.items():
        stored = np.frombuffer(array.data, np.dtype(array.type).newbyteorder("<"))
        record[name] = stored.astype(array.type).reshape(array.shape)
    return record


def _observe(bundle: Bundle, arrays: Any, most_units: int) -> tuple[Observed, Observed, Observed]:
    """Features and scores over all units, and values over all results, each by name."""
    record = _restored(arrays)
    features: Observed = {}
    scores: Observed = {}
    results: Observed = {}
    with warnings.catch_warnings(action="ignore"):
        entries = pipeline_of(bundle.test).units(record, bundle.recipe)
        for found in judgements(bundle, entries, admit=False, most_units=most_units):
            if found.refusal and not found.scores:  # only the decision rule may give no answer
                raise found.refusal
            for observed, columns in ((features, found.features), (scores, found.scores)):
                for name, column in columns.items():
                    observed.setdefault(name, []).extend(float(f"{each:.9g}") for each in column)
            values = {"status": "refused" if found.refusal else "ok", **found.values}
            for name, value in values.items():
                results.setdefault(name, []).append(value)
    return plain(features), scores, results


def _differences(place: str, makers: Any, expected: Expectations, observed: Observed) -> list[str]:
    messages = []
    for name, value in expected.values.items():
        if difference := first_difference(value, observed.get(name), expected):
            wanted, got = (f"{each!r:.80}" for each in difference)
            where = place.format(makers[name], name)
            messages.append(f"{where}: expected {wanted}, computed {got}.")
    return messages


def first_difference(wanted: Any, got: Any, within: Expectations) -> tuple[Any, Any] | None:
    """The first parts of two JSON values that disagree. `got` may hold further keys."""
    if isinstance(wanted, dict) and isinstance(got, dict):
        pairs = [(value, got.get(name)) for name, value in wanted.items()]
    elif isinstance(wanted, list) and isinstance(got, list) and len(wanted) == len(got):
        pairs = list(zip(wanted, got, strict=True))
    elif isinstance(wanted, int | float) and isinstance(got, int | float) and abs(wanted) < 1e300:
        close = abs(wanted - got) <= within.absolute + within.relative * abs(wanted)
        return None if close else (wanted, got)
    else:
        return None if wanted == got else (wanted, got)
    return next(filter(None, (first_difference(*pair, within) for pair in pairs)), None)
