"""The lab's commands, which join `mepat` through an entry point."""

import typer

from mepat_calibrations.commands import calibrating, evaluating

app = typer.Typer()
app.add_typer(calibrating.app)
app.add_typer(evaluating.app)
