"""From results with a subject and a visit to all that `compare` reports."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from operator import methodcaller
from pathlib import Path
from typing import Any

from mepat.batches.tables import write_table
from mepat.clinic.compare import groups
from mepat.clinic.compare.changes import Judge
from mepat.clinic.compare.paper import paper_analysis
from mepat.clinic.compare.visits import Row, Visits, listed, sort_visits
from mepat.clinic.result_files import Entry
from mepat.clinic.views.outcomes import Outcomes, Quantity, outcomes_of
from mepat.core.files import check_free, write_file
from mepat.core.pipeline import TESTS
from mepat.documents.wording import MARKS
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import Refusal, WrongCall

Rows = list[dict[str, Any]]
ANY_COLUMN = Outcomes("Measurements", (), lambda bundle: "", {})  # for --quantity on other tables


@dataclass(frozen=True)
class Compared:
    """One quantity, in the results' own units: shares are fractions."""

    quantity: Quantity
    values: groups.Values
    patients: Rows
    repeatability: Rows
    visits: Rows
    changes: Rows
    agreement: Rows


@dataclass(frozen=True)
class Comparison:
    """`comparison["efficiency"].patients` holds each person's change and its verdict."""

    test: str | None
    bundles: list[str]
    marks: list[str]
    quantities: dict[str, Compared]
    paper: dict[str, Any] | None
    notes: list[str]

    def __getitem__(self, quantity: str) -> Compared:
        return self.quantities[quantity]

    def as_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        parts = ("patients", "repeatability", "visits", "changes", "agreement")
        quantities = {
            name: {part: getattr(each, part) for part in parts}
            for name, each in self.quantities.items()
        }
        return {"status": "ok", **vars(self), "quantities": quantities}

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the report with its plots (.html), or each person's change (.csv, .xlsx)."""
        from mepat.clinic.compare import report

        path = Path(path)
        check_free(path, force=force)
        if path.suffix.lower() in (".html", ".htm"):
            write_file(path, report.report_page(self))
        elif path.suffix.lower() in (".csv", ".xlsx"):
            write_table(path, lambda: report.patient_rows(self))
        else:
            raise WrongCall(f"{path}: end the name in .html, .csv or .xlsx.")


def comparison_of(
    entries: Sequence[Entry],
    bundle: Bundle | None,
    *,
    method: str,
    order: Sequence[str],
    names: Sequence[str],
    mix_bundles: bool,
) -> Comparison:
    test = _test_of(entries, bundle, names)
    outcomes = outcomes_of(test) if test else ANY_COLUMN
    if method not in ("default", "paper"):
        raise WrongCall(f"There is no method '{method}'. Choose one of: default, paper.")
    if method == "paper" and not outcomes.paper:
        raise WrongCall(
            "--method paper needs results of a test whose paper compares visits, as gum's does. "
            "Leave it out."
        )
    known = {each.name: each for each in outcomes.quantities}
    wanted = [known.get(name, Quantity(name, name)) for name in names]
    wanted = wanted or [each for each in outcomes.quantities if each.compared]
    numbers = {*(each.name for each in wanted), *outcomes.numbers, outcomes.condition or ""}
    visits = sort_visits(entries, numbers | known.keys(), order)
    people = {each: visits.having(methodcaller("get", each.name)) for each in wanted}
    absent = [each.name for each in wanted if not people[each]]
    if absent and (names or len(absent) == len(wanted)):
        raise Refusal(
            f"No result has a value for {listed(absent)}. Name a filled column with --quantity."
        )
    judges = [Judge(own, each, outcomes.condition, bundle) for each, own in people.items() if own]
    rows = [row for own in visits.people.values() for rows in own.values() for row in rows]
    notes = visits.notes + [
        note for judge in judges for note in _notes(judge, visits, bundle, mix_bundles)
    ]
    if bundle:
        device = bundle.settings.device
        notes.append(f"The bundle was calibrated on: {device}.")
    return Comparison(
        test,
        sorted({row["bundle"] for row in rows if "bundle" in row}),
        [mark for mark in MARKS if any(mark in row.get("marks", "") for row in rows)],
        {judge.quantity.name: _compared(judge, visits, outcomes) for judge in judges},
        paper_analysis(outcomes.paper, visits, judges[0])
        if outcomes.paper and method == "paper"
        else None,
        list(dict.fromkeys(notes)),
    )


def _test_of(entries: Sequence[Entry], bundle: Bundle | None, names: Sequence[str]) -> str | None:
    """Results name no test, but each test has its own main quantity."""
    found = set()
    marks = {test: _telling_columns(outcomes_of(test)) for test in TESTS}
    for columns in {frozenset(entry.cells) for entry in entries}:
        fitting = [test for test in TESTS if marks[test] & columns]
        found.update(fitting[-1:])  # a later test may pass on an earlier one's quantities
    if len(found) > 1 or (bundle and found - {bundle.test}):
        tests = " and ".join(sorted(found | ({bundle.test} if bundle else set())))
        raise Refusal(f"Results of different tests ({tests}) cannot be compared. Give one test's.")
    if bundle or found:
        return bundle.test if bundle else found.pop()
    if not names:
        raise Refusal(
            "These are no results of `mepat run`. Give what it wrote with -o or --json, or name "
            "the column to compare with --quantity."
        )
    return None


def _telling_columns(outcomes: Outcomes) -> set[str]:
    return {each.name for each in outcomes.quantities if each.compared} | set(outcomes.numbers)


def _notes(judge: Judge, visits: Visits, bundle: Bundle | None, mix_bundles: bool) -> list[str]:
    """What a reader has to know of one quantity. Results of different bundles stop here."""
    name, notes = judge.quantity.name, []
    rows: list[Row] = [r for own in judge.people.values() for rs in own.values() for r in rs]
    digests = {row.get("bundle") for row in rows}
    named = listed(sorted((digest or "none")[:12] for digest in digests))
    if len(digests) > 1 and not mix_bundles:
        raise Refusal(
            f"The results come from different bundles ({named}), whose scales may differ. Run all "
            "the inputs with one bundle, or add --mix-bundles to compare them all the same."
        )
    if bundle and digests != {None} and bundle.digest not in digests:
        raise Refusal(
            f"The results were made with another bundle ({named}) than {bundle.digest[:12]}. "
            "Give that one, or leave out --bundle."
        )
    if len(digests) > 1:
        notes.append(f"Results of different bundles ({named}) are mixed: a change may be theirs.")
    elif digests == {None}:
        notes.append("The results name no bundle, so nothing shows that they share one scale.")
    if len({row.get(judge.condition or "") for row in rows}) > 1:
        notes.append(
            f"The {judge.condition} differ between results. A person's verdict uses equal "
            f"{judge.condition} alone; the study's figures use all results."
        )
    if beyond := sum(bool(judge.quantity.bound(row)) for row in rows):
        notes.append(
            f"Results beyond the calibrated range: {beyond}. Means and changes use their "
            "estimates, which are extrapolated; verdicts use their bounds."
        )
    if corrected := sum(row.get("corrected", "").lower() == "true" for row in rows):
        notes.append(f"Results with an outline corrected by hand: {corrected}.")
    if alone := [person for person in visits.people if len(judge.people.get(person, ())) < 2]:
        notes.append(f"No change in {name} for want of two visits with a value: {listed(alone)}.")
    if not bundle and not all(judge.noise.values()):
        notes.append(
            "A verdict takes repeats at one visit: in these results, or in the bundle's own "
            "study if it had them (give --bundle)."
        )
    return notes


def _compared(judge: Judge, visits: Visits, outcomes: Outcomes) -> Compared:
    values = groups.visit_values(judge.people, visits.order, judge.quantity.name)
    noises = [
        {
            **({judge.condition: noise.condition} if judge.condition else {}),
            "source": noise.source,
            "sem": noise.repeatability.sem,
            "degrees_of_freedom": noise.repeatability.freedom,
            "smallest_detectable_change": noise.repeatability.smallest_detectable_change,
        }
        for noise in judge.noise.values()
        if noise
    ]
    return Compared(
        judge.quantity,
        values,
        list(judge.changes()),
        noises,
        list(groups.visit_means(values)),
        list(groups.paired_changes(values)),
        list(groups.agreements(judge, list(values), outcomes.tags)),
    )
