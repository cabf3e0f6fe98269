"""A sheet's labelled clips as a dataset, and the folds that validate a method on them."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mepat.assays.swallow import flow, wavelets
from mepat.assays.swallow.bursts import bursts_of
from mepat.assays.swallow.character import Likeness
from mepat.assays.swallow.finding import FRAMES_PER_SECOND, is_voice
from mepat.assays.swallow.pipeline import PIPELINE
from mepat.assays.swallow.units import FINDING_STEPS, WAVELET_NAMES, Recording, recording_of
from mepat.assays.swallow.vocabulary import (
    FIND,
    FLOW,
    MOST_LABELS,
    OTHER,
    POINTS,
    RATE,
    UNCERTAIN,
    WAVELETS,
)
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
_ALWAYS = (*flow.NAMES, POINTS)  # every method has the default's check of likeness
CANDIDATES = DEFAULT, PAPER, COMPENSATED = (
    Recipe((*FINDING_STEPS, FLOW()), _ALWAYS),
    Recipe((*FINDING_STEPS, WAVELETS(signal="whole"), FLOW()), (*WAVELET_NAMES, *_ALWAYS)),
    Recipe(
        (*FINDING_STEPS, WAVELETS(signal="flow"), FLOW()),
        (*(name for name in WAVELET_NAMES if name.startswith(_HIGH_LEVELS)), *_ALWAYS),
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
    """A clip holds one swallow; anything else that was found in it is taken for noise.

    Where the finder hears none, the loudest burst stands in, as a mark: a missed swallow must count
    against the bundle. Only voice, or a sound too long for a swallow, is refused under its label.
    """
    [recording] = units_of("swallow", case, recipe)
    if recording.swallows:
        return replace(recording, swallows=[max(recording.swallows, key=lambda each: each.energy)])
    cause, step = "no swallow was found.", FIND()
    if bursts := bursts_of(recording.sound, step):
        loudest = max(bursts, key=lambda each: each.height)
        marks = np.array([[loudest.start, loudest.end]]) / FRAMES_PER_SECOND
        marked = recording_of(recording.sound, recipe, marks)
        voice = is_voice(marked.phase(marked.swallows[0], "flow"), RATE, step)
        if is_other(case) or not (voice or np.ptp(marks) > step.number("longest_seconds")):
            return marked
        cause = f"no swallow was found, only {'a voice' if voice else 'a longer sound'}."
    raise Refusal(
        "no sound stands out from the background." if is_other(case) else cause,
        "Record one in each clip, with half a second of quiet on each side.",
        code="nothing-found",
    )


def measure_clip(case: Case, *recipes: Recipe) -> tuple[list[np.ndarray], float, Likeness]:
    """The features of each of `recipes`, which find swallows alike, and the high-to-low ratio.

    Last comes how much the finder took the sound for a swallow.
    """
    recording = loudest_swallow(case, recipes[0])
    rows = [PIPELINE.features(recording, recipe)[0] for recipe in recipes]
    found = Likeness.FULL if recording.swallows[0].sure else Likeness.BUT_FOR_COLOUR
    return rows, float(recording.ratios()[0]), Likeness.NONE if recording.corrected else found


def is_other(case: Case) -> bool:
    """Whether the sheet says that a clip holds no swallow."""
    return label_key(case["label"]) == OTHER


def label_key(label: str) -> str:
    """What two spellings of one label have in common."""
    return " ".join(label.split()).casefold()


def sheet_labels(cases: Sequence[Case]) -> tuple[str, ...]:
    """The swallows' labels in order, each as it is first spelled.

    Case and spacing make no new label.
    """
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
    return tuple(spelled[key] for key in sorted(spelled) if key != OTHER)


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
    """The usable clips, and their cases. Truth indexes `labels`, and then `other`."""
    recipes = CANDIDATES if recipe in CANDIDATES else (recipe,)  # one cache serves every method
    measured = work.each_case(measure_clip, cases, *recipes)
    cases, keys = [case for case, _ in measured], [*map(label_key, labels), OTHER]
    clips = Dataset.of(
        recipe.features,
        [rows[recipes.index(recipe)] for _, (rows, _, _) in measured],
        [keys.index(label_key(case["label"])) for case in cases],
        [case["subject"] for case in cases],
        ratio=[ratio for _, (_, ratio, _) in measured],
        likeness=[found for _, (_, _, found) in measured],
        day=[day.number for day in sheet_days(cases)],
    )
    return clips, cases
