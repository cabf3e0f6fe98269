"""The records' SQLite file: its versioned schema, and transactions that are saved at once."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mepat_protocol.errors import MepatError

FILE_NAME = "records.sqlite"
APPLICATION_ID = 0x4D455041  # "MEPA"
WAIT_SECONDS = 60  # for another program that is writing

# Entry n takes the schema from version n to n + 1. A released entry never changes.
MIGRATIONS = (
    """
    CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE bundles (digest TEXT PRIMARY KEY, test TEXT NOT NULL, title TEXT NOT NULL);
    CREATE TABLE patients (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE
    );
    CREATE TABLE cases (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        test TEXT NOT NULL,
        bundle TEXT REFERENCES bundles,
        patient_id INTEGER REFERENCES patients ON DELETE CASCADE,
        visit TEXT,
        date TEXT,
        date_source TEXT,
        settings TEXT NOT NULL DEFAULT '{}',
        typed TEXT NOT NULL DEFAULT '[]',
        offered TEXT NOT NULL DEFAULT '{}',
        choices TEXT NOT NULL DEFAULT '{}',
        arrival INTEGER NOT NULL,
        correction INTEGER,
        state TEXT NOT NULL DEFAULT 'queued',
        summary TEXT NOT NULL DEFAULT '',
        listed INTEGER NOT NULL DEFAULT 1,
        removed INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0,
        changed INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX cases_by_patient ON cases (patient_id, removed, date);
    CREATE INDEX cases_by_state ON cases (state, removed);
    CREATE INDEX cases_by_place ON cases (removed, listed);
    CREATE TABLE corrections (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
        previous INTEGER,
        made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
    );
    CREATE INDEX corrections_by_case ON corrections (case_id);
    CREATE TABLE files (
        case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
        correction INTEGER REFERENCES corrections ON DELETE CASCADE,
        role TEXT NOT NULL,
        name TEXT NOT NULL,
        copy TEXT NOT NULL
    );
    CREATE INDEX files_by_case ON files (case_id);
    CREATE INDEX files_by_correction ON files (correction);
    CREATE INDEX files_by_copy ON files (copy);
    CREATE TABLE results (
        case_id INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
        lines TEXT NOT NULL,
        drawn INTEGER NOT NULL,
        thumbnail BLOB
    );
    CREATE TABLE pictures (
        case_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
        part INTEGER NOT NULL,
        name TEXT NOT NULL,
        content BLOB NOT NULL
    );
    CREATE INDEX pictures_by_case ON pictures (case_id);
    """,
)


class Database:
    """One connection, shared by threads. Other programs may have the file open too.

    The journal is SQLite's default, so between changes the one file holds everything, and a copy
    of it is whole.
    """

    def __init__(self, folder: Path) -> None:
        self.path, self._lock = folder / FILE_NAME, threading.RLock()
        with self._explaining():
            self._connection = sqlite3.connect(
                self.path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        self._connection.row_factory = sqlite3.Row
        try:
            for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = FULL"):
                self.execute(f"PRAGMA {pragma}")
            if self._version() < len(MIGRATIONS):
                self._migrate()
        except MepatError:
            self.close()
            raise

    def _version(self) -> int:
        version, owner = (self.value(f"PRAGMA {n}") for n in ("user_version", "application_id"))
        if owner != APPLICATION_ID and self.value("SELECT count(*) FROM sqlite_master"):
            cause = f"{self.path} is another program's file."
            raise MepatError(cause, "Choose another folder.", code="bad-records")
        if version > len(MIGRATIONS):
            cause = f"{self.path} was written by a newer mepat."
            raise MepatError(cause, "Upgrade mepat to open it.", code="bad-records")
        return version

    def _migrate(self) -> None:
        with self.transaction():
            for statement in ";".join(MIGRATIONS[self._version() :]).split(";"):
                self.execute(statement)
            self.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if type(error) not in (sqlite3.DatabaseError, sqlite3.OperationalError):
                raise
            remedy = "Check that the disk is there, writable and not full, or open a backup."
            cause = f"{self.path} cannot be used ({error})."
            raise MepatError(cause, remedy, code="bad-records") from error

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All of the block's changes are on the disk when it ends, or none is. Blocks may nest."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self.execute("COMMIT")
            finally:
                self._connection.rollback()

    def execute(self, sql: str, values: Sequence[Any] | Mapping[str, Any] = ()) -> list[Any]:
        """The rows of one statement."""
        with self._lock, self._explaining():
            return self._connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: Any) -> Any:
        """The first cell that a statement gives, or None."""
        rows = self.execute(sql, values)
        return rows[0][0] if rows else None

    def note(self, name: str, default: Any = None) -> Any:
        """A small value that belongs to no case, such as the bundle last used."""
        text = self.value("SELECT value FROM notes WHERE name = ?", name)
        return default if text is None else json.loads(text)

    def set_note(self, name: str, value: Any) -> None:
        """Save a value, in JSON's types, for `note`."""
        self.execute("REPLACE INTO notes VALUES (?, ?)", (name, json.dumps(value)))

    def tick(self) -> int:
        """A number higher than any before it, which orders changes. Call it in a transaction."""
        self.set_note("clock", now := self.note("clock", 0) + 1)
        return now

    def close(self) -> None:
        """Let go of the file."""
        with self._lock:
            self._connection.close()
