"""The cascade's cheap first test: is the jaw moving at all?"""

import numpy as np

from mepat.assays.chewing.smoothing import difference, frame_products, least_around, smooth
from mepat_protocol.bundle import Step


def active_frames(
    values: np.ndarray, rate: int, frame: int, resolution: float, step: Step
) -> np.ndarray:
    """For each frame of a stretch with no gap, whether the classifier has to look at it.

    With p the power in the chewing band and h the power above it, both smoothed, a frame is
    active where p > ratio · min(the least p nearby, h / 2), and `margin` seconds around that.
    White noise has p ≈ h / 2, so noise fails both clauses at any gain; a bout stands out from
    the pauses near it, and chewing with no pause stands out from the noise above its band.
    A swing no larger than the converter's `resolution` is its last bit flickering.
    """
    frames_a_second = rate / frame
    fine, coarse = (smooth(values, sigma * rate) for sigma in step.numbers("band"))
    wave, above = difference(fine, coarse), difference(values, fine)
    sigma = step.number("window") * frames_a_second
    power, hiss = (smooth(frame_products(each, each, frame), sigma) for each in (wave, above))
    floor = least_around(power, round(step.number("nearby") * frames_a_second))
    still = power <= step.number("ratio") * np.minimum(floor, hiss / 2)
    still |= power <= resolution**2
    return ~least_around(still, round(step.number("margin") * frames_a_second))
