"""How well a wafer's colours are mixed, whatever the press, the camera and the light.

The wafer is first stretched to one size and to round second moments, which cancels pressing,
distance and tilt. Its colours are then taken as logarithms of light over the wafer's own mean,
which cancels exposure and white balance. Smooth shading cancels in their ratios, the two tints,
and drops out of the lightness with the coarsest scale.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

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
PERCENTILES = (1, 5, 15, 30, 70, 85, 95, 99)
END_SHARE = 0.05
FLOOR = 0.002
BURNT = 246  # of 255
_PAST_PADDING = np.array([[0, 0, 1], [0, 0, 1]])  # moves an affine map by one pixel each way

BAND_KINDS = (
    *("marbling_rms", "marbling_mean", "marbling_typical"),  # of the tints
    *("relief_rms", "relief_mean", "relief_typical"),  # of the lightness
    *("green_excess", "blue_excess", "light_excess"),
)
BANDS = tuple(f"{kind}_{level}" for level in range(1, LEVELS + 1) for kind in BAND_KINDS)
TAILS = tuple(f"{tint}_tail_{each}" for tint in ("green", "blue") for each in PERCENTILES)
COLOURS = tuple(f"{end}_{tint}" for end in ("mean", "pale", "vivid") for tint in ("green", "blue"))
# Early on, streaks of dye lie in smooth, pale gum; later the palest parts are as grainy as any.
QUARTER_KINDS = ("low_grain", "high_grain", "grain_ratio", "green_skew")
QUARTERS = tuple(f"{kind}_{level}" for level in (1, 2, 3) for kind in QUARTER_KINDS)
NAMES = (*BANDS, *QUARTERS, *TAILS, "tint_spread", *COLOURS, "burnt_share")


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
        placing = np.column_stack([stretch / 2, middle + stretch @ (low - 0.25)])
        cover = _sampled(np.pad(outline * np.uint8(255), 1), placing + _PAST_PADDING, size)
        placing[:, 2] += window[1].start, window[0].start
        inside = (cover > 127).view(np.uint8)
        return cls(_sampled(rgb, placing, size), regions.depth(inside))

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
        return list(_bands(self.planes, self.measured))


def _sampled(image: np.ndarray, placing: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Each pixel as the mean of four bilinear samples of `image`, repeated beyond its frame.

    `placing` is the affine map from a sample to its place in the image. OpenCV's own warp is not
    used, since its rounding differs from release to release.
    """
    (width, height), (rows, columns) = size.tolist(), image.shape[:2]
    across, down = np.arange(2 * width), np.arange(2 * height)[:, None]
    x, y = (
        (a * across + (b * down + c)).clip(0, last).ravel()
        for (a, b, c), last in zip(placing, (columns - 1, rows - 1), strict=True)
    )
    left, top = np.minimum(x.astype(np.intp), columns - 2), np.minimum(y.astype(np.intp), rows - 2)
    pixels, first = image.reshape(rows * columns, -1), top * columns + left
    a, b, c, d = (
        pixels.take(first + step, 0).T.astype(np.float32, order="C")
        for step in (0, 1, columns, columns + 1)
    )
    rightwards, downwards = (x - left).astype(np.float32), (y - top).astype(np.float32)
    upper, lower = a + (b - a) * rightwards, c + (d - c) * rightwards
    planes = np.rint(upper + (lower - upper) * downwards).astype(np.uint8)
    fine = cv2.merge([*planes.reshape(-1, 2 * height, 2 * width)])
    return cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA)


def _bands(planes: np.ndarray, measured: Mask) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Differences of Gaussians that average the wafer's pixels alone, on ever coarser grids."""
    fine = cv2.copyTo(cv2.cvtColor(planes, cv2.COLOR_RGB2RGBA), measured)  # a fourth plane of ones
    fine = cv2.GaussianBlur(fine, (5, 5), 0.8, borderType=cv2.BORDER_CONSTANT)
    for _ in range(LEVELS):
        coarse = cv2.GaussianBlur(fine, (9, 9), 1.5, borderType=cv2.BORDER_CONSTANT)
        weight = fine[..., 3].ravel()
        chosen = np.flatnonzero(weight > weight.max() / 2)
        sharp, smooth = (each.reshape(-1, 4).take(chosen, 0).T.copy() for each in (fine, coarse))
        values = sharp[:3] / sharp[3]
        yield values, values - smooth[:3] / smooth[3]
        fine = coarse[::2, ::2].copy()


def mixing_features(wafers: Sequence[Wafer]) -> dict[str, float]:
    """The features of NAMES, from the pixels of all sides together."""
    pooled = [
        [np.hstack(each) for each in zip(*level, strict=True)]
        for level in zip(*(each.bands for each in wafers), strict=True)
    ]
    values = [value for _, detail in pooled for value in _band_features(detail)]
    for planes, detail in pooled[:3]:
        values += _quarter_features(planes[0], np.abs(detail[0]))
    tints = pooled[1][0][:2]
    places = (np.array([*PERCENTILES, 50]) * (tints.shape[1] - 1)) // 100
    ordered = np.sort(tints)[:, places]
    values += np.abs(ordered[:, :-1] - ordered[:, -1:]).ravel().tolist()
    values.append(math.sqrt(tints.var(axis=1, dtype=float).sum()))
    colours = np.hstack([w.bands[1][0][:2] + PLANES[:2] @ np.log(w.mean)[:, None] for w in wafers])
    burnt = max(each.burnt_share for each in wafers)
    return dict(zip(NAMES, [*values, *_colours(colours), burnt], strict=True))


def _band_features(detail: np.ndarray) -> list[float]:
    count, sizes = detail.shape[1], np.abs(detail)
    squares = (detail * detail).sum(axis=1) / count
    both = np.array([regions.length(detail[0], detail[1]), sizes[2]])
    norms = [
        np.sqrt([squares[0] + squares[1], squares[2]]),
        both.sum(axis=1) / count,
        np.exp(np.log(both + FLOOR).sum(axis=1) / count),
    ]
    # Streaks of one colour in the other leave most pixels a little on the other side of the mean.
    softness = sizes.sum(axis=1, keepdims=True) / (2 * count) + FLOOR / 10
    excess = (detail / (sizes + softness)).sum(axis=1) / count
    return [*np.transpose(norms).ravel().tolist(), *excess.tolist()]


def _quarter_features(green: np.ndarray, grain: np.ndarray) -> list[float]:
    """The grain where the green tint is lowest and highest, their ratio, and the tint's skew."""
    places = np.array([2, 25, 50, 75, 98]) * (len(green) - 1) // 100
    least, lower, middle, upper, most = np.sort(green)[places].tolist()
    low, high = (float(grain[each].mean()) + FLOOR for each in (green <= lower, green >= upper))
    return [low, high, low / high, (most + least - 2 * middle) / (most - least + FLOOR)]


def _colours(tints: np.ndarray) -> list[float]:
    """The mean tint, and that of the pixels at each end of the main axis; the greyer end first."""
    mean = tints.mean(axis=1)
    offsets = tints - mean[:, None]
    order = np.argsort(np.linalg.eigh(offsets @ offsets.T)[1][:, 1] @ offsets)
    count = max(1, int(END_SHARE * len(order)))
    ends = [tints[:, rows].mean(axis=1).tolist() for rows in (order[:count], order[-count:])]
    pale, vivid = sorted(ends, key=lambda end: math.hypot(*end))
    return [*mean.tolist(), *pale, *vivid]
