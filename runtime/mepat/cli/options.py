"""The arguments and options that several commands share, each declared once.

An option has the name of the Python API's keyword, so that commands can pass it straight on.
"""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click
from click import argument, option

from mepat.core.assay import assay_of
from mepat.core.cases import Purpose
from mepat.core.options import Option
from mepat.core.registry import built_in_tests, installed_tests
from mepat_protocol.errors import MepatError, WrongCall

Decorator = Callable[[Any], Any]

PATH = click.Path(path_type=Path, readable=False)  # whoever opens it says what is wrong with it


def together(*decorators: Decorator) -> Decorator:
    """Several decorators as one."""
    return lambda command: functools.reduce(lambda c, add: add(c), reversed(decorators), command)


def flag(*names: str, help: str) -> Decorator:
    """An option that takes no value."""
    return option(*names, is_flag=True, help=help)


def output(help: str, *, required: bool = False) -> Decorator:
    """The option -o."""
    return option("--output", "-o", type=PATH, required=required, help=help)


def _join_cluster(context: click.Context, _: click.Parameter, address: str | None) -> None:
    if address:
        import logging

        from mepat.batches.clusters import cluster

        logging.disable()  # Dask logs a traceback for each lost connection; mepat's error says it
        context.with_resource(cluster(address))


class CommandWithTestFlags(click.Command):
    """A command that also has the flags which `options_of(test)` declares, for every test."""

    def __init__(
        self, *arguments: Any, options_of: Callable[[str], Iterable[Option]], **settings: Any
    ) -> None:
        super().__init__(*arguments, **settings)
        self.options_of, self.own_params = options_of, self.params

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Other packages' tests are slow to find, so only an unknown flag, or help, seeks them."""
        self._add_flags(built_in_tests())
        known = {name for each in self.params for name in (*each.opts, *each.secondary_opts)}
        if any(each.startswith("-") and each.partition("=")[0] not in known for each in args):
            self._add_flags(installed_tests())
        return super().parse_args(ctx, args)

    def _add_flags(self, tests: Iterable[str]) -> None:
        declared: dict[tuple[str, ...], dict[str, Option]] = {}
        for test in tests:
            for each in self.options_of(test):
                declared.setdefault(each.spellings, {})[test] = each
        self.params = [*self.own_params, *map(_flag_for, declared.values())]


def _flag_for(by_test: Mapping[str, Option]) -> click.Option:
    """One flag for the tests that share it. Each test checks the value for itself."""
    tests_by_help: dict[str, list[str]] = {}
    for test, each in by_test.items():
        tests_by_help.setdefault(each.help, []).append(test)
    first, *_ = by_test.values()
    by_kind: dict[str, dict[str, Any]] = {
        "file": {"type": PATH},
        "switch": {"is_flag": True},
        "pairs": {"multiple": True, "callback": pairs},
    }
    return click.Option(
        [*first.spellings, first.name],
        help=" ".join(f"[{', '.join(tests)}] {help}" for help, tests in tests_by_help.items()),
        metavar=first.metavar or ("NUMBER" if first.kind == "number" else None),
        **by_kind.get(first.kind, {}),
    )


def pairs(_: click.Context, flag: click.Parameter, given: Sequence[str]) -> dict[str, str] | None:
    """The callback of a flag that is repeated as OWN=KIND."""
    if any("=" not in each for each in given):
        raise WrongCall(f"Write {flag.opts[0]} as {flag.metavar}.")
    return dict(each.rsplit("=", 1) for each in given) or None


def flags_for(purpose: Purpose, test: str) -> list[Option]:
    """The options of a test that are flags of `run`, of `measure` or of `calibrate`."""
    return [each for each in assay_of(test).own_options if each.help and purpose in each.flag_of]


def _not_an_input(context: click.Context, given: click.Parameter, path: Path) -> Path:
    """Catch a test's name, a scan or a folder where the bundle belongs."""
    from mepat.core.registry import is_test

    usage = f"Write: {context.command_path} FILE.mepat.xml ..."
    if not path.is_file() and is_test(path.name):
        if given.metavar and str(path) == path.name:  # BUNDLE_OR_TEST
            return path
        remedy = f"{usage} With no bundle, write: mepat measure {path.name} ..."
        raise MepatError(f"'{path}' is a test's name, and this command takes a bundle.", remedy)
    if path.is_dir() or (path.is_file() and path.suffix.lower() != ".xml" and not _is_markup(path)):
        remedy = f"{usage} With no bundle, use mepat measure."
        raise MepatError(f"{path} is not a bundle, and the bundle comes first.", remedy)
    return path


def _is_markup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(200).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


BUNDLE = argument("bundle", type=PATH, callback=_not_an_input)
BUNDLE_OR_TEST = argument("bundle", metavar="BUNDLE|gum", type=PATH, callback=_not_an_input)
CONTEXT: dict[str, Any] = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
BUNDLES = argument("bundles", metavar="BUNDLE...", type=PATH, nargs=-1, required=True)
JSON = flag("--json", "as_json", help="Print JSON Lines.")
FORCE = flag("--force", help="Overwrite earlier output.")
JOBS = option("--jobs", type=click.IntRange(1), help="Workers. Long batches use all cores.")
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
STUDY = option("--study", type=PATH, help="A study.toml.")
INPUTS = together(
    argument("inputs", metavar="[INPUT]...", nargs=-1),
    option("--sheet", type=PATH, help="A sheet that lists the inputs, in their place."),
    option("--subject", help="Copied to the results."),
    option("--visit", help="Copied to the results."),
    option("--date", metavar="YYYY-MM-DD", help="The day of the test, for the results."),
    STUDY,
)
