"""A recording with its true bouts and its features: what both methods fit on and are scored by."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mepat.assays.chewing.bouts import mostly_covered
from mepat.assays.chewing.pipeline import PIPELINE, annotations_of
from mepat.assays.chewing.recording import Recording
from mepat.core.cases import Case
from mepat.core.models import by_name, score
from mepat_protocol.bundle import Classifier, Recipe, Step


@dataclass(frozen=True)
class Labelled:
    recording: Recording
    features: np.ndarray  # a row for each of the recording's spans
    bouts: np.ndarray  # seconds from the first sample
    chews: np.ndarray  # in each bout; NaN where nobody counted
    unknown: tuple[str, ...] = ()  # labels that were left out

    @classmethod
    def of(cls, recording: Recording, bouts: np.ndarray, chews: np.ndarray) -> "Labelled":
        return cls(recording, recording.features(), bouts, chews)

    @property
    def spans(self) -> np.ndarray:
        """Each unit's start and end, in seconds."""
        return self.recording.spans / self.recording.rate

    @property
    def targets(self) -> np.ndarray:
        """Whether each unit is chewing, by the 50% rule."""
        return mostly_covered(self.bouts, self.spans)

    def columns(self, names: Sequence[str]) -> np.ndarray:
        order = self.recording.recipe.features
        return self.features[:, [order.index(name) for name in names]]

    def scores(self, classifier: Classifier) -> Mapping[str, np.ndarray]:
        """Those of the exported stages."""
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


def read_labelled(case: Case, recipe: Recipe) -> Labelled:
    coded = annotations_of(case)
    [recording] = PIPELINE.units(PIPELINE.read(case, recipe), recipe)
    labelled = Labelled.of(recording, recording.aligned(coded), coded.chews)
    return replace(labelled, unknown=coded.unknown)
