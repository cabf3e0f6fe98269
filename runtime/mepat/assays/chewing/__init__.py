"""The chewing test: chews, bouts and eating episodes from a jaw sensor."""

from dataclasses import dataclass
from typing import Any

from mepat.core.assay import PICTURES, Assay
from mepat.core.cases import PURPOSES, Column
from mepat.core.options import Option, SignalOptions
from mepat.core.results import Result, occasional

CORRECTED_BOUTS = "The chewing bouts were corrected by hand."


@dataclass(frozen=True, kw_only=True, repr=False)
class ChewingResult(Result):
    """One recording. Bouts, episodes and spans with no data have `start` and `end` in seconds."""

    clock_key = "started"
    checks_date = True

    chews: int | None = None
    chewing_seconds: float | None = None
    chewing_rate: float | None = None  # chews a second of chewing
    pauses: int | None = None
    pause_seconds: float | None = None
    recorded_seconds: float | None = None
    no_data_seconds: float | None = None
    started: str | None = None  # ISO 8601, if the recording has dates
    bouts: list[dict[str, Any]] | None = None
    episodes: list[dict[str, Any]] | None = None
    no_data: list[dict[str, Any]] | None = None
    days: list[dict[str, Any]] | None = None
    corrected: bool | None = None  # the bouts are those of the `annotations`
    sensor_columns: list[str] | None = occasional()  # the channels that were read
    bridged_samples: int | None = occasional()  # that the recorder had dropped
    unknown_labels: list[str] | None = occasional()  # of the annotations


_FILES = (
    Column("recording", "file", PURPOSES, unique=True),
    Column("annotations", "file", ("measure",), unique=True),  # none, to calibrate: no eating
)
_LABELS = Option(
    "labels",
    "file",
    help="Write Audacity and ELAN labels to this folder.",
    flags=("--label-files",),
)
_SUMS = ("bouts", "chews", "chewing_seconds", "chewing_rate", "pauses", "pause_seconds")
_EVENTS = {
    "bouts": ("start", "end", "chews"),
    "episodes": ("start", "end", *_SUMS),
    "no_data": ("start", "end", "cause"),
    "days": ("day", "episodes", *_SUMS, "recorded_seconds", "no_data_seconds"),
}
CHEWING = Assay("chewing", SignalOptions, ChewingResult, _FILES, (PICTURES, _LABELS), _EVENTS)
