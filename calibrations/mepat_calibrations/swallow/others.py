"""Clips of `other` sounds, which teach a bundle what is no swallow at this microphone.

Their truth is the index after the last label's. They shape no label's model, and lift no accuracy
among labels: a cough is far easier to tell from water than a capsule is.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from mepat.assays.swallow import flow
from mepat.assays.swallow.vocabulary import OTHER
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.swallow import scoring
from mepat_calibrations.swallow.default import Discriminant
from mepat_calibrations.swallow.scoring import OWN, Answers, Fitted
from mepat_calibrations.validation import metrics
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Performance

MOST_OTHER = 0.9  # a swallow that is dropped is lost, and one that is doubted is still counted


def fit(clips: Dataset, fit_labels: Callable[[Dataset], Fitted], labels: int) -> Fitted:
    """`fit_labels` on the swallows, and a stage that scores `other` if there are such clips."""
    fitted = fit_labels(clips.take(clips.truth < labels))
    if clips.truth.max() < labels:
        return fitted
    model = Discriminant.fit(clips.select(flow.NAMES))

    def formula(features: Tensor) -> Tensor:
        logits = model.logits((features - model.centre) @ model.whitening)
        return logits.softmax(np.eye(labels + 1)) @ np.eye(labels + 1)[:, -1:]

    stages = (*fitted.stages, stage("other_sounds", flow.NAMES, (OTHER,), formula))
    return replace(fitted, stages=stages, rule=replace(fitted.rule, most_other=MOST_OTHER))


def performance(
    clips: Dataset, labels: Sequence[str], answers: Answers, scheme: str, work: Work
) -> Performance:
    """The figures of tested `clips`, and the share of other sounds that got a swallow's label.

    With one label, the task is to tell it from the other sounds, and both count.
    """
    count = len(labels)
    if count == 1:
        found = scoring.performance(clips, (*labels, OTHER), answers, scheme, work)
    else:
        rows = clips.truth < count
        said = {name: np.where(each < count, each, -1)[rows] for name, each in answers.items()}
        found = scoring.performance(clips.take(rows), labels, said, scheme, work)
    if not len(given := answers[OWN][clips.truth == count]):
        return found
    labelled = metrics.share(int(np.sum((given >= 0) & (given < count))), len(given))
    return replace(
        found,
        counts={**found.counts, "other_clips": len(given)},
        figures={**found.figures, "other_sounds_labelled": labelled},
    )
