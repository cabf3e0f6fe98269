"""`serve` and `report`: for those who would rather not read a terminal."""

import sys
from pathlib import Path
from typing import Any

import click
from click import option

import mepat
from mepat.cli import options as shared
from mepat.cli.options import CommandWithTestFlags, flags_for
from mepat.cli.running import in_words
from mepat.core.extras import require_extra
from mepat.core.options import Option
from mepat.core.registry import is_test
from mepat_protocol.errors import WrongCall

app = click.Group()


@app.command()
@click.argument("bundles", metavar="[BUNDLE]...", type=shared.PATH, nargs=-1)
@option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free one.")
@option("--browser/--no-browser", default=True, help="Open the page in the default browser.")
@option("--records", type=shared.PATH, help="The folder of records, in place of the one chosen.")
@option("--keep-nothing", is_flag=True, help="Keep no records once the command ends.")
@shared.TRUST
def serve(**options: Any) -> None:
    """Open the clinic's page, with its records. It works offline, and on this computer only."""
    require_extra("app")
    from mepat.clinic.page.server import serve

    serve(**options)


@app.command()
@click.argument("bundles", metavar="[BUNDLE]...", type=shared.PATH, nargs=-1)
@option("--records", type=shared.PATH, help="The folder of records, in place of the one chosen.")
@shared.output("The folder to put it in, in place of the desktop.")
@shared.TRUST
@shared.FORCE
def shortcut(output: Path | None, **options: Any) -> None:
    """Put a shortcut on the desktop that opens the clinic's page with a double click."""
    require_extra("app")
    from mepat.clinic.page.shortcut import make_shortcut

    print(f"Double-click {make_shortcut(folder=output, **options)} to open the page.")


def _report_flags(test: str) -> list[Option]:
    return list(dict.fromkeys([*flags_for("run", test), *flags_for("measure", test)]))


@app.command(cls=CommandWithTestFlags, options_of=_report_flags)
@shared.BUNDLE_OR_TEST
@shared.output("The .html file to write.", required=True)
@shared.INPUTS
@shared.TRUST
@shared.JOBS
@shared.FORCE
def report(
    bundle: Path, inputs: list[str], output: Path, trust: list[str], force: bool, **options: Any
) -> None:
    """Write a patient report, one page for each result, to print or save as PDF.

    With gum in place of BUNDLE, it reports the variance of hue, and takes your own --cut-off.
    """
    from mepat.core.files import check_free
    from mepat.documents.sections import check_html_name

    check_html_name(output)
    protected = filter(None, [bundle, options["sheet"], options["study"]])
    check_free(output, force=force, inputs=protected)
    if bundle.is_file() or not is_test(str(bundle)):
        made = mepat.load(bundle, trust=trust).report(*inputs, **options)
    elif trust:
        raise WrongCall("--trust checks a bundle's signature, and no bundle was given.")
    else:
        made = mepat.report(str(bundle), *inputs, **options)
    made.save(output, force=force)
    for result in made.results:
        print(in_words(result))
    print(f"Report: {output}", file=sys.stderr)
    sys.exit(int(any(result.reason for result in made.results)))
