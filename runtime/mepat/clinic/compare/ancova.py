"""The difference between a trial's arms, as plain array functions."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtr, stdtrit

from mepat.clinic.compare.statistics import ROUNDING
from mepat_protocol.bundle import Figure


@dataclass(frozen=True)
class Ancova:
    """Each later arm minus the first, with its 95% interval and two-sided p."""

    differences: list[Figure]
    p: list[float]
    residual_sd: float
    freedom: int


def ancova(outcome: ArrayLike, arms: ArrayLike, covariates: ArrayLike) -> Ancova:
    """Least squares of `outcome` on `arms` (0, 1, … for each person) and columns of `covariates`.

    A covariate that is constant or repeats others costs nothing. Raises ValueError with the
    cause where the arms' differences or their uncertainty cannot be told.
    """
    values, codes = np.asarray(outcome, float), np.asarray(arms)
    others = np.asarray(covariates, float).reshape(len(values), -1)
    others = others[:, np.ptp(others, axis=0) > 0]
    others = np.c_[np.ones(len(values)), (others - others.mean(axis=0)) / others.std(axis=0)]
    indicators = codes[:, None] == np.arange(1, codes.max() + 1)
    design = np.c_[indicators, others]
    count, rank = indicators.shape[1], int(np.linalg.matrix_rank(design, rtol=1e-10))
    if (freedom := len(values) - rank) < 1:
        raise ValueError("there are too few people")
    if rank < np.linalg.matrix_rank(others, rtol=1e-10) + count:
        raise ValueError("the baseline or a covariate tells the arms apart by itself")
    inverse = np.linalg.pinv(design, rtol=1e-10)
    coefficients = inverse @ values
    sd = math.sqrt(((values - design @ coefficients) ** 2).sum() / freedom)
    if sd <= math.sqrt(ROUNDING) * np.abs(values).max():
        raise ValueError("the results do not vary between people")
    estimates, errors = coefficients[:count], sd * np.linalg.norm(inverse[:count], axis=1)
    margins = stdtrit(freedom, 0.975) * errors
    ends = np.c_[estimates, estimates - margins, estimates + margins].tolist()
    p = 2 * stdtr(freedom, -np.abs(estimates / errors))
    return Ancova([Figure(*each) for each in ends], p.tolist(), sd, freedom)


def hedges_g(difference: float, first: NDArray[np.float64], second: NDArray[np.float64]) -> float:
    """`difference` over the two samples' pooled SD, times 1 − 3 / (4·df − 1); NaN for no SD."""
    freedom = len(first) + len(second) - 2
    sd = math.sqrt((first.var() * len(first) + second.var() * len(second)) / freedom)
    return difference / sd * (1 - 3 / (4 * freedom - 1)) if sd else math.nan


def rank_sum_p(first: ArrayLike, second: ArrayLike) -> float:
    """The two-sided p of the Mann–Whitney U test."""
    from scipy.stats import mannwhitneyu

    # Rounded, so that 0.3 − 0.2 ties with 0.2 − 0.1.
    return float(mannwhitneyu(np.round(np.asarray(first), 10), np.round(np.asarray(second), 10))[1])


def holm(p: ArrayLike) -> list[float]:
    """Holm's step-down adjustment of p-values for their number, in the given order."""
    values = np.asarray(p, float)
    order, adjusted = np.argsort(values), np.empty_like(values)
    adjusted[order] = np.maximum.accumulate(values[order] * np.arange(len(values), 0, -1))
    return [float(each) for each in np.minimum(adjusted, 1)]
