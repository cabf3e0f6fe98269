"""Refusing what is not one whole, clean wafer in a good picture, with how to take it again.

The limits are the same for every gum. Lightness is judged after what the wafer's own tints explain
is taken out, so that the two colours of a poor chewer are no flaw.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from mepat.assays.gum import edges, regions
from mepat.assays.gum.cie import to_lab, to_linear
from mepat.assays.gum.mixing import PLANES, Wafer
from mepat.assays.gum.specimens import Side
from mepat_protocol.errors import Refusal

LEAST_ACROSS = 90  # of the file's pixels, for a disc of the wafer's area
LEAST_ACROSS_IN_PHOTO = 150  # a camera blurs colour, and smooths its noise away
MOST_ON_FRAME = 0.14  # of the outline; a disc less 30% of its width has 0.3
MOST_BESIDE_FRAME, BESIDE = 0.2, 0.02  # the same along one side, within that share of its width
MOST_CUSPS = 30.0  # see edges.cusps
MOST_SHADED = 0.15  # of a ring round the outline
LEAST_SHARPNESS = 1.35  # by how much a further blur weakens the edge
# Natural logarithms of ratios of light:
LEAST_DETAIL = 0.005
DARKEST_MARK, STRANGEST_TINT, BRIGHTEST_GLARE, HARDEST_SHADOW = 0.28, 0.4, 0.125, 0.07
MOST_BURNT = 0.003  # of a photo's wafer
MOST_BACKGROUND = 0.005  # of a given outline
LIKE_BACKGROUND = 3.0  # L*a*b* units


def check_side(side: Side) -> None:
    """Refuse a side whose outline or picture would falsify its features."""
    _check_outline(side)
    wafer, again = side.standard, "Take the photo" if side.scan.camera else "Scan it"
    fine, middling, coarse = (_unexplained(wafer.bands[level][1]) for level in (0, 2, 3))
    if np.abs(wafer.bands[1][1]).mean(axis=1).max() < LEAST_DETAIL:
        raise Refusal(
            "what was found is of one flat colour, as paper is and gum is not.",
            f"{again} again, with the pressed gum on a dark, plain card.",
            code="not-gum",
        )
    if -_quantile(fine, 0.005) > DARKEST_MARK or _stray_tint(wafer) > STRANGEST_TINT:
        raise Refusal(
            "the wafer has writing, dirt or a crack on it.",
            "Write on a label beside it, never over it. Use a clean film, or leave the mark out "
            "of the outline with {mask}.",
            code="wafer-marked",
        )
    burnt = side.scan.camera and wafer.burnt_share > MOST_BURNT
    if (
        _quantile(np.abs(coarse), 0.95) > HARDEST_SHADOW
        or burnt
        or (_quantile(middling, 0.99) > BRIGHTEST_GLARE)
    ):
        lower, upper = (_quantile(middling, each) for each in (0.01, 0.99))
        raise glare(again) if burnt or upper > -1.5 * lower else _shadow(again)
    if _sharpness(wafer) < LEAST_SHARPNESS:
        remedy = "Hold the camera still, about 20 cm away, and tap the wafer to focus."
        raise Refusal(
            "the picture is blurred.",
            remedy if side.scan.camera else "Lay the wafer flat on the glass and close the lid.",
            code="blurred",
        )


def as_doubts(sides: Sequence[Side], *, refuse: bool) -> list[str]:
    """The sides' flaws in words, where mere features are asked for; with `refuse`, a Refusal."""
    found = []
    for side in sides:
        try:
            check_side(side)
        except Refusal as flaw:
            if refuse:
                raise
            found.append(flaw.cause.rstrip("."))
    return list(dict.fromkeys(found))


def glare(again: str) -> Refusal:
    """The refusal of a wafer with a patch of reflected or burnt-out light."""
    return Refusal(
        "glare or too much light hides a part of the wafer's colour.",
        f"{again} again with no flash, less brightness, and no lamp mirrored in the film.",
        code="glare",
    )


def _shadow(again: str) -> Refusal:
    return Refusal(
        "a hard shadow lies across the wafer.",
        f"{again} again in even light, with nothing between the light and the wafer.",
        code="shadow",
    )


def check_given_outline(side: Side) -> None:
    """Refuse an outline that takes in pixels with the colour of the background round it."""
    reach = max(round(0.08 * math.sqrt(cv2.countNonZero(side.outline))), 3)
    whole = regions.placed(side.outline, side.window, side.scan.rgb.shape)
    at = regions.window(whole, reach)
    distance = regions.distance_to(whole[at])
    lab = to_lab(cv2.blur(side.scan.rgb[at], (3, 3)))
    if not len(ring := lab[(distance > 2) & (distance <= reach)]):
        return
    inside = regions.placed(side.measured, side.window, whole.shape)[at] > 0
    background = regions.median(ring)
    apart = np.linalg.norm(lab - background, axis=2)
    usual = float(regions.median(apart[inside]))
    # A dark lid with its film varies much, and no gum is near it. White gum is near a pale one.
    dark = background[0] < 35
    like = apart < (max(0.3 * usual, LIKE_BACKGROUND) if dark else LIKE_BACKGROUND)
    taken = regions.opened((like & inside).view(np.uint8), 1)
    # Round an outline that was drawn within the wafer lies more gum, like some in its middle.
    rgb, depth = side.scan.rgb, regions.depth(whole[at])
    border = regions.median(
        to_lab(np.concatenate([rgb[0], rgb[-1], rgb[:, 0], rgb[:, -1]])[None])[0]
    )
    plain = dark or math.dist(background, border) < 2 * LIKE_BACKGROUND
    is_gum = not plain and usual > 1 and taken[depth > depth.max() / 2].any()
    if not is_gum and cv2.countNonZero(taken) > MOST_BACKGROUND * inside.sum():
        raise Refusal(
            "the corrected outline takes in background, or what has just its colour.",
            "Erase that part. Paint a torn-off piece by itself, with no bridge to its wafer.",
            code="outline-on-background",
        )


def _check_outline(side: Side) -> None:
    scan = side.scan
    across = 2 * math.sqrt(cv2.countNonZero(side.outline) / math.pi)
    across *= scan.size[0] / scan.rgb.shape[1]
    if across < (least := LEAST_ACROSS_IN_PHOTO if scan.camera else LEAST_ACROSS):
        raise Refusal(
            f"the wafer is {across:.0f} pixels across, and it takes {least}.",
            "Hold the camera closer, and send the photo at its full size."
            if scan.camera
            else "Scan at 150 dpi or more, or hold the camera closer.",
            code="too-coarse",
        )
    if not side.standard.measured.any():
        cause = "the outline is too small or thin to measure."
        raise Refusal(cause, "Check it with {overlays}.", code="outline-too-small")
    if side.share_on_frame > MOST_ON_FRAME or _share_beside_frame(side) > MOST_BESIDE_FRAME:
        cause = "the wafer is cut off by the edge of the picture."
        raise Refusal(cause, "Take it again, with room all round.", code="wafer-cut-off")
    if scan.corrected:
        return
    if _goes_on_in_shade(side.standard):
        raise _shadow("Take the photo" if scan.camera else "Scan it")
    if side.crowded or edges.is_pinched(side.outline) or side.cusps > MOST_CUSPS:
        raise Refusal(
            "it looks like two wafers that overlap, or like a part of one.",
            "Lay the wafers apart, on a dark card. If it is one, draw its outline with {mask}.",
            code="wafers-overlap",
        )


def _share_beside_frame(side: Side) -> float:
    """The most of the outline that runs close along one of the picture's four sides."""
    x, y = np.concatenate(regions.contours(side.outline))[:, 0].T
    x, y = x + side.window[1].start, y + side.window[0].start
    height, width, _ = side.scan.rgb.shape
    gaps = np.array([x, y, width - 1 - x, height - 1 - y])
    return float((gaps < BESIDE * math.sqrt(cv2.countNonZero(side.outline))).mean(axis=1).max())


def _goes_on_in_shade(wafer: Wafer) -> bool:
    """Whether, on a dark ground, the outline stops short of gum that has less light."""
    outside = regions.distance_to((wafer.depth > 0).view(np.uint8))
    ring = (outside > 3) & (outside <= 5)
    light = cv2.erode(cv2.extractChannel(wafer.planes, 2), None)[ring]
    if (dark := light < -2).sum() <= 0.4 * len(light):
        return False
    # Glare on the film is grey, or has the ground's tint in coloured light. Gum has neither.
    ground = to_linear(wafer.rgb[ring][dark][None])[0].mean(axis=0) + 1e-4
    own = min(math.hypot(*PLANES[:2] @ np.log(wafer.mean / each)) for each in (1, ground))
    green, blue, _ = cv2.blur(wafer.planes, (3, 3))[ring].T
    shaded = (regions.length(green, blue) < own / 2) & (light > -1.6) & (light < -0.25)
    return bool(shaded.mean() > MOST_SHADED)


def _unexplained(detail: np.ndarray) -> np.ndarray:
    """The detail in lightness, less its ridge regression on the detail in the tints."""
    products = detail @ detail.T / detail.shape[1]
    slopes = np.linalg.solve(products[:2, :2] + 1e-4 * np.eye(2), products[:2, 2])
    return detail[2] - slopes.astype(np.float32) @ detail[:2]


def _stray_tint(wafer: Wafer) -> float:
    """How far the outermost tints lie off the line on which the wafer's mixtures do."""
    tints = wafer.bands[0][0][:2]
    offsets = tints - tints.mean(axis=1, keepdims=True)
    return _quantile(np.abs(np.linalg.eigh(offsets @ offsets.T)[1][:, 0] @ offsets), 0.995)


def _sharpness(wafer: Wafer) -> float:
    """The RMS gradient along the outline, over that after a blur of 1.5 pixels."""
    near = cv2.dilate((wafer.depth > 0).view(np.uint8), np.ones((5, 5), np.uint8))
    rim = near & ~wafer.measured
    sharp, blurred = (
        sum(cv2.norm(cv2.Sobel(rgb, cv2.CV_16S, x, 1 - x), cv2.NORM_L2SQR, rim) for x in (0, 1))
        for rgb in (wafer.rgb, cv2.GaussianBlur(wafer.rgb, (9, 9), 1.5))
    )
    return math.sqrt(sharp / max(blurred, 1))


def _quantile(values: np.ndarray, share: float) -> float:
    place = int(share * (len(values) - 1))
    return float(np.partition(values, place)[place])
