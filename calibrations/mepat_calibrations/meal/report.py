"""The meal test's part of the calibration report: models, coefficients and agreement."""

from collections.abc import Mapping, Sequence

import numpy as np

from mepat.assays.meal.glossary import GLOSSARY
from mepat.assays.meal.vocabulary import TARGETS
from mepat.core.cases import Case
from mepat.documents.performance import figure_text
from mepat.documents.sections import Picture, Section, Table
from mepat_calibrations.meal.default import Average
from mepat_calibrations.meal.methods import Fitted
from mepat_calibrations.meal.paper import Regression, coefficient_table
from mepat_calibrations.meal.scoring import Estimates, agreement
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.outliers import far_above

Models = Mapping[str, tuple[Dataset, Fitted, np.ndarray]]  # with each meal's held-out estimate

LEAST = 0.15  # scatter of the logarithm of true over estimated: a smaller misfit is no mistake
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
    error, *of_limits = (
        GLOSSARY[f"{target}_{name}"] for name in ("mape", "bias", "lower_limit", "upper_limit")
    )
    header = ["model", *(each.heading for each in (error, *of_limits))]
    header += ["SD of the errors, %", f"SD of the errors, {unit}"]
    rows, terms = [], []
    for name, (meals, fitted, estimate) in models.items():
        errors, limits = np.abs(estimate / meals.truth - 1), agreement(method, meals, estimate)
        ends = map(figure_text, of_limits, (limits.bias, limits.lower, limits.upper))
        rows.append([name, error.number(errors.mean()), *ends])
        rows[-1] += [f"{errors.std(ddof=1):.1%}", f"{limits.sd:.1f}"]
        if isinstance(model := fitted.model, Regression):
            rows[-1].append(error.number(np.abs(model.left_out / meals.truth - 1).mean()))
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


def mislabelled(cases: Sequence[Case], found: Sequence[Estimates]) -> list[Section]:
    """A section on meals whose amounts are far from their estimates, if there are any."""
    rows = []
    for each in found:
        truth, estimate, unit = each.meals.truth, each.scores[:, 0], TARGETS[each.target]
        ratios = np.log(truth / np.maximum(estimate, 1))
        for row in np.flatnonzero(far_above(ratios, LEAST) | far_above(-ratios, LEAST)):
            case = cases[each.meals.details["row"][row]]
            amounts = (f"{amount[row]:,.0f} {unit}" for amount in (truth, estimate))
            rows.append([case["subject"], case.inputs[0], *amounts])
    text = (
        "These amounts are far from what the eating suggests. Check each for a slip, such as "
        "another unit or another meal's file. Keep a row that is right."
    )
    table = Table(["subject", "file", "in the sheet", "estimated"], rows)
    return [Section("Likely mislabelled meals", [text], [table], to_check=True)] if rows else []


def estimates_section(found: Estimates) -> Section:
    """A plot of each meal's estimate against its true amount."""
    from mepat.documents.plots import BLUE, GREY, new_figure, picture

    figure, axes = new_figure(size=(4.8, 4.4))
    axes.axline((0, 0), slope=1, color=GREY, linewidth=0.8)
    axes.plot(found.meals.truth, found.scores[:, 0], "o", color=BLUE, ms=4)
    amount = f"{found.target}, {TARGETS[found.target]}"
    axes.set(xlabel=f"true {amount}", ylabel=f"estimated {amount}")
    caption = "Each meal. On the line, the estimate is exact."
    return Section(found.target.capitalize(), pictures=[picture(figure, caption)])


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
