"""Masticatory efficiency, P / T, and its tag."""

from collections.abc import Sequence
from typing import Any

from mepat.assays.gum.cascades import Answer
from mepat_protocol.errors import Refusal

TAGS = ("Totally impaired", "Impeded", "Limited", "Adequate", "Normal", "Better than the norm")
NORMAL = "Normal"
KEYS = ("efficiency", "efficiency_low", "efficiency_high", "efficiency_bound", "tag", "tags")


def level(efficiency: float) -> int:
    """The index of the nearest of 0, 25, 50, 75 and 100%, a tie going up; 5 beyond 100%."""
    return 5 if efficiency > 1 else int(4 * efficiency + 0.5)


def tag(answer: Answer, strokes: float) -> str:
    """The result's tag. As with any reference range, Normal while its interval holds the norm."""
    if answer.low is not None and answer.high is not None and answer.low <= strokes <= answer.high:
        return NORMAL
    return TAGS[level(answer.estimate / strokes)]


def efficiency_values(answer: Answer, strokes: float, classes: Sequence[float]) -> dict[str, Any]:
    """The values of KEYS, as shares of the norm. Below the calibrated strokes there is no norm."""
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
    needed = (answer.estimate, answer.low, answer.high, bound)
    shares = [None if each is None else round(each / strokes, 4) for each in needed]
    tags = None
    if answer.low is not None and answer.high is not None:
        tags = TAGS[level(answer.low / strokes) : level(answer.high / strokes) + 1]
    return dict(zip(KEYS, (*shares, tag(answer, strokes), tags), strict=True))
