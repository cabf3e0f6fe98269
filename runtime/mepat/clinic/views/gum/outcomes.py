"""What a gum result measures, for comparisons and exports."""

import math

from mepat.assays.gum import MOST_STROKES
from mepat.assays.gum.decision_steps import PERCENTILE
from mepat.assays.gum.efficiency import TAGS, level
from mepat.assays.gum.one_side import serving
from mepat.clinic.views.gum.wording import outline_notes
from mepat.clinic.views.outcomes import Line, Outcomes, PaperAnalysis, Quantity
from mepat.documents.quoted import quoted
from mepat_protocol.bundle import Bundle, Figure

SIDES = {"below": "<=", "above": ">="}
STROKES = Quantity("strokes", "Strokes made", "strokes", "{strokes}")
# Two scans of one wafer come out within these strokes plus this share of the result. On generated
# wafers of 3 to 17 strokes, that lies between the spreads of rescans and of second specimens.
RESCAN_STROKES, RESCAN_SHARE = 0.15, 0.03


def _efficiency_bound(line: Line) -> tuple[str, float] | None:
    if line.get("range") in SIDES and line.get("efficiency_bound") is not None:
        return SIDES[line["range"]], line["efficiency_bound"]
    return None


def _strokes_bound(line: Line) -> tuple[str, float] | None:
    bound, strokes = _efficiency_bound(line), line.get("strokes")
    return (bound[0], round(bound[1] * strokes)) if bound and strokes else None


def _strokes_sem(bundle: Bundle, strokes: float | None) -> Figure | None:
    """Noise grows with the strokes, so repeats at fewer strokes say nothing of these."""
    figures, classes = bundle.performance.figures, bundle.classifier.decision.numbers("strokes")
    counts = [strokes, *(each for each in classes if each > strokes)] if strokes else []
    return next(filter(None, (figures.get(f"sem_at_{each:g}") for each in counts)), None)


def _efficiency_sem(bundle: Bundle, strokes: float | None) -> Figure | None:
    if not strokes or not (sem := _strokes_sem(bundle, strokes)):
        return None
    return Figure(*(each / strokes for each in (sem.value, sem.low, sem.high) if each is not None))


def _efficiency_spread(bundle: Bundle) -> tuple[float, str] | None:
    """At the most strokes: the SD of repeats or, where there were none, of the held-out errors."""
    strokes = bundle.classifier.decision.numbers("strokes")[-1]
    if sem := _efficiency_sem(bundle, strokes):
        return sem.value, f"the repeats in the bundle's study, at {strokes:g} strokes"
    if not (error := quoted(bundle.performance).figures.get("mae")):
        return None
    sd = error.value * math.sqrt(math.pi / 2) / strokes  # of normal errors with that mean size
    return sd, f"the bundle's typical error in healthy people, for a test at {strokes:g} strokes"


def _rescan_gap(line: Line) -> float:
    """The paper's method answers in classes, so two specimens often give the very same."""
    strokes = line.get("strokes") or 20
    in_classes = abs(line["efficiency"] * strokes - line.get("stroke_class", -1)) < 0.003
    return 0 if in_classes else float(RESCAN_STROKES / strokes + RESCAN_SHARE * line["efficiency"])


def _class_efficiency(line: Line) -> float | None:
    """The paper's P / T, in which P is a class."""
    if line.get("stroke_class") is None or not line.get("strokes"):
        return line.get("efficiency")
    return line["stroke_class"] / line["strokes"]


def _remarks(line: Line) -> list[str]:
    caveat = (
        ["The interpretation describes the result; it is no diagnosis."] if line.get("tag") else []
    )
    verdict = [f"The result is {line['verdict']} the healthy range."] if line.get("verdict") else []
    return verdict + outline_notes(line) + caveat


def _method(bundle: Bundle) -> str:
    decision = bundle.classifier.decision
    classes = ", ".join(f"{each:g}" for each in decision.numbers("strokes"))
    sides = "Both sides" if bundle.recipe["gum.grid"].integer("sides") == 2 else "One side"
    scanned = (
        f"{sides} of each pressed specimen {'were' if sides == 'Both sides' else 'was'} scanned."
    )
    if decision.name == PERCENTILE.name:
        return (
            f"{scanned} The spread of its colours was expressed as a percentile of the reference "
            f"population at {classes} strokes, with the logarithm of the spread taken as normal."
        )
    used = len({name for stage in bundle.classifier.stages for name in stage.inputs})
    model = "a regression model estimated"
    if bundle.method == "paper":
        model = "a cascade of classifiers (after Vaccaro et al., PLoS ONE, 2018) gave"
    return (
        f"{scanned} "
        f"From {used} image features, {model} the number of strokes that the reference population "
        f"needs for the same mixture (calibrated at {classes} strokes). Masticatory efficiency is "
        "that number divided by the strokes made."
    )


OUTCOMES = Outcomes(
    "Two-colour chewing gum mixing test",
    (
        Quantity(
            "efficiency",
            "Masticatory efficiency",
            "%",
            "%",
            100,
            bound=_efficiency_bound,
            stated_sem=_efficiency_sem,
            stated_spread=_efficiency_spread,
            highest=lambda line: max(10, 60 / (line.get("strokes") or 20)),
            rescan_gap=_rescan_gap,
        ),
        Quantity(
            "equivalent_strokes",
            "Equivalent strokes",
            "strokes",
            "{strokes}",
            compared=False,
            bound=_strokes_bound,
            stated_sem=_strokes_sem,
            highest=lambda line: MOST_STROKES,
        ),
        Quantity(
            "percentile",
            "Percentile among healthy people",
            compared=False,
            highest=lambda line: 100,
        ),
    ),
    _method,
    name_in_text="two-colour chewing gum mixing test",
    material="gum",
    measured=(Quantity("hue_variance", "Variance of hue"),),
    condition="strokes",
    variant="sides",
    serving=serving,
    tag_key="tag",
    tags=TAGS,
    part_key="specimen",
    corrected_key="corrected",
    numbers=("efficiency_bound", "stroke_class", "VhH", "healthy_low", "healthy_high"),
    flags=("corrected",),
    lists=("doubts",),
    details=lambda line: [(STROKES, line["strokes"])] if line.get("strokes") is not None else [],
    remarks=_remarks,
    paper=PaperAnalysis(
        {"ME": _class_efficiency, "VhH": lambda line: line.get("VhH")},
        lambda efficiency: TAGS[level(efficiency)],
        "As in Vaccaro et al. (PLoS ONE, 2018). ME is the stroke class over the strokes made. "
        "Wilcoxon's signed-rank test and the last table (their Table 5) take the higher of each "
        "visit's two results, which flatters a visit with two beside a visit with one. "
        "Z is negative for a rise.",
    ),
)
