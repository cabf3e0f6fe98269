"""A recording as a patient sees it: the signal, and under it a lane for each kind of event."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

COLUMNS = 1500  # a signal is drawn as each column's range
INK, QUIET, FILL, TRACK = "#12395b", "#4d5966", "#2f7fb5", "#eef2f6"
UNITS = ((3 * 3600, 3600, "hours"), (180, 60, "minutes"), (0, 1, "seconds"))  # from, size, name


def spans_of(events: Iterable[Mapping[str, Any]]) -> np.ndarray:
    return np.array([(each["start"], each["end"]) for each in events], float).reshape(-1, 2)


def timeline(
    lanes: Mapping[str, np.ndarray],
    start: float,
    end: float,
    signal: tuple[str, np.ndarray] | None = None,
) -> bytes:
    """PNG. Lanes hold rows of start and end in seconds; the named signal spans `start` to `end`."""
    from mepat.documents.plots import literal, new_figure, png

    unit, unit_name = next((size, name) for least, size, name in UNITS if end - start >= least)
    figure, axes = new_figure(size=(8, 0.7 + 0.36 * (len(lanes) + 3 * bool(signal))))
    names = {-row: literal(name[:30]) for row, name in enumerate(lanes)}
    for row, spans in zip(names, lanes.values(), strict=True):
        bars = np.column_stack([spans[:, 0], spans[:, 1] - spans[:, 0]]) / unit
        axes.axhspan(row - 0.3, row + 0.3, color=TRACK, linewidth=0, zorder=0)
        axes.broken_barh(bars.tolist(), (row - 0.3, 0.6), color=FILL, linewidth=0.5)
    if signal:
        names[2], values = signal
        edges = np.arange(0, len(values), max(len(values) // COLUMNS, 1))
        ranges = np.array([np.fmin.reduceat(values, edges), np.fmax.reduceat(values, edges)])
        ranges = ranges - np.fmin.reduce(ranges, axis=None)
        low, high = 0.7 + 2.6 * ranges / (np.fmax.reduce(ranges, axis=None) or 1)
        times = (start + (end - start) * edges / len(values)) / unit
        axes.fill_between(times, low, high, color=INK, linewidth=0.4)
    axes.set_yticks(list(names), list(names.values()))
    axes.set(xlim=(start / unit, end / unit), ylim=(0.4 - len(lanes), 3.4 if signal else 0.5))
    axes.set_xlabel(unit_name, color=QUIET)
    axes.tick_params(left=False, colors=QUIET)
    axes.spines["left"].set_visible(False)
    axes.spines["bottom"].set_color(QUIET)
    return png(figure, dpi=180)
