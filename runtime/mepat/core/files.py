"""Writing a file whole or not at all, and never over one that the user did not give up."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import BinaryIO, TypeVar

from mepat_protocol.errors import MepatError

Name = TypeVar("Name", bound=PurePath)


class Names:
    """Gives the second file with one name, in any case, NAME-2."""

    def __init__(self) -> None:
        self.taken: set[str] = set()  # in lower case
        self.copies: dict[PurePath, int] = {}

    def claim(self, wanted: Name) -> Name:
        """`wanted`, or the first free name after it, which is then taken."""
        path = wanted
        while str(path).lower() in self.taken:
            self.copies[wanted] = self.copies.get(wanted, 1) + 1
            path = wanted.with_stem(f"{wanted.stem}-{self.copies[wanted]}")
        self.taken.add(str(path).lower())
        return path


def check_free(path: Path, *, force: bool, inputs: Iterable[Path] = ()) -> None:
    """Stop unless `path` may be written. An input is never overwritten, even by force."""
    if path.is_dir():
        raise MepatError(f"{path} is a folder. Give a file's name.")
    if not path.exists():
        return
    if any(each.exists() and path.samefile(each) for each in inputs):
        raise MepatError(f"{path} is one of the inputs. Choose another name or folder.")
    if not force:
        raise MepatError(f"{path} exists already.", "Choose another name, or add {force}.")


@contextmanager
def replacing(path: Path, *, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block has ended well."""
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error


def write_file(path: Path, content: bytes | str, *, mode: int = 0o666) -> None:
    """Write a file whole or not at all; text as UTF-8."""
    with replacing(path, mode=mode) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)


def cannot_write(path: Path, error: OSError) -> MepatError:
    """The error to raise when writing `path` has failed."""
    return MepatError(
        f"{path} cannot be written ({error.strerror}). "
        "Free some space, close any program that has it open, or choose another folder."
    )
