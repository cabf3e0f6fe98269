"""The options of `calibrate gum`, beyond those of every test."""

from mepat.core.options import Option

CALIBRATION_OPTIONS = (
    Option("min_mcc", "number", low=-1, high=1, help="Paper: the gate, 0.95 unless moved."),
    Option("pca", "number", low=1, whole=True, help="Paper: this many principal components."),
)
