from mepat.core.options import Option

CALIBRATION_OPTIONS = (Option("through_zero", "switch", help="Fit a line with no intercept."),)
