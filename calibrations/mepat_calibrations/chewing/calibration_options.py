"""The options of `calibrate chewing`, beyond those of every test."""

from mepat.core.options import Option

CALIBRATION_OPTIONS = (
    Option("compare", "switch", help="Add the paper's method, or its other settings."),
    Option(
        "waveform",
        "text",
        help="'envelope' for raw EMG or sound, or 'movement'. By default the recordings tell.",
    ),
    Option("epoch", "number", whole=True, help="Paper: epochs of 15, 30 or 60 s."),
    Option("lag", "number", whole=True, help="Paper: 0, 1 or 2 epochs a side."),
)
