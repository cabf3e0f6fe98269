"""A study as a Dataset with a row for each recording, and the model that is fitted on it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mepat.assays.chewing.bouts import covered, mostly_covered
from mepat.assays.chewing.corrections import annotations_of, uncorrected
from mepat.assays.chewing.pipeline import COUNTING, PIPELINE, waveform_kind
from mepat.assays.chewing.recording import Recording
from mepat.assays.chewing.vocabulary import CHANNELS, DROPOUTS, WAVEFORM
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


def sensor_steps(cases: Sequence[Case], work: Work) -> tuple[Step, ...]:
    """The steps for the study's sensor: the waveform and the columns of most recordings of meals.

    No bout's time is looked at. Columns are named only as several people share them, since a
    heading can be a participant's id.
    """
    meals = [case for case in cases if case.get("annotations") is not None] or cases
    measured = replace(work, refused=[]).each_case(_sensor_of, meals)
    [(kind, _)] = Counter(kind for _, (kind, _) in measured).most_common(1)
    [(count, _)] = Counter(len(names) for _, (_, names) in measured).most_common(1)
    users = {(case["subject"], names) for case, (_, names) in measured if len(names) == count}
    [(names, people)] = Counter(names for _, names in sorted(users)).most_common(1)
    steps = (DROPOUTS(), WAVEFORM(kind=work.options.get("waveform", kind)))
    if people > 1 and (count > 1 or any(case.get("column") for case in meals)):
        return (*steps, CHANNELS(columns=names))
    return (*steps, CHANNELS(columns=map(str, range(1, count + 1)))) if count > 1 else steps


def _sensor_of(case: Case) -> tuple[str, tuple[str, ...]]:
    record = PIPELINE.read(uncorrected(case), COUNTING)
    return waveform_kind(record), tuple(record["columns"].tolist())


def measure_study(
    cases: Sequence[Case], recipe: Recipe, work: Work, domain: Step | None = None
) -> tuple[list[Case], Dataset]:
    """The cases that can be read, and a row for each: its true chews, and its Labelled recording.

    A bout spans many units, so a row is a whole recording, kept in `details["recording"]`. With a
    bundle's `domain`, the recordings that it refuses are left out too.
    """
    kept, recordings = zip(*work.each_case(_admitted, cases, recipe, domain), strict=True)
    people, chews = [case["subject"] for case in kept], [each.true_chews for each in recordings]
    return list(kept), Dataset.of((), np.empty((len(kept), 0)), chews, people, recording=recordings)


def _admitted(case: Case, recipe: Recipe, domain: Step | None) -> Labelled:
    labelled = _read_labelled(case, recipe)
    if domain:
        PIPELINE.admit(by_name(recipe.features, labelled.features), domain)
    return labelled


def _read_labelled(case: Case, recipe: Recipe) -> Labelled:
    """A row with no annotations, like one whose annotations hold no bout, has no eating."""
    coded = None if case.get("annotations") is None else annotations_of(case)
    [recording] = PIPELINE.units(PIPELINE.read(uncorrected(case), recipe), recipe)
    if coded is None:
        return Labelled(recording, recording.features(), np.empty((0, 2)), np.empty(0))
    bouts = recording.aligned(coded)
    return Labelled(recording, recording.features(), bouts, coded.chews, coded.unknown)
