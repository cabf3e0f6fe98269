"""The two decision rules: from a cascade's scores to the strokes that a healthy person needs."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mepat.assays.gum.decision_steps import PERCENTILE
from mepat.assays.gum.vocabulary import ONE_AGAINST_REST
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

ESTIMATE = "estimate"
MIXING = "mixing"  # the score of a reference bundle


@dataclass(frozen=True)
class Answer:
    """The strokes that a healthy person needs for a specimen's mixture, and their class."""

    estimate: float
    stroke_class: int
    low: float | None = None  # of the 90% interval
    high: float | None = None
    range: str = "within"


def class_score(strokes: float) -> str:
    """The name of the score by which a stage of the paper's cascade accepts its class."""
    return f"is_{strokes:.0f}"


def score_names(decision: Step) -> list[str]:
    """The scores that the decision rule reads."""
    if decision.name == ONE_AGAINST_REST.name:
        return [class_score(each) for each in decision.numbers("strokes")]
    return [MIXING if decision.name == PERCENTILE.name else ESTIMATE]


def decide(scores: Mapping[str, float], decision: Step) -> Answer:
    """Apply the decision rule to one specimen's scores."""
    if decision.name != ONE_AGAINST_REST.name:
        return _ordered(round(max(float(scores[ESTIMATE]), 0.0), 2), decision)
    for strokes in decision.numbers("strokes"):  # the first stage to accept answers
        if scores[class_score(strokes)] > 0:
            return Answer(strokes, int(strokes))
    raise Refusal(
        "unclassified: no stage of the paper's cascade accepts this specimen.",
        "Repeat the test, or use a bundle of the default method, which always answers.",
        code="unclassified",
    )


def _ordered(estimate: float, decision: Step) -> Answer:
    """Each stage asks "more than this class?"; the first no answers. A tie goes to the lower."""
    classes, thresholds = decision.numbers("strokes"), decision.numbers("thresholds")
    stroke_class = int(classes[bisect_left(thresholds, estimate)])
    if not decision.numbers("least"):
        # With no interval, the end classes reach as far outwards as they do inwards.
        low, high = estimate - (classes[-1] - thresholds[-1]), estimate + thresholds[0] - classes[0]
        return Answer(estimate, stroke_class, range=_range(low, high, classes))
    low = math.floor(100 * _strokes_at(estimate, decision.numbers("most"), classes) + 1e-6) / 100
    high = math.ceil(100 * _strokes_at(estimate, decision.numbers("least"), classes) - 1e-6) / 100
    return Answer(estimate, stroke_class, low, high, _range(low, high, classes))


def _strokes_at(estimate: float, band: Sequence[float], classes: Sequence[float]) -> float:
    """The strokes at which an edge of the healthy band equals `estimate`."""
    if estimate < band[0]:
        return max(classes[0] - (band[0] - estimate), 0.0)
    if estimate > band[-1]:
        return classes[-1] + (estimate - band[-1]) * classes[-1] / max(band[-1], classes[-1] / 2)
    return float(np.interp(estimate, band, classes))


def _range(low: float, high: float, classes: Sequence[float]) -> str:
    return "below" if high < classes[0] else "above" if low > classes[-1] else "within"
