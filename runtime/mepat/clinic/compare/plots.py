"""A comparison's plots, for its report and for print."""

import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from mepat.clinic.compare.design import Design
from mepat.clinic.compare.figures import QuantityFigures
from mepat.clinic.compare.statistics import mean_interval
from mepat.documents.plots import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    drawn,
    literal,
    new_figure,
    picture,
)
from mepat.documents.sections import Picture

MOST_NAMED = 12  # ticks that get a name
PRINT_DPI = 600
WIDTH = 7.1  # inches: a journal's two columns
_COLOURS, _MARKERS = (BLUE, ORANGE, GREEN, PURPLE, "black"), "so^Dv<>ph*"


def pictures(compared: QuantityFigures, design: Design | None) -> list[Picture]:
    """The plots for a page. One with letters that the font lacks is SVG, which the browser sets."""
    return [picture(figure, caption, 150) for _, figure, caption in _plots(compared, design)]


def print_files(compared: QuantityFigures, design: Design | None) -> Iterator[tuple[str, bytes]]:
    """Each plot as SVG, PDF and PNG, and its caption, by the end of its file's name.

    Where the font lacks a name's letters there is only the SVG, whose text stays text.
    """
    for name, figure, caption in _plots(compared, design):
        yield f"{name}.txt", f"{caption}\n".encode()
        for kind in ("png", "svg", "pdf"):
            if content := drawn(figure, kind, PRINT_DPI):
                yield f"{name}.{kind}", content


def _plots(compared: QuantityFigures, design: Design | None) -> Iterator[tuple[str, Figure, str]]:
    if not compared.patients:
        return
    figure, (left, right) = new_figure(1, 2, size=(WIDTH, 3.6))
    left.set_ylabel(_wrapped(compared.quantity.heading, 34))
    right.set_ylabel(_wrapped(f"Change ({compared.quantity.change_unit})".removesuffix(" ()"), 34))
    right.axhline(0, color=GREY, lw=0.8)
    if design and compared.groups:
        _arms(left, right, compared, design)
        figure.legend(loc="outside upper center", ncols=min(3, len(design.arms)), frameon=False)
        caption = (
            f"{compared.quantity.title} by arm. Left: the mean of all results at each visit. "
            f"Right: each participant's change from '{compared.groups[-1]['from']}' to "
            f"'{compared.groups[-1]['to']}', and the mean. Bars are 95% confidence intervals."
        )
        yield "arms", figure, caption
    else:
        _courses(left, compared)
        _changes(right, compared)
        caption = (
            "Left: each person across the visits and, where there are several people, the mean "
            "with its 95% confidence interval. Right: each change from the first visit. A grey "
            "bar is the smallest detectable change; a filled dot is a change beyond the noise."
        )
        yield "changes", figure, caption


def _mean_and_margin(values: list[float]) -> tuple[float, float]:
    mean = mean_interval(values) if values else None
    return (mean.value, (mean.high or mean.value) - mean.value) if mean else (np.nan, np.nan)


def _arms(left: Any, right: Any, compared: QuantityFigures, design: Design) -> None:
    factor, values, count = compared.quantity.factor, compared.values, len(design.arms)
    first, last = compared.groups[-1]["from"], compared.groups[-1]["to"]
    left_out = {row["subject"] for row in compared.left_out if row["to"] == last}
    for code, arm in enumerate(design.arms):
        people = [person for person, own in design.arm_of.items() if own == arm]
        style = {"color": _COLOURS[code % len(_COLOURS)], "marker": _MARKERS[code]}
        courses = [[own[p] * factor for p in people if p in own] for own in values.values()]
        places = np.arange(len(values)) + 0.2 * (code - (count - 1) / 2) / count
        means, margins = np.transpose([*map(_mean_and_margin, courses)])
        left.errorbar(places, means, margins, capsize=3, label=f" {_wrapped(arm, 26)}", **style)
        changes = [
            (values[last][p] - values[first][p]) * factor for p in people if p not in left_out
        ]
        spread = code - 0.12 + np.linspace(-0.1, 0.1, len(changes))
        right.scatter(spread, changes, s=14, alpha=0.55, lw=0, **style)
        right.errorbar(code + 0.16, *_mean_and_margin(changes), capsize=3, **style)
    _name_ticks(left, list(values))
    _name_ticks(right, design.arms)


def _courses(axes: Any, compared: QuantityFigures) -> None:
    factor, courses = compared.quantity.factor, dict[str, list[tuple[int, float]]]()
    for place, own in enumerate(compared.values.values()):
        for person, value in own.items():
            courses.setdefault(person, []).append((place, value * factor))
    axes.add_collection(LineCollection(list(courses.values()), colors=GREY, alpha=0.5, lw=0.8))
    axes.scatter(*np.vstack(list(courses.values())).T, s=12, color=GREY)
    for place, row in enumerate(compared.visits):
        if row["mean_low"] is not None:
            mean, arm = row["mean"] * factor, (row["mean_high"] - row["mean"]) * factor
            axes.errorbar(place + 0.06, mean, arm, fmt="s", color=BLUE, capsize=4, lw=2)
    _name_ticks(axes, list(compared.values))


def _changes(axes: Any, compared: QuantityFigures) -> None:
    rows, factor = sorted(compared.patients, key=lambda r: r["change"]), compared.quantity.factor
    places = np.arange(len(rows))
    limits = np.array([row["smallest_detectable_change"] for row in rows], float) * factor
    axes.vlines(places, -limits, limits, color="#dddddd", lw=min(14, 170 / len(rows)))
    faces = [ORANGE if row["verdict"] in ("increase", "decrease") else "white" for row in rows]
    changes = [row["change"] * factor for row in rows]
    axes.scatter(places, changes, facecolors=faces, edgecolors="black", zorder=3)
    later = len({row["to"] for row in rows}) > 1
    _name_ticks(axes, [f"{r['subject']}, {r['to']}" if later else r["subject"] for r in rows])


def _wrapped(text: str, letters: int) -> str:
    return "\n".join(map(literal, textwrap.wrap(text, letters)))


def _name_ticks(axes: Any, names: list[str]) -> None:
    """Names are never cut: long ones are folded, and the figure grows to hold them."""
    axes.set_xlim(-0.5, len(names) - 0.5)
    if len(names) > MOST_NAMED:
        axes.set_xticks([])
        return
    upright = len(names) > 4
    letters = max(24, max(map(len, names)) // 2 + 6) if upright else 30 // len(names)
    labels = [_wrapped(name, letters) for name in names]
    axes.set_xticks(range(len(names)), labels, rotation=90 * upright, fontsize=9 - upright)
    lines = [label.split("\n") for label in labels]
    inches = (
        0.07 * max(len(n) for e in lines for n in e) if upright else 0.16 * max(map(len, lines))
    )
    axes.figure.set_figheight(max(axes.figure.get_figheight(), 3.3 + inches))
