"""`conformance`."""

import contextlib
import io
import sys
from collections.abc import Sequence
from pathlib import Path

import click
from click import option

from mepat.cli import checking, running
from mepat.cli import options as shared
from mepat.cli.options import PATH
from mepat_protocol.errors import MepatError, WrongCall

app = click.Group()


def answer(arguments: Sequence[str]) -> tuple[int, str]:
    """The exit status and standard output of `mepat run` or `mepat validate`, in this process."""
    name, *rest = arguments
    command, more = (running.run, ["--jobs", "1"]) if name == "run" else (checking.validate, [])
    status, output = 0, io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
        try:
            command.main([*rest, *more], name, **shared.CONTEXT)
        except SystemExit as ended:
            status = int(ended.code or 0)
        except (MepatError, OSError) as error:
            status = 2 if isinstance(error, WrongCall) else 1
    return status, output.getvalue()


@app.command()
@option("--command", metavar="CMD", help="The implementation. By default, this one.")
@option("--only", default="", help="Run the cases whose names hold this text.")
@option("--level", type=click.IntRange(1, 2), help="1 leaves out the finding of gum's outline.")
@option("--suite", "folder", type=PATH, help="Another suite's folder.")
@shared.JOBS
def conformance(
    command: str | None, only: str, level: int | None, folder: Path | None, jobs: int | None
) -> None:
    """Run the conformance suite against an implementation of the format."""
    from mepat.batches import workers
    from mepat.sharing.conformance import chosen, fault_of, own_suite, program

    folder = folder or click.get_current_context().with_resource(own_suite())
    cases, failed = chosen(folder, only, level), 0
    implementation = answer if command is None else program(command)
    faults = workers.each(fault_of, cases, implementation, jobs=jobs, label="Cases")
    for fault, case in zip(faults, cases, strict=True):
        print(f"FAIL {case['name']}: {fault}" if fault else f"pass {case['name']}", flush=True)
        failed += bool(fault)
    print(f"{len(cases) - failed} passed, {failed} failed")
    sys.exit(int(bool(failed)))
