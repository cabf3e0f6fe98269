"""Uploads as files in a private folder that lasts no longer than the case."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from mepat_protocol.errors import MepatError


@dataclass(frozen=True)
class Upload:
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
            message = str(error)
            for copied, name in names.items():
                message = message.replace(copied, name)
            raise MepatError(message) from error
