"""Printing the outcome of a lab's command, and its exit status."""

import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from mepat_protocol.errors import MepatError

if TYPE_CHECKING:
    from mepat_calibrations.workflows.outcome import Outcome


def print_and_exit(work: Callable[[], "Outcome"], as_json: bool) -> None:
    """Do the work, print its outcome and exit. JSON is printed on failure too."""
    try:
        outcome = work()
    except MepatError as error:
        if as_json:
            failure = {"status": "refused", "reason": error.worded(), "code": error.code}
            print(json.dumps(failure | {"performance": None, "baselines": None}))
        raise
    for reason in outcome.refused:
        print(f"REFUSED {reason}", file=sys.stderr)
    for warning in outcome.warnings:
        print(warning, file=sys.stderr)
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
    """Print the performance, any verdict on transfer, and the files that were written."""
    from mepat.cli.printing import print_sections
    from mepat.documents.performance import how_good, opening, performance_section
    from mepat.documents.wording import marked

    title = marked("Performance", outcome.bundle.about.marks)
    test, performance = outcome.bundle.test, outcome.performance
    print(how_good(test, performance, "here") if outcome.transfer else opening(outcome.bundle))
    print_sections([performance_section(test, performance, title), *outcome.to_check])
    if outcome.transfer:
        print_sections([outcome.transfer.section()])
    for name, path in (("Bundle", outcome.path), ("Report", outcome.report)):
        if path:
            print(f"{name}: {path}")
