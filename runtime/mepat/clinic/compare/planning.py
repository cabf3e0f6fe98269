"""How many people a two-arm trial needs in each arm."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from typing import Any

from scipy.special import chdtri, nctdtr, stdtrit

from mepat.clinic.compare.figures import StudyFigures
from mepat.clinic.compare.statistics import sample_sd
from mepat.clinic.compare.trials import adjusted_fit
from mepat.clinic.views.outcomes import Quantity
from mepat.documents.wording import marked
from mepat.readers.tables import parse_number
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import Refusal, WrongCall

MOST_PER_ARM = 1_000_000
SMALLEST_PILOT = 5  # degrees of freedom
CAUTIOUS = 0.8  # the one-sided confidence of the larger SD (Browne, Statistics in Medicine, 1995)


@dataclass(frozen=True)
class Spread:
    """The SD that a difference between arms has to stand out from, in the results' units."""

    sd: float
    source: str  # in words
    freedom: int | None = None
    adjusted: bool = False  # for the baseline
    caution: str = ""
    marks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Plan:
    """People for each arm. `difference` and `sd` are in the results' units: shares as fractions."""

    quantity: str
    difference: float
    sd: float
    power: float
    alpha: float
    dropout: float
    people_per_arm: int  # with results at the end
    recruit_per_arm: int  # allowing for the dropout
    cautious_per_arm: int | None  # to recruit, should a pilot's SD have come out too small
    marks: list[str]
    summary: list[str]

    def as_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return {"status": "ok", **vars(self)}


def check_shares(power: float, alpha: float, dropout: float) -> None:
    """Raise WrongCall unless each is a share that makes sense."""
    limits = {"power": (0.5, 0.999, 0.8), "alpha": (1e-6, 0.2, 0.05), "dropout": (0, 0.9, 0.15)}
    for (name, (low, high, usual)), value in zip(
        limits.items(), (power, alpha, dropout), strict=True
    ):
        if not low <= value <= high:
            cause = f"{value:g} is not a share from {low:g} to {high:g}."
            raise WrongCall(cause, f"Write {{{name}}} as {usual:g} for {usual:.0%}.")


def amount(given: object, quantity: Quantity, setting: str) -> float:
    """The size of a difference, from the unit that reports show to the results' own."""
    text = str(given).strip()
    try:
        value = abs(parse_number(text.removesuffix("%").strip()))
    except ValueError as fault:
        raise WrongCall(f"{fault}.", f"Correct {{{setting}}}.") from fault
    if text.endswith("%") and quantity.unit not in ("%", ""):
        raise WrongCall(f"{text} is no amount.", f"Give {{{setting}}} in {quantity.unit}.")
    if not value:
        raise WrongCall("Nothing can be planned for 0.", f"Correct {{{setting}}}.")
    if quantity.unit == "%" and value < 1 and not text.endswith("%"):
        cause = f"{value:g} may mean {100 * value:g} points or {value:g} points."
        raise WrongCall(cause, f"Write {{{setting}}} as {100 * value:g}% or as {value:g}%.")
    return value / quantity.factor


def power_of(people: int, effect: float, alpha: float) -> float:
    """The power of the two-sided t-test, with `people` in each arm and a difference in SDs."""
    freedom, shift = 2 * people - 2, effect * math.sqrt(people / 2)
    critical = stdtrit(freedom, 1 - alpha / 2)
    tails = nctdtr(freedom, -shift, -critical), nctdtr(freedom, shift, -critical)
    return float(sum(each for each in tails if not math.isnan(each)))  # NaN: too small to compute


def people_needed(effect: float, power: float, alpha: float) -> int:
    """The fewest people in each arm that reach `power`, for a difference of `effect` SDs."""

    def enough(people: int) -> bool:
        return effect * math.sqrt(people / 2) > 30 or power_of(people, effect, alpha) >= power

    if (found := bisect_left(range(MOST_PER_ARM), True, lo=2, key=enough)) == MOST_PER_ARM:
        cause = f"So small a difference takes over {MOST_PER_ARM:,} people an arm."
        raise WrongCall(cause, "Check the unit of {difference}.")
    return found


def pilot_spread(pilot: StudyFigures) -> Spread:
    """The last visit's SD that the first visit and the arms leave; with one visit, its plain SD."""
    values, design = next(iter(pilot.quantities.values())).values, pilot.design
    pair = next(iter(values)), list(values)[-1]
    people = [person for person in values[pair[0]] if person in values[pair[1]]]
    arms = [people]
    if design:
        arms = [
            own for a in design.arms if (own := [p for p in people if design.arm_of.get(p) == a])
        ]
    count, adjusted = sum(map(len, arms)), len(values) > 1
    if (freedom := count - len(arms) - adjusted) < SMALLEST_PILOT:
        cause = f"The pilot has too few people with results ({count}) to tell the spread."
        raise Refusal(cause, "Add people, or give {sd}.", code="no-results")
    if adjusted:
        try:
            fit = adjusted_fit(values, pair, arms, None)
        except ValueError as fault:
            cause = f"The pilot tells no spread: {fault}."
            raise Refusal(cause, "Give {sd} instead.", code="no-results") from fault
        source = f"the pilot's {count} people at '{pair[1]}', allowing for '{pair[0]}'"
        return Spread(fit.residual_sd, source, fit.freedom, True, marks=tuple(pilot.marks))
    only = values[pair[0]]
    squares = sum((sample_sd([only[p] for p in arm]) or 0) ** 2 * (len(arm) - 1) for arm in arms)
    caution = "A trial that also tests everyone before treatment usually needs fewer."
    source = f"the pilot's {count} people at one visit"
    return Spread(math.sqrt(squares / freedom), source, freedom, False, caution, tuple(pilot.marks))


def bundle_spread(bundle: Bundle, quantity: Quantity) -> Spread:
    """The SD of a change between two measurements, √2 times the SD of one."""
    if not (found := quantity.stated_spread(bundle)):
        cause = f"This bundle states no spread of {quantity.in_text} to plan with."
        raise Refusal(cause, "Give a pilot's results, or {sd}.", code="no-results")
    caution = (
        "Take this as the least: it allows for the test's own error, but not for patients "
        "responding differently to treatment. A pilot's results show that too."
    )
    return Spread(math.sqrt(2) * found[0], found[1], None, True, caution, bundle.about.marks)


def plan_of(
    quantity: Quantity,
    difference: float,
    spread: Spread,
    power: float,
    alpha: float,
    dropout: float,
) -> Plan:
    """The plan for a `difference` in the results' units. ANCOVA costs one more person an arm
    (Borm et al., Journal of Clinical Epidemiology, 2007)."""
    if not spread.sd > 0:
        raise Refusal("The pilot's results do not vary.", "Give {sd} instead.", code="no-results")

    def needed(sd: float) -> int:
        return people_needed(difference / sd, power, alpha) + spread.adjusted

    def recruited(people: int) -> int:
        return math.ceil(people / (1 - dropout) - 1e-9)

    people, cautious = needed(spread.sd), None
    first = (
        f"Each of two arms needs {people} people, for a chance of {100 * power:g}% to find a "
        f"difference of {quantity.change_in_words(difference)} in {quantity.in_text} "
        f"(two-sided p < {alpha:g})."
    )
    lines = [marked(first, spread.marks)]
    if dropout:
        lines.append(f"If {100 * dropout:g}% drop out, recruit {recruited(people)} for each arm.")
    sd = quantity.change_in_words(spread.sd)
    lines.append(f"That rests on a spread (SD) of {sd}, from {spread.source}.")
    if spread.freedom:
        larger = spread.sd * math.sqrt(spread.freedom / chdtri(spread.freedom, CAUTIOUS))
        cautious = recruited(needed(larger))
        lines.append(
            f"A pilot's spread is uncertain, and may well be {quantity.change_in_words(larger)}. "
            f"To be safe, recruit {cautious} for each arm."
        )
    lines += filter(None, [spread.caution])
    inputs = quantity.name, difference, spread.sd, power, alpha, dropout
    return Plan(*inputs, people, recruited(people), cautious, list(spread.marks), lines)
