"""A picture of a recording with its bouts and chews: the whole, and its main episodes close up."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.patches import Patch

from mepat.assays.chewing.recording import Recording
from mepat.documents.plots import BLUE, GREEN, GREY, ORANGE, literal, new_figure, png

CLOSE_UP = 60  # seconds
MOST_CLOSE_UPS = 4
COLUMNS = 2000  # a longer signal is drawn as each column's range


def timeline(recording: Recording, values: Mapping[str, Any], title: str) -> bytes:
    """PNG. `values` is the result; the close-ups start its episodes with the most chews."""
    spans = {
        key: np.array([(each["start"], each["end"]) for each in values[key]]).reshape(-1, 2)
        - recording.start
        for key in ("bouts", "episodes", "no_data")
    }
    largest = np.argsort([-each["chews"] for each in values["episodes"]], kind="stable")
    starts = np.maximum(spans["episodes"][np.sort(largest[:MOST_CLOSE_UPS]).astype(int), 0] - 3, 0)
    views = [(0.0, recording.seconds)]
    if recording.seconds > 1.5 * CLOSE_UP:
        views += [(start, min(start + CLOSE_UP, recording.seconds)) for start in starts]
    figure, axes = new_figure(len(views), size=(12, 0.9 + 2 * len(views)), squeeze=False)
    chews = np.concatenate([[], *recording.chews(spans["bouts"])])
    for axis, (start, end) in zip(axes[:, 0], views, strict=True):
        _draw(axis, recording, spans, chews, start, end)
    axes[0, 0].set_title(
        f"{literal(title)}: {values['chews']:,} chews in {len(spans['bouts']):,} bouts", loc="left"
    )
    keys = [
        Patch(color=BLUE, alpha=0.25, label="bout"),
        Patch(color=GREEN, label="episode"),
        Patch(facecolor="none", edgecolor=GREY, hatch="///", label="no data"),
        *axes[-1, 0].plot([], [], "v", color=ORANGE, label="chew"),
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=4, frameon=False)
    return png(figure)


def _draw(
    axis: Any,
    recording: Recording,
    spans: Mapping[str, np.ndarray],
    chews: np.ndarray,
    start: float,
    end: float,
) -> None:
    unit, name = (3600, "hours") if end - start > 3 * 3600 else (1, "seconds")

    def at(seconds: Any) -> Any:
        return (np.asarray(seconds) + recording.start) / unit

    first = round(start * recording.rate)
    part = recording.values[first : round(end * recording.rate)]
    step = max(len(part) // COLUMNS, 1)
    edges = np.arange(0, len(part), step)
    times = at((first + edges) / recording.rate)
    if step > 2:
        low, high = np.fmin.reduceat(part, edges), np.fmax.reduceat(part, edges)
        axis.fill_between(times, low, high, color="0.2", linewidth=0.3, zorder=2)
    else:
        axis.plot(
            at((first + np.arange(len(part))) / recording.rate), part, color="0.2", linewidth=0.7
        )
    axis.margins(y=0.14)
    across = axis.get_xaxis_transform()
    layers: list[tuple[str, tuple[float, float], dict[str, Any]]] = [
        ("bouts", (0, 1), {"color": BLUE, "alpha": 0.25, "linewidth": 0}),
        ("episodes", (0, 0.03), {"color": GREEN}),
        ("no_data", (0, 1), {"facecolor": "none", "edgecolor": GREY, "hatch": "///"}),
    ]
    for key, height, style in layers:
        bars = [(at(a), (b - a) / unit) for a, b in spans[key] if b > start and a < end]
        axis.broken_barh(bars, height, transform=across, **style)
    if end - start <= 1.5 * CLOSE_UP:
        shown = chews[(chews >= start) & (chews <= end)]
        axis.plot(
            at(shown), np.full(len(shown), 0.96), "v", color=ORANGE, markersize=4, transform=across
        )
    axis.set(xlim=at([start, end]), xlabel=f"time ({name})", ylabel="sensor")
