"""The lab's commands, which join `mepat` through an entry point."""

import click

from mepat_calibrations.cli import calibrating, evaluating

app = click.Group(commands={**calibrating.app.commands, **evaluating.app.commands})
