"""A patient's results over time, and the table by day of each patient."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from mepat.batches.tables import flat
from mepat.clinic.records.bundles import Setup
from mepat.clinic.records.dates import named_dates
from mepat.clinic.records.store import StoredCase
from mepat.clinic.views.outcomes import Quantity, outcomes_of
from mepat.core.results import Result, Values
from mepat_protocol.errors import MepatError

# A case with its setup and its results, which hold its patient, visit and date.
Finished = tuple[StoredCase, Setup, Sequence[Result]]


@dataclass(frozen=True)
class Visit:
    """The mean of one visit's results, in its series' unit."""

    date: str | None
    name: str | None
    value: float
    bound: str | None  # "<=" or ">=" if the value is only a limit, "?" if limits of both kinds
    results: int
    cases: list[int]
    change: float | None  # since the visit before, where both have a value and an order


@dataclass(frozen=True)
class Series:
    """One patient's results that can be compared: of one bundle, under the same condition."""

    under: str
    title: str
    unit: str
    condition: str  # such as "20 strokes"
    visits: list[Visit]  # by date; those with none come last


def history(finished: Iterable[Finished]) -> list[Series]:
    """The series of one patient's cases, each of its test's main quantity."""
    found: dict[tuple[str, Quantity, str], dict[Any, list[tuple[int, Values]]]] = {}
    for case, _, results in finished:
        outcomes = outcomes_of(case.test)
        known = (*outcomes.quantities, *outcomes.measured)
        for result in (each for each in results if not each.reason):
            row = flat(result.as_dict())
            quantity = next((q for q in known if row.get(q.name) is not None), None)
            if quantity is None:
                continue
            value = row.get(outcomes.condition or "")
            condition = "" if value is None else f"{value:g} {outcomes.condition}"
            visits = found.setdefault((case.under, quantity, condition), defaultdict(list))
            visits[result.date, case.visit].append((case.id, row))
    return [
        Series(under, quantity.title, quantity.unit, condition, _visits(visits, quantity))
        for (under, quantity, condition), visits in found.items()
    ]


def _visits(found: Mapping[Any, list[tuple[int, Values]]], quantity: Quantity) -> list[Visit]:
    visits: list[Visit] = []
    for date, name in sorted(found, key=lambda key: (key[0] is None, key[0] or "")):
        ids, rows = zip(*found[date, name], strict=True)
        ends = [quantity.bound(row) or (None, row[quantity.name]) for row in rows]
        sides = {side for side, _ in ends if side}
        bound = "?" if len(sides) > 1 else next(iter(sides), None)
        value, change = quantity.factor * fmean(end for _, end in ends), None
        if visits and date and date != visits[-1].date and not (bound or visits[-1].bound):
            change = value - visits[-1].value
        visits.append(Visit(date, name, value, bound, len(rows), [*dict.fromkeys(ids)], change))
    return visits


@dataclass
class DayTables:
    """Each patient's table by day, one after the other, and why anything is not in them."""

    rows: list[Values] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def day_tables(finished: Iterable[Finished]) -> DayTables:
    """A table for each patient and bundle. Cases with no patient may be anybody's, and stay out."""
    tables = DayTables()
    groups: defaultdict[tuple[int, str], list[Finished]] = defaultdict(list)
    for case, setup, results in finished:
        if not setup.has_days:
            continue
        if why := _why_left_out(case, setup):
            tables.left_out.append(f"{case.name}: {why}")
            continue
        groups[case.patient_id or 0, case.under].append((case, setup, results))
        if case.state == "refused" and not any(map(setup.view.has_day_figures, results)):
            cause = str(results[0].cause).removeprefix(f"{case.name}: ")
            tables.left_out.append(f"{case.name}: it was refused: {cause}")
    for group in groups.values():
        case, setup, _ = group[0]
        assert setup.calibrated
        try:
            rows = setup.calibrated.by_day([each for *_, results in group for each in results])
        except MepatError as error:
            tables.left_out.append(f"{case.patient}: {setup.worded(error)}")
        else:
            whose = {"subject": case.patient}
            tables.rows += [whose | row | whose for row in rows]
    return tables


def _why_left_out(case: StoredCase, setup: Setup) -> str | None:
    if case.patient is None:
        return "it has no patient. Name one."
    if case.state in ("waiting", "queued"):
        return "it has no result yet."
    if case.date is None and setup.date_options:
        if named_dates(each.name for each in case.files):
            return "its name may have the day or the month first. Choose its date."
        return "it has no date. Give it one."
    return None
