"""The lab's commands: `demo`, `init`, `calibrate`, `evaluate` and `adapt`."""

import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import click
from click import option

from mepat.cli import options as shared
from mepat.cli.options import PATH, CommandWithTestFlags, flag, flags_for
from mepat.core.extras import require_extra
from mepat.core.options import Option
from mepat.core.registry import part_of
from mepat_calibrations.cli.printing import print_and_exit, print_outcome

app = click.Group()

SEED = option(
    "--seed", type=click.IntRange(0), default=0, help="The same seed and data give the same models."
)
FOLDER = shared.output("The folder to write to.")
FURTHER = shared.together(shared.STUDY, shared.TRUST, shared.JSON, shared.WORKERS, shared.FORCE)
SAMPLES = click.argument("samples", type=PATH)
KEEP_UNPROVEN = flag("--keep-unproven", help="Write an unproven bundle, marked as such.")


def _reading_flags(test: str) -> list[Option]:
    return flags_for("calibrate", test)


def _calibration_flags(test: str) -> list[Option]:
    return [*part_of(test, "calibration_options"), *_reading_flags(test)]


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
@shared.flag("--trial", help="Also generate a trial of two arms, to try `compare` on.")
@shared.FORCE
def demo(test: str, output: Path | None, **options: Any) -> None:
    """Generate a study, calibrate, validate, run the bundle and write a report.

    TEST is a test's name: gum, unless you give another.
    """
    from mepat.cli.running import in_words

    api = lab_api()
    print(f"Generating a {test} study and calibrating on it...", file=sys.stderr)
    shown = api.demo(test, output, **options)
    print_outcome(shown.outcome)
    print("\nThe bundle is valid. Run on new generated input:")
    for result in shown.results:
        print(f"  {in_words(result)}")
    if shown.trial_sheet:
        print(f"\nThe generated trial's sheet is {shown.trial_sheet}.")


@app.command()
@click.argument("test")
@FOLDER
@shared.FORCE
def init(test: str, output: Path | None, force: bool) -> None:
    """Write a sample sheet and a study.toml to fill in.

    TEST is a test's name, such as gum.
    """
    print(*lab_api().init(test, output or ".", force=force), sep="\n")


@app.command(cls=CommandWithTestFlags, options_of=_calibration_flags)
@click.argument("test")
@SAMPLES
@shared.output("The bundle: NAME.mepat.xml.", required=True)
@option("--method", default="default", help="default, or paper for the published one.")
@option("--estimator", metavar="FILE.py:NAME", help="Fit this scikit-learn estimator instead.")
@option("--features", metavar="A,B,...", multiple=True, help="The features that it takes.")
@SEED
@KEEP_UNPROVEN
@option("--cache/--no-cache", default=True, help="Keep features in .mepat-cache by the bundle.")
@shared.STUDY
@shared.JSON
@shared.WORKERS
@shared.FORCE
def calibrate(as_json: bool, features: tuple[str, ...], **options: Any) -> None:
    """Calibrate a test on a study, and write its bundle and report.

    TEST is a test's name, such as gum. SAMPLES is the sample sheet, CSV or xlsx.
    """
    print_and_exit(lambda: lab_api().calibrate(features=features or None, **options), as_json)


@app.command(cls=CommandWithTestFlags, options_of=_reading_flags)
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


@app.command(cls=CommandWithTestFlags, options_of=_reading_flags)
@shared.BUNDLE
@SAMPLES
@shared.output("The local bundle: NAME.mepat.xml.", required=True)
@shared.flag("--eligible", help="Every volunteer meets the bundle's eligibility rules.")
@option("--device", help="The local device, such as a scanner, and its settings.")
@option("--lot", help="The batch number of the local test food.")
@KEEP_UNPROVEN
@FURTHER
def adapt(bundle: Path, samples: Path, output: Path, as_json: bool, **options: Any) -> None:
    """Derive a bundle for the local device and food lot from about 10 healthy volunteers."""
    print_and_exit(lambda: lab_api().adapt(bundle, samples, output, **options), as_json)
