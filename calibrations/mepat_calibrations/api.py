"""The lab's Python API."""

from mepat_calibrations.adapting import adapt
from mepat_calibrations.calibrating import calibrate, init
from mepat_calibrations.demo import demo
from mepat_calibrations.evaluation import evaluate
from mepat_calibrations.outcome import Outcome

__all__ = ["Outcome", "adapt", "calibrate", "demo", "evaluate", "init"]
