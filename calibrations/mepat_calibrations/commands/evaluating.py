"""`evaluate` and `adapt`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from mepat.commands.options import BundlePath, Force, Jobs, Json, Trust, reading_options, sharing
from mepat.extras import require_extra
from mepat_calibrations.commands.outcomes import Samples, conclude

app = typer.Typer()


@app.command()
@sharing(reading=reading_options)
def evaluate(
    *,
    bundle: BundlePath,
    samples: Samples,
    margin: Annotated[
        float | None, Option(help="The bias that is tolerated, as a share: 0.2 is 20%.")
    ] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Write a report: .html.")] = None,
    trust: Trust = None,
    as_json: Json = False,
    jobs: Jobs = None,
    force: Force = False,
    reading: dict[str, Any],
) -> None:
    """Measure a bundle on local, labelled data; exit 1 where it does not transfer."""
    require_extra("calibrate")
    from mepat_calibrations import api

    settings: dict[str, Any] = {"margin": margin, "report": output, "jobs": jobs, **reading}
    conclude(
        lambda: api.evaluate(bundle, samples, trust=trust or (), force=force, **settings), as_json
    )


@app.command()
@sharing(reading=reading_options)
def adapt(
    *,
    bundle: BundlePath,
    samples: Samples,
    output: Annotated[Path, Option("--output", "-o", help="The local bundle: NAME.mepat.xml.")],
    eligible: Annotated[
        bool, Option("--eligible", help="Every volunteer meets the bundle's eligibility rules.")
    ] = False,
    device: Annotated[str | None, Option(help="The local scanner and its settings.")] = None,
    lot: Annotated[str | None, Option(help="The local gum's batch number.")] = None,
    keep_unproven: Annotated[
        bool, Option("--keep-unproven", help="Write an unproven bundle, marked as such.")
    ] = False,
    trust: Trust = None,
    as_json: Json = False,
    jobs: Jobs = None,
    force: Force = False,
    reading: dict[str, Any],
) -> None:
    """Derive a bundle for the local scanner and gum lot from about 10 healthy volunteers."""
    require_extra("calibrate")
    from mepat_calibrations import api

    facts: dict[str, Any] = {"eligible": eligible, "device": device, "lot": lot}
    settings = facts | reading | {"keep_unproven": keep_unproven, "jobs": jobs, "force": force}
    conclude(lambda: api.adapt(bundle, samples, output, trust=trust or (), **settings), as_json)
