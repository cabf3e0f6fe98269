"""A lab's own classifier of chewing frames, in place of the default method's model of edges.

The default's model of character and its domain stay. A study seldom holds a pulse, a tremor or a
run, so a classifier of the study alone would count them as chewing.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from mepat.assays.chewing import rhythm
from mepat_calibrations.chewing import default
from mepat_calibrations.chewing.dataset import Model
from mepat_calibrations.export.estimators import Exported, fit_exported
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.estimator import Estimator

EDGES = "edges"
THRESHOLDS = (0.6, 0.65, 0.7)


@dataclass(frozen=True)
class Estimated(Model):
    """With the estimator that gives the score `edges`."""

    exported: Exported = field(kw_only=True)


def check(estimator: Estimator) -> None:
    """Raise WrongCall, before any recording is measured, if it cannot serve."""
    estimator.require(classifier=True, of="whether a frame is chewing")
    estimator.chosen(rhythm.NAMES)


def fit(
    study: Dataset, fit_default: Callable[..., Model], estimator: Estimator, seed: int
) -> Model:
    """The classifier on the study's frames, with the threshold and the counter tuned to it."""
    recordings, rng = study.details["recording"], np.random.default_rng(seed)
    names = estimator.chosen(rhythm.NAMES)
    frames = Dataset.of(
        names,
        np.vstack([each.columns(names) for each in recordings]),
        np.concatenate([each.targets for each in recordings]).astype(int),
        study.people.repeat([len(each.features) for each in recordings]),
    )
    kept = np.sort(rng.permutation(len(frames))[: default.MOST_ROWS])
    exported = fit_exported(frames.take(kept), estimator)
    own = exported.within(EDGES, [EDGES], lambda classes: classes.columns([1]))
    base = fit_default(study, seed=seed).classifier
    stages = (own, *(each for each in base.stages if EDGES not in each.outputs))
    eating = [each for each in recordings if len(each.bouts)]
    tuning = [eating[index] for index in rng.permutation(len(eating))[: default.MOST_TUNING]]
    model = default.tuned(replace(base, stages=stages), tuning, THRESHOLDS)
    return Estimated(model.classifier, model.counter, exported=exported)
