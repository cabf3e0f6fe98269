"""Fitting the range of colours and sizes that a gum bundle may judge."""

import numpy as np

from mepat.assays.gum.same_gum import distance_from_line, end_colours, end_lights, excess_lightness
from mepat.assays.gum.vocabulary import SAME_GUM
from mepat_calibrations.validation.dataset import Dataset
from mepat_protocol.bundle import Step

LEAST_REACH, LEAST_LIGHT_REACH, SPARE = 6.0, 7.0, 3.0  # L*a*b* units
NEUTRAL = 10.0  # chroma up to which an end is white, grey or black, and so can get no purer
SMALLER, LARGER = 4.0, 2.0  # unchewed gum spreads far less under the press


def fit_domain(training: Dataset, *, with_area: bool) -> Step:
    """The line through the specimens' end colours, drawn on beyond them.

    A poor chewer shows purer colours than any healthy one, and must not be refused for that.
    """
    colours = end_colours(training.columns).ravel()
    centre = colours.mean()
    direction = np.exp(0.5j * np.angle(((colours - centre) ** 2).sum()))  # the principal axis
    ends = centre + direction * np.percentile(((colours - centre) / direction).real, [2, 98])
    outwards = direction * np.array([-1, 1])
    purer = (np.abs(ends) > NEUTRAL) & ((ends / outwards).real > 0)
    # An end that is still coloured but points towards grey may fade to it, and a little beyond.
    to_grey = np.maximum(-(ends / outwards).real + NEUTRAL / 2, 0)
    ends += outwards * np.where(purer, 60, to_grey)
    lights, along = end_lights(training.columns).ravel(), ((colours - centre) / direction).real
    slope = direction * (along @ lights) / (along @ along + len(along))  # 0 if the tint is steady
    line = {
        "red": ends.real.clip(-128, 128).round(2),
        "yellow": ends.imag.clip(-128, 128).round(2),
        "usual": np.round([lights.mean(), centre.real, centre.imag], 2),
        "light_slopes": np.round([slope.real, slope.imag], 3).clip(-10, 10),
    }
    draft = SAME_GUM(**line, reach=1, light_reach=1)
    distances = (
        distance_from_line(training.columns, draft),
        np.abs(excess_lightness(training.columns, draft)),
    )
    reaches = np.percentile(distances, 99, axis=1) + SPARE
    reach, light_reach = np.maximum(reaches, (LEAST_REACH, LEAST_LIGHT_REACH)).round(1)
    area = []
    if with_area:
        small, large = np.percentile(training.columns["area_mm2"], [5, 95])
        area = [round(small / SMALLER), round(large * LARGER)]
    return SAME_GUM(**line, reach=reach, light_reach=light_reach, area_mm2=area)
