"""`validate` and `inspect`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from mepat import api
from mepat.commands.options import BundlePath, Json, Trust

app = typer.Typer()


@app.command()
def validate(
    bundles: Annotated[list[Path], Argument(metavar="BUNDLE...")],
    schema_only: Annotated[bool, Option("--schema-only", help="Check the XSD alone.")] = False,
    trust: Trust = None,
    as_json: Json = False,
) -> None:
    """Make exactly the checks that `run` makes, and list every problem."""
    invalid = False
    for path in bundles:
        problems = api.validate(path, schema_only=schema_only, trust=trust or ())
        invalid |= bool(problems)
        if as_json:
            status = "invalid" if problems else "ok"
            listed = [asdict(problem) for problem in problems]
            print(json.dumps({"inputs": [str(path)], "status": status, "problems": listed}))
        else:
            valid = f"{path}: {'follows the schema' if schema_only else 'valid'}"
            print("\n".join(problem.describe(str(path)) for problem in problems) or valid)
    raise typer.Exit(int(invalid))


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
