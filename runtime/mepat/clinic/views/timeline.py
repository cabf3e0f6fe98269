"""Waveforms and spans of time as every test draws them, and the timeline that a patient sees."""

import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np

COLUMNS = 2000  # a longer signal is drawn as each column's range
INK, QUIET, FILL, TRACK = "#12395b", "#4d5966", "#2f7fb5", "#eef2f6"
NO_DATA = "no data"  # the lane that is drawn hatched in grey, unlike anything that was found
UNITS = ((3 * 3600, 3600, "hours"), (180, 60, "minutes"), (0, 1, "seconds"))  # from, size, name


def draw_waveform(axes: Any, values: np.ndarray, start: float, end: float, colour: str) -> None:
    """Draw evenly spaced samples from `start` to `end` on the x axis. NaN leaves a gap."""
    step = len(values) // COLUMNS
    firsts = np.arange(0, len(values), step if step > 2 else 1)
    times = start + (end - start) * firsts / len(values)
    if step > 2:
        low, high = np.fmin.reduceat(values, firsts), np.fmax.reduceat(values, firsts)
        axes.fill_between(times, low, high, color=colour, linewidth=0.4, zorder=2)
    else:
        axes.plot(times, values, color=colour, linewidth=0.6)
    axes.set_xlim(start, end)


def draw_spans(axes: Any, spans: np.ndarray, height: float = 1, **style: Any) -> None:
    """Shade rows of (start, end) on the x axis, up to `height` as a share of the axes."""
    bars = np.column_stack([spans[:, 0], np.diff(spans)]).tolist()
    axes.broken_barh(bars, (0, height), transform=axes.get_xaxis_transform(), **style)


def timeline(
    lanes: Mapping[str, np.ndarray],
    start: float,
    end: float,
    signal: tuple[str, np.ndarray] | None = None,
) -> bytes:
    """An image. Lanes hold rows of start and end in seconds; the named signal spans all of it."""
    from mepat.documents.plots import image, literal, new_figure

    unit, unit_name = next((size, name) for least, size, name in UNITS if end - start >= least)
    names = {-row: literal(textwrap.fill(name, 34)) for row, name in enumerate(lanes)}
    height = max([0.36, *(0.19 * len(name.splitlines()) for name in names.values())])
    figure, axes = new_figure(size=(8, 0.7 + height * (len(lanes) + 3 * bool(signal))))
    for row, (name, spans) in zip(names, lanes.items(), strict=True):
        bars = np.column_stack([spans[:, 0], spans[:, 1] - spans[:, 0]]) / unit
        axes.axhspan(row - 0.3, row + 0.3, color=TRACK, linewidth=0, zorder=0)
        style = {"facecolor": "white", "edgecolor": "#777777", "hatch": "/////"}
        style = style if name == NO_DATA else {"color": FILL}
        axes.broken_barh(bars.tolist(), (row - 0.3, 0.6), linewidth=0.5, **style)
    if signal:
        names[2], values = signal
        above = axes.inset_axes((0, 0.6, 1, 2.8), transform=axes.get_yaxis_transform())
        draw_waveform(above, values, start / unit, end / unit, INK)
        above.set_axis_off()
    axes.set_yticks(list(names), list(names.values()))
    axes.set(xlim=(start / unit, end / unit), ylim=(0.4 - len(lanes), 3.4 if signal else 0.5))
    axes.set_xlabel(unit_name, color=QUIET)
    axes.tick_params(left=False, colors=QUIET)
    axes.spines["left"].set_visible(False)
    axes.spines["bottom"].set_color(QUIET)
    return image(figure, dpi=180)
