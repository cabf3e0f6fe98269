"""Run a calibrated test of chewing or swallowing from its bundle.

    import mepat
    [result] = mepat.load("blue.mepat.xml").run("scan.jpg", strokes=20)

This is research software, not a certified medical device.
"""

from mepat.api import CalibratedTest, load, measure, validate
from mepat.results import Result
from mepat.studies.api import compare, export_fhir, export_methods, export_table
from mepat_protocol.errors import InvalidBundle, MepatError, Refusal, WrongCall

__all__ = [
    "CalibratedTest",
    "InvalidBundle",
    "MepatError",
    "Refusal",
    "Result",
    "WrongCall",
    "compare",
    "export_fhir",
    "export_methods",
    "export_table",
    "load",
    "measure",
    "validate",
]
