"""Figures of performance, with 95% confidence intervals that allow for a person's repeats."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import betaincinv

from mepat_calibrations.validation.folds import Indices, person_codes
from mepat_protocol.bundle import Confusion, Figure

RESAMPLES = 400

Statistics = Callable[[Indices], Mapping[str, float | None]]


def with_intervals(statistics: Statistics, people: ArrayLike, seed: int = 0) -> dict[str, Figure]:
    """`statistics(rows)` of all rows, with percentile intervals from resampling whole people.

    A figure that is None or NaN is left out. With one person, the rows are resampled.
    """
    codes = person_codes(people)
    if codes.max() == 0:
        codes = np.arange(len(codes))
    groups = [np.flatnonzero(codes == code) for code in range(codes.max() + 1)]
    draws = np.random.default_rng(seed).integers(len(groups), size=(RESAMPLES, len(groups)))
    with np.errstate(divide="ignore", invalid="ignore"):
        whole = statistics(np.arange(len(codes)))
        again = [statistics(np.concatenate([groups[i] for i in draw])) for draw in draws]
    figures = {}
    for name, value in whole.items():
        spread = np.array([each.get(name) for each in again], dtype=float)
        spread = spread[np.isfinite(spread)]
        if value is not None and np.isfinite(value):
            enough = len(groups) > 1 and len(spread) >= RESAMPLES / 2
            figures[name] = figure(value, *(np.percentile(spread, [2.5, 97.5]) if enough else ()))
    return figures


def figure(*value_low_high: float) -> Figure:
    """A Figure with six significant digits."""
    return Figure(*(float(f"{each:.6g}") for each in value_low_high))


def share(hits: int, count: int) -> Figure:
    """hits / count for independent trials, with Clopper and Pearson's exact interval."""
    low = betaincinv(hits, count - hits + 1, 0.025) if hits else 0.0
    high = betaincinv(hits + 1, count - hits, 0.975) if hits < count else 1.0
    return figure(hits / count, low, high)


def confusion_counts(truth: ArrayLike, answer: ArrayLike, rows: int, columns: int) -> NDArray[Any]:
    """How often each true class (row) got each answer (column); both are indices."""
    cells = np.asarray(truth, np.intp) * columns + np.asarray(answer, np.intp)
    return np.bincount(cells, minlength=rows * columns).reshape(rows, columns)


def confusion(counts: NDArray[Any], classes: Sequence[str], answers: Sequence[str]) -> Confusion:
    """Counts of true classes (rows) by answers (columns), as a bundle stores them."""
    rows = {name: tuple(row) for name, row in zip(classes, counts.tolist(), strict=True)}
    return Confusion(tuple(answers), rows)


def matthews(counts: NDArray[Any]) -> NDArray[np.float64]:
    """Matthews' correlation of confusion matrices (…, classes, answers), by Gorodkin's formula.

    Answers past the last class, such as "unclassified", are wrong. Undefined is 0.
    """
    counts = counts.astype(float)
    true, said, total = counts.sum(-1), counts.sum(-2), counts.sum((-2, -1))
    agreed = np.trace(counts, axis1=-2, axis2=-1) * total
    expected = (true * said[..., : true.shape[-1]]).sum(-1)
    spread = np.sqrt((total**2 - (true**2).sum(-1)) * (total**2 - (said**2).sum(-1)))
    return (agreed - expected) / np.where(spread > 0, spread, np.inf)
