"""A records folder as the Python API opens it."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Self

from mepat.batches.tables import Results
from mepat.clinic.records import exports
from mepat.clinic.records.cases import Cases
from mepat.clinic.records.corrections import Corrections
from mepat.clinic.records.database import FILE_NAME
from mepat.clinic.records.history import DayTables, Finished, Series, day_tables, history
from mepat.clinic.records.pairing import Pairing
from mepat.clinic.records.patients import Patients
from mepat.clinic.records.running import Runner
from mepat.clinic.records.store import Store, StoredCase
from mepat.clinic.records.timelines import Timelines
from mepat.core.files import cannot_write
from mepat.core.options import AnyPath
from mepat.core.results import Result
from mepat.core.trust import Keys
from mepat_protocol.errors import MepatError

TEMPORARY = "mepat-temporary-"
IN_USE = "in-use"  # a file in a temporary folder, locked for as long as its program lives
CLUTTER = {".DS_Store", "desktop.ini", "Thumbs.db"}


class Records:
    """A clinic's patients, visits, results and corrections, with copies of inputs and bundles.

    `folder` is made if it is new. With None, a temporary one is used, and deleted by `close`.
    With `trust`, only bundles signed by one of those keys are used.
    """

    def __init__(self, folder: AnyPath | None = None, *, trust: Keys = ()) -> None:
        self.temporary = folder is None
        with ExitStack() as stack:
            self.folder = _temporary(stack) if folder is None else _own(Path(folder))
            self._store = store = Store(self.folder, trust)
            stack.callback(store.database.close)
            store.erase()  # a deletion may have been cut short
            self._stack = stack.pop_all()
        self.database, self.bundles = store.database, store.bundles
        self.patients = Patients(store)
        self.cases = Cases(store, self.patients)
        self.pairing = Pairing(store)
        self.corrections = Corrections(store)
        self.runner = Runner(store, self.corrections)
        self.timelines = Timelines(store, self.runner, self.corrections)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the folder. Nothing is left to save."""
        self._stack.close()

    def finished(self, ids: Iterable[int], *, pictures: bool = False) -> list[Finished]:
        """Each case with its setup and its results, once those that were queued have been run."""
        ids = list(ids)
        self.runner.run(ids)
        return [
            (case, self._store.setup(case), self.runner.results(case, pictures=pictures))
            for case in self.cases.get(ids)
        ]

    def results(self, ids: Iterable[int]) -> Results[Result]:
        """The cases' results, as `run` gives them, each with its subject, visit and date."""
        return Results(result for *_, results in self.finished(ids) for result in results)

    def history(self, patient: int) -> list[Series]:
        """A patient's results by visit, with the change between visits."""
        return history(self.finished(self.cases.ids(patient=patient)))

    def by_day(self, ids: Iterable[int]) -> DayTables:
        """The table by day of each patient among the cases, and why any case is left out."""
        return day_tables(self.finished(ids))

    def day_of(self, case: StoredCase) -> DayTables:
        """The rows of a case's own day, from all of its patient's cases that have been run."""
        ids = [case.id]
        if case.patient_id and case.date:  # a recording may run into the day from the one before
            near = "patient_id = ? AND NOT removed AND state != 'queued' AND bundle IS ? AND "
            near += "date BETWEEN date(?, '-1 day') AND ?"
            ids = self._store.ids(near, case.patient_id, case.bundle, case.date, case.date)
        tables = self.by_day(ids)
        return DayTables([row for row in tables.rows if row["day"] == case.date], tables.left_out)

    def export(self, kind: str, ids: Iterable[int]) -> exports.Export:
        """The cases as a "report", "csv", "xlsx" or "fhir" file, or everything as a "zip"."""
        finished = self.finished(ids, pictures=kind in exports.WITH_PICTURES)
        return exports.export(kind, finished, self.corrections.files)


def _own(folder: Path) -> Path:
    """The folder, made if need be. One with other files is refused, since copies get deleted."""
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        names = {each.name for each in folder.iterdir()} - CLUTTER
    except OSError as error:
        raise cannot_write(folder, error) from error
    if names and FILE_NAME not in names:
        remedy = f"Choose a new or empty folder, such as {folder / 'mepat-records'}."
        raise MepatError(f"{folder} holds other files, and no records.", remedy, code="bad-records")
    return folder


def _locked(path: Path) -> sqlite3.Connection:
    """SQLite's lock is the same on every system, and ends with its program."""
    connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def delete_abandoned() -> None:
    """Delete the temporary folders of programs that were killed."""
    for records in Path(tempfile.gettempdir()).glob(f"{TEMPORARY}*/{FILE_NAME}"):
        with suppress(sqlite3.Error, OSError):  # in use, or another user's
            _locked(records.with_name(IN_USE)).close()
            shutil.rmtree(records.parent)


def _temporary(stack: ExitStack) -> Path:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=TEMPORARY)))
    stack.enter_context(closing(_locked(folder / IN_USE)))
    return folder
