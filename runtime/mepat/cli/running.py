"""`run` and `measure`."""

from __future__ import annotations

import errno
import functools
import json
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

import mepat
from mepat.cli import options as shared
from mepat.cli.options import CommandWithTestFlags, flag, flags_for
from mepat.core.assay import assay_of

if TYPE_CHECKING:
    from mepat.batches.batch import Batch
    from mepat.clinic.api import CalibratedTest
    from mepat.core.cases import Purpose
    from mepat.core.options import Option
    from mepat.core.results import Result

_FOLDER = "folder_for_"  # before a kind of side file, which may share its name with an option

app = click.Group()

DELIVERY = shared.together(
    shared.output("Also write a table: .xlsx for Excel, or .csv for programs."),
    flag("--resume", help="Complete an interrupted batch."),
    shared.JSON,
    shared.WORKERS,
    shared.FORCE,
)


def _flags(purpose: Purpose, test: str) -> list[Option]:
    """A test's own options, and a folder for each kind of side file that it writes."""
    folders = [
        replace(each, name=_FOLDER + each.name, flags=each.spellings)
        for each in assay_of(test).side_files
    ]
    return [*flags_for(purpose, test), *folders]


@dataclass(frozen=True)
class Delivery:
    """What becomes of a batch's results."""

    output: Path | None
    resume: bool
    as_json: bool
    jobs: int | None
    force: bool
    folders: dict[str, Path]  # by kind of side file

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> Delivery:
        """The delivery that a command's `options` ask for, which are removed from them."""
        named = {k.removeprefix(_FOLDER): options.pop(k) for k in [*options] if _FOLDER in k}
        own = {k: options.pop(k) for k in ("output", "resume", "as_json", "jobs", "force")}
        return cls(**own, folders={kind: folder for kind, folder in named.items() if folder})

    def results(self, batch: Batch, protected: Iterable[Path | None]) -> Iterator[Result]:
        """Run the batch and save what was asked for, never over one of the `protected` files."""
        from mepat.batches.destinations import Destinations
        from mepat.clinic.views.view import side_file_makers

        for case in batch.cases:
            if case.problem and len(batch.cases) > 1:
                self.say(case.problem.worded(), sys.stderr)
        inputs = [path for path in protected if path]
        destinations = Destinations(self.output, self.folders, inputs, self.force, self.resume)
        return destinations.deliver(batch, self.jobs, side_file_makers(batch.test, self.folders))

    def say(self, line: str, stream: TextIO) -> None:
        """Print a line. If its reader has gone, as `head` does, the files are still written."""
        try:
            print(line, file=stream, flush=True)
        except OSError as error:
            closed = error.errno in (errno.EPIPE, errno.EINVAL)  # Windows gives the second
            if not (closed and (self.output or self.folders)):
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

    def show(self, results: Iterable[Result]) -> None:
        """Print each result as it comes, and exit with 1 if any was refused."""
        refused = False
        for result in results:
            refused |= result.status == "refused"
            self.say(json.dumps(result.as_dict()) if self.as_json else in_words(result), sys.stdout)
        sys.exit(int(refused))


def in_words(result: Result) -> str:
    """A result as its line on the terminal."""
    from mepat.clinic.views.view import view_of
    from mepat.documents.wording import marked

    if result.reason:
        return f"REFUSED {result.reason}"
    values = {k: v for k, v in result.values.items() if k != "features" or not result.bundle}
    described = view_of(result.test).describe(values)
    return marked(f"{' + '.join(result.inputs)}: {described}", result.marks)


@app.command(cls=CommandWithTestFlags, options_of=functools.partial(_flags, "run"))
@shared.BUNDLE
@shared.INPUTS
@flag("--by-day", help="Print a row for each day instead.")
@flag("--features", help="Add each unit's features.")
@shared.TRUST
@DELIVERY
def run(
    bundle: Path,
    inputs: list[str],
    sheet: Path | None,
    by_day: bool,
    trust: list[str],
    **options: Any,
) -> None:
    """Run a bundle on scans, recordings, clips or meals. Inputs are files or folders."""
    from mepat.batches.batch import batch_of

    delivery, test = Delivery.taken_from(options), mepat.load(bundle, trust=trust)
    batch = batch_of(test.bundle, inputs, sheet, options)
    protected = [bundle, sheet, options["study"]]
    if by_day:
        _show_days(test, batch, delivery, protected)
    else:
        delivery.show(delivery.results(batch, protected))


def _show_days(
    test: CalibratedTest[..., Any], batch: Batch, delivery: Delivery, protected: list[Path | None]
) -> None:
    from mepat.batches.tables import flat, write_table
    from mepat.cli.printing import print_rows
    from mepat.core.files import check_free
    from mepat.documents.wording import marked

    test.by_day([])  # a test that has no such table says so before the long work
    table = delivery.output and delivery.output.with_stem(f"{delivery.output.stem}.days")
    if table:
        check_free(table, force=delivery.force, inputs=filter(None, protected))
    results = list(delivery.results(batch, protected))
    refused = [result for result in results if result.reason]
    for result in refused:
        delivery.say(in_words(result), sys.stderr)
    days = test.by_day(results)
    if table:
        write_table(table, lambda: map(flat, days))
    if delivery.as_json:
        print(*map(json.dumps, days), sep="\n")
    else:
        print(marked("By day", test.bundle.about.marks))
        hidden = ("test", "bundle", "marks")
        print_rows([{k: v for k, v in day.items() if k not in hidden} for day in days])
    sys.exit(int(bool(refused)))


@app.command(cls=CommandWithTestFlags, options_of=functools.partial(_flags, "measure"))
@click.argument("test")
@shared.INPUTS
@DELIVERY
def measure(test: str, inputs: list[str], sheet: Path | None, **options: Any) -> None:
    """Measure what needs no bundle. TEST is a test's name, such as gum."""
    from mepat.batches.batch import batch_of

    delivery = Delivery.taken_from(options)
    batch = batch_of(test, inputs, sheet, options)
    delivery.show(delivery.results(batch, [sheet, options["study"]]))
