"""Which records the page works in, and remembering that choice for the next start."""

import secrets
from collections.abc import Collection, Sequence
from pathlib import Path

import click

from mepat.clinic.api import load
from mepat.clinic.records.database import FILE_NAME
from mepat.clinic.records.folder import Records, delete_abandoned
from mepat.core.files import write_file
from mepat.core.options import AnyPath
from mepat.core.trust import public_key
from mepat_protocol.errors import MepatError, WrongCall

SUGGESTED = "mepat-records"  # in the home folder, since Documents is often copied to a cloud


def _choice_file() -> Path:
    return Path(click.get_app_dir("mepat"), "records-folder.txt")


class Workbench:
    """The open records. There are none until the user has said where they are to be kept."""

    def __init__(
        self,
        bundles: Sequence[AnyPath] = (),
        trust: Collection[AnyPath] = (),
        *,
        folder: AnyPath | None = None,
        keep_nothing: bool = False,
    ) -> None:
        if folder is not None and keep_nothing:
            raise WrongCall("Records cannot be both kept and not.", "Leave out {keep_nothing}.")
        self.bundles, self.trust = bundles, [public_key(each) for each in trust]
        self.opened: Records | None = None
        self.token = ""  # tells a page that still shows other records
        self.trouble = ""  # why the folder of last time was not opened
        delete_abandoned()
        asked = folder is not None or keep_nothing
        if records := Records(folder, trust=self.trust) if asked else self._remembered():
            self._use(records)
        else:
            for path in bundles:
                load(path, trust=self.trust)

    @property
    def records(self) -> Records:
        """The open records, or WrongCall if there are none yet."""
        if self.opened is None:
            raise WrongCall("Say first where the records are to be kept.")
        return self.opened

    def _remembered(self) -> Records | None:
        if not _choice_file().exists():
            return None
        folder = Path(_choice_file().read_text("utf-8"))
        try:
            if (folder / FILE_NAME).exists():
                return Records(folder, trust=self.trust)
            self.trouble = f"The records are no longer in {folder}. Is their disk connected?"
        except (MepatError, OSError) as error:
            self.trouble = str(error)
        return None

    def _use(self, records: Records) -> None:
        try:
            digests = [records.bundles.add(path) for path in self.bundles]
        except BaseException:
            records.close()
            raise
        # The same command again goes on with the bundle that was last in use.
        if digests and digests != records.database.note("started with"):
            with records.database.transaction():
                records.database.set_note("started with", digests)
                records.database.set_note("in use", digests[0])
        self.close()
        self.opened, self.token, self.trouble = records, secrets.token_hex(8), ""

    def choose(self, folder: str | None) -> None:
        """Work in a folder from now on, and at later starts; or with None, keep nothing."""
        if folder is None:
            self._use(Records(trust=self.trust))
            _choice_file().unlink(missing_ok=True)
            return
        path = Path(folder.strip().strip('"')).expanduser()  # Windows copies a path in quotes
        if not path.is_absolute():
            raise WrongCall(f"Give the folder's whole path, such as {Path.home() / SUGGESTED}.")
        self._use(Records(path, trust=self.trust))
        write_file(_choice_file(), str(path))

    def close(self) -> None:
        """Close the records, which deletes temporary ones."""
        if self.opened:
            self.opened.close()
            self.opened = None
