"""Uploads as files in a private folder that lasts no longer than the case."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from starlette.datastructures import FormData, UploadFile

from mepat_protocol.errors import MepatError


def file_name(name: str) -> str:
    """The last part of `name`, in a form that every system takes."""
    last = re.split(r"[/\\]", name)[-1]
    return re.sub(r'[\0-\x1f<>:"|?*]', "_", last).strip(". ") or "file"


@contextmanager
def on_disk(form: FormData) -> Iterator[dict[str, str]]:
    """Copy a request's files. Gives each copy's path with the user's name, which errors use too."""
    if not (uploads := [each for each in form.getlist("file") if isinstance(each, UploadFile)]):
        raise MepatError("No file arrived.", "Add it again.")
    with tempfile.TemporaryDirectory(prefix="mepat-") as folder:
        names = {}
        for index, upload in enumerate(uploads):
            name = upload.filename or ""  # with the folders inside a dropped one
            path = Path(folder, str(index), file_name(name))
            path.parent.mkdir()
            with path.open("wb") as copy:
                shutil.copyfileobj(upload.file, copy)
            names[str(path)] = name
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
