"""Stored cases as a report, a table, FHIR, or all of it in one zip."""

import io
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from mepat.batches.tables import dump_table, event_rows, flat
from mepat.clinic.exports.fhir import fhir_bundle
from mepat.clinic.patient_report import report_html
from mepat.clinic.records.copies import Copy, file_name
from mepat.clinic.records.history import Finished, day_tables
from mepat.clinic.records.store import StoredCase
from mepat.core.files import Names
from mepat.core.results import Values
from mepat_protocol.errors import WrongCall

ENDINGS = {"report": "html", "csv": "csv", "xlsx": "xlsx", "fhir": "fhir.json", "zip": "zip"}
WITH_PICTURES = ("report", "zip")
NAME_BYTES = 180
CorrectionFiles = Callable[[StoredCase], Mapping[str, Copy]]


@dataclass(frozen=True)
class Export:
    """A file to save, with a name for it, and a sentence for each thing that it leaves out."""

    name: str
    content: bytes = field(repr=False)
    left_out: Sequence[str] = ()


def export(kind: str, finished: Sequence[Finished], corrections: CorrectionFiles) -> Export:
    """The file of one of the kinds in ENDINGS. A report is of cases under one bundle."""
    if kind not in ENDINGS:
        raise WrongCall(f"There is no export '{kind}'.", f"Choose one of: {', '.join(ENDINGS)}.")
    if not finished:
        raise WrongCall("There is nothing to export.", "Add files first.")
    name = f"{_stem(finished)}.{ENDINGS[kind]}"
    if kind == "report":
        return Export(name, _report(finished))
    if kind == "fhir":
        return Export(name, *_fhir(finished))
    if kind == "zip":
        return Export(name, *_everything(finished, corrections))
    return Export(name, _table(map(flat, _lines(finished)), xlsx=kind == "xlsx"))


def _stem(finished: Sequence[Finished]) -> str:
    """A name of what all the cases share: the patient, the visit, the date and the test."""
    cases = [case for case, *_ in finished]
    facts = ({getattr(case, n) for case in cases} for n in ("patient", "visit", "date", "test"))
    patient, *rest = (values.pop() if len(values) == 1 else None for values in facts)
    unnamed = PurePosixPath(cases[0].files[0].name).stem if len(cases) == 1 else "mepat"
    stem = " ".join(filter(None, [patient or unnamed, *rest]))
    return (
        file_name(stem.replace("/", "-").replace("\\", "-"))
        .encode()[:NAME_BYTES]
        .decode(errors="ignore")
    )


def _lines(finished: Iterable[Finished]) -> list[Values]:
    return [result.as_dict() for *_, results in finished for result in results]


def _table(rows: Iterable[Mapping[str, Any]], *, xlsx: bool = False) -> bytes:
    listed, buffer = list(rows), io.BytesIO()
    dump_table(buffer, lambda: listed, xlsx=xlsx)
    return buffer.getvalue()


def _report(finished: Sequence[Finished]) -> bytes:
    setup = finished[0][1]
    if len({case.under for case, *_ in finished}) > 1:
        raise WrongCall("A patient report is of results under one bundle.")
    results = [result for *_, own in finished for result in own]
    trusted = bool(setup.calibrated and setup.calibrated.trusted)
    return report_html(setup.bundle, results, trusted=trusted).encode()


def _fhir(finished: Sequence[Finished]) -> tuple[bytes, list[str]]:
    entries, left_out = [], []
    for setup in {setup.key: setup for _, setup, _ in finished}.values():
        own = [each for each in finished if each[0].under == setup.key]
        if setup.bundle:
            entries += fhir_bundle(_lines(own), setup.bundle)["entry"]
        else:
            left_out += [f"{case.name}: not in FHIR, since it has no bundle." for case, *_ in own]
    collection = {"resourceType": "Bundle", "type": "collection", "entry": entries}
    return json.dumps(collection, indent=1).encode(), left_out


def _everything(
    finished: Sequence[Finished], corrections: CorrectionFiles
) -> tuple[bytes, list[str]]:
    lines, days, (fhir, left_out) = _lines(finished), day_tables(finished), _fhir(finished)
    left_out += [f"Not in the table by day: {each}" for each in days.left_out]
    files = [
        ("results.csv", _table(map(flat, lines))),
        ("results.xlsx", _table(map(flat, lines), xlsx=True)),
        ("results.fhir.json", fhir),
    ]
    if events := [row for line in lines for row in event_rows(line)]:
        files.append(("results.events.csv", _table(events)))
    if days.rows:
        files.append(("results.days.csv", _table(map(flat, days.rows))))
    if left_out:
        files.append(("left-out.txt", "".join(f"{each}\n" for each in left_out).encode()))
    files += [file for each in finished for file in _files_of(each, corrections)]
    buffer, names = io.BytesIO(), Names()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(str(names.claim(PurePosixPath(name))), content)
    return buffer.getvalue(), left_out


def _files_of(finished: Finished, corrections: CorrectionFiles) -> Iterator[tuple[str, bytes]]:
    case, setup, results = finished
    with suppress(WrongCall):  # a test may have no report without a bundle
        yield f"reports/{_stem([finished])}.html", _report([finished])
    source = PurePosixPath(*map(file_name, case.files[0].name.split("/")))
    for result in results:
        for name, content in result.files.get("pictures", {}).items():
            yield f"pictures/{source.with_name(file_name(name))}", content
    folder = "outlines" if setup.form.has_outlines else "corrections"
    for copy in corrections(case).values():
        yield f"{folder}/{source.with_name(file_name(copy.name))}", copy.path.read_bytes()
