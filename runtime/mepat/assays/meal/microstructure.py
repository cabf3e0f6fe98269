"""The 34 features of a meal's bites, chews, swallows and pauses (Yang et al. 2019).

Times are seconds and rates are per second. A feature that the coded events do not define is
left out, never set to zero.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def _names(name: str) -> tuple[str, str, str]:
    return f"avg_{name}", f"sd_{name}", f"var_{name}"


BITE = ("total_bite", "avg_biteRate_Teating", "avg_biteRate_Tmeal", *_names("IBF"))
CHEW = (
    "chews_seq",
    "total_chews",
    "total_chews_du",
    "chewRate_Tchewing",
    "avg_chewRate_Teating",
    "avg_chewRate_Tmeal",
    *_names("chews_perSeq"),
    *_names("chews_du_perSeq"),
    *_names("chewRate_perSeq"),
)
SWALLOW = (
    "total_swallow",
    "avg_swlRate_Teating",
    "avg_swlRate_Tmeal",
    *_names("ISF"),
    *_names("swl_bite"),
)
PAUSE = ("total_pause_du", *_names("pause_du"))


def pauses(spans: Array) -> Array:
    """The length of each gap between the events, once overlapping ones are joined.

    Gaps are rounded to a microsecond, so that events which touch have none on any clock.
    """
    ordered = spans[np.argsort(spans[:, 0], kind="stable")]
    gaps = np.round(ordered[1:, 0] - np.maximum.accumulate(ordered[:, 1])[:-1], 6)
    return gaps[gaps > 0]


def instantaneous_frequency(starts: Array) -> Array:
    """1 / (the time from each start to the next), per second."""
    between = np.diff(starts)
    return 1 / between[between > 0]


def swallows_per_bite(bites: Array, swallows: Array) -> Array:
    """The swallows that start in [a bite's start, the next bite's start)."""
    return np.diff(np.searchsorted(swallows, bites)).astype(float)


def mean_and_spread(name: str, values: Array) -> dict[str, float]:
    """The mean, and with two values or more the sample SD and variance (divisor n − 1)."""
    mean, sd, variance = _names(name)
    found = {mean: float(values.mean())} if len(values) else {}
    if len(values) > 1:
        found |= {sd: float(values.std(ddof=1)), variance: float(values.var(ddof=1))}
    return found


def microstructure(bites: Array, bouts: Array, chews: Array, swallows: Array) -> dict[str, float]:
    """The features that these events allow, in the order of BITE, CHEW, SWALLOW and PAUSE.

    `bites`, `bouts` and `swallows` are ordered rows of (start, end); `chews` counts each bout,
    NaN where nobody did. Meal time runs from the first start to the last end, and eating time
    is meal time less the pauses.
    """
    spans = np.vstack([bites, bouts, swallows])
    if not len(spans):
        return {}
    gaps = pauses(spans)
    meal_time = float(spans[:, 1].max() - spans[:, 0].min())
    # Points have no length: where all events are points, nobody coded how long eating took.
    eating_time = meal_time - float(gaps.sum()) if (spans[:, 1] > spans[:, 0]).any() else 0.0

    def rates(name: str, count: float) -> dict[str, float]:
        times = {"Teating": eating_time, "Tmeal": meal_time}
        return {f"avg_{name}_{over}": count / time for over, time in times.items() if time > 0}

    found = {"total_pause_du": float(gaps.sum())} | mean_and_spread("pause_du", gaps)
    if len(bites):
        found |= {"total_bite": float(len(bites))} | rates("biteRate", len(bites))
        found |= mean_and_spread("IBF", instantaneous_frequency(bites[:, 0]))
    if len(bouts):
        lengths = bouts[:, 1] - bouts[:, 0]
        found |= {"chews_seq": float(len(bouts)), "total_chews_du": float(lengths.sum())}
        found |= mean_and_spread("chews_du_perSeq", lengths)
        if not np.isnan(total := float(chews.sum())):
            found |= {"total_chews": total, "chewRate_Tchewing": total / found["total_chews_du"]}
            found |= rates("chewRate", total) | mean_and_spread("chews_perSeq", chews)
            found |= mean_and_spread("chewRate_perSeq", chews / lengths)
    if len(swallows):
        found |= {"total_swallow": float(len(swallows))} | rates("swlRate", len(swallows))
        found |= mean_and_spread("ISF", instantaneous_frequency(swallows[:, 0]))
        found |= mean_and_spread("swl_bite", swallows_per_bite(bites[:, 0], swallows[:, 0]))
    return {name: found[name] for name in (*BITE, *CHEW, *SWALLOW, *PAUSE) if name in found}
