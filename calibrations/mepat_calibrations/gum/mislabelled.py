"""Finding specimens whose stroke counts were probably written down wrongly, or swapped.

Each estimate is compared with those of every stroke count in the study, on the scale of its square
root, where the scatter is about even. The result is advice to the lab, and changes no figure.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import median_abs_deviation

# How far the squared z-scores must fall when labels are changed. One person has few pairs of
# specimens and a study has thousands, among which chance finds a better match more easily.
OWN_SWAP, ANY_SWAP, ONE_LABEL = 6.0, 16.0, 12.0
LEAST_SCATTER = 0.12  # of the root of the strokes: about one stroke in 17
FEWEST_OF_A_COUNT = 3  # for a median that one wrong label does not move


def mislabelled(
    estimates: NDArray[Any], strokes: NDArray[Any], people: NDArray[Any]
) -> dict[int, int | None]:
    """Each suspect row, with the row that it seems swapped with, if any; the clearest first.

    `estimates` are in strokes, by a model that never saw the row's person, and NaN for no answer.
    """
    counts, sizes = np.unique(strokes[~np.isnan(estimates)], return_counts=True)
    counts = counts[sizes >= FEWEST_OF_A_COUNT]
    if len(counts) < 2:
        return {}
    rows = np.flatnonzero(~np.isnan(estimates) & np.isin(strokes, counts))
    roots, own = np.sqrt(np.maximum(estimates[rows], 0)), np.searchsorted(counts, strokes[rows])
    usual = np.array([np.median(roots[own == each]) for each in range(len(counts))])
    scatter = max(median_abs_deviation(roots - usual[own], scale="normal"), LEAST_SCATTER)
    misfit = ((roots[:, None] - usual) / scatter) ** 2
    gain = misfit[np.arange(len(rows)), own][:, None] - misfit  # of each row under each count

    found: dict[int, int | None] = {}
    for one, other in _swaps(gain, own, people[rows]):
        if not {rows[one], rows[other]} & found.keys():
            found |= {int(rows[one]): int(rows[other]), int(rows[other]): int(rows[one])}
    for one in np.flatnonzero(gain.max(axis=1) > ONE_LABEL):
        found.setdefault(int(rows[one]), None)
    return found


def _swaps(gain: NDArray[Any], own: NDArray[Any], people: NDArray[Any]) -> NDArray[Any]:
    """Pairs of rows that each fit the other's count better than their own; the clearest first."""
    rows = np.flatnonzero(gain.max(axis=1) > 0)
    one_way, same = gain[rows][:, own[rows]], people[rows, None] == people[rows]
    weaker = np.minimum(one_way, one_way.T)
    excess = one_way + one_way.T - np.where(same, OWN_SWAP, ANY_SWAP)
    # Another person's specimen is named only on evidence of its own.
    pairs = np.argwhere(np.triu((excess > 0) & (weaker > np.where(same, 0, ANY_SWAP / 4))))
    return rows[pairs[np.argsort(-excess[tuple(pairs.T)], kind="stable")]]
