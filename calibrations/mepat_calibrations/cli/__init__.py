"""The lab's commands, which join `mepat` through an entry point."""

from mepat_calibrations.cli.commands import app

__all__ = ["app"]
