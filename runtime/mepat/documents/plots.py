"""Matplotlib figures in the reports' style, with no window and no global state."""

import io
from typing import Any

from matplotlib.figure import Figure

from mepat.documents.sections import Picture
from mepat_protocol import bundle

# Okabe and Ito's colours, which stay apart in the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PURPLE, GREY = "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#777777"


def new_figure(
    rows: int = 1, columns: int = 1, *, size: tuple[float, float] = (6.4, 4.2), **shared: Any
) -> tuple[Figure, Any]:
    """A figure of `size` inches and its axes, as `subplots` returns them."""
    figure = Figure(figsize=size, dpi=110, layout="constrained")
    axes = figure.subplots(rows, columns, **shared)
    for each in figure.axes:
        each.spines[["top", "right"]].set_visible(False)
    return figure, axes


def literal(text: str) -> str:
    """Users' text for a title or label, so that dollar signs do not start a formula."""
    return text.replace("$", r"\$")


def png(figure: Figure, dpi: float | None = None) -> bytes:
    """A figure as the bytes of a PNG file."""
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=dpi, metadata={"Software": None})
    return buffer.getvalue()


def picture(figure: Figure, caption: str) -> Picture:
    """A figure as a picture for a section."""
    return Picture(png(figure), caption)


def bland_altman(
    axes: Any, new: Any, old: Any, bias: bundle.Figure, *limits: bundle.Figure
) -> None:
    """Draw `new` − `old` against their mean, with the bias and limits in their intervals' bands."""
    for line in (bias, *limits):
        colour, style = (ORANGE, "-") if line is bias else (GREY, "--")
        axes.axhline(line.value, color=colour, linestyle=style)
        axes.axhspan(line.low, line.high, color=colour, alpha=0.18, linewidth=0)
    axes.axhline(0, color="black", linewidth=0.5)
    axes.plot((new + old) / 2, new - old, "o", color=BLUE, ms=3.5)
