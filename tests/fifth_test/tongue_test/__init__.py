"""An invented test of tongue strength, which shows all that a test in another package supplies.

A bulb's sensor is recorded while the tongue presses it. A line turns the peak into kPa.
The package names itself in the entry point group `mepat.tests`, as tongue = "tongue_test".
"""

from dataclasses import dataclass

from mepat.core.assay import Assay
from mepat.core.cases import PURPOSES, Column
from mepat.core.options import Option, Options, option
from mepat.core.results import Result


@dataclass(kw_only=True)
class TongueOptions(Options):
    resting_level: float | None = option(
        "number", "The sensor's reading at rest.", high=1000, label="Reading at rest"
    )
    gauge: float | None = option("number", needed_to=("calibrate",))  # the true kPa


@dataclass(frozen=True, kw_only=True, repr=False)
class TongueResult(Result):
    pressure: float | None = None  # kPa


TONGUE = Assay(
    "tongue",
    TongueOptions,
    TongueResult,
    (Column("press", "file", PURPOSES, unique=True),),
    (Option("peaks", "file", help="Write each peak's height to this folder."),),
)
