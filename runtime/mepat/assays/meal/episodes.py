"""No video: the eating episodes that a chewing bundle detects, as meals."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mepat.assays.chewing.corrections import uncorrected
from mepat.assays.meal.meals import Meal
from mepat.assays.spans import spans_of
from mepat.core.cases import Case
from mepat.core.engine import judge_record
from mepat.core.pipeline import Record, pipeline_of
from mepat.readers.annotations import Annotations
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import Refusal

DRINKS = "drinks not observed"
MOST_UNSEEN = 0.05  # the share of an episode that may have no data
_NONE = np.empty((0, 2))


def read_recording(case: Case, detector: Bundle) -> Record:
    """The case's recording, and any corrected bouts, as the detector's own test reads them."""
    path = case.get("recording") or case.get("given")
    if path is None:
        cause = "the detector needs the jaw sensor's recording."
        raise Refusal(cause, "Add the column 'recording'.", code="missing-recording")
    if case.get("given"):  # a file given alone stands as the annotations too
        case = uncorrected(case)
    own = Case(case.inputs, {**case.values, "recording": path})
    return pipeline_of(detector.test).read(own, detector.recipe)


def detected_meals(record: Record, detector: Bundle) -> list[Meal]:
    """A meal for each episode. With none, one that is refused, and still tells the wear time."""
    [(_, found)] = judge_record(detector, record)
    if isinstance(found, Refusal):
        raise found
    bouts, holes = spans_of(found["bouts"]), spans_of(found["no_data"])
    chews = np.array([bout["chews"] for bout in found["bouts"]], float)
    days = [day["day"] for day in found["days"] for _ in range(day["episodes"] or 0)]
    wear = [
        {"day": day["day"], "wear_seconds": day["recorded_seconds"]}
        | {"no_data_seconds": day["no_data_seconds"], "recording_started": found["started"]}
        for day in found["days"]
    ]
    marked = {name: found[name] for name in ("corrected", "unknown_labels") if name in found}
    meals = []
    for number, (episode, day) in enumerate(zip(found["episodes"], days, strict=True), 1):
        start, end = episode["start"], episode["end"]
        own = (bouts[:, 0] >= start) & (bouts[:, 1] <= end)
        events = Annotations(_NONE, bouts[own], chews[own], _NONE).since(record["start"].item())
        known = {"episode": number, "day": day, "start": start, "end": end, **marked}
        known |= {"chews": episode["chews"], "note": DRINKS, "wear": wear if number == 1 else []}
        unseen, problem = np.diff(holes.clip(start, end)).sum(), None
        if unseen > MOST_UNSEEN * (end - start):
            cause = f"the recording has no data for {unseen:.0f} s of it."
            problem = Refusal(cause, "Check the sensor.", code="no-data")
        meals.append(Meal(events, record["signal"], record["rate"].item(), known, problem))
    nothing = Annotations(_NONE, _NONE, np.empty(0), _NONE)
    cause = "no eating episode was detected."
    remedy = "If the person ate, check where the sensor sat."
    if found["corrected"]:
        cause, remedy = "the corrections leave no eating episode.", "If the person ate, add bouts."
    problem = Refusal(cause, remedy, code="no-eating")
    return meals or [Meal(nothing, known={"wear": wear, **marked}, problem=problem)]


def in_words(values: Mapping[str, Any]) -> str:
    """Which episode a result is about, as in "episode 2, 610 to 905 s"."""
    return f"episode {values['episode']}, {values['start']:.0f} to {values['end']:.0f} s"
