"""The options that several commands share, each declared once."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from mepat_protocol.errors import WrongCall

Test = Annotated[str, Argument(metavar="TEST", help="gum, chewing, swallow or meal.")]
BundlePath = Annotated[Path, Argument(metavar="BUNDLE", help="A NAME.mepat.xml file.")]
Json = Annotated[bool, Option("--json", help="Print JSON Lines.")]
Jobs = Annotated[int | None, Option(min=1, help="Workers. By default, as many as pay.")]
Force = Annotated[bool, Option("--force", help="Overwrite earlier output.")]
Seed = Annotated[int, Option(min=0, help="The same seed and data give the same models.")]
Trust = Annotated[
    list[str] | None, Option(metavar="KEY", help="Admit only bundles signed with this key.")
]


def _join_cluster(context: Context, address: str | None) -> None:
    if address:
        from mepat.clusters import cluster

        context.with_resource(cluster(address))


Cluster = Annotated[
    str | None,
    Option(metavar="ADDRESS", callback=_join_cluster, help="Work on this Dask scheduler."),
]


def reading_options(
    study: Annotated[Path | None, Option(help="A study.toml.")] = None,
    dpi: Annotated[float | None, Option(help="Gum: the scale of scans that state none.")] = None,
    column: Annotated[str | None, Option(help="Signals: the sensor's column.")] = None,
    rate: Annotated[float | None, Option(help="Signals: Hz, where there is no time.")] = None,
    label: Annotated[
        list[str] | None,
        Option(metavar="OWN=KIND", help="Annotations: read a label as bite, chew or swallow."),
    ] = None,
) -> dict[str, Any]:
    """How input files are to be read, as keywords of the Python API."""
    if any("=" not in each for each in label or ()):
        raise WrongCall("Write --label as OWN=KIND, such as --label Kauen=chew.")
    labels = dict(each.rsplit("=", 1) for each in label or ())
    return {"study": study, "dpi": dpi, "column": column, "rate": rate, "labels": labels or None}


def sharing(**groups: Callable[..., Any]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Give a command the options of each group; its parameter of that name gets the outcome."""
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(command)
        def with_groups(**given: Any) -> Any:
            for name, group in groups.items():
                given[name] = group(**{member: given.pop(member) for member in members[name]})
            return command(**given)

        own = list(inspect.signature(command).parameters.values())
        shared = [each for group in members.values() for each in group.values()]
        parameters = [
            each.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for each in own + shared
            if each.name not in groups
        ]
        with_groups.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_groups.__annotations__ = {each.name: each.annotation for each in parameters}
        return with_groups

    return decorate
