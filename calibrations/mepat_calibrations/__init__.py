"""What a lab adds to the runtime: fitting, validating and exporting a calibration.

from mepat_calibrations.api import calibrate
"""
