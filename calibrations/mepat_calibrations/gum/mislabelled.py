"""Finding specimens whose stroke counts were probably written down wrongly, or swapped.

Each estimate is compared with those of every stroke count in the study, on the scale of its square
root, where the scatter is about even, once the person's own level is taken out. The
result is advice to the lab, and changes no figure.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import median_abs_deviation

# How far twice the log-likelihood must rise when labels are changed. One person has few pairs of
# specimens and a study has thousands, among which chance finds a better match more easily.
OWN_SWAP, ANY_SWAP, ONE_LABEL = 5.0, 10.0, 9.0
LEAST_SCATTER = 0.25  # of the root of the strokes, or 2 strokes in 16: less is no sign of a slip
PRIOR_SPECIMENS = 3  # of an average chewer, with which a person's own are averaged
LEAST_APART = 0.7  # in that root: chance often reverses neighbours, such as 15 and 20 strokes
PRIOR_SCATTER = 10  # specimens of the study's scatter, with which a count's own is averaged
USUAL = 2.5  # z-scores: only specimens within this say how well their person chews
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
    roots, own = np.sqrt(estimates[rows].clip(0) + 0.5), np.searchsorted(counts, strokes[rows])
    gain = _gains(roots - _own_levels(roots, own, people[rows]), own)
    gain[np.abs(np.sqrt(strokes[rows, None]) - np.sqrt(counts)) < LEAST_APART] = 0

    found: dict[int, int | None] = {}
    for one, other in _swaps(gain, own, people[rows]):
        if not {rows[one], rows[other]} & found.keys():
            found |= {int(rows[one]): int(rows[other]), int(rows[other]): int(rows[one])}
    for one in np.flatnonzero(gain.max(axis=1) > ONE_LABEL):
        found.setdefault(int(rows[one]), None)
    return found


def _medians(roots: NDArray[Any], own: NDArray[Any]) -> NDArray[Any]:
    return np.array([np.median(roots[own == each]) for each in range(own.max() + 1)])


def _scatter(residuals: NDArray[Any]) -> float:
    return max(float(median_abs_deviation(residuals, scale="normal")), LEAST_SCATTER)


def _own_levels(roots: NDArray[Any], own: NDArray[Any], people: NDArray[Any]) -> NDArray[Any]:
    """For each row, how much better than usual its person's other specimens are mixed."""
    residuals = roots - _medians(roots, own)[own]
    used = np.abs(residuals) < USUAL * _scatter(residuals)
    sums, counts = (np.bincount(people, each)[people] - each for each in (residuals * used, used))
    return sums / (counts + PRIOR_SPECIMENS)


def _gains(roots: NDArray[Any], own: NDArray[Any]) -> NDArray[Any]:
    """Rows × counts: twice the log-likelihood that a row gains with that count as its label."""
    usual, sizes = _medians(roots, own), np.bincount(own)
    residuals = roots - usual[own]
    each = np.array([_scatter(residuals[own == count]) for count in range(len(usual))])
    variance = (sizes * each**2 + PRIOR_SCATTER * _scatter(residuals) ** 2) / (
        sizes + PRIOR_SCATTER
    )
    misfit = (roots[:, None] - usual) ** 2 / variance + np.log(variance)
    return misfit[np.arange(len(own)), own][:, None] - misfit


def _swaps(gain: NDArray[Any], own: NDArray[Any], people: NDArray[Any]) -> NDArray[Any]:
    """Pairs of rows that each fit the other's count better than their own; the clearest first."""
    rows = np.flatnonzero(gain.max(axis=1) > 0)
    one_way, same = gain[rows][:, own[rows]], people[rows, None] == people[rows]
    both = np.minimum(one_way, one_way.T) > 0
    excess = one_way + one_way.T - np.where(same, OWN_SWAP, ANY_SWAP)
    pairs = np.argwhere(np.triu((excess > 0) & both))
    return rows[pairs[np.argsort(-excess[tuple(pairs.T)], kind="stable")]]
