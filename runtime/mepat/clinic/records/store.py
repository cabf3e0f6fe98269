"""A case as the records hold it, and the reading and writing of its row, files and results."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from mepat.clinic.records.bundles import Bundles, Setup
from mepat.clinic.records.copies import Copies, Copy
from mepat.clinic.records.database import Database
from mepat.core.results import Result
from mepat.core.trust import Keys
from mepat_protocol.errors import MepatError

# Waiting for a setting or a file; queued to be run; done, with a result; refused, with none.
State = Literal["waiting", "queued", "done", "refused"]
INPUT = "input"  # the role of a case's own files; a correction's have the name of their option
_AS_JSON = ("settings", "typed", "offered", "choices")
AMONG = "IN (SELECT value FROM json_each(?))"  # takes one JSON list, of any length


class Question(MepatError):
    """A change that may be a mistake. The same call with `sure=True` makes it."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause, code="are-you-sure")


def conflict(what: str) -> MepatError:
    """The error for a change that would overwrite one made elsewhere."""
    cause = f"{what} was changed in another window meanwhile, so your change was not made."
    return MepatError(
        cause, "Look at it again, and repeat it if need be.", code="changed-elsewhere"
    )


@dataclass(frozen=True)
class StoredCase:
    """One or two input files of one patient, with what they are run under."""

    id: int
    test: str
    bundle: str | None  # its digest; None if it is only measured
    files: tuple[Copy, ...]
    patient: str | None
    patient_id: int | None
    visit: str | None
    date: str | None  # YYYY-MM-DD
    date_source: Literal["typed", "file", "default"] | None
    settings: Mapping[str, Any]
    typed: Sequence[str]  # the settings that were given for this case, and not for all new files
    offered: Mapping[str, Any]  # settings to try, and to keep if they change its refusal
    choices: Mapping[str, Sequence[str]]  # by setting, what its files gave to pick from or to map
    arrival: int  # the same for files that were added together
    correction: int | None  # the one in force
    state: State
    summary: str  # its result, or what it waits for, in a few words
    listed: bool  # on the worklist
    removed: bool
    revision: int  # rises whenever its results become outdated
    changed: int  # the records' clock at its last change

    @property
    def under(self) -> str:
        """The key of its setup."""
        return self.bundle or self.test

    @property
    def name(self) -> str:
        """Its files, as a message names them."""
        return " + ".join(each.name for each in self.files)


class Store:
    """What every part of the records works on. Its writers are called inside a transaction."""

    def __init__(self, folder: Path, trust: Keys) -> None:
        self.database = Database(folder)
        self.copies = Copies(folder, self.database)
        self.bundles = Bundles(folder, self.database, trust)

    def setup(self, case: StoredCase) -> Setup:
        """What the case is run under."""
        return self.bundles.setup(case.under)

    def ids(self, condition: str, *values: Any) -> list[int]:
        """The cases that meet an SQL condition, oldest first."""
        sql = f"SELECT id FROM cases WHERE {condition} ORDER BY id"
        return [row[0] for row in self.database.execute(sql, values)]

    def cases(self, ids: Iterable[int]) -> list[StoredCase]:
        """The cases with these ids, in that order. One that no longer exists is an error."""
        ids = list(dict.fromkeys(ids))
        files: dict[int, list[Copy]] = {each: [] for each in ids}
        with self.database.transaction(write=False):
            rows = self.database.execute(
                "SELECT cases.*, name AS patient FROM cases LEFT JOIN patients "
                f"ON patients.id = patient_id WHERE cases.id {AMONG}",
                [json.dumps(ids)],
            )
            sql = (
                f"SELECT * FROM files WHERE case_id {AMONG} AND +correction IS NULL ORDER BY rowid"
            )
            for row in self.database.execute(sql, [json.dumps(ids)]):
                files[row["case_id"]].append(self.copy_of(row))
        if len(rows) < len(ids):
            raise conflict("That row")
        found = {}
        for row in map(dict, rows):
            row |= {name: json.loads(row[name]) for name in _AS_JSON}
            row |= {name: bool(row[name]) for name in ("listed", "removed")}
            found[row["id"]] = StoredCase(**row, files=tuple(files[row["id"]]))
        return [found[each] for each in ids]

    def case(self, case_id: int) -> StoredCase:
        """The case with this id."""
        return self.cases([case_id])[0]

    def copy_of(self, row: Mapping[str, str]) -> Copy:
        """The copy that a row of the table of files names."""
        return Copy(row["name"], self.copies.folder / row["copy"])

    def insert(self, setup: Setup, files: Sequence[Copy], **columns: Any) -> int:
        """A new case's id. `columns` are fields of StoredCase, with `arrival` among them."""
        sql = "INSERT INTO cases (test, bundle, arrival) VALUES (?, ?, ?) RETURNING id"
        digest = setup.bundle and setup.bundle.digest
        case_id = self.database.value(sql, setup.test, digest, columns["arrival"])
        for copy in files:
            self.attach(case_id, copy)
        self.update(case_id, **columns)
        return case_id

    def attach(
        self, case_id: int, copy: Copy, role: str = INPUT, correction: int | None = None
    ) -> None:
        """Give a case one more input, or one of its corrections a file."""
        values = case_id, correction, role, copy.name, copy.key
        self.database.execute("INSERT INTO files VALUES (?, ?, ?, ?, ?)", values)

    def update(self, case_id: int, **columns: Any) -> None:
        """Set fields of a case, and note when it changed."""
        columns |= {name: json.dumps(columns[name]) for name in _AS_JSON if name in columns}
        columns["changed"] = self.database.tick()
        assignments = ", ".join(f"{name} = :{name}" for name in columns)
        sql = f"UPDATE cases SET {assignments} WHERE id = :id"
        self.database.execute(sql, columns | {"id": case_id})

    def outdate(self, case: StoredCase, **columns: Any) -> None:
        """Set fields that the case's results rest on, drop those, and queue it to be run."""
        self.database.execute("DELETE FROM results WHERE case_id = ?", [case.id])
        columns = {"state": "queued", "summary": "", "offered": {}, **columns}
        self.update(case.id, revision=case.revision + 1, **columns)

    def delete(self, condition: str, *values: Any) -> None:
        """Delete the cases that meet an SQL condition. Call `erase` after the transaction."""
        self.database.execute(f"DELETE FROM cases WHERE {condition}", values)
        self.database.set_note("to erase", self.database.tick())

    def erase(self) -> None:
        """Leave no trace of deleted cases, in the copies or in the database's file."""
        if asked := self.database.note("to erase"):
            self.copies.sweep()
            self.database.execute("VACUUM")  # a row that moved between pages leaves a stale copy
            sql = "DELETE FROM notes WHERE name = 'to erase' AND value = ?"
            self.database.execute(sql, [json.dumps(asked)])

    def save_results(
        self,
        case_id: int,
        results: Sequence[Result],
        *,
        drawn: bool,
        thumbnail: bytes | None = None,
    ) -> None:
        """Keep a case's results in place of any others, with their pictures if `drawn`."""
        lines = json.dumps([each.as_dict() | {"remedy": each.remedy} for each in results])
        self.database.execute("DELETE FROM results WHERE case_id = ?", [case_id])
        values = case_id, lines, drawn, thumbnail
        self.database.execute("INSERT INTO results VALUES (?, ?, ?, ?)", values)
        for part, result in enumerate(results):
            for picture in result.files.get("pictures", {}).items():
                sql = "INSERT INTO pictures VALUES (?, ?, ?, ?)"
                self.database.execute(sql, (case_id, part, *picture))

    def saved_results(self, case_id: int, *, pictures: bool = False) -> list[Result]:
        """A case's results as they were run, with no patient or visit; none if it has not run."""
        with self.database.transaction(write=False):
            lines = self.database.value("SELECT lines FROM results WHERE case_id = ?", case_id)
            results = [Result.from_dict(line) for line in json.loads(lines or "[]")]
            if not pictures:
                return results
            sql = "SELECT name, content FROM pictures WHERE case_id = ? AND part = ? ORDER BY rowid"
            drawn = [dict(self.database.execute(sql, (case_id, n))) for n in range(len(results))]
        return [replace(r, files={"pictures": own}) for r, own in zip(results, drawn, strict=True)]
