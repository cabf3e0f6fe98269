"""Fitting the range of colours and sizes that a gum bundle may judge."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum import mixing
from mepat.assays.gum.flaws import MOST_BURNT
from mepat.assays.gum.same_colours import distance_from_segment, end_tints, harshness
from mepat.assays.gum.same_gum import distance_from_line, end_colours, end_lights, excess_lightness
from mepat.assays.gum.vocabulary import SAME_COLOURS, SAME_GUM
from mepat_calibrations.gum.variants import USUAL
from mepat_calibrations.validation.dataset import Dataset
from mepat_protocol.bundle import Step

LEAST_REACH, LEAST_LIGHT_REACH, SPARE = 6.0, 7.0, 3.0  # L*a*b* units
NEUTRAL = 10.0  # chroma up to which an end is white, grey or black, and so can get no purer
PUREST = 60.0  # by how much a coloured end may get purer
# The same in natural logarithms of ratios of light:
NEUTRAL_TINT, PUREST_TINT, SPARE_TINT, WHITE_BALANCE = 0.25, 4.0, 0.1, 0.2
WIDENING = 0.2
HARSHER = 1.25  # than usual cameras make it; the estimate bears that much gamma
DULLER, LEAST_DULLEST = 1.25, 0.5  # than usual cameras make it; and what a clear dye may have
MOST_CLIPPED = 0.02  # of a wafer; more makes it read as better mixed
SMALLER, LARGER = 4.0, 2.0  # unchewed gum spreads far less under the press


def _mixing_line(colours: NDArray[Any], neutral: float, purest: float) -> tuple[Any, Any]:
    """The direction and the ends of the line through complex colours, drawn on beyond them.

    A poor chewer shows purer colours than any healthy one, and must not be refused for that.
    """
    centre = colours.mean()
    direction = np.exp(0.5j * np.angle(((colours - centre) ** 2).sum()))  # the principal axis
    ends = centre + direction * np.percentile(((colours - centre) / direction).real, [2, 98])
    outwards = direction * np.array([-1, 1])
    purer = (np.abs(ends) > neutral) & ((ends / outwards).real > 0)
    # An end that is still coloured but points towards grey may fade to it, and a little beyond.
    to_grey = np.maximum(-(ends / outwards).real + neutral / 2, 0)
    return direction, ends + outwards * np.where(purer, purest, to_grey)


def fit_colours(training: Dataset) -> Step:
    """The tints that a scale-free bundle may judge: its specimens', as usual cameras show them."""
    own = training.columns
    variants = training.details["variants"][:, USUAL].reshape(-1, len(mixing.NAMES))
    others = dict(zip(mixing.NAMES, variants.T, strict=True))
    seen = end_tints(others)
    _, ends = _mixing_line(end_tints(own).ravel(), NEUTRAL_TINT, PUREST_TINT)
    distances = distance_from_segment(seen, ends, WIDENING)
    best, pale = training.truth == training.classes[-1], np.abs(end_tints(own)[0])
    if pale.min() < NEUTRAL_TINT / 2:  # a poor chewer shows white, and so stays clear of the limits
        strongest = 0.6 * np.median(pale[best])
        harshest = HARSHER * np.percentile(harshness(others), 99.8)
    else:
        strongest, harshest = np.abs(seen[0]).max() + SPARE_TINT, np.median(harshness(own))
    dullest = DULLER * np.percentile(others["dullness"], 99.5)
    return SAME_COLOURS(
        green=ends.real.round(3),
        blue=ends.imag.round(3),
        reach=round(max(np.percentile(distances, 99), WHITE_BALANCE) + SPARE_TINT, 3),
        widening=WIDENING,
        strongest_pale=round(strongest, 3),
        harshest=round(min(harshest, 20), 4),
        dullest=round(float(np.clip(dullest, LEAST_DULLEST, 1000)), 3),
        most_burnt=_most(own["burnt_share"], MOST_BURNT),
        most_clipped=_most(own["clipped_share"], MOST_CLIPPED),
    )


def _most(shares: NDArray[Any], spare: float) -> float:
    """A limit on a share of the wafer, which a study's own scanner keeps to."""
    return round(min(2 * float(np.percentile(shares, 98)) + spare, 1), 4)


def fit_domain(training: Dataset, *, with_area: bool) -> Step:
    """The colours, lightness and perhaps size that a bundle with a fixed grid may judge."""
    colours = end_colours(training.columns).ravel()
    centre, (direction, ends) = colours.mean(), _mixing_line(colours, NEUTRAL, PUREST)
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
