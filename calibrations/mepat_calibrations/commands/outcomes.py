"""What the lab's commands share: arguments, and printing an outcome."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from mepat_protocol.errors import MepatError

if TYPE_CHECKING:
    from mepat_calibrations.outcome import Outcome

Samples = Annotated[Path, Argument(metavar="SAMPLES", help="The sample sheet: CSV or xlsx.")]
Folder = Annotated[Path | None, Option("--output", "-o", help="The folder to write to.")]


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
        print_outcome(outcome)
    kept = outcome.status == "unproven" and outcome.path is not None
    if outcome.status == "unproven":
        fate = (
            "The bundle is marked so." if kept else "No bundle was written; --keep-unproven would."
        )
        print(f"UNPROVEN {outcome.reason} {fate}", file=sys.stderr)
    elif outcome.reason:
        print(outcome.reason, file=sys.stderr)
    raise typer.Exit(int(bool(outcome.refused) or not (outcome.status == "ok" or kept)))


def print_outcome(outcome: "Outcome") -> None:
    from mepat.commands.printing import print_sections
    from mepat.reports.overview import performance_section
    from mepat.reports.wording import marked

    title = marked("Performance", outcome.bundle.about.marks)
    print_sections([performance_section(outcome.performance, title)])
    if outcome.transfer:
        print_sections([outcome.transfer.section(outcome.bundle.test)])
    for name, path in (("Bundle", outcome.path), ("Report", outcome.report)):
        if path:
            print(f"{name}: {path}")
