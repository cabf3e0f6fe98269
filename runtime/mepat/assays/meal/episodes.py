"""No video: the eating episodes that a chewing bundle detects, as meals, and their sum by day."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

import numpy as np

from mepat.assays.meal.meals import Meal
from mepat.assays.meal.vocabulary import TARGETS
from mepat.clinic.overlaps import Recorded, copies_among
from mepat.clinic.views.timeline import spans_of
from mepat.core.cases import Case
from mepat.core.engine import judge
from mepat.core.pipeline import Values, pipeline_of
from mepat.readers.annotations import Annotations
from mepat.readers.signals.zones import zones_in_words
from mepat_protocol.errors import Refusal

if TYPE_CHECKING:
    from mepat.core.pipeline import Record
    from mepat.core.results import Result
    from mepat_protocol.bundle import Bundle

DRINKS = "drinks not observed"
MOST_UNSEEN = 0.05  # the share of an episode that may have no data
_NONE = np.empty((0, 2))


def read_recording(case: Case, detector: Bundle) -> Record:
    path = case.get("recording") or case.get("given")
    if path is None:
        raise Refusal("the detector needs the jaw sensor's recording. Add the column 'recording'.")
    own = Case(case.inputs, {**case.values, "recording": path})
    return pipeline_of(detector.test).read(own, detector.recipe)


def detected_meals(record: Record, detector: Bundle) -> list[Meal]:
    """A meal for each episode. With none, one that is refused, and still tells the wear time."""
    [recording] = pipeline_of(detector.test).units(record, detector.recipe)
    found = judge(detector, recording).values
    bouts, holes = spans_of(found["bouts"]), spans_of(found["no_data"])
    chews = np.array([bout["chews"] for bout in found["bouts"]], float)
    days = [day["day"] for day in found["days"] for _ in range(day["episodes"] or 0)]
    wear = [
        {"day": day["day"], "wear_seconds": day["recorded_seconds"]}
        | {"no_data_seconds": day["no_data_seconds"], "recording_started": found["started"]}
        for day in found["days"]
    ]
    meals = []
    for number, (episode, day) in enumerate(zip(found["episodes"], days, strict=True), 1):
        start, end = episode["start"], episode["end"]
        own = (bouts[:, 0] >= start) & (bouts[:, 1] <= end)
        events = Annotations(_NONE, bouts[own], chews[own], _NONE).since(recording.start)
        known = {"episode": number, "day": day, "start": start, "end": end}
        known |= {"chews": episode["chews"], "note": DRINKS, "wear": wear if number == 1 else []}
        unseen, problem = np.diff(holes.clip(start, end)).sum(), None
        if unseen > MOST_UNSEEN * (end - start):
            problem = f"the recording has no data for {unseen:.0f} s of it. Check the sensor."
        meals.append(Meal(events, record["signal"], record["rate"].item(), known, problem))
    nothing = Annotations(_NONE, _NONE, np.empty(0), _NONE)
    problem = "no eating episode was detected. If the person ate, check where the sensor sat."
    return meals or [Meal(nothing, known={"wear": wear}, problem=problem)]


def in_words(values: Mapping[str, Any]) -> str:
    return f"episode {values['episode']}, {values['start']:.0f} to {values['end']:.0f} s"


def by_day(results: Sequence[Result], targets: Sequence[str]) -> list[Values]:
    """A subject's recordings of one date are added up; others stay apart.

    The sum takes each episode's bias-corrected estimate. It is no daily intake: it lacks drinks,
    refused and undetected episodes, and all that was eaten with the sensor off.
    """
    rows: dict[tuple[Any, ...], Values] = {}
    sums = {f"{t}_for_sums": f"sum_over_detected_episodes_{TARGETS[t]}" for t in targets}

    def row_of(result: Result, day: str | int | None) -> Values:
        subject = result.values.get("subject")
        blank: Values = {"inputs": [], "subject": subject, "day": day, "timezone": None}
        blank |= dict.fromkeys(sums.values(), 0.0)
        blank |= {"episodes": 0, "refused": 0, "wear_seconds": 0.0, "note": DRINKS}
        blank |= {"copies_left_out": None}
        row = rows.setdefault(((isinstance(day, str) and subject) or result.inputs, day), blank)
        row["inputs"] += [path for path in result.inputs if path not in row["inputs"]]
        return row

    for result, copies in _without_copies(results):
        if "wear" not in result.values:  # the whole recording was refused
            row_of(result, None)["refused"] += 1
        for day in result.values.get("wear", ()):
            row = row_of(result, day["day"])
            row["wear_seconds"] += day["wear_seconds"]
            row["timezone"] = [*(row["timezone"] or ()), day["recording_started"]]
            row["copies_left_out"] = " + ".join(filter(None, [row["copies_left_out"], *copies]))
        if "episode" in result.values:
            row = row_of(result, result["day"])
            row["refused" if result.reason else "episodes"] += 1
            for score, name in sums.items():
                row[name] = round(row[name] + (result[score] or 0), 2)
    for row in rows.values():
        row["timezone"] = zones_in_words(row["timezone"] or ())
        row["copies_left_out"] = row["copies_left_out"] or None
        if not row["episodes"] and (row["refused"] or not row["wear_seconds"]):
            row.update(dict.fromkeys(sums.values()))
    return list(rows.values())


def _without_copies(results: Sequence[Result]) -> list[tuple[Result, list[str]]]:
    """Each result that counts, with the names of its recording's copies."""
    groups: list[list[Result]] = []  # each recording's episodes
    for result in results:
        if not groups or result.values.get("episode", 1) == 1:
            groups.append([])
        groups[-1].append(result)
    recordings = [_recorded(group) for group in groups]
    copies = copies_among(recordings)
    return [
        (result, [recordings[copy].name for copy, first in copies.items() if first == index])
        for index, group in enumerate(groups)
        if index not in copies
        for result in group
    ]


def _recorded(episodes: Sequence[Result]) -> Recorded:
    first = episodes[0]
    wear = first.values.get("wear") or []
    started = wear[0]["recording_started"] if wear else None
    return Recorded(
        " + ".join(first.inputs),
        (started and first.values.get("subject")) or first.inputs,
        wear[0]["day"] if wear else None,
        datetime.fromisoformat(started) if started else None,
        round(sum(day["wear_seconds"] + day["no_data_seconds"] for day in wear), 2),
        [(each.start, each.end, each.chews) for each in episodes if "episode" in each.values],
    )
