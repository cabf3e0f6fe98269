"""The patient report: one printed page for each result."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any

from mepat.batches.batch import Batch
from mepat.clinic.views.view import Explanation, view_of
from mepat.core.files import check_free, write_file
from mepat.core.options import AnyPath
from mepat.core.results import Result, without_folders
from mepat.documents import sections
from mepat.documents.wording import mark_warnings
from mepat_protocol.bundle import NOT_STATED, Bundle


@dataclass(frozen=True)
class PatientReport:
    """A self-contained HTML document with a page for each result, refused ones too."""

    results: list[Result]
    html: str = field(repr=False)
    inputs: Sequence[Path] = field(default=(), repr=False)

    def save(self, path: AnyPath, *, force: bool = False) -> None:
        """Write the HTML. Only `force` overwrites a file, and never an input."""
        check_free(Path(path), force=force, inputs=self.inputs)
        write_file(Path(path), self.html)


def report_of(
    bundle: Bundle | None, batch: Batch, jobs: int | None, *, trusted: bool = False
) -> PatientReport:
    """Run a batch and report on it. `trusted` says that the caller trusts the bundle's signer."""
    found = batch.results(jobs, draw=view_of(batch.test).pictures)
    results = [result for each in found for result in each]
    files = [path for case in batch.cases for path in case.files]
    return PatientReport(results, report_html(bundle, results, trusted=trusted), files)


def report_html(bundle: Bundle | None, results: Sequence[Result], *, trusted: bool = False) -> str:
    """The report on results that hold their pictures. Files are named without their folders."""
    view = view_of(bundle.test if bundle else results[0].test)
    pages = [
        {
            "result": result,
            "part": view.part(result),
            "explained": explanation(result, bundle),
            "pictures": [as_picture(*each) for each in result.files.get("pictures", {}).items()],
        }
        for result in map(_without_folders, results)
    ]
    facts = bundle_facts(bundle, trusted=trusted) if bundle else {"warnings": []}
    facts |= {"today": date.today(), "unstated": NOT_STATED}
    return render("patient.html", pages=pages, view=view, bundle=bundle, **facts)


def bundle_facts(bundle: Bundle, *, trusted: bool) -> dict[str, Any]:
    """What the report and the page both say of a bundle: title, warnings, signed and accuracy."""
    title = bundle.about.title
    signed = "Signed with a key that you trust" if trusted else "Signed, by an unverified key"
    return {
        "title": f"Untitled {bundle.test} bundle" if title == NOT_STATED else title,
        "warnings": mark_warnings(bundle.about.marks),
        "signed": signed if bundle.signer else "Not signed",
        "accuracy": view_of(bundle.test).accuracy(bundle),
    }


def explanation(result: Result, bundle: Bundle | None) -> Explanation:
    """A result in its test's words, or the reason for none."""
    if result.reason:
        return Explanation("No result", result.reason)
    view = view_of(result.test)
    return view.explain(result, bundle) if bundle else view.explain_measured(result)


def as_picture(name: str, content: bytes) -> sections.Picture:
    """A JPEG, PNG or SVG file, captioned with its name."""
    return sections.Picture(content, name)


def render(template: str, **context: Any) -> str:
    """One of the clinic's templates, filled in."""
    return sections.render(template, package="mepat.clinic", **context)


def _without_folders(result: Result) -> Result:
    inputs = tuple(without_folders(path, [path]) for path in result.inputs)
    reason = result.reason and without_folders(result.reason, result.inputs)
    return replace(result, inputs=inputs, reason=reason)
