"""The `mepat` program: its commands, and how errors become exit statuses."""

import atexit
import gc
import glob
import io
import os
import sys
from pathlib import Path

import click

from mepat.cli import (
    agreeing,
    checking,
    comparing,
    conforming,
    earlier_values,
    exporting,
    running,
    serving,
    sharing,
)
from mepat.cli.options import CONTEXT
from mepat.core.cases import natural_order
from mepat.core.extras import explaining_imports
from mepat_protocol.errors import MepatError, WrongCall

HELP = """Calibrated tests of chewing and swallowing, each published as one XML bundle.

This is research software, not a certified medical device."""

# One thread for each worker: more gain nothing on inputs this small, and can change last digits.
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")


class Program(click.Group):
    """Commands join through an entry point, which is slow to find and so is sought only at need."""

    def _join(self) -> None:
        from importlib.metadata import entry_points

        for entry in entry_points(group="mepat.commands"):
            self.commands.update(entry.load().commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """The named command, if there is one."""
        if cmd_name not in self.commands:
            self._join()
        return self.commands.get(cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        """Every command's name."""
        self._join()
        return list(self.commands)


PROGRAM = Program(
    help=HELP,
    commands={
        name: command
        for part in (
            running,
            serving,
            checking,
            conforming,
            comparing,
            agreeing,
            earlier_values,
            exporting,
            sharing,
        )
        for name, command in part.app.commands.items()
    },
    context_settings=CONTEXT,
)
click.version_option(package_name="mepat")(PROGRAM)


def with_wildcards_expanded(argument: str) -> list[str]:
    """The files that * and ? match, since Windows' shells leave that to the program.

    Brackets are part of a name: scan[1].jpg never stands for scan1.jpg.
    """
    if argument.startswith(("~/", "~\\")):
        argument = str(Path(argument).expanduser())
    if not set(argument) & set("*?"):
        return [argument]
    found = glob.glob(argument.replace("[", "[[]"), recursive=True)  # noqa: PTH207
    return sorted(found, key=natural_order) or [argument]


def main(arguments: list[str] | None = None) -> None:
    """Run the program, and exit with 0, with 1 after a refusal, or with 2 after a wrong call."""
    for name in THREAD_VARIABLES:
        os.environ.setdefault(name, "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe cannot encode every name
            stream.reconfigure(errors="backslashreplace")
    if arguments is None:  # as a program: imports make many objects and little garbage
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    if arguments is None and sys.platform == "win32":
        arguments = [path for each in sys.argv[1:] for path in with_wildcards_expanded(each)]
    try:
        with explaining_imports():
            PROGRAM.main(arguments, prog_name="mepat", windows_expand_args=False)
    except (MepatError, OSError) as error:
        print(error.worded() if isinstance(error, MepatError) else error, file=sys.stderr)
        sys.exit(2 if isinstance(error, WrongCall) else 1)
