"""One patient's change, against the smallest that can be told from noise."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from mepat.clinic.compare.noise import (
    DIFFERENT_DAYS,
    ENOUGH_FREEDOM,
    ENOUGH_PEOPLE,
    Noise,
    Setting,
    by_setting,
)
from mepat.clinic.compare.visits import People
from mepat.clinic.result_files import Row
from mepat.clinic.views.outcomes import Outcomes, Quantity

NO_REPEATS = "no repeats tell how large the noise is"
TOO_FEW = (
    f"too few repeats tell how large the noise is: it takes {ENOUGH_FREEDOM}, "
    f"of {ENOUGH_PEOPLE} people or more"
)
TOO_SMALL = "too small to be sure"


@dataclass(frozen=True)
class Judge:
    """Decides for one quantity whether each person's change is larger than the noise."""

    people: People
    quantity: Quantity
    outcomes: Outcomes
    noise: Mapping[Setting, Noise | None]

    def by_setting(self, rows: Sequence[Row]) -> dict[Setting, list[Row]]:
        """`rows` in sets of repeats."""
        return by_setting(rows, self.outcomes)

    def changes(self) -> Iterator[dict[str, Any]]:
        """Each person's later visits against their first. A visit is the mean of its repeats."""
        for person, visits in self.people.items():
            first, *later = visits
            for visit in later:
                judged = self._judged(person, visits[first], visits[visit])
                yield {"subject": person, "from": first, "to": visit, **judged}

    def _judged(self, person: str, before: list[Row], after: list[Row]) -> dict[str, Any]:
        earlier, later = self.by_setting(before), self.by_setting(after)
        shared = [setting for setting in earlier if setting in later]
        if shared:  # like is compared with like, where the most results are
            setting = max(shared, key=lambda s: (len(earlier[s]) + len(later[s]), s[1] or 0))
            before, after = earlier[setting], later[setting]
        start, end = (fmean(row[self.quantity.name] for row in rows) for rows in (before, after))
        noise = self.noise[setting] if shared else None
        reason: str | None
        if not shared:
            verdict, reason = None, self._why_unlike(before + after)
        elif noise and noise.serves(person):
            verdict, reason = self._verdict(before, after, end - start, noise)
        else:
            verdict, reason = None, TOO_FEW if noise else NO_REPEATS
        return {
            "from_date": first_date(before),
            "to_date": first_date(after),
            "before": start,
            "after": end,
            "before_bound": self._bound(before),
            "after_bound": self._bound(after),
            "change": end - start,
            "sem": noise and noise.figures.sem,
            "smallest_detectable_change": noise and noise.figures.smallest_detectable_change,
            "noise": noise and noise.repeats,
            "verdict": verdict,
            "reason": reason,
        }

    def _why_unlike(self, rows: list[Row]) -> str:
        names = ("bundles", self.outcomes.condition, self.outcomes.variant)
        parts = zip(names, zip(*self.by_setting(rows), strict=True), strict=True)
        return f"the visits' {next(name for name, own in parts if len(set(own)) > 1)} differ"

    def _bound(self, rows: list[Row]) -> str | None:
        """A visit beyond the calibrated range in words, such as "at most 25%"."""
        sides = {bound[0] for row in rows if (bound := self.quantity.bound(row))}
        if len(sides) != 1:
            return None
        side = sides.pop()
        return self.quantity.in_words(self._end(rows, side), side)

    def _verdict(
        self, before: list[Row], after: list[Row], change: float, noise: Noise
    ) -> tuple[str | None, str | None]:
        sign, smallest = (1 if change > 0 else -1), noise.figures.smallest_detectable_change
        lower, higher = (before, after)[::sign]
        bounded = any(map(self.quantity.bound, before + after))
        least = self._end(higher, ">=") - self._end(lower, "<=")
        if bounded and not least > smallest:
            return None, "a result lies beyond the calibrated range"
        if least <= smallest:
            return "within noise", None
        counts = [  # more specimens on one day do not average that day away
            len({row.get("date") for row in rows} if noise.repeats == DIFFERENT_DAYS else rows)
            for rows in (before, after)
        ]
        if least <= (limit := noise.figures.limit(*counts)):
            size, needed = (
                self.quantity.change_in_words(least),
                self.quantity.change_in_words(limit),
            )
            return None, f"{TOO_SMALL}: the change is {size}, and it would take {needed}"
        return ("increase" if sign > 0 else "decrease"), None

    def _end(self, rows: list[Row], side: str) -> float:
        """The most (<=) or least (>=) that a visit can be. A bound on the other side gives NaN."""
        bounds = [self.quantity.bound(row) or (side, row[self.quantity.name]) for row in rows]
        return fmean(value if own == side else float("nan") for own, value in bounds)


def first_date(rows: Sequence[Row]) -> str | None:
    """The earliest test date of `rows`, if any has one."""
    return min((row["date"] for row in rows if "date" in row), default=None)
