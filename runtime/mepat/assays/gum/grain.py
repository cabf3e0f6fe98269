"""Telling white gum from a white card. They have one colour, but only the card is smooth."""

import math

import cv2
import numpy as np

from mepat.assays.gum import regions
from mepat.assays.gum.regions import Mask

LEAST_SLOPE = 0.6  # L*a*b* units for each pixel
OVER_GROUND = 4.0  # times the lower quartile of the ground's slopes, which is its noise
GAP, THINNEST, SPREAD = 1.5, 4.0, 2.0  # radii in pixels
MOST_CHROMA = 20.0  # of white gum, in any white light
MOST_UNLIKE = 12.0  # L*a*b* units from the ground; gum further off is found by its colour
SHADOW = 3.0  # the radius of the widest shadow that a wafer casts


def _slopes(lab: np.ndarray) -> np.ndarray:
    """How fast the colour changes at each pixel, in L*a*b* units for each pixel."""
    across, down = (cv2.Sobel(lab, -1, x, 1 - x, scale=1 / 8) for x in (0, 1))
    return np.sqrt(cv2.transform(across * across + down * down, np.ones((1, 3))))


def with_pale_gum(lab: np.ndarray, wafer: Mask) -> Mask:
    """The wafer with the rough parts that adjoin it, and whatever those enclose.

    `lab` is a CIE L*a*b* picture in which a pixel is about 0.5 mm. If nothing is added, the same
    mask comes back.
    """
    beside = lab[cv2.dilate(wafer, regions.disc(5)) > wafer]
    if not len(beside) or math.hypot(*(ground := regions.median(beside))[1:]) > MOST_CHROMA:
        return wafer
    outside = (slope := _slopes(lab))[wafer == 0]
    rough = slope > max(LEAST_SLOPE, OVER_GROUND * regions.quantile(outside, 0.25))
    solid = _adjoining(regions.closed(rough.view(np.uint8) | wafer, GAP), wafer)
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
