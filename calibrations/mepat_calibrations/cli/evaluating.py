"""`evaluate` and `adapt`."""

from pathlib import Path
from typing import Any

import click
from click import option

from mepat.cli import options as shared
from mepat_calibrations.cli.outcomes import KEEP_UNPROVEN, SAMPLES, conclude, lab

app = click.Group()

FURTHER = shared.together(shared.READING, shared.TRUST, shared.JSON, shared.WORKERS, shared.FORCE)


@app.command()
@shared.BUNDLE
@SAMPLES
@option("--margin", type=float, help="The bias that is tolerated, as a share: 0.2 is 20%.")
@shared.output("Write a report: .html.")
@FURTHER
def evaluate(
    bundle: Path, samples: Path, output: Path | None, as_json: bool, **options: Any
) -> None:
    """Measure a bundle on a local sample sheet; exit 1 where it does not transfer."""
    conclude(lambda: lab().evaluate(bundle, samples, report=output, **options), as_json)


@app.command()
@shared.BUNDLE
@SAMPLES
@shared.output("The local bundle: NAME.mepat.xml.", required=True)
@shared.flag("--eligible", help="Every volunteer meets the bundle's eligibility rules.")
@option("--device", help="The local scanner and its settings.")
@option("--lot", help="The local gum's batch number.")
@KEEP_UNPROVEN
@FURTHER
def adapt(bundle: Path, samples: Path, output: Path, as_json: bool, **options: Any) -> None:
    """Derive a bundle for the local scanner and gum lot from about 10 healthy volunteers."""
    conclude(lambda: lab().adapt(bundle, samples, output, **options), as_json)
