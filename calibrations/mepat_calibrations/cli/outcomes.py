"""What the lab's commands share: arguments, and printing an outcome."""

import json
import sys
from collections.abc import Callable
from types import ModuleType
from typing import TYPE_CHECKING

import click

from mepat.cli.options import PATH, flag
from mepat.core.extras import require_extra
from mepat_protocol.errors import MepatError

if TYPE_CHECKING:
    from mepat_calibrations.workflows.outcome import Outcome

SAMPLES = click.argument("samples", type=PATH)
KEEP_UNPROVEN = flag("--keep-unproven", help="Write an unproven bundle, marked as such.")


def lab() -> ModuleType:
    """The lab's Python API, or the command that installs it."""
    require_extra("calibrate")
    from mepat_calibrations import api

    return api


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
    elif outcome.reason and (as_json or not outcome.transfer):  # else it was just printed
        print(outcome.reason, file=sys.stderr)
    sys.exit(int(bool(outcome.refused) or not (outcome.status == "ok" or kept)))


def print_outcome(outcome: "Outcome") -> None:
    from mepat.cli.printing import print_sections
    from mepat.documents.overview import performance_section
    from mepat.documents.wording import marked

    title = marked("Performance", outcome.bundle.about.marks)
    print_sections([performance_section(outcome.performance, title)])
    if outcome.transfer:
        print_sections([outcome.transfer.section(outcome.bundle.test)])
    for name, path in (("Bundle", outcome.path), ("Report", outcome.report)):
        if path:
            print(f"{name}: {path}")
