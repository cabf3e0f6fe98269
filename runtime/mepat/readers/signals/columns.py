"""Which column of a recording is time and which is the sensor."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np

from mepat.readers.refusals import missing_column, several_columns, unknown_unit
from mepat.readers.tables import column_key
from mepat.readers.time_units import REMEDY, SECONDS_IN, heading_words, unit_of

_TIME = {"t", "ts", "time", "times", "timestamp", "timestamps", "datetime", "epoch", "elapsed"}
_TIME |= {"tiempo", "temps", "tempo", "zeit"}
_COUNTERS = {"", "#", "index", "sample", "sample_number", "row", "unnamed:_0"}


@dataclass(frozen=True)
class Channel:
    """Samples as a file holds them, with their `times` (s) or their `rate` (Hz) if it has one."""

    values: np.ndarray
    times: np.ndarray | None = None
    rate: float | None = None
    clock: datetime | None = None
    name: str = "1"  # of its column


def names_time(heading: str) -> bool:
    """Whether it names time: by a word for it, or by a unit up to minutes, as 'millis'."""
    found = heading_words(heading)
    return not _TIME.isdisjoint(found) or (
        len(found) == 1 and len(found[0]) > 2 and SECONDS_IN.get(found[0], math.inf) <= 60
    )


def _rises(values: np.ndarray) -> bool:
    values = values[np.isfinite(values)]
    steps = np.diff(values)
    return len(steps) > 1 and np.mean(steps >= 0) > 0.99 and values[-1] > values[0]


def time_column(names: Sequence[str], first: Mapping[int, np.ndarray]) -> int | None:
    """The column named as time; else the first, if it has no name and its `first` values rise."""
    named = [index for index, name in enumerate(names) if names_time(name)]
    if named:
        return named[0]
    nameless = re.fullmatch(r"(.*:)?1", names[0])
    if nameless and len(first) > 1 and 0 in first and _rises(first[0]):
        counts_rows = np.all(np.diff(first[0]) == 1)
        return None if counts_rows else 0
    return None


def sensor_column(
    names: Sequence[str], numeric: Sequence[int], wanted: str | None, *, all_sensors: bool = False
) -> int:
    """The `wanted` one of the `numeric` columns, or the only candidate. Never a guess.

    A column named as time or as a counter is no candidate, unless a header says `all_sensors`.
    """
    candidates = [
        index
        for index in numeric
        if all_sensors or not (column_key(names[index]) in _COUNTERS or names_time(names[index]))
    ]
    choices = [names[index] for index in candidates]
    listed = ", ".join(choices[:40])
    if not candidates and wanted is None:
        raise missing_column(
            "no column holds the sensor's numbers.", "Save time and signal as columns."
        )
    if wanted is None:
        if len(candidates) > 1:
            raise several_columns(
                f"several columns may be the sensor: {listed}.",
                "Pick one with {column}.",
                choices=choices,
            )
        return candidates[0]
    found = [index for index in numeric if column_key(names[index]) == column_key(wanted)]
    if len(found) > 1:
        raise several_columns(f"several columns are named '{wanted}'.", "Give each its own name.")
    if not found:
        raise missing_column(
            f"no column of numbers is named '{wanted}'; they are: {listed}.",
            "Pick one with {column}.",
            choices=choices,
        )
    return found[0]


def oldest_first(values: np.ndarray, stamps: np.ndarray) -> None:
    """Reverse, in place, samples that were saved with the newest first."""
    if np.sign(np.diff(stamps[:100_000])).sum() < 0:
        values[:], stamps[:] = values[::-1], stamps[::-1]


def timed(values: np.ndarray, stamps: np.ndarray, heading: str) -> Channel:
    """A channel whose numeric `stamps` become seconds, in place.

    Stamps whose size fits the years 2001 to 2096 in s, ms, µs or ns since 1970 are such dates.
    Others are in the unit that the heading names, or in seconds.
    """
    if len(stamps) == 0:
        return Channel(values, stamps)
    oldest_first(values, stamps)
    first, named = float(stamps[0]), unit_of(heading)
    unknown = named is not None and math.isnan(named)
    for unit in [named] if named and not unknown else [1.0, 1e-3, 1e-6, 1e-9]:
        if 1e9 <= first * unit < 4e9:
            stamps -= first
            stamps *= unit
            return Channel(values, stamps, clock=datetime.fromtimestamp(first * unit, UTC))
    if unknown:
        raise unknown_unit(f"the unit of '{heading}' is not known.", REMEDY)
    stamps *= named or 1.0
    return Channel(values, stamps)
