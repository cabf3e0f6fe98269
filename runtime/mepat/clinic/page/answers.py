"""What the page is told of a bundle and of a case, in JSON's types."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from mepat.batches.batch import batch_of
from mepat.batches.tables import event_rows
from mepat.clinic.api import CalibratedTest
from mepat.clinic.page.uploads import Upload, on_disk
from mepat.clinic.patient_report import as_picture, explanation, signature, title_of
from mepat.clinic.views.view import view_of
from mepat.core.cases import Case
from mepat.core.pipeline import pipeline_of
from mepat.core.results import Result
from mepat.documents.overview import overview
from mepat.documents.sections import render, shown
from mepat.documents.wording import MARKS
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import MepatError, WrongCall

_OPTION = re.compile(r"(?<!\S)--([a-z]+(?:-[a-z]+)*)(?![\w-]|\.\w)")


@dataclass(frozen=True)
class Sent:
    """One case as the page sends it."""

    files: Sequence[Upload]
    fields: Mapping[str, Any]
    drawn: Mapping[int, bytes]  # corrected outlines, by canvas


def about(test: CalibratedTest) -> dict[str, Any]:
    bundle, view = test.bundle, view_of(test.bundle.test)
    sections = [
        {
            "title": section.title,
            "text": section.text,
            "tables": [
                {"header": table.header, "rows": [list(map(shown, row)) for row in table.rows]}
                for table in section.tables
            ],
        }
        for section in overview(bundle, trusted=test.trusted)
    ]
    return {
        "digest": bundle.digest,
        "title": title_of(bundle),
        "test": view.title,
        "use": bundle.about.intended_use,
        "marks": bundle.about.marks,
        "warnings": [MARKS[mark].capitalize() for mark in bundle.about.marks],
        "signed": signature(test),
        "device": bundle.settings.device,
        "procedure": bundle.settings.procedure,
        "accuracy": view.accuracy(bundle),
        "sections": sections,
        "caption": view.picture_caption,
        "suffixes": sorted(pipeline_of(bundle.test).suffixes),
        "form": asdict(view.form(bundle)),
    }


def run(bundle: Bundle, sent: Sent) -> dict[str, Any]:
    view = view_of(bundle.test)
    with _case_on_disk(bundle, sent) as (case, names):
        case, outlines = view.corrected(case, sent.drawn) if sent.drawn else (case, {})
        results = view.run(case, bundle)
    return {
        "results": [_result(_renamed(result, names), bundle) for result in results],
        "outlines": _addresses(outlines),
    }


def canvases(bundle: Bundle, sent: Sent) -> list[dict[str, Any]]:
    with _case_on_disk(bundle, sent) as (case, _):
        found = view_of(bundle.test).canvases(case, bundle)
    return [
        {
            "name": canvas.name,
            "box": canvas.box,
            "scan": as_picture("scan.jpg", canvas.jpeg).address,
            "outline": as_picture("outline.png", canvas.outline_png).address,
        }
        for canvas in found
    ]


@contextmanager
def _case_on_disk(bundle: Bundle, sent: Sent) -> Iterator[tuple[Case, dict[str, str]]]:
    try:
        with on_disk(sent.files) as names:
            yield _case(bundle, list(names), sent.fields), names
    except MepatError as error:
        raise MepatError(in_page_words(str(error), bundle)) from error


def _case(bundle: Bundle, paths: list[str], fields: Mapping[str, Any]) -> Case:
    """Only the form's own fields are taken, so a request can name no file on this computer."""
    view = view_of(bundle.test)
    form, options = view.form(bundle), {}
    for field in form.fields:
        if (value := fields.get(field.name)) not in (None, ""):
            options[field.name] = (
                _pairs(str(value), field.label) if field.kind == "pairs" else value
            )
    if len(paths) > (2 if form.second else 1):
        raise WrongCall(f"This bundle does not take {len(paths)} files for one result.")
    if form.second and len(paths) == 2:
        paths = paths[::-1] if view.second_first(*map(Path, paths)) else paths
        options[form.second] = paths[1]
    return batch_of(bundle, paths[:1], None, options).cases[0]


def _pairs(text: str, label: str) -> dict[str, str]:
    pairs = [each.rpartition("=") for each in re.split("[,;]", text) if each.strip()]
    if not all(sign for _, sign, _ in pairs):
        raise WrongCall(f"Write “{label}” as OWN=KIND, with commas between them.")
    return {own.strip(): kind.strip() for own, _, kind in pairs}


def in_page_words(reason: str, bundle: Bundle) -> str:
    """A refusal with the page's fields and buttons in place of the command's options."""
    view = view_of(bundle.test)
    labels = {field.name: f"“{field.label}”" for field in view.form(bundle).fields}
    sentences = []
    for index, sentence in enumerate(re.split(r"(?<=\.) (?=[A-Z])", reason)):
        remedies = [view.remedies[o] for o in _OPTION.findall(sentence) if o in view.remedies]
        if index and remedies:
            sentences.append(remedies[-1])
        else:
            sentences.append(_OPTION.sub(lambda found: labels.get(found[1], found[0]), sentence))
    return " ".join(sentences)


def _result(result: Result, bundle: Bundle) -> dict[str, Any]:
    wants_pair = "pair" in _OPTION.findall(result.reason or "")
    result = replace(result, reason=result.reason and in_page_words(result.reason, bundle))
    explained, part = explanation(result, bundle), view_of(bundle.test).part(result)
    return {
        "line": result.as_dict(),
        "headline": explained.headline,
        "wants_pair": wants_pair,
        "has_events": any(event_rows(result.as_dict())),
        "doubtful": bool(explained.cautions),
        "meaning": explained.meaning,
        "pictures": _addresses(result.files.get("pictures", {})),
        "html": render("patient_result.html", explained=explained, part=part),
    }


def _addresses(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: as_picture(name, content).address for name, content in files.items()}


def _renamed(result: Result, names: Mapping[str, str]) -> Result:
    """The result with other names for its files, in its reason too."""
    reason = result.reason
    for path, name in names.items():
        reason = reason and reason.replace(path, name).replace(str(Path(path)), name)
    inputs = tuple(names.get(path, path) for path in result.inputs)
    return replace(result, inputs=inputs, reason=reason)
