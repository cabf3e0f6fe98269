"""`run` and `measure`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click import option

from mepat.cli import options as shared
from mepat.cli.options import PATH, flag
from mepat.clinic.api import batch_of, load

if TYPE_CHECKING:
    from mepat.clinic.api import Batch, CalibratedTest
    from mepat.core.pipeline import Pipeline
    from mepat.core.results import Result

app = click.Group()

DELIVERY = shared.together(
    shared.output("Also write a table: .csv or .xlsx."),
    option("--pictures", "--overlays", type=PATH, help="Write overlays or plots to this folder."),
    option("--masks", type=PATH, help="Gum: write outlines to this folder."),
    option("--label-files", type=PATH, help="Write Audacity and ELAN labels to this folder."),
    flag("--resume", help="Complete an interrupted batch."),
    shared.JSON,
    shared.WORKERS,
    shared.FORCE,
)


@dataclass(frozen=True)
class Delivery:
    """What becomes of a batch's results."""

    output: Path | None
    pictures: Path | None
    masks: Path | None
    label_files: Path | None
    resume: bool
    as_json: bool
    jobs: int | None
    force: bool

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> Delivery:
        return cls(*(options.pop(each.name) for each in fields(cls)))

    def results(self, batch: Batch, protected: Iterable[Path | None]) -> Iterator[Result]:
        from mepat.batches.destinations import Destinations

        for case in batch.cases:
            if case.problem and len(batch.cases) > 1:
                print(case.problem, file=sys.stderr)
        kinds = {"pictures": self.pictures, "masks": self.masks, "labels": self.label_files}
        folders = {kind: folder for kind, folder in kinds.items() if folder}
        inputs = [path for path in protected if path]
        destinations = Destinations(self.output, folders, inputs, self.force, self.resume)
        return destinations.deliver(batch, self.jobs)

    def show(self, batch: Batch, results: Iterable[Result]) -> None:
        refused = False
        for result in results:
            refused |= result.status == "refused"
            line = (
                json.dumps(result.as_dict()) if self.as_json else in_words(batch.pipeline, result)
            )
            print(line, flush=True)
        sys.exit(int(refused))


def in_words(pipeline: Pipeline[Any], result: Result) -> str:
    from mepat.documents.wording import marked

    if result.reason:
        return f"REFUSED {result.reason}"
    values = {k: v for k, v in result.values.items() if k != "features" or not result.bundle}
    described = pipeline.describe(values)
    return marked(f"{' + '.join(result.inputs)}: {described}", result.marks)


@app.command()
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
    delivery, test = Delivery.taken_from(options), load(bundle, trust=trust)
    batch = batch_of(test.bundle, inputs, sheet, options)
    protected = [bundle, sheet, options["study"]]
    if by_day:
        _show_days(test, batch, delivery, protected)
    else:
        delivery.show(batch, delivery.results(batch, protected))


def _show_days(
    test: CalibratedTest, batch: Batch, delivery: Delivery, protected: list[Path | None]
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
        print(in_words(batch.pipeline, result), file=sys.stderr)
    days = test.by_day(results)
    if table:
        write_table(table, lambda: map(flat, days))
    if delivery.as_json:
        print(*map(json.dumps, days), sep="\n")
    else:
        print(marked("By day", test.bundle.about.marks))
        print_rows([{k: v for k, v in day.items() if k not in ("bundle", "marks")} for day in days])
    sys.exit(int(bool(refused)))


@app.command()
@click.argument("test")
@shared.INPUTS
@option("--outline", help="Gum: default, or paper for mean shift.")
@DELIVERY
def measure(test: str, inputs: list[str], sheet: Path | None, **options: Any) -> None:
    """Measure what needs no bundle.

    TEST is gum (its features), chewing (chews), swallow (times) or meal (its structure).
    """
    delivery = Delivery.taken_from(options)
    batch = batch_of(test, inputs, sheet, options)
    delivery.show(batch, delivery.results(batch, [sheet, options["study"]]))
