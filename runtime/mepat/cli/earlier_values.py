"""`bland-altman`."""

import json
from pathlib import Path

import click

import mepat
from mepat.cli import options as shared
from mepat.cli.comparing import RESULTS

app = click.Group()


@app.command("bland-altman")
@RESULTS
@click.option("--against", metavar="COLUMN", required=True, help="The sheet's earlier values.")
@click.option("--quantity", default="hue_variance", help="hue_variance, or root_hue_variance.")
@shared.output("A report with the plot (.html).")
@shared.JSON
@shared.FORCE
def bland_altman(
    results: list[Path], output: Path | None, as_json: bool, force: bool, **columns: str
) -> None:
    """Compare gum's variance of hue with your earlier values, such as ViewGum's.

    RESULTS are what `measure` or `run` wrote for a sheet with a column of those values.
    """
    from mepat.cli.printing import print_sections
    from mepat.core.files import check_free

    if output:
        check_free(output, force=force, inputs=results)
    comparison = mepat.bland_altman(*results, **columns)
    if output:
        comparison.save(output, force=force)
    if as_json:
        print(json.dumps(comparison.as_dict()))
    else:
        print_sections(comparison.sections())
