"""Results sorted by person and visit, with the visits in the order in which they took place."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from mepat.clinic.compare.copies import copies
from mepat.clinic.compare.order import dated_edges, in_time, visit_key
from mepat.clinic.result_files import Entry, Row
from mepat.clinic.views.outcomes import Outcomes
from mepat.documents.wording import listed
from mepat.readers.sheets import check_spelling
from mepat_protocol.errors import Refusal, WrongCall

People = dict[str, dict[str, list[Row]]]  # person → visit → its results, visits in order
ENTRY = "<entry>"  # the key under which a row holds the entry that it was read from
BY_DATE = (
    "No visit is named, so each test date is one. To pool people who came on different days, "
    "name their visits in a column `visit`."
)


@dataclass(frozen=True)
class Visits:
    """The visits in order, each person's results at each, and notes on what was left out."""

    order: list[str]
    people: People
    everyone: People  # with refused results, copies, and the visits that were not asked for
    notes: list[str]

    def having(self, value: Callable[[Row], Any]) -> People:
        """The people and visits with results for which `value` is not None, and those results."""
        return kept(self.people, lambda row: value(row) is not None)

    def named(self, names: Sequence[str], setting: str) -> list[str]:
        """The visits that a caller names in `setting`, as the results spell them."""
        return _named(names, [v for own in self.everyone.values() for v in own], setting)


def kept(people: People, wanted: Callable[[Row], bool]) -> People:
    """`people` with only the `wanted` results, and without visits and people that have none."""
    found: People = {}
    for person, visits in people.items():
        for visit, rows in visits.items():
            if own := [row for row in rows if wanted(row)]:
                found.setdefault(person, {})[visit] = own
    return found


def without(people: People, rows: Iterable[Row]) -> People:
    """`people` without these very results."""
    unwanted = set(map(id, rows))
    return kept(people, lambda row: id(row) not in unwanted)


def all_rows(people: People) -> list[Row]:
    """Every result of every person and visit."""
    return [row for visits in people.values() for rows in visits.values() for row in rows]


def places(rows: Iterable[Row]) -> str:
    """Where the first few of `rows` stand, for a message."""
    return listed([f"({row[ENTRY].place})" for row in rows])


def is_refused(row: Row) -> bool:
    """Whether a result has a reason in place of values."""
    return row.get("status") == "refused"


def sort_visits(entries: Sequence[Entry], outcomes: Outcomes, order: Sequence[str]) -> Visits:
    """Results by person and visit, without refusals and copies. `order` names the visits."""
    rows = [_row(entry, outcomes) for entry in entries]
    if all(map(is_refused, rows)):
        cause = "Every result was refused, so there is nothing to compare."
        raise Refusal(cause, code="no-results")
    if unnamed := not any("visit" in row for row in rows):
        rows = [row | {"visit": row["date"]} if "date" in row else row for row in rows]
    everyone = _by_person(_with_variants(rows, outcomes.variant))
    people = kept(everyone, lambda row: not is_refused(row))
    sets = (each for own in people.values() for each in own.values())
    replaced = [row for each in sets for row in copies(each, outcomes)]
    people = without(people, replaced)
    notes = [BY_DATE] if unnamed and len(people) > 1 else []
    if refused := list(filter(is_refused, rows)):
        notes.append(f"Refused results are left out: {places(refused)}.")
    if replaced:
        notes.append(f"Other results of the same input are left out: {places(replaced)}.")
    dates = {
        person: {visit: [row["date"] for row in each] for visit, each in own.items()}
        for person, own in kept(people, lambda row: "date" in row).items()
    }
    found = list(dict.fromkeys(visit for own in people.values() for visit in own))
    ordered = _named(order, found, "visits") if order else in_time(found, dates)
    rank = {visit: index for index, visit in enumerate(ordered)}
    for (early, late), who in dated_edges(dates).items():
        if rank.get(early, -1) > rank.get(late, len(rank)):
            notes.append(
                f"The visits are in the order that you gave, but by the dates '{early}' came "
                f"before '{late}' for {listed(who)}."
            )
    for person, own in people.items():
        people[person] = {v: own[v] for v in sorted(own.keys() & rank, key=rank.__getitem__)}
    return Visits(ordered, people, everyone, notes)


def _row(entry: Entry, outcomes: Outcomes) -> Row:
    row = entry.row(outcomes) | {ENTRY: entry}
    return row | {"date": date} if (date := entry.date) else row


def _with_variants(rows: list[Row], key: str | None) -> list[Row]:
    """Results of version 0.1 state no variant, but their bundles have only one."""
    known = {row.get("bundle"): {key: row[key]} for row in rows if key and key in row}
    return [known.get(row.get("bundle"), {}) | row for row in rows]


def _by_person(rows: Sequence[Row]) -> People:
    """A refused result may lack its subject or visit; any other is then refused."""
    for name in ("subject", "visit"):
        if unnamed := [row for row in rows if name not in row and not is_refused(row)]:
            remedy = f"Fill in that column, or run with {{{name}}} or a sheet that has it."
            raise Refusal(f"No {name} is given for {places(unnamed)}.", remedy, code="bad-sheet")
    people: People = {}
    spelling: dict[str, str] = {}
    names: dict[str, tuple[str, str]] = {}
    for row in (row for row in rows if "subject" in row):
        try:
            check_spelling(row["subject"], row[ENTRY].place, names)
        except ValueError as fault:
            raise Refusal(f"{row[ENTRY].place}: {fault}.", code="bad-sheet") from fault
        visit = spelling.setdefault(visit_key(row.get("visit", "")), row.get("visit", ""))
        people.setdefault(row["subject"], {}).setdefault(visit, []).append(row)
    return people


def _named(names: Sequence[str], visits: Sequence[str], setting: str) -> list[str]:
    spelling = {visit_key(visit): visit for visit in visits}
    if unknown := [visit for visit in names if visit_key(visit) not in spelling]:
        raise WrongCall(
            f"No result is of '{unknown[0]}'. The visits are: {listed(list(spelling.values()))}.",
            f"Name those in {{{setting}}}.",
        )
    return list(dict.fromkeys(spelling[visit_key(visit)] for visit in names))
