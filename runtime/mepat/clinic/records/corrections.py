"""A person's corrections of a case, such as an outline or annotations, with each earlier state."""

import io
from collections.abc import Mapping

from mepat.clinic.records.copies import Copy
from mepat.clinic.records.store import Store, StoredCase, conflict
from mepat.core.assay import assay_of
from mepat_protocol.errors import WrongCall

ANNOTATIONS = "annotations"  # the option that takes a timeline's marks


class Corrections:
    """A correction is a set of files, each given to the run as one of the test's file options.

    Each change takes the case as the caller last saw it, and is refused if its correction has
    changed since. It queues the case to be run again, and gives the case as it is then.
    """

    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database

    def files(self, case: StoredCase) -> dict[str, Copy]:
        """The files of the correction in force, by option; empty if the result is automatic."""
        rows = self._database.execute("SELECT * FROM files WHERE correction = ?", [case.correction])
        return {row["role"]: self._store.copy_of(row) for row in rows}

    def save(self, case: StoredCase, files: Mapping[str, tuple[str, bytes]]) -> StoredCase:
        """Correct a case with a (file name, content) for each option, such as "annotations".

        Options that are not named keep their files.
        """
        assay = assay_of(case.test)
        options = {each.name for each in (*assay.own_options, *assay.files) if each.kind == "file"}
        for option in files.keys() - options:
            raise WrongCall(f"The {case.test} test has no correction '{option}'.")
        with self._database.transaction():
            store = self._store.copies.store
            new = {option: store(name, io.BytesIO(data)) for option, (name, data) in files.items()}
            return self._add(case, self.files(case) | new)

    def reset(self, case: StoredCase) -> StoredCase:
        """Go back to the automatic result. That can be undone like any correction."""
        with self._database.transaction():
            return self._add(case, {}) if self.files(case) else case

    def undo(self, case: StoredCase) -> StoredCase:
        """Go back to the state before the last correction or reset."""
        sql = "SELECT previous FROM corrections WHERE id = ?"
        return self.revert(case, self._database.value(sql, case.correction))

    def revert(self, case: StoredCase, correction: int | None) -> StoredCase:
        """Go back to any earlier value of the case's `correction`."""
        with self._database.transaction():
            now = self._store.case(case.id)
            owner = self._database.value("SELECT case_id FROM corrections WHERE id = ?", correction)
            if (now.correction, now.files) != (case.correction, case.files):
                raise conflict(f"The correction of {now.name}")
            if correction is not None and owner != case.id:
                raise WrongCall(f"{now.name} has no such correction.")
            if correction != now.correction:
                self._store.outdate(now, correction=correction)
            return self._store.case(case.id)

    def _add(self, case: StoredCase, files: Mapping[str, Copy]) -> StoredCase:
        self._store.case(case.id)  # it may have been deleted
        sql = "INSERT INTO corrections (case_id, previous) VALUES (?, ?) RETURNING id"
        correction = self._database.value(sql, case.id, case.correction)
        for option, copy in files.items():
            self._store.attach(case.id, copy, option, correction)
        return self.revert(case, correction)
