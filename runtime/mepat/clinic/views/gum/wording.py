"""A gum result in words, once for the terminal, the page, the report and FHIR."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from mepat.assays.gum import which_wafer
from mepat.assays.gum.efficiency import NORMAL, TAGS
from mepat.clinic.views.view import Explanation, Scale, Tick

Values = Mapping[str, Any]  # those of GumResult

LIMITS = {"below": "at most", "above": "at least"}
SCALE_END = 1.5
TICKS = [Tick(level / 4, f"{level / 4:.0%}", tag) for level, tag in enumerate([*TAGS, ""])]
PRINCIPLE = (
    "Chewing mixes the gum’s two colours: the better the chewing, the fewer strokes that takes."
)
CAVEAT = (
    "The result describes this one piece of gum and is no diagnosis. To judge a change, compare "
    "tests made with the same gum and the same number of strokes."
)


def outline_notes(values: Values) -> list[str]:
    """A sentence if the outline was corrected, or else if it is in doubt."""
    if values.get("corrected"):
        return ["The outline was corrected by hand."]
    return [f"Check the outline: {', '.join(values['doubts'])}."] if values.get("doubts") else []


def one_line(values: Values) -> str:
    """A result, or a measurement with no bundle, for the terminal."""
    if "efficiency" not in values:
        hue = "{CVOH:.4g}, its root {sqrtCVOH:.4g}".format_map(values["features"])
        parts = [f"circular variance of hue {hue} (-o or --json gives all 121 features)"]
    elif values["efficiency"] is None:
        parts = [_mixture(values), f"no efficiency, since {_too_few(values)}"]
    else:
        interval = "" if values["range"] in LIMITS else f" ({_interval(values)})"
        parts = [f"efficiency {_efficiency(values)}, {values['tag']}{interval}", _mixture(values)]
    parts += [note.lower().rstrip(".") for note in outline_notes(values)]
    which = which_wafer(values.get("specimen"), values["specimens"])
    return (which and f"{which}: ") + "; ".join(parts)


def explanation(values: Values) -> Explanation:
    """A result for the page and the patient report."""
    notes = outline_notes(values)
    if values["efficiency"] is None:
        return Explanation("No efficiency", f"{_too_few(values)}.", cautions=notes)
    detail, scale, meaning = (_beyond_range if values["range"] in LIMITS else _in_range)(values)
    headline = f"{_efficiency(values).capitalize()} · {values['tag']}"
    opening = f"{PRINCIPLE} After {values['strokes']} strokes, this gum was {meaning[0]}"
    return Explanation(headline, detail, [scale], [opening, *meaning[1:], CAVEAT], notes)


def _efficiency(values: Values) -> str:
    """Beyond the calibrated strokes the estimate is not shown, only which side it lies on."""
    if limit := LIMITS.get(values["range"]):
        return f"{limit} {values['efficiency_bound']:.0%}"
    return f"{values['efficiency']:.0%}"


def _interval(values: Values) -> str:
    if not (tags := values["tags"]):
        return "the bundle gives no interval"
    ends = "{efficiency_low:.0%} to {efficiency_high:.0%}".format_map(values)
    return f"90% interval {ends}: {' to '.join(dict.fromkeys([tags[0], tags[-1]]))}"


def _mixture(values: Values) -> str:
    if values["range"] in LIMITS:
        return f"{values['range']} the calibrated range"
    return f"mixed as a healthy person does in {values['equivalent_strokes']:.1f} strokes"


def _too_few(values: Values) -> str:
    return f"{values['strokes']} strokes are too few to judge"


def _in_range(values: Values) -> tuple[str, Scale, list[str]]:
    caption = "The dot is this result; 100% is the typical reference person."
    scale = Scale(caption, SCALE_END, TICKS, values["efficiency"], _efficiency(values), norm=1)
    meaning = [
        "as mixed as the healthy reference people’s is after about {equivalent_strokes:.1f}. That "
        "is an efficiency of {efficiency:.0%}, where 100% is typical of them."
    ]
    if values["tags"]:
        low, high = values["efficiency_low"], values["efficiency_high"]
        scale = replace(scale, caption=f"{caption} The bar is the 90% interval.", span=(low, high))
        reading = f"This result lies {'below' if high < 1 else 'above'} their normal range."
        if values["tag"] == NORMAL and low <= 1 <= high:
            reading = "That includes the {strokes} made here, so the result counts as Normal."
        meaning.append(
            "Healthy people differ: nine in ten need {equivalent_strokes_low:.1f} to "
            "{equivalent_strokes_high:.1f} strokes for such a mixture. " + reading
        )
    detail = f"Chewing efficiency ({_interval(values)})"
    return detail, scale, [each.format_map(values) for each in meaning]


def _beyond_range(values: Values) -> tuple[str, Scale, list[str]]:
    bound, below = values["efficiency_bound"], values["range"] == "below"
    span = (0, bound) if below else (bound, 2 * SCALE_END)
    caption = "The result lies somewhere in the bar; 100% is the typical reference person."
    meaning = (
        f"{'less' if below else 'more'} mixed than the healthy reference people’s is after "
        f"{bound * values['strokes']:.0f}, the {'fewest' if below else 'most'} that were "
        "calibrated. So only a limit can be given."
    )
    scale = Scale(caption, SCALE_END, TICKS, span=span, norm=1)
    return f"The mixture lies {_mixture(values)}.", scale, [meaning]
