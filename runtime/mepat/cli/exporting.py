"""`export fhir` and `export methods`."""

import json
import sys
from pathlib import Path

import click

import mepat
from mepat.cli import options as shared
from mepat.cli.comparing import RESULTS

app = click.Group()

SAVING = shared.together(shared.output("Write this file instead."), shared.TRUST, shared.FORCE)


@app.group()
def export() -> None:
    """Results as FHIR, or a bundle as a paper's methods. For tables, use `run -o`."""


@export.command()
@shared.BUNDLE
@RESULTS
@SAVING
def fhir(
    bundle: Path, results: list[Path], output: Path | None, trust: list[str], force: bool
) -> None:
    """Print what `run` wrote as a FHIR R4 Bundle of Observations, refusals included."""
    resource = mepat.export_fhir(mepat.load(bundle, trust=trust), *results)
    _deliver(json.dumps(resource, indent=2), output, [bundle, *results], force)


@export.command()
@shared.BUNDLE
@SAVING
def methods(bundle: Path, output: Path | None, trust: list[str], force: bool) -> None:
    """Print a paragraph for a paper's methods section."""
    from mepat.clinic.exports.methods_paragraph import unstated
    from mepat.documents.wording import joined

    test = mepat.load(bundle, trust=trust)
    _deliver(mepat.export_methods(test), output, [bundle], force)
    if missing := unstated(test.bundle):
        print(f"The bundle does not state {joined(missing)}. Add that yourself.", file=sys.stderr)


def _deliver(text: str, output: Path | None, inputs: list[Path], force: bool) -> None:
    from mepat.core.files import check_free, write_file

    if output is None:
        print(text)
    else:
        check_free(output, force=force, inputs=inputs)
        write_file(output, f"{text}\n")
