"""`serve` and `report`: for those who would rather not read a terminal."""

import sys
from pathlib import Path
from typing import Any

import click
from click import option

from mepat.cli import options as shared
from mepat.cli.running import in_words
from mepat.clinic.api import batch_of, load
from mepat.core.extras import require_extra
from mepat_protocol.errors import WrongCall

app = click.Group()


@app.command()
@click.argument("bundles", metavar="[BUNDLE]...", type=shared.PATH, nargs=-1)
@option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free one.")
@option("--browser/--no-browser", default=True, help="Open the page in the default browser.")
@shared.TRUST
def serve(**options: Any) -> None:
    """Open a page for running bundles. It works offline, and on this computer only."""
    require_extra("app")
    from mepat.clinic.page.server import serve

    serve(**options)


@app.command()
@shared.BUNDLE
@shared.output("The .html file to write.", required=True)
@shared.INPUTS
@shared.TRUST
@shared.JOBS
@shared.FORCE
def report(
    bundle: Path,
    inputs: list[str],
    output: Path,
    sheet: Path | None,
    trust: list[str],
    jobs: int | None,
    force: bool,
    **options: Any,
) -> None:
    """Write a patient report, one page for each result, to print or save as PDF."""
    from mepat.clinic.patient_report import report_of
    from mepat.core.files import check_free

    if output.suffix.lower() not in (".html", ".htm"):
        raise WrongCall(f"{output}: a report is HTML. Name it .html; a browser saves it as PDF.")
    check_free(output, force=force, inputs=filter(None, [bundle, sheet, options["study"]]))
    test = load(bundle, trust=trust)
    batch = batch_of(test.bundle, inputs, sheet, options)
    made = report_of(test, batch, jobs)
    made.save(output, force=force)
    for result in made.results:
        print(in_words(batch.pipeline, result))
    print(f"Report: {output}", file=sys.stderr)
    sys.exit(int(any(result.reason for result in made.results)))
