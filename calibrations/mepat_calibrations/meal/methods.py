"""Both methods as one kind of thing: from a study's meals to a stage with its 90% interval."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import stdtrit

from mepat.assays.meal.microstructure import BITE, CHEW, PAUSE, SWALLOW
from mepat.assays.meal.sensor import SENSOR
from mepat.assays.meal.vocabulary import ENDINGS, FEATURES, RANGE
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.meal.default import WIDEST, Average, fit_average
from mepat_calibrations.meal.paper import Regression, fit_regression
from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.dataset import Dataset
from mepat_protocol.bundle import Stage, Step

if TYPE_CHECKING:
    from mepat_calibrations.export.estimators import Exported

MODELS = {"full": FEATURES, "bite": BITE, "chew": CHEW, "swallow": SWALLOW, "sensor": SENSOR}
COUNTS = ("total_bite", "chews_seq", "total_chews", "total_chews_du", "total_swallow")
INNER_FOLDS = 5


@dataclass(frozen=True)
class Fitted:
    """One target's model, and the ONNX stage that it is exported as."""

    stage: Stage
    model: "Average | Regression | Exported"

    @property
    def stages(self) -> tuple[Stage]:
        """The stage as a cascade of one."""
        return (self.stage,)


def is_total(name: str) -> bool:
    """Whether a feature grows with the meal."""
    return name.startswith("total_") or name in COUNTS


def fit_default(meals: Dataset, target: str) -> Fitted:
    """The averaged model, scaled for the least relative error, with a log-normal interval.

    Where the amount's logarithm has the variance v, its mean times exp(−1.5 v) has the least
    percentage error. The interval and the factor for sums come from held-out people.
    """
    masks = {
        "counts": np.isin(meals.names, COUNTS),
        "totals": np.array([is_total(name) for name in meals.names]),
        "sensor": np.isin(meals.names, SENSOR),
    }

    def fit(part: Dataset) -> Average:
        return fit_average(part.features, part.truth, part.people, **masks)

    inner = cross_validate(
        fit,
        meals,
        meals.folds(INNER_FOLDS),
        lambda model, new: model.predict(new.features),
        refit=True,
    )
    model, held_out = inner.final, inner.answers
    fitted = model.predict(meals.features)
    own, widening = np.log(meals.truth / fitted), model.widening(fitted)
    variance = np.mean(((own - own.mean()) / widening) ** 2)
    to_mean = own.mean() + variance / 2 * np.mean(widening**2)
    errors = np.log(meals.truth / held_out) / model.widening(held_out)
    half = half_width(errors, meals.people)

    def formula(x: Tensor) -> Tensor:
        linear = x.clip(model.low, model.high) @ model.coefficients + model.constant
        linear = linear.apply("Max", model.floor)
        wider = ((linear / model.typical).apply("Log") * (model.power - 1)).apply("Exp")
        wider = wider.apply("Min", WIDEST)
        best = wider * wider * (-1.5 * variance) + to_mean
        low = (wider * (errors.mean() - half)).apply("Min", best)
        high = (wider * (errors.mean() + half)).apply("Max", best)
        for_sums = linear * (meals.truth.sum() / held_out.sum())
        return (best.apply("Concat", low, high).apply("Exp") * linear).apply("Concat", for_sums)

    return Fitted(_stage(meals, target, model.columns, formula), model)


def fit_paper(meals: Dataset, target: str) -> Fitted:
    """The paper's regression. Its interval is the spread of the differences, one person out."""
    model = fit_regression(meals.features, meals.truth, meals.people, range(len(meals.names)))
    half = half_width(model.left_out - meals.truth, meals.people)
    factors = [1, 1, 1, meals.truth.sum() / max(model.left_out.sum(), meals.truth.min())]

    def formula(x: Tensor) -> Tensor:
        scores = x @ model.coefficients * factors + [0, -half, half, 0]
        return scores.apply("Max", [-1e15, 0, 0, 0])

    return Fitted(_stage(meals, target, model.columns, formula), model)


def half_width(errors: np.ndarray, people: np.ndarray) -> float:
    """Half of a 90% prediction interval, with the degrees of freedom of the people."""
    count = len(set(people.tolist()))
    return float(stdtrit(count - 1, 0.95) * errors.std(ddof=1) * np.sqrt(1 + 1 / len(errors)))


def _stage(
    meals: Dataset, target: str, columns: Sequence[int], formula: Callable[[Tensor], Tensor]
) -> Stage:
    inputs = [meals.names[column] for column in columns]
    return stage(target, inputs, [target + ending for ending in ENDINGS], formula)


def range_step(columns: dict[str, np.ndarray], names: Sequence[str]) -> Step:
    """The meals that a bundle may judge: wide, since a slow or small eater is no outlier.

    Totals may be a quarter of the least to 2.5 times the most in the study, means and rates a
    fifth to 5 times. Spreads have long tails: an SD may be 0 to 10 times, a variance to 100.
    Some people hardly pause.
    """
    low, high = [], []
    for name in names:
        spread = {"sd": (0, 10), "var": (0, 100)}.get(name.split("_")[0], (0.2, 5))
        least, most = (0.25, 2.5) if is_total(name) else spread
        least *= name not in PAUSE
        low.append(float(f"{least * columns[name].min():.2g}"))
        high.append(float(f"{most * columns[name].max():.2g}"))
    return RANGE(features=names, low=low, high=high)
