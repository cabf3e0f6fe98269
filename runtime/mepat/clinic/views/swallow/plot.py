"""A recording's waveform, and one swallow's phases and wavelet levels."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mepat.assays.swallow.bands import flow_between
from mepat.assays.swallow.phases import envelope, short_time_mean
from mepat.assays.swallow.units import Recording, Swallow
from mepat.assays.swallow.vocabulary import PHASE, RATE
from mepat.assays.swallow.wavelets import FLOW_LEVELS, LEVELS
from mepat.clinic.views.timeline import draw_spans, draw_waveform
from mepat.documents.plots import BLUE, GREEN, GREY, ORANGE, PURPLE, literal, new_figure

MOST_SHOWN = 4  # swallows in detail, the loudest
MOST_NAMED = 30
_CONTEXT = round(0.4 * RATE)  # shown on each side of the pharyngeal phase


def recording_figure(recording: Recording, labels: Sequence[str]) -> Figure:
    """The waveform, and the loudest swallows in detail. `labels` has a text for each swallow."""
    swallows = recording.swallows
    shown = sorted(np.argsort([-each.energy for each in swallows])[:MOST_SHOWN].tolist())
    if not shown:
        figure, whole = new_figure(size=(9, 2.5))
    else:
        size, heights = (max(9, 3.4 * len(shown)), 8.5), (1, 1.3, 2.6)
        figure, axes = new_figure(3, len(shown), size=size, squeeze=False, height_ratios=heights)
        whole = axes[0, 0]
        whole.set_subplotspec(whole.get_gridspec()[0, :])
        for unused in axes[0, 1:]:
            unused.remove()
        for (phases, levels), index in zip(axes[1:].T, shown, strict=True):
            _phases(phases, recording, swallows[index])
            phases.set_title(
                literal(textwrap.fill(f"swallow {index + 1} {labels[index]}", 32)), fontsize=10
            )
            _levels(levels, recording, swallows[index], named=index == shown[0])
        figure.legend(*axes[1, 0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
    _waveform(whole, recording, labels)
    figure.suptitle(f"{len(swallows)} found")
    return figure


def _waveform(axes: Any, recording: Recording, labels: Sequence[str]) -> None:
    draw_waveform(axes, recording.sound, 0, len(recording.sound) / RATE, GREY)
    spans = np.reshape([each.whole for each in recording.swallows], (-1, 2)) / RATE
    draw_spans(axes, spans, color=ORANGE, alpha=0.3, zorder=3)
    if len(spans) <= MOST_NAMED:
        top = axes.get_xaxis_transform()
        for number, (span, label) in enumerate(zip(spans, labels, strict=True), 1):
            text = literal(f"{number} {label}")
            axes.text(span.mean(), 1.02, text, transform=top, ha="center", fontsize=8)
    axes.set(xlabel="seconds", ylabel="waveform")


def _phases(axes: Any, recording: Recording, swallow: Swallow) -> None:
    first, last = swallow.pharyngeal
    start, end = max(first - _CONTEXT, 0), min(last + _CONTEXT, len(recording.sound))
    flow = flow_between(recording.sound, RATE, recording.above_hz, start, end)
    time = (start + np.arange(len(flow))) / RATE
    axes.plot(time, flow / np.abs(flow).max(), color=GREY, linewidth=0.4)
    frames = PHASE().number("frame_seconds"), PHASE().number("shift_seconds")
    for values, colour, style, name in (
        (envelope(flow), BLUE, "-", "Hilbert envelope"),
        (flow**2, "black", "--", "short-time energy"),
    ):
        centres, mean = short_time_mean(values, RATE, *frames)
        axes.plot(time[0] + centres, mean / mean.max(), style, color=colour, lw=1, label=name)
    for left, right, colour, name in (
        (start, first, GREEN, "before (oral)"),
        (first, last, ORANGE, "pharyngeal"),
        (last, end, PURPLE, "after (oesophageal)"),
    ):
        axes.axvspan(left / RATE, right / RATE, color=colour, alpha=0.2, lw=0, label=name)
    axes.set(xlim=(start / RATE, end / RATE), yticks=[])


def _levels(axes: Any, recording: Recording, swallow: Swallow, *, named: bool) -> None:
    for row, detail in enumerate(recording.levels(swallow)):
        time = np.linspace(*swallow.measured, len(detail)) / RATE
        colour = BLUE if row < FLOW_LEVELS else GREY
        axes.plot(time, 0.45 * detail / np.abs(detail).max() - row, color=colour, linewidth=0.6)
    names = [
        f"level {n}\n{RATE / 2 ** (n + 1):.0f}–{RATE / 2**n:.0f} Hz" for n in range(1, LEVELS + 1)
    ]
    axes.set_yticks(-np.arange(LEVELS), names if named else [""] * LEVELS, fontsize=8)
    axes.set(xlabel="seconds of the pharyngeal phase")
