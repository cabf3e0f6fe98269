"""The finished rows of a batch, kept beside its output until that is whole."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from mepat.batches.batch import Batch
from mepat.core.cases import Case
from mepat.core.files import cannot_write
from mepat.core.results import Result
from mepat_protocol.errors import MepatError


class Journal:
    """One line of JSON for each finished case, in OUTPUT.partial."""

    def __init__(self, output: Path, batch: Batch) -> None:
        self.path = output.with_name(f"{output.name}.partial")
        self.test, self.under = batch.test, batch.bundle.digest if batch.bundle else batch.test

    def remaining(self, cases: Sequence[Case]) -> list[Case]:
        """The cases that an interrupted batch did not finish. A cut-off last line is dropped."""
        finished: Counter[str] = Counter()
        whole_bytes = 0
        for length, entry in self._entries():
            whole_bytes += length
            finished[entry["case"]] += 1
        remaining = []
        for case in cases:
            key = self._key(case)
            finished[key] -= 1
            if finished[key] < 0:
                remaining.append(case)
        if any(count > 0 for count in finished.values()):
            raise MepatError(
                f"{self.path} comes from other inputs, options or another bundle.",
                "Repeat the interrupted call with {resume}, or start again with {force}.",
            )
        if self.path.exists():
            with self.path.open("r+b") as file:
                file.truncate(whole_bytes)
        return remaining

    def add(self, case: Case, results: Sequence[Result], side_files: Sequence[str]) -> None:
        """Record a finished case, with the paths of the side files written for it."""
        lines = [result.as_dict() | {"remedy": result.remedy} for result in results]
        entry = {"case": self._key(case), "results": lines, "side_files": side_files}
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(json.dumps(entry).encode() + b"\n")
        except OSError as error:
            raise cannot_write(self.path, error) from error

    def results(self) -> Iterator[Result]:
        """Every finished result."""
        for _, entry in self._entries():
            yield from (Result.from_dict({"test": self.test} | line) for line in entry["results"])

    def side_files(self) -> Iterator[str]:
        """The paths of every side file written so far."""
        for _, entry in self._entries():
            yield from entry["side_files"]

    def _entries(self) -> Iterator[tuple[int, Any]]:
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

    def _key(self, case: Case) -> str:
        """Changes with the bundle, the options, or a file of the case."""
        stats = [path.stat() for path in case.files if path.is_file()]
        stamps = [(stat.st_size, stat.st_mtime_ns) for stat in stats]
        described = json.dumps([self.under, case.values, stamps], default=str, sort_keys=True)
        return hashlib.sha256(described.encode()).hexdigest()[:24]
