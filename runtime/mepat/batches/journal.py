"""The finished rows of a batch, kept beside its output until that is whole."""

import hashlib
import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from portalocker import AlreadyLocked, Lock, LockException

from mepat.batches.batch import Batch
from mepat.core.cases import Case
from mepat.core.files import cannot_write
from mepat.core.results import Result
from mepat_protocol.errors import MepatError


class Journal:
    """One line of JSON for each finished case, in OUTPUT.partial. A case's last line counts."""

    def __init__(self, output: Path, batch: Batch) -> None:
        self.output, self.path = output, output.with_name(f"{output.name}.partial")
        self.batch, self.keys = batch, list(_keys(batch))
        self.offsets: dict[str, int] = {}  # where each finished case's line starts, by its key
        listing = cache(_listing)
        # Taken before a file is read, so that one changed during the run counts as changed.
        self.stamps = [_stamp(case, listing) for case in batch.cases]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs off this output. The system frees the lock if the process dies."""
        path = self.output.with_name(f"{self.output.name}.lock")
        lock = Lock(path, fail_when_locked=True)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except AlreadyLocked as error:
            raise MepatError(
                f"Another mepat is writing {self.output} right now.",
                "Wait until it has finished, or give this batch another -o.",
            ) from error
        except OSError as error:
            raise cannot_write(self.output, error) from error
        except LockException as error:
            cause = f"{self.output} cannot be locked on this drive ({error})."
            raise MepatError(cause, "Write it to a folder on this computer.") from error
        try:
            yield
        finally:
            lock.release()
            with suppress(OSError):  # on Windows, another run may just have opened it
                path.unlink()

    def resume(self) -> list[str]:
        """Take over an interrupted batch's cases, unless their files have changed since.

        Gives the side files of the changed ones, which may be written again.
        """
        stamps, offset = dict(zip(self.keys, self.stamps, strict=True)), 0
        outdated: dict[str, list[str]] = {}
        for length, entry in self._lines():
            if (key := entry["case"]) not in stamps:
                raise MepatError(
                    f"{self.path} comes from other inputs, options or another bundle.",
                    "Repeat the interrupted call with {resume}, or start again with {force}.",
                )
            self.offsets[key], outdated[key] = offset, []
            if entry["stamp"] != stamps[key]:
                del self.offsets[key]
                outdated[key] = entry["side_files"]
            offset += length
        if self.path.exists():
            with self.path.open("r+b") as file:
                file.truncate(offset)  # drops a cut-off last line
        return [path for paths in outdated.values() for path in paths]

    def remaining(self) -> list[int]:
        """The indices of the batch's cases that are not finished."""
        return [index for index, key in enumerate(self.keys) if key not in self.offsets]

    def add(self, index: int, results: Sequence[Result], side_files: Sequence[str]) -> None:
        """Record the batch's case `index`, with the paths of the side files written for it."""
        lines = [result.as_dict() | {"remedy": result.remedy} for result in results]
        entry = {"case": self.keys[index], "stamp": self.stamps[index], "results": lines}
        try:
            with self.path.open("ab") as file:
                self.offsets[self.keys[index]] = file.tell()
                file.write(json.dumps(entry | {"side_files": side_files}).encode() + b"\n")
        except OSError as error:
            raise cannot_write(self.path, error) from error

    def results(self) -> Iterator[Result]:
        """Every finished result, in the order of the batch."""
        for entry in self._finished():
            yield from map(Result.from_dict, entry["results"])

    def side_files(self) -> Iterator[str]:
        """The paths of the finished cases' side files."""
        for entry in self._finished():
            yield from entry["side_files"]

    def _finished(self) -> Iterator[Any]:
        """Each finished case's entry. One that has gone from the file stops the batch."""
        if not self.offsets:
            return
        try:
            with self.path.open("rb") as file:
                for key in filter(self.offsets.__contains__, self.keys):
                    file.seek(self.offsets[key])
                    if (entry := json.loads(file.readline()))["case"] != key:
                        raise ValueError(key)
                    yield entry
        except (OSError, ValueError, TypeError) as error:
            raise MepatError(
                f"{self.path} was changed or removed while the batch ran, so rows are missing "
                "and no table was written.",
                "Repeat the call with {resume}.",
            ) from error

    def _lines(self) -> Iterator[tuple[int, Any]]:
        """Each whole line's length in bytes, and its entry."""
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            for line in file:
                try:
                    entry = json.loads(line)
                except ValueError:
                    return
                if line.endswith(b"\n"):
                    yield len(line), entry


def _keys(batch: Batch) -> Iterator[str]:
    """For each case, a key that changes with the bundle, the options and the files' names."""
    under = batch.bundle.digest if batch.bundle else batch.test
    seen: Counter[str] = Counter()
    for case in batch.cases:
        key = _digest([under, case.values])
        seen[key] += 1
        yield f"{key}-{seen[key]}"


def _stamp(case: Case, listing: Any) -> str:
    """Changes with a file of the case, or with one in a folder of it that is named after one."""
    files = [path for path in case.files if path.is_file()]
    stems = [path.stem.lower() for path in files]
    for found in (listing(path) for path in case.files if path.is_dir()):
        for stem in stems:
            first, last = (bisect_left(found, (each,)) for each in (stem, stem + "\U0010ffff"))
            files += [path for _, path in found[first:last]]
    stats = [path.stat() for path in files if path.exists()]
    return _digest([(each.st_size, each.st_mtime_ns) for each in stats])


def _listing(folder: Path) -> list[tuple[str, Path]]:
    return sorted((path.name.lower(), path) for path in folder.iterdir())


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, default=str, sort_keys=True).encode()).hexdigest()[:24]
