"""The outcomes that studies of eating report: duration, eating rate, bite size and chews.

Bites, chews, swallows and duration are the four numbers of the Test of Masticating and Swallowing
Solids (TOMASS; Huckabee et al., Int J Lang Commun Disord 53:144, 2018). What the events do not
define is None, never zero.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mepat.core.results import Values
from mepat.readers.annotations import Annotations

OF_MASS = ("eating_rate", "bite_size", "chews_per_gram")


def event_counts(events: Annotations) -> Values:
    """Seconds from the first start to the last end, bites, chews, swallows and chews a bite."""
    spans, total = np.vstack([events.bites, events.bouts, events.swallows]), events.chews.sum()
    seconds = float(np.ptp(spans)) if len(spans) else 0
    bites = len(events.bites) or None
    chews = int(total) if len(events.bouts) and not np.isnan(total) else None
    return {
        "duration_seconds": round(seconds, 3) or None,
        "bites": bites,
        "chews": chews,
        "swallows": len(events.swallows) or None,
        "chews_per_bite": _ratio(chews, bites),
    }


def mass_outcomes(counts: Mapping[str, Any], grams: float | None) -> Values:
    """Eating rate in g/min, bite size in g and chews a gram, from `event_counts` and a mass."""
    return {
        "eating_rate": _ratio(grams and 60 * grams, counts["duration_seconds"]),
        "bite_size": _ratio(grams, counts["bites"]),
        "chews_per_gram": _ratio(counts["chews"], grams),
    }


def intake(events: Annotations, weighed: float | None, estimates: Mapping[str, Any]) -> Values:
    """All the outcomes, by the `weighed` mass in g or else by a bundle's `mass` in `estimates`.

    An estimate's 90% interval is carried into each outcome that rests on it.
    """
    counts, grams = event_counts(events), weighed or estimates.get("mass")
    source = "weighed" if weighed else "estimated" if grams else None
    values = counts | mass_outcomes(counts, grams) | {"weighed_mass": weighed, "mass_from": source}
    if source == "estimated":
        least, most = (mass_outcomes(counts, estimates[f"mass_{end}"]) for end in ("low", "high"))
        for name in OF_MASS:
            ends = (most, least) if name == "chews_per_gram" else (least, most)
            values |= {f"{name}_low": ends[0][name], f"{name}_high": ends[1][name]}
    return values


def _ratio(amount: float | None, per: float | None) -> float | None:
    return None if amount is None or not per else round(amount / per, 3)
