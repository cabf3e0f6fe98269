"""Validation folds that never split a person."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices = NDArray[np.intp]
Fold = tuple[Indices, Indices]  # rows to fit on, rows held out


def person_codes(people: ArrayLike) -> Indices:
    """0, 1, 2, … in the order in which people first appear, so that names change nothing."""
    _, first, codes = np.unique(np.asarray(people), return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[codes]


def by_person(people: ArrayLike, folds: int | None = None, seed: int = 0) -> list[Fold]:
    """People dealt at random into `folds` folds; with None, or few people, one person each."""
    codes = person_codes(people)
    count = int(codes.max()) + 1
    fold_of: NDArray[Any] = np.arange(count)
    if folds is not None and folds < count:
        fold_of = np.random.default_rng(seed).permutation(count) % folds
    dealt = fold_of[codes]
    return [(np.flatnonzero(dealt != f), np.flatnonzero(dealt == f)) for f in np.unique(dealt)]


def person_means(values: ArrayLike, people: ArrayLike) -> NDArray[np.float64]:
    """The mean of each person's values, in the order of `person_codes`."""
    codes = person_codes(people)
    return np.bincount(codes, np.asarray(values, float)) / np.bincount(codes)
