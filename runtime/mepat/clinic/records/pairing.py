"""Which two files make one case. No pair may join what belongs to two patients."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from mepat.clinic.records.bundles import Setup
from mepat.clinic.records.copies import Copy
from mepat.clinic.records.store import Question, Store, StoredCase, conflict
from mepat_protocol.errors import Refusal, WrongCall

MOST_PARTNERS = 1000  # the newest cases among which a second file is looked for
MOST_LISTED = 10  # pairs in one question
_WORD = re.compile(r"[^\W\d_]{2,}")


def lacks_file(setup: Setup, files: Sequence[Copy], settings: Mapping[str, Any]) -> bool:
    """Whether a case has room for a second file."""
    form = setup.form
    return bool(form.second) and len(files) == 1 and not settings.get(form.alone_field or "")


def grouped_by_name(
    setup: Setup, files: Sequence[Copy], settings: Mapping[str, Any]
) -> list[tuple[Copy, ...]]:
    """Files that arrived together, as cases: those that their names pair, and the rest alone.

    Files that arrive apart are never paired unasked, since two patients' may be named alike.
    """
    groups: dict[Copy, tuple[Copy, ...]] = {each: (each,) for each in files}
    names = [each.name for each in files]
    if lacks_file(setup, files[:1], settings) and len(set(names)) == len(names):
        named = dict(zip(names, files, strict=True))
        for pair in setup.view.pairs(names, setup.bundle):
            first, second = (named[name] for name in pair)
            if not _fault_of_files(setup, first, second):
                groups[first] = _in_order(setup, first, second)
                del groups[second]
    return list(groups.values())


def _in_order(setup: Setup, first: Copy, second: Copy) -> tuple[Copy, Copy]:
    return (second, first) if setup.view.second_first(first.path, second.path) else (first, second)


def _fault_of_files(setup: Setup, first: Copy, second: Copy) -> str | None:
    if first.content_id == second.content_id:
        return "they are copies of one file"
    return setup.view.pair_fault(first.path, second.path)


def _fault(setup: Setup, first: StoredCase, second: StoredCase) -> str | None:
    """Why two cases can never be one."""
    if first.under != second.under:
        return "they were added under different bundles"
    facts = {
        "patients": (first.patient, second.patient),
        "visits": (first.visit, second.visit),
        "dates": tuple(each.date_source != "default" and each.date for each in (first, second)),
    }
    for field in setup.form.fields:
        values = first.settings.get(field.name), second.settings.get(field.name)
        facts[f"values for “{field.label}”"] = values
    for what, (one, other) in facts.items():
        if one and other and one != other:
            return f"they have different {what} ({one} and {other})"
    return _fault_of_files(setup, *first.files, *second.files)


def _doubt_about_names(setup: Setup, first: str, second: str) -> str | None:
    one, other = PurePosixPath(first), PurePosixPath(second)
    if doubt := setup.view.pair_doubt(first, second):
        return doubt
    apart = one.parent != other.parent and one.stem != other.stem
    return "they come from different folders" if apart else None


def _doubt_about_patient(first: StoredCase, second: StoredCase) -> str | None:
    if first.patient != second.patient:
        return f"only one of them is named, as {first.patient or second.patient}"
    if first.patient is not None:
        return None
    one, other = PurePosixPath(first.name), PurePosixPath(second.name)
    if first.arrival != second.arrival:
        return "they were added at different times, and name no patient"
    if one.parent != other.parent:
        return "they come from different folders, and name no patient"
    if _WORD.findall(one.stem.casefold()) != _WORD.findall(other.stem.casefold()):
        return "they are named differently, and may be two patients’"
    return None


class Pairing:
    """Joining two cases of one file each, and parting them again."""

    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database

    def partners(self, case: StoredCase) -> list[StoredCase]:
        """The same bundle's other cases that lack a file; first any that its name pairs with."""
        setup = self._store.setup(case)
        if case.removed or not lacks_file(setup, case.files, case.settings):
            return []
        condition = "(listed OR patient_id = ?) AND NOT removed AND coalesce(bundle, test) = ?"
        ids = self._store.ids(condition, case.patient_id, case.under)
        found = self._store.cases(ids[-MOST_PARTNERS:])
        others = [c for c in found if c.id != case.id and lacks_file(setup, c.files, c.settings)]

        def named_alike(other: StoredCase) -> bool:
            return bool(setup.view.pairs([case.name, other.name], setup.bundle))

        return sorted(others, key=lambda other: not named_alike(other))

    def pair(self, ids: Sequence[int], *, sure: bool = False) -> list[int]:
        """Join the first case with the second, the third with the fourth, and so on: all or none.

        Gives the joined cases' ids. Raises Refusal for a pair that cannot be, such as one of two
        patients, and unless `sure`, Question for one that may be a mistake.
        """
        if len(ids) % 2 or len(set(ids)) < len(ids):
            cause = "An odd number of files cannot be paired in order."
            raise Refusal(cause, "Add the missing file, or remove one.", code="not-a-pair")
        with self._database.transaction():
            cases = self._store.cases(ids)
            pairs = list(zip(cases[::2], cases[1::2], strict=True))
            doubts = [doubt for each in pairs if (doubt := self._checked(*each, len(pairs) > 1))]
            if doubts and not sure:
                more = [f"… and {len(doubts) - MOST_LISTED} more."] * (len(doubts) > MOST_LISTED)
                asked = "Pair them only if each pair is from one test of one patient."
                raise Question("\n".join([*doubts[:MOST_LISTED], *more, asked]))
            for each in pairs:
                self._join(*each)
        return [first.id for first, _ in pairs]

    def _checked(self, first: StoredCase, second: StoredCase, among_many: bool) -> str | None:
        """The doubt about a pair, if any. A fault is raised."""
        setup, both = self._store.setup(first), f"{first.name} and {second.name}"
        for case in (first, second):
            if case.removed or len(case.files) > 1:
                raise conflict(case.name)
        if not lacks_file(setup, first.files, {**first.settings, **second.settings}):
            raise WrongCall(f"{first.name} takes no second file.")
        if fault := _fault(setup, first, second):
            remedy = "Correct that, or choose another file."
            raise Refusal(f"{both} cannot be paired: {fault}.", remedy, code="not-a-pair")
        doubt = _doubt_about_names(setup, first.name, second.name)
        if doubt and among_many:  # one missing file shifts every later pair
            cause = f"In this order {both} would be paired, but {doubt}."
            raise Refusal(
                cause, "Add the missing file, or pair them one by one.", code="not-a-pair"
            )
        doubts = [each for each in (doubt, _doubt_about_patient(first, second)) if each]
        if first.correction or second.correction:
            doubts.append("their corrections will be lost")
        return f"{both}: {'; '.join(doubts)}." if doubts else None

    def _set_files(self, case: StoredCase, files: Sequence[Copy], **columns: Any) -> None:
        """Corrections were made on the old files, and go with them."""
        for table in ("files", "corrections"):
            self._database.execute(f"DELETE FROM {table} WHERE case_id = ?", [case.id])
        for copy in files:
            self._store.attach(case.id, copy)
        self._store.outdate(case, correction=None, choices={}, **columns)

    def _join(self, first: StoredCase, second: StoredCase) -> None:
        rank = (None, "default", "file", "typed").index
        dated = max(first, second, key=lambda each: rank(each.date_source))
        self._database.execute("DELETE FROM cases WHERE id = ?", [second.id])
        self._set_files(
            first,
            _in_order(self._store.setup(first), *first.files, *second.files),
            patient_id=first.patient_id or second.patient_id,
            visit=first.visit or second.visit,
            date=dated.date,
            date_source=dated.date_source,
            settings={**second.settings, **first.settings},
            typed=sorted({*first.typed, *second.typed}),
            listed=first.listed or second.listed,
        )

    def separate(self, case_id: int, *, sure: bool = False) -> int:
        """Part a case's two files, and give the id of the second's new case."""
        with self._database.transaction():
            case = self._store.case(case_id)
            if len(case.files) < 2:
                raise conflict(case.name)
            if case.correction and not sure:
                raise Question(f"The corrections of {case.name} will be lost.")
            self._set_files(case, case.files[:1])
            same = ("patient_id", "visit", "date", "date_source", "settings", "typed", "arrival")
            columns = {name: getattr(case, name) for name in (*same, "listed", "removed")}
            return self._store.insert(self._store.setup(case), case.files[1:], **columns)
