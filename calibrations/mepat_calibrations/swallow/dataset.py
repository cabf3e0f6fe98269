"""A sheet's labelled clips as a dataset, and the folds that validate a method on them."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mepat.assays.swallow import flow, wavelets
from mepat.assays.swallow.pipeline import PIPELINE
from mepat.assays.swallow.units import FINDING_STEPS, WAVELET_NAMES, Recording
from mepat.assays.swallow.vocabulary import FLOW, MOST_LABELS, UNCERTAIN, WAVELETS
from mepat.core.cases import Case
from mepat.core.engine import units_of
from mepat.readers.days import Day, check_alike, stated_day
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold, by_person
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


def is_personal(clips: Dataset) -> bool:
    """Whether all the clips are one person's."""
    return clips.people_count == 1


def on_first_day(clips: Dataset) -> np.ndarray:
    """Whether each clip is of its own person's first day."""
    days = clips.details["day"]
    first = np.full(clips.people.max() + 1, days.max())
    np.minimum.at(first, clips.people, days)
    return days == first[clips.people]


def separable(clips: Dataset) -> Dataset:
    """Grouped for validation: by person or, where there is only one, clip by clip."""
    return clips.grouped(np.arange(len(clips))) if is_personal(clips) else clips


def clip_folds(clips: Dataset, group_folds: int | None = None) -> list[Fold]:
    """Folds that leave out people of a group, or clips of one person, evenly by label."""
    if not is_personal(clips):
        return clips.folds(group_folds)
    if len(clips) <= MOST_LEFT_OUT_SINGLY:
        return separable(clips).folds()
    return by_person(np.argsort(np.argsort(clips.truth, kind="stable")) % FOLDS)


def loudest_swallow(case: Case, recipe: Recipe) -> Recording:
    """A clip holds one swallow; anything else that was found in it is taken for noise."""
    [recording] = units_of("swallow", case, recipe)
    if not recording.swallows:
        raise Refusal(
            "no swallow was found.",
            "Record one swallow, with half a second of quiet on each side.",
            code="nothing-found",
        )
    return replace(recording, swallows=[max(recording.swallows, key=lambda each: each.energy)])


def measure_clip(case: Case, *recipes: Recipe) -> tuple[list[np.ndarray], float]:
    """The features of each of `recipes`, which find swallows alike, and the high-to-low ratio."""
    recording = loudest_swallow(case, recipes[0])
    rows = [PIPELINE.features(recording, recipe)[0] for recipe in recipes]
    return rows, float(recording.ratios()[0])


def label_key(label: str) -> str:
    """What two spellings of one label have in common."""
    return " ".join(label.split()).casefold()


def sheet_labels(cases: Sequence[Case]) -> tuple[str, ...]:
    """The labels in order, each as it is first spelled. Case and spacing make no new label."""
    spelled = {label_key(case["label"]): " ".join(case["label"].split()) for case in cases[::-1]}
    for key, label in spelled.items():
        if key == UNCERTAIN or len(label) > 60 or re.search("[\0-\x1f\x7f-\x9f]", label):
            raise Refusal(
                f"{label[:60]!r} cannot be a label.",
                f"Use plain text of up to 60 characters, other than '{UNCERTAIN}'.",
                code="bad-sheet",
            )
    if not 2 <= len(spelled) <= MOST_LABELS:
        raise Refusal(
            f"The label column holds {len(spelled)} different label(s).",
            f"Give 2 to {MOST_LABELS}, such as water and capsule.",
            code="bad-sheet",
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
        raise Refusal("\n".join(faults), code="bad-sheet")
    return days


def measure_clips(
    cases: Sequence[Case], labels: tuple[str, ...], recipe: Recipe, work: Work
) -> tuple[Dataset, list[Case]]:
    """The usable clips, whose truth is an index into `labels`, and their cases."""
    recipes = CANDIDATES if recipe in CANDIDATES else (recipe,)  # one cache serves every method
    measured = work.each_case(measure_clip, cases, *recipes)
    cases, keys = [case for case, _ in measured], list(map(label_key, labels))
    clips = Dataset.of(
        recipe.features,
        [rows[recipes.index(recipe)] for _, (rows, _) in measured],
        [keys.index(label_key(case["label"])) for case in cases],
        [case["subject"] for case in cases],
        ratio=[ratio for _, (_, ratio) in measured],
        day=[day.number for day in sheet_days(cases)],
    )
    return clips, cases
