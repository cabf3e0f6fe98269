"""The rules that tie a bundle's parts together, which XSD cannot state. No I/O."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from mepat_protocol import limits
from mepat_protocol.bundle import Array, Bundle, SelfTest
from mepat_protocol.errors import Problem
from mepat_protocol.graph import graph_problems

ITEM_BYTES = {"bool": 1, "uint8": 1, "int16": 2, "int64": 8, "float32": 4, "float64": 8}


def broken_rules(bundle: Bundle) -> Iterator[Problem]:
    """A problem for each rule that the bundle, or its detector, breaks."""
    yield from _cascade(bundle)
    yield from _performance(bundle)
    for test in bundle.self_tests:
        yield from _self_test(test, bundle)
    arrays = [array for test in bundle.self_tests for array in test.arrays.values()]
    if sum(len(array.data) for array in arrays) > limits.SELF_TEST_BYTES:
        message = f"the self-tests hold over {limits.SELF_TEST_BYTES:,} bytes. Use smaller inputs."
        yield Problem("size", message, bundle.self_tests[0].line)
    if sum(map(expected_units, bundle.self_tests)) > limits.SELF_TEST_UNITS:
        message = f"the self-tests have over {limits.SELF_TEST_UNITS} units. Use shorter inputs."
        yield Problem("size", message, bundle.self_tests[0].line)
    if detector := bundle.recipe.detector:
        if detector.recipe.detector:
            yield Problem("detector", "a detector may not have a detector.", bundle.recipe.line)
        elif not set(detector.about.marks) <= set(bundle.about.marks):
            message = "the bundle must carry every mark that its detector has."
            yield Problem("mark", message, bundle.recipe.line)
        yield from broken_rules(detector)


def expected_units(test: SelfTest) -> int:
    """How many units (specimens, epochs, swallows or meals) a self-test expects."""
    lists = [each for each in test.features.values.values() if isinstance(each, list)]
    return max(map(len, lists), default=0)


def _repeats(names: Iterable[str], line: int | None) -> Iterator[Problem]:
    for name, count in Counter(names).items():
        if count > 1:
            yield Problem("duplicate", f"'{name}' is named twice. Keep one.", line)


def _cascade(bundle: Bundle) -> Iterator[Problem]:
    recipe, stages = bundle.recipe, bundle.classifier.stages
    if max(len(recipe.features), len(bundle.classifier.outputs)) > limits.FEATURES:
        yield Problem("size", f"over {limits.FEATURES} features or scores.", recipe.line)
    yield from _repeats(recipe.features, recipe.line)
    yield from _repeats(bundle.classifier.outputs, stages[0].line)
    for stage in stages:
        if missing := sorted(set(stage.inputs) - set(recipe.features)):
            message = f"stage '{stage.name}' takes {missing[0]}, which the recipe does not list."
            yield Problem("feature", message, stage.line)
    yield from graph_problems(*stages, bundle_format=bundle.format)


def _performance(bundle: Bundle) -> Iterator[Problem]:
    performance = bundle.performance
    if not 0 <= performance.proof.p <= 1:
        yield Problem("performance", "the proof's p must lie from 0 to 1.", performance.line)
    elif not performance.proof.holds and not bundle.about.unproven:
        message = "p is 0.05 or more, so the bundle must be marked unproven."
        yield Problem("mark", message, performance.line)
    for figures in (performance.figures, *performance.baselines.values()):
        for name, figure in figures.items():
            ends = [end for end in (figure.low, figure.high) if end is not None]
            if len(ends) == 1 or ends != sorted(ends):
                message = f"the interval of '{name}' needs a low and a high end, in that order."
                yield Problem("performance", message, performance.line)
    confusion = performance.confusion
    if confusion and any(len(row) != len(confusion.answers) for row in confusion.rows.values()):
        message = "each row of the confusion matrix needs one count for each answer."
        yield Problem("performance", message, performance.line)


def _fits_shape(array: Array) -> bool:
    return (
        len(array.shape) <= limits.ARRAY_DIMENSIONS
        and all(length <= limits.SELF_TEST_BYTES for length in array.shape)
        and math.prod(array.shape) * ITEM_BYTES[array.type] == len(array.data)
    )


def _self_test(test: SelfTest, bundle: Bundle) -> Iterator[Problem]:
    for name, array in test.arrays.items():
        if not _fits_shape(array):
            yield Problem("array", f"array '{name}' does not match its shape and type.", test.line)
    for kind, expected, names in (
        ("feature", test.features, bundle.recipe.features),
        ("score", test.scores, bundle.classifier.outputs),
    ):
        filled = all(isinstance(value, list) and value for value in expected.values.values())
        if set(expected.values) != set(names) or not filled:
            message = f"a self-test must expect values of every {kind}, and of no other."
            yield Problem("self-test-weak", message, test.line)
    for expected in (test.features, test.scores, test.results):
        if not all(
            0 <= each <= limits.TOLERANCE for each in (expected.relative, expected.absolute)
        ):
            message = f"a tolerance must lie from 0 to {limits.TOLERANCE}."
            yield Problem("self-test-weak", message, test.line)
