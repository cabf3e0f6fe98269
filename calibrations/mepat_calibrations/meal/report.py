"""The meal test's part of the calibration report: models, coefficients and agreement."""

from collections.abc import Mapping

import numpy as np

from mepat.assays.meal.vocabulary import TARGETS
from mepat.documents.overview import with_interval
from mepat.documents.sections import Picture, Section, Table
from mepat_calibrations.meal.default import Average
from mepat_calibrations.meal.methods import Fitted
from mepat_calibrations.meal.paper import Regression, coefficient_table
from mepat_calibrations.meal.scoring import agreement
from mepat_calibrations.validation.dataset import Dataset

Models = Mapping[str, tuple[Dataset, Fitted, np.ndarray]]  # with each meal's held-out estimate

_AGREEMENT = {
    "paper": "The limits of agreement treat every meal as independent, as the paper does. Meals "
    "cluster by person, so their confidence intervals are too narrow.",
    "default": "The limits of agreement allow for repeated meals of one person.",
}


def target_section(method: str, target: str, models: Models) -> Section:
    """One target's models; the first is the bundle's."""
    unit = TARGETS[target]
    text = [
        "Errors are nested: each person's meals are estimated by a model whose features and "
        "coefficients were chosen without them. Bias is estimate minus actual. Minimising relative "
        f"error rewards guessing low, so expect it to be negative. {_AGREEMENT[method]}"
    ]
    header = [
        "model",
        "error, mean",
        "error, SD",
        f"bias, {unit}",
        "SD",
        "lower limit",
        "upper limit",
    ]
    rows, terms = [], []
    for name, (meals, fitted, estimate) in models.items():
        errors, limits = np.abs(estimate / meals.truth - 1), agreement(method, meals, estimate)
        rows.append([name, f"{errors.mean():.1%}", f"{errors.std(ddof=1):.1%}"])
        rows[-1] += [with_interval(limits.bias), f"{limits.sd:.1f}"]
        rows[-1] += [with_interval(limits.lower), with_interval(limits.upper)]
        if isinstance(model := fitted.model, Regression):
            rows[-1].append(f"{np.abs(model.left_out / meals.truth - 1).mean():.1%}")
            table = coefficient_table(model, meals.features, meals.truth).tolist()
            terms += [[name, f, *row] for f, row in zip(fitted.stage.inputs, table, strict=True)]
        elif isinstance(model, Average):
            terms += _average_terms(model, fitted)
    if method == "paper":
        header.append("optimistic error")
        columns = ["model", "feature", f"coefficient, {unit}", "standard error", "t", "p"]
        text.append(
            "The optimistic error is the paper's figure: the features are chosen on the folds "
            "that it reports. The coefficients' t and p are optimistic too, since the features "
            "were selected and one person's meals are not independent. The bundle holds the "
            "full model."
        )
    elif terms:
        columns = ["term", f"coefficient, {unit}", "support"]
        text.append(
            "The coefficients average many small models. Support is the share of the evidence "
            "in models that hold the feature; features that say the same divide it between them."
        )
    tables = [Table(header, rows), *([Table(columns, terms)] if terms else [])]
    return Section(target.capitalize(), text, tables, [_bland_altman(method, models, unit)])


def _average_terms(model: Average, fitted: Fitted) -> list[list[object]]:
    terms = zip(fitted.stage.inputs, model.coefficients.tolist(), model.support, strict=True)
    rows: list[list[object]] = [[name, value, f"{share:.0%}"] for name, value, share in terms]
    return [*rows, ["constant", model.constant, None]]


def _bland_altman(method: str, models: Models, unit: str) -> Picture:
    from mepat.documents.plots import bland_altman, new_figure, picture

    across = min(len(models), 3)
    down = -(-len(models) // across)
    size = (3.3 * across + 3.1 / across, 3.0 * down + 1)
    figure, _ = new_figure(down, across, size=size)
    for spare in figure.axes[len(models) :]:
        spare.remove()
    for axes, (name, (meals, _, estimate)) in zip(figure.axes, models.items(), strict=True):
        limits = agreement(method, meals, estimate)
        bland_altman(axes, estimate, meals.truth, limits.bias, limits.lower, limits.upper)
        axes.set_title(f"{name} model")
    figure.supxlabel(f"mean of estimate and actual, {unit}")
    figure.supylabel(f"estimate − actual, {unit}")
    return picture(
        figure,
        "Bland–Altman plot of held-out meals: the bias (solid) and the 95% limits of agreement "
        "(dashed), each in the band of its 95% confidence interval.",
    )
