"""A sheet's labelled clips as arrays, and the folds that validate a method on them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mepat.assays.swallow import flow, wavelets
from mepat.assays.swallow.dates import Day, check_alike, stated_day
from mepat.assays.swallow.pipeline import PIPELINE
from mepat.assays.swallow.units import FINDING_STEPS, WAVELET_NAMES, Recording
from mepat.assays.swallow.vocabulary import FLOW, MOST_LABELS, UNCERTAIN, WAVELETS
from mepat.core.cases import Case
from mepat.core.models import by_name
from mepat_calibrations.validation.folds import Fold, Indices, by_person, person_codes
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal

MOST_LEFT_OUT_SINGLY = 40  # clips of one person; more are dealt into FOLDS
FOLDS = 10

# Every feature that a method may choose: the default, and the paper's on 6 levels and on 4.
_HIGH_LEVELS = wavelets.SOURCES[1 : wavelets.FLOW_LEVELS + 1]
CANDIDATES = DEFAULT, PAPER, COMPENSATED = (
    Recipe((*FINDING_STEPS, FLOW()), flow.NAMES),
    Recipe((*FINDING_STEPS, WAVELETS(signal="whole")), WAVELET_NAMES),
    Recipe(
        (*FINDING_STEPS, WAVELETS(signal="flow")),
        tuple(name for name in WAVELET_NAMES if name.startswith(_HIGH_LEVELS)),
    ),
)


@dataclass(frozen=True)
class Clips:
    """One row for each clip."""

    labels: tuple[str, ...]
    names: tuple[str, ...]  # of the features
    features: np.ndarray
    ratios: np.ndarray  # high to low
    truth: Indices  # into `labels`
    people: Indices
    days: np.ndarray  # ordinals; all alike without a day column

    def __len__(self) -> int:
        return len(self.truth)

    def take(self, rows: np.ndarray) -> "Clips":
        arrays = ("features", "ratios", "truth", "people", "days")
        return replace(self, **{name: getattr(self, name)[rows] for name in arrays})

    @property
    def columns(self) -> dict[str, np.ndarray]:
        return by_name(self.names, self.features)

    @property
    def personal(self) -> bool:
        return len(np.unique(self.people)) == 1

    @property
    def on_first_day(self) -> np.ndarray:
        """Whether each clip is of its own person's first day."""
        first = np.full(self.people.max() + 1, self.days.max())
        np.minimum.at(first, self.people, self.days)
        return self.days == first[self.people]

    def folds(self, group_folds: int | None = None) -> list[Fold]:
        """Leave one clip out for a person, or people out for a group."""
        if not self.personal:
            return by_person(self.people, group_folds)
        if len(self) <= MOST_LEFT_OUT_SINGLY:
            return by_person(np.arange(len(self)))
        return by_person(np.argsort(np.argsort(self.truth, kind="stable")) % FOLDS)


def loudest_swallow(case: Case, recipe: Recipe) -> Recording:
    """A clip holds one swallow; anything else that was found in it is taken for noise."""
    [recording] = PIPELINE.units(PIPELINE.read(case, recipe), recipe)
    if not recording.swallows:
        raise Refusal(
            "no swallow was found. Record one swallow, with half a second of quiet on each side."
        )
    return replace(recording, swallows=[max(recording.swallows, key=lambda each: each.energy)])


def measure_clip(case: Case, *recipes: Recipe) -> tuple[list[np.ndarray], float]:
    """The features of each of `recipes`, which find swallows alike, and the high-to-low ratio."""
    recording = loudest_swallow(case, recipes[0])
    rows = [PIPELINE.features(recording, recipe)[0] for recipe in recipes]
    return rows, float(recording.ratios()[0])


def label_key(label: str) -> str:
    return " ".join(label.split()).casefold()


def sheet_labels(cases: Sequence[Case]) -> tuple[str, ...]:
    """The labels in order, each as it is first spelled. Case and spacing make no new label."""
    spelled = {label_key(case["label"]): " ".join(case["label"].split()) for case in cases[::-1]}
    for key, label in spelled.items():
        if key == UNCERTAIN or len(label) > 60 or re.search("[\0-\x1f\x7f-\x9f]", label):
            raise Refusal(
                f"{label[:60]!r} cannot be a label. Use plain text of up to 60 characters, "
                f"other than '{UNCERTAIN}'."
            )
    if not 2 <= len(spelled) <= MOST_LABELS:
        raise Refusal(
            f"The label column holds {len(spelled)} different label(s). "
            f"Give 2 to {MOST_LABELS}, such as water and capsule."
        )
    return tuple(spelled[key] for key in sorted(spelled))


def sheet_days(cases: Sequence[Case]) -> list[Day]:
    """Each clip's day, or a Refusal that lists every faulty one."""
    if not any(case.get("day") for case in cases):
        return [Day(1, is_date=False)] * len(cases)
    days, faults = [], []
    for case in cases:
        try:
            days.append(stated_day(case.get("day", "")))
            check_alike([days[0], days[-1]])
        except ValueError as fault:
            faults.append(f"{case.inputs[0]}, column day: {fault}.")
    if faults:
        raise Refusal("\n".join(faults))
    return days


def measure_clips(
    cases: Sequence[Case], labels: tuple[str, ...], recipe: Recipe, work: Work
) -> tuple[Clips, list[Case]]:
    """The usable clips and their cases. One cached measurement serves every method."""
    recipes = CANDIDATES if recipe in CANDIDATES else (recipe,)
    measured = work.each_case(measure_clip, cases, *recipes)
    cases, keys = [case for case, _ in measured], list(map(label_key, labels))
    clips = Clips(
        labels,
        recipe.features,
        np.array([rows[recipes.index(recipe)] for _, (rows, _) in measured]),
        np.array([ratio for _, (_, ratio) in measured]),
        np.array([keys.index(label_key(case["label"])) for case in cases]),
        person_codes([case["subject"] for case in cases]),
        np.array([day.number for day in sheet_days(cases)]),
    )
    return clips, cases
