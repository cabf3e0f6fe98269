"""What the page is told of a bundle and of a case, in JSON's types."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from starlette.datastructures import FormData, UploadFile

from mepat.batches.batch import batch_of
from mepat.batches.tables import event_rows
from mepat.clinic.api import CalibratedTest
from mepat.clinic.page.uploads import on_disk, renamed
from mepat.clinic.patient_report import as_picture, bundle_facts, explanation, render
from mepat.clinic.views.view import view_of
from mepat.core.cases import Case
from mepat.core.engine import run_case
from mepat.core.pipeline import pipeline_of
from mepat.core.results import Result
from mepat.documents.overview import overview, performance_section, procedure_section
from mepat.documents.sections import Section, shown
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import MepatError, WrongCall, as_flag


def about(test: CalibratedTest[..., Any]) -> dict[str, Any]:
    """An open bundle: what it states, and the form that the page shows for it."""
    bundle, view = test.bundle, view_of(test.bundle.test)
    facts = bundle_facts(bundle, trusted=test.trusted)
    procedure, performance = procedure_section(bundle), performance_section(bundle.performance)
    rest = [s for s in overview(bundle, trusted=test.trusted) if s not in (procedure, performance)]
    performance = replace(performance, text=[facts["accuracy"], *performance.text])
    return facts | {
        "digest": bundle.digest,
        "test": view.title,
        "use": bundle.about.intended_use,
        "marks": bundle.about.marks,
        "device": bundle.settings.device,
        "procedure": bundle.settings.procedure,
        "sections": [_section(each) for each in (procedure, performance, *rest)],
        "caption": view.picture_caption,
        "suffixes": sorted(pipeline_of(bundle.test).suffixes),
        "form": asdict(view.form(bundle)),
    }


def run(bundle: Bundle, sent: FormData) -> dict[str, Any]:
    """A case's results, and any corrected outlines as files that the command can take."""
    view = view_of(bundle.test)
    drawn = {
        int(name.removeprefix("outline")): part.file.read()
        for name, part in sent.items()
        if name.startswith("outline") and isinstance(part, UploadFile)
    }
    with on_disk(sent) as names:
        case = _case(bundle, list(names), sent)
        case, outlines = view.corrected(case, drawn) if drawn else (case, {})
        results = [_result(r, names, bundle) for r in run_case(case, bundle, draw=view.pictures)]
    return {"results": results, "outlines": _addresses(outlines)}


def canvases(bundle: Bundle, sent: FormData) -> list[dict[str, Any]]:
    """A case's pictures to correct an outline on."""
    with on_disk(sent) as names:
        found = view_of(bundle.test).canvases(_case(bundle, list(names), sent), bundle)
    return [
        {
            "name": canvas.name,
            "box": canvas.box,
            "scan": as_picture("scan.jpg", canvas.jpeg).address,
            "outline": as_picture("outline.png", canvas.outline_png).address,
        }
        for canvas in found
    ]


def in_page_words(error: MepatError, bundle: Bundle) -> str:
    """An error with the page's own remedy, if it has one, and its fields in place of flags."""
    view = view_of(bundle.test)
    labels = {field.name: f"“{field.label}”" for field in view.form(bundle).fields}
    remedy = view.remedies.get(error.code) or view.remedies.get(error.setting or "", error.remedy)
    return MepatError(error.cause, remedy).worded(lambda name: labels.get(name, as_flag(name)))


def _section(section: Section) -> dict[str, Any]:
    tables = [
        {"header": table.header, "rows": [list(map(shown, row)) for row in table.rows]}
        for table in section.tables
    ]
    return {"title": section.title, "text": section.text, "tables": tables}


def _case(bundle: Bundle, paths: list[str], sent: FormData) -> Case:
    """Only the form's own fields are taken, so a request can name no file on this computer."""
    view = view_of(bundle.test)
    form, fields, options = view.form(bundle), json.loads(str(sent.get("fields", "{}"))), {}
    for field in form.fields:
        if (value := fields.get(field.name)) not in (None, ""):
            options[field.name] = _pairs(str(value), field.name) if field.kind == "pairs" else value
    if len(paths) > (2 if form.second else 1):
        raise WrongCall(f"This bundle does not take {len(paths)} files for one result.")
    if form.second and len(paths) == 2:
        paths = paths[::-1] if view.second_first(*map(Path, paths)) else paths
        options[form.second] = paths[1]
    return batch_of(bundle, paths[:1], None, options).cases[0]


def _pairs(text: str, setting: str) -> dict[str, str]:
    pairs = [each.rpartition("=") for each in re.split("[,;]", text) if each.strip()]
    if not all(sign for _, sign, _ in pairs):
        raise WrongCall(f"'{text}' lacks an =.", f"Write {{{setting}}} as OWN=KIND, OWN=KIND.")
    return {own.strip(): kind.strip() for own, _, kind in pairs}


def _result(result: Result, names: Mapping[str, str], bundle: Bundle) -> dict[str, Any]:
    """`names` holds the user's name for each uploaded copy."""
    result = replace(result, inputs=tuple(names.get(path, path) for path in result.inputs))
    if result.refusal:
        refusal = renamed(result.refusal, names)
        result = replace(result, cause=refusal.cause, reason=in_page_words(refusal, bundle))
    explained, part = explanation(result, bundle), view_of(bundle.test).part(result)
    return {
        "line": result.as_dict(),
        "headline": explained.headline,
        "has_events": any(event_rows(result.as_dict())),
        "doubtful": bool(explained.cautions),
        "meaning": explained.meaning,
        "pictures": _addresses(result.files.get("pictures", {})),
        "html": render("patient_result.html", explained=explained, part=part),
    }


def _addresses(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: as_picture(name, content).address for name, content in files.items()}
