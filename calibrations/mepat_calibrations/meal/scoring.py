"""Held-out estimates of meals, and the figures, baselines and proof that follow from them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from mepat.assays.meal.vocabulary import ENDINGS
from mepat.clinic.compare.limits_of_agreement import Agreement, independent_limits, repeated_limits
from mepat_calibrations.meal.methods import Fitted
from mepat_calibrations.validation.baselines import (
    baseline_answers,
    constant,
    lognormal_mode,
    proportional,
    relative_median,
)
from mepat_calibrations.validation.cross_validation import CrossValidation, cross_validate
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold, Indices
from mepat_calibrations.validation.metrics import with_intervals
from mepat_calibrations.validation.significance import sign_flip
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Figure, Performance, Significance

Method = Callable[..., Fitted]  # from the meals and their target
CONSTANTS = {
    "constant": constant(relative_median),
    "smooth_constant": constant(lognormal_mode),
    "mean_meal": constant(np.mean),
}


@dataclass(frozen=True)
class Estimates:
    """For each meal, what a model that never saw its person says. `rivals` are the baselines."""

    target: str
    meals: Dataset
    scores: np.ndarray  # a column for each of ENDINGS
    rivals: Mapping[str, np.ndarray]

    @property
    def constants(self) -> list[np.ndarray]:
        """All must be beaten: on few meals the best constant jumps about, and is easy prey."""
        return [self.rivals[name] for name in CONSTANTS]

    def error(self, estimate: np.ndarray) -> np.ndarray:
        """Each meal's absolute error, as a share of its true amount."""
        return np.abs(estimate / self.meals.truth - 1)


def held_out(
    method: Method, meals: Dataset, target: str, folds: Sequence[Fold], work: Work
) -> tuple[np.ndarray, CrossValidation[Fitted]]:
    """The exported model's scores, a column for each of ENDINGS, and the folds that gave them."""
    validated = cross_validate(partial(method, target=target), meals, folds, work=work)
    answers = validated.answers
    return np.column_stack([answers[target + ending] for ending in ENDINGS]), validated


def baselines(meals: Dataset, folds: Sequence[Fold]) -> dict[str, np.ndarray]:
    """The constants, and a line through zero on the bites or, with none coded, the chews."""
    counts = {"total_bite": "bite_count", "total_chews": "chew_count"}
    count = next((name for name in counts if name in meals.names), None)
    chosen = CONSTANTS | ({counts[count]: proportional(count)} if count else {})
    return {name: baseline_answers(each, meals, folds) for name, each in chosen.items()}


def agreement(method: str, meals: Dataset, estimate: np.ndarray) -> Agreement:
    """Bias and limits of agreement; the paper's method takes meals as independent."""
    differences = estimate - meals.truth
    if method == "paper":
        return independent_limits(differences)
    return repeated_limits(differences, meals.people)


def performance_of(
    found: Sequence[Estimates], method: str, scheme: str, counts: Mapping[str, int], seed: int
) -> Performance:
    """Each target's figures. The bundle is proven only if every one of its targets is."""
    figures: dict[str, Figure] = {}
    rivals: dict[str, dict[str, Figure]] = {}
    proofs = {}
    for each in found:
        meals, estimate = each.meals, each.scores[:, 0]
        figures |= _figures(meals, each.target, each.scores, seed)
        if meals.people_count > 1:
            limits = agreement(method, meals, estimate)
            figures[f"{each.target}_lower_limit"] = limits.lower
            figures[f"{each.target}_upper_limit"] = limits.upper
        for name, rival in each.rivals.items():
            rivals.setdefault(name, {}).update(_figures(meals, each.target, rival[:, None], seed))
        proofs[each.target] = max(
            (sign_flip(each.error(estimate), each.error(c), meals.people) for c in each.constants),
            key=lambda proof: proof.p,
        )
    statement = " ".join(f"{name.capitalize()}: {each.statement}" for name, each in proofs.items())
    if len({proof.holds for proof in proofs.values()}) > 1:
        statement += " Without the other's column, the sheet would give a bundle for the one."
    proof = Significance(max(proof.p for proof in proofs.values()), statement)
    return Performance(scheme, counts, figures, rivals, proof)


def _figures(meals: Dataset, target: str, scores: np.ndarray, seed: int) -> dict[str, Figure]:
    def statistics(rows: Indices) -> dict[str, float]:
        actual, (estimate, *others) = meals.truth[rows], scores[rows].T
        found = {"mape": np.abs(estimate / actual - 1).mean(), "bias": (estimate - actual).mean()}
        if others:
            low, high, for_sums = others
            found["coverage"] = np.mean((low <= actual) & (actual <= high))
            found["sum_bias"] = for_sums.sum() / actual.sum() - 1
        return {f"{target}_{name}": round(value, 9) + 0.0 for name, value in found.items()}

    return with_intervals(statistics, meals.people, seed)
