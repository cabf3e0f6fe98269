"""Fitting the range of colours and sizes that a gum bundle may judge."""

import numpy as np

from mepat.gum.same_gum import end_colours, stray
from mepat.gum.vocabulary import SAME_GUM
from mepat_calibrations.gum.dataset import Dataset
from mepat_protocol.bundle import Step

LEAST_REACH, SPARE = 6.0, 3.0  # a*b* units
NEUTRAL = 10.0  # chroma up to which an end is white, grey or black, and so can get no purer
SMALLER, LARGER = 4.0, 2.0  # unchewed gum spreads far less under the press


def fit_domain(training: Dataset, *, with_area: bool) -> Step:
    """The line through the specimens' end colours, drawn on beyond them.

    A poor chewer shows purer colours than any healthy one, and must not be refused for that.
    """
    colours = end_colours(training.features).ravel()
    centre = colours.mean()
    direction = np.exp(0.5j * np.angle(((colours - centre) ** 2).sum()))  # the principal axis
    ends = centre + direction * np.percentile(((colours - centre) / direction).real, [2, 98])
    outwards = direction * np.array([-1, 1])
    purer = (np.abs(ends) > NEUTRAL) & ((ends / outwards).real > 0)
    # An end that is still coloured but points towards grey may fade to it, and a little beyond.
    to_grey = np.maximum(-(ends / outwards).real + NEUTRAL / 2, 0)
    ends += outwards * np.where(purer, 60, to_grey)
    line = {"red": ends.real.clip(-128, 128).round(2), "yellow": ends.imag.clip(-128, 128).round(2)}
    reach = np.percentile(stray(training.features, SAME_GUM(**line, reach=1)), 99) + SPARE
    area = []
    if with_area:
        small, large = np.percentile(training.features["area_mm2"], [5, 95])
        area = [round(small / SMALLER), round(large * LARGER)]
    return SAME_GUM(**line, reach=round(max(reach, LEAST_REACH), 1), area_mm2=area)
