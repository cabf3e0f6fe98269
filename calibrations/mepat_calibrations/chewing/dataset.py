"""A study as a Dataset with a row for each recording, and the model that is fitted on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mepat.assays.chewing.bouts import covered, mostly_covered
from mepat.assays.chewing.corrections import annotations_of, uncorrected
from mepat.assays.chewing.pipeline import PIPELINE
from mepat.assays.chewing.recording import Recording
from mepat.core.cases import Case
from mepat.core.models import by_name, score
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Classifier, Recipe, Step


@dataclass(frozen=True)
class Labelled:
    """A recording with its features and its coded bouts."""

    recording: Recording
    features: np.ndarray  # a row for each of the recording's spans
    bouts: np.ndarray  # seconds from the first sample
    chews: np.ndarray  # in each bout; NaN where nobody counted
    unknown: tuple[str, ...] = ()  # labels that were left out

    @property
    def spans(self) -> np.ndarray:
        """Each unit's start and end, in seconds."""
        return self.recording.spans / self.recording.rate

    @property
    def targets(self) -> np.ndarray:
        """Whether each unit is chewing, by the 50% rule."""
        return mostly_covered(self.bouts, self.spans)

    @property
    def true_chews(self) -> float:
        """The coded chews, less each bout's share that has no data. NaN unless all were counted."""
        lengths = np.maximum(self.bouts[:, 1] - self.bouts[:, 0], 1e-9)
        return float((self.chews * (1 - covered(self.recording.holes, self.bouts) / lengths)).sum())

    def columns(self, names: Sequence[str]) -> np.ndarray:
        """These features: units × names."""
        order = self.recording.recipe.features
        return self.features[:, [order.index(name) for name in names]]

    def scores(self, classifier: Classifier) -> Mapping[str, np.ndarray]:
        """Each unit's scores from the exported stages, by name."""
        return score(classifier.stages, by_name(self.recording.recipe.features, self.features))


@dataclass(frozen=True)
class Model:
    """What a method fits: the cascade, and the settings of the chew counter."""

    classifier: Classifier
    counter: Step

    def recipe(self, base: Recipe) -> Recipe:
        """`base` with this counter, and with only the features that the stages read."""
        steps = tuple(self.counter if step.name == "chewing.chews" else step for step in base.steps)
        read = dict.fromkeys(name for stage in self.classifier.stages for name in stage.inputs)
        return replace(base, steps=steps, features=tuple(read))


def measure_study(cases: Sequence[Case], recipe: Recipe, work: Work) -> tuple[list[Case], Dataset]:
    """The cases that can be read, and a row for each: its true chews, and its Labelled recording.

    A bout spans many units, so a row is a whole recording, kept in `details["recording"]`.
    """
    kept, recordings = zip(*work.each_case(_read_labelled, cases, recipe), strict=True)
    people, chews = [case["subject"] for case in kept], [each.true_chews for each in recordings]
    return list(kept), Dataset.of((), np.empty((len(kept), 0)), chews, people, recording=recordings)


def _read_labelled(case: Case, recipe: Recipe) -> Labelled:
    coded = annotations_of(case)
    [recording] = PIPELINE.units(PIPELINE.read(uncorrected(case), recipe), recipe)
    bouts = recording.aligned(coded)
    return Labelled(recording, recording.features(), bouts, coded.chews, coded.unknown)
