"""The options of `calibrate swallow`, beyond those of every test."""

from mepat.core.options import Option

CALIBRATION_OPTIONS = (
    Option("subject", "text", help="Calibrate for this person."),
    Option("levels", "number", whole=True, help="Paper: wavelet levels 1 to 4, or all 6."),
)
