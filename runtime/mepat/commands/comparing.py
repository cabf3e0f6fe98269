"""`compare`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from mepat.api import load
from mepat.commands.options import Force, Json, Trust
from mepat.studies import api
from mepat_protocol.errors import WrongCall

app = typer.Typer()

Results = Annotated[
    list[Path],
    Argument(metavar="RESULTS...", help="What `run` wrote: CSV, xlsx or JSON Lines."),
]


@app.command()
def compare(
    results: Results,
    bundle: Annotated[
        Path | None, Option(help="The results' bundle, for the repeatability that it states.")
    ] = None,
    method: Annotated[str, Option(help="default, or paper to add the gum paper's.")] = "default",
    visits: Annotated[
        str | None, Option(metavar="A,B", help="The visits to compare, earliest first.")
    ] = None,
    quantity: Annotated[
        list[str] | None, Option(help="A column to compare, in place of the test's usual ones.")
    ] = None,
    mix_bundles: Annotated[
        bool, Option("--mix-bundles", help="Allow results of different bundles.")
    ] = False,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A report with plots (.html), or the changes (.csv, .xlsx)."),
    ] = None,
    trust: Trust = None,
    as_json: Json = False,
    force: Force = False,
) -> None:
    """Compare visits: each person's change against the noise, and a study's statistics."""
    from mepat.commands.printing import print_sections
    from mepat.outputs.files import check_free
    from mepat.reports.wording import marked
    from mepat.studies.report import sections

    if trust and not bundle:
        raise WrongCall("--trust checks the signature of --bundle. Give both, or neither.")
    if output:
        check_free(output, force=force, inputs=filter(None, [*results, bundle]))
    comparison = api.compare(
        results,
        bundle=load(bundle, trust=trust or ()) if bundle else None,
        method=method,
        visits=visits.split(",") if visits else (),
        quantities=quantity or (),
        mix_bundles=mix_bundles,
    )
    if output:
        comparison.save(output, force=force)
    if as_json:
        print(json.dumps(comparison.as_dict()))
    else:
        print(marked("Before and after", comparison.marks))
        print_sections(sections(comparison))
