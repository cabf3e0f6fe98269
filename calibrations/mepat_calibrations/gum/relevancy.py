"""The paper's relevancy score of a feature."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr
from scipy.stats import rankdata

KEPT_FROM = 0.5


def spearman(columns: NDArray[Any], values: NDArray[Any]) -> NDArray[Any]:
    """Spearman's ρ of each column with `values`; 0 where either is constant."""
    x, y = (rankdata(each, axis=0) - (len(values) + 1) / 2 for each in (columns, values))
    spread = np.sqrt((x * x).sum(axis=0) * (y @ y))
    return y @ x / np.where(spread > 0, spread, np.inf)


def relevancy(matrix: NDArray[Any], strokes: NDArray[Any]) -> NDArray[Any]:
    """q = (|ρ| + γ / pairs) / 2 for each column.

    γ counts the pairs of classes whose means differ by a t test on the ANOVA's pooled variance,
    at 0.05 divided by the number of pairs.
    """
    groups = [matrix[strokes == each] for each in np.unique(strokes)]
    freedom = max(len(strokes) - len(groups), 1)
    pooled = sum(len(group) * group.var(axis=0) for group in groups) / freedom
    noise = 1e-9 * np.abs(matrix).max(axis=0) + 1e-30  # rounding is no difference
    pairs = list(combinations(groups, 2))
    separated = np.zeros(matrix.shape[1])
    for one, other in pairs:
        error = np.sqrt(pooled * (1 / len(one) + 1 / len(other))) + noise
        t = np.abs(one.mean(axis=0) - other.mean(axis=0)) / error
        separated += 2 * stdtr(freedom, -t) < 0.05 / len(pairs)
    return (np.abs(spearman(matrix, strokes)) + separated / max(len(pairs), 1)) / 2
