"""The paper's models: forward selection on percentage error, least squares through zero."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mepat_calibrations.validation.selection import forward_select

MOST_FEATURES = 6  # the paper's models have one to six


@dataclass(frozen=True)
class Regression:
    """estimate = Σ coefficient × feature, over the chosen `columns`."""

    columns: tuple[int, ...]
    coefficients: np.ndarray
    left_out: np.ndarray  # each meal's estimate without its person, with these same columns

    def predict(self, features: np.ndarray) -> np.ndarray:
        return features[:, self.columns] @ self.coefficients


class _LeftOut:
    """Least squares without each person in turn, for all candidate features at once.

    A fold's normal equations are the whole study's less that person's share, and each
    candidate's fit follows from the chosen features' fit by one step of elimination.
    """

    def __init__(self, features: np.ndarray, actual: np.ndarray, people: np.ndarray) -> None:
        size = np.sqrt((features**2).mean(axis=0))
        self.table = np.column_stack([features / np.where(size > 0, size, 1), actual])
        self.fold = np.unique(people, return_inverse=True)[1]
        own = [self.table[self.fold == person] for person in range(self.fold.max() + 1)]
        self.gram = self.table.T @ self.table - np.array([rows.T @ rows for rows in own])

    def estimates(self, chosen: Sequence[int], candidates: Sequence[int]) -> np.ndarray:
        """(meals, candidates); NaN where a candidate adds nothing to the chosen in some fold."""
        given, rest = list(chosen), [*candidates, -1]
        cross = self.gram[:, given][:, :, rest]
        slopes = np.linalg.solve(self.gram[:, given][:, :, given], cross)
        explained = np.einsum("mk,mkc->mc", self.table[:, given], slopes[self.fold])
        squares = self.gram[:, rest, rest] - (cross * slopes).sum(axis=1)
        products = self.gram[:, rest, -1] - (cross * slopes[:, :, -1:]).sum(axis=1)
        added = products / np.where(squares > 1e-8 * len(self.table), squares, np.nan)
        return (explained[:, -1:] + (self.table[:, rest] - explained) * added[self.fold])[:, :-1]


def fit_regression(
    features: np.ndarray, actual: np.ndarray, people: np.ndarray, candidates: Sequence[int]
) -> Regression:
    """Choose among `candidates` by the mean absolute percentage error, one person left out."""
    folds = _LeftOut(features, actual, people)

    def losses(chosen: Sequence[int], left: Sequence[int]) -> np.ndarray:
        return np.abs(folds.estimates(chosen, left) / actual[:, None] - 1).mean(axis=0)

    columns = forward_select(losses, candidates, most=MOST_FEATURES).features
    if not columns:
        return Regression((), np.empty(0), np.zeros(len(actual)))
    chosen = features[:, columns]
    size = np.linalg.norm(chosen, axis=0)
    coefficients = np.linalg.lstsq(chosen / size, actual)[0] / size
    return Regression(columns, coefficients, folds.estimates(columns[:-1], columns[-1:])[:, 0])


def coefficient_table(model: Regression, features: np.ndarray, actual: np.ndarray) -> np.ndarray:
    """A row for each coefficient: its value, standard error, t and two-sided p.

    As in the paper these treat meals as independent and the features as given beforehand.
    """
    from scipy.special import stdtr

    chosen = features[:, model.columns]
    freedom = len(actual) - len(model.columns)
    variance = ((actual - model.predict(features)) ** 2).sum() / freedom
    size = np.linalg.norm(chosen, axis=0)
    error = np.sqrt(variance * (np.linalg.pinv(chosen / size) ** 2).sum(axis=1)) / size
    with np.errstate(divide="ignore"):
        t = model.coefficients / error
    return np.column_stack([model.coefficients, error, t, 2 * stdtr(freedom, -np.abs(t))])
