"""Held-out estimates of meals, and the figures, baselines and proof that follow from them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mepat.assays.meal.vocabulary import ENDINGS
from mepat.core.models import score
from mepat_calibrations.meal.agreement import Agreement, independent_limits, repeated_limits
from mepat_calibrations.meal.methods import Fitted, Weighed
from mepat_calibrations.validation.folds import Fold, Indices, by_person
from mepat_calibrations.validation.metrics import with_intervals
from mepat_calibrations.validation.significance import sign_flip
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Figure, Performance, Significance

Method = Callable[[Weighed], Fitted]


@dataclass(frozen=True)
class Estimates:
    """For each meal, what a model that never saw its person says. `rivals` are the baselines."""

    meals: Weighed
    scores: np.ndarray  # a column for each of ENDINGS
    rivals: Mapping[str, np.ndarray]

    @property
    def constants(self) -> list[np.ndarray]:
        """All must be beaten: on few meals the best constant jumps about, and is easy prey."""
        return [self.rivals[name] for name in CONSTANTS]

    def error(self, estimate: np.ndarray) -> np.ndarray:
        return np.abs(estimate / self.meals.actual - 1)


def held_out(method: Method, meals: Weighed, folds: Sequence[Fold], work: Work) -> np.ndarray:
    """The exported model's scores for each fold, with every choice made without that fold."""
    scores = np.empty((len(meals.actual), len(ENDINGS)))
    for (_, test), found in zip(folds, work.each_fit(_fold, folds, method, meals), strict=True):
        scores[test] = found
    return scores


def _fold(fold: Fold, method: Method, meals: Weighed) -> np.ndarray:
    stage = method(meals.take(fold[0])).stage
    return np.column_stack(list(score([stage], meals.take(fold[1]).columns).values()))


def best_constant(actual: np.ndarray) -> float:
    """The answer with the least percentage error: the median, weighted by 1 / actual."""
    return float(np.quantile(actual, 0.5, weights=1 / actual, method="inverted_cdf"))


def smooth_constant(actual: np.ndarray) -> float:
    """The best constant if amounts are log-normal: exp(mean − variance) of their logarithms."""
    return float(np.exp(np.log(actual).mean() - np.log(actual).var()))


CONSTANTS: dict[str, Callable[[np.ndarray], float]] = {
    "constant": best_constant,
    "smooth_constant": smooth_constant,
    "mean_meal": np.mean,
}


def baselines(meals: Weighed, folds: Sequence[Fold]) -> dict[str, np.ndarray]:
    """The constants, and a line through zero on the bites or, with none coded, the chews."""
    counts = {"total_bite": "bite_count", "total_chews": "chew_count"}
    count = next((name for name in counts if name in meals.names), None)
    found = {name: np.empty(len(meals.actual)) for name in CONSTANTS}
    if count:
        found[counts[count]] = np.empty(len(meals.actual))
    for train, test in folds:
        actual = meals.actual[train]
        for name, constant in CONSTANTS.items():
            found[name][test] = constant(actual)
        if count:
            each = meals.columns[count]
            found[counts[count]][test] = (
                each[test] * (each[train] @ actual) / (each[train] @ each[train] or 1)
            )
    return found


def evaluation_folds(meals: Weighed) -> list[Fold]:
    """One person left out; a single person's baselines are fitted on their own meals."""
    return [(train if len(train) else test, test) for train, test in by_person(meals.people)]


def agreement(method: str, meals: Weighed, estimate: np.ndarray) -> Agreement:
    differences = estimate - meals.actual
    if method == "paper":
        return independent_limits(differences)
    return repeated_limits(differences, meals.people)


def performance(
    found: Sequence[Estimates], method: str, scheme: str, counts: Mapping[str, int], seed: int
) -> Performance:
    """Each target's figures. The bundle is proven only if every one of its targets is."""
    figures: dict[str, Figure] = {}
    rivals: dict[str, dict[str, Figure]] = {}
    proofs = {}
    for each in found:
        meals, estimate = each.meals, each.scores[:, 0]
        figures |= _figures(meals, each.scores, seed)
        if len(set(meals.people.tolist())) > 1:
            limits = agreement(method, meals, estimate)
            figures[f"{meals.target}_lower_limit"] = limits.lower
            figures[f"{meals.target}_upper_limit"] = limits.upper
        for name, rival in each.rivals.items():
            rivals.setdefault(name, {}).update(_figures(meals, rival[:, None], seed))
        proofs[meals.target] = max(
            (sign_flip(each.error(estimate), each.error(c), meals.people) for c in each.constants),
            key=lambda proof: proof.p,
        )
    statement = " ".join(f"{name.capitalize()}: {each.statement}" for name, each in proofs.items())
    if len({proof.holds for proof in proofs.values()}) > 1:
        statement += " Without the other's column, the sheet would give a bundle for the one."
    proof = Significance(max(proof.p for proof in proofs.values()), statement)
    return Performance(scheme, counts, figures, rivals, proof)


def _figures(meals: Weighed, scores: np.ndarray, seed: int) -> dict[str, Figure]:
    def statistics(rows: Indices) -> dict[str, float]:
        actual, (estimate, *others) = meals.actual[rows], scores[rows].T
        found = {"mape": np.abs(estimate / actual - 1).mean(), "bias": (estimate - actual).mean()}
        if others:
            low, high, for_sums = others
            found["coverage"] = np.mean((low <= actual) & (actual <= high))
            found["sum_bias"] = for_sums.sum() / actual.sum() - 1
        return {f"{meals.target}_{name}": round(value, 9) + 0.0 for name, value in found.items()}

    return with_intervals(statistics, meals.people, seed)
