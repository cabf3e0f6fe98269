"""How much a person's results vary when nothing has changed, and which repeats tell that."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from scipy.special import fdtrc

from mepat.clinic.compare.order import is_baseline
from mepat.clinic.compare.statistics import Repeatability, repeatability
from mepat.clinic.compare.visits import People
from mepat.clinic.result_files import Row
from mepat.clinic.views.outcomes import Outcomes, Quantity
from mepat_protocol.bundle import Bundle

Setting = tuple[Any, Any, Any]  # a bundle's digest, the test's condition and its variant
Sets = list[tuple[str, list[float]]]  # each a person, with values that are repeats of each other

ENOUGH_FREEDOM = 10  # for a verdict: as from 10 pairs of repeats
ENOUGH_PEOPLE = 3  # whose repeats may speak for anyone else
DIFFERENT_DAYS, SAME_VISIT, BUNDLE = "different days", "same visit", "the bundle's study"


@dataclass(frozen=True)
class Noise:
    """A repeatability, the kind of repeats behind it, and whose they are (nobody's in a bundle)."""

    figures: Repeatability
    repeats: str
    people: frozenset[str] = frozenset()

    def serves(self, person: str | None = None) -> bool:
        """Whether there are enough repeats for a verdict on `person`, or on anyone."""
        broad = not self.people or len(self.people) >= ENOUGH_PEOPLE or person in self.people
        return broad and (self.figures.freedom or ENOUGH_FREEDOM) >= ENOUGH_FREEDOM


def by_setting(rows: Sequence[Row], outcomes: Outcomes) -> dict[Setting, list[Row]]:
    """`rows` by bundle, condition and variant. Only results that share all are repeats."""
    groups: dict[Setting, list[Row]] = {}
    for row in rows:
        condition, variant = row.get(outcomes.condition or ""), row.get(outcomes.variant or "")
        groups.setdefault((row.get("bundle"), condition, variant), []).append(row)
    return groups


def noises(
    people: People,
    quantity: Quantity,
    outcomes: Outcomes,
    bundle: Bundle | None,
    retest: Collection[str],
) -> dict[Setting, Noise | None]:
    """The noise under each setting. Between the `retest` visits nothing was meant to change."""
    within: dict[Setting, Sets] = defaultdict(list)
    between: dict[Setting, Sets] = defaultdict(list)
    for person, visits in people.items():
        days: dict[tuple[Setting, str], dict[str, float]] = defaultdict(dict)
        for visit, rows in visits.items():
            period = "" if visit in retest or (not retest and is_baseline(visit)) else visit
            for setting, alike in by_setting(rows, outcomes).items():
                usable = [row for row in alike if not quantity.bound(row)]
                within[setting].append((person, [row[quantity.name] for row in usable]))
                for row in usable:
                    if day := row.get("date", visit if visit in retest else None):
                        days[setting, period].setdefault(day, row[quantity.name])
        for (setting, _), firsts in days.items():
            between[setting].append((person, list(firsts.values())))
    return {
        setting: _chosen(
            _pooled(between[setting], DIFFERENT_DAYS),
            _pooled(sets, SAME_VISIT),
            _stated(setting, quantity, bundle and outcomes.serving(bundle, setting[2])),
        )
        for setting, sets in within.items()
    }


def _pooled(sets: Sets, repeats: str) -> Noise | None:
    figures = repeatability(values for _, values in sets)
    people = frozenset(person for person, values in sets if len(values) > 1)
    return Noise(figures, repeats, people) if figures else None


def _stated(setting: Setting, quantity: Quantity, bundle: Bundle | None) -> Noise | None:
    if not bundle or setting[0] not in (None, bundle.digest):
        return None
    sem = quantity.stated_sem(bundle, setting[1])
    return Noise(Repeatability.stated(sem), BUNDLE) if sem and sem.value > 0 else None


def _chosen(*found: Noise | None) -> Noise | None:
    """The first with enough repeats, or else the one with most.

    Repeats on different days come first. Too few of them still stand if they show that the
    other noise is too small (one-sided F test, p < 0.05), and then there is no verdict.
    """
    known = [each for each in found if each]
    most = max(known, key=lambda each: each.figures.freedom or 0, default=None)
    best, days = next((each for each in known if each.serves()), most), found[0]
    if best and days:
        ratio = (days.figures.sem / best.figures.sem) ** 2
        if fdtrc(days.figures.freedom, best.figures.freedom or 1000, ratio) < 0.05:
            return days
    return best
