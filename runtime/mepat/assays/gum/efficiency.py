"""Masticatory efficiency, P / T, with its verdict and its tag."""

from typing import Any

import numpy as np

from mepat.assays.gum.cascades import Answer
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

TAGS = ("Totally impaired", "Impeded", "Limited", "Adequate", "Normal", "Better than the norm")
NORMAL = "Normal"
SHARES = ("efficiency", "efficiency_low", "efficiency_high", "efficiency_bound")
KEYS = (*SHARES, "healthy_low", "healthy_high", "verdict", "tag", "tags")
MOST_FLAGGED = 0.2  # of healthy people; a bundle that flags more is unproven


def level(efficiency: float) -> int:
    """The index of the nearest of 0, 25, 50, 75 and 100%, a tie going up; 5 beyond 100%."""
    return 5 if efficiency > 1 else int(4 * efficiency + 0.5)


def tag(answer: Answer, strokes: float) -> str:
    """The result's tag. As with any reference range, Normal while its interval holds the norm."""
    if answer.low is not None and answer.high is not None and answer.low <= strokes <= answer.high:
        return NORMAL
    return TAGS[level(answer.estimate / strokes)]


def healthy_range(strokes: float, decision: Step) -> tuple[float, float] | None:
    """The estimates of nine in ten healthy people at these strokes, if the bundle has a band."""
    if not decision.parameters.get("least"):
        return None
    low, high = (
        round(float(np.interp(strokes, decision.numbers("strokes"), decision.numbers(edge))), 2)
        for edge in ("least", "most")
    )
    return max(low, 0.0), high


def verdict(answer: Answer, strokes: float, decision: Step) -> str | None:
    """Whether the estimate is "below", "within" or "above" the healthy range; None with no band."""
    if (healthy := healthy_range(strokes, decision)) is None:
        return None
    low, high = healthy
    return "below" if answer.estimate < low else "above" if answer.estimate > high else "within"


def efficiency_values(answer: Answer, strokes: float, decision: Step) -> dict[str, Any]:
    """The values of KEYS, as shares of the norm. Below the calibrated strokes there is no norm."""
    classes = decision.numbers("strokes")
    if strokes > classes[-1]:
        raise Refusal(
            f"{strokes:g} strokes are more than the {classes[-1]:g} that this bundle was "
            "calibrated up to, so a healthy person would read as impaired.",
            f"Repeat the test with {classes[-1]:g} strokes.",
            code="too-many-strokes",
        )
    if strokes < max(classes[0], 1):
        return dict.fromkeys(KEYS)
    bound = {"below": classes[0], "above": classes[-1]}.get(answer.range)
    healthy = healthy_range(strokes, decision) or (None, None)
    needed = (answer.estimate, answer.low, answer.high, bound, *healthy)
    shares = [None if each is None else round(each / strokes, 4) for each in needed]
    tags = None
    if answer.low is not None and answer.high is not None:
        tags = TAGS[level(answer.low / strokes) : level(answer.high / strokes) + 1]
    words = (verdict(answer, strokes, decision), tag(answer, strokes), tags)
    return dict(zip(KEYS, (*shares, *words), strict=True))
