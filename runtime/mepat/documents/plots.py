"""Matplotlib figures in the reports' style, with no window and no global state."""

import io
import warnings
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from mepat.documents.sections import Picture
from mepat_protocol import bundle

# Okabe and Ito's colours, which stay apart in the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PURPLE, GREY = "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#777777"
_NO_DATE = {"png": {"Software": None}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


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


def drawn(figure: Figure, kind: str, dpi: float | None = None) -> bytes:
    """A figure as a "png", "pdf" or "svg" file; empty if a letter would be drawn as a box."""
    buffer = io.BytesIO()
    style: Any = {"svg.fonttype": "none", "svg.hashsalt": "mepat", "pdf.fonttype": 42}
    with warnings.catch_warnings(record=True) as caught, matplotlib.rc_context(style):
        warnings.simplefilter("always")
        figure.savefig(buffer, format=kind, dpi=dpi, metadata=_NO_DATE[kind])
    boxes = kind != "svg" and any("Glyph" in str(each.message) for each in caught)
    return b"" if boxes else buffer.getvalue()


def image(figure: Figure, dpi: float | None = None) -> bytes:
    """A figure as PNG or, if the font lacks a letter, as SVG, whose text the viewer sets."""
    return drawn(figure, "png", dpi) or drawn(figure, "svg")


def picture(figure: Figure, caption: str, dpi: float | None = None) -> Picture:
    """A figure as a picture for a section."""
    return Picture(image(figure, dpi), caption)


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
