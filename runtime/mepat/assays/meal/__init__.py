"""The meal test: mass and energy from how a meal was eaten."""

from dataclasses import dataclass
from typing import Any

from mepat.core.assay import Assay
from mepat.core.cases import Column
from mepat.core.options import SignalOptions, option
from mepat.core.results import Result, occasional


@dataclass(kw_only=True)
class MealOptions(SignalOptions):
    """The keywords of `run`, `measure` and `report`."""

    mass: float | None = option("number", low=0.1, high=1e5)  # g, as weighed for a calibration
    energy: float | None = option("number", low=0.1, high=1e5)  # kcal, likewise


@dataclass(frozen=True, kw_only=True, repr=False)
class MealResult(Result):
    """One meal, in g and kcal, with 90% intervals and the estimates to use in sums."""

    clock_key = "day"

    mass: float | None = None
    mass_low: float | None = None
    mass_high: float | None = None
    mass_for_sums: float | None = None
    energy: float | None = None
    energy_low: float | None = None
    energy_high: float | None = None
    energy_for_sums: float | None = None
    unknown_labels: list[str] | None = occasional()  # of a coded meal; the rest, of a detected one
    episode: int | None = occasional()
    day: str | int | None = occasional()
    start: float | None = occasional()  # seconds
    end: float | None = occasional()
    chews: int | None = occasional()
    corrected: bool | None = occasional()  # its bouts are those of the `annotations`
    note: str | None = occasional()
    wear: list[dict[str, Any]] | None = occasional()  # by day, in a recording's first result


_FILES = (Column("annotations", "file", unique=True), Column("recording", "file", unique=True))
_EVENTS = {"wear": ("day", "wear_seconds", "no_data_seconds", "recording_started")}
MEAL = Assay("meal", MealOptions, MealResult, _FILES, events=_EVENTS)
