"""A study's statistics as plain array functions. What is undefined is None."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import chdtri, fdtri, stdtr, stdtrit

from mepat_protocol.bundle import Figure

ROUNDING = 1e-12  # relative to the values: a spread this small is rounding


@dataclass(frozen=True)
class Repeatability:
    """The standard error of measurement, its degrees of freedom, and where it comes from."""

    sem: float
    freedom: int | None
    source: str = "this study"

    @property
    def smallest_detectable_change(self) -> float:
        """1.96·√2·SEM: two single measurements differ by less in 95% of unchanged people."""
        return 1.96 * math.sqrt(2) * self.sem

    def limit(self, first: int, second: int) -> float:
        """t·SEM·√(1/n₁ + 1/n₂): the same for two means, allowing that the SEM is an estimate."""
        factor = float(stdtrit(self.freedom, 0.975)) if self.freedom else 1.96
        return factor * self.sem * math.sqrt(1 / first + 1 / second)

    @classmethod
    def stated(cls, sem: Figure) -> "Repeatability":
        """A bundle's figure. The width of its chi-square interval gives the degrees of freedom."""
        if not sem.low or not sem.high:
            return cls(sem.value, None, "the bundle")
        freedom = np.arange(1, 1001)
        widths = np.sqrt(chdtri(freedom, 0.025) / chdtri(freedom, 0.975))
        nearest = np.abs(widths - sem.high / sem.low).argmin()
        return cls(sem.value, int(freedom[nearest]), "the bundle")


def repeatability(repeats: Iterable[Sequence[float]]) -> Repeatability | None:
    """SEM = √(Σ squared deviations from each set's mean / Σ (n − 1)), over sets of repeats."""
    sets = [np.asarray(each, float) for each in repeats if len(each) > 1]
    if not any(np.ptp(each) for each in sets):
        return None
    freedom = sum(len(each) - 1 for each in sets)
    return Repeatability(math.sqrt(sum(each.var() * len(each) for each in sets) / freedom), freedom)


def sample_sd(values: ArrayLike) -> float | None:
    """The sample standard deviation."""
    return float(np.std(np.asarray(values), ddof=1)) if np.size(values) > 1 else None


def mean_interval(values: ArrayLike) -> Figure:
    """The mean with Student's 95% interval, mean ± t·SD/√n."""
    mean, count, deviation = float(np.mean(np.asarray(values))), np.size(values), sample_sd(values)
    if deviation is None:
        return Figure(mean)
    arm = float(stdtrit(count - 1, 0.975)) * deviation / math.sqrt(count)
    return Figure(mean, mean - arm, mean + arm)


def paired_p(changes: ArrayLike) -> float | None:
    """The two-sided p of the paired t-test."""
    mean, count, deviation = (
        float(np.mean(np.asarray(changes))),
        np.size(changes),
        sample_sd(changes),
    )
    if deviation is None or deviation <= ROUNDING * abs(mean):
        return None
    return float(2 * stdtr(count - 1, -abs(mean) / deviation * math.sqrt(count)))


def kappa(first: ArrayLike, second: ArrayLike, power: int = 0) -> float | None:
    """Cohen's κ = 1 − observed / expected disagreement, where disagreement is |a − b|^power.

    Power 0 is the unweighted κ. With ranks on a scale, 1 and 2 are linear and quadratic weights.
    """
    levels, codes = np.unique([first, second], return_inverse=True)
    one, other = codes.reshape(2, -1)
    if len(levels) < 2 or len(one) < 2:
        return None
    apart = np.abs(levels[:, None] - levels)
    weights = np.where(apart > 0, apart**power, 0)
    shares = [np.bincount(each, minlength=len(levels)) / len(one) for each in (one, other)]
    return float(1 - weights[one, other].mean() / (shares[0] @ weights @ shares[1]))


def icc_a1(table: ArrayLike) -> Figure | None:
    """ICC(A,1) of people (rows) by repeats (columns), with McGraw and Wong's 95% interval.

    (MSR − MSE) / (MSR + (k − 1)·MSE + k·(MSC − MSE) / n): two-way, absolute agreement, single.
    """
    values = np.asarray(table, float)
    if len(values) < 3 or not np.ptp(values):
        return None
    n, k = values.shape
    rows, columns = values.mean(axis=1), values.mean(axis=0)
    msr, msc = k * rows.var(ddof=1), n * columns.var(ddof=1)
    mse = ((values - rows[:, None] - columns + values.mean()) ** 2).sum() / ((n - 1) * (k - 1))
    icc = float((msr - mse) / (msr + (k - 1) * mse + k * (msc - mse) / n))
    if min(msr, mse) <= ROUNDING * values.var():
        return Figure(icc)
    a = k * icc / (n * (1 - icc))
    b = 1 + a * (n - 1)
    freedom = (a * msc + b * mse) ** 2 / (
        (a * msc) ** 2 / (k - 1) + (b * mse) ** 2 / ((n - 1) * (k - 1))
    )
    lower, upper = float(fdtri(n - 1, freedom, 0.975)), float(fdtri(freedom, n - 1, 0.975))
    if not lower < 1e100:
        return Figure(icc)
    rest = k * msc + (k * n - k - n) * mse
    low = n * (msr - lower * mse) / (lower * rest + n * msr)
    return Figure(icc, float(low), float(n * (upper * msr - mse) / (rest + n * upper * msr)))


def signed_rank(before: ArrayLike, after: ArrayLike) -> tuple[float | None, float | None]:
    """Wilcoxon's Z, which is negative for a rise, and the two-sided p.

    Pairs with no change are dropped, and Z is corrected for ties. The p is exact in small samples.
    """
    from scipy.stats import wilcoxon

    # Rounded, so that 0.3 − 0.2 ties with 0.2 − 0.1.
    falls = np.array([float(f"{each:.10g}") for each in np.subtract(before, after)])
    falls = falls[falls != 0]
    if len(falls) < 2:
        return None, None
    z = wilcoxon(falls, alternative="greater", method="approx").zstatistic
    return float(z), float(wilcoxon(falls).pvalue)
