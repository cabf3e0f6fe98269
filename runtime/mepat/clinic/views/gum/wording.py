"""A gum result in words, once for the terminal, the page, the report and FHIR."""

import math
from collections.abc import Mapping
from typing import Any

from mepat.assays.gum import which_wafer
from mepat.assays.gum.efficiency import NORMAL, TAGS, level
from mepat.assays.gum.hue_variance import CUT_OFFS
from mepat.assays.gum.percentile import HEALTHY
from mepat.clinic.views.view import Explanation, Scale, Tick, round_ticks

Values = Mapping[str, Any]  # those of GumResult

LIMITS = {"below": "at most", "above": "at least"}
PRINCIPLE = (
    "Chewing mixes the gum’s two colours: the better the chewing, the fewer strokes that takes."
)
CAVEAT = (
    "The result describes this one piece of gum and is no diagnosis. To judge a change, compare "
    "tests made with the same gum and the same number of strokes."
)
PHOTO = "This is from a photo, whose light can change the variance of hue many times over."
HUE_NAMES = {"hue_variance": "variance of hue", "root_hue_variance": "root of the variance of hue"}


def outline_notes(values: Values) -> list[str]:
    """A sentence if the outline was corrected, or else if it is in doubt."""
    if values.get("corrected"):
        return ["The outline was corrected by hand."]
    return [f"Check the outline: {', '.join(values['doubts'])}."] if values.get("doubts") else []


def _notes(values: Values) -> list[str]:
    return outline_notes(values) + [PHOTO] * bool(values.get("camera"))


def one_line(values: Values) -> str:
    """A result, or a measurement with no bundle, for the terminal."""
    hue = [_hue(values)] if values.get("hue_variance") is not None else []
    if "efficiency" not in values:
        features = f"circular {_hue(values)} (-o or --json gives all 121 features)"
        parts = [_against_cut_off(values), features]
    elif values.get("percentile") is not None:
        parts = [f"{_percentile(values)} (healthy people: {HEALTHY[0]} to {HEALTHY[1]})", *hue]
    elif values["efficiency"] is None:
        parts = [_mixture(values), f"no efficiency, since {_too_few(values)}", *hue]
    else:
        opening = f"{_standing(values)}: " if values.get("verdict") else ""
        efficiency = f"{opening}efficiency {_efficiency(values)} ({_healthy(values)})"
        parts = [efficiency, _level(values), _mixture(values), *hue]
    parts += [note.lower().rstrip(".") for note in _notes(values)]
    which = which_wafer(values.get("specimen"), values["specimens"])
    return (which and f"{which}: ") + "; ".join(filter(None, parts))


def explanation(values: Values) -> Explanation:
    """A result, or a measurement with no bundle, for the page and the patient report."""
    notes = _notes(values)
    if "efficiency" not in values:
        headline, detail, scales, meaning = _explain_hue(values)
    elif values.get("percentile") is not None:
        headline, detail, scales, meaning = _explain_percentile(values)
    elif values["efficiency"] is None:
        return Explanation("No efficiency", f"{_too_few(values)}.", cautions=notes)
    else:
        headline, detail, scales, meaning = _explain_efficiency(values)
    return Explanation(_capital(headline), detail, scales, [*meaning, CAVEAT], notes)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _standing(values: Values) -> str:
    return f"{values['verdict']} the healthy range"


def _percent(values: Values, name: str) -> str:
    """In whole percent, unless a result outside the healthy range would then read as its edge."""
    edge = {"below": "healthy_low", "above": "healthy_high"}.get(values.get("verdict") or "")
    shown = values["efficiency_bound" if _bound(values) else "efficiency"]
    digits = 0
    while edge and digits < 2 and f"{values[edge]:.{digits}%}" == f"{shown:.{digits}%}":
        digits += 1
    return f"{values[name]:.{digits}%}"


def _bound(values: Values) -> str | None:
    """Beyond the calibrated strokes the estimate is not shown, only which side it lies on."""
    return LIMITS.get(values["range"])


def _limit(values: Values) -> tuple[str, str]:
    """The words and the key of a bound. It is the healthy range's edge where that says more."""
    if values.get("verdict") == "below" and values["efficiency_bound"] >= values["healthy_low"]:
        return "under", "healthy_low"
    if values.get("verdict") == "above" and values["efficiency_bound"] <= values["healthy_high"]:
        return "over", "healthy_high"
    return LIMITS[values["range"]], "efficiency_bound"


def _efficiency(values: Values) -> str:
    if not _bound(values):
        return _percent(values, "efficiency")
    words, name = _limit(values)
    return f"{words} {_percent(values, name)}"


def _healthy(values: Values) -> str:
    if not values.get("verdict"):
        return "this bundle has no healthy range"
    return (
        f"healthy people: {_percent(values, 'healthy_low')} to {_percent(values, 'healthy_high')}"
    )


def _level(values: Values) -> str:
    """The paper's level, which only ever describes a low result."""
    shown = values["efficiency_bound" if _bound(values) else "efficiency"]
    if values.get("verdict") in ("within", "above") or level(shown) >= TAGS.index(NORMAL) - 1:
        return ""  # "Adequate" would be a second verdict beside "below"
    return f"on the paper’s scale: {TAGS[level(shown)]}{' or lower' if _bound(values) else ''}"


def _mixture(values: Values) -> str:
    if values["range"] in LIMITS:
        return f"mixed {'less' if values['range'] == 'below' else 'more'} than was calibrated"
    return f"mixed as a healthy person does in {values['equivalent_strokes']:.1f} strokes"


def _too_few(values: Values) -> str:
    return f"{values['strokes']} strokes are too few to judge"


def _hue(values: Values) -> str:
    return "variance of hue {hue_variance:.4g}, its root {root_hue_variance:.4g}".format_map(values)


def _percentile(values: Values) -> str:
    limit = {1: " or lower", 99: " or higher"}.get(values["percentile"], "")
    return f"{_standing(values)}: percentile {values['percentile']:g}{limit}"


def _against_cut_off(values: Values) -> str:
    for name in (each for each in CUT_OFFS if values.get(each) is not None):
        side = "less mixed than" if values["above_cut_off"] else "mixed at least as well as"
        return f"{side} your cut-off of {values[name]:g}" + " for the root" * (name != "cut_off")
    return ""


Parts = tuple[str, str, list[Scale], list[str]]  # headline, detail, scales and meaning


def _explain_efficiency(values: Values) -> Parts:
    strokes, shown = values["strokes"], _efficiency(values)
    if _bound(values):
        below, bound = values["range"] == "below", values["efficiency_bound"]
        mixed = (
            f"{'less' if below else 'more'} mixed than the healthy reference people’s is after "
            f"{bound * strokes:.0f}, the {'fewest' if below else 'most'} that were calibrated. So "
            "only a limit can be given."
        )
    else:
        mixed = (
            "as mixed as the healthy reference people’s is after about "
            f"{values['equivalent_strokes']:.1f}. That is an efficiency of {shown}, where 100% is "
            "typical of them."
        )
    meaning = [f"{PRINCIPLE} After {strokes} strokes, this gum was {mixed}"]
    headline = f"efficiency {shown}"
    if values.get("verdict"):
        headline = f"{_standing(values)}: {shown}"
        meaning.append(
            f"Healthy people differ: after {strokes} strokes, nine in ten reach "
            f"{_percent(values, 'healthy_low')} to {_percent(values, 'healthy_high')}. "
            f"This result lies {values['verdict']} that range."
        )
    detail = [f"Chewing efficiency at {strokes} strokes ({_healthy(values)})", _level(values)]
    if values.get("hue_variance") is not None:
        detail.append(_hue(values))
    sentences = " ".join(f"{_capital(each)}." for each in detail if each)
    return headline, sentences, [_efficiency_scale(values)], meaning


def _efficiency_scale(values: Values) -> Scale:
    band = (values["healthy_low"], values["healthy_high"]) if values.get("verdict") else None
    most = max(1.5, *(band or ()), values["efficiency_bound"] or values["efficiency"])
    step = 0.25 * math.ceil(most / 2)
    count = math.floor(most / step) + 1
    ticks = [Tick(n * step, f"{n * step:.0%}") for n in range(count + 1)]
    caption = "The green band is the healthy range; " * bool(band) + "100% is typical."
    if not _bound(values):
        dot = (values["efficiency"], _efficiency(values))
        caption = f"The dot is this result. {caption}"
        return Scale(caption, count * step, ticks, *dot, norm=1, band=band)
    bound = values[_limit(values)[1]]
    span = (0, bound) if values["range"] == "below" else (bound, math.inf)
    caption = f"The result lies somewhere in the blue bar. {caption}"
    return Scale(caption, count * step, ticks, span=span, norm=1, band=band)


def _explain_percentile(values: Values) -> Parts:
    percentile, (low, high) = values["percentile"], HEALTHY
    caption = "The dot is this result. The green band is the healthy range; 50 is typical."
    ticks = [Tick(each, str(each)) for each in (0, 25, 50, 75, 100)]
    scale = Scale(caption, 100, ticks, percentile, f"{percentile:g}", norm=50, band=HEALTHY)
    limit = {1: "at most", 99: "at least"}.get(percentile, "about")
    meaning = (
        f"Chewing mixes the gum’s two colours. After {values['strokes']} strokes, this gum was "
        f"better mixed than that of {limit} {percentile:g} in 100 healthy people. The healthy "
        f"range is percentile {low} to {high}, and this result lies {values['verdict']} it."
    )
    detail = (
        f"Mixing at {values['strokes']} strokes, among healthy people. {_capital(_hue(values))}."
    )
    return _percentile(values), detail, [scale], [meaning]


def _explain_hue(values: Values) -> Parts:
    given = next((each for each in CUT_OFFS if values.get(each) is not None), None)
    name = CUT_OFFS[given or "cut_off"]
    strokes = f" after {values['strokes']} strokes" if values.get("strokes") is not None else ""
    meaning = [
        "Chewing mixes the gum’s two colours. The variance of hue tells how much they differ: "
        "0 is one even hue, and lower is better mixed. It depends on the gum, the strokes and the "
        "light, and other programs’ values of that name need not equal it. A side that shows one "
        "colour alone is even too, so check the picture."
    ]
    if not given:
        meaning.append(
            "No cut-off was given and no healthy people were compared: it is no verdict."
        )
        return (
            f"{HUE_NAMES[name]}{strokes}: {values[name]:.4g}",
            f"{_capital(_hue(values))}.",
            [],
            meaning,
        )
    value, limit = values[name], values[given]
    unit = 10 ** math.floor(math.log10(max(value, limit, 1e-6)) - 1)
    marks = [each.value * unit for each in round_ticks(1.1 * max(value, limit) / unit)]
    caption = f"The dot is this gum’s {HUE_NAMES[name]}. The green band reaches to the cut-off."
    ticks = [Tick(each, f"{each:g}") for each in marks]
    scale = Scale(caption, marks[-1], ticks, value, f"{value:.4g}", band=(0, limit))
    meaning.append(
        f"The cut-off of {limit:g} for the {HUE_NAMES[name]} is the clinic’s own. mepat has not "
        "tested it."
    )
    headline = _against_cut_off(values).replace("your", "the clinic’s")
    return headline, f"{_capital(_hue(values))}{strokes and ',' + strokes}.", [scale], meaning
