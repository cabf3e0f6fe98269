"""`evaluate`."""

from typing import Any

import typer

from mepat.commands.options import (
    BundlePath,
    Jobs,
    Json,
    Trust,
    reading_options,
    sharing,
)
from mepat.extras import require_extra
from mepat_calibrations.commands.outcomes import Samples, conclude

app = typer.Typer()


@app.command()
@sharing(reading=reading_options)
def evaluate(
    *,
    bundle: BundlePath,
    samples: Samples,
    trust: Trust = None,
    as_json: Json = False,
    jobs: Jobs = None,
    reading: dict[str, Any],
) -> None:
    """Measure a bundle on labelled data; exit 1 where it does clearly worse than it states."""
    require_extra("calibrate")
    from mepat_calibrations import api

    conclude(
        lambda: api.evaluate(bundle, samples, trust=trust or (), jobs=jobs, **reading), as_json
    )
