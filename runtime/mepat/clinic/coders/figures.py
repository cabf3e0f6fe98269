"""The figures of agreement over one or more pairs of codings."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mepat.clinic.coders import matching
from mepat.clinic.coders.codings import KINDS, Pair
from mepat.clinic.compare.statistics import icc_a1
from mepat_protocol.errors import Refusal

Row = dict[str, Any]
POINT_SECONDS = 1.0  # for κ, a shorter bite or swallow is taken to last this long
WINDOW_SECONDS = 30


def _events(pair: Pair, kind: str) -> tuple[np.ndarray, np.ndarray]:
    return getattr(pair.first, kind), getattr(pair.second, kind)


def _every_event(pair: Pair) -> np.ndarray:
    return np.vstack([spans for kind in pair.kinds for spans in _events(pair, kind)])


def watched(pair: Pair) -> tuple[float, float]:
    """The seconds that both coded: from 0, or the first date, to the duration or the last end."""
    spans = _every_event(pair)
    first, last = (float(spans.min()), float(spans.max())) if len(spans) else (0, 0)
    start = min(first, 0) if pair.first.clock == "elapsed" else first
    if pair.duration and last > start + pair.duration + POINT_SECONDS:
        cause = f"{' and '.join(pair.names)}: events run for {last - start:,.0f} s."
        raise Refusal(cause, "Correct {duration}.", code="outside-recording")
    return start, max(last, start + (pair.duration or 0))


def _matches(pair: Pair, kind: str, tolerance: float) -> np.ndarray:
    if kind == "bouts":
        return matching.matched_bouts(*_events(pair, kind))
    return matching.matched_moments(*_events(pair, kind), tolerance)


def event_figures(pairs: Sequence[Pair], tolerance: float) -> dict[str, Row]:
    """For each kind that anyone coded: counts, matches, F1, κ and start offsets, pooled."""
    figures = {}
    for kind in KINDS:
        counts, table, offsets = np.zeros(2, int), np.zeros(4), [np.empty(0)]
        for pair in (each for each in pairs if kind in each.kinds):
            both, rows = _events(pair, kind), _matches(pair, kind, tolerance)
            counts += [len(each) for each in both]
            offsets.append(both[1][rows[:, 1], 0] - both[0][rows[:, 0], 0])
            one, other = (matching.widened(e, POINT_SECONDS * (kind != "bouts")) for e in both)
            table += matching.time_table(one, other, *watched(pair))
        (first, second), late = counts.tolist(), np.concatenate(offsets)
        if first or second:
            figures[kind] = {
                "first": first,
                "second": second,
                "matched": len(late),
                "only_first": first - len(late),
                "only_second": second - len(late),
                "f1": 2 * len(late) / (first + second),
                "kappa": matching.time_kappa(table),
                "start_offset": float(np.median(late)) if len(late) else None,
            }
    return figures


def count_figures(pairs: Sequence[Pair], kinds: Sequence[str], tolerance: float) -> list[Row]:
    """The two totals and ICC(A,1) of each count, over each set of units that there is."""
    rows = []
    for name, over, table in _count_tables(pairs, kinds, tolerance):
        if len(table := table[~np.isnan(table).any(axis=1)]):
            icc, (first, second) = icc_a1(table), table.sum(axis=0).astype(int).tolist()
            row = {"count": name, "over": over, "n": len(table), "first": first, "second": second}
            ends = (icc.value, icc.low, icc.high) if icc else (None, None, None)
            rows.append(row | dict(zip(("icc", "icc_low", "icc_high"), ends, strict=True)))
    return rows


def _count_tables(
    pairs: Sequence[Pair], kinds: Sequence[str], tolerance: float
) -> Iterator[tuple[str, str, Any]]:
    for kind in kinds:
        own = [pair for pair in pairs if kind in pair.kinds]
        if len(own) > 1:
            yield kind, "recordings", np.array([list(map(len, _events(p, kind))) for p in own])
        by_window = np.vstack([_by_window(pair, kind, tolerance) for pair in own])
        yield kind, f"{WINDOW_SECONDS} s windows", by_window
        if kind == "bouts":
            totals = [(pair.first.chews.sum(), pair.second.chews.sum()) for pair in own]
            yield "chews", "recordings", np.array(totals)
            yield "chews", "matched bouts", np.vstack([_by_matched_bout(pair) for pair in own])


def _by_window(pair: Pair, kind: str, tolerance: float) -> np.ndarray:
    """Both coders' counts in each window that holds the middle of any event of either.

    Matched events go by the first coder's, so that no window's edge parts a pair.
    """
    start, _ = watched(pair)

    def windows(spans: np.ndarray) -> np.ndarray:
        return (spans.mean(axis=1) - start) // WINDOW_SECONDS

    used, rows = np.unique(windows(_every_event(pair))), _matches(pair, kind, tolerance)
    first, second = (np.searchsorted(used, windows(spans)) for spans in _events(pair, kind))
    second[rows[:, 1]] = first[rows[:, 0]]
    return np.column_stack([np.bincount(each, minlength=len(used)) for each in (first, second)])


def _by_matched_bout(pair: Pair) -> np.ndarray:
    rows = matching.matched_bouts(*_events(pair, "bouts"))
    return np.column_stack([pair.first.chews[rows[:, 0]], pair.second.chews[rows[:, 1]]])
