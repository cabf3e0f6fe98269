"""The swallow test: swallows, and what each was like, from a throat microphone."""

from dataclasses import dataclass
from typing import Any

from mepat.core.assay import PICTURES, Assay
from mepat.core.cases import PURPOSES, Column
from mepat.core.options import RUNNING, Options, option
from mepat.core.results import Result, occasional


@dataclass(kw_only=True)
class SwallowOptions(Options):
    """The keywords of `run`, `measure` and `report`."""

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
    high_to_low_ratio: float | None = None
    drift: float | None = None  # of that ratio since the calibration, as a share
    drifted: bool | None = None
    day: str | None = occasional()  # if it was given


_FILES = (Column("clip", "file", PURPOSES, unique=True),)
_EVENTS = {"swallows": ("start", "end", "pharyngeal_start", "pharyngeal_end")}
SWALLOW = Assay("swallow", SwallowOptions, SwallowResult, _FILES, (PICTURES,), _EVENTS)
