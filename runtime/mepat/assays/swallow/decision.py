"""From scores to a label or "uncertain", and how far the sound has drifted since calibration."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mepat.assays.swallow.vocabulary import DISTANCE, OTHER
from mepat_protocol.bundle import Step

DRIFT_ERRORS = 3  # standard errors
_LIMITS = ("least_score", "most_distance", "most_other")


@dataclass(frozen=True)
class Answers:
    """For each swallow: its best label's index and score, and the two causes for doubt."""

    best: np.ndarray
    score: np.ndarray
    close: np.ndarray  # the labels score too much alike
    unlike: np.ndarray  # it is far from every swallow of the calibration
    other: np.ndarray  # it is like the calibration's other sounds, and so is unlike too

    @property
    def index(self) -> np.ndarray:
        """The label's index, or -1 for uncertain."""
        return np.where(self.close | self.unlike, -1, self.best)


@dataclass(frozen=True)
class Rule:
    """The step `swallow.label`: when a swallow gets its best label, and when it is uncertain."""

    scores: Sequence[str]  # the name of each label's score
    least_score: float = 0.0
    most_distance: float = 0.0  # 0 sets no limit
    most_other: float = 1.0  # 1 sets no limit

    @classmethod
    def of(cls, step: Step) -> "Rule":
        """The rule that a bundle's decision step states."""
        limits = {name: step.number(name) for name in _LIMITS if name in step.parameters}
        return cls(step.texts("scores"), **limits)

    @property
    def needs(self) -> list[str]:
        """The names of all the scores that it reads."""
        return [
            *self.scores,
            *[DISTANCE] * bool(self.most_distance),
            *[OTHER] * (self.most_other < 1),
        ]

    def keeps(self, scores: Mapping[str, np.ndarray], sure: np.ndarray) -> np.ndarray:
        """Which sounds are swallows. One that the finder is not `sure` of must be like the rest."""
        answers = self.apply(scores)
        return ~answers.other & (sure | (~answers.unlike & bool(self.most_distance)))

    def apply(self, scores: Mapping[str, np.ndarray]) -> Answers:
        """The highest score wins, and the earlier label wins a tie."""
        matrix = np.column_stack([scores[name] for name in self.scores])
        score = matrix.max(axis=1)
        unlike = other = np.zeros(len(score), bool)
        if self.most_distance:
            unlike = scores[DISTANCE] > self.most_distance
        if self.most_other < 1:
            other = scores[OTHER] > self.most_other
        return Answers(
            matrix.argmax(axis=1), score, score < self.least_score, unlike | other, other
        )


def mean_ratio(ratios: np.ndarray) -> float | None:
    """The geometric mean, to four significant digits."""
    return float(f"{np.exp(np.log(ratios).mean()):.4g}") if len(ratios) else None


def drift(ratios: np.ndarray, stored: Step) -> dict[str, float | bool | None]:
    """The mean high-to-low ratio, its change as a share, and whether that exceeds chance."""
    ratio = mean_ratio(ratios)
    if ratio is None:
        return dict.fromkeys(("high_to_low_ratio", "drift", "drifted"))
    factor = ratio / stored.number("ratio")
    error = stored.number("log_sd") * np.sqrt(1 / len(ratios) + 1 / stored.number("swallows"))
    return {
        "high_to_low_ratio": ratio,
        "drift": round(factor - 1, 3),
        "drifted": bool(abs(np.log(factor)) > DRIFT_ERRORS * error),
    }
