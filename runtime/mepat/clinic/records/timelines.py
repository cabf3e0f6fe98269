"""A case's timeline, and a person's changes to its marks, which are kept as annotations."""

import csv
import io
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path, PurePosixPath

from mepat.clinic.records.copies import file_name
from mepat.clinic.records.corrections import ANNOTATIONS, Corrections
from mepat.clinic.records.running import Runner
from mepat.clinic.records.store import Store, StoredCase
from mepat.clinic.views.tracks import SET_ASIDE, Mark, Timeline
from mepat.core.engine import found_in
from mepat.readers.annotations import read_events
from mepat.readers.annotations.events import Clock
from mepat_protocol.errors import MepatError, Refusal, WrongCall

KEPT = 2  # timelines in memory, since each holds a whole recording


class Timelines:
    """Reading a day takes seconds, so the last timelines stay in memory."""

    def __init__(self, store: Store, runner: Runner, corrections: Corrections) -> None:
        self._store, self._runner, self._corrections = store, runner, corrections
        self._kept: list[tuple[object, Timeline]] = []

    def kept(self, case: StoredCase) -> Timeline | None:
        """The case's timeline, if it is in memory."""
        return next((each for key, each in self._kept if key == _key(case)), None)

    def of(self, case: StoredCase) -> Timeline:
        """The case's timeline, with its correction. MepatError says why it has none."""
        copy = self._corrections.files(case).get(ANNOTATIONS)
        return self.kept(case) or self._keep(case, self._read(case, copy.path if copy else None))

    def correct(self, case: StoredCase, marks: Sequence[Mark]) -> StoredCase:
        """Put `marks` in place of all the case's own. Marks that its test refuses are not saved."""
        before = self.of(case)
        _check(marks, before)
        content = annotation_file(marks, before.clock)
        name = f"{PurePosixPath(file_name(case.files[0].name)).stem}.corrected.csv"
        with tempfile.TemporaryDirectory(prefix="mepat-") as folder:
            (path := Path(folder, "corrected.csv")).write_bytes(content)
            try:
                after = self._read(case, path)
            except MepatError as error:
                cause = f"That change was not made: {error.cause.removeprefix(f'{path}: ')}"
                raise MepatError(cause, code=error.code) from error
        saved = self._corrections.save(case, {ANNOTATIONS: (name, content)})
        self._keep(saved, after)
        return saved

    def _keep(self, case: StoredCase, timeline: Timeline) -> Timeline:
        self._kept = [(_key(case), timeline), *self._kept[: KEPT - 1]]
        return timeline

    def _read(self, case: StoredCase, annotations: Path | None) -> Timeline:
        setup = self._store.setup(case)
        job = self._runner.engine_case(case, annotations)
        found = found_in(job, setup.bundle or case.test)
        shown = [(units, None if isinstance(each, Refusal) else each) for units, each in found]
        timeline = setup.view.timeline(job, shown, setup.bundle)
        events = read_events(annotations) if annotations else []
        aside = [Mark(e.start, e.end, e.label, SET_ASIDE.lane) for e in events]
        marks = [*timeline.marks, *(each for each in aside if each.label == SET_ASIDE.name)]
        marks.sort(key=lambda mark: mark.start)
        return replace(timeline, labels=[*timeline.labels, SET_ASIDE], marks=marks)


def _key(case: StoredCase) -> object:
    return case.id, case.under, case.files, case.revision, case.correction


def _check(marks: Sequence[Mark], timeline: Timeline) -> None:
    labels = {each.name: each for each in timeline.labels}
    for mark in marks:
        if mark.label not in labels:
            raise WrongCall(f"There is no label '{mark.label}' here.")
        if not timeline.start - 0.001 <= mark.start <= mark.end <= timeline.end + 0.001:
            raise WrongCall("A mark must lie on the timeline, and end after it starts.")
    bouts = sorted((each.start, each.end) for each in marks if labels[each.label].counted)
    if any(end > start + 0.001 for (_, end), (start, _) in pairwise(bouts)):
        raise WrongCall("That change was not made: two bouts would overlap.", "Shorten one first.")


def annotation_file(marks: Sequence[Mark], clock: Clock) -> bytes:
    """The marks as a CSV file that `run --annotations` reads."""

    def written(seconds: float) -> str:
        if clock == "elapsed":
            return f"{seconds:.4f}"
        moment = datetime.fromtimestamp(seconds, UTC)
        return (moment.replace(tzinfo=None) if clock == "local" else moment).isoformat()

    table = csv.writer(text := io.StringIO())
    table.writerow(["start", "end", "label", "chews"])
    for mark in sorted(marks, key=lambda each: each.start):
        table.writerow([written(mark.start), written(mark.end), mark.label, mark.chews])
    return text.getvalue().encode()
