"""Running the queued cases, and giving their results under the patient's name."""

import io
import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL import Image

from mepat.batches.batch import batch_of
from mepat.clinic.patient_report import explanation
from mepat.clinic.records.bundles import ALONE, PERSON, Setup
from mepat.clinic.records.corrections import ANNOTATIONS, Corrections
from mepat.clinic.records.dates import named_dates
from mepat.clinic.records.pairing import lacks_file
from mepat.clinic.records.store import State, Store, StoredCase
from mepat.clinic.views.outcomes import outcomes_of
from mepat.clinic.views.view import Explanation, side_file_makers
from mepat.core.assay import PICTURES, assay_of
from mepat.core.cases import Case
from mepat.core.engine import run_case
from mepat.core.pipeline import pipeline_of
from mepat.core.results import Result
from mepat.documents.sections import SVG, media_type_of
from mepat.documents.wording import counted
from mepat_protocol.errors import MepatError, Refusal, WrongCall

ASKING = "Needs your answer"  # the summary of a case whose refusal offers choices
SAVE_SECONDS = 0.25  # of work between two saves
MOST_AT_ONCE = 200  # cases between two saves
MOST_CHOICES = 200
THUMBNAIL_PIXELS = 96
DRAWN_FROM_BYTES = 2_000_000  # a larger input takes longer to read again than to draw


def explained(result: Result, setup: Setup) -> Explanation:
    """A result in its test's words, or the reason for none."""
    try:
        return explanation(result, setup.bundle)
    except WrongCall:  # its test has no words for a measurement
        return Explanation("Measured", setup.view.describe(result.values))


def _summary(results: Sequence[Result], setup: Setup) -> str:
    refused = sum(bool(each.reason) for each in results)
    if len(results) > 1:
        return counted(len(results), "result") + (f", {refused} refused" if refused else "")
    if refused:
        return ASKING if results[0].choices else "Refused"
    words = explained(results[0], setup)
    return words.headline + " · see note" * bool(words.cautions)


def _faults(results: Sequence[Result]) -> list[tuple[str | None, str | None]]:
    return [(each.code, each.setting) for each in results]


def _choices(case: StoredCase, results: Sequence[Result], setup: Setup) -> dict[str, list[str]]:
    """All that the case has been asked about, so that an answer can be changed later."""
    found = {name: list(choices) for name, choices in case.choices.items()}
    for result in results:
        asked = {PERSON.name if result.setting == "subject" else result.setting: result.choices}
        for name, option in setup.options.items():
            if new := asked.get(name) or result.values.get(option.unmapped or ""):
                found[name] = list(dict.fromkeys([*found.get(name, ()), *new]))[:MOST_CHOICES]
    return found


def _thumbnail(results: Sequence[Result]) -> bytes | None:
    """A small JPEG of the first picture of a result, unless that is an SVG."""
    pictures = (p for r in results if not r.reason for p in r.files.get("pictures", {}).values())
    if (picture := next(pictures, None)) is None or media_type_of(picture) == SVG:
        return None
    with Image.open(io.BytesIO(picture)) as image:
        image.thumbnail((THUMBNAIL_PIXELS, THUMBNAIL_PIXELS), reducing_gap=1)
        image.convert("RGB").save(small := io.BytesIO(), "JPEG")
    return small.getvalue()


def _lacking(case: StoredCase, setup: Setup) -> str | None:
    """What a case waits for. A file of the wrong kind waits for nothing, and is refused."""
    form, name = setup.form, case.name.lower()
    usual = name.endswith(tuple(pipeline_of(case.test).suffixes))
    alone = name.endswith(tuple(form.alone_suffixes)) or ALONE.name in case.settings
    if lacks_file(setup, case.files, case.settings) and usual and not alone:
        return f"Needs its {form.second_noun}"
    missing = (each for each in form.fields if each.needed and each.name not in case.settings)
    return next((f"Needs the {each.label.lower()}" for each in missing), None)


def _blank(case: StoredCase, refusal: Refusal, marks: Sequence[str] = ()) -> Result:
    kind = assay_of(case.test).result
    inputs, values = tuple(each.name for each in case.files), dict.fromkeys(kind.promised())
    origin = {"test": case.test, "bundle": case.bundle, "marks": tuple(marks)}
    return kind.of(values, refusal, inputs=inputs, **origin)


def without_empty(settings: Mapping[str, Any]) -> dict[str, Any]:
    """`settings` without those that are None."""
    return {name: value for name, value in settings.items() if value is not None}


class Runner:
    """Work is done outside any transaction, and saved only if its case is still the same."""

    def __init__(self, store: Store, corrections: Corrections) -> None:
        self._store, self._database, self._corrections = store, store.database, corrections

    def engine_case(self, case: StoredCase, annotations: Path | None = None) -> Case:
        """The job that the engine runs: the copies, with the settings and the correction.

        `annotations` is a file to try in place of the correction's.
        """
        setup, options = self._store.setup(case), dict(case.settings)
        options["subject"] = options.pop(PERSON.name, None)
        options.pop(ALONE.name, None)
        if case.date and [case.date] != named_dates(each.name for each in case.files):
            options |= dict.fromkeys(setup.date_options, case.date)  # a name may hold the time too
        if case.date_source == "typed" and setup.checks_date:
            options["date"] = case.date
        first, *others = (str(each.path) for each in case.files)
        if setup.form.second and others:
            options[setup.form.second] = others[0]
        options |= {name: str(copy.path) for name, copy in self._corrections.files(case).items()}
        options |= {ANNOTATIONS: str(annotations)} if annotations else {}
        if setup.form.second == ANNOTATIONS and not others:  # its one file is what was corrected
            first = options.pop(ANNOTATIONS, first)
        return batch_of(setup.bundle or case.test, [first], None, options).cases[0]

    def _results(self, case: StoredCase, *, draw: bool) -> list[Result]:
        setup = self._store.setup(case)
        try:
            job = self.engine_case(case)
            if setup.bundle:
                results = run_case(job, setup.bundle, draw=setup.view.pictures if draw else None)
            else:
                kinds = [PICTURES.name] * (draw and PICTURES in assay_of(case.test).side_files)
                results = run_case(job, case.test, side_file_makers(case.test, kinds))
        except MepatError as error:  # one case never stops the others
            refusal = Refusal(error.cause, error.remedy, code=error.code)
            results = [_blank(case, refusal, setup.bundle.about.marks if setup.bundle else ())]
        if ANNOTATIONS in self._corrections.files(case):
            results = list(map(_as_corrected, results))
        copies = (*case.files, *self._corrections.files(case).values())
        names = {str(each.path): each.name for each in copies}
        return [_in_users_words(each, names, setup) for each in results]

    def _outcome(self, case: StoredCase) -> tuple[dict[str, Any], list[Result], bool]:
        """The case's new fields, its results, and whether those hold their pictures."""
        try:
            setup = self._store.setup(case)
        except MepatError as error:  # its bundle is damaged, or no longer trusted
            blank = _blank(case, Refusal(error.cause, error.remedy, code=error.code))
            return {"state": "refused", "summary": "Refused"}, [blank], True
        tried = replace(case, settings=without_empty({**case.settings, **case.offered}))
        if lacking := _lacking(tried, setup):
            return {"state": "waiting", "summary": lacking, "settings": tried.settings}, [], False
        size = sum(each.path.stat().st_size for each in case.files if each.path.exists())
        draw = setup.form.has_outlines or size > DRAWN_FROM_BYTES
        results = self._results(tried, draw=draw)
        before = self._store.saved_results(case.id, pictures=True) if case.offered else []
        if before and _faults(before) == _faults(results):
            # The offer mended nothing, so it was meant for other files.
            tried, results, draw = case, before, bool(before[0].files["pictures"])
        state: State = "refused" if all(each.reason for each in results) else "done"
        fields = {"state": state, "summary": _summary(results, setup), "settings": tried.settings}
        fields["choices"] = _choices(case, results, setup)
        if results[0].date not in (None, case.date) and case.date_source != "typed":  # by its clock
            fields |= {"date": results[0].date, "date_source": "file"}
        return fields, results, draw

    def queued(self) -> list[int]:
        """The ids of the cases that are to be run, oldest first."""
        return self._store.ids("state = 'queued' AND NOT removed")

    def run(self, ids: Sequence[int] | None = None, *, seconds: float = math.inf) -> None:
        """Run the queued cases, or those among `ids`. None is begun after `seconds`."""
        end, wanted = time.monotonic() + seconds, None if ids is None else set(ids)
        while time.monotonic() <= end:
            with self._database.transaction(write=False):
                queued = [each for each in self.queued() if wanted is None or each in wanted]
                cases = self._store.cases(queued[:MOST_AT_ONCE])
            if not cases:
                return
            self._run_some(cases, min(end, time.monotonic() + SAVE_SECONDS))

    def _run_some(self, cases: Sequence[StoredCase], until: float) -> None:
        done = []
        for case in cases:
            done.append((case, *self._outcome(case)))
            if time.monotonic() > until:
                break
        with self._database.transaction():
            for each in done:
                self._save(*each)

    def _save(
        self, case: StoredCase, fields: dict[str, Any], results: list[Result], drawn: bool
    ) -> None:
        if not (now := self._unchanged(case)):
            return
        if now["date_source"] == "typed":  # meanwhile
            fields = {k: v for k, v in fields.items() if k not in ("date", "date_source")}
        outlined = fields["state"] == "done" and self._store.setup(case).form.has_outlines
        thumbnail = _thumbnail(results) if outlined else None
        self._store.save_results(case.id, results, drawn=drawn, thumbnail=thumbnail)
        self._store.update(case.id, offered={}, **fields)

    def _unchanged(self, case: StoredCase) -> Any:
        sql = "SELECT date_source FROM cases WHERE id = ? AND revision = ?"
        return next(iter(self._database.execute(sql, (case.id, case.revision))), None)

    def thumbnail(self, case: StoredCase) -> bytes | None:
        """A small JPEG of a result that has an outline."""
        return self._database.value("SELECT thumbnail FROM results WHERE case_id = ?", case.id)

    def _draw(self, case: StoredCase) -> None:
        """Add the pictures that a quick run left out. The saved values stay as they are."""
        sql = "SELECT NOT drawn AND lines != '[]' FROM results WHERE case_id = ?"
        if not self._database.value(sql, case.id):
            return
        again = self._results(case, draw=True)
        with self._database.transaction():
            saved = self._store.saved_results(case.id)
            if self._unchanged(case) and len(saved) == len(again):
                both = [
                    replace(old, files=new.files) for old, new in zip(saved, again, strict=True)
                ]
                self._store.save_results(case.id, both, drawn=True)

    def results(self, case: StoredCase, *, pictures: bool = False) -> list[Result]:
        """A case's results with its patient, visit and date. One not yet run is `not-run`."""
        if pictures:
            self._draw(case)
        results = self._store.saved_results(case.id, pictures=pictures)
        if not results:
            cause = f"{case.name}: not run. {case.summary or 'It is queued'}."
            bundle = self._store.setup(case).bundle
            marks = bundle.about.marks if bundle else ()
            results = [_blank(case, Refusal(cause, code="not-run"), marks)]
        return [_labelled(each, case) for each in results]


def _as_corrected(result: Result) -> Result:
    """Where annotations are a test's input, only the records know that they were changed."""
    if result.reason or not (key := outcomes_of(str(result.test)).corrected_key):
        return result
    marked: dict[str, Any] = {key: True}
    return replace(result, value_names=tuple(dict.fromkeys((*result.value_names, key))), **marked)


def _labelled(result: Result, case: StoredCase) -> Result:
    names = tuple(dict.fromkeys(("subject", "visit", *result.value_names)))
    date = case.date if case.date_source == "typed" else result.date or case.date
    return replace(result, subject=case.patient, visit=case.visit, date=date, value_names=names)


def _in_users_words(result: Result, names: Mapping[str, str], setup: Setup) -> Result:
    """With the user's name for each copy's path, and fields in place of flags."""
    result = replace(result, inputs=tuple(names.get(path, path) for path in result.inputs))
    if not (refusal := result.refusal):
        return result
    for path, name in names.items():
        refusal.cause = refusal.cause.replace(path, name)
    return replace(result, cause=refusal.cause, reason=setup.worded(refusal))
