"""`compare`."""

import json
from pathlib import Path
from typing import Any

import click
from click import option

import mepat
from mepat.cli import options as shared
from mepat.cli.options import PATH
from mepat_protocol.errors import WrongCall

app = click.Group()

RESULTS = click.argument("results", type=PATH, nargs=-1, required=True)


@app.command()
@RESULTS
@option("--bundle", type=PATH, help="The results' bundle, for the repeatability that it states.")
@option("--method", default="default", help="default, or paper to add the gum paper's.")
@option("--visits", metavar="A,B", help="The visits to compare, earliest first.")
@option("--quantity", "quantities", multiple=True, help="A column in place of the usual ones.")
@shared.flag("--mix-bundles", help="Allow results of different bundles.")
@shared.output("A report with plots (.html), or the changes (.csv, .xlsx).")
@shared.TRUST
@shared.JSON
@shared.FORCE
def compare(
    results: list[Path],
    bundle: Path | None,
    visits: str | None,
    output: Path | None,
    trust: list[str],
    as_json: bool,
    force: bool,
    **options: Any,
) -> None:
    """Compare visits: each person's change against the noise, and a study's statistics.

    RESULTS are what `run` wrote: CSV, xlsx or JSON Lines.
    """
    from mepat.cli.printing import print_sections
    from mepat.clinic.compare.report import sections
    from mepat.core.files import check_free
    from mepat.documents.wording import marked

    if trust and not bundle:
        raise WrongCall("--trust checks the signature of --bundle. Give both, or neither.")
    if output:
        check_free(output, force=force, inputs=filter(None, [*results, bundle]))
    comparison = mepat.compare(
        *results,
        bundle=mepat.load(bundle, trust=trust) if bundle else None,
        visits=visits.split(",") if visits else (),
        **options,
    )
    if output:
        comparison.save(output, force=force)
    if as_json:
        print(json.dumps(comparison.as_dict()))
    else:
        print(marked("Before and after", comparison.marks))
        print_sections(sections(comparison))
