"""One patient's change, against the smallest that can be told from noise."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from mepat.clinic.compare.statistics import Repeatability, repeatability
from mepat.clinic.compare.visits import People
from mepat.clinic.result_files import Row
from mepat.clinic.views.outcomes import Outcomes, Quantity
from mepat_protocol.bundle import Bundle

ENOUGH_FREEDOM = 10  # from here on a study's own repeats are preferred to the bundle's


class Judge:
    """Decides for one quantity whether each person's change is larger than the noise."""

    def __init__(
        self, people: People, quantity: Quantity, outcomes: Outcomes, bundle: Bundle | None
    ) -> None:
        self.people, self.quantity = people, quantity
        self.outcomes, self.condition, self.bundle = outcomes, outcomes.condition, bundle
        repeats: dict[Any, list[list[float]]] = {}
        for visits in people.values():
            for rows in visits.values():
                for setting, alike in self.by_setting(rows).items():
                    within = [row[quantity.name] for row in alike if not quantity.bound(row)]
                    repeats.setdefault(setting, []).append(within)
        self.noise = {setting: self._noise(setting, sets) for setting, sets in repeats.items()}

    def by_setting(self, rows: Sequence[Row]) -> dict[tuple[Any, Any], list[Row]]:
        """`rows` by their bundle and condition. Only results that share both are repeats."""
        groups: dict[tuple[Any, Any], list[Row]] = {}
        for row in rows:
            groups.setdefault((row.get("bundle"), row.get(self.condition or "")), []).append(row)
        return groups

    def _noise(self, setting: tuple[Any, Any], sets: list[list[float]]) -> Repeatability | None:
        """The study's repeatability or the bundle's: whichever has more degrees of freedom."""
        (digest, condition), found = setting, [repeatability(sets)]
        if self.bundle and digest in (None, self.bundle.digest):
            sem = self.quantity.stated_sem(self.bundle, condition)
            if sem and sem.value > 0:
                found.append(Repeatability.stated(sem))
        return max(
            filter(None, found),
            key=lambda each: min(each.freedom or ENOUGH_FREEDOM, ENOUGH_FREEDOM),
            default=None,
        )

    def changes(self) -> Iterator[dict[str, Any]]:
        """Each person's later visits against their first. A visit is the mean of its repeats."""
        for person, visits in self.people.items():
            first, *later = visits
            for visit in later:
                judged = self._judged(visits[first], visits[visit])
                yield {"subject": person, "from": first, "to": visit, **judged}

    def _judged(self, before: list[Row], after: list[Row]) -> dict[str, Any]:
        earlier, later = self.by_setting(before), self.by_setting(after)
        shared = [setting for setting in earlier if setting in later]
        if shared:  # like is compared with like, where the most results are
            setting = max(shared, key=lambda s: (len(earlier[s]) + len(later[s]), s[1] or 0))
            before, after = earlier[setting], later[setting]
        start, end = (fmean(row[self.quantity.name] for row in rows) for rows in (before, after))
        noise = self.noise[setting] if shared else None
        verdict, reason = None, self._why_unlike(before + after) if not shared else None
        if noise:
            verdict, reason = self._verdict(before, after, end - start, noise)
        elif shared:
            reason = "no repeats tell how large the noise is"
        return {
            "before": start,
            "after": end,
            "change": end - start,
            "sem": noise and noise.sem,
            "smallest_detectable_change": noise and noise.smallest_detectable_change,
            "verdict": verdict,
            "reason": reason,
        }

    def _why_unlike(self, rows: list[Row]) -> str:
        differing = "bundles" if len({row.get("bundle") for row in rows}) > 1 else self.condition
        return f"the visits' {differing} differ"

    def _verdict(
        self, before: list[Row], after: list[Row], change: float, noise: Repeatability
    ) -> tuple[str | None, str | None]:
        sign, smallest = (1 if change > 0 else -1), noise.smallest_detectable_change
        lower, higher = (before, after)[::sign]
        bounded = any(map(self.quantity.bound, before + after))
        least = self._end(higher, ">=") - self._end(lower, "<=")
        if bounded and not least > smallest:
            return None, "a result lies beyond the calibrated range"
        if least <= smallest:
            return "within noise", None
        if least <= noise.limit(len(before), len(after)):
            return None, f"the SEM is too uncertain (degrees of freedom: {noise.freedom})"
        return ("increase" if sign > 0 else "decrease"), None

    def _end(self, rows: list[Row], side: str) -> float:
        """The most (<=) or least (>=) that a visit can be. A bound on the other side gives NaN."""
        bounds = [self.quantity.bound(row) or (side, row[self.quantity.name]) for row in rows]
        return fmean(value if own == side else float("nan") for own, value in bounds)
