"""A wafer stretched to one size and to round second moments, and its detail at four scales.

The stretch cancels pressing, distance and tilt.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from mepat.assays.gum import regions
from mepat.assays.gum.cie import to_linear
from mepat.assays.gum.regions import Mask

RADIUS = 44  # pixels of a disc with the wafer's area
MARGIN = 2.5  # pixels left out at the outline
BORDER = 6  # pixels of background that are kept round the wafer
WIDEST = 6 * RADIUS  # from its middle; a loose piece further off is left out
BLACK = 0.05  # of the mean; added before the logarithm, since the darkest pixels are mostly noise
# From the logarithms of R, G and B to the tints green and blue, and the lightness.
PLANES = np.array([[-1, 1, 0], [-0.5, -0.5, 1], [0.25, 0.65, 0.1]], np.float32)
LEVELS = 4
BURNT = 246  # of 255
SUBPIXELS = 32  # places of samples are rounded to these parts of a pixel


class Level(NamedTuple):
    """One scale of a wafer. Each array runs over that level's pixels along its last axis."""

    values: np.ndarray  # of the three planes
    detail: np.ndarray  # the values less their local mean
    weights: np.ndarray  # they fall to 0 towards the outline, and add up to 1


@dataclass(frozen=True)
class Wafer:
    """One side, stretched to the standard size and shape."""

    rgb: np.ndarray  # 8-bit sRGB
    depth: np.ndarray  # each pixel's distance to the outside of the outline

    @classmethod
    def of(cls, rgb: np.ndarray, window: regions.Window, outline: Mask) -> "Wafer":
        """From a picture, and an outline that covers `window` of it."""
        edges = regions.contours(outline, regions.CORNERS)
        body = outline
        if len(edges) > 1 and 3 * (largest := next(regions.pieces(outline))).sum() > 2 * body.sum():
            body = largest
        moments = cv2.moments(body, binaryImage=True)
        middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
        inertia = [[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]]
        spreads, axes = np.linalg.eigh(np.divide(inertia, moments["m00"]) + np.eye(2) / 12)
        scale = math.sqrt(cv2.countNonZero(outline) / math.pi) / RADIUS
        stretch = axes * (scale * np.sqrt(spreads) / spreads.prod() ** 0.25) @ axes.T
        corners = (np.concatenate(edges)[:, 0] - middle) @ np.linalg.inv(stretch)
        low = np.floor(corners.min(axis=0)).clip(-WIDEST, 0) - BORDER
        size = (np.ceil(corners.max(axis=0)).clip(0, WIDEST) + BORDER + 1 - low).astype(int)
        # Four samples make each pixel.
        first = middle + stretch @ (low - 0.25) + (window[1].start, window[0].start)
        whole = regions.placed(outline * np.uint8(255), window, rgb.shape)
        sampled = _sampled(rgb, whole, np.column_stack([stretch / 2, first]), size)
        inside = (sampled[..., 3] > 127).view(np.uint8)
        return cls(cv2.cvtColor(sampled, cv2.COLOR_RGBA2RGB), regions.depth(inside))

    @cached_property
    def measured(self) -> Mask:
        """The pixels that lie clear of the outline."""
        return (self.depth > MARGIN).view(np.uint8)

    @cached_property
    def burnt_share(self) -> float:
        """The share of the measured pixels that lie amid pixels too bright to have a colour."""
        burnt = cv2.erode(cv2.inRange(self.rgb, (BURNT,) * 3, (255,) * 3), None) & self.measured
        return cv2.countNonZero(burnt) / max(cv2.countNonZero(self.measured), 1)

    @cached_property
    def _linear(self) -> np.ndarray:
        return to_linear(self.rgb)

    @cached_property
    def mean(self) -> np.ndarray:
        """The measured pixels' mean light in R, G and B."""
        return np.maximum(cv2.mean(self._linear, self.measured)[:3], 1e-4)

    @cached_property
    def planes(self) -> np.ndarray:
        """Green, blue and lightness at every pixel, as logarithms over the wafer's mean."""
        gains = np.column_stack([np.diag(1 / self.mean), np.full(3, BLACK)]) / (1 + BLACK)
        return cv2.transform(np.log(cv2.transform(self._linear, gains)), PLANES)

    @cached_property
    def bands(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each level, the planes there and their detail, as 3 × the wafer's pixels."""
        return [(each.values, each.detail) for each in levels(self.planes, self.measured, 1 / 2)]


def _sampled(
    rgb: np.ndarray, cover: np.ndarray, placing: np.ndarray, size: np.ndarray
) -> np.ndarray:
    """R, G, B and the cover, each pixel as the mean of four bilinear samples.

    `placing` is the affine map from a sample to its place in the picture. Beyond the frame, the
    colours are repeated and the cover is 0. OpenCV's releases round an 8-bit warp differently. With
    whole levels as floats, and places on a grid of SUBPIXELS, there is nothing left to round.
    """
    width, height = size.tolist()
    corners = placing @ [[0, 2 * width, 0, 2 * width], [0, 0, 2 * height, 2 * height], [1] * 4]
    start = np.floor(corners.min(axis=1)).clip(0).astype(int)
    stop = np.ceil(corners.max(axis=1)).astype(int) + 1
    crop = np.s_[start[1] : stop[1], start[0] : stop[0]]
    source = cv2.cvtColor(
        cv2.copyMakeBorder(rgb[crop], 1, 1, 1, 1, cv2.BORDER_REPLICATE), cv2.COLOR_RGB2RGBA
    )
    source[..., 3] = cv2.copyMakeBorder(cover[crop], 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=0)
    across, down = np.arange(2 * width), np.arange(2 * height)[:, None]
    x, y = (
        _on_subpixels(a * across) + _on_subpixels(b * down + c + 1 - offset)
        for (a, b, c), offset in zip(placing, start, strict=True)
    )
    fine = cv2.remap(
        source.astype(np.float32), x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    return cv2.convertScaleAbs(cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA))


def _on_subpixels(places: np.ndarray) -> np.ndarray:
    return (np.rint(places * SUBPIXELS) / SUBPIXELS).astype(np.float32)


def levels(planes: np.ndarray, weights: np.ndarray, least: float) -> Iterator[Level]:
    """Differences of Gaussians of three planes, on ever coarser grids.

    Pixels count in each mean by their `weights`. A level has the pixels whose blurred weight is
    over the share `least` of the greatest.
    """
    fine = cv2.cvtColor(planes, cv2.COLOR_RGB2RGBA)  # a fourth plane of ones
    fine *= cv2.merge([weights.astype(np.float32, copy=False)] * 4)
    fine = cv2.GaussianBlur(fine, (5, 5), 0.8, borderType=cv2.BORDER_CONSTANT)
    for _ in range(LEVELS):
        coarse = cv2.GaussianBlur(fine, (9, 9), 1.5, borderType=cv2.BORDER_CONSTANT)
        blurred = cv2.extractChannel(fine, 3).ravel()
        limit = least * blurred.max()
        chosen = np.flatnonzero(blurred > limit)
        sharp, smooth = (each.reshape(-1, 4).take(chosen, 0).T.copy() for each in (fine, coarse))
        values, excess = sharp[:3] / sharp[3], sharp[3] - limit
        yield Level(values, values - smooth[:3] / smooth[3], excess / excess.sum())
        fine = coarse[::2, ::2].copy()
