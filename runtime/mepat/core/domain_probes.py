"""The self-test of a domain step: features on both sides of its limits, with their answers.

A generated record lies somewhere inside the domain or outside it, and so says little of its limits.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from mepat.core.pipeline import Example, pipeline_of
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import Refusal
from mepat_protocol.limits import SELF_TEST_UNITS

MARGIN = 0.01  # of the way from an example to a limit; far more than arithmetic can differ by
SHIFTS = [10.0**power for power in range(-3, 8)]  # within which a limit is sought
HALVINGS = 14

Features = Mapping[str, Sequence[float]]


def probes_of(bundle: Bundle) -> list[dict[str, Any]]:
    """The probes to store. Each after the first lists only the features that differ from it."""
    examples = _examples(bundle)
    if not examples:
        return []
    first = examples[0][0]
    limits: dict[tuple[str, int], list[Features]] = {}
    for admitted in (features for features, code in examples if code is None):
        for way in product(admitted, (1, -1)):
            limits[way] = limits.get(way) or _around_limit(bundle, admitted, *way)
    near_limits = [(each, _answer(bundle, each)) for pair in limits.values() for each in pair]
    return [
        {
            "features": {k: v for k, v in features.items() if not index or v != first[k]},
            "code": code,
        }
        for index, (features, code) in enumerate([*examples, *near_limits])
    ]


def disagreements(bundle: Bundle, probes: Sequence[Mapping[str, Any]]) -> list[str]:
    """In words, the first wrong answer to the stored `probes`, or to the test's own examples."""
    if len(probes) > SELF_TEST_UNITS or (probes and not bundle.classifier.domain):
        raise ValueError(f"it has over {SELF_TEST_UNITS} probes, or probes and no domain step")
    if probes and max(map(len, probes[0]["features"].values())) > SELF_TEST_UNITS:
        raise ValueError(f"a probe has over {SELF_TEST_UNITS} units")
    stored = [({**probes[0]["features"], **each["features"]}, each["code"]) for each in probes]
    for features, code in [*stored, *_examples(bundle)]:
        if (found := _answer(bundle, features)) != code and (domain := bundle.classifier.domain):
            wanted, got = (f"'{each!s:.40}'" if each else "none" for each in (code, found))
            return [f"step '{domain.name}', refusal of a probe: expected {wanted}, computed {got}."]
    return []


def _examples(bundle: Bundle) -> list[Example]:
    domain = bundle.classifier.domain
    return list(pipeline_of(bundle.test).domain_examples(domain)) if domain else []


def _answer(bundle: Bundle, features: Features) -> str | None:
    """The code with which the domain step refuses these features, if it does."""
    listed = (name for name in bundle.recipe.features if name in features)
    columns = {name: np.array(features[name], float) for name in listed}
    try:
        if domain := bundle.classifier.domain:
            pipeline_of(bundle.test).admit(columns, domain)
    except Refusal as refusal:
        return refusal.code
    return None


def _around_limit(bundle: Bundle, admitted: Features, name: str, sign: int) -> list[Features]:
    """With one feature moved up or down to just before, and just past, a refusal; if one comes."""

    def moved(shift: float) -> Features:
        return {**admitted, name: [float(f"{each + sign * shift:.9g}") for each in admitted[name]]}

    inside, outside = 0.0, next((each for each in SHIFTS if _answer(bundle, moved(each))), 0.0)
    for _ in range(HALVINGS if outside else 0):
        middle = (inside + outside) / 2
        inside, outside = (inside, middle) if _answer(bundle, moved(middle)) else (middle, outside)
    return [moved(outside * (1 + side)) for side in (-MARGIN, MARGIN)] if inside else []
