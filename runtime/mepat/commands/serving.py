"""`serve` and `report`: for those who would rather not read a terminal."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from mepat.api import batch_of, load
from mepat.commands.options import BundlePath, Force, Jobs, Trust, reading_options, sharing
from mepat.commands.running import Inputs, Sheet, case_options, in_words
from mepat.extras import require_extra
from mepat_protocol.errors import WrongCall

app = typer.Typer()


@app.command()
def serve(
    bundles: Annotated[
        list[Path] | None, Argument(metavar="[BUNDLE]...", help="Bundles to offer on the page.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, help="By default, any free one.")] = 0,
    browser: Annotated[bool, Option(help="Open the page in the default browser.")] = True,
    trust: Trust = None,
) -> None:
    """Open a page for running bundles. It works offline, and on this computer only."""
    require_extra("app")
    from mepat.app.server import serve

    serve(bundles or (), port=port, browser=browser, trust=trust or ())


@app.command()
@sharing(case=case_options, reading=reading_options)
def report(
    *,
    bundle: BundlePath,
    inputs: Inputs = None,
    output: Annotated[Path, Option("--output", "-o", help="The .html file to write.")],
    sheet: Sheet = None,
    trust: Trust = None,
    jobs: Jobs = None,
    force: Force = False,
    case: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Write a patient report, one page for each result, to print or save as PDF."""
    from mepat.outputs.files import check_free
    from mepat.reports.patient import report_of

    if output.suffix.lower() not in (".html", ".htm"):
        raise WrongCall(f"{output}: a report is HTML. Name it .html; a browser saves it as PDF.")
    check_free(output, force=force, inputs=filter(None, [bundle, sheet, reading["study"]]))
    test = load(bundle, trust=trust or ())
    batch = batch_of(test.bundle, inputs or (), sheet, case | reading)
    made = report_of(test, batch, jobs)
    made.save(output, force=force)
    for result in made.results:
        print(in_words(batch.pipeline, result))
    print(f"Report: {output}", file=sys.stderr)
    raise typer.Exit(int(any(result.reason for result in made.results)))
