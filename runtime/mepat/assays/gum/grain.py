"""Telling white gum from a white card. They have one colour, but only the card is smooth."""

import math

import cv2
import numpy as np

from mepat.assays.gum import regions
from mepat.assays.gum.regions import Mask

LEAST_SLOPE = 0.6  # L*a*b* units for each pixel
OVER_GROUND = 4.0  # times the lower quartile of the ground's slopes, which is its noise
RIPPLE = 0.12  # of the steepest slope nearby
GAP, THINNEST, SPREAD = 1.5, 4.0, 2.0  # radii in pixels
MOST_CHROMA = 20.0  # of white gum, in any white light
MOST_UNLIKE = 12.0  # L*a*b* units from the ground; gum further off is found by its colour
SHADOW = 3.0  # the radius of the widest shadow that a wafer casts


def _rough(lab: np.ndarray, wafer: Mask) -> Mask:
    """The pixels at which the colour changes faster than the ground's noise explains."""
    across, down = (cv2.Sobel(lab, -1, x, 1 - x, scale=1 / 8) for x in (0, 1))
    squares = across * across + down * down
    slopes = np.sqrt(cv2.transform(squares, np.ones((1, 3))))
    least = max(LEAST_SLOPE, OVER_GROUND * regions.quantile(slopes[wafer == 0], 0.25))
    # Beside a steep edge a JPEG ripples, in tint far more than in lightness.
    ripples = RIPPLE * cv2.dilate(slopes, np.ones((21, 21), np.uint8))
    return ((slopes > np.maximum(ripples, least)) | (squares[..., 0] > 4 * least**2)).view(np.uint8)


def with_pale_gum(lab: np.ndarray, wafer: Mask) -> Mask:
    """The wafer with the rough parts that adjoin it, and whatever those enclose.

    `lab` is a CIE L*a*b* picture in which a pixel is about 0.5 mm. If nothing is added, the same
    mask comes back.
    """
    beside = lab[cv2.dilate(wafer, regions.disc(5)) > wafer]
    if not len(beside) or math.hypot(*(ground := regions.median(beside))[1:]) > MOST_CHROMA:
        return wafer
    solid = _adjoining(regions.closed(_rough(lab, wafer) | wafer, GAP), wafer)
    solid = cv2.erode(regions.opened(regions.filled(solid), THINNEST), regions.disc(SPREAD))
    missed = solid & ~wafer
    hull = regions.hull(regions.opened(missed, SHADOW) | wafer)
    within = cv2.fillConvexPoly(np.zeros_like(wafer), hull, (1,))
    if not regions.opened(missed & within, SPREAD).any():
        return wafer
    missed &= cv2.dilate(within, None)
    if math.dist(regions.median(lab[missed > 0]), ground) > MOST_UNLIKE:  # a label, or a neighbour
        return wafer
    return regions.filled(_adjoining(missed | wafer, wafer))


def _adjoining(mask: Mask, part: Mask) -> Mask:
    """The pieces of a mask that hold some of `part`."""
    count, labels = cv2.connectedComponents(mask)
    return (np.bincount(labels[part > 0], minlength=count) > 0).view(np.uint8)[labels]
