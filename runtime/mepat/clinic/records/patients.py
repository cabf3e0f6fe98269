"""Finding, renaming and deleting patients. A patient exists for as long as a case is theirs."""

import re
import unicodedata
from dataclasses import dataclass

from mepat.clinic.records.store import Store, conflict
from mepat_protocol.errors import WrongCall

LONGEST_LABEL = 200  # characters of a patient's or a visit's name


@dataclass(frozen=True)
class Patient:
    """A patient, with the number of their cases and the date of the last."""

    id: int
    name: str
    cases: int
    last_date: str | None


def tidy_label(text: object) -> str | None:
    """A patient's or a visit's name with single spaces, or None if it is empty."""
    label = " ".join(unicodedata.normalize("NFC", "" if text is None else str(text)).split())
    if len(label) > LONGEST_LABEL:
        raise WrongCall(f"A name may have {LONGEST_LABEL} characters.", "Shorten it.")
    return label.encode(errors="replace").decode() or None


def _key(name: str) -> str:
    """Names that differ only in case or in the width of their letters are one patient's."""
    return unicodedata.normalize("NFKC", name).casefold()


def same_name(one: str, other: str) -> bool:
    """Whether two names, as they were typed, are one patient's."""
    return _key(tidy_label(one) or "") == _key(tidy_label(other) or "")


def _searchable(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


class Patients:
    """The patients of one records folder."""

    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database

    def id_of(self, name: str | None) -> int | None:
        """The id of the patient of this name, who is added if new. Call it in a transaction."""
        if not (name := tidy_label(name)):
            return None
        found = self._database.value("SELECT id FROM patients WHERE key = ?", _key(name))
        insert = "INSERT INTO patients (name, key) VALUES (?, ?) RETURNING id"
        return found or self._database.value(insert, name, _key(name))

    def forget_if_unused(self, patient_id: int | None) -> None:
        """Drop a name that no case has any more, such as a mistyped one."""
        if not self._database.value("SELECT 1 FROM cases WHERE patient_id = ?", patient_id):
            self._database.execute("DELETE FROM patients WHERE id = ?", [patient_id])

    def get(self, patient_id: int) -> Patient | None:
        """The patient with this id, if there still is one."""
        rows = self._database.execute(
            "SELECT patients.id, name, count(cases.id), max(date) FROM patients LEFT JOIN cases "
            "ON patient_id = patients.id AND NOT removed WHERE patients.id = ? GROUP BY 1",
            [patient_id],
        )
        return Patient(*rows[0]) if rows else None

    def find(self, text: str = "", *, most: int = 50) -> list[Patient]:
        """Patients whose name holds every word of `text`, in any case and with any accents.

        An exact match comes first, and then the newest.
        """
        wanted = _key(tidy_label(text) or "")
        words = _searchable(wanted).split()
        with self._database.transaction(write=False):
            rows = self._database.execute("SELECT id, key FROM patients ORDER BY id DESC")
            found = [row for row in rows if all(map(_searchable(row["key"]).__contains__, words))]
            found.sort(key=lambda row: row["key"] != wanted)
            return [patient for row in found[:most] if (patient := self.get(row["id"]))]

    def namesakes(self, name: str) -> tuple[list[Patient], str]:
        """The patients whom `name` may mean, and the name to give one more person who bears it.

        Namesakes are numbered, as in "Ann Lee (2)", so that every table tells them apart.
        """
        name = tidy_label(name) or ""
        alike = re.compile(re.escape(_key(name)) + r"( \(\d+\))?")
        with self._database.transaction(write=False):
            rows = self._database.execute("SELECT id, key FROM patients ORDER BY id")
            ids = {row["key"]: row["id"] for row in rows if alike.fullmatch(row["key"])}
            found = [patient for each in ids.values() if (patient := self.get(each))]
        names = (name, *(f"{name} ({n})" for n in range(2, len(ids) + 2)))
        return found, next(each for each in names if _key(each) not in ids)

    def rename(self, patient_id: int, name: str, *, seen: str | None = None) -> None:
        """Give a patient another name. With `seen`, only if that is still their name."""
        if not (new := tidy_label(name)):
            raise WrongCall("A patient needs a name.")
        with self._database.transaction():
            patient = self.get(patient_id)
            if patient is None or seen not in (None, patient.name):
                raise conflict("That patient")
            holder = self._database.value("SELECT id FROM patients WHERE key = ?", _key(new))
            if holder not in (None, patient_id):
                remedy = "If they are one person, move the results to that name."
                raise WrongCall(f"Another patient is called {new}.", remedy)
            sql = "UPDATE patients SET name = ?, key = ? WHERE id = ?"
            self._database.execute(sql, (new, _key(new), patient_id))
            for case_id in self._store.ids("patient_id = ?", patient_id):
                self._store.update(case_id)

    def delete(self, patient_id: int) -> None:
        """Delete a patient for good, with their results, corrections and copies of inputs."""
        with self._database.transaction():
            self._store.delete("patient_id = ?", patient_id)
            self.forget_if_unused(patient_id)
        self._store.erase()
