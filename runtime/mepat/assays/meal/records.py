"""A coded meal's files as a record of arrays, and that record as a meal."""

import numpy as np

from mepat.assays.meal.meals import Meal
from mepat.core.cases import Case
from mepat.core.pipeline import Record
from mepat.readers.annotations import Annotations, read_annotations
from mepat.readers.signals import read_signal
from mepat_protocol.errors import Refusal

SIGNAL_SUFFIXES = (".wav", ".edf", ".bdf", ".mat")  # a table may be annotations or a recording
_WITH_RECORDING = "Give the recording as the input, and its annotations with {annotations}"


def read_coded(case: Case, *, with_signal: bool) -> Record:
    """The case's annotations and, if asked for, its recording."""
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
    if not with_signal:
        return record_of(events)
    signal = read_signal(recording, column=case.get("column"), rate=case.get("rate"))
    return record_of(events.on_clock(signal.clock).since(signal.start), signal.values, signal.rate)


def record_of(events: Annotations, signal: np.ndarray | None = None, rate: float = 0) -> Record:
    """Events, and a signal at `rate` Hz if there is one, as the engine's record."""
    record = {name: getattr(events, name) for name in ("bites", "bouts", "chews", "swallows")}
    if events.unknown:
        record["unknown_labels"] = np.array(events.unknown)
    return record if signal is None else record | {"signal": signal, "rate": np.array([rate])}


def coded_meal(record: Record) -> Meal:
    """The meal that a record of coded events holds."""
    _check_shapes(record)
    unknown = [str(label) for label in record.get("unknown_labels", ())]
    if "unknown" in record:  # the form in which a self-test stores them
        unknown = record["unknown"].tobytes().decode().split("\0")
    bites, bouts, chews, swallows = (
        np.asarray(record[name], float) for name in ("bites", "bouts", "chews", "swallows")
    )
    events = Annotations(bites, bouts, chews, swallows, unknown=tuple(unknown))
    rate = float(record["rate"][0]) if "rate" in record else 0.0
    return Meal(events, record.get("signal"), rate, {"unknown_labels": unknown})


def _check_shapes(record: Record) -> None:
    """A self-test's arrays come from the bundle, and not from the readers."""
    spans = all(record[name].shape[1:] == (2,) for name in ("bites", "bouts", "swallows"))
    counted = record["chews"].shape == record["bouts"].shape[:1]
    if not (spans and counted and ("signal" not in record or record["signal"].ndim == 1)):
        cause = "events must be rows of start and end, and chews and the signal one row."
        raise Refusal(cause, code="bad-record")
