"""`validate`, `inspect`, `diff`, `schema` and `conformance`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from mepat import api
from mepat.commands.options import BundlePath, Jobs, Json, Trust

app = typer.Typer()


class Format(StrEnum):
    text = "text"
    json = "json"
    github = "github"
    junit = "junit"


@app.command()
def validate(
    bundles: Annotated[list[Path], Argument(metavar="BUNDLE...")],
    schema_only: Annotated[bool, Option("--schema-only", help="Check the XSD alone.")] = False,
    style: Annotated[Format, Option("--format", help="For people, or for CI.")] = Format.text,
    trust: Trust = None,
    as_json: Json = False,
) -> None:
    """Make exactly the checks that `run` makes, and list every problem."""
    from mepat.commands import verdicts

    found = [
        (str(path), api.validate(path, schema_only=schema_only, trust=trust or ()))
        for path in bundles
    ]
    valid = "follows the schema" if schema_only else "valid"
    print(*verdicts.FORMATS["json" if as_json else style](found, valid), sep="\n")
    raise typer.Exit(int(any(problems for _, problems in found)))


@app.command()
def inspect(bundle: BundlePath, trust: Trust = None, as_json: Json = False) -> None:
    """Show what a bundle is for, its procedure, and how good it is."""
    from mepat.commands.printing import print_sections
    from mepat.reports.overview import overview, overview_dict

    test = api.load(bundle, trust=trust or ())
    if as_json:
        print(json.dumps(overview_dict(test.bundle, trusted=test.trusted)))
    else:
        print_sections(overview(test.bundle, trusted=test.trusted))


@app.command()
def diff(
    old: Annotated[Path, Argument(metavar="A")],
    new: Annotated[Path, Argument(metavar="B")],
    as_json: Json = False,
) -> None:
    """Say what changed from one bundle to another."""
    from mepat.sharing import differences

    changes = differences.diff(old, new)
    if as_json:
        for change in changes:
            print(json.dumps(vars(change)))
    else:
        print(*map(str, changes), differences.consequence(changes), sep="\n")


@app.command()
def schema() -> None:
    """Print the XSD of the bundle format."""
    from mepat_schema import XSD

    print(XSD.read_text(encoding="utf-8"), end="")


@app.command()
def conformance(
    command: Annotated[
        str | None, Option(metavar="CMD", help="The implementation. By default, this one.")
    ] = None,
    only: Annotated[str, Option(help="Run the cases whose names hold this text.")] = "",
    suite: Annotated[Path | None, Option(help="Another suite's folder.")] = None,
    jobs: Jobs = None,
) -> None:
    """Run the conformance suite against an implementation of the format."""
    from mepat.conformance import check

    passed = failed = 0
    for name, fault in check(command, only=only, folder=suite, jobs=jobs):
        print(f"FAIL {name}: {fault}" if fault else f"pass {name}", flush=True)
        passed, failed = passed + (not fault), failed + bool(fault)
    print(f"{passed} passed, {failed} failed")
    raise typer.Exit(int(bool(failed)))
