"""Uploads as files in a private folder that lasts no longer than the case."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from mepat_protocol.errors import MepatError


@dataclass(frozen=True)
class Upload:
    """A file as the browser sent it."""

    name: str  # as the user knows it, with the folders inside a dropped one
    content: BinaryIO


def file_name(name: str) -> str:
    """The last part of `name`, in a form that every system takes."""
    last = re.split(r"[/\\]", name)[-1]
    return re.sub(r'[\0-\x1f<>:"|?*]', "_", last).strip(". ") or "file"


@contextmanager
def on_disk(uploads: Sequence[Upload]) -> Iterator[dict[str, str]]:
    """Each copy's path, with the user's name for it. Errors come out under that name."""
    with tempfile.TemporaryDirectory(prefix="mepat-") as folder:
        names = {}
        for index, upload in enumerate(uploads):
            path = Path(folder, str(index), file_name(upload.name))
            path.parent.mkdir()
            with path.open("wb") as copy:
                shutil.copyfileobj(upload.content, copy)
            names[str(path)] = upload.name
        try:
            yield names
        except MepatError as error:
            raise renamed(error, names) from error


def renamed(error: MepatError, names: Mapping[str, str]) -> MepatError:
    """`error` with the user's name in place of each copy's path."""
    cause = error.cause
    for path, name in names.items():
        cause = cause.replace(path, name)
    return MepatError(cause, error.remedy, code=error.code)
