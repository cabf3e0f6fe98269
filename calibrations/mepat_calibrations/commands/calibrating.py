"""`demo`, `init` and `calibrate`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from mepat.commands.options import (
    Cluster,
    Force,
    Jobs,
    Json,
    Seed,
    Test,
    reading_options,
    sharing,
)
from mepat.extras import require_extra
from mepat_calibrations.commands.outcomes import Folder, Samples, conclude, print_outcome

app = typer.Typer()


def method_options(
    min_mcc: Annotated[
        float | None, Option(min=-1, max=1, help="Gum, paper: the gate, 0.95 unless moved.")
    ] = None,
    pca: Annotated[
        int | None, Option(min=1, help="Gum, paper: train on this many principal components.")
    ] = None,
    mask: Annotated[Path | None, Option(help="Gum: a folder of corrected outlines.")] = None,
    compare: Annotated[
        bool, Option("--compare", help="Chewing: add the paper's method, or its other settings.")
    ] = False,
    epoch: Annotated[int | None, Option(help="Chewing, paper: epochs of 15, 30 or 60 s.")] = None,
    lag: Annotated[int | None, Option(help="Chewing, paper: 0, 1 or 2 epochs a side.")] = None,
    subject: Annotated[str | None, Option(help="Swallow: calibrate for this person.")] = None,
    levels: Annotated[
        int | None, Option(help="Swallow, paper: choose among wavelet levels 1 to 4, or all 6.")
    ] = None,
    detector: Annotated[Path | None, Option(help="Meal: embed this chewing bundle.")] = None,
) -> dict[str, Any]:
    """The options of single tests, as keywords of the Python API."""
    return dict(locals())


@app.command()
def demo(
    test: Test = "gum",
    folder: Folder = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    force: Force = False,
) -> None:
    """Generate a study, calibrate, validate, run the bundle and write a report."""
    require_extra("calibrate")
    from mepat.commands.running import in_words
    from mepat.pipeline import pipeline_of
    from mepat_calibrations import demo

    print(f"Generating a {test} study and calibrating on it...", file=sys.stderr)
    shown = demo.demo(test, folder, seed=seed, jobs=jobs, force=force)
    print_outcome(shown.outcome)
    print("\nThe bundle is valid. Run on new generated input:")
    for result in shown.results:
        print(f"  {in_words(pipeline_of(test), result)}")


@app.command()
def init(test: Test, folder: Folder = None, force: Force = False) -> None:
    """Write a sample sheet and a study.toml to fill in."""
    require_extra("calibrate")
    from mepat_calibrations import api

    print(*api.init(test, folder or ".", force=force), sep="\n")


@app.command()
@sharing(own=method_options, reading=reading_options)
def calibrate(
    *,
    test: Test,
    samples: Samples,
    output: Annotated[Path, Option("--output", "-o", help="The bundle: NAME.mepat.xml.")],
    method: Annotated[str, Option(help="default, or paper for the published one.")] = "default",
    seed: Seed = 0,
    keep_unproven: Annotated[
        bool, Option("--keep-unproven", help="Write an unproven bundle, marked as such.")
    ] = False,
    cache: Annotated[bool, Option(help="Keep features in .mepat-cache by the bundle.")] = True,
    as_json: Json = False,
    jobs: Jobs = None,
    cluster: Cluster = None,
    force: Force = False,
    own: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Calibrate a test on a study, and write its bundle and report."""
    require_extra("calibrate")
    from mepat_calibrations import api

    settings = {"method": method, "seed": seed, "cache": cache, "jobs": jobs, "force": force}
    keywords: dict[str, Any] = settings | own | reading
    conclude(
        lambda: api.calibrate(test, samples, output, keep_unproven=keep_unproven, **keywords),
        as_json,
    )
