"""The calls about many results: days, before and after, and a check on local volunteers."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from mepat.clinic.page import volunteers
from mepat.clinic.page.calls import Files, computing, quick
from mepat.clinic.page.workbench import Workbench
from mepat.clinic.records.before_after import before_and_after
from mepat.clinic.records.copies import file_name
from mepat.clinic.records.day_reports import DayReport, day_page, day_reports
from mepat.clinic.records.exports import Export
from mepat.clinic.records.store import StoredCase
from mepat_protocol.errors import WrongCall


def _named(title: str, html: str) -> Export:
    return Export(file_name(f"{title.replace('/', '-')}.html"), html.encode())


def _days(bench: Workbench, patient: int) -> list[DayReport]:
    return day_reports(bench.records.finished(bench.records.cases.ids(patient=patient)))


@computing
def days(bench: Workbench, patient: int) -> list[dict[str, Any]]:
    """A patient's tables by day."""
    return list(map(asdict, _days(bench, patient)))


@computing
def days_report(bench: Workbench, patient: int) -> Export:
    """A patient's tables by day, to print."""
    if not ((reports := _days(bench, patient)) and (found := bench.records.patients.get(patient))):
        raise WrongCall("This patient has no table by day.")
    return _named(f"{found.name} by day", day_page(found.name, reports))


def _cases_under(bench: Workbench, under: str) -> list[StoredCase]:
    sql = "SELECT id FROM cases WHERE coalesce(bundle, test) = ? AND patient_id AND NOT removed"
    return bench.records.cases.get(row[0] for row in bench.records.database.execute(sql, [under]))


@quick
def study_members(bench: Workbench, under: str) -> list[dict[str, Any]]:
    """Each patient with a case under a setup, and the names of their visits by date."""
    members: dict[int | None, dict[str, Any]] = {}
    for case in sorted(_cases_under(bench, under), key=lambda each: each.date or ""):
        new: dict[str, Any] = {"id": case.patient_id, "name": case.patient, "visits": []}
        visits = members.setdefault(case.patient_id, new)["visits"]
        visits += [case.visit] * bool(case.visit and case.visit not in visits)
    return sorted(members.values(), key=lambda each: each["name"].casefold())


@computing
def before_after(
    bench: Workbench, under: str, patients: Sequence[int], visits: Sequence[str] = ()
) -> Export:
    """The comparison of these patients' visits under a setup."""
    wanted = set(patients)
    if not (cases := [each for each in _cases_under(bench, under) if each.patient_id in wanted]):
        raise WrongCall("Tick at least one patient.")
    html = before_and_after(bench.records.finished(each.id for each in cases), visits)
    return _named(f"{cases[0].patient if len(wanted) == 1 else 'Study'} before and after", html)


@quick
def volunteers_sheet(bench: Workbench, under: str) -> Export:
    """A blank sample sheet for a kept bundle's test."""
    tests = {each["digest"]: each["test"] for each in bench.records.bundles.listed()}
    return Export("samples.csv", volunteers.blank_sheet(tests[under]))


@quick
def check_on_volunteers(bench: Workbench, under: str, files: Files) -> Export:
    """Whether a kept bundle works here. It takes a while, but in another process."""
    if under not in (each["digest"] for each in bench.records.bundles.listed()):
        raise WrongCall("There is no bundle to check.", "Open one first.")
    report = volunteers.evaluation(bench.records.bundles.path(under), files)
    return Export("Check on local volunteers.html", report)
