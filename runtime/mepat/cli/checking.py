"""`validate`, `inspect`, `diff` and `schema`."""

import json
import sys
from pathlib import Path
from typing import Any

import click
from click import option

import mepat
from mepat.cli import options as shared
from mepat.cli import verdicts
from mepat.cli.options import PATH, flag
from mepat_schema import FORMAT, FORMATS, XSDS

app = click.Group()


@app.command()
@shared.BUNDLES
@flag("--schema-only", help="Check the XSD alone.")
@option("--format", "style", type=click.Choice([*verdicts.FORMATS]), help="For people, or for CI.")
@shared.TRUST
@shared.JSON
def validate(bundles: list[Path], style: str | None, as_json: bool, **options: Any) -> None:
    """Make exactly the checks that `run` makes, and list every problem."""
    found = [(str(path), mepat.validate(path, **options)) for path in bundles]
    valid = "follows the schema" if options["schema_only"] else "valid"
    print(*verdicts.FORMATS["json" if as_json else style or "text"](found, valid), sep="\n")
    sys.exit(int(any(problems for _, problems in found)))


@app.command()
@shared.BUNDLE
@shared.TRUST
@shared.JSON
def inspect(bundle: Path, trust: list[str], as_json: bool) -> None:
    """Show what a bundle is for, its procedure, and how good it is."""
    from mepat.cli.printing import print_sections
    from mepat.documents.overview import overview, overview_dict

    test = mepat.load(bundle, trust=trust)
    if as_json:
        print(json.dumps(overview_dict(test.bundle, trusted=test.trusted)))
    else:
        print_sections(overview(test.bundle, trusted=test.trusted))


@app.command()
@click.argument("old", metavar="A", type=PATH)
@click.argument("new", metavar="B", type=PATH)
@shared.JSON
def diff(old: Path, new: Path, as_json: bool) -> None:
    """Say what changed from one bundle to another."""
    from mepat.sharing import differences

    changes = differences.diff(old, new)
    if as_json:
        for change in changes:
            print(json.dumps(vars(change)))
    else:
        print(*differences.in_words(changes, old, new), differences.consequence(changes), sep="\n")


@app.command()
@option("--format", "version", type=click.Choice(FORMATS), default=FORMAT, show_default=True)
def schema(version: str) -> None:
    """Print the XSD of a bundle format. The newest also takes bundles of the older."""
    print(XSDS[version].read_text(encoding="utf-8"), end="")
