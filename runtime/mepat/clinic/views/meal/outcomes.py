"""What a meal result measures, for comparisons and exports."""

from mepat.assays.chewing import CORRECTED_BOUTS
from mepat.assays.meal.vocabulary import TARGETS
from mepat.clinic.views.outcomes import Line, Outcomes, Quantity
from mepat_protocol.bundle import Bundle


def _remarks(line: Line) -> list[str]:
    remarks = ["Estimated from the way of eating, not weighed."]
    if "episode" in line:
        remarks.append(f"Eating episode {line['episode']} of the recording. Drinks are missed.")
    return remarks + [CORRECTED_BOUTS] * bool(line.get("corrected"))


def _method(bundle: Bundle) -> str:
    targets = " and ".join(bundle.classifier.decision.texts("targets"))
    used = len({name for stage in bundle.classifier.stages for name in stage.inputs})
    events = "chewing that a detector found" if bundle.recipe.detector else "annotated events"
    source = " (after Yang et al., Scientific Reports, 2019)" if bundle.method == "paper" else ""
    return (
        f"Regression{source} estimated each meal's {targets}, with a 90% prediction interval, "
        f"from {used} feature{'s' * (used != 1)} of the meal, based on its {events}."
    )


OUTCOMES = Outcomes(
    "Meal intake from the way of eating",
    tuple(Quantity(name, f"Estimated {name}", unit, unit) for name, unit in TARGETS.items()),
    _method,
    {f"{name}_mape": (f"a mean absolute percentage error of {name}", "%") for name in TARGETS},
    part_key="episode",
    date_key="day",
    corrected_key="corrected",
    flags=("corrected",),
    remarks=_remarks,
)
