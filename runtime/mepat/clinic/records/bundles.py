"""The bundles that the records keep, and the setup that a case is run under."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mepat.batches.requests import checked_value
from mepat.clinic.api import CalibratedTest
from mepat.clinic.patient_report import bundle_facts
from mepat.clinic.records.database import Database
from mepat.clinic.views.view import Field, Form, PatientView, fields_of, view_of
from mepat.core.assay import assay_of
from mepat.core.files import write_file
from mepat.core.loading import checked_bundle
from mepat.core.options import AnyPath, Option
from mepat.core.pipeline import pipeline_of
from mepat.core.registry import is_test
from mepat.core.trust import Keys, public_key
from mepat.readers import limits
from mepat_protocol.bundle import Bundle
from mepat_protocol.document import read_bytes
from mepat_protocol.errors import MepatError, WrongCall, as_flag

FOLDER = "bundles"
# Kept as a setting, since a file's name for a person need not be the clinic's.
PERSON = Option("person", "text", label="Person in the file", chosen=True)
ALONE = Option("alone", "switch")  # the user's word that no second file will come


@dataclass(frozen=True)
class Setup:
    """A test with the bundle that judges it, or with none, to be measured only."""

    test: str
    calibrated: CalibratedTest[..., Any] | None = None

    @property
    def bundle(self) -> Bundle | None:
        """Its bundle, if it has one."""
        return self.calibrated.bundle if self.calibrated else None

    @property
    def key(self) -> str:
        """What the records call it: the bundle's digest, or else the test's name."""
        return self.bundle.digest if self.bundle else self.test

    @property
    def view(self) -> PatientView[Any]:
        """How its results are worded and drawn."""
        return view_of(self.test)

    @cached_property
    def _whole_form(self) -> Form:
        if self.bundle:
            return self.view.form(self.bundle)
        return self.view.measuring_form() or _measuring_form(self.test)

    @cached_property
    def form(self) -> Form:
        """What a case takes. It has no field for a date, since every case has a date."""
        whole = self._whole_form
        fields = [each for each in whole.fields if each.kind != "date"]
        fields += [Field(ALONE.name, whole.alone_label, "checkbox")] * bool(whole.alone_label)
        person = Field(PERSON.name, PERSON.label, PERSON.kind, per_case=True)
        return replace(whole, fields=[*fields, person])

    @property
    def date_options(self) -> list[str]:
        """The test's own options that take a case's date."""
        return [each.name for each in self._whole_form.fields if each.kind == "date"]

    @property
    def checks_date(self) -> bool:
        """Whether a run checks a typed date against the recording's clock."""
        return assay_of(self.test).result.checks_date

    @cached_property
    def has_days(self) -> bool:
        """Whether its results add up to a table by day."""
        try:
            return self.calibrated is not None and self.calibrated.by_day([]) is not None
        except WrongCall:
            return False

    @cached_property
    def options(self) -> dict[str, Option]:
        """The declaration of each setting that a case may have, by name."""
        declared = {each.name: each for each in (*assay_of(self.test).own_options, PERSON, ALONE)}
        return {each.name: declared[each.name] for each in self.form.fields}

    def checked(self, settings: Mapping[str, Any], *, keep_faulty: bool = False) -> dict[str, Any]:
        """Settings as the test declares them, with None for an empty one; or WrongCall.

        Only the form's fields are taken, so no setting can name a file. With `keep_faulty`, a
        faulty value stays as text, so that its case is refused until it is corrected.
        """
        checked: dict[str, Any] = {}
        for name, value in settings.items():
            if name not in self.options:
                raise WrongCall(f"The {self.test} test has no setting '{name}' here.")
            if value is None or value is False or value in ("", {}):
                checked[name] = None
            elif self.options[name].kind == "pairs":
                checked[name] = {str(own): str(kind) for own, kind in dict(value).items()}
            else:
                try:
                    checked[name] = checked_value(self.options[name], value)
                except WrongCall as fault:
                    if not keep_faulty:
                        raise WrongCall(self.worded(fault)) from fault
                    checked[name] = str(value)
        return checked

    def worded(self, error: MepatError) -> str:
        """An error with the page's own remedy, if it has one, and fields in place of flags."""
        labels = {each.name: f"“{each.label}”" for each in self.form.fields}
        labels |= dict.fromkeys([*self.date_options, "date"], "“Date”")
        labels["subject"] = labels[PERSON.name]
        remedies = self.view.remedies
        remedy = remedies.get(error.code) or remedies.get(error.setting or "", error.remedy)
        return MepatError(error.cause, remedy).worded(lambda name: labels.get(name, as_flag(name)))


def _measuring_form(test: str) -> Form:
    """The form for no bundle: the test's labelled options that measuring can use."""
    assay = assay_of(test)
    names = [each.name for each in assay.own_options if each.label and "measure" in each.flag_of]
    needed = {each.name for each in assay.columns if "measure" in each.needed_to}
    fields = [replace(each, needed=each.name in needed) for each in fields_of(test, *names)]
    second = next((each.name for each in assay.files[1:] if each.name in needed), None)
    formats = ", ".join(each[1:].upper() for each in sorted(pipeline_of(test).suffixes))
    return Form("files", formats, limits.SIGNAL_BYTES, fields, second, second or "")


class Bundles:
    """Copies of bundles by digest. Each passes every check again when it is first used."""

    def __init__(self, folder: Path, database: Database, trust: Keys) -> None:
        self.folder, self.database = folder / FOLDER, database
        self.trust = [public_key(each) for each in trust]
        self._setups: dict[str, Setup] = {}

    def _checked(self, data: bytes, name: str) -> Setup:
        bundle = checked_bundle(data, name, self.trust)
        return Setup(bundle.test, CalibratedTest(bundle, trusted=bool(self.trust)))

    def add(self, path: AnyPath, name: str | None = None) -> str:
        """Check a bundle and keep a copy. Gives its digest. Errors call the file `name`."""
        data = read_bytes(Path(path))
        setup = self._checked(data, name or str(path))
        assert setup.bundle
        title = bundle_facts(setup.bundle, trusted=False)["title"]
        with self.database.transaction():
            copy = self.path(setup.key)
            if not copy.exists() or (setup.bundle.signer and copy.read_bytes() != data):
                write_file(copy, data)
            insert = "INSERT OR IGNORE INTO bundles VALUES (?, ?, ?)"
            self.database.execute(insert, (setup.key, setup.test, title))
        self._setups[setup.key] = setup
        return setup.key

    def path(self, digest: str) -> Path:
        """The copy of a bundle."""
        return self.folder / f"{digest}.mepat.xml"

    def listed(self) -> list[dict[str, str]]:
        """The `digest`, `test` and `title` of each bundle, oldest first."""
        return list(map(dict, self.database.execute("SELECT * FROM bundles ORDER BY rowid")))

    def setup(self, under: str) -> Setup:
        """The setup of a kept bundle's digest, or of a test's name for measuring."""
        if under not in self._setups:
            if title := self.database.value("SELECT title FROM bundles WHERE digest = ?", under):
                setup = self._checked(read_bytes(self.path(under)), title)
                if setup.key != under:
                    cause = f"The records' copy of the bundle {title} was changed."
                    remedy = f"Delete {self.path(under)}, and open the bundle again."
                    raise MepatError(cause, remedy, code="bad-records")
                self._setups[under] = setup
            elif is_test(under):
                self._setups[under] = Setup(under)
            else:
                raise WrongCall("That bundle is not in these records.", "Open it first.")
        return self._setups[under]
