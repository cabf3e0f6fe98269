"""Both methods as one kind of thing: from a study's meals to a stage with its 90% interval."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtrit

from mepat.assays.meal.microstructure import BITE, CHEW, PAUSE, SWALLOW
from mepat.assays.meal.sensor import SENSOR
from mepat.assays.meal.vocabulary import ENDINGS, FEATURES, RANGE
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.meal.default import WIDEST, Average, fit_average
from mepat_calibrations.meal.paper import Regression, fit_regression
from mepat_calibrations.validation.folds import by_person
from mepat_protocol.bundle import Stage, Step

MODELS = {"full": FEATURES, "bite": BITE, "chew": CHEW, "swallow": SWALLOW, "sensor": SENSOR}
COUNTS = ("total_bite", "chews_seq", "total_chews", "total_chews_du", "total_swallow")
INNER_FOLDS = 5


@dataclass(frozen=True)
class Weighed:
    """The meals for which one target, mass or energy, is known."""

    target: str
    names: tuple[str, ...]
    features: np.ndarray
    actual: np.ndarray
    people: np.ndarray

    def take(self, rows: np.ndarray) -> "Weighed":
        return replace(
            self, features=self.features[rows], actual=self.actual[rows], people=self.people[rows]
        )

    def only(self, names: Sequence[str]) -> "Weighed":
        """With those of `names` that the study has."""
        kept = tuple(name for name in self.names if name in names)
        return replace(self, names=kept, features=self.features[:, np.isin(self.names, kept)])

    @property
    def columns(self) -> dict[str, np.ndarray]:
        return dict(zip(self.names, self.features.T, strict=True))


@dataclass(frozen=True)
class Fitted:
    stage: Stage
    model: Average | Regression


def is_total(name: str) -> bool:
    """Whether a feature grows with the meal."""
    return name.startswith("total_") or name in COUNTS


def fit_default(meals: Weighed) -> Fitted:
    """The averaged model, scaled for the least relative error, with a log-normal interval.

    Where the amount's logarithm has the variance v, its mean times exp(−1.5 v) has the least
    percentage error. The interval and the factor for sums come from held-out people.
    """
    masks = {
        "counts": np.isin(meals.names, COUNTS),
        "totals": np.array([is_total(name) for name in meals.names]),
        "sensor": np.isin(meals.names, SENSOR),
    }

    def fit(part: Weighed) -> Average:
        return fit_average(part.features, part.actual, part.people, **masks)

    model, held_out = fit(meals), np.empty(len(meals.actual))
    for train, test in by_person(meals.people, INNER_FOLDS):
        held_out[test] = fit(meals.take(train)).predict(meals.features[test])
    fitted = model.predict(meals.features)
    own, widening = np.log(meals.actual / fitted), model.widening(fitted)
    variance = np.mean(((own - own.mean()) / widening) ** 2)
    to_mean = own.mean() + variance / 2 * np.mean(widening**2)
    errors = np.log(meals.actual / held_out) / model.widening(held_out)
    arm = _arm(errors, meals.people)

    def formula(x: Tensor) -> Tensor:
        linear = x.clip(model.low, model.high) @ model.coefficients + model.constant
        linear = linear.apply("Max", model.floor)
        wider = ((linear / model.typical).apply("Log") * (model.power - 1)).apply("Exp")
        wider = wider.apply("Min", WIDEST)
        best = wider * wider * (-1.5 * variance) + to_mean
        low = (wider * (errors.mean() - arm)).apply("Min", best)
        high = (wider * (errors.mean() + arm)).apply("Max", best)
        for_sums = linear * (meals.actual.sum() / held_out.sum())
        return (best.apply("Concat", low, high).apply("Exp") * linear).apply("Concat", for_sums)

    return Fitted(_stage(meals, model.columns, formula), model)


def fit_paper(meals: Weighed) -> Fitted:
    """The paper's regression. Its interval is the spread of the differences, one person out."""
    model = fit_regression(meals.features, meals.actual, meals.people, range(len(meals.names)))
    arm = _arm(model.left_out - meals.actual, meals.people)
    factors = [1, 1, 1, meals.actual.sum() / max(model.left_out.sum(), meals.actual.min())]

    def formula(x: Tensor) -> Tensor:
        scores = x @ model.coefficients * factors + [0, -arm, arm, 0]
        return scores.apply("Max", [-1e15, 0, 0, 0])

    return Fitted(_stage(meals, model.columns, formula), model)


def _arm(errors: np.ndarray, people: np.ndarray) -> float:
    """Half of a 90% prediction interval, with the degrees of freedom of the people."""
    count = len(set(people.tolist()))
    return float(stdtrit(count - 1, 0.95) * errors.std(ddof=1) * np.sqrt(1 + 1 / len(errors)))


def _stage(meals: Weighed, columns: Sequence[int], formula: Callable[[Tensor], Tensor]) -> Stage:
    inputs = [meals.names[column] for column in columns]
    return stage(meals.target, inputs, [meals.target + ending for ending in ENDINGS], formula)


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
