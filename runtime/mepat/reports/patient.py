"""The patient report: one printed page for each result."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mepat import batches
from mepat.api import Batch, CalibratedTest, batch_of
from mepat.outputs.files import check_free, write_file
from mepat.reports.overview import signing
from mepat.reports.page import Picture, render
from mepat.reports.patient_view import Explanation, view_of
from mepat.reports.wording import MARKS
from mepat_protocol.bundle import NOT_STATED

if TYPE_CHECKING:
    from mepat.requests import AnyPath
    from mepat.results import Result
    from mepat_protocol.bundle import Bundle

Shown = tuple[Sequence["Result"], Mapping[str, bytes]]  # a case's results and its pictures


@dataclass(frozen=True)
class PatientReport:
    results: list[Result]
    html: str = field(repr=False)
    inputs: Sequence[Path] = field(default=(), repr=False)

    def save(self, path: AnyPath, *, force: bool = False) -> None:
        check_free(Path(path), force=force, inputs=self.inputs)
        write_file(Path(path), self.html)


def patient_report(
    test: CalibratedTest, *inputs: AnyPath, sheet: AnyPath | None = None, **options: Any
) -> PatientReport:
    """Run the test as `CalibratedTest.run` does, and give each result a page."""
    return report_of(test, batch_of(test.bundle, inputs, sheet, options))


def report_of(test: CalibratedTest, batch: Batch, jobs: int | None = None) -> PatientReport:
    run = view_of(test.bundle.test).run
    cases = list(batches.each(run, batch.cases, test.bundle, jobs=jobs, label="Inputs"))
    results = [result for found, _ in cases for result in found]
    files = [path for case in batch.cases for path in case.files]
    return PatientReport(results, report_html(test, cases), files)


def explanation(result: Result, bundle: Bundle) -> Explanation:
    if result.reason:
        return Explanation("No result", result.reason)
    return view_of(bundle.test).explain(result, bundle)


def as_picture(name: str, content: bytes) -> Picture:
    return Picture(content, name, "image/jpeg" if name.endswith(".jpg") else "image/png")


def report_html(test: CalibratedTest, cases: Iterable[Shown]) -> str:
    """A self-contained document. It names files without their folders."""
    bundle, view = test.bundle, view_of(test.bundle.test)
    pages = [
        {
            "subject": result.values.get("subject"),
            "visit": result.values.get("visit"),
            "files": " + ".join(Path(each).name for each in result.inputs),
            "part": view.part(result),
            "explained": explanation(_without_folders(result), bundle),
            "pictures": [as_picture(*each) for each in pictures.items()],
        }
        for results, pictures in cases
        for result in results
    ]
    population = bundle.settings.population
    return render(
        "patient.html",
        pages=pages,
        view=view,
        bundle=bundle,
        today=date.today().isoformat(),
        marks=[MARKS[mark].capitalize() for mark in bundle.about.marks],
        accuracy=view.accuracy(bundle),
        people=bundle.performance.counts.get("people"),
        reference=population.get("reference", NOT_STATED),
        eligibility=population.get("eligibility", NOT_STATED),
        device=bundle.settings.acquisition.get("device", NOT_STATED),
        material="; ".join(f"{name}: {text}" for name, text in bundle.food_or_sensor.items()),
        maker=", ".join(bundle.operator.get(key, NOT_STATED) for key in ("name", "institution")),
        signed=signing(bundle, trusted=test.trusted),
    )


def _without_folders(result: Result) -> Result:
    return renamed(result, {path: Path(path).name for path in result.inputs})


def renamed(result: Result, names: Mapping[str, str]) -> Result:
    """The result with other names for its files, in its reason too."""
    reason = result.reason
    for path, name in names.items():
        reason = reason and reason.replace(path, name).replace(str(Path(path)), name)
    inputs = tuple(names.get(path, path) for path in result.inputs)
    return replace(result, inputs=inputs, reason=reason)
