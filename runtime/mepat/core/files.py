"""Writing a file whole or not at all, and never over one that the user did not give up."""

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import BinaryIO, TypeVar

from mepat_protocol.errors import MepatError

Name = TypeVar("Name", bound=PurePath)

LONGEST_NAME = 255  # bytes in UTF-8, which every usual file system takes


class Names:
    """Gives the second file with one name, in any case, NAME-2."""

    def __init__(self) -> None:
        self.taken: set[str] = set()  # in lower case
        self.copies: dict[PurePath, int] = {}

    def claim(self, wanted: Name) -> Name:
        """`wanted`, or the first free name after it, which is then taken."""
        path = _shortened(wanted)
        while str(path).lower() in self.taken:
            self.copies[wanted] = self.copies.get(wanted, 1) + 1
            path = _shortened(wanted.with_stem(f"{wanted.stem}-{self.copies[wanted]}"))
        self.taken.add(str(path).lower())
        return path


def _shortened(path: Name) -> Name:
    """`path`, with a digest in place of the middle of a name that is too long."""
    name = path.name.encode(errors="replace")
    if len(name) <= LONGEST_NAME:
        return path
    short = b"~".join([name[:180], hashlib.sha256(name).hexdigest()[:8].encode(), name[-50:]])
    return path.with_name(short.decode(errors="ignore"))


def check_writable(folder: Path) -> None:
    """Stop unless files can be made in `folder`, which need not exist yet."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    try:
        (trial := _draft_in(nearest)).touch(exist_ok=False)
        trial.unlink()
    except OSError as error:
        raise cannot_write(folder, error) from error


def _draft_in(folder: Path) -> Path:
    return folder / f".{os.urandom(6).hex()}.tmp"


def check_free(path: Path, *, force: bool, inputs: Iterable[Path] = ()) -> None:
    """Stop unless `path` may be written, and its folder takes new files."""
    check_replaceable(path, force=force, inputs=inputs)
    check_writable(path.parent)


def check_replaceable(path: Path, *, force: bool, inputs: Iterable[Path] = ()) -> None:
    """Stop if something at `path` must stay. An input is never overwritten, even by force."""
    if path.is_dir():
        raise MepatError(f"{path} is a folder. Give a file's name.")
    if not path.exists():
        return
    if any(each.exists() and path.samefile(each) for each in inputs):
        raise MepatError(f"{path} is one of the inputs. Choose another name or folder.")
    if not force:
        raise MepatError(f"{path} exists already.", "Choose another name, or add {force}.")


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block has ended well.

    Only its owner can read a `private` one.
    """
    mode = 0o600 if private else 0o666
    draft = _draft_in(path.parent)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                if private and sys.platform == "win32":
                    _keep_to_owner(draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error


def _keep_to_owner(path: Path) -> None:
    """Windows ignores a file's mode: replace its access list by one entry, for its owner."""
    import subprocess

    program = Path(os.environ["SYSTEMROOT"], "System32", "icacls.exe")
    call = [str(program), str(path), "/inheritance:r", "/grant:r", "*S-1-3-4:F"]
    if subprocess.run(call, capture_output=True).returncode:
        raise OSError(None, "this drive cannot keep a file private")


def write_file(path: Path, content: bytes | str, *, private: bool = False) -> None:
    """Write a file whole or not at all; text as UTF-8."""
    with replacing(path, private=private) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)


def cannot_write(path: Path, error: OSError) -> MepatError:
    """The error to raise when writing `path` has failed."""
    return MepatError(
        f"{path} cannot be written ({error.strerror}). "
        "Choose another folder, close any program that has it open, or free some space."
    )
