"""The swallow test: swallows, and what each was like, from a throat microphone."""

from dataclasses import dataclass
from typing import Any

from mepat.core.assay import LABEL_FILES, PICTURES, Assay
from mepat.core.cases import PURPOSES, Column
from mepat.core.options import RUNNING, Input, Options, option
from mepat.core.results import Result, occasional


@dataclass(kw_only=True)
class SwallowOptions(Options):
    """The keywords of `run`, `measure` and `report`."""

    annotations: Input | None = option(
        "file", "Corrected swallows, in place of those found.", unique=True, flag_of=RUNNING
    )
    labels: dict[str, str] | None = option(
        "pairs",
        "Read a label of the annotations as swallow or ignore, such as Schluck=swallow.",
        flags=("--label", "--labels"),
        metavar="OWN=KIND",
        flag_of=RUNNING,
        in_sheet="all",
    )
    rsst_start: float | None = option(
        "number",
        "Count the swallows in the 30 s from this second (RSST).",
        high=24 * 3600,
        metavar="SECONDS",
        flag_of=RUNNING,
        label="Start of the 30 s count (s)",
        hint="Only for the repetitive saliva swallowing test",
    )
    label: str | None = option("text", needed_to=("calibrate",))  # what was swallowed
    rate: float | None = option("number", low=1, in_sheet="all")  # Hz, of an array in memory
    day: str | None = option(
        "date",
        "The recording's date, as YYYY-MM-DD.",
        carried=True,
        flag_of=RUNNING,
        label="Day",
        hint="Only where the file’s name has no date",
    )


@dataclass(frozen=True, kw_only=True, repr=False)
class SwallowResult(Result):
    """One recording. Each swallow has `start` and `end` in seconds, and under a bundle a label."""

    clock_key = "day"

    swallows: list[dict[str, Any]] | None = None
    counts: dict[str, int] | None = None  # swallows_LABEL
    seconds: float | None = None
    flat_seconds: float | None = None
    rate_per_minute: float | None = None  # of the time that is not flat
    mean_interval_seconds: float | None = None  # from one swallow's start to the next one's
    median_interval_seconds: float | None = None
    corrected: bool | None = None  # whether annotations gave the swallows
    high_to_low_ratio: float | None = None
    drift: float | None = None  # of that ratio since the calibration, as a share
    drifted: bool | None = None
    other_sounds: list[dict[str, Any]] | None = occasional()  # that the bundle took for no swallow
    rsst_start: float | None = occasional()  # in seconds, if it was given
    rsst_count: int | None = occasional()  # the swallows in the 30 s from then
    unknown_labels: list[str] | None = occasional()  # of the annotations
    day: str | None = occasional()  # if it was given


_FILES = (Column("clip", "file", PURPOSES, unique=True), Column("annotations", "file", unique=True))
_EVENTS = {"swallows": ("start", "end", "pharyngeal_start", "pharyngeal_end", "interval")}
SWALLOW = Assay("swallow", SwallowOptions, SwallowResult, _FILES, (PICTURES, LABEL_FILES), _EVENTS)
