"""A picture of a recording with its bouts and chews: the whole, and its main episodes close up."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.patches import Patch

from mepat.assays.chewing.recording import Recording
from mepat.assays.spans import spans_of
from mepat.clinic.views.timeline import draw_spans, draw_waveform
from mepat.documents.plots import BLUE, GREEN, GREY, ORANGE, image, new_figure

CLOSE_UP = 60  # seconds
MOST_CLOSE_UPS = 4
STYLES: dict[str, dict[str, Any]] = {
    "bouts": {"label": "bout", "color": BLUE, "alpha": 0.25, "linewidth": 0},
    "episodes": {"label": "episode", "color": GREEN},
    "no_data": {"label": "no data", "facecolor": "none", "edgecolor": GREY, "hatch": "///"},
}


def recording_picture(recording: Recording, values: Mapping[str, Any]) -> bytes:
    """PNG. `values` is the result; the close-ups start its episodes with the most chews."""
    spans = {key: spans_of(values[key]) - recording.start for key in STYLES}
    largest = np.argsort([-each["chews"] for each in values["episodes"]], kind="stable")
    starts = np.maximum(spans["episodes"][np.sort(largest[:MOST_CLOSE_UPS]).astype(int), 0] - 3, 0)
    views = [(0.0, recording.seconds)]
    if recording.seconds > 1.5 * CLOSE_UP:
        views += [(start, min(start + CLOSE_UP, recording.seconds)) for start in starts]
    figure, axes = new_figure(len(views), size=(12, 0.9 + 2 * len(views)), squeeze=False)
    chews = np.concatenate([[], *recording.chews(spans["bouts"])])
    for axis, (start, end) in zip(axes[:, 0], views, strict=True):
        unit, name = (3600, "hours") if end - start > 3 * 3600 else (1, "seconds")
        left, right = (np.array([start, end]) + recording.start) / unit
        part = recording.values[round(start * recording.rate) : round(end * recording.rate)]
        draw_waveform(axis, part, left, right, "0.2")
        for key, style in STYLES.items():
            height = 0.03 if key == "episodes" else 1
            draw_spans(axis, (spans[key] + recording.start) / unit, height, **style)
        if end - start <= 1.5 * CLOSE_UP:
            shown = chews[(chews >= start) & (chews <= end)] + recording.start
            top, across = np.full(len(shown), 0.96), axis.get_xaxis_transform()
            axis.plot(shown, top, "v", color=ORANGE, markersize=4, transform=across)
        axis.set(xlabel=f"time ({name})", ylabel="sensor", ymargin=0.14)
    axes[0, 0].set_title(f"{values['chews']:,} chews in {len(spans['bouts']):,} bouts", loc="left")
    keys = [Patch(**style) for style in STYLES.values()]
    keys += axes[-1, 0].plot([], [], "v", color=ORANGE, label="chew")
    figure.legend(handles=keys, loc="outside lower center", ncols=4, frameon=False)
    return image(figure)
