"""The lab's Python API."""

from mepat_calibrations.workflows.adapt import adapt
from mepat_calibrations.workflows.calibrate import calibrate, init
from mepat_calibrations.workflows.demo import demo
from mepat_calibrations.workflows.evaluate import evaluate
from mepat_calibrations.workflows.outcome import Outcome

__all__ = ["Outcome", "adapt", "calibrate", "demo", "evaluate", "init"]
