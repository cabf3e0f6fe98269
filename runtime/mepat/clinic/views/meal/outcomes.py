"""What a meal result measures, for comparisons and exports."""

from collections.abc import Callable

from mepat.assays.chewing import CORRECTED_BOUTS
from mepat.assays.meal.episodes import DRINKS
from mepat.assays.meal.vocabulary import TARGETS
from mepat.clinic.views.outcomes import Line, Outcomes, Quantity
from mepat_protocol.bundle import Bundle

SLACK = 10  # times what a row's other cells imply; a lost decimal point makes it 1000


def _most(amount: str, per: str, usual: float, scale: float = 1) -> Callable[[Line], float]:
    """The limit of `scale` · `amount` / `per`, by a row's own cells or else by a `usual` value."""

    def limit(line: Line) -> float:
        cells = {**line, "mass": line.get("weighed_mass") or line.get("mass")}
        known = cells.get(amount) and cells.get(per)
        return float(SLACK * (scale * cells[amount] / cells[per] if known else usual) + 1)

    return limit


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
        Quantity("weighed_mass", "Weighed mass", "g", "g", highest=lambda line: 1e5),
        Quantity("duration_seconds", "Meal duration", "s", "s", highest=lambda line: 86400),
        Quantity(
            "eating_rate",
            "Eating rate",
            "g/min",
            "g/min",
            basis=_mass_used,
            highest=_most("mass", "duration_seconds", 200, 60),
        ),
        Quantity(
            "bite_size", "Bite size", "g", "g", basis=_mass_used, highest=_most("mass", "bites", 50)
        ),
        Quantity(
            "chews_per_bite",
            "Chews a bite",
            "chews/bite",
            "{chews}/{bite}",
            highest=_most("chews", "bites", 100),
        ),
        Quantity(
            "chews_per_gram",
            "Chews a gram",
            "chews/g",
            "{chews}/g",
            basis=_mass_used,
            highest=_most("chews", "mass", 20),
        ),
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
