"""A day's coded events as separate meals. Times are seconds."""

from dataclasses import replace

import numpy as np

from mepat.assays.chewing.bouts import joined
from mepat.readers.annotations import Annotations

MEAL_GAP = 15.0  # minutes with no bite or chewing that end a meal, unless the call says otherwise
CLEARING = 60.0  # seconds beside a meal in which a swallow is one of its own


def meal_spans(events: Annotations, gap: float) -> np.ndarray:
    """Rows of (start, end) of eating that lie `gap` or more apart.

    Saliva is swallowed all day, so swallows make meals only where nothing else is coded.
    """
    spans = np.vstack([events.bites, events.bouts])
    spans = spans if len(spans) else events.swallows
    spans = spans[np.argsort(spans[:, 0], kind="stable")]
    return joined(np.column_stack([spans[:, 0], np.maximum.accumulate(spans[:, 1])]), gap)


def parted(events: Annotations, meals: np.ndarray, gap: float) -> list[Annotations]:
    """For each of the ordered `meals` (start, end), the events that lie nearest to it.

    A bite or swallow that lies `gap` from every meal shows that they were coded between meals
    too. Then only those within CLEARING of a meal are kept.
    """
    borders = (meals[:-1, 1] + meals[1:, 0]) / 2

    def rows_by_meal(spans: np.ndarray) -> list[np.ndarray]:
        nearest = np.searchsorted(borders, spans[:, 0])
        away = np.maximum(meals[nearest, 0] - spans[:, 1], spans[:, 0] - meals[nearest, 1])
        kept = np.flatnonzero((away <= CLEARING) | (away < gap).all())
        return np.split(kept, np.searchsorted(nearest[kept], np.arange(1, len(meals))))

    rows = map(rows_by_meal, (events.bites, events.bouts, events.swallows))
    return [
        replace(
            events,
            bites=events.bites[bites],
            bouts=events.bouts[bouts],
            chews=events.chews[bouts],
            swallows=events.swallows[swallows],
        )
        for bites, bouts, swallows in zip(*rows, strict=True)
    ]


def between_meals(events: Annotations, parts: list[Annotations]) -> str | None:
    """In words, the bites and swallows that `parted` gave to no meal."""
    left = {
        kind: len(getattr(events, kind)) - sum(len(getattr(each, kind)) for each in parts)
        for kind in ("bites", "swallows")
    }
    told = [f"{kind} between meals left out: {count}" for kind, count in left.items() if count]
    return "; ".join(told) or None
