"""The arguments and options that several commands share, each declared once.

An option has the name of the Python API's keyword, so that commands can pass it straight on.
"""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click import argument, option

from mepat_protocol.errors import WrongCall

Decorator = Callable[[Any], Any]

PATH = click.Path(path_type=Path, readable=False)  # whoever opens it says what is wrong with it


def together(*decorators: Decorator) -> Decorator:
    return lambda command: functools.reduce(lambda c, add: add(c), reversed(decorators), command)


def flag(*names: str, help: str) -> Decorator:
    return option(*names, is_flag=True, help=help)


def output(help: str, *, required: bool = False) -> Decorator:
    return option("--output", "-o", type=PATH, required=required, help=help)


def _join_cluster(context: click.Context, _: click.Parameter, address: str | None) -> None:
    if address:
        import logging

        from mepat.batches.clusters import cluster

        logging.disable()  # Dask logs a traceback for each lost connection; mepat's error says it
        context.with_resource(cluster(address))


def _labels(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str] | None:
    if any("=" not in each for each in given):
        raise WrongCall("Write --label as OWN=KIND, such as --label Kauen=chew.")
    return dict(each.rsplit("=", 1) for each in given) or None


BUNDLE = argument("bundle", type=PATH)
BUNDLES = argument("bundles", metavar="BUNDLE...", type=PATH, nargs=-1, required=True)
JSON = flag("--json", "as_json", help="Print JSON Lines.")
FORCE = flag("--force", help="Overwrite earlier output.")
JOBS = option("--jobs", type=click.IntRange(1), help="Workers. By default, as many as pay.")
TRUST = option("--trust", metavar="KEY", multiple=True, help="Admit only what this key signed.")
WORKERS = together(
    JOBS,
    option(
        "--cluster",
        metavar="ADDRESS",
        callback=_join_cluster,
        expose_value=False,
        help="Work on this Dask scheduler.",
    ),
)
READING = together(
    option("--study", type=PATH, help="A study.toml."),
    option("--dpi", type=float, help="Gum: the scale of scans that state none."),
    option("--column", help="Signals: the sensor's column."),
    option("--rate", type=float, help="Signals: Hz, where there is no time."),
    option("--timezone", metavar="ZONE", help="Signals: that of the days, as America/Chicago."),
    option(
        "--label",
        "labels",
        metavar="OWN=KIND",
        multiple=True,
        callback=_labels,
        help="Annotations: read a label as bite, chew or swallow.",
    ),
)
INPUTS = together(
    argument("inputs", metavar="[INPUT]...", nargs=-1),
    option("--sheet", type=PATH, help="A sheet that lists the inputs, in their place."),
    option("--strokes", type=float, help="Gum: the strokes that were made."),
    flag("--pair", help="Gum: consecutive scans are two sides."),
    flag("--pair-wafers", help="Gum: consecutive wafers on a page are two sides."),
    option("--mask", type=PATH, help="Gum: a corrected outline, or a folder of STEM.png outlines."),
    option("--annotations", type=PATH, help="The recording's annotations."),
    option("--day", help="The recording's date, as YYYY-MM-DD."),
    option("--subject", help="Copied to the results."),
    option("--visit", help="Copied to the results."),
    READING,
)
