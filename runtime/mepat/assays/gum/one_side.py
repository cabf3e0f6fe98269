"""One side under a two-sided bundle, which holds a model and a healthy band for that too."""

from dataclasses import replace

from mepat.assays.gum.cascades import ESTIMATE
from mepat.assays.gum.decision_steps import ONE_SIDE
from mepat_protocol.bundle import Bundle, Classifier, Recipe, Step

SUFFIX = "_one_side"  # of its stage, its score and its figures
SCORE = ESTIMATE + SUFFIX


def sides_of(recipe: Recipe) -> int:
    """How many sides of a wafer the recipe pools."""
    return next(step.integer("sides") for step in recipe.steps if "sides" in step.parameters)


def for_one_side(recipe: Recipe) -> Recipe:
    """The recipe under which each wafer of a scan is a specimen of its own."""
    steps = (
        replace(step, parameters={**step.parameters, "sides": (1.0,)})
        if "sides" in step.parameters
        else step
        for step in recipe.steps
    )
    return replace(recipe, steps=tuple(steps))


def one_side_decision(decision: Step, one_side: Step) -> Step:
    """The decision rule with the healthy band of one side in place of its own."""
    return replace(decision, parameters={**decision.parameters, **one_side.parameters})


def without_one_side(bundle: Bundle) -> Bundle:
    """The bundle as it serves both sides only."""
    recipe, classifier = bundle.recipe, bundle.classifier
    steps = tuple(step for step in recipe.steps if step.name != ONE_SIDE.name)
    stages = tuple(stage for stage in classifier.stages if SCORE not in stage.outputs)
    return replace(
        bundle, recipe=replace(recipe, steps=steps), classifier=replace(classifier, stages=stages)
    )


def as_one_sided(bundle: Bundle) -> Bundle:
    """The one-sided bundle that a two-sided one holds, with that one's figures."""
    classifier, performance = bundle.classifier, bundle.performance
    stages = tuple(
        replace(stage, outputs=(ESTIMATE,)) for stage in classifier.stages if SCORE in stage.outputs
    )
    decision = one_side_decision(classifier.decision, bundle.recipe[ONE_SIDE.name])
    figures = {
        name.removesuffix(SUFFIX): figure
        for name, figure in performance.figures.items()
        if name.endswith(SUFFIX)
    }
    return replace(
        bundle,
        recipe=for_one_side(without_one_side(bundle).recipe),
        classifier=Classifier(stages, decision, classifier.domain),
        performance=replace(performance, figures=figures, baselines={}, confusion=None),
    )


def serving(bundle: Bundle, sides: int | None) -> Bundle:
    """The part of a bundle that judges specimens of this many sides."""
    if ONE_SIDE.name not in bundle.recipe:
        return bundle
    return as_one_sided(bundle) if sides == 1 else without_one_side(bundle)
