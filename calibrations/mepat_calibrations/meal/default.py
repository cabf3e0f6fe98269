"""The default model: an average of small linear models, each weighted by its evidence.

Choosing one set of features from 57 on a hundred meals mostly fits noise. Averaging over the
sets that the data support is steadier, and what comes out is still one linear formula.
"""

from dataclasses import dataclass

import numpy as np

from mepat_calibrations.validation.folds import person_codes

MOST_TERMS = 4  # in one model, the constant included
EXTENDED = 8  # the best models of each size get a further term
SHARE_VARIANCE = 0.1  # beforehand, of a term's share of the estimate
LEAST_RATIO = 3.0  # of that variance to the variance of relative error
COUNT_ODDS = 100.0  # beforehand, a count or the constant is this much likelier than another term
PERSON_CORRELATION = 0.1  # of one person's errors; kept low, as the model is for new people
LEAST_SUPPORT = 0.05  # a feature whose models hold less of the evidence is dropped
SENSOR_SUPPORT = 0.5  # the sensor's features together need this much, as they cost a recording
WIDEST = 2.5  # a small meal's relative error is at most this many times a typical one's
CLIPPED = 0.02  # features that are no totals are held between this quantile and its opposite

Posterior = tuple[np.ndarray, np.ndarray]  # each term's coefficient, and its support


@dataclass(frozen=True)
class Average:
    """estimate = max(floor, constant + Σ coefficient × the feature held in [low, high])."""

    columns: tuple[int, ...]
    coefficients: np.ndarray
    constant: float
    low: np.ndarray
    high: np.ndarray
    floor: float
    support: np.ndarray  # for each feature, the share of the evidence in models that hold it
    typical: float  # the geometric mean of the study's estimates
    power: float  # an error's size goes as the estimate to this power

    def widening(self, estimate: np.ndarray) -> np.ndarray:
        """A meal's relative error over that of a typical meal."""
        return np.minimum((estimate / self.typical) ** (self.power - 1), WIDEST)

    def predict(self, features: np.ndarray) -> np.ndarray:
        held = np.clip(features[:, self.columns], self.low, self.high)
        return np.maximum(held @ self.coefficients + self.constant, self.floor)


def fit_average(
    features: np.ndarray,
    actual: np.ndarray,
    people: np.ndarray,
    *,
    counts: np.ndarray,
    totals: np.ndarray,
    sensor: np.ndarray,
) -> Average:
    """Fit in relative error. The masks mark the counts, all totals, and the sensor's features."""
    low, high = np.quantile(features, [CLIPPED, 1 - CLIPPED], axis=0)
    low, high = np.where(totals, 0, low), np.where(totals, 1e12, high)
    terms = np.column_stack([np.clip(features, low, high), np.ones(len(actual))])
    prior = np.where(np.r_[counts, True], COUNT_ODDS, 1) * terms.any(axis=0)
    prior /= prior.sum()
    floor, codes = float(actual.min() / 4), person_codes(people)

    def fit(kept: np.ndarray, spread: np.ndarray, most: int, ratio: float) -> Posterior:
        relative = terms[:, kept] / spread[:, None]
        size = np.sqrt((relative**2).mean(axis=0))
        table = decorrelate(np.column_stack([relative / size, actual / spread]), codes)
        weights, support = average_models(table[:, :-1], table[:, -1], prior[kept], most, ratio)
        return weights / size, support

    kept = np.flatnonzero(prior)
    first = fit(kept, np.full(len(actual), actual.mean()), 2, LEAST_RATIO)[0]
    expected = np.maximum(terms[:, kept] @ first, 2 * floor)
    typical = float(np.exp(np.log(expected).mean()))
    power = error_power(actual - expected, expected / typical)
    spread = typical * (expected / typical) ** power
    ratio = max(LEAST_RATIO, SHARE_VARIANCE / (np.log(actual / expected).var() + 1e-5))
    support = fit(kept, spread, MOST_TERMS, ratio)[1][:-1]
    if support[sensor[kept[:-1]]].sum() < SENSOR_SUPPORT:
        support[sensor[kept[:-1]]] = -1
    strong = np.argsort(-support, kind="stable")[: max(1, np.sum(support >= LEAST_SUPPORT))]
    columns = kept[strong]
    *coefficients, constant = fit(np.r_[columns, kept[-1]], spread, MOST_TERMS, ratio)[0]
    return Average(
        tuple(columns.tolist()),
        np.array(coefficients),
        float(constant),
        low[columns],
        high[columns],
        floor,
        support[strong],
        typical,
        power,
    )


def error_power(errors: np.ndarray, sizes: np.ndarray) -> float:
    """The posterior mean of p, where errors go as size^p: 0 in grams, 1 in percent.

    `sizes` have a geometric mean of 1. The prior, exp(4p), leans to percent.
    """
    powers = np.linspace(0, 1, 5)
    variances = ((errors / sizes ** powers[:, None]) ** 2).mean(axis=1) + 1e-12
    evidence = 4 * powers - len(errors) / 2 * np.log(variances)
    return float(np.average(powers, weights=np.exp(evidence - evidence.max())))


def decorrelate(table: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Rows whose errors are independent, if one person's correlate by PERSON_CORRELATION."""
    meals = np.bincount(codes)
    sums = np.zeros((len(meals), table.shape[1]))
    np.add.at(sums, codes, table)
    own = 1 - PERSON_CORRELATION
    taken = 1 - np.sqrt(own / (own + PERSON_CORRELATION * meals))
    return table - (sums * (taken / meals)[:, None])[codes]


def average_models(
    terms: np.ndarray, target: np.ndarray, prior: np.ndarray, most: int, ratio: float
) -> Posterior:
    """The posterior mean of each term's coefficient, and the probability that it is in the model.

    A model of k terms, with G = XᵀX + I / ratio and b = G⁻¹Xᵀy, has the weight
    k! Π prior × det(ratio G)^(−1/2) × (yᵀy − bᵀXᵀy)^(−n/2).
    """
    count = terms.shape[1]
    gram, moments = terms.T @ terms + np.eye(count) / ratio, terms.T @ target
    models, found = np.zeros((1, 0), int), []
    for size in range(1, min(most, count) + 1):
        models = np.sort(
            np.column_stack([models.repeat(count, axis=0), np.tile(np.arange(count), len(models))])
        )
        models = models[(np.diff(models) > 0).all(axis=1)]
        models = models[np.unique(models @ count ** np.arange(size), return_index=True)[1]]
        grams = gram[models[:, :, None], models[:, None, :]]
        fitted = np.linalg.solve(grams, moments[models][..., None])[..., 0]
        evidence = (
            np.log(prior[models] * np.arange(1, size + 1)).sum(axis=1)
            - np.linalg.slogdet(ratio * grams)[1] / 2
            - len(target) / 2 * np.log(target @ target - (fitted * moments[models]).sum(axis=1))
        )
        found.append((models.ravel(), fitted.ravel(), evidence.repeat(size), 1 / size))
        models = models[np.argsort(-evidence, kind="stable")[:EXTENDED]]
    best = max(evidence.max() for _, _, evidence, _ in found)
    coefficients, support, total = np.zeros(count), np.zeros(count), 0.0
    for members, fitted, evidence, share in found:
        weights = np.exp(evidence - best)
        coefficients += np.bincount(members, weights * fitted, count)
        support += np.bincount(members, weights, count)
        total += share * weights.sum()
    return coefficients / total, support / total
