"""Whether a bundle works here: its figures on local people, against the test's limits."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from scipy.special import ndtri, stdtrit

from mepat.core.glossary import Definition, glossary_of
from mepat.documents.overview import facts_table
from mepat.documents.performance import figure_text
from mepat.documents.sections import Section, Table
from mepat_calibrations.validation.significance import FEWEST_PEOPLE
from mepat_protocol.bundle import NOT_STATED, Bundle, Figure, Figures, Performance

TRANSFERS, FAILS, UNDECIDED = "transfers", "does not transfer", "undecided"
Z_95, Z_POWER = float(ndtri(0.975)), float(ndtri(0.80))
LEAST_ROOM = 1 / 3  # of the margin: no study can settle a figure that lies on the limit itself
MOST_COUNTED = 10_000


def widened(figure: Figure, count: int) -> Figure:
    """A figure resampled from `count` people, with its interval widened to Student's."""
    if figure.low is None or figure.high is None or count < 2:
        return figure
    wider = float(stdtrit(count - 1, 0.975)) / Z_95 * math.sqrt(count / (count - 1))
    ends = (figure.value + (end - figure.value) * wider for end in (figure.low, figure.high))
    return Figure(figure.value, *ends)


@dataclass(frozen=True)
class Check:
    """A figure that has to stay from `least` to `most`. A sound transfer gives `expected`."""

    name: str
    found: Figure | None
    count: int  # the people, or clips, that the interval rests on
    expected: float
    least: float | None
    most: float | None

    @classmethod
    def of(cls, name: str, found: Performance, count: int, *limits: Any) -> "Check":
        """From a resampled figure, whose interval is widened to Student's for a small count."""
        figure = found.figures.get(name)
        return cls(name, figure and widened(figure, count), count, *limits)

    def _clearance(self, value: float) -> float:
        """How far inside the limits a value lies; negative outside."""
        below = math.inf if self.most is None else self.most - value
        return below if self.least is None else min(below, value - self.least)

    @property
    def verdict(self) -> str:
        """TRANSFERS if the whole interval lies inside the limits; FAILS if clearly outside."""
        found = self.found
        if not found or found.low is None or found.high is None or self.count < FEWEST_PEOPLE:
            return UNDECIDED
        if min(self._clearance(found.low), self._clearance(found.high)) >= 0:
            return TRANSFERS
        clear = not found.low <= self.expected <= found.high
        return FAILS if clear and self._clearance(found.value) < 0 else UNDECIDED

    @property
    def more(self) -> int:
        """The further count that gives a verdict four times in five, at this value and spread."""
        found = self.found
        if self.verdict != UNDECIDED:
            return 0
        if not found or found.low is None or found.high is None or self.count < 2:
            return max(FEWEST_PEOPLE - self.count, 1)
        arm = (found.high - found.low) / 2
        spread = arm / stdtrit(self.count - 1, 0.975) * math.sqrt(self.count)
        room = self._clearance(found.value)
        if room < 0:
            room = abs(found.value - self.expected)
        room = max(room, LEAST_ROOM * self._clearance(self.expected))
        needed = max(self.count + 1, FEWEST_PEOPLE)
        while needed < MOST_COUNTED and (
            (stdtrit(needed - 1, 0.975) + Z_POWER) * spread > room * math.sqrt(needed)
        ):
            needed += 1
        return needed - self.count

    def limits(self, definition: Definition) -> str:
        """The allowed range, in words."""
        ends = [definition.number(each) for each in (self.least, self.most) if each is not None]
        side = "at least " if self.most is None else "at most " if self.least is None else ""
        return side + " to ".join(ends)


@dataclass(frozen=True)
class Fault:
    """A ground on which a bundle does not transfer: a figure, what it may be, and a sentence."""

    name: str
    found: Figure | None
    allowed: str
    statement: str


@dataclass(frozen=True)
class TransferRules:
    """What a test asks of a bundle before it is said to work in another place."""

    margin: float  # a share, unless the user states another
    meaning: str  # of the margin, with {margin} for it
    checks: Callable[[Bundle, Performance, float], Iterable[Check]]
    remedy: str  # for a bundle that does not transfer
    counted: Callable[[Bundle], str] = lambda bundle: "people"
    # Further grounds on which a bundle does not transfer.
    faults: Callable[[Performance], Iterable[Fault]] = lambda found: ()
    # The figures to expect of a bundle on the sheet that gave this performance.
    stated: Callable[[Bundle, Performance], Figures] = lambda bundle, _: bundle.performance.figures


@dataclass(frozen=True)
class Transfer:
    """The answer to "will this bundle work here?"."""

    verdict: str  # "transfers", "does not transfer" or "undecided"
    statement: str
    more: int | None  # how many more people (clips, for a personal bundle) it takes to tell
    margin: float
    checks: Sequence[Check]
    calibrated_on: str
    eligibility: str
    margin_in_words: str
    test: str
    faults: Sequence[Fault]

    def as_dict(self) -> dict[str, Any]:
        """The object that `--json` prints under `transfer`."""
        checks = [
            {**vars(each), "found": each.found and asdict(each.found), "verdict": each.verdict}
            for each in self.checks
        ]
        return {**vars(self), "checks": checks, "faults": list(map(asdict, self.faults))}

    def section(self) -> Section:
        """The verdict, over a table of the figures that it rests on."""
        glossary = glossary_of(self.test)
        grounds = [(f.name, f.found, f.allowed, FAILS) for f in self.faults] or [
            (c.name, c.found, c.limits(glossary[c.name]), c.verdict) for c in self.checks
        ]
        rows = [
            [glossary[name].heading, figure_text(glossary[name], found), *rest]
            for name, found, *rest in grounds
        ]
        facts = {
            "the bundle was calibrated on": self.calibrated_on,
            "volunteers must meet": self.eligibility,
            "margin": self.margin_in_words,
        }
        table = Table(["figure", "here (95% confidence interval)", "allowed", ""], rows)
        return Section("Will this bundle work here?", [self.statement], [facts_table(facts), table])


def judge_transfer(
    rules: TransferRules, bundle: Bundle, found: Performance, margin: float, worse: Sequence[Fault]
) -> Transfer:
    """The verdict on `found`. `worse` lists its figures that fall clearly short of the stated."""
    checks, glossary = list(rules.checks(bundle, found, margin)), glossary_of(bundle.test)
    failed = [_fault(each, glossary[each.name]) for each in checks if each.verdict == FAILS]
    # One ground for each figure, and the test's own, which says most, where there are two.
    faults = [*{each.name: each for each in (*worse, *failed, *rules.faults(found))}.values()]
    more = None
    if faults:
        said = (each.statement for each in faults)
        verdict, words = FAILS, ["The bundle does not transfer.", *said, rules.remedy]
    elif checks and all(each.verdict == TRANSFERS for each in checks):
        verdict, words = TRANSFERS, ["The bundle transfers: every interval lies inside its limits."]
    else:
        more = max((each.more for each in checks), default=FEWEST_PEOPLE)
        things = rules.counted(bundle)
        verdict = UNDECIDED
        words = [f"It is too early to tell whether the bundle transfers. Further {things} needed:"]
        if absent := [f'"{glossary[each.name].title}"' for each in checks if not each.found]:
            words += [f"at least {more}. Nothing in this sheet gives {' or '.join(absent)}."]
        else:
            rough = all(each.count >= FEWEST_PEOPLE for each in checks)
            words += [f"{'about' if rough else 'at least'} {more}."]
    return Transfer(
        verdict,
        " ".join(words),
        more,
        margin,
        checks,
        bundle.settings.device,
        bundle.settings.population.get("eligibility", NOT_STATED),
        rules.meaning.format(margin=f"{100 * margin:g}"),
        bundle.test,
        faults,
    )


def _fault(check: Check, definition: Definition) -> Fault:
    found, allowed = figure_text(definition, check.found), check.limits(definition)
    said = f"{definition.title}: {found}, where {allowed} is allowed."
    return Fault(check.name, check.found, allowed, said)
