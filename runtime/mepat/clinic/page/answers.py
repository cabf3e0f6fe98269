"""What the page is told of a bundle and of a case, in JSON's types."""

from dataclasses import asdict, replace
from typing import Any

from mepat.clinic.patient_report import as_picture, bundle_facts, render
from mepat.clinic.records.bundles import Setup
from mepat.clinic.records.dates import named_dates
from mepat.clinic.records.folder import Records
from mepat.clinic.records.running import explained
from mepat.clinic.records.store import StoredCase
from mepat.core.pipeline import pipeline_of
from mepat.core.results import Result
from mepat.documents.overview import overview, procedure_section
from mepat.documents.performance import performance_section
from mepat.documents.sections import Section, shown
from mepat_protocol.bundle import NOT_STATED

NO_PROCEDURE = (
    "This bundle does not state its procedure, so these are only the test’s general steps. "
    "Ask its lab for theirs: the result depends on it."
)
NO_BUNDLE = "With no bundle there are only measurements, and nothing to compare them with"


def about(setup: Setup) -> dict[str, Any]:
    """A setup: what its bundle states, if it has one, and the form that the page shows for it."""
    view = setup.view
    fields = [
        asdict(each) | {k: getattr(setup.options[each.name], k) for k in ("chosen", "meanings")}
        for each in setup.form.fields
    ]
    return {
        "under": setup.key,
        "has_bundle": bool(setup.bundle),
        "test": view.title,
        "title": f"{view.title}: measuring only",
        "warnings": [NO_BUNDLE],
        "procedure": view.general_procedure,
        "sections": [],
        "caption": view.picture_caption,
        "suffixes": sorted(pipeline_of(setup.test).suffixes),
        "form": asdict(setup.form) | {"fields": fields},
        "has_timeline": view.has_timeline,
        "has_days": setup.has_days,
    } | _stated(setup)


def _stated(setup: Setup) -> dict[str, Any]:
    if not (test := setup.calibrated):
        return {}
    bundle = test.bundle
    facts = bundle_facts(bundle, trusted=test.trusted)
    procedure = procedure_section(bundle)
    performance = performance_section(bundle.test, bundle.performance)
    rest = [s for s in overview(bundle, trusted=test.trusted) if s not in (procedure, performance)]
    performance = replace(performance, text=[facts["accuracy"], *performance.text])
    if steps := [step for step in bundle.settings.procedure if step != NOT_STATED]:
        facts["procedure"] = steps
    else:
        facts["caution"] = NO_PROCEDURE
        general = [f"{n}. {step}" for n, step in enumerate(setup.view.general_procedure, 1)]
        procedure = replace(procedure, text=[NO_PROCEDURE, *general])
    said = {"use": bundle.about.intended_use, "device": bundle.settings.device}
    sections = [_section(each) for each in (procedure, performance, *rest)]
    return facts | {k: v for k, v in said.items() if v != NOT_STATED} | {"sections": sections}


def _section(section: Section) -> dict[str, Any]:
    tables = [
        {"header": table.header, "rows": [list(map(shown, row)) for row in table.rows]}
        for table in section.tables
    ]
    return {"title": section.title, "text": section.text, "tables": tables}


def row(records: Records, case: StoredCase) -> dict[str, Any]:
    """A case as the list shows it. `values` are what can be edited, and `choices` their choices."""
    same = ("id", "name", "under", "state", "summary", "changed", "correction", "removed")
    values = {"patient": case.patient, "visit": case.visit, "date": case.date, **case.settings}
    dates = named_dates(each.name for each in case.files)
    thumbnail = records.runner.thumbnail(case)
    return {name: getattr(case, name) for name in (*same, "patient_id")} | {
        "files": len(case.files),
        "values": values,
        "choices": {**case.choices, **({"date": dates} if len(dates) > 1 else {})},
        "thumbnail": thumbnail and as_picture("thumbnail.jpg", thumbnail).address,
    }


def detail(records: Records, case_id: int) -> dict[str, Any]:
    """A case with its results, the reading of its day, and the files that it may be paired with."""
    [(case, setup, results)] = records.finished([case_id], pictures=True)
    day = records.day_of(case) if setup.has_days and case.state == "done" else None
    return {
        "row": row(records, case),
        "results": [_result(each, setup) for each in results if case.state != "waiting"],
        "corrected": bool(records.corrections.files(case)),
        "day": day and list(filter(None, map(setup.view.describe_day, day.rows))),
        "no_day": day and day.left_out,
        "partners": [
            {"id": each.id, "name": each.name, "patient": each.patient}
            for each in (records.pairing.partners(case) if case.state != "done" else ())
        ],
    }


def _result(result: Result, setup: Setup) -> dict[str, Any]:
    words, pictures = explained(result, setup), result.files.get("pictures", {})
    return {
        "headline": words.headline,
        "reason": result.reason,
        "setting": result.setting,
        "meaning": words.meaning,
        "pictures": {name: as_picture(name, data).address for name, data in pictures.items()},
        "html": render("patient_result.html", explained=words, part=setup.view.part(result)),
    }
