"""The lab's commands: `demo`, `init`, `calibrate`, `evaluate` and `adapt`."""

import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import click
from click import option

from mepat.cli import options as shared
from mepat.cli.options import PATH, flag
from mepat.core.extras import require_extra
from mepat_calibrations.cli.printing import print_and_exit, print_outcome

app = click.Group()

SEED = option(
    "--seed", type=click.IntRange(0), default=0, help="The same seed and data give the same models."
)
FOLDER = shared.output("The folder to write to.")
FURTHER = shared.together(shared.READING, shared.TRUST, shared.JSON, shared.WORKERS, shared.FORCE)
SAMPLES = click.argument("samples", type=PATH)
KEEP_UNPROVEN = flag("--keep-unproven", help="Write an unproven bundle, marked as such.")


def lab_api() -> ModuleType:
    """The lab's Python API, or the command that installs it."""
    require_extra("calibrate")
    from mepat_calibrations import api

    return api


@app.command()
@click.argument("test", default="gum")
@FOLDER
@SEED
@shared.JOBS
@shared.FORCE
def demo(test: str, output: Path | None, **options: Any) -> None:
    """Generate a study, calibrate, validate, run the bundle and write a report.

    TEST is gum (the default), chewing, swallow or meal.
    """
    from mepat.cli.running import in_words
    from mepat.core.pipeline import pipeline_of

    api, pipeline = lab_api(), pipeline_of(test)
    print(f"Generating a {test} study and calibrating on it...", file=sys.stderr)
    shown = api.demo(test, output, **options)
    print_outcome(shown.outcome)
    print("\nThe bundle is valid. Run on new generated input:")
    for result in shown.results:
        print(f"  {in_words(pipeline, result)}")


@app.command()
@click.argument("test")
@FOLDER
@shared.FORCE
def init(test: str, output: Path | None, force: bool) -> None:
    """Write a sample sheet and a study.toml to fill in.

    TEST is gum, chewing, swallow or meal.
    """
    print(*lab_api().init(test, output or ".", force=force), sep="\n")


@app.command()
@click.argument("test")
@SAMPLES
@shared.output("The bundle: NAME.mepat.xml.", required=True)
@option("--method", default="default", help="default, or paper for the published one.")
@SEED
@KEEP_UNPROVEN
@option("--cache/--no-cache", default=True, help="Keep features in .mepat-cache by the bundle.")
@option("--min-mcc", type=click.FloatRange(-1, 1), help="Gum, paper: the gate, 0.95 unless moved.")
@option("--pca", type=click.IntRange(1), help="Gum, paper: this many principal components.")
@option("--mask", type=PATH, help="Gum: a folder of corrected outlines.")
@flag("--compare", help="Chewing: add the paper's method, or its other settings.")
@option("--epoch", type=int, help="Chewing, paper: epochs of 15, 30 or 60 s.")
@option("--lag", type=int, help="Chewing, paper: 0, 1 or 2 epochs a side.")
@option("--subject", help="Swallow: calibrate for this person.")
@option("--levels", type=int, help="Swallow, paper: choose among wavelet levels 1 to 4, or all 6.")
@option("--detector", type=PATH, help="Meal: embed this chewing bundle.")
@shared.READING
@shared.JSON
@shared.WORKERS
@shared.FORCE
def calibrate(as_json: bool, **options: Any) -> None:
    """Calibrate a test on a study, and write its bundle and report.

    TEST is gum, chewing, swallow or meal. SAMPLES is the sample sheet, CSV or xlsx.
    """
    print_and_exit(lambda: lab_api().calibrate(**options), as_json)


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
    print_and_exit(lambda: lab_api().evaluate(bundle, samples, report=output, **options), as_json)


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
    print_and_exit(lambda: lab_api().adapt(bundle, samples, output, **options), as_json)
