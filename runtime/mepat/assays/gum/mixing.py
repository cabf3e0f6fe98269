"""How well a wafer's colours are mixed, whatever the press, the camera and the light.

The standard wafer's colours are taken as logarithms, and only their differences from place to
place are used. That cancels exposure and white balance, and smooth shading cancels in the two
tints. A wrong gamma multiplies all such differences by one factor, so what tells the strokes is
their ratios and the shape of their distribution.
"""

import math
from collections.abc import Sequence
from itertools import islice

import cv2
import numpy as np

from mepat.assays.gum import regions
from mepat.assays.gum.standard import PLANES, Level, Wafer, levels

# Of the levels and not of sRGB's light, whose straight foot would bend a power curve.
LOGARITHMS = (2.2 * np.log(np.arange(1, 257) / 256)).astype(np.float32)
FADE = (1.5, 4.5)  # depths between which a pixel's weight rises, so the outline matters little
LEAST_WEIGHT = 1 / 4
PERCENTILES = (2, 5, 15, 20, 50, 80, 85, 95, 98)
TAILS = (5, 15)  # percentiles that are set against their opposites
END_SHARE = 0.05
FLOOR = 0.0002  # added to sizes, which are 0 in a flat colour
CLIPPED = 251  # of 255; JPEG and resampling leave a clipped level a little under that
GRAIN_FLOOR = 0.002  # about the noise of one pixel
BARE_RELIEF = 0.004  # what wrinkles give at the third level, where there is no dye

MARBLING = tuple(f"marbling_{level}" for level in (1, 2, 3))
# Wrinkles show in the tint only where there is dye. So gum that no dye has reached is smooth, and
# the grain at the pale end tells how pale that is, with no white to compare it to.
GRAINS = tuple(f"{end}_grain_{level}" for level in (1, 2, 3) for end in ("low", "high"))
RATIOS = (*GRAINS, "fineness", "relief", "wrinkles")  # each is a size over the contrast
SHAPES = ("skew", *(f"{plane}_excess_{level}" for level in (2, 3) for plane in ("green", "light")))
PLAIN_SIZES = ("tint_spread", "typical_marbling", "typical_relief")
COLOURS = tuple(f"{end}_{tint}" for end in ("mean", "pale", "vivid") for tint in ("green", "blue"))
SPOILERS = ("dullness", "burnt_share", "clipped_share")  # the worse side speaks for both
OF_A_SIDE = (*MARBLING, "contrast", *RATIOS, *SHAPES, *PLAIN_SIZES, *COLOURS, *SPOILERS)
SIDES = ("_a", "_b")  # after a name, for the first side alone and for the last
NAMES = tuple(name + side for side in ("", *SIDES) for name in OF_A_SIDE)


def mixing_features(wafers: Sequence[Wafer]) -> dict[str, float]:
    """The features of NAMES, of a specimen with these one or two sides."""
    values = of_sides([side_features(each) for each in wafers])
    return dict(zip(NAMES, values.tolist(), strict=True))


def of_sides(sides: Sequence[np.ndarray]) -> np.ndarray:
    """From each side's OF_A_SIDE, along the last axis, to the specimen's NAMES."""
    first, last = sides[0], sides[-1]
    both = (first + last) / 2
    spoilers = np.s_[..., -len(SPOILERS) :]
    both[spoilers] = np.maximum(first, last)[spoilers]
    return np.concatenate([both, first, last], axis=-1)


def side_features(wafer: Wafer) -> np.ndarray:
    """One side's features, in the order of OF_A_SIDE."""
    planes = cv2.transform(cv2.LUT(wafer.rgb, LOGARITHMS), PLANES)
    # Small numbers keep more digits in the differences.
    planes -= np.tile(np.float32(cv2.mean(planes, wafer.measured)[:3]), (planes.shape[1], 1))
    fading = ((wafer.depth - FADE[0]) / (FADE[1] - FADE[0])).clip(0, 1)
    first, second, third = scales = list(islice(levels(planes, fading, LEAST_WEIGHT), 3))
    marbling = [_size(regions.length(*each.detail[:2]), each.weights) for each in scales]
    fine, middling, coarse = map(_percentiles, scales)
    spans = [middling[100 - tail] - middling[tail] + FLOOR for tail in TAILS]
    contrast = _geometric_mean([*marbling[1:], *spans])
    by_value = _end_grains(first, first.values[0], fine)
    by_surroundings = _end_grains(first, first.values[0] - first.detail[0], middling)
    grains = [
        *map(_geometric_mean, zip(by_value, by_surroundings, strict=True)),
        *_end_grains(second, second.values[0], middling),
        *_end_grains(third, third.values[0], coarse),
    ]
    relief = _geometric_mean([_size(np.abs(each.detail[2]), each.weights) for each in scales[:2]])
    ratios = [size / contrast for size in (*grains, marbling[0], relief, _wrinkles(second))]
    skew = sum(_skew(each, tail) for each in (fine, middling) for tail in TAILS) / 4
    shapes = [skew, *_excesses(second), *_excesses(third)]
    plain = [*_plain_sizes(wafer), *_colours(wafer)]
    spoilers = [_dullness(wafer), wafer.burnt_share, _clipped_share(wafer)]
    return np.array([*marbling, contrast, *ratios, *shapes, *plain, *spoilers])


def _size(sizes: np.ndarray, weights: np.ndarray) -> float:
    return float(sizes @ weights) + FLOOR


def _geometric_mean(sizes: Sequence[float]) -> float:
    return math.prod(sizes) ** (1 / len(sizes))


def _percentiles(level: Level) -> dict[int, float]:
    """The green tint's weighted PERCENTILES."""
    order = np.argsort(level.values[0])
    shares = level.weights.take(order).cumsum(dtype=float)
    found = np.interp(np.divide(PERCENTILES, 100), shares, level.values[0].take(order))
    return dict(zip(PERCENTILES, found.tolist(), strict=True))


def _end_grains(level: Level, green: np.ndarray, at: dict[int, float]) -> list[float]:
    """The green tint's mean absolute detail in its lowest fifth, and in its highest."""
    grain, found = np.abs(level.detail[0]), []
    for beyond, width in ((at[20] - green, at[20] - at[2]), (green - at[80], at[98] - at[80])):
        weights = (beyond + FLOOR).clip(0, width + FLOOR) * level.weights
        found.append(float(grain @ weights) / max(float(weights.sum()), 1e-12) + FLOOR)
    return found


def _skew(at: dict[int, float], tail: int) -> float:
    """Bowley's skewness, between a percentile and its opposite."""
    low, high = at[tail], at[100 - tail]
    return (high + low - 2 * at[50]) / (high - low + FLOOR)


def _excesses(level: Level) -> list[float]:
    """How lopsided the detail is in green and in lightness.

    Streaks of one colour in the other leave most pixels a little on the other side of the mean.
    """
    detail = level.detail[::2]
    sizes = np.abs(detail)
    softness = (sizes @ level.weights + FLOOR) / 2
    return (detail / (sizes + softness[:, None]) @ level.weights).tolist()


def _wrinkles(level: Level) -> float:
    """The mean absolute detail in lightness that the green tint's does not explain."""
    green, _, light = level.detail
    weighted = green * level.weights
    slope = float(weighted @ light) / (float(weighted @ green) + FLOOR**2)
    return _size(np.abs(light - slope * green), level.weights)


def _plain_sizes(wafer: Wafer) -> list[float]:
    """The tints' spread, and the typical detail in tint and in lightness."""
    values, detail = wafer.bands[1]
    sizes = np.array([regions.length(detail[0], detail[1]), np.abs(detail[2])])
    typical = np.exp(np.log(sizes + GRAIN_FLOOR).mean(axis=1))
    return [math.sqrt(values[:2].var(axis=1).sum()) + FLOOR, *typical.tolist()]


def _dullness(wafer: Wafer) -> float:
    """How much lightness the dye's streaks take for the tint that they give.

    That is a property of the dye, however well it is mixed, and rises as a picture loses its
    saturation. Gum of one colour has no streaks, and so has little.
    """
    detail = wafer.bands[2][1]
    tints, light = detail[:2], detail[2]
    sizes = np.abs(light)
    marbling = float(regions.length(*tints).mean()) + FLOOR
    in_step = math.hypot(*tints @ (light / (sizes + FLOOR))) / len(light) / marbling
    return max(in_step * float(sizes.mean()) - BARE_RELIEF, 0) / marbling


def _clipped_share(wafer: Wafer) -> float:
    """The share of the measured pixels whose green tint is false, since R or G is at its top."""
    sound = cv2.inRange(wafer.rgb, (0, 0, 0), (CLIPPED - 1, CLIPPED - 1, 255)) & wafer.measured
    return 1 - cv2.countNonZero(sound) / cv2.countNonZero(wafer.measured)


def _colours(wafer: Wafer) -> list[float]:
    """The mean tint, and that of the pixels at each end of the main axis; the greyer end first."""
    tints = wafer.bands[1][0][:2] + PLANES[:2] @ np.log(wafer.mean)[:, None]
    mean = tints.mean(axis=1)
    offsets = tints - mean[:, None]
    order = np.argsort(np.linalg.eigh(offsets @ offsets.T)[1][:, 1] @ offsets)
    count = max(1, int(END_SHARE * len(order)))
    ends = [tints[:, rows].mean(axis=1).tolist() for rows in (order[:count], order[-count:])]
    pale, vivid = sorted(ends, key=lambda end: math.hypot(*end))
    return [*mean.tolist(), *pale, *vivid]
