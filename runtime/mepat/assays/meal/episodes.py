"""No video: the eating episodes that a chewing bundle detects, as meals."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from mepat.assays.chewing.corrections import uncorrected
from mepat.assays.chewing.recording import Recording
from mepat.assays.chewing.vocabulary import WAVEFORM
from mepat.assays.chewing.waveform import ENVELOPE
from mepat.assays.meal.meals import MOST_UNSEEN, Meal, chews_from, weighed_record, with_weighed_mass
from mepat.assays.meal.splitting import MEAL_GAP, between_meals, parted
from mepat.assays.spans import spans_of
from mepat.core.cases import Case
from mepat.core.engine import judge_record
from mepat.core.pipeline import Record, pipeline_of
from mepat.core.results import Values
from mepat.readers.annotations import Annotations
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import Refusal, WrongCall

DRINKS = "drinks not observed"
_NONE = np.empty((0, 2))


def read_recording(case: Case, detector: Bundle) -> Record:
    """The case's recording, and any corrected bouts, as the detector's own test reads them."""
    path = case.get("recording") or case.get("given")
    if path is None:
        cause = "the detector needs the jaw sensor's recording."
        raise Refusal(cause, "Add the column 'recording'.", code="missing-recording")
    if case.get("given"):  # a file given alone stands as the annotations too
        case = uncorrected(case)
    if case.get("meal_gap") is not None:
        cause = "This bundle's detector says where an eating episode ends."
        raise WrongCall(cause, "Leave out {meal_gap}.")
    own = Case(case.inputs, {**case.values, "recording": path})
    return {**pipeline_of(detector.test).read(own, detector.recipe), **weighed_record(case)}


def detected_meals(record: Record, detector: Bundle) -> list[Meal]:
    """A meal for each episode. With none, one that is refused, and still tells the wear time."""
    [(recording, found)] = judge_record(detector, record)
    if isinstance(found, Refusal):
        raise found
    holes, every = spans_of(found["no_data"]), _events(recording, found)
    spans = spans_of(found["episodes"])
    parts = parted(every, spans, 60 * MEAL_GAP) if len(spans) else []
    note = "; ".join(filter(None, [DRINKS, between_meals(every, parts)]))
    days = [day["day"] for day in found["days"] for _ in range(day["episodes"] or 0)]
    wear = [
        {"day": day["day"], "wear_seconds": day["recorded_seconds"]}
        | {"no_data_seconds": day["no_data_seconds"], "recording_started": found["started"]}
        for day in found["days"]
    ]
    marked: Values = {
        name: found[name] for name in ("corrected", "unknown_labels") if name in found
    }
    starts, coded = every.bouts[:, 0], recording.corrections
    counted = np.isnan(coded.chews) if coded else np.ones(len(starts), bool)
    meals = []
    for number, (episode, day) in enumerate(zip(found["episodes"], days, strict=True), 1):
        start, end = episode["start"], episode["end"]
        events = parts[number - 1].since(record["start"].item())
        known = {"episode": number, "day": day, "start": start, "end": end, **marked}
        known |= {"chews": episode["chews"], "note": note, "wear": wear if number == 1 else []}
        known["chews_from"] = chews_from(counted[(starts >= start) & (starts <= end)])
        unseen, problem = np.diff(holes.clip(start, end)).sum(), None
        if unseen > MOST_UNSEEN * (end - start):
            cause = f"the recording has no data for {unseen:.0f} s of it."
            problem = Refusal(cause, "Check the sensor.", code="no-data")
        meals.append(
            Meal(events, *_movement(record, recording), known, problem, (recording, found))
        )
    nothing = Annotations(_NONE, _NONE, np.empty(0), _NONE)
    cause = "no eating episode was detected."
    remedy = "If the person ate, check where the sensor sat."
    if found["corrected"]:
        cause, remedy = "the corrections leave no eating episode.", "If the person ate, add bouts."
    problem = Refusal(cause, remedy, code="no-eating")
    none = Meal(
        nothing, known={"wear": wear, **marked}, problem=problem, detection=(recording, found)
    )
    return with_weighed_mass(meals, record) if meals else [none]


def _movement(record: Record, recording: Recording) -> tuple[np.ndarray, float]:
    """The jaw's signal with its rate: as recorded, or as the detector mended or derived it."""
    recipe = recording.recipe
    envelope = WAVEFORM.name in recipe and recipe[WAVEFORM.name].text("kind") == ENVELOPE
    if envelope or recording.bridged or record["signal"].ndim > 1:
        return recording.with_baseline, recording.rate
    return record["signal"], record["rate"].item()


def _events(recording: Recording, found: Mapping[str, Any]) -> Annotations:
    """The result's bouts, and any bites and swallows of its corrections, in the result's times."""
    coded = recording.corrections or Annotations(_NONE, _NONE, np.empty(0), _NONE)
    if coded.clock != "elapsed":
        coded = coded.on_clock(recording.clock).since(-recording.start)
    chews = np.array([bout["chews"] for bout in found["bouts"]], float)
    return replace(coded, bouts=spans_of(found["bouts"]), chews=chews)


def in_words(values: Mapping[str, Any]) -> str:
    """Which episode a result is about, as in "episode 2, 610 to 905 s"."""
    if started := values.get("started"):
        return f"episode {values['episode']}, from {started.replace('T', ' ')}"
    return f"episode {values['episode']}, {values['start']:.0f} to {values['end']:.0f} s"
