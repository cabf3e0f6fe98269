"""Chewing bouts and their counts, from coded bouts, single chews or both."""

import math
from collections import Counter
from itertools import compress, pairwise

import numpy as np
from numpy.typing import NDArray

from mepat.readers.annotations.events import Event
from mepat.readers.refusals import bad_annotations
from mepat.readers.tables import parse_number

SINGLE_CHEW_SECONDS = 1.2  # uncounted chewing that is typically no longer than this is one chew
BOUT_GAP_SECONDS = 2.0  # single chews further apart than this are in separate bouts

Array = NDArray[np.float64]


def distinct(events: list[Event]) -> list[Event]:
    """In order, with one event for a span that a dependent tier or a repeated row gives twice."""
    kept: dict[tuple[float, float], Event] = {}
    for event in events:
        other = kept.setdefault((event.start, event.end), event)
        if event.count and not other.count:
            kept[event.start, event.end] = event
    ordered = [kept[span] for span in sorted(kept)]
    for first, second in pairwise(ordered):
        if first.tier != second.tier and _doubled(first, second):
            raise bad_annotations(
                f"{first.place} and {second.place} code the same event.",
                "Keep one coder's tier, and map the other to ignore under [labels] in study.toml.",
            )
    return ordered


def _doubled(first: Event, second: Event) -> bool:
    shorter = min(first.end - first.start, second.end - second.start)
    return min(first.end, second.end) - second.start > shorter / 2


def spans_of(events: list[Event]) -> Array:
    """Rows of (start, end), in seconds."""
    return np.array([(event.start, event.end) for event in events], float).reshape(-1, 2)


def _count(event: Event) -> float:
    if event.count in ("", "NA"):
        return math.nan
    try:
        count = parse_number(event.count)
    except ValueError:
        count = -1
    if count < 0 or count != round(count):
        raise bad_annotations(
            f"{event.place}: '{event.count}' is no count of chews.", "Write a whole number."
        )
    return count


def bouts_of(events: list[Event], breaks: Array) -> tuple[Array, Array, Array]:
    """Bouts, their counts and the single chews, from coded bouts, marked chews or both."""
    lengths: dict[tuple[str, str], list[float]] = {}
    for event in events:
        lengths.setdefault((event.tier, event.label), []).append(event.end - event.start)
    brief = {key for key, seconds in lengths.items() if np.median(seconds) <= SINGLE_CHEW_SECONDS}
    singles, coded = [], []
    for event in events:
        seconds = event.end - event.start
        short = (event.tier, event.label) in brief and seconds <= 2 * SINGLE_CHEW_SECONDS
        if event.count in ("", "NA") and (short or seconds == 0):
            singles.append(event)
        elif seconds > 0:
            coded.append(event)
        elif _count(event) == 1:
            singles.append(event)
        else:
            raise bad_annotations(
                f"{event.place}: a bout of {event.count} chews has no end.", "Add it."
            )
    coded = distinct(coded)
    for first, second in pairwise(coded):
        if _doubled(first, second):
            raise bad_annotations(
                f"the bouts at {first.place} and {second.place} overlap.", "Keep one."
            )
    bouts, chews = spans_of(coded), np.array([_count(event) for event in coded], float)
    bouts[:-1, 1] = np.minimum(bouts[:-1, 1], bouts[1:, 0])

    singles = distinct(singles)
    marks = spans_of(singles)
    middles = marks.mean(axis=1)
    home = np.searchsorted(bouts[:, 0], middles, side="right") - 1
    ends = np.r_[bouts[:, 1], -np.inf][home]
    _check_lone_points(singles, middles >= ends, coded)
    inside = middles <= ends
    marked = np.bincount(home[inside], minlength=len(bouts))
    chews = np.where(np.isnan(chews) & (marked > 0), marked, chews)

    runs, counts = _runs(marks[~inside], np.sort(np.r_[breaks, bouts[:, 0]]))
    bouts, chews = np.vstack([bouts, runs]), np.r_[chews, counts]
    order = np.argsort(bouts[:, 0], kind="stable")
    return bouts[order], chews[order], marks


def _check_lone_points(
    singles: list[Event], outside: NDArray[np.bool_], coded: list[Event]
) -> None:
    """Under a label that mostly marks long bouts, a lone point is a bout whose end is missing."""
    apart = np.diff([-math.inf, *(each.start for each in singles), math.inf]) > BOUT_GAP_SECONDS
    lone = outside & apart[:-1] & apart[1:]
    long = Counter((e.tier, e.label) for e in coded if e.end - e.start > 2 * SINGLE_CHEW_SECONDS)
    marked = Counter((e.tier, e.label) for e in compress(singles, ~lone))
    for event in compress(singles, lone):
        key = event.tier, event.label
        if event.start == event.end and event.count in ("", "NA") and long[key] > marked[key]:
            raise bad_annotations(
                f"{event.place}: '{event.label}' has no end, and its other rows are bouts.",
                "Add the end, or a count of 1 for a single chew.",
            )


def _runs(marks: Array, breaks: Array) -> tuple[Array, Array]:
    """Single chews as bouts, which a gap, a bite or a swallow ends.

    A chew marked as a point lasts the median time between neighbouring chews, centred on its
    mark, so that n chews take n cycles and not n − 1.
    """
    if not len(marks):
        return marks, np.empty(0)
    apart = marks[1:, 0] - marks[:-1, 1] > BOUT_GAP_SECONDS
    apart |= np.diff(np.searchsorted(breaks, marks[:, 0], side="right")) > 0
    firsts = np.flatnonzero(np.r_[True, apart])
    lasts = np.r_[firsts[1:], len(marks)] - 1
    cycles = np.diff(marks[:, 0])[~apart]
    half = (marks[:, 0] == marks[:, 1]) * (np.median(cycles) if len(cycles) else 1.0) / 2
    runs = np.column_stack([marks[firsts, 0] - half[firsts], marks[lasts, 1] + half[lasts]])
    shared = runs[:-1, 1] > runs[1:, 0]
    runs[:-1, 1][shared] = runs[1:, 0][shared] = (runs[:-1, 1] + runs[1:, 0])[shared] / 2
    return runs, (lasts - firsts + 1).astype(float)
