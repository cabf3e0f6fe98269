"""`compare` and `plan`."""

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


def _listed(_: click.Context, __: click.Parameter, text: str | None) -> list[str]:
    return text.split(",") if text else []


VISITS = option(
    "--visits", metavar="A,B", callback=_listed, help="The visits to compare, earliest first."
)
GROUP = option("--group", metavar="COLUMN", help="The column that names a trial's arms.")


def _loaded(bundle: Path | None, trust: list[str]) -> "mepat.CalibratedTest[..., Any] | None":
    if trust and not bundle:
        raise WrongCall("--trust checks the signature of --bundle. Give both, or neither.")
    return mepat.load(bundle, trust=trust) if bundle else None


@app.command()
@RESULTS
@option("--bundle", type=PATH, help="The results' bundle, for its repeatability and its methods.")
@option("--method", default="default", help="default, or paper to add the gum paper's.")
@VISITS
@GROUP
@option("--covariate", "covariates", metavar="COLUMN", multiple=True, help="Adjust for this too.")
@option(
    "--retest",
    metavar="A,B",
    callback=_listed,
    help="Visits between which nothing was meant to change. They tell the day-to-day noise.",
)
@option("--quantity", "quantities", multiple=True, help="A column in place of the usual ones.")
@shared.flag("--mix-bundles", help="Allow results of different bundles.")
@option(
    "--output",
    "-o",
    "outputs",
    type=PATH,
    multiple=True,
    help="A report (.html), the changes (.xlsx, .csv) or the methods (.txt). May be repeated.",
)
@option("--wide", type=PATH, help="A table for SPSS or R, with a row a person (.xlsx, .csv).")
@option("--figures", type=PATH, metavar="FOLDER", help="Write the plots for print to this folder.")
@shared.TRUST
@shared.JSON
@shared.FORCE
def compare(
    results: list[Path],
    bundle: Path | None,
    outputs: list[Path],
    wide: Path | None,
    figures: Path | None,
    trust: list[str],
    as_json: bool,
    force: bool,
    **options: Any,
) -> None:
    """Compare visits and a trial's arms: a study's statistics, and each person's change.

    RESULTS are what `run` wrote (xlsx, CSV or JSON Lines), or the page's zip.
    """
    from mepat.batches.tables import check_table_name
    from mepat.cli.printing import print_sections
    from mepat.clinic.compare.comparison import check_output_name
    from mepat.clinic.compare.report import sections, title
    from mepat.core.files import check_free
    from mepat.documents.wording import marked

    written = [*outputs, *filter(None, [wide])]
    if len({path.resolve() for path in written}) < len(written):
        raise WrongCall("Two outputs have the same name.", "Give each its own.")
    for path in written:
        (check_table_name if path is wide else check_output_name)(path)
        check_free(path, force=force, inputs=filter(None, [*results, bundle]))
    comparison = mepat.compare(*results, bundle=_loaded(bundle, trust), **options)
    if figures:
        comparison.save_figures(figures, force=force)
    for path in outputs:
        comparison.save(path, force=force)
    if wide:
        comparison.save_wide(wide, force=force)
    if as_json:
        print(json.dumps(comparison.as_dict()))
    else:
        print(marked(title(comparison), comparison.marks))
        print_sections(sections(comparison))


@app.command()
@click.argument("pilot", type=PATH, nargs=-1)
@option(
    "--difference",
    required=True,
    metavar="NUMBER",
    help="The smallest difference worth finding, such as 10 for ten points of efficiency.",
)
@option("--bundle", type=PATH, help="With no pilot, take the spread from this bundle.")
@option("--sd", metavar="NUMBER", help="A known standard deviation, in the difference's unit.")
@option("--quantity", help="The outcome's column, if not the test's main one.")
@GROUP
@VISITS
@option("--power", default=0.8, show_default=True, help="The chance of finding the difference.")
@option("--alpha", default=0.05, show_default=True, help="The two-sided level of significance.")
@option("--dropout", default=0.0, help="The share expected to drop out, such as 0.15.")
@shared.TRUST
@shared.JSON
def plan(
    pilot: list[Path], bundle: Path | None, trust: list[str], as_json: bool, **options: Any
) -> None:
    """Tell how many people each arm of a trial needs.

    The spread of results comes from a PILOT (what `run` wrote), --sd or --bundle.
    """
    found = mepat.plan(*pilot, bundle=_loaded(bundle, trust), **options)
    print(json.dumps(found.as_dict()) if as_json else "\n".join(found.summary))
