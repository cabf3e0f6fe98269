"""The meal test: mass and energy from how a meal was eaten."""

from dataclasses import dataclass
from typing import Any

from mepat.core.assay import LABEL_FILES, Assay
from mepat.core.cases import Column
from mepat.core.options import RUNNING, SignalOptions, option
from mepat.core.results import Result, occasional


@dataclass(kw_only=True)
class MealOptions(SignalOptions):
    """The keywords of `run`, `measure` and `report`."""

    mass: float | None = option(
        "number",
        "The grams eaten, if weighed, for the eating rate and bite size.",
        low=0.1,
        high=1e5,
        metavar="GRAMS",
        flag_of=RUNNING,
        label="Weighed mass (g)",
        hint="Only if what was eaten was weighed",
    )
    energy: float | None = option("number", low=0.1, high=1e5)  # kcal, known for a calibration
    meal_gap: float | None = option(
        "number",
        "The minutes with no bite or chewing that end a coded meal (15).",
        low=1,
        high=1e5,
        metavar="MINUTES",
        label="Pause that ends a meal (min)",
        hint="15 if left empty",
    )


@dataclass(frozen=True, kw_only=True, repr=False)
class MealResult(Result):
    """One meal, in g and kcal, with 90% intervals and the estimates to use in sums."""

    clock_key = "day"
    checks_date = True

    mass: float | None = None
    mass_low: float | None = None
    mass_high: float | None = None
    mass_for_sums: float | None = None
    energy: float | None = None
    energy_low: float | None = None
    energy_high: float | None = None
    energy_for_sums: float | None = None
    duration_seconds: float | None = None  # with the next three, the numbers of TOMASS
    bites: int | None = None
    chews: int | None = None
    swallows: int | None = None
    chews_from: str | None = None  # "coder", "recording" or "coder and recording"
    chews_per_bite: float | None = None
    weighed_mass: float | None = None
    mass_from: str | None = None  # "weighed" or "estimated": the mass behind the next three
    eating_rate: float | None = None  # g/min
    bite_size: float | None = None  # g
    chews_per_gram: float | None = None
    eating_rate_low: float | None = None  # 90% intervals, where the mass is estimated
    eating_rate_high: float | None = None
    bite_size_low: float | None = None
    bite_size_high: float | None = None
    chews_per_gram_low: float | None = None
    chews_per_gram_high: float | None = None
    unknown_labels: list[str] | None = occasional()  # of the annotations
    episode: int | None = occasional()  # of a detected meal, or of one among several coded ones
    started: str | None = occasional()  # ISO 8601, if the annotations have dates
    day: str | int | None = occasional()
    start: float | None = occasional()  # seconds
    end: float | None = occasional()
    corrected: bool | None = occasional()  # its bouts are those of the `annotations`
    note: str | None = occasional()
    wear: list[dict[str, Any]] | None = occasional()  # by day, in a recording's first result


_FILES = (Column("annotations", "file", unique=True), Column("recording", "file", unique=True))
_EVENTS = {"wear": ("day", "wear_seconds", "no_data_seconds", "recording_started")}
MEAL = Assay("meal", MealOptions, MealResult, _FILES, (LABEL_FILES,), _EVENTS)
