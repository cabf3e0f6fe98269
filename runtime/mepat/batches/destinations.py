"""Where a batch's results go: a table, its events, and folders of side files."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mepat.batches.batch import Batch
from mepat.batches.tables import check_table_name, event_rows, flat, write_table
from mepat.core.engine import SideFiles
from mepat.core.files import Names, check_free, check_replaceable, check_writable, write_file
from mepat.core.results import Result
from mepat_protocol.errors import MepatError, WrongCall

Lines = Callable[[], Iterator[Mapping[str, Any]]]


@dataclass(frozen=True)
class Destinations:
    """The files that a batch writes, and those that it must leave alone."""

    table: Path | None
    folders: Mapping[str, Path]  # by kind of side file
    protected: Sequence[Path]  # inputs besides the cases' own, such as the bundle and the sheet
    force: bool = False
    resume: bool = False

    def deliver(self, batch: Batch, jobs: int | None, makers: SideFiles) -> Iterator[Result]:
        """Run the batch, save each result and pass it on. The table appears after the last."""
        inputs = [*self.protected, *(path for case in batch.cases for path in case.files)]
        inputs += [path for each in set(inputs) if each.is_dir() for path in each.iterdir()]
        for folder in self.folders.values():
            check_writable(folder)
        side_files = _SideFiles(self, inputs)
        if self.table:
            yield from self._into_table(self.table, batch, jobs, makers, side_files)
            return
        if self.resume:
            raise WrongCall("No table is named.", "Give {resume} the interrupted call's -o.")
        for results in batch.results(jobs, makers):
            side_files.write(results[0].files)
            yield from results

    def _into_table(
        self,
        table: Path,
        batch: Batch,
        jobs: int | None,
        makers: SideFiles,
        side_files: "_SideFiles",
    ) -> Iterator[Result]:
        from mepat.batches.journal import Journal

        check_free(table, force=True, inputs=side_files.inputs)
        check_table_name(table)
        journal = Journal(table, batch)
        with journal.locked():
            for path in (table, events_path(table)):
                check_replaceable(path, force=self.force, inputs=side_files.inputs)
            if self.resume:
                side_files.outdated.update(journal.resume())
                side_files.names.taken.update(journal.side_files())
                yield from journal.results()
            elif journal.path.exists() and not self.force:
                raise MepatError(
                    f"{journal.path} holds the rows of an interrupted batch.",
                    "Add {resume} to complete it, or {force} to start again.",
                )
            else:
                journal.path.unlink(missing_ok=True)
            remaining = journal.remaining()
            found = replace(batch, cases=[batch.cases[n] for n in remaining]).results(jobs, makers)
            for results, index in zip(found, remaining, strict=True):
                journal.add(index, results, side_files.write(results[0].files))
                yield from results
            write_results(table, lambda: map(Result.as_dict, journal.results()))
            journal.path.unlink()


def events_path(table: Path) -> Path:
    """NAME.events.csv for NAME.csv."""
    return table.with_name(f"{table.stem}.events{table.suffix}")


def write_results(table: Path, lines: Lines) -> None:
    """A row for each result and, where results list events, NAME.events.csv with theirs."""
    if any(any(event_rows(line)) for line in lines()):
        write_table(events_path(table), lambda: (r for line in lines() for r in event_rows(line)))
    else:
        events_path(table).unlink(missing_ok=True)  # it would belong to the table just replaced
    write_table(table, lambda: map(flat, lines()))


class _SideFiles:
    """Writes side files; the second input with one name gets NAME-2."""

    def __init__(self, destinations: Destinations, inputs: Sequence[Path]) -> None:
        self.destinations = destinations
        self.inputs = inputs
        self.names = Names()
        self.outdated: set[str] = set()  # this batch's own, of inputs that have changed since

    @cached_property
    def _inputs_by_inode(self) -> dict[int, list[Path]]:
        found = defaultdict(list)
        for path in filter(Path.exists, set(self.inputs)):
            found[path.stat().st_ino].append(path)
        return found

    def write(self, files: Mapping[str, Mapping[str, bytes]]) -> list[str]:
        """Write files given by kind and name, and give their paths in lower case."""
        written = []
        for kind, named in files.items():
            for name, content in named.items():
                path = self.names.claim(self.destinations.folders[kind] / name)
                if not (path.is_file() and path.read_bytes() == content):
                    alike = self._inputs_by_inode[path.stat().st_ino] if path.exists() else ()
                    force = self.destinations.force or str(path).lower() in self.outdated
                    check_replaceable(path, force=force, inputs=alike)
                    write_file(path, content)
                written.append(str(path).lower())
        return written
