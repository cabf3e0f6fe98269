"""A meal as the engine's unit: its events, as a recipe takes them, and its features."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from mepat.assays.meal.microstructure import BITE, CHEW, PAUSE, SWALLOW, microstructure
from mepat.assays.meal.sensor import SENSOR, sensor_features
from mepat.assays.meal.vocabulary import EVENTS, SIGNAL
from mepat.core.cases import Case
from mepat.core.pipeline import Record
from mepat.readers.annotations import Annotations, left_out_in_words
from mepat_protocol.bundle import Recipe, Step
from mepat_protocol.errors import Refusal

KINDS = {"bites": "bites", "bouts": "chewing", "swallows": "swallows"}  # as a message names them
COUNTS = {"bites": "total_bite", "bouts": "chews_seq", "swallows": "total_swallow"}
MOST_UNSEEN = 0.05  # the share of an episode, or of a bout that is counted, that may have no data
MAIN_SHARE = 0.8  # of a weighed recording's detected chews must lie in one episode


@dataclass(frozen=True)
class Meal:
    """One meal. Where there is a signal, the events are in seconds from its first sample."""

    events: Annotations
    signal: np.ndarray | None = None
    rate: float = 0.0
    known: Mapping[str, Any] = field(default_factory=dict)  # what its result says in any case
    problem: Refusal | None = None  # why it cannot be judged
    detection: tuple[Any, Mapping[str, Any]] | None = None  # a detector's recording and result


def weighed_meal(meals: Sequence[Meal]) -> Meal:
    """The meal that a case's one weighed amount belongs to, or a Refusal if that is not plain."""
    if len(meals) > 1 and not meals[0].detection:
        raise Refusal(
            f"it holds {len(meals)} meals, and there is one amount for them.",
            "Save each meal in its own file or, if they are one, raise {meal_gap}.",
            code="several-meals",
        )
    chews = [float(np.nansum(meal.events.chews)) for meal in meals]
    if max(chews) < MAIN_SHARE * sum(chews):
        raise Refusal(
            f"{len(meals)} eating episodes were detected, and there is one amount for them.",
            "Cut the recording to the weighed meal.",
            code="several-meals",
        )
    return meals[int(np.argmax(chews))]


def weighed_record(case: Case) -> dict[str, np.ndarray]:
    """What the case's weighed mass, in g, adds to its record."""
    return {} if case.get("mass") is None else {"weighed": np.array(case["mass"], float)}


def with_weighed_mass(meals: list[Meal], record: Record) -> list[Meal]:
    """The meals, with the record's weighed mass on its own one, or a note of why it is on none."""
    if "weighed" not in record:
        return meals
    try:
        own = weighed_meal(meals)
    except Refusal:
        unused = f"the weighed mass is not used, since it is one amount for {len(meals)} meals"
        notes = ["; ".join(filter(None, [each.known.get("note"), unused])) for each in meals]
        return [_knowing(each, note=note) for each, note in zip(meals, notes, strict=True)]
    grams = record["weighed"].item()
    return [_knowing(each, weighed_mass=grams) if each is own else each for each in meals]


def chews_from(counted: np.ndarray) -> str:
    """Who counted a meal's chews, given for each bout whether the recording gave its count."""
    return "recording" if counted.all() else "coder and recording" if counted.any() else "coder"


def _knowing(meal: Meal, **more: Any) -> Meal:
    return replace(meal, known={**meal.known, **more})


def coding(events: Annotations) -> dict[str, str]:
    """How each kind of event was coded: not at all, as points, or as spans."""
    spans = {kind: getattr(events, kind) for kind in KINDS}
    return {
        kind: "spans" if np.diff(rows).any() else "points" if len(rows) else "none"
        for kind, rows in spans.items()
    }


def events_step(features: Collection[str], coded: Mapping[str, str]) -> Step:
    """The least that a meal must have for `features` to mean what they do under `coded`.

    Meal time, eating time and pauses depend on every event, and so need the same coding.
    """
    if any(name in PAUSE or name.endswith(("_Teating", "_Tmeal")) for name in features):
        return EVENTS(**coded)
    bites = any(name in BITE or name.endswith("swl_bite") for name in features)
    return EVENTS(
        bites="points" if bites else "none",
        bouts="spans" if set(features) & {*CHEW, *SENSOR} else "none",
        swallows="points" if set(features) & set(SWALLOW) else "none",
    )


def event_features(events: Annotations, step: Step) -> dict[str, float]:
    """The microstructure of the events that `step` takes, in the form in which it takes them."""
    coded, taken = coding(events), {}
    if lacking := [KINDS[k] for k in KINDS if coded[k] == "none" and step.text(k) != "none"]:
        cause = f"the meal has no {' or '.join(lacking)} coded, which this bundle needs."
        if events.unknown:
            cause += f" It has {left_out_in_words(events.unknown)}."
            remedy = "Code them, or say what each label stands for with {labels}."
            raise Refusal(cause, remedy, code="unknown-label", choices=list(events.unknown[:40]))
        raise Refusal(cause, "Code them.", code="missing-events")
    for kind, word in KINDS.items():
        rows, wanted = getattr(events, kind), step.text(kind)
        if (wanted, coded[kind]) == ("spans", "points"):
            raise Refusal(
                f"the {word} are coded as points, and this bundle's pauses and rates need their "
                "lengths.",
                "Give each a start and an end.",
                code="events-without-length",
            )
        taken[kind] = {"none": rows[:0], "points": rows[:, [0, 0]], "spans": rows}[wanted]
    chews = events.chews[: len(taken["bouts"])]
    return microstructure(taken["bites"], taken["bouts"], chews, taken["swallows"])


def signal_features(meal: Meal, step: Step) -> dict[str, float]:
    """The jaw sensor's features by name, under `step`; none if the meal has no signal."""
    if meal.signal is None:
        return {}
    (low, high), (briefest, longest) = step.numbers("band"), step.numbers("periods")
    return sensor_features(
        meal.signal,
        meal.rate,
        meal.events.bouts,
        band=(low, high),
        rate=step.number("rate"),
        bins=step.integer("bins"),
        periods=(briefest, longest),
        shortest=step.number("shortest"),
    )


def recipe_features(meal: Meal, recipe: Recipe) -> list[float]:
    """The recipe's features, or a Refusal that says what the meal lacks."""
    if meal.problem:
        raise meal.problem
    found = event_features(meal.events, recipe[EVENTS.name])
    if SIGNAL.name in recipe:
        found |= signal_features(meal, recipe[SIGNAL.name])
    if missing := [name for name in recipe.features if name not in found]:
        uncounted = int(np.isnan(meal.events.chews).sum())
        needs = f"this bundle needs the meal's {', '.join(missing)}"
        if uncounted and any(name in CHEW for name in missing):
            cause = f"{needs}, but {uncounted} of its bouts have no count of chews."
            remedy = "Add the counts in a column headed 'chews', or a recording that covers them."
            raise Refusal(cause, remedy, code="no-chew-counts")
        raise Refusal(
            f"{needs}, but it has too few events for that.",
            "Check that it is a whole meal.",
            code="missing-events",
        )
    return [found[name] for name in recipe.features]
