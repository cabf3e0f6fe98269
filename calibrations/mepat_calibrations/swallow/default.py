"""The default method: a shrunken linear discriminant that knows when it cannot tell.

Twenty clips cannot pay for a search among levels and settings, so nothing is searched for.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from mepat.assays.swallow.decision import Rule
from mepat.assays.swallow.vocabulary import DISTANCE, POINTS
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.swallow.dataset import DEFAULT, FOLDS, clip_folds, separable
from mepat_calibrations.swallow.scoring import Fitted, score_names
from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.dataset import Dataset

PRIOR_CLIPS = 30  # the weight, in clips, of the belief that features are uncorrelated
LEAST_SD = 0.02  # features are logarithms or octaves, and no swallow repeats more closely
CREST_OFFSET = 0.1  # a loud click gives crests a long upper tail, so they enter as ln(crest + this)
LEAST_SCORE = 0.55
MOST_DISTANCE = 1.85  # times the median of the calibration's own clips, each held out
SHORTFALL_UNIT = 2.0  # SDs of the calibration's points, that count as a distance of 1
LEAST_POINTS_SD = 1.0  # one person's swallows spread about so far, whatever a few clips show


@dataclass(frozen=True)
class Discriminant:
    """In z = (x − centre) @ whitening, each label is a unit sphere round its row of `means`."""

    centre: np.ndarray
    whitening: np.ndarray
    means: np.ndarray

    @classmethod
    def fit(cls, clips: Dataset) -> "Discriminant":
        """The labels' means, and their pooled covariance shrunk towards its diagonal."""
        present, truth = np.unique(clips.truth, return_inverse=True)
        means = np.array([clips.features[truth == k].mean(axis=0) for k in range(len(present))])
        residuals = clips.features - means[truth]
        freedom = max(len(clips) - len(means), 1)
        covariance = residuals.T @ residuals / freedom + LEAST_SD**2 * np.eye(len(clips.names))
        shrinkage = PRIOR_CLIPS / (PRIOR_CLIPS + freedom)
        covariance += shrinkage * (np.diag(np.diag(covariance)) - covariance)
        whitening = np.linalg.inv(np.linalg.cholesky(covariance)).T
        centre = means.mean(axis=0)
        return cls(centre, whitening, (means - centre) @ whitening)

    def logits(self, z: Tensor) -> Tensor:
        """Each label's log likelihood at `z`, less a term that they all share."""
        return z @ self.means.T - (self.means**2).sum(axis=1) / 2

    def squared_distances(self, clips: Dataset) -> np.ndarray:
        """Each clip's squared Mahalanobis distance to the nearest label."""
        whitened = (clips.features - self.centre) @ self.whitening
        return ((whitened[:, None] - self.means) ** 2).sum(axis=2).min(axis=1)


def james_stein_factor(means: np.ndarray, counts: np.ndarray, squared_distance: float) -> float:
    """The share of the spread between the labels' means that chance does not explain.

    Scaling the logits by it leaves every label near an equal score
    where the calibration's labels sound alike.
    """
    by_chance = squared_distance * np.sum(1 / counts) * (1 - 1 / len(means))
    return float(np.clip(1 - by_chance / max(np.sum(means**2), 1e-12), 0, 1))


def fit(clips: Dataset) -> Fitted:
    """The discriminant as a stage, with distances in units of its own held-out clips' median.

    A cough or a door can have a swallow's colour, grain and length. So the distance also grows
    as a sound gets fewer of the finder's points than these clips do.
    """
    points, names = clips.columns[POINTS], [name for name in clips.names if name != POINTS]
    unit = max(float(points.std(ddof=1)), LEAST_POINTS_SD) * SHORTFALL_UNIT
    clips, crests = clips.select(names), np.char.startswith(names, "flow.crest")
    logarithms = np.log(np.maximum(clips.features, 0) + CREST_OFFSET)
    clips = replace(clips, features=np.where(crests, logarithms, clips.features))
    model, count = Discriminant.fit(clips), len(clips.classes)
    held_out = cross_validate(
        Discriminant.fit, separable(clips), clip_folds(clips, FOLDS), Discriminant.squared_distances
    )
    typical = max(float(np.median(held_out.answers)), 1.0)
    scale = james_stein_factor(model.means, np.bincount(clips.truth), typical)

    def formula(features: Tensor) -> Tensor:
        own = features.columns(range(len(names)))
        own = own * ~crests + (own.apply("Max", 0) + CREST_OFFSET).apply("Log") * crests
        z = (own - model.centre) @ model.whitening
        logits = model.logits(z)
        squared = (z * z) @ np.ones(len(names)) - logits.apply("ReduceMax") * 2
        shortfall = (-features.columns(len(names)) + points.mean()).apply("Max", 0) / unit
        distance = (squared.apply("Max", 0) / typical + shortfall * shortfall).apply("Sqrt")
        return (logits * scale).softmax(np.eye(count)).apply("Concat", distance)

    scores = score_names("label", count)
    exported = stage("discriminant", (*names, POINTS), (*scores, DISTANCE), formula)
    return Fitted((exported,), Rule(scores, LEAST_SCORE, MOST_DISTANCE))


def guarded(clips: Dataset, fit_labels: Callable[[Dataset], Fitted]) -> Fitted:
    """Another method's fit, with no label for a sound that the discriminant finds unlike all."""
    fitted = fit_labels(
        clips.select([name for name in clips.names if name not in DEFAULT.features])
    )
    stages = (*fitted.stages, *fit(clips.select(DEFAULT.features)).stages)
    rule = replace(fitted.rule, most_distance=MOST_DISTANCE)
    others = {k: replace(each, most_distance=MOST_DISTANCE) for k, each in fitted.others.items()}
    return replace(fitted, stages=stages, rule=rule, others=others)
