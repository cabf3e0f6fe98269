"""From held-out predictions to the healthy scale: each class's median, and its 90% band."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat_calibrations.export.formulas import Tensor
from mepat_calibrations.validation.folds import Fold

TAIL = 0.05
FEWEST_PEOPLE = 10  # for an interval
FEWEST_SPECIMENS = 19  # the fewest whose extremes leave out 5% on each side
TRUST = 8  # specimens at which a class's own median counts as much as the trend of all
LEAST_SLOPE = 0.3  # of predicted roots against true ones


@dataclass(frozen=True)
class Scale:
    """A rising broken line through (`medians`, `classes`), drawn on beyond its ends."""

    medians: NDArray[Any]
    classes: NDArray[Any]

    def _hinges(self) -> tuple[float, NDArray[Any]]:
        slopes = np.diff(self.classes) / np.diff(self.medians)
        return slopes[0], np.diff(slopes, prepend=slopes[0], append=slopes[-1])

    def __call__(self, roots: NDArray[Any]) -> NDArray[Any]:
        first, bends = self._hinges()
        beyond = roots[:, None] - self.medians
        return np.maximum(beyond, 0) @ bends + beyond[:, 0] * first + self.classes[0]

    def formula(self, root: Tensor) -> Tensor:
        """The same line from predicted roots to strokes, for export."""
        first, bends = self._hinges()
        bent = (root - self.medians).apply("Relu") @ bends
        return bent + (root - self.medians[0]) * first + self.classes[0]


def scale_of_medians(held_out: NDArray[Any], strokes: NDArray[Any]) -> Scale:
    """Regression shrinks to the middle; this maps each class's median back to its strokes."""
    classes, counts = np.unique(strokes, return_counts=True)
    roots = np.sqrt(classes)
    medians = np.array([np.median(held_out[strokes == each]) for each in classes])
    trend = np.polyval(np.polyfit(roots, medians, 1, w=np.sqrt(counts)), roots)
    medians += (trend - medians) * TRUST / (TRUST + counts)
    gaps = np.maximum(np.diff(medians), LEAST_SLOPE * np.diff(roots))
    rising = np.concatenate([[0], gaps.cumsum()])
    return Scale(rising + (medians - rising).mean(), classes)


def can_give_intervals(people: NDArray[Any], folds: Sequence[Fold]) -> bool:
    """Decided once for a study, so that a bundle has an interval only if its folds tested one."""
    smallest = min(len(training) for training, _ in folds)
    return len(np.unique(people)) >= FEWEST_PEOPLE and smallest >= FEWEST_SPECIMENS


def healthy_bands(
    estimates: NDArray[Any], strokes: NDArray[Any]
) -> tuple[list[float], list[float]]:
    """For each class, the order statistics that leave out at most 5% of healthy people a side.

    A class too small for that borrows the errors of the nearest classes, in proportion to the
    spread that each has.
    """
    if len(strokes) < FEWEST_SPECIMENS:
        return [], []
    classes, errors = np.unique(strokes), estimates - strokes
    slope, intercept = np.polyfit(strokes, np.abs(errors), 1)

    def spread(at: Any) -> Any:
        return np.maximum(slope * at + intercept, np.abs(errors).mean() / 4 + 1e-6)

    least, most = [], []
    for each in classes:
        apart = np.abs(strokes - each)
        pool = np.sort((errors / spread(strokes))[apart <= np.sort(apart)[FEWEST_SPECIMENS - 1]])
        rank = int(TAIL * (len(pool) + 1) + 1e-9)
        least.append(each + min(pool[rank - 1], 0) * spread(each))
        most.append(each + max(pool[-rank], 0) * spread(each))
    # The bands must rise with the strokes; they are only ever widened to make them.
    steps = 0.02 * np.arange(len(classes))
    lows = np.minimum.accumulate((np.array(least) - steps)[::-1])[::-1] + steps
    highs = np.maximum.accumulate(np.array(most) - steps) + steps
    return (lows - 0.005).round(2).tolist(), (highs + 0.005).round(2).tolist()
