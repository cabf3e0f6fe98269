"""The lab's commands, which join `mepat` through an entry point."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from mepat.commands.options import (
    BundlePath,
    Force,
    Jobs,
    Json,
    Seed,
    Test,
    Trust,
    reading_options,
    sharing,
)
from mepat.extras import require_extra
from mepat_protocol.errors import MepatError

if TYPE_CHECKING:
    from mepat_calibrations.api import Outcome

app = typer.Typer()

Samples = Annotated[Path, Argument(metavar="SAMPLES", help="The sample sheet: CSV or xlsx.")]
Folder = Annotated[Path | None, Option("--output", "-o", help="The folder to write to.")]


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
    _print(shown.outcome)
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


def conclude(work: Callable[[], "Outcome"], as_json: bool) -> None:
    """Do the work, print its outcome and exit. JSON is printed on failure too."""
    try:
        outcome = work()
    except MepatError as error:
        if as_json:
            failure = {"status": "refused", "reason": str(error)}
            print(json.dumps(failure | {"performance": None, "baselines": None}))
        raise
    for reason in outcome.refused:
        print(f"REFUSED {reason}", file=sys.stderr)
    if as_json:
        print(json.dumps(outcome.as_dict()))
    else:
        _print(outcome)
    kept = outcome.status == "unproven" and outcome.path is not None
    if outcome.status == "unproven":
        fate = (
            "The bundle is marked so." if kept else "No bundle was written; --keep-unproven would."
        )
        print(f"UNPROVEN {outcome.reason} {fate}", file=sys.stderr)
    elif outcome.reason:
        print(outcome.reason, file=sys.stderr)
    raise typer.Exit(int(bool(outcome.refused) or not (outcome.status == "ok" or kept)))


def _print(outcome: "Outcome") -> None:
    from mepat.commands.printing import print_sections
    from mepat.reports.overview import performance_section
    from mepat.reports.wording import marked

    title = marked("Performance", outcome.bundle.about.marks)
    print_sections([performance_section(outcome.performance, title)])
    for name, path in (("Bundle", outcome.path), ("Report", outcome.report)):
        if path:
            print(f"{name}: {path}")
