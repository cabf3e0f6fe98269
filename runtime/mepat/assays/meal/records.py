"""Coded events and their files as a record of arrays, and that record as meals."""

from dataclasses import replace
from datetime import UTC, datetime

import numpy as np

from mepat.assays.chewing import pipeline as chewing
from mepat.assays.chewing.bouts import covered
from mepat.assays.chewing.corrections import uncorrected
from mepat.assays.chewing.noise import check_moving
from mepat.assays.meal.meals import MOST_UNSEEN, Meal, chews_from, weighed_record, with_weighed_mass
from mepat.assays.meal.splitting import MEAL_GAP, between_meals, meal_spans, parted
from mepat.core.cases import Case
from mepat.core.pipeline import Record
from mepat.core.results import Values
from mepat.readers.annotations import Annotations, read_annotations
from mepat.readers.signals import read_signal
from mepat_protocol.errors import Refusal

SIGNAL_SUFFIXES = (".wav", ".edf", ".bdf", ".mat", ".lvm")  # a table may be annotations too
_WITH_RECORDING = "Give the recording as the input, and its annotations with {annotations}"


def read_coded(case: Case, *, with_signal: bool) -> Record:
    """The case's annotations and, if asked for, its recording.

    A recording, if there is one, gives the chews of any bouts that the coder did not count.
    """
    path, recording = case.get("annotations"), case.get("recording")
    if path is None or path.suffix.lower() in SIGNAL_SUFFIXES:
        remedy = f"{_WITH_RECORDING}, or a sheet's column."
        raise Refusal("the meal has no annotations.", remedy, code="missing-annotations")
    if with_signal and recording is None:
        cause = "this bundle needs the jaw sensor's recording too."
        raise Refusal(cause, f"{_WITH_RECORDING}.", code="missing-recording")
    events = read_annotations(path, case.get("labels"), recording, case.get("subject"))
    if not len(events.bites) + len(events.bouts) + len(events.swallows):
        cause = f"{path}: it holds no bite, chewing or swallow."
        raise Refusal(cause, "Check the export.", code="missing-events")
    details = {
        "gap": np.array(60 * case.get("meal_gap", MEAL_GAP)),
        "clock": np.array(events.clock),
    }
    details |= weighed_record(case) | {"counted": (uncounted := np.isnan(events.chews))}
    if recording is not None and uncounted.any():
        events = replace(events, chews=np.where(uncounted, _counted(case, events), events.chews))
    if not with_signal:
        return record_of(events) | details
    signal = read_signal(recording, **{k: case.get(k) for k in ("column", "rate", "timezone")})
    shifted = events.on_clock(signal.clock).since(signal.start)
    return record_of(shifted, signal.values, signal.rate) | details | _origin(events, shifted)


def _origin(own: Annotations, shifted: Annotations) -> dict[str, np.ndarray]:
    """The coder's time of the record's zero."""
    firsts = [np.vstack([each.bites, each.bouts, each.swallows]).min() for each in (own, shifted)]
    return {"origin": np.array(firsts[0] - firsts[1])}


def _counted(case: Case, events: Annotations) -> np.ndarray:
    """Each bout's chews, as `measure chewing` counts them; NaN where the recording lacks data."""
    record = chewing.PIPELINE.read(uncorrected(case), chewing.COUNTING)
    recording = chewing.recording_to_count(record)
    bouts = recording.aligned(events)
    check_moving(recording.values, recording.rate, bouts)
    chews = np.array([len(times) for times in recording.chews(bouts)], float)
    seen = covered(recording.holes, bouts) < MOST_UNSEEN * (bouts[:, 1] - bouts[:, 0])
    return np.where(seen, chews, np.nan)


def record_of(
    events: Annotations, signal: np.ndarray | None = None, rate: float = 0
) -> dict[str, np.ndarray]:
    """Events, and a signal at `rate` Hz if there is one, as the engine's record."""
    record = {name: getattr(events, name) for name in ("bites", "bouts", "chews", "swallows")}
    if events.unknown:
        record["unknown_labels"] = np.array(events.unknown)
    return record if signal is None else record | {"signal": signal, "rate": np.array([rate])}


def coded_meals(record: Record) -> list[Meal]:
    """The meals that a record of coded events holds. A self-test's is always one meal."""
    _check_shapes(record)
    unknown = [str(label) for label in record.get("unknown_labels", ())]
    if "unknown" in record:  # the form in which a self-test stores them
        unknown = record["unknown"].tobytes().decode().split("\0")
    bites, bouts, chews, swallows = (
        np.asarray(record[name], float) for name in ("bites", "bouts", "chews", "swallows")
    )
    events = Annotations(bites, bouts, chews, swallows, unknown=tuple(unknown))
    rate = float(record["rate"][0]) if "rate" in record else 0.0
    whole = Meal(events, record.get("signal"), rate, {"unknown_labels": unknown})
    if "clock" not in record or record["clock"].dtype.kind != "U":  # no self-test can store text
        return [whole]
    gap = record["gap"].item()
    parts = parted(events, meal_spans(events, gap), gap)
    note = {"note": left} if (left := between_meals(events, parts)) else {}
    meals = []
    for number, part in enumerate(parts, 1):
        known = {**whole.known, **note, "chews_from": _chews_from(part, record)}
        known |= _place(part, record, number if len(parts) > 1 else None)
        meals.append(replace(whole, events=part, known=known))
    return with_weighed_mass(meals, record)


def _chews_from(events: Annotations, record: Record) -> str | None:
    if not len(events.bouts) or np.isnan(events.chews).any():
        return None
    return chews_from(record["counted"][record["bouts"][:, 0].searchsorted(events.bouts[:, 0])])


def _place(events: Annotations, record: Record, number: int | None) -> Values:
    """Which of several meals this is, in the coder's own times, and its date if they are dates."""
    spans = np.vstack([events.bites, events.bouts, events.swallows]) + record.get("origin", 0)
    start, end, clock = round(spans.min(), 3), round(spans.max(), 3), record["clock"].item()
    place: Values = {"episode": number, "start": start, "end": end} if number else {}
    if clock == "elapsed":
        return place
    started = datetime.fromtimestamp(start, UTC)
    if clock == "local":  # the date in UTC need not be the person's
        started = started.replace(tzinfo=None)
        place["day"] = started.date().isoformat()
    return place | {"started": started.isoformat(timespec="seconds")}


def _check_shapes(record: Record) -> None:
    """A self-test's arrays come from the bundle, and not from the readers."""
    spans = all(record[name].shape[1:] == (2,) for name in ("bites", "bouts", "swallows"))
    counted = record["chews"].shape == record["bouts"].shape[:1]
    if not (spans and counted and ("signal" not in record or record["signal"].ndim == 1)):
        cause = "events must be rows of start and end, and chews and the signal one row."
        raise Refusal(cause, code="bad-record")
