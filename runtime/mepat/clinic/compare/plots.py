"""A comparison's plots."""

from typing import Any

import numpy as np
from matplotlib.collections import LineCollection

from mepat.clinic.compare.figures import QuantityFigures
from mepat.documents.plots import BLUE, GREY, ORANGE, literal, new_figure, picture
from mepat.documents.sections import Picture

MOST_NAMED = 12  # ticks that get a name


def change_pictures(compared: QuantityFigures, title: str) -> list[Picture]:
    """One picture of people's courses and changes, or none if nobody has two visits."""
    if not compared.patients:
        return []
    figure, (left, right) = new_figure(1, 2, size=(9, 3.8))
    _courses(left, compared)
    _changes(right, compared)
    left.set_ylabel(literal(title))
    caption = (
        "Left: each person across the visits and, where there are several people, the mean with "
        "its 95% interval. Right: each change from the first visit. The grey bar is the smallest "
        "detectable change; a filled dot is a real change."
    )
    return [picture(figure, caption)]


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
    axes.vlines(places, -limits, limits, color="#dddddd", lw=min(18, 220 / len(rows)))
    axes.axhline(0, color=GREY, lw=0.8)
    faces = [ORANGE if row["verdict"] in ("increase", "decrease") else "white" for row in rows]
    changes = [row["change"] * factor for row in rows]
    axes.scatter(places, changes, facecolors=faces, edgecolors="black", zorder=3)
    axes.set_ylabel("Change")
    later = len({row["to"] for row in rows}) > 1
    _name_ticks(axes, [f"{r['subject']}, {r['to']}" if later else r["subject"] for r in rows])


def _name_ticks(axes: Any, names: list[str]) -> None:
    axes.set_xlim(-0.5, len(names) - 0.5)
    labels = [literal(name[:20]) for name in names] if len(names) <= MOST_NAMED else []
    slant = {"rotation": 35, "ha": "right"} if len(labels) > 4 else {}
    axes.set_xticks(range(len(labels)), labels, **slant)
