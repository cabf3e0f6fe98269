"""The one door through which a bundle comes in: `validate` and `run` both pass here."""

from collections.abc import Iterator
from functools import partial

from mepat.core.extras import explaining_imports
from mepat.core.pipeline import pipeline_of
from mepat.core.registry import is_test
from mepat.core.self_tests import self_test_problems
from mepat.core.trust import Keys, trust_problems
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import InvalidBundle, Problem
from mepat_protocol.read import examine
from mepat_protocol.vocabulary import step_problems


@explaining_imports()
def checked_bundle(data: bytes, source: str = "bundle", trust: Keys = ()) -> Bundle:
    """The bundle in `data`, once it has kept every rule and passed its self-tests.

    With `trust`, a bundle that none of those keys signed is refused before any of it is run.
    """
    bundle, problems = examine(data, source)
    bundles = [each for each in (bundle.recipe.detector, bundle) if each]
    problems += trust_problems(bundle, trust)
    for each in bundles:
        problems += _vocabulary_problems(each)
    for each in bundles:
        problems = problems or list(self_test_problems(each))
    if problems:
        raise InvalidBundle(problems, source)
    return bundle


def _vocabulary_problems(bundle: Bundle) -> Iterator[Problem]:
    if not is_test(bundle.test):
        message = f"this mepat has no test '{bundle.test}'. If the bundle is newer, upgrade mepat."
        yield Problem("test", message, 2)
        return
    pipeline, recipe, classifier = pipeline_of(bundle.test), bundle.recipe, bundle.classifier
    check = partial(step_problems, vocabulary=pipeline.vocabulary, bundle_format=bundle.format)
    problems = [each for step in recipe.steps for each in check(step, "recipe")]
    problems += check(classifier.decision, "decision")
    if classifier.domain:
        problems += check(classifier.domain, "domain")
    yield from problems or (
        Problem("recipe", each, recipe.line) for each in _inconsistencies(bundle)
    )


def _inconsistencies(bundle: Bundle) -> list[str]:
    pipeline = pipeline_of(bundle.test)
    if inconsistencies := list(pipeline.inconsistencies(bundle)):
        return inconsistencies
    known = pipeline.feature_steps(bundle.recipe)
    unknown = [name for name in bundle.recipe.features if name not in known]
    return [f"no step of the recipe computes the feature {name}." for name in unknown]
