"""What the page can ask for. Each call is a few lines over the records' Python API.

A call takes the workbench and the request's keywords, and gives JSON's types or an Export.
"""

import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from mepat.clinic.page import answers
from mepat.clinic.page.workbench import SUGGESTED, Workbench
from mepat.clinic.patient_report import as_picture
from mepat.clinic.records.exports import Export
from mepat.clinic.records.store import StoredCase
from mepat.clinic.views.timeline import timeline
from mepat.core.registry import installed_tests

Call = TypeVar("Call", bound=Callable[..., Any])
Files = Sequence[tuple[str, BinaryIO]]
Scope = Mapping[str, Any]  # the keywords of `Cases.ids`

QUICK: dict[str, Callable[..., Any]] = {}
COMPUTING: dict[str, Callable[..., Any]] = {}
WORK_SECONDS = 0.25  # between two updates of the list


def quick(call: Call) -> Call:
    """Offer a call that only reads or writes the records, and so never waits for a run."""
    QUICK[call.__name__] = call
    return call


def computing(call: Call) -> Call:
    """Offer a call that reads inputs, checks a bundle or draws. One thread makes all of these."""
    COMPUTING[call.__name__] = call
    return call


def seen_case(bench: Workbench, case: int, correction: int | None) -> StoredCase:
    """A case with the correction that the page last saw, as `Corrections` takes it."""
    return replace(bench.records.cases.get([case])[0], correction=correction)


@quick
def start(bench: Workbench) -> dict[str, Any]:
    """Where the records are, if anywhere, with their bundles and the one last in use."""
    found = {"suggested": str(Path.home() / SUGGESTED), "trouble": bench.trouble}
    if not (records := bench.opened):
        return found
    return found | {
        "token": bench.token,
        "folder": None if records.temporary else str(records.folder),
        "bundles": records.bundles.listed(),
        "tests": installed_tests(),
        "under": records.database.note("in use"),
    }


@computing
def choose_records(bench: Workbench, folder: str | None) -> None:
    """Keep the records in a folder, or nowhere."""
    bench.choose(folder)


@computing
def open_bundle(bench: Workbench, files: Files) -> str:
    """Check an uploaded bundle and keep it. Gives its digest."""
    [(name, content)] = files
    with tempfile.TemporaryDirectory(prefix="mepat-") as folder:
        with (path := Path(folder, "bundle")).open("wb") as copy:
            shutil.copyfileobj(content, copy)
        return bench.records.bundles.add(path, name)


@computing
def about(bench: Workbench, under: str, use: bool = False) -> dict[str, Any]:
    """A bundle, or a test with none. With `use`, the next start begins with it."""
    records = bench.records
    found = answers.about(records.bundles.setup(under))
    if use and records.database.note("in use") != under:
        records.database.set_note("in use", under)
    return found | {"defaults": records.cases.defaults(under)}


@computing
def warm_up(bench: Workbench) -> None:
    """Load the plotting library while the user is still choosing files."""
    timeline({}, 0, 1)


@quick
def rows(bench: Workbench, scope: Scope, most: int, since: int = -1) -> dict[str, Any]:
    """The ids of a list's newest cases, and the rows of those that changed after `since`."""
    records = bench.records
    with records.database.transaction(write=False):
        ids = records.cases.ids(**scope)
        changed = records.cases.changed_since(ids[-most:], since)
        patient = records.patients.get(scope["patient"]) if "patient" in scope else None
        return {
            "clock": records.database.note("clock", 0),
            "ids": ids[-most:],
            "total": len(ids),
            "rows": [answers.row(records, each) for each in changed],
            "queued": len(records.runner.queued()),
            "patient": patient and asdict(patient),
        }


@computing
def work(bench: Workbench) -> None:
    """Run queued cases for a moment."""
    bench.records.runner.run(seconds=WORK_SECONDS)


@computing
def detail(bench: Workbench, case: int) -> dict[str, Any]:
    """One case in full, run first if it is queued."""
    return answers.detail(bench.records, case)


@quick
def add(bench: Workbench, under: str, files: Files, values: Mapping[str, Any]) -> dict[str, Any]:
    """Add uploads. Gives the new cases, and the number of files that were here already."""
    cases = bench.records.cases
    ids = cases.add(under, files, **values)
    return {"ids": ids, "known": len(files) - sum(len(each.files) for each in cases.get(ids))}


@quick
def edit(
    bench: Workbench, seen: Mapping[str, Any], changes: Mapping[str, Any], sure: bool = False
) -> None:
    """Change the cases whose ids are the keys of `seen`."""
    by_id = {int(case): values for case, values in seen.items()}
    bench.records.cases.edit([*by_id], changes, seen=by_id, sure=sure)


def _passed_on(part: str, method: str, name: str = "") -> None:
    """Offer a method of one of the records' parts as it is."""

    def call(bench: Workbench, **keywords: Any) -> Any:
        return getattr(getattr(bench.records, part), method)(**keywords)

    QUICK[name or method] = call


for _method in ("offer", "run_again", "remove", "restore", "file_away"):
    _passed_on("cases", _method)
_passed_on("cases", "delete_removed")
_passed_on("pairing", "pair")
_passed_on("pairing", "separate")
_passed_on("patients", "rename", "rename_patient")
_passed_on("patients", "delete", "delete_patient")


@quick
def patients(bench: Workbench, text: str) -> list[dict[str, Any]]:
    """The first patients whose name holds `text`."""
    return [asdict(each) for each in bench.records.patients.find(text)]


@quick
def namesakes(bench: Workbench, name: str) -> dict[str, Any]:
    """The patients whom a typed name may mean, and the name for another person who bears it."""
    found, free = bench.records.patients.namesakes(name)
    return {"found": list(map(asdict, found)), "free": free}


@computing
def history(bench: Workbench, patient: int) -> list[dict[str, Any]]:
    """A patient's series of visits, each with the title of its `bundle`, if it has one."""
    found = bench.records.history(patient)
    titles = {each["digest"]: each["title"] for each in bench.records.bundles.listed()}
    return [asdict(each) | {"bundle": titles.get(each.under)} for each in found]


@computing
def export(
    bench: Workbench, kind: str, scope: Scope | None = None, ids: Sequence[int] = ()
) -> Export:
    """A file of a whole list, or of the cases with these ids."""
    return bench.records.export(kind, ids if scope is None else bench.records.cases.ids(**scope))


@computing
def canvases(bench: Workbench, case: int) -> dict[str, Any]:
    """A case's pictures to correct its outline on, and the correction that they show."""
    records = bench.records
    [stored] = records.cases.get([case])
    setup = records.bundles.setup(stored.under)
    found = [
        {
            "name": canvas.name,
            "box": canvas.box,
            "scan": as_picture("scan.jpg", canvas.jpeg).address,
            "outline": as_picture("outline.png", canvas.outline_png).address,
        }
        for canvas in setup.view.canvases(records.runner.engine_case(stored), setup.bundle)
    ]
    return {"correction": stored.correction, "canvases": found}


@computing
def draw_outline(
    bench: Workbench, case: int, correction: int | None, side: int, files: Files
) -> int | None:
    """Save the outline that was drawn on one canvas. Gives the case's new correction."""
    records, seen = bench.records, seen_case(bench, case, correction)
    view, [(_, drawing)] = records.bundles.setup(seen.under).view, files
    masks = view.corrected(records.runner.engine_case(seen), {side: drawing.read()})
    return records.corrections.save(seen, masks).correction


@quick
def undo_correction(bench: Workbench, case: int, correction: int | None) -> int | None:
    """Undo a case's last correction. Gives the one that is then in force."""
    return bench.records.corrections.undo(seen_case(bench, case, correction)).correction


@quick
def reset_correction(bench: Workbench, case: int, correction: int | None) -> int | None:
    """Go back to the automatic result. Gives the correction that stands for that."""
    return bench.records.corrections.reset(seen_case(bench, case, correction)).correction


@quick
def revert_correction(bench: Workbench, case: int, correction: int | None, to: int | None) -> None:
    """Go back to an earlier correction."""
    bench.records.corrections.revert(seen_case(bench, case, correction), to)
