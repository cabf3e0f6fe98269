"""Two coders' events compared, as plain array functions.

Events are rows of (start, end) in seconds, in order of start.
"""

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from mepat.assays.chewing.bouts import covered, joined
from mepat.readers.refusals import over_limit

LEAST_OVERLAP = 0.5  # of two bouts' union
MOST_CANDIDATES = 5_000_000
ROUNDING = 1e-6  # seconds


def matched_moments(first: np.ndarray, second: np.ndarray, tolerance: float) -> np.ndarray:
    """Pairs of rows of bites or swallows that overlap, or lie at most `tolerance` s apart."""
    return _one_to_one(first, second, _near(first, second, tolerance + ROUNDING))


def matched_bouts(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Pairs of rows of bouts that share at least half of their union."""
    pairs = _near(first, second, 0)
    both = np.stack([first[pairs[:, 0]], second[pairs[:, 1]]])
    shared = both[..., 1].min(axis=0) - both[..., 0].max(axis=0)
    union = both[..., 1].max(axis=0) - both[..., 0].min(axis=0)
    return _one_to_one(first, second, pairs[shared >= LEAST_OVERLAP * union - ROUNDING])


def _near(first: np.ndarray, second: np.ndarray, apart: float) -> np.ndarray:
    """Every pair of rows with a gap of `apart` or less."""
    lows = np.searchsorted(np.maximum.accumulate(second[:, 1]), first[:, 0] - apart)
    sizes = np.maximum(np.searchsorted(second[:, 0], first[:, 1] + apart, "right") - lows, 0)
    if sizes.sum() > MOST_CANDIDATES:
        raise over_limit("Too many events lie within reach of each other.", "Lower {tolerance}.")
    rows = np.repeat(np.arange(len(first)), sizes)
    columns = np.arange(len(rows)) + np.repeat(lows + sizes - sizes.cumsum(), sizes)
    return np.column_stack([rows, columns])[second[columns, 1] >= first[rows, 0] - apart]


def _one_to_one(first: np.ndarray, second: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """The most of `pairs` that use no event twice; of such sets, that with the nearest middles."""
    if not len(pairs):
        return pairs
    rows, columns = pairs.T
    # Whole milliseconds, on which the solver's sums are exact.
    costs = 1 + np.round(1000 * np.abs(first[rows].mean(axis=1) - second[columns].mean(axis=1)))
    own = np.arange(len(first))  # each event may stay alone, which costs more than all matches
    graph = csr_matrix(
        (
            np.r_[costs, np.full(len(own), costs.sum() + 1)],
            (np.r_[rows, own].astype(np.int32), np.r_[columns, len(second) + own].astype(np.int32)),
        )
    )
    chosen = np.column_stack(min_weight_full_bipartite_matching(graph))
    return chosen[chosen[:, 1] < len(second)]


def time_table(first: np.ndarray, second: np.ndarray, start: float, end: float) -> np.ndarray:
    """Seconds from `start` to `end` marked by both, the first alone, the second alone, neither."""
    one, other = (_union(spans.clip(start, end)) for spans in (first, second))
    both, marked = covered(one, other).sum(), [np.diff(each).sum() for each in (one, other)]
    return np.array([both, marked[0] - both, marked[1] - both, end - start - sum(marked) + both])


def time_kappa(table: np.ndarray) -> float | None:
    """Cohen's κ of a `time_table` (a, b, c, d): 2(ad − bc) / ((a + b)(b + d) + (a + c)(c + d))."""
    a, b, c, d = np.round(table, 6).tolist()
    chance = (a + b) * (b + d) + (a + c) * (c + d)
    return 2 * (a * d - b * c) / chance if chance > 0 else None


def widened(spans: np.ndarray, least: float) -> np.ndarray:
    """Each event that is shorter than `least` s, made that long around its middle."""
    return spans + np.maximum(least - np.diff(spans), 0) * np.array([-0.5, 0.5])


def _union(spans: np.ndarray) -> np.ndarray:
    spans = spans[np.argsort(spans[:, 0], kind="stable")]
    return joined(np.column_stack([spans[:, 0], np.maximum.accumulate(spans[:, 1])]), ROUNDING)
