"""The paper's baseline: the class in which one feature has the smallest absolute z-score."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum.colour import CODES
from mepat_calibrations.gum.dataset import Dataset
from mepat_calibrations.validation.metrics import confusion_counts, matthews


def z_score_classes(training: Dataset, held_out: Dataset) -> tuple[NDArray[Any], str]:
    """The held-out classes by the feature with the best MCC in training, and that feature."""
    classes, matrix = training.classes, training.columns(CODES)
    groups = [matrix[training.strokes == each] for each in classes]
    means = np.array([group.mean(axis=0) for group in groups])
    spreads = np.array([group.std(axis=0, ddof=min(len(group) - 1, 1)) for group in groups])

    def nearest(rows: NDArray[Any]) -> NDArray[Any]:
        return (np.abs(rows[:, None] - means) / (spreads + 1e-12)).argmin(axis=1)

    truth, count = np.searchsorted(classes, training.strokes), len(classes)
    counts = [confusion_counts(truth, answers, count, count) for answers in nearest(matrix).T]
    best = int(matthews(np.array(counts)).argmax())
    return classes[nearest(held_out.columns(CODES))[:, best]], CODES[best]
