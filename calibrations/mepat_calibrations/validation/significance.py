"""Whether a calibration beats the best constant answer, and how much more data it needs if not."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import bdtrc, ndtri

from mepat_calibrations.validation.folds import person_means
from mepat_protocol.bundle import Significance

FEWEST_PEOPLE = 5  # 2⁻⁵ is the first p under 0.05
EXACT_PEOPLE = 16  # up to here every pattern of signs is tried
RANDOM_PATTERNS = 20_000
Z_SUM = ndtri(0.95) + ndtri(0.80)  # a one-sided test at 5% with a power of 80%


def sign_flip(loss: ArrayLike, constant_loss: ArrayLike, people: ArrayLike) -> Significance:
    """The sign-flip test on each person's mean held-out loss, against the constant's."""
    gains = person_means(np.subtract(constant_loss, loss, dtype=float), people)
    count = len(gains)
    if count <= EXACT_PEOPLE:
        flipped = (np.arange(2**count)[:, None] >> np.arange(count) & 1).astype(bool)
    else:
        flipped = np.random.default_rng(0).integers(2, size=(RANDOM_PATTERNS, count), dtype=bool)
        flipped[0] = False
    # A pattern does as well as the data where the gains that it flips sum to nothing or less.
    p = float(np.mean(np.einsum("ij,j->i", flipped, gains) <= 1e-12))
    spread = float(gains.std(ddof=1)) if count > 1 else 0.0
    return _significance(
        p, "sign-flip test", count, "people", float(gains.mean()), spread, FEWEST_PEOPLE
    )


def binomial(right: int, count: int, chance: float) -> Significance:
    """The binomial test of `right` answers in `count` clips; the constant gets `chance` right."""
    p = float(bdtrc(right - 1, count, chance)) if right else 1.0
    spread = math.sqrt(chance * (1 - chance))
    return _significance(
        p, "binomial test", count, "clips", right / count - chance, spread, count + 1
    )


def _significance(
    p: float, test: str, count: int, things: str, gain: float, spread: float, fewest: int
) -> Significance:
    p = float(f"{p:.4g}")
    evidence = f"the best constant answer ({test} on {count} {things}, one-sided p = {p:.2g})"
    if Significance(p, "").holds:
        return Significance(p, f"It beats {evidence}.")
    if gain <= 0:
        advice = (
            f"It did no better than that answer, so no number of further {things} can be "
            "promised: check the labels and inputs, and at least double the study."
        )
    else:
        needed = max(math.ceil((Z_SUM * spread / gain) ** 2), fewest, count + 1)
        advice = f"At this effect it takes about {needed} {things}: {needed - count} more."
    return Significance(p, f"It is not shown to beat {evidence}. {advice}")
