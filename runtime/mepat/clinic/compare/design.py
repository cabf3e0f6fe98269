"""A trial's design as the results' columns state it: each person's arm and covariates."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from mepat.clinic.compare.visits import ENTRY, Visits, all_rows
from mepat.clinic.result_files import MISSING, Entry
from mepat.documents.wording import listed
from mepat.readers.sheets import check_spelling
from mepat.readers.tables import column_key, parse_number
from mepat_protocol.errors import Refusal, WrongCall

MOST_ARMS = 10


@dataclass(frozen=True)
class Design:
    """The column that names the arms, those in sorted order, and what is known of each person."""

    group: str
    arms: list[str]
    arm_of: Mapping[str, str]
    covariates: Mapping[str, Mapping[str, float | str]]  # column → person → number or category
    added: Sequence[str] = ()  # those of its columns that came from no sheet

    def covariate_columns(self, people: Sequence[str]) -> Iterator[list[float]]:
        """For a regression on `people`: each number, and an indicator for each category."""
        for own in self.covariates.values():
            values = [own[person] for person in people]
            if categories := {each for each in values if isinstance(each, str)}:
                yield from (
                    [float(each == one) for each in values] for one in sorted(categories)[1:]
                )
            else:
                yield list(map(float, values))


def design_of(visits: Visits, group: str, covariates: Sequence[str]) -> Design:
    """The design that the columns `group` and `covariates` state, or an error with the cause."""
    arm_of = {}
    for person, cells in _cells(visits, group, "group").items():
        if len(found := list(dict.fromkeys(text for text, _ in cells))) > 1:
            cause = f"{person} has more than one {group}: {listed(found)}."
            remedy = "Give each person one arm. For a crossover, make the treatments the visits."
            raise Refusal(cause, remedy, code="bad-sheet")
        arm_of[person] = found[0]
    arms = sorted(set(arm_of.values()))
    _check_spellings(arms, group)
    with suppress(ValueError):
        arms = sorted(arms, key=parse_number)
    if not 2 <= len(arms) <= MOST_ARMS:
        raise WrongCall(
            f"A trial has 2 to {MOST_ARMS} arms, but the column {group} holds: {listed(arms)}.",
            "Name the column of the arms with {group}.",
        )
    own = set(map(column_key, _own_headings(visits)))
    added = [n for n in (group, *covariates) if not own & {*map(column_key, (n, f"sheet_{n}"))}]
    return Design(group, arms, arm_of, {n: _covariate(visits, n) for n in covariates}, added)


def _own_headings(visits: Visits) -> list[str]:
    return list(
        dict.fromkeys(n for row in all_rows(visits.everyone) for n in row[ENTRY].own_columns)
    )


def _cells(visits: Visits, column: str, setting: str) -> dict[str, list[tuple[str, str]]]:
    """Each person's filled cells of a column with their places, the first visit's first."""
    rank = {visit: index for index, visit in enumerate(visits.order)}
    entries: dict[str, list[Entry]] = {
        person: [
            row[ENTRY] for v in sorted(own, key=lambda v: rank.get(v, len(rank))) for row in own[v]
        ]
        for person, own in visits.everyone.items()
    }
    own = _own_headings(visits)
    renamed = column_key(f"sheet_{column}")  # as a sheet's column is, if a result has its name
    heading = renamed if renamed in map(column_key, own) else column
    found: dict[str, list[tuple[str, str]]] = {}
    for person, each in entries.items():
        for entry in each:
            if (text := entry.text(heading)).casefold() not in MISSING:
                found.setdefault(person, []).append((text, entry.place))
    if not found:
        have = f" The sheet's own columns are: {listed(own)}." if own else ""
        raise WrongCall(
            f"No result has a value in a column '{column}'.{have}",
            f"Add it to the sheet or to the results' table, or correct {{{setting}}}.",
        )
    return found


def _covariate(visits: Visits, column: str) -> Mapping[str, float | str]:
    """Each person's earliest value: numbers if all are, and categories if few are."""
    first = {person: cells[0] for person, cells in _cells(visits, column, "covariate").items()}
    numbers = {}
    for person, (text, _) in first.items():
        with suppress(ValueError):
            numbers[person] = parse_number(text)
    if len(numbers) == len(first):
        return numbers
    if 2 * len(numbers) > len(first):
        text, place = next(cell for person, cell in first.items() if person not in numbers)
        cause = f"{place}, column {column}: '{text}' is not a number, as most of the others are."
        raise Refusal(cause, "Correct it, or empty the cell.", code="bad-number")
    _check_spellings(sorted({text for text, _ in first.values()}), column)
    return {person: text for person, (text, _) in first.items()}


def _check_spellings(names: Sequence[str], column: str) -> None:
    seen: dict[str, tuple[str, str]] = {}
    for name in names:
        try:
            check_spelling(name, "", seen)
        except ValueError as fault:
            cause = f"The column {column} spells '{name}' in more than one way: {listed(names)}."
            raise Refusal(cause, "Spell each one way.", code="bad-sheet") from fault
