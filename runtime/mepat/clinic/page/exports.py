"""The results that the page has kept, as a report, a table, FHIR, or all of it in one zip."""

import base64
import contextlib
import io
import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from mepat.batches.tables import dump_table, event_rows, flat
from mepat.clinic.api import CalibratedTest
from mepat.clinic.exports.fhir import fhir_bundle
from mepat.clinic.page.uploads import file_name
from mepat.clinic.patient_report import report_html
from mepat.core.files import Names
from mepat.core.pipeline import pipeline_of
from mepat.core.results import Result
from mepat_protocol.errors import MepatError, WrongCall


@dataclass(frozen=True)
class Kept:
    """One case as the page has kept it."""

    results: Sequence[Result]
    outlines: Mapping[str, bytes]


def kept(test: CalibratedTest[..., Any], cases: Sequence[Mapping[str, Any]]) -> list[Kept]:
    """The cases that the page sends. One that it never ran gets the test's values as null."""
    blank = dict.fromkeys(pipeline_of(test.bundle.test).result_keys) | {"test": test.bundle.test}

    def result(line: Mapping[str, Any], pictures: Mapping[str, str]) -> Result:
        if line["bundle"] != test.bundle.digest:
            raise WrongCall("These results come from another bundle.", "Add their files again.")
        bare = Result.from_dict({**line, **blank, **line})  # in the order of the line's own keys
        return replace(bare, files={"pictures": _decoded(pictures)})

    return [
        Kept(
            [result(each["line"], each.get("pictures", {})) for each in case["results"]],
            _decoded(case.get("outlines", {})),
        )
        for case in cases
    ]


def _decoded(addresses: Mapping[str, str]) -> dict[str, bytes]:
    return {name: base64.b64decode(text.partition(",")[2]) for name, text in addresses.items()}


def export(kind: str, test: CalibratedTest[..., Any], cases: Sequence[Kept]) -> bytes:
    """The file of this kind: report, csv, xlsx, fhir, or zip for everything."""
    results = [result for case in cases for result in case.results]
    if kind == "report":
        return report_html(test.bundle, results, trusted=test.trusted).encode()
    lines = [result.as_dict() for result in results]
    if kind in ("csv", "xlsx"):
        return _table(map(flat, lines), xlsx=kind == "xlsx")
    if kind == "fhir":
        return json.dumps(fhir_bundle(lines, test.bundle), indent=1).encode()
    if kind == "zip":
        return _zipped(_everything(test, cases))
    raise WrongCall(f"There is no export '{kind}'.", "Choose report, csv, xlsx, fhir or zip.")


def _table(rows: Iterable[Mapping[str, Any]], *, xlsx: bool = False) -> bytes:
    listed, buffer = list(rows), io.BytesIO()
    dump_table(buffer, lambda: listed, xlsx=xlsx)
    return buffer.getvalue()


def _everything(
    test: CalibratedTest[..., Any], cases: Sequence[Kept]
) -> Iterator[tuple[str, bytes]]:
    for kind, ending in (("csv", "csv"), ("xlsx", "xlsx"), ("fhir", "fhir.json")):
        yield f"results.{ending}", export(kind, test, cases)
    results = [result for case in cases for result in case.results]
    if events := [row for result in results for row in event_rows(result.as_dict())]:
        yield "results.events.csv", _table(events)
    with contextlib.suppress(MepatError):  # a table by day needs such a test, and dates
        if days := test.by_day(results):
            yield "results.days.csv", _table(map(flat, days))
    for case in cases:
        source = PurePosixPath(*map(file_name, case.results[0].inputs[0].split("/")))
        yield f"reports/{source.with_suffix('.html')}", export("report", test, [case])
        pictures = {k: v for each in case.results for k, v in each.files["pictures"].items()}
        for folder, files in (("pictures", pictures), ("outlines", case.outlines)):
            for name, content in files.items():
                yield f"{folder}/{source.with_name(file_name(name))}", content


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    buffer, names = io.BytesIO(), Names()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(str(names.claim(PurePosixPath(name))), content)
    return buffer.getvalue()
