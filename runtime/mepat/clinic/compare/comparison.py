"""From results with a subject and a visit to all that `compare` reports."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import methodcaller
from pathlib import Path
from typing import Any

from mepat.batches.tables import check_table_name, write_table
from mepat.clinic.compare import groups, report, tables
from mepat.clinic.compare.bases import on_one_basis
from mepat.clinic.compare.changes import Judge
from mepat.clinic.compare.copies import rescans
from mepat.clinic.compare.design import Design, design_of
from mepat.clinic.compare.figures import QuantityFigures, StudyFigures
from mepat.clinic.compare.noise import by_setting, noises
from mepat.clinic.compare.paper import paper_analysis
from mepat.clinic.compare.summary import summary
from mepat.clinic.compare.trials import Trial, trial_of
from mepat.clinic.compare.visits import Visits, all_rows, places, sort_visits, without
from mepat.clinic.exports.methods_paragraph import methods_paragraph
from mepat.clinic.result_files import Entry
from mepat.clinic.views.outcomes import Outcomes, Quantity, outcomes_of
from mepat.core.extras import explaining_imports
from mepat.core.files import check_free, write_file
from mepat.core.options import AnyPath
from mepat.documents.sections import HTML_SUFFIXES
from mepat.documents.wording import MARKS, listed
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import Refusal, WrongCall

_NOT_IN_NAMES = r"\W+"
ANY_COLUMN = Outcomes("Measurements", (), lambda bundle: "")  # for --quantity on other tables


@dataclass(frozen=True)
class Request:
    """What to compare, and how: the keywords of `mepat.compare`."""

    bundle: Bundle | None = None
    method: str = "default"
    visits: Sequence[str] = ()
    quantities: Sequence[str] = ()
    mix_bundles: bool = False
    group: str | None = None
    covariates: Sequence[str] = ()
    retest: Sequence[str] = ()


class Comparison(StudyFigures):
    """`comparison["efficiency"].patients` holds each person's change and its verdict.

    In a trial, `.groups` holds the differences between arms, and `.arms` each arm's change.
    """

    def __getitem__(self, quantity: str) -> QuantityFigures:
        return self.quantities[quantity]

    def as_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        parts = ["patients", "repeatability", "visits", "changes", "agreement"]
        parts += ["arms", "groups", "left_out"]
        quantities = {
            name: {part: getattr(each, part) for part in parts}
            for name, each in self.quantities.items()
        }
        own = {name: getattr(self, name) for name in ("test", "bundles", "marks", "summary")}
        rest = {name: getattr(self, name) for name in ("paper", "notes", "methods")}
        return {"status": "ok", **own, "quantities": quantities, **rest}

    @property
    def summary(self) -> list[str]:
        """The result in two or three plain sentences."""
        return summary(self)

    @property
    def methods(self) -> str:
        """The analysis for a paper's methods section; with `bundle`, the test's paragraph too."""
        return "\n\n".join(report.methods(self))

    @explaining_imports()
    def save(self, path: AnyPath, *, force: bool = False) -> None:
        """Write the report (.html), each person's change (.csv, .xlsx) or the methods (.txt)."""
        path = Path(path)
        check_output_name(path)
        check_free(path, force=force)
        if path.suffix.lower() in HTML_SUFFIXES:
            write_file(path, report.report_page(self))
        elif path.suffix.lower() == ".txt":
            write_file(path, f"{self.methods}\n")
        else:
            write_table(path, lambda: tables.patient_rows(self))

    def save_wide(self, path: AnyPath, *, force: bool = False) -> None:
        """Write a table for SPSS or R (.csv, .xlsx): a row a person, and a column a visit."""
        check_table_name(path := Path(path))
        check_free(path, force=force)
        rows = tables.wide_rows(self)
        write_table(path, lambda: rows)

    @explaining_imports()
    def save_figures(self, folder: AnyPath, *, force: bool = False) -> list[Path]:
        """Write each plot for print, as PDF, SVG and 600 dpi PNG with a caption; give the paths."""
        from mepat.clinic.compare.plots import print_files

        files = {
            Path(folder, f"{re.sub(_NOT_IN_NAMES, '_', name)}-{ending}"): content
            for name, each in self.quantities.items()
            for ending, content in print_files(each, self.design)
        }
        if not files:
            raise Refusal("Nobody has two visits, so there is no figure.", code="no-results")
        for path in files:
            check_free(path, force=force)
        for path, content in files.items():
            write_file(path, content)
        return list(files)


def check_output_name(path: Path) -> None:
    """Raise WrongCall unless `Comparison.save` can write a file of this name."""
    if path.suffix.lower() not in (*HTML_SUFFIXES, ".csv", ".xlsx", ".txt"):
        raise WrongCall(f"{path}: end the name in .html, .csv, .xlsx or .txt.")


def comparison_of(entries: Sequence[Entry], request: Request) -> Comparison:
    """The comparison of `entries` that `request` asks for."""
    bundle, names = request.bundle, request.quantities
    test = _test_of(entries, bundle, names)
    outcomes = outcomes_of(test) if test else ANY_COLUMN
    _check(request, outcomes)
    with_names = replace(outcomes, numbers=(*outcomes.numbers, *names))
    visits = sort_visits(entries, with_names, request.visits)
    design = design_of(visits, request.group, request.covariates) if request.group else None
    wanted = [quantity_named(name, outcomes) for name in names]
    wanted = wanted or [each for each in outcomes.quantities if each.compared]
    visits = _without_rescans(visits, outcomes)
    people = {each: visits.having(methodcaller("get", each.name)) for each in wanted}
    people, told = on_one_basis(people)
    absent = [each.name for each in wanted if not people[each]]
    if absent and (names or len(absent) == len(wanted)):
        cause = f"No result has a value for {listed(absent)}."
        raise Refusal(cause, "Name a filled column with {quantity}.", code="no-results")
    retest = visits.named(request.retest, "retest")
    if unused := [visit for visit in retest if visit not in visits.order]:
        raise WrongCall(f"'{unused[0]}' is not among the visits compared.", "Add it to {visits}.")
    judges = [
        Judge(own, each, outcomes, noises(own, each, outcomes, bundle, retest))
        for each, own in people.items()
        if own
    ]
    notes, figures = [*visits.notes, *told], {}
    for judge in judges:
        notes += _notes(judge, visits, bundle, request.mix_bundles)
        figures[judge.quantity.name], gaps = _figures(judge, visits, design)
        notes += gaps
    if bundle:
        notes.append(f"The bundle was calibrated on: {bundle.settings.device}.")
    rows, paper = all_rows(visits.people), outcomes.paper if request.method == "paper" else None
    return Comparison(
        test,
        sorted({row["bundle"] for row in rows if "bundle" in row}),
        [mark for mark in MARKS if any(mark in row.get("marks", "") for row in rows)],
        figures,
        paper_analysis(paper, visits, judges[0]) if paper else None,
        list(dict.fromkeys(notes)),
        design,
        visits,
        any(each.bound(row) for each in wanted for row in rows),
        methods_paragraph(bundle) if bundle else None,
    )


def quantity_named(name: str, outcomes: Outcomes) -> Quantity:
    """The test's quantity of this name, or else any column's."""
    known = (each for each in (*outcomes.quantities, *outcomes.measured) if each.name == name)
    return next(known, Quantity(name, name, lowest=-math.inf))


def _check(request: Request, outcomes: Outcomes) -> None:
    if request.method not in ("default", "paper"):
        raise WrongCall(f"There is no method '{request.method}'. Choose one of: default, paper.")
    if request.method == "paper" and not outcomes.paper:
        cause = "These are not results of a test whose paper compares visits."
        raise WrongCall(cause, "Leave out {method} paper.")
    if request.covariates and not request.group:
        raise WrongCall("Covariates adjust a difference between arms.", "Name those with {group}.")
    if len(request.retest) == 1:
        cause = "A retest takes two visits between which nothing was meant to change."
        raise WrongCall(cause, "Name both in {retest}, with a comma between.")


def _without_rescans(visits: Visits, outcomes: Outcomes) -> Visits:
    if not outcomes.quantities:
        return visits
    main = outcomes.quantities[0]
    sets = [
        [row for row in alike if row.get("date") == day]
        for own in visits.having(methodcaller("get", main.name)).values()
        for rows in own.values()
        for alike in by_setting(rows, outcomes).values()
        for day in dict.fromkeys(row.get("date") for row in alike)
    ]
    if not (found := rescans(sets, main)):
        return visits
    note = (
        "These results look like a second scan of the same specimen, which is no repeat, and are "
        f"left out: {places(found)}. A repeat is a second specimen."
    )
    return replace(visits, people=without(visits.people, found), notes=[*visits.notes, note])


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
    name, rows, notes = judge.quantity.in_text, all_rows(judge.people), []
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
    notes += [
        f"The {key} differ between results. A person's verdict uses equal {key} alone; the "
        "study's figures use all results."
        for key in (judge.outcomes.condition, judge.outcomes.variant)
        if len({row.get(key or "") for row in rows}) > 1
    ]
    if beyond := sum(bool(judge.quantity.bound(row)) for row in rows):
        notes.append(
            f"Results beyond the calibrated range: {beyond}. Means and changes use their "
            "estimates, which are extrapolated; verdicts use their bounds."
        )
    if corrected := sum(bool(row.get(judge.outcomes.corrected_key or "")) for row in rows):
        notes.append(f"Results corrected by hand: {corrected}.")
    if alone := [person for person in visits.people if len(judge.people.get(person, ())) < 2]:
        notes.append(f"These lack {name} at two visits, so show no change: {listed(alone)}.")
    if not all(each and each.serves() for each in judge.noise.values()):
        notes.append(
            "To judge single people, have ten of them repeat the test, best on another day"
            + ("." if bundle else ", or give --bundle if its own study had repeats.")
        )
    return notes


def _figures(
    judge: Judge, visits: Visits, design: Design | None
) -> tuple[QuantityFigures, list[str]]:
    """One quantity's figures, and notes on the visits at which the arms cannot be compared."""
    values = groups.visit_values(judge.people, visits.order, judge.quantity.name)
    name, variants = judge.outcomes.condition, {setting[2] for setting in judge.noise}
    repeatability = [
        {
            **({name: condition} if name else {}),
            **({str(judge.outcomes.variant): variant} if len(variants) > 1 else {}),
            "source": noise.figures.source,
            "repeats": noise.repeats,
            "sem": noise.figures.sem,
            "degrees_of_freedom": noise.figures.freedom,
            "smallest_detectable_change": noise.figures.smallest_detectable_change,
            "enough": noise.serves(),
        }
        for (_, condition, variant), noise in judge.noise.items()
        if noise
    ]
    trial = trial_of(values, visits, design) if design else Trial()
    figures = QuantityFigures(
        judge.quantity,
        values,
        list(judge.changes()),
        repeatability,
        list(groups.visit_means(values)),
        list(groups.paired_changes(values)),
        list(groups.agreements(judge, list(values))),
        trial.arms,
        trial.groups,
        trial.left_out,
    )
    return figures, trial.gaps
