"""The `mepat` program: its commands, and how errors become exit statuses."""

import io
import os
import sys
from importlib.metadata import entry_points

import typer

from mepat.commands import checking, comparing, exporting, running, serving, sharing
from mepat_protocol.errors import MepatError, WrongCall

HELP = """Calibrated tests of chewing and swallowing, each published as one XML bundle.

This is research software, not a certified medical device."""

# One thread for each worker: more gain nothing on inputs this small, and can change last digits.
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")


def build_app() -> typer.Typer:
    app = typer.Typer(
        help=HELP,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.add_typer(running.app)
    app.add_typer(serving.app)
    app.add_typer(checking.app)
    app.add_typer(comparing.app)
    app.add_typer(exporting.app)
    app.add_typer(sharing.app)
    for entry in entry_points(group="mepat.commands"):
        app.add_typer(entry.load())
    return app


def main(arguments: list[str] | None = None) -> None:
    for name in THREAD_VARIABLES:
        os.environ.setdefault(name, "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe cannot encode every name
            stream.reconfigure(errors="backslashreplace")
    try:
        build_app()(arguments, prog_name="mepat")
    except (MepatError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, WrongCall) else 1)
