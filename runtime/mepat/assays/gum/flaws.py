"""Refusing what is not one whole, clean wafer in a good picture, with how to take it again.

The limits are the same for every gum. Lightness is judged after what the wafer's own tints explain
is taken out, so that the two colours of a poor chewer are no flaw.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from mepat.assays.gum import edges, grain, regions
from mepat.assays.gum.cie import to_lab
from mepat.assays.gum.regions import quantile
from mepat.assays.gum.specimens import Side
from mepat.assays.gum.standard import Wafer
from mepat_protocol.errors import Refusal

LEAST_ACROSS = 90  # of the file's pixels, for a disc of the wafer's area
LEAST_ACROSS_IN_PHOTO = 150  # a camera blurs colour, and smooths its noise away
MOST_ON_FRAME = 0.14  # of the outline; a disc less 30% of its width has 0.3
MOST_BESIDE_FRAME = 0.2  # the same, close along one side
NARROWEST_NECK = 1.22  # see Edge.neck
MOST_CROSSING = 0.1  # see Edge.crossing
LONGEST_STRAIGHT = 1.12  # radii; a disc less 30% of its width has 2.1
LONGEST_AT_FRAME = 1.45  # where a scanner's rim hides a sliver; a disc less 14% has as much
MOST_SHADED, SHADED_STRETCH = 15, 31  # points of the edge
MOST_FAINT, FAINT = 0.045, 5.0  # of the edge; L*a*b* units
ROUGH, WOVEN = 0.4, 0.6  # L* for each pixel
LEAST_SHARPNESS = 1.35  # by how much a further blur weakens the edge
LEAST_STEP, LEAST_MARBLING = 6.0, 1.5  # L*a*b* units: from gum to its ground, and within gum
# Natural logarithms of ratios of light:
LEAST_DETAIL, STRONG_DETAIL, STRANGEST_DETAIL = 0.005, 0.1, 0.14
DARKEST_MARK, STRANGEST_TINT, BRIGHTEST_GLARE, HARDEST_SHADOW = 0.28, 0.4, 0.125, 0.07
MOST_BURNT = 0.003  # of a photo's wafer
MOST_BACKGROUND = 0.005  # of a given outline
LIKE_BACKGROUND = 3.0  # L*a*b* units


def check_side(side: Side) -> None:
    """Refuse a side whose outline or picture would falsify its features."""
    _check_outline(side)
    wafer, again = side.standard, "Take the photo" if side.scan.camera else "Scan it"
    middling, coarse = (_unexplained(wafer.bands[level][1]) for level in (2, 3))
    if np.abs(wafer.bands[1][1]).mean(axis=1).max() < LEAST_DETAIL:
        raise Refusal(
            "what was found is of one flat colour, as paper is and gum is not.",
            f"{again} again, with the pressed gum on a dark, plain card.",
            code="not-gum",
        )
    if _is_marked(wafer):
        raise Refusal(
            "the wafer has writing, dirt or a crack on it.",
            "Write on a label beside it, never over it. Use a clean film, or leave the mark out "
            "of the outline with {mask}.",
            code="wafer-marked",
        )
    burnt = side.scan.camera and wafer.burnt_share > MOST_BURNT
    if (
        quantile(np.abs(coarse), 0.95) > HARDEST_SHADOW
        or burnt
        or (quantile(middling, 0.99) > BRIGHTEST_GLARE)
    ):
        lower, upper = (quantile(middling, each) for each in (0.01, 0.99))
        raise glare(again) if burnt or upper > -1.5 * lower else _shadow(again)
    blurred = _sharpness(wafer) < LEAST_SHARPNESS
    if side.scan.corrected and _is_inside_gum(side.edge.band(wafer.rgb), soft=blurred):
        raise Refusal(
            "the corrected outline runs through the gum, or has the same colour on both sides.",
            f"Paint the whole wafer, out to its edge. If that is hard to see, {again.lower()} "
            "again on a dark card.",
            code="outline-inside-gum",
        )
    if blurred:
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
        f"{again} again in even, soft light, with no flash, and no lamp mirrored in the film.",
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
            "Lay it on a dark card, hold the camera closer, and send the photo at its full size."
            if scan.camera
            else "Scan at 150 dpi or more, or hold the camera closer.",
            code="too-coarse",
        )
    if not side.standard.measured.any():
        cause = "the outline is too small or thin to measure."
        raise Refusal(cause, "Check it with {overlays}.", code="outline-too-small")
    if side.share_on_frame > MOST_ON_FRAME or side.share_beside_frame > MOST_BESIDE_FRAME:
        cause = "the wafer is cut off by the edge of the picture."
        raise Refusal(cause, "Take it again, with room all round.", code="wafer-cut-off")
    if not scan.corrected:
        _check_edge(side)


def _check_edge(side: Side) -> None:
    """Refuse an outline that was found, if it is not the edge of one whole wafer."""
    again = "Take the photo" if side.scan.camera else "Scan it"
    if _goes_on_in_shade(side.edge.band(side.standard.planes)):
        raise _shadow(again)
    if not side.crowded and _is_faint(side.edge.band(side.standard.rgb), side.share_beside_frame):
        raise Refusal(
            "the gum's edge cannot be told from what it lies on, which is too like it.",
            f"{again} again on a dark, plain card, or draw its outline with {{mask}}.",
            code="faint-outline",
        )
    if side.crowded or side.neck[0] < NARROWEST_NECK or side.crossing > MOST_CROSSING:
        raise Refusal(
            "it looks like two wafers that overlap, or like a part of one.",
            "Lay the wafers apart, on a dark card. If it is one, draw its outline with {mask}.",
            code="wafers-overlap",
        )
    if side.straight_length > (LONGEST_AT_FRAME if side.share_beside_frame else LONGEST_STRAIGHT):
        raise Refusal(
            "one edge of the wafer is as straight as a ruler, so a part is cut off or covered.",
            f"{again} again, uncovered on a dark card. If it is whole, draw its outline with "
            "{mask}.",
            code="wafer-cut-off",
        )


def _goes_on_in_shade(band: np.ndarray) -> bool:
    """Whether a stretch of the edge has gum with less light beyond it, from the planes' band.

    Such gum is even, has the wafer's tint, and is lighter than the ground. Film is streaky.
    """
    light = band[edges.ACROSS > 0, :, 2]
    least, most = light.min(axis=0), light.max(axis=0)
    dim = (least > max(regions.median(least) + 0.4, -1.6)) & (most < -0.1) & (most - least < 0.5)
    if dim.sum() <= MOST_SHADED:
        return False
    inner, outer = band[:3, :, :2].mean(axis=0), band[-3:, :, :2].mean(axis=0)
    apart = np.minimum(regions.length(*outer.T), regions.length(*(outer - inner).T))
    shaded = edges.running_mean(dim & (apart < 0.3), SHADED_STRETCH) * SHADED_STRETCH
    return round(shaded.max()) > MOST_SHADED


def _is_faint(band: np.ndarray, on_frame: float) -> bool:
    """Whether gum may go on unseen, from the sRGB band and the share of it beside the frame.

    It may where the edge parts neither two colours nor rough gum from a smooth ground, and on a
    ground that is as white and as rough as gum all round.
    """
    lab = to_lab(band)
    inner, outer = lab[:3].mean(axis=0), lab[-3:].mean(axis=0)
    if not (as_light := outer[:, 0] > inner[:, 0] - FAINT).any():
        return False
    # Slopes are taken along the edge, as the wafer's shadow changes only across it.
    slopes = abs(np.roll(lab[-3:, :, 0], 1, 1) - np.roll(lab[-3:, :, 0], -1, 1)) / 2
    slope = np.min([edges.running_mean(each, 9) for each in slopes], axis=0)
    alike = (np.linalg.norm(outer - inner, axis=1) < FAINT) & (slope > ROUGH)
    white = as_light & (regions.length(*outer.T[1:]) < grain.MOST_CHROMA) & (slope > WOVEN)
    return bool(alike.mean() - on_frame > MOST_FAINT or white.mean() > 0.5)


def _is_marked(wafer: Wafer) -> bool:
    """Whether fine lines or spots are darker than their tint explains, or of a foreign tint.

    Strong detail counts little in what is usual, or coloured ink would explain itself.
    """
    detail = wafer.bands[0][1]
    heeded = detail[:2] / (1 + np.einsum("ij,ij->j", detail, detail) / STRONG_DETAIL**2)
    products = heeded @ detail.T / detail.shape[1]
    (green, both, _), (_, blue, _) = products.tolist()
    turn = math.atan2(2 * both, green - blue) / 2  # of the tints' principal axis
    stray = np.abs(math.cos(turn) * detail[1] - math.sin(turn) * detail[0])
    return (
        -quantile(_unexplained(detail, products), 0.005) > DARKEST_MARK
        or quantile(stray, 0.995) > STRANGEST_DETAIL
        or _stray_tint(wafer) > STRANGEST_TINT
    )


def _unexplained(detail: np.ndarray, products: np.ndarray | None = None) -> np.ndarray:
    """The detail in lightness, less its ridge regression on the detail in the tints.

    `products` are the means of each tint times each plane, if not the plain ones.
    """
    if products is None:
        products = detail[:2] @ detail.T / detail.shape[1]
    (green, both, by_green), (_, blue, by_blue) = products.tolist()
    green, blue = green + 1e-4, blue + 1e-4
    explained = (blue * by_green - both * by_blue) * detail[0]
    explained += (green * by_blue - both * by_green) * detail[1]
    return detail[2] - explained / (green * blue - both * both)


def _stray_tint(wafer: Wafer) -> float:
    """How far the outermost tints lie off the line on which the wafer's mixtures do."""
    tints = wafer.bands[0][0][:2]
    offsets = tints - tints.mean(axis=1, keepdims=True)
    return quantile(np.abs(np.linalg.eigh(offsets @ offsets.T)[1][:, 0] @ offsets), 0.995)


def _is_inside_gum(band: np.ndarray, *, soft: bool) -> bool:
    """Whether an outline runs through gum and not round it, from its sRGB band.

    It does if marbling of the same colour lies well beyond it. If it is `soft`, with no sharp edge
    on it, the same colour just beyond is enough: a blurred edge still parts two colours.
    """
    lab = to_lab(band)
    inner, outer = lab[:3].mean(axis=0), lab[-3:].mean(axis=0)
    within, beyond = (math.hypot(*each[:, 1:].std(axis=0)) for each in (inner, outer))
    marbled = beyond > max(within / 2, LEAST_MARBLING)
    far, near = (
        math.dist(inner.mean(axis=0), each.mean(axis=0)) < LEAST_STEP
        for each in (outer, lab[edges.ACROSS == 1][0])
    )
    return (far and marbled) or (near and soft)


def _sharpness(wafer: Wafer) -> float:
    """The RMS gradient along the outline, over that after a blur of 1.5 pixels."""
    near = cv2.dilate((wafer.depth > 0).view(np.uint8), np.ones((5, 5), np.uint8))
    rim = near & ~wafer.measured
    sharp, blurred = (
        sum(cv2.norm(cv2.Sobel(rgb, cv2.CV_16S, x, 1 - x), cv2.NORM_L2SQR, rim) for x in (0, 1))
        for rgb in (wafer.rgb, cv2.GaussianBlur(wafer.rgb, (9, 9), 1.5))
    )
    return math.sqrt(sharp / max(blurred, 1))
