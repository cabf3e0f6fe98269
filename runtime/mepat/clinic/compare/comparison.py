"""From results with a subject and a visit to all that `compare` reports."""

from collections.abc import Sequence
from dataclasses import replace
from operator import methodcaller
from pathlib import Path
from typing import Any

from mepat.batches.tables import write_table
from mepat.clinic.compare import groups, report
from mepat.clinic.compare.changes import Judge
from mepat.clinic.compare.figures import QuantityFigures, StudyFigures
from mepat.clinic.compare.paper import paper_analysis
from mepat.clinic.compare.visits import Visits, all_rows, listed, sort_visits
from mepat.clinic.result_files import Entry
from mepat.clinic.views.outcomes import Outcomes, Quantity, outcomes_of
from mepat.core.extras import explaining_imports
from mepat.core.files import check_free, write_file
from mepat.core.options import AnyPath
from mepat.documents.sections import HTML_SUFFIXES
from mepat.documents.wording import MARKS
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import Refusal, WrongCall

ANY_COLUMN = Outcomes("Measurements", (), lambda bundle: "", {})  # for --quantity on other tables


class Comparison(StudyFigures):
    """`comparison["efficiency"].patients` holds each person's change and its verdict."""

    def __getitem__(self, quantity: str) -> QuantityFigures:
        return self.quantities[quantity]

    def as_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        parts = ("patients", "repeatability", "visits", "changes", "agreement")
        quantities = {
            name: {part: getattr(each, part) for part in parts}
            for name, each in self.quantities.items()
        }
        return {"status": "ok", **vars(self), "quantities": quantities}

    @explaining_imports()
    def save(self, path: AnyPath, *, force: bool = False) -> None:
        """Write the report with its plots (.html), or each person's change (.csv, .xlsx)."""
        path = Path(path)
        check_free(path, force=force)
        if path.suffix.lower() in HTML_SUFFIXES:
            write_file(path, report.report_page(self))
        elif path.suffix.lower() in (".csv", ".xlsx"):
            write_table(path, lambda: report.patient_rows(self))
        else:
            raise WrongCall(f"{path}: end the name in .html, .csv or .xlsx.")


def comparison_of(
    entries: Sequence[Entry],
    bundle: Bundle | None,
    method: str,
    order: Sequence[str],
    names: Sequence[str],
    mix_bundles: bool,
) -> Comparison:
    """The comparison of `entries`. `order` gives the visits, and `names` the quantities."""
    test = _test_of(entries, bundle, names)
    outcomes = outcomes_of(test) if test else ANY_COLUMN
    if method not in ("default", "paper"):
        raise WrongCall(f"There is no method '{method}'. Choose one of: default, paper.")
    paper = outcomes.paper if method == "paper" else None
    if method == "paper" and not paper:
        raise WrongCall(
            "These are not results of a test whose paper compares visits.",
            "Leave out {method} paper.",
        )
    known = {each.name: each for each in outcomes.quantities}
    wanted = [known.get(name, Quantity(name, name)) for name in names]
    wanted = wanted or [each for each in outcomes.quantities if each.compared]
    visits = sort_visits(entries, replace(outcomes, numbers=(*outcomes.numbers, *names)), order)
    people = {each: visits.having(methodcaller("get", each.name)) for each in wanted}
    absent = [each.name for each in wanted if not people[each]]
    if absent and (names or len(absent) == len(wanted)):
        cause = f"No result has a value for {listed(absent)}."
        raise Refusal(cause, "Name a filled column with {quantity}.", code="no-results")
    judges = [Judge(own, each, outcomes, bundle) for each, own in people.items() if own]
    rows = all_rows(visits.people)
    notes = visits.notes + [
        note for judge in judges for note in _notes(judge, visits, bundle, mix_bundles)
    ]
    if bundle:
        notes.append(f"The bundle was calibrated on: {bundle.settings.device}.")
    return Comparison(
        test,
        sorted({row["bundle"] for row in rows if "bundle" in row}),
        [mark for mark in MARKS if any(mark in row.get("marks", "") for row in rows)],
        {judge.quantity.name: _figures(judge, visits) for judge in judges},
        paper_analysis(paper, visits, judges[0]) if paper else None,
        list(dict.fromkeys(notes)),
    )


def _test_of(entries: Sequence[Entry], bundle: Bundle | None, names: Sequence[str]) -> str | None:
    """The one test that the results and the bundle name; None for a table of other things."""
    found = {test for each in (*entries, bundle) if each and (test := each.test)}
    if len(found) > 1:
        cause = f"Results of different tests ({' and '.join(sorted(found))}) cannot be compared."
        raise Refusal(cause, "Give one test's.", code="mixed-tests")
    if not found and not names:
        remedy = "Give what it wrote, or name the column to compare with {quantity}."
        raise Refusal("These are no results of `mepat run`.", remedy, code="no-results")
    return next(iter(found), None)


def _notes(judge: Judge, visits: Visits, bundle: Bundle | None, mix_bundles: bool) -> list[str]:
    """What a reader has to know of one quantity. Results of different bundles stop here."""
    name, rows, notes = judge.quantity.name, all_rows(judge.people), []
    digests = {row.get("bundle") for row in rows}
    named = listed(sorted((digest or "none")[:12] for digest in digests))
    if len(digests) > 1 and not mix_bundles:
        raise Refusal(
            f"The results come from different bundles ({named}), whose scales may differ.",
            "Run all the inputs with one bundle, or add {mix_bundles} to compare them even so.",
            code="mixed-bundles",
        )
    if bundle and digests != {None} and bundle.digest not in digests:
        cause = f"The results were made with another bundle ({named}) than {bundle.digest[:12]}."
        raise Refusal(cause, "Give that one, or leave out {bundle}.", code="other-bundle")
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
    if corrected := sum(bool(row.get(judge.outcomes.corrected_key or "")) for row in rows):
        notes.append(f"Results corrected by hand: {corrected}.")
    if alone := [person for person in visits.people if len(judge.people.get(person, ())) < 2]:
        notes.append(f"No change in {name} for want of two visits with a value: {listed(alone)}.")
    if not bundle and not all(judge.noise.values()):
        notes.append(
            "A verdict takes repeats at one visit: in these results, or in the bundle's own "
            "study if it had them (give --bundle)."
        )
    return notes


def _figures(judge: Judge, visits: Visits) -> QuantityFigures:
    values = groups.visit_values(judge.people, visits.order, judge.quantity.name)
    noises = [
        {
            **({judge.condition: condition} if judge.condition else {}),
            "source": noise.source,
            "sem": noise.sem,
            "degrees_of_freedom": noise.freedom,
            "smallest_detectable_change": noise.smallest_detectable_change,
        }
        for (_, condition), noise in judge.noise.items()
        if noise
    ]
    return QuantityFigures(
        judge.quantity,
        values,
        list(judge.changes()),
        noises,
        list(groups.visit_means(values)),
        list(groups.paired_changes(values)),
        list(groups.agreements(judge, list(values))),
    )
