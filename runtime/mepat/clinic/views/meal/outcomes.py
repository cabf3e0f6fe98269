"""What a meal result measures, for comparisons and exports."""

from mepat.assays.chewing import CORRECTED_BOUTS
from mepat.assays.meal.episodes import DRINKS
from mepat.assays.meal.vocabulary import TARGETS
from mepat.clinic.views.outcomes import Line, Outcomes, Quantity
from mepat_protocol.bundle import Bundle


def _remarks(line: Line) -> list[str]:
    remarks = ["Estimated from the way of eating, not weighed."]
    if "mass_from" in line:
        remarks.append(f"Eating rate, bite size and chews a gram use the {line['mass_from']} mass.")
    if "episode" in line:
        drinks = " Drinks are missed." * (DRINKS in line.get("note", ""))
        remarks.append(f"Eating episode {line['episode']} of the recording.{drinks}")
    return remarks + [CORRECTED_BOUTS] * bool(line.get("corrected"))


def _mass_used(line: Line) -> str:
    return "an estimated mass" if line.get("mass_from") == "estimated" else "a weighed mass"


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
    (
        *(
            Quantity(name, f"Estimated {name}", unit, unit, highest=lambda line: 1e5)
            for name, unit in TARGETS.items()
        ),
        Quantity("weighed_mass", "Weighed mass", "g", "g"),
        Quantity("duration_seconds", "Meal duration", "s", "s"),
        Quantity("eating_rate", "Eating rate", "g/min", "g/min", basis=_mass_used),
        Quantity("bite_size", "Bite size", "g", "g", basis=_mass_used),
        Quantity("chews_per_bite", "Chews a bite", "chews/bite", "{chews}/{bite}"),
        Quantity("chews_per_gram", "Chews a gram", "chews/g", "{chews}/g", basis=_mass_used),
        Quantity("bites", "Bites", "bites", "{bites}"),
        Quantity("chews", "Chews", "chews", "{chews}"),
        Quantity("swallows", "Swallows", "swallows", "{swallows}"),
    ),
    _method,
    material="food and sensor",
    part_key="episode",
    corrected_key="corrected",
    flags=("corrected",),
    remarks=_remarks,
)
