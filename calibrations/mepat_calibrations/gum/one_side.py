"""A two-sided calibration's second model, fitted and validated on single sides."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mepat.assays.gum import mixing
from mepat.assays.gum.decision_steps import ONE_SIDE
from mepat.assays.gum.one_side import SCORE, SUFFIX
from mepat_calibrations.gum.dataset import Specimens
from mepat_calibrations.gum.scoring import Scored, answers_of, flags_too_many, measurement_errors
from mepat_calibrations.interface.calibration import Findings
from mepat_calibrations.validation.cross_validation import CrossValidation, cross_validate
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Classifier, Recipe

STATED = ("answered", "mae", "spearman", "coverage", "class_mae", "not_normal", "half_found")


def single_sides(dataset: Dataset, measured: Specimens, names: tuple[str, ...]) -> Dataset:
    """Two rows for each row of `dataset`, with the features `names` that each side has alone."""
    doubled = dataset.take(np.arange(len(dataset)).repeat(2))
    _, *sides = np.split(dataset.details["variants"], 1 + len(mixing.SIDES), axis=-1)
    variants = mixing.of_sides([np.stack(sides, axis=1).reshape(len(doubled), *sides[0].shape[1:])])
    features = np.vstack([each.sides for _, each in measured])
    details = {**doubled.details, "variants": variants}
    return replace(doubled, names=names, features=features, details=details)


def with_one_side(
    findings: Findings,
    fit: Callable[[Dataset], Classifier],
    sides: Dataset,
    both: CrossValidation[Classifier],
    work: Work,
) -> Findings:
    """The findings with a model, a band and figures for one side, in the folds of `both`.

    They are unchanged if that model flags too many healthy people.
    """
    specimen = np.arange(len(sides)) // 2
    folds = [
        (np.flatnonzero(np.isin(specimen, training)), np.flatnonzero(np.isin(specimen, held_out)))
        for training, held_out in both.folds
    ]
    fitted = cross_validate(fit, sides, folds, refit=True, work=work)
    # A bundle has one domain, that of both sides, so single sides have to pass that one.
    answers = [
        answers_of(replace(model, domain=other.domain), sides.take(held_out))
        for model, other, (_, held_out) in zip(fitted.models, both.models, folds, strict=True)
    ]
    scored = Scored(sides.truth, replace(fitted, fold_answers=answers).answers)
    figures = scored.figures(sides.groups)
    if flags_too_many(figures):
        return findings
    [model], recipe, classifier = fitted.final.stages, findings.recipe, findings.classifier
    step = ONE_SIDE(**{name: fitted.final.decision.numbers(name) for name in ONE_SIDE.parameters})
    stage = replace(model, name=model.name + SUFFIX, outputs=(SCORE,))
    stated = {name + SUFFIX: figures[name] for name in STATED if name in figures}
    first = np.arange(0, len(sides), 2)  # a wafer's other side is no repeat of it
    errors = measurement_errors(scored.answers["estimate"][first], sides.take(first))
    stated |= {name + SUFFIX: figure for name, figure in errors.items()}
    return replace(
        findings,
        recipe=Recipe((*recipe.steps, step), tuple(dict.fromkeys(recipe.features + model.inputs))),
        classifier=replace(classifier, stages=(*classifier.stages, stage)),
        performance=replace(
            findings.performance, figures={**findings.performance.figures, **stated}
        ),
    )
