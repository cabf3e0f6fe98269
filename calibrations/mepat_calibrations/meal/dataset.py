"""A study's weighed meals as a table of the features that all of them allow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mepat.assays.chewing.corrections import uncorrected
from mepat.assays.meal import episodes
from mepat.assays.meal.meals import (
    KINDS,
    Meal,
    coding,
    event_features,
    signal_features,
    weighed_meal,
)
from mepat.assays.meal.records import coded_meals, read_coded
from mepat.assays.meal.vocabulary import EVENTS, FEATURES, SIGNAL, TARGETS
from mepat.core.cases import Case
from mepat.readers.annotations import Annotations
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import Refusal

_FORMS = ("none", "points", "spans")


@dataclass(frozen=True)
class Study:
    """The meals that could be measured, before they are parted by target."""

    cases: Sequence[Case]
    columns: dict[str, np.ndarray]  # the features that every meal has
    coded: Mapping[str, str]  # the coding that every meal has
    notes: Sequence[str]  # what was left out, for the report


def check_amounts(cases: Sequence[Case]) -> None:
    """Refuse a sheet with a row that has no amount or no file."""
    bare = [case for case in cases if all(case.get(target) is None for target in TARGETS)]
    if len(bare) == len(cases):
        raise Refusal(
            "The sheet has no amounts.",
            "Add a column mass (g) or energy (kcal), or both.",
            code="missing-column",
        )
    faults = [f"{' + '.join(case.inputs)}: its row has neither mass nor energy." for case in bare]
    faults += [
        f"A row of subject {case['subject']} names no file." for case in cases if not case.inputs
    ]
    if faults:
        raise Refusal("\n".join(faults), "Fill in or delete these rows.", code="bad-sheet")


def weighed(cases: Sequence[Case], columns: Mapping[str, np.ndarray], target: str) -> Dataset:
    """The meals whose `target`, mass in g or energy in kcal, is known."""
    actual = np.array([case.get(target, np.nan) for case in cases], float)
    people = np.array([case["subject"] for case in cases])
    meals = Dataset.of(
        tuple(columns),
        np.column_stack([*columns.values()]),
        actual,
        people,
        row=np.arange(len(cases)),
    )
    return meals.take(np.flatnonzero(np.isfinite(actual)))


def weighed_episode(meals: Sequence[Meal]) -> Meal:
    """The meal that a row's one weighed amount belongs to, if it can be judged."""
    main = weighed_meal(meals)
    if main.problem:
        raise main.problem
    return main


def measure_study(cases: Sequence[Case], detector: Bundle | None, work: Work) -> Study:
    """Each meal's features, from its annotations or from what `detector` finds."""
    measured = work.each_case(_measure, cases, detector)
    kept = [case for case, _ in measured]
    codings = [coding(events) for _, (events, _) in measured]
    coded = {kind: min((each[kind] for each in codings), key=_FORMS.index) for kind in KINDS}
    rows = [event_features(events, EVENTS(**coded)) | sensor for _, (events, sensor) in measured]
    names = [name for name in FEATURES if all(name in row for row in rows)]
    if not names:
        raise Refusal(
            "No kind of event is coded in every meal.",
            "Code bites, chewing or swallows.",
            code="missing-events",
        )
    notes, anywhere = [], set().union(*rows)
    kinds = [kind for kind in KINDS if any(each[kind] != "none" for each in codings)]
    for (case, (events, _)), row in zip(measured, rows, strict=True):
        if events.unknown:
            notes.append(f"{case.inputs[0]}: labels left out: {', '.join(events.unknown[:8])}.")
        lacking = [KINDS[kind] for kind in kinds if not len(getattr(events, kind))]
        lacking += [name for name in FEATURES if name in anywhere and name not in row]
        if lacking:
            listed = ", ".join(lacking[:4]) + " and more" * (len(lacking) > 4)
            notes.append(f"{case.inputs[0]}: it has no {listed}, so no model uses them.")
    return Study(
        kept, {name: np.array([row[name] for row in rows]) for name in names}, coded, notes
    )


def _measure(case: Case, detector: Bundle | None) -> tuple[Annotations, dict[str, float]]:
    if detector:
        record = episodes.read_recording(uncorrected(case), detector)
        meal = weighed_episode(episodes.detected_meals(record, detector))
    else:
        record = read_coded(case, with_signal=case.get("recording") is not None)
        meal = weighed_episode(coded_meals(record))
    return meal.events, signal_features(meal, SIGNAL())
