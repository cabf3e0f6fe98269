"""`run` and `measure`."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from mepat.api import Batch, CalibratedTest, batch_of, load
from mepat.commands.options import (
    BundlePath,
    Cluster,
    Force,
    Jobs,
    Json,
    Test,
    Trust,
    reading_options,
    sharing,
)
from mepat.pipeline import Pipeline
from mepat.results import Result

app = typer.Typer()

Inputs = Annotated[list[str] | None, Argument(metavar="INPUT...", help="Files or folders.")]
Sheet = Annotated[Path | None, Option(help="A sheet that lists the inputs, in their place.")]


def case_options(
    strokes: Annotated[float | None, Option(help="Gum: the strokes that were made.")] = None,
    pair: Annotated[bool, Option("--pair", help="Gum: consecutive scans are two sides.")] = False,
    pair_wafers: Annotated[
        bool, Option("--pair-wafers", help="Gum: consecutive wafers on a page are two sides.")
    ] = False,
    mask: Annotated[
        Path | None,
        Option(help="Gum: a corrected outline, or a folder of STEM.png outlines."),
    ] = None,
    annotations: Annotated[Path | None, Option(help="The recording's annotations.")] = None,
    day: Annotated[str | None, Option(help="The recording's date, as YYYY-MM-DD.")] = None,
    subject: Annotated[str | None, Option(help="Copied to the results.")] = None,
    visit: Annotated[str | None, Option(help="Copied to the results.")] = None,
) -> dict[str, Any]:
    """What a sheet would hold in columns, as keywords of the Python API."""
    return dict(locals())


@dataclass(frozen=True)
class Delivery:
    """What becomes of a batch's results."""

    output: Annotated[
        Path | None, Option("--output", "-o", help="Also write a table: .csv or .xlsx.")
    ] = None
    pictures: Annotated[
        Path | None,
        Option("--pictures", "--overlays", help="Write overlays or plots to this folder."),
    ] = None
    masks: Annotated[Path | None, Option(help="Gum: write outlines to this folder.")] = None
    label_files: Annotated[
        Path | None, Option(help="Write Audacity and ELAN labels to this folder.")
    ] = None
    resume: Annotated[bool, Option("--resume", help="Complete an interrupted batch.")] = False
    as_json: Json = False
    jobs: Jobs = None
    cluster: Cluster = None
    force: Force = False

    def results(self, batch: Batch, protected: Iterable[Path | None]) -> Iterator[Result]:
        from mepat.outputs.destinations import Destinations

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
        raise typer.Exit(int(refused))


def in_words(pipeline: Pipeline[Any], result: Result) -> str:
    from mepat.reports.wording import marked

    if result.reason:
        return f"REFUSED {result.reason}"
    values = {k: v for k, v in result.values.items() if k != "features" or not result.bundle}
    described = pipeline.describe(values)
    return marked(f"{' + '.join(result.inputs)}: {described}", result.marks)


@app.command()
@sharing(case=case_options, reading=reading_options, delivery=Delivery)
def run(
    *,
    bundle: BundlePath,
    inputs: Inputs = None,
    sheet: Sheet = None,
    by_day: Annotated[bool, Option("--by-day", help="Print a row for each day instead.")] = False,
    features: Annotated[bool, Option("--features", help="Add each unit's features.")] = False,
    trust: Trust = None,
    case: dict[str, Any],
    reading: dict[str, Any],
    delivery: Delivery,
) -> None:
    """Run a bundle on scans, recordings, clips or meals."""
    test = load(bundle, trust=trust or ())
    batch = batch_of(test.bundle, inputs or (), sheet, case | reading | {"features": features})
    protected = [bundle, sheet, reading["study"]]
    if by_day:
        _show_days(test, batch, delivery, protected)
    else:
        delivery.show(batch, delivery.results(batch, protected))


def _show_days(
    test: CalibratedTest, batch: Batch, delivery: Delivery, protected: list[Path | None]
) -> None:
    from mepat.commands.printing import print_rows
    from mepat.outputs.files import check_free
    from mepat.outputs.tables import flat, write_table
    from mepat.reports.wording import marked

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
    raise typer.Exit(int(bool(refused)))


@app.command()
@sharing(case=case_options, reading=reading_options, delivery=Delivery)
def measure(
    *,
    test: Test,
    inputs: Inputs = None,
    sheet: Sheet = None,
    outline: Annotated[str | None, Option(help="Gum: default, or paper for mean shift.")] = None,
    case: dict[str, Any],
    reading: dict[str, Any],
    delivery: Delivery,
) -> None:
    """Measure what needs no bundle: gum features, chews, swallow times or a meal's structure."""
    batch = batch_of(test, inputs or (), sheet, case | reading | {"outline": outline})
    delivery.show(batch, delivery.results(batch, [sheet, reading["study"]]))
