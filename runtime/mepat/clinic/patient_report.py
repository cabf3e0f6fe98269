"""The patient report: one printed page for each result."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from mepat.batches import workers
from mepat.batches.batch import Batch
from mepat.clinic.api import CalibratedTest
from mepat.clinic.views.view import Explanation, view_of
from mepat.core.files import check_free, write_file
from mepat.core.results import Result, without_folders
from mepat.documents.sections import Picture, render
from mepat.documents.wording import MARKS
from mepat_protocol.bundle import NOT_STATED

if TYPE_CHECKING:
    from mepat.batches.requests import AnyPath
    from mepat_protocol.bundle import Bundle


@dataclass(frozen=True)
class PatientReport:
    """A self-contained HTML document with a page for each result, refused ones too."""

    results: list[Result]
    html: str = field(repr=False)
    inputs: Sequence[Path] = field(default=(), repr=False)

    def save(self, path: AnyPath, *, force: bool = False) -> None:
        check_free(Path(path), force=force, inputs=self.inputs)
        write_file(Path(path), self.html)


def report_of(test: CalibratedTest, batch: Batch, jobs: int | None = None) -> PatientReport:
    run = view_of(test.bundle.test).run
    found = workers.each(run, batch.cases, test.bundle, jobs=jobs, label="Inputs")
    results = [result for each in found for result in each]
    files = [path for case in batch.cases for path in case.files]
    return PatientReport(results, report_html(test, results), files)


def explanation(result: Result, bundle: Bundle) -> Explanation:
    if result.reason:
        return Explanation("No result", result.reason)
    return view_of(bundle.test).explain(result, bundle)


def as_picture(name: str, content: bytes) -> Picture:
    return Picture(content, name, "image/jpeg" if name.endswith(".jpg") else "image/png")


def report_html(test: CalibratedTest, results: Iterable[Result]) -> str:
    """Files are named without their folders."""
    bundle, view = test.bundle, view_of(test.bundle.test)
    pages = [
        {
            "subject": result.values.get("subject"),
            "visit": result.values.get("visit"),
            "files": " + ".join(Path(each).name for each in result.inputs),
            "part": view.part(result),
            "explained": explanation(_without_folders(result), bundle),
            "pictures": [as_picture(*each) for each in result.files.get("pictures", {}).items()],
        }
        for result in results
    ]
    population = bundle.settings.population
    return render(
        "patient.html",
        pages=pages,
        view=view,
        bundle=bundle,
        title=title_of(bundle),
        today=date.today().isoformat(),
        marks=[MARKS[mark].capitalize() for mark in bundle.about.marks],
        accuracy=view.accuracy(bundle),
        people=bundle.performance.counts.get("people"),
        reference=population.get("reference", NOT_STATED),
        eligibility=population.get("eligibility", NOT_STATED),
        device=bundle.settings.device,
        material="; ".join(f"{name}: {text}" for name, text in bundle.food_or_sensor.items()),
        maker=", ".join(bundle.operator.get(key, NOT_STATED) for key in ("name", "institution")),
        signed=signature(test),
    )


def title_of(bundle: Bundle) -> str:
    title = bundle.about.title
    return f"Untitled {bundle.test} bundle" if title == NOT_STATED else title


def signature(test: CalibratedTest) -> str:
    if test.bundle.signer is None:
        return "Not signed"
    return "Signed with a key that you trust" if test.trusted else "Signed, by an unverified key"


def _without_folders(result: Result) -> Result:
    inputs = tuple(without_folders(path, [path]) for path in result.inputs)
    reason = result.reason and without_folders(result.reason, result.inputs)
    return replace(result, inputs=inputs, reason=reason)
