"""Bland and Altman's bias and 95% limits of agreement, each with its 95% confidence interval."""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtri, stdtrit

from mepat_protocol.bundle import Figure

Z = 1.96


@dataclass(frozen=True)
class Agreement:
    """Of the differences between two methods, in their unit."""

    bias: Figure
    lower: Figure
    upper: Figure
    sd: float


def independent_limits(differences: np.ndarray) -> Agreement:
    """Bias ± t √(SD²/n) and limit ± t √(3 SD²/n), with every difference independent."""
    count, bias, sd = len(differences), differences.mean(), float(differences.std(ddof=1))
    arm = stdtrit(count - 1, 0.975) * sd / np.sqrt(count)
    middles, arms = (bias, bias - Z * sd, bias + Z * sd), arm * np.sqrt([1, 3, 3])
    centre, lower, upper = (_rounded(m, m - a, m + a) for m, a in zip(middles, arms, strict=True))
    return Agreement(centre, lower, upper, sd)


def repeated_limits(differences: np.ndarray, people: np.ndarray) -> Agreement:
    """Limits for several values a person, with intervals by the recovery of variance estimates.

    The variance is that of people's means plus (1 − 1/m) times that within people, where m is
    the harmonic mean of their numbers of values. Each part has its own chi-squared interval.
    """
    codes = np.unique(people, return_inverse=True)[1]
    means = np.bincount(codes, differences) / np.bincount(codes)
    count, bias = len(means), means.mean()
    freedom = np.array([count - 1, max(len(differences) - count, 1)])
    within = ((differences - means[codes]) ** 2).sum() / freedom[1]
    parts = np.array([means.var(ddof=1), (1 - np.mean(1 / np.bincount(codes))) * within])
    sd = float(np.sqrt(parts.sum()))
    least = parts.sum() - np.linalg.norm(parts * (1 - freedom / chdtri(freedom, 0.025)))
    most = parts.sum() + np.linalg.norm(parts * (freedom / chdtri(freedom, 0.975) - 1))
    error = np.sqrt(parts[0] / count)
    inward, outward = Z * np.hypot(error, [sd - np.sqrt(least), np.sqrt(most) - sd])
    arm, lower, upper = stdtrit(count - 1, 0.975) * error, bias - Z * sd, bias + Z * sd
    return Agreement(
        _rounded(bias, bias - arm, bias + arm),
        _rounded(lower, lower - outward, lower + inward),
        _rounded(upper, upper - inward, upper + outward),
        sd,
    )


def _rounded(*value_low_high: float) -> Figure:
    return Figure(*(float(f"{each:.6g}") for each in value_low_high))
