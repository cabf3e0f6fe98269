"""The options of `calibrate meal`, beyond those of every test."""

from mepat.core.options import Option

CALIBRATION_OPTIONS = (Option("detector", "file", help="Embed this chewing bundle."),)
