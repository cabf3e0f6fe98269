"""Adding files to the records, and changing, removing and restoring their cases."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO

from mepat.clinic.records.bundles import PERSON, Setup
from mepat.clinic.records.copies import Copy
from mepat.clinic.records.dates import checked_date, named_dates
from mepat.clinic.records.pairing import grouped_by_name
from mepat.clinic.records.patients import Patients, same_name, tidy_label
from mepat.clinic.records.running import ASKING, without_empty
from mepat.clinic.records.store import AMONG, Question, Store, StoredCase, conflict
from mepat.core.cases import files_in
from mepat.core.options import AnyPath
from mepat.core.pipeline import pipeline_of
from mepat.documents.wording import listed
from mepat_protocol.errors import Refusal

NewFile = AnyPath | tuple[str, BinaryIO]  # a file or a folder, or a name with an open file
LABELS = ("patient", "visit", "date")


def _named(files: Iterable[NewFile], test: str) -> Iterator[tuple[str, Path | BinaryIO]]:
    for each in files:
        if isinstance(each, tuple):
            yield each
        elif (path := Path(each)).is_dir():
            for found in map(Path, files_in(str(path), pipeline_of(test).takes)):
                yield PurePosixPath(path.name, *found.relative_to(path).parts).as_posix(), found
        else:
            yield path.name, path


def _dated(files: Sequence[Copy], default: str | None) -> dict[str, str | None]:
    """A date in a name goes before the default, and one that reads two ways is left to ask."""
    named = named_dates(each.name for each in files)
    if len(named) == 1:
        return {"date": named[0], "date_source": "file"}
    if named or not default:
        return {"date": None, "date_source": None}
    return {"date": default, "date_source": "default"}


def _merged(old: Any, new: Any) -> Any:
    """A setting of pairs, such as labels, keeps those that `new` does not name."""
    if isinstance(old, Mapping | None) and isinstance(new, Mapping):
        return {own: meaning for own, meaning in {**(old or {}), **new}.items() if meaning}
    return new


def _check_one_owner(cases: Sequence[StoredCase], new: str) -> None:
    """A name for a whole list must not take an earlier patient's results along unasked."""
    owners = dict.fromkeys(case.patient for case in cases)
    others = [name for name in owners if name and not same_name(name, new)]
    if others and len(owners) > 1:
        raise Question(f"Some of these rows belong to {listed(others)}. Give them all to {new}?")


class Cases:
    """Every change is saved, whole or not at all, before its method returns."""

    def __init__(self, store: Store, patients: Patients) -> None:
        self._store, self._database, self._patients = store, store.database, patients

    def get(self, ids: Iterable[int]) -> list[StoredCase]:
        """The cases with these ids."""
        return self._store.cases(ids)

    def ids(self, *, patient: int | None = None, removed: bool = False) -> list[int]:
        """The cases on the worklist, or else a patient's, or else the removed; oldest first."""
        if patient is not None:
            return self._store.ids("patient_id = ? AND removed = ?", patient, removed)
        return self._store.ids("removed" if removed else "removed = 0 AND listed = 1")

    def changed_since(self, ids: Sequence[int], clock: int) -> list[StoredCase]:
        """Those of the cases that changed after the records' `clock` had this value."""
        return self.get(self._store.ids(f"id {AMONG} AND changed > ?", json.dumps(ids), clock))

    def add(
        self,
        under: str,
        files: Iterable[NewFile],
        *,
        patient: str | None = None,
        visit: str | None = None,
        date: str | None = None,
        **settings: Any,
    ) -> list[int]:
        """Copy files in, and queue their cases. Gives the new ids.

        `under` is a kept bundle's digest, or a test's name to measure with no bundle. `date` is
        for files that have none of their own. A file that is here already is left out.
        """
        setup = self._store.bundles.setup(under)
        settings, date = (
            without_empty(setup.checked(settings, keep_faulty=True)),
            checked_date(date),
        )
        with self._database.transaction():
            copies = dict.fromkeys(self._copy(*each, setup) for each in _named(files, setup.test))
            fresh = [each for each in copies if not self.holder(under, each)]
            if not fresh:
                return []
            shared = {
                "patient_id": self._patients.id_of(patient),
                "visit": tidy_label(visit),
                "settings": settings,
                "arrival": self._database.tick(),
            }
            groups = grouped_by_name(setup, fresh, settings)
            return [self._store.insert(setup, g, **shared, **_dated(g, date)) for g in groups]

    def _copy(self, name: str, source: Path | BinaryIO, setup: Setup) -> Copy:
        with ExitStack() as stack:
            try:
                file = (
                    stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
                )
            except OSError as error:
                cause = f"{source}: cannot be read ({error.strerror})."
                raise Refusal(cause, "Check the file.", code="unreadable-file") from error
            if file.seek(0, os.SEEK_END) > setup.form.most_bytes:
                cause = f"{name}: over the limit of {setup.form.most_bytes / 1e6:,.0f} MB."
                raise Refusal(cause, "Split it.", code="over-limit")
            return self._store.copies.store(name.encode(errors="replace").decode(), file)

    def holder(self, under: str, copy: Copy) -> int | None:
        """The case that has this file under that setup. A file of several people has none."""
        return self._database.value(
            "SELECT id FROM files JOIN cases ON id = case_id WHERE copy = ? AND name = ? "
            "AND +files.correction IS NULL AND NOT removed AND coalesce(bundle, test) = ? "
            f"AND json_extract(settings, '$.{PERSON.name}') IS NULL",
            copy.key,
            copy.name,
            under,
        )

    def edit(
        self,
        ids: Sequence[int],
        changes: Mapping[str, Any],
        *,
        seen: Mapping[int, Mapping[str, Any]] | None = None,
        sure: bool = False,
    ) -> None:
        """Set the `patient`, `visit`, `date` or settings of cases. None or "" clears one.

        `seen` holds, by id, the values that the caller is replacing: nothing is changed if one
        has since been set to something else. Unless `sure`, one date for files that state
        different ones raises Question, as does one patient for cases that were kept apart.
        """
        with self._database.transaction():
            cases = self._store.cases(ids)
            own = {case.date for case in cases if case.date_source == "file"}
            if changes.get("date") and len(own) > 1 and not sure:
                raise Question(f"These files state {len(own)} different dates. Give them all one?")
            if changes.get("patient") and not sure:
                _check_one_owner(cases, changes["patient"])
            for case in cases:
                self._edit(case, changes, (seen or {}).get(case.id, {}))

    def _edit(self, case: StoredCase, changes: Mapping[str, Any], seen: Mapping[str, Any]) -> None:
        now = {**case.settings, **{name: getattr(case, name) for name in LABELS}}
        for name in seen.keys() & changes.keys():
            if now.get(name) not in (seen[name], changes[name]):
                raise conflict(case.name)
        columns: dict[str, Any] = {}
        if "patient" in changes:
            columns["patient_id"] = self._patients.id_of(changes["patient"])
        if "visit" in changes:
            columns["visit"] = tidy_label(changes["visit"])
        outdated = False
        if "date" in changes:
            typed = checked_date(changes["date"])
            columns |= (
                {"date": typed, "date_source": "typed"} if typed else _dated(case.files, None)
            )
            setup = self._store.setup(case)
            outdated = not typed or bool(setup.date_options) or setup.checks_date
        if given := {k: _merged(now.get(k), v) for k, v in changes.items() if k not in LABELS}:
            settings = without_empty({**case.settings, **self._store.setup(case).checked(given)})
            columns |= {"settings": settings, "typed": sorted({*case.typed, *given} & {*settings})}
            outdated |= settings != case.settings
        if outdated:
            self._store.outdate(case, **columns)
        else:
            self._store.update(case.id, **columns)
        self._patients.forget_if_unused(case.patient_id)
        if columns.get("patient_id", 0) is None:
            self._store.update(case.id, listed=True)  # or it could not be found again

    def offer(self, under: str, settings: Mapping[str, Any]) -> None:
        """Keep settings for new files, and try them on the worklist's cases that have no result.

        A waiting case takes those that it lacks. A refused one takes them only if they change
        its refusal. A setting that was typed for one case stays.
        """
        checked = self._store.bundles.setup(under).checked(settings)
        with self._database.transaction():
            self._database.set_note(f"defaults {under}", self.defaults(under) | checked)
            stuck = (
                "(state IN ('waiting', 'refused') OR offered != '{}') AND NOT removed AND listed"
            )
            for case in self.get(self._store.ids(f"{stuck} AND coalesce(bundle, test) = ?", under)):
                kept = case.settings if case.state == "waiting" else case.typed
                if offered := {name: v for name, v in checked.items() if name not in kept}:
                    offered = {**case.offered, **offered}
                    revision = case.revision + 1
                    self._store.update(case.id, offered=offered, state="queued", revision=revision)

    def defaults(self, under: str) -> dict[str, Any]:
        """The settings that were last offered for new files."""
        return without_empty(self._database.note(f"defaults {under}", {}))

    def run_again(self, ids: Sequence[int]) -> None:
        """Queue cases as they are, as after a missing library has been installed."""
        with self._database.transaction():
            for case in self._store.cases(ids):
                self._store.outdate(case)

    def _set(self, ids: Sequence[int], **columns: Any) -> None:
        with self._database.transaction():
            for case in self._store.cases(ids):
                self._store.update(case.id, **columns)

    def remove(self, ids: Sequence[int]) -> None:
        """Take cases out of every list, history and export, until they are restored."""
        self._set(ids, removed=True)

    def restore(self, ids: Sequence[int]) -> None:
        """Undo a removal."""
        self._set(ids, removed=False)

    def file_away(self) -> int:
        """Clear the worklist of finished cases that have a patient. Gives their number."""
        finished = "listed AND NOT removed AND patient_id AND state IN ('done', 'refused')"
        with self._database.transaction():
            self._set(ids := self._store.ids(f"{finished} AND summary != ?", ASKING), listed=False)
        return len(ids)

    def delete_removed(self, ids: Sequence[int]) -> None:
        """Delete for good those of the cases that have been removed, with their copies."""
        with self._database.transaction():
            patients = {case.patient_id for case in self._store.cases(ids)}
            self._store.delete(f"removed AND id {AMONG}", json.dumps(ids))
            for patient in patients:
                self._patients.forget_if_unused(patient)
        self._store.erase()
