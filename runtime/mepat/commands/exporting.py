"""`export fhir` and `export methods`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from mepat.api import load
from mepat.commands.comparing import Results
from mepat.commands.options import BundlePath, Force, Trust
from mepat.outputs.files import check_free, write_file
from mepat.studies import api

app = typer.Typer(
    name="export",
    help="Results as FHIR, or a bundle as a paper's methods. For tables, use `run -o`.",
    no_args_is_help=True,
)

Output = Annotated[Path | None, Option("--output", "-o", help="Write this file instead.")]


@app.command()
def fhir(
    bundle: BundlePath,
    results: Results,
    output: Output = None,
    trust: Trust = None,
    force: Force = False,
) -> None:
    """Print results as a FHIR R4 Bundle of Observations, refusals included."""
    resource = api.export_fhir(load(bundle, trust=trust or ()), results)
    _deliver(json.dumps(resource, indent=2), output, [bundle, *results], force)


@app.command()
def methods(
    bundle: BundlePath, output: Output = None, trust: Trust = None, force: Force = False
) -> None:
    """Print a paragraph for a paper's methods section."""
    _deliver(api.export_methods(load(bundle, trust=trust or ())), output, [bundle], force)


def _deliver(text: str, output: Path | None, inputs: list[Path], force: bool) -> None:
    if output is None:
        print(text)
    else:
        check_free(output, force=force, inputs=inputs)
        write_file(output, f"{text}\n")
