"""Whether two pictures are the sides of one wafer, told by their outlines. It needs no scale."""

from dataclasses import dataclass

import cv2
import numpy as np

from mepat.assays.gum import regions
from mepat.assays.gum.regions import Mask
from mepat.assays.gum.specimens import Side, Specimen
from mepat.assays.gum.vocabulary import MEAN_SHIFT
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal

DIRECTIONS = 128
LIMIT = 0.13  # of `mismatch`


@dataclass(frozen=True)
class SupposedPair(Specimen):
    """Two sides that only names, an order or a sheet have put together."""

    compared: tuple[Side, ...]  # the same sides, as `without_mean_shift` finds them


def without_mean_shift(recipe: Recipe) -> Recipe:
    """The recipe's steps for outlines that are compared: the paper's strays from the edge."""
    return Recipe(tuple(step for step in recipe.steps if step.name != MEAN_SHIFT.name), ())


def radial_profile(outline: Mask) -> np.ndarray:
    """The edge's distance from the centre in evenly spaced directions, over its mean, less 1.

    The wafer is first made half as oval (in logarithms), since a tilted camera changes that.
    """
    edge = max(regions.contours(outline), key=len)
    moments = cv2.moments(edge)
    area = max(moments["m00"], 1)
    inertia = [[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]]
    variances, axes = np.linalg.eigh(np.array(inertia) / area + np.eye(2) / 12)
    centred = edge[:, 0] - np.array([moments["m10"], moments["m01"]]) / area
    x, y = (centred @ (axes * variances**-0.25) @ axes.T).T
    directions = np.linspace(-np.pi, np.pi, DIRECTIONS, endpoint=False)
    radii = np.interp(directions, np.arctan2(y, x), regions.length(x, y), period=2 * np.pi)
    return radii / radii.mean() - 1


def mismatch(one: np.ndarray, other: np.ndarray) -> float:
    """How far two radial profiles differ at the best turn and mirroring; 0 if they are equal.

    It is their RMS difference over the fourth root of their summed mean squares: the sides of a
    jagged wafer match less closely than those of a round one.
    """
    first, second = np.fft.rfft([one, other])
    overlap = np.fft.irfft([first * second, first * second.conj()]).max() / DIRECTIONS
    energy = (one @ one + other @ other) / DIRECTIONS
    return float(np.sqrt(max(energy - 2 * overlap, 0) / np.sqrt(energy + 1e-12)))


def check_same_wafer(pair: SupposedPair) -> None:
    """Refuse two sides whose outlines are not those of one wafer."""
    if mismatch(*(radial_profile(side.outline) for side in pair.compared)) > LIMIT:
        raise Refusal(
            "the two sides differ in outline, so they seem to be of two wafers.",
            "Pair each scan with its own other side. If you are sure that these are one wafer, "
            "set {same_wafer}.",
            code="different-wafers",
        )
