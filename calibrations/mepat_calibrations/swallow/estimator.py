"""A lab's own classifier of swallows.

The default method's distance stays in the bundle, so that a sound unlike every swallow of the
calibration gets no label, however sure the classifier is.
"""

from dataclasses import dataclass, field, replace

from mepat.assays.swallow import flow
from mepat_calibrations.export.estimators import Exported, fit_exported
from mepat_calibrations.swallow import default
from mepat_calibrations.swallow.dataset import DEFAULT, PAPER
from mepat_calibrations.swallow.scoring import Fitted, score_names
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.estimator import METHOD, Estimator
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import WrongCall


@dataclass(frozen=True)
class Estimated(Fitted):
    """With the estimator whose scores the rule reads."""

    exported: Exported = field(kw_only=True)


def recipe_for(estimator: Estimator, labels: int) -> Recipe:
    """The recipe that has its features, or WrongCall if it cannot serve this many labels."""
    estimator.require(classifier=True, of="a swallow's label")
    names = estimator.chosen(PAPER.features, flow.NAMES)
    if labels < 2:
        raise WrongCall(
            "An estimator tells kinds of swallow apart, and the sheet has only one.",
            "Add another label, or leave out {estimator}.",
        )
    return DEFAULT if set(names) <= set(DEFAULT.features) else PAPER


def fit(clips: Dataset, estimator: Estimator, personal: bool) -> Estimated:
    """A label's score is the classifier's probability. Only if `personal` may it keep clips."""
    exported = fit_exported(
        clips.select(estimator.chosen(clips.names, flow.NAMES)), estimator, personal=personal
    )
    guard, names = (
        default.fit(clips.select(DEFAULT.features)),
        score_names(METHOD, len(clips.classes)),
    )
    stages = (exported.within(METHOD, names), *guard.stages)
    return Estimated(stages, replace(guard.rule, scores=names), exported=exported)
