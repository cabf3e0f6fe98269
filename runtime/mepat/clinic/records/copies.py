"""The records' own copies of inputs and corrections, so that the originals may change or go."""

import base64
import hashlib
import re
import shutil
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import BinaryIO

from mepat.clinic.records.database import Database
from mepat.core.files import replacing

FOLDER = "inputs"
STEM_BYTES = 120  # of a copy's name, to stay within every system's longest path


@dataclass(frozen=True)
class Copy:
    """A stored file. `name` is the user's, with the folders inside a dropped one."""

    name: str
    path: Path

    @property
    def content_id(self) -> str:
        """Equal for copies that hold the same bytes."""
        return self.path.parent.name

    @property
    def key(self) -> str:
        """Its place within the folder of copies, as the database holds it."""
        return f"{self.content_id}/{self.path.name}"


def file_name(name: str) -> str:
    """The last part of `name`, in a form that every system takes."""
    last = re.split(r"[/\\]", name)[-1]
    return re.sub(r'[\0-\x1f<>:"|?*]', "_", last).strip(". ") or "file"


class Copies:
    """A folder for each content. A copy is made inside the transaction that first refers to it."""

    def __init__(self, folder: Path, database: Database) -> None:
        self.folder, self.database = folder / FOLDER, database

    def store(self, name: str, content: BinaryIO) -> Copy:
        """Copy an open file, unless the same one is here already."""
        content.seek(0)
        digest = hashlib.file_digest(content, "sha256").digest()  # type: ignore[call-overload]
        own = PurePath(file_name(name))
        stem = own.stem.encode(errors="replace")[-STEM_BYTES:].decode(errors="ignore")
        # Base 32 has no 0, 1 or 9, so no reader takes part of it for a date.
        path = self.folder / base64.b32encode(digest[:15]).decode() / (stem + own.suffix[:20])
        if not path.exists():
            content.seek(0)
            with replacing(path) as file:
                shutil.copyfileobj(content, file)
        return Copy(name, path)

    def sweep(self) -> None:
        """Delete every copy that nothing refers to."""
        with self.database.transaction():
            used = {row[0] for row in self.database.execute("SELECT copy FROM files")}
            # Names that differ only in case are one file on Windows and macOS.
            folded = {key.casefold(): key for key in used}
            for folder in self.folder.glob("*/"):
                paths = [*folder.iterdir()]
                for path in (p for p in paths if f"{folder.name}/{p.name}" not in used):
                    twin = folded.get(f"{folder.name}/{path.name}".casefold())
                    if not (twin and path.samefile(self.folder / twin)):
                        path.unlink()
                if not any(folder.iterdir()):
                    folder.rmdir()
