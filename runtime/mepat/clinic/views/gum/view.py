"""The gum test in plain words, for the page and the patient report."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mepat.assays.gum import regions
from mepat.assays.gum.efficiency import NORMAL, TAGS
from mepat.assays.gum.pairing import pair_sides
from mepat.assays.gum.specimens import Side, Specimen
from mepat.assays.gum.vocabulary import GRID
from mepat.clinic.views.gum import brush, overlays
from mepat.clinic.views.view import Explanation, Field, Form, PatientView, Scale, Tick, stated
from mepat.core.cases import Case
from mepat.core.pipeline import Values
from mepat.core.results import Result
from mepat.readers import images, limits
from mepat_protocol.bundle import Bundle

PICTURE_PIXELS = 640
OUTSIDE_BRIGHTNESS = 0.6
SCALE_END = 1.5
TICKS = (
    *(Tick(level / 4, f"{level / 4:.0%}", tag) for level, tag in enumerate(TAGS)),
    Tick(SCALE_END, f"{SCALE_END:.0%}"),
)
PRINCIPLE = (
    "Chewing mixes the gum’s two colours: the better the chewing, the fewer strokes that takes."
)
CAVEAT = (
    "The result describes this one piece of gum and is no diagnosis. To judge a change, compare "
    "tests made with the same gum and the same number of strokes."
)


class GumView(PatientView):
    title = "Chewing efficiency"
    picture_caption = "The pressed gum. Only what lies inside the yellow outline was measured."
    remedies = {
        "mask": "Scan it again on a plain background of another colour, or draw its outline here.",
        "overlays": "Correct the outline here.",
        "sheet": "Correct the strokes here, or rename the file.",
        "dpi": "Enter the scanner’s setting under “Resolution (dpi)”.",
        "pair": "Pair it with its other side, or tick “Both sides are on one page”.",
        "pair-wafers": "Scan one wafer at a time, or tick “Both sides are on one page”.",
    }

    def explain(self, result: Result, bundle: Bundle) -> Explanation:
        cautions = ["The outline was corrected by hand."] * result.corrected
        if result.doubts and not result.corrected:
            cautions.append(f"Check the outline: {', '.join(result.doubts)}.")
        if result.efficiency is None:
            explained = Explanation(
                "No efficiency", f"{result.strokes} strokes are too few for this bundle to judge."
            )
        elif result.range == "within":
            explained = _estimate(result)
        else:
            explained = _bound(result)
        return replace(explained, cautions=cautions)

    def part(self, result: Result) -> str:
        several = (result.values.get("specimens") or 1) > 1
        return f"Wafer {result.specimen} of {result.specimens}" if several else ""

    def pictures(self, case: Case, units: Specimen, values: Values | None) -> dict[str, bytes]:
        stem = case.stem + (f"-wafer{units.number}" if units.of > 1 else "")
        names = [f"{stem}.outline.jpg", f"{stem}.outline-b.jpg"]
        return {name: _close_up(side) for name, side in zip(names, units.sides, strict=False)}

    def accuracy(self, bundle: Bundle) -> str:
        return stated(
            bundle,
            {
                "mae": "On people left out of the calibration, the estimate was off by {:.1f} "
                "strokes on average.",
                "not_normal": "Of their healthy specimens, {:.0%} were not tagged Normal.",
                "answered": "It gave an answer for {:.0%} of specimens.",
            },
        )

    def form(self, bundle: Bundle) -> Form:
        most = bundle.classifier.decision.numbers("strokes")[-1]
        fields = [
            Field("strokes", "Strokes", "number", f"As counted; up to {most:g}", needed=True),
            Field("dpi", "Resolution (dpi)", "number", "Only where a scan states none"),
        ]
        form = Form(
            "scans", "JPEG, PNG, TIFF or BMP", limits.IMAGE_BYTES, fields, has_outlines=True
        )
        if bundle.recipe[GRID.name].integer("sides") == 1:
            return form
        return replace(
            form,
            fields=[*fields, Field("pair_wafers", "Both sides are on one page", "checkbox")],
            second="image_b",
            second_noun="other side",
            alone_suffixes=(".tif", ".tiff"),
            alone_field="pair_wafers",
        )

    def pairs(self, names: Sequence[str], bundle: Bundle) -> list[tuple[str, str]]:
        """A pair that comes out the same from either order was paired by name, not by place."""
        found = [group for group, _ in pair_sides(names) if len(group) == 2]
        return [(a, b) for a, b in found if pair_sides([b, a])[0][0] == (a, b)]

    canvases = staticmethod(brush.canvases)
    corrected = staticmethod(brush.corrected)


def _close_up(side: Side) -> bytes:
    """The wafer and its surroundings, which are dimmed. A page's other wafers may be anybody's."""
    whole = regions.placed(side.outline, side.window, side.scan.rgb.shape)
    half = round(0.7 * max(side.outline.shape))
    middles = [(each.start + each.stop) // 2 for each in side.window]
    at = tuple(slice(max(middle - half, 0), middle + half) for middle in middles)
    rgb, outline = side.scan.rgb[at], whole[at]
    dimmed = np.where(outline[..., None], rgb, rgb * OUTSIDE_BRIGHTNESS).astype(np.uint8)
    scan = replace(side.scan, rgb=dimmed)
    cut = Side(scan, np.s_[0 : len(rgb), 0 : rgb.shape[1]], outline, outline)
    return images.encode(overlays.overlay(scan, [(1, cut)], PICTURE_PIXELS), "JPEG", quality=88)


def _estimate(result: Result) -> Explanation:
    share, tags = f"{result.efficiency:.0%}", result.tags
    meaning = (
        f"{PRINCIPLE} After {result.strokes} strokes, this gum was as mixed as the healthy "
        f"reference people’s is after about {result.equivalent_strokes:.1f}. That is an "
        f"efficiency of {share}, where 100% is typical of them."
    )
    caption = "The dot is this result; 100% is the typical reference person."
    if not tags:
        scale = Scale(caption, SCALE_END, TICKS, result.efficiency, share, norm=1)
        detail = "Chewing efficiency. This bundle gives no interval."
        return Explanation(f"{share} · {result.tag}", detail, [scale], [meaning, CAVEAT])
    low, high = result.efficiency_low, result.efficiency_high
    if result.tag == NORMAL and low <= 1 <= high:
        reading = f"That includes the {result.strokes} made here, so the result counts as Normal."
    else:
        side = "below" if high < 1 else "above"
        reading = f"This result lies {side} their normal range."
    spread = (
        f"Healthy people differ: nine in ten need {result.equivalent_strokes_low:.1f} to "
        f"{result.equivalent_strokes_high:.1f} strokes for such a mixture. {reading}"
    )
    caption += " The bar is the 90% interval."
    touched = " to ".join(dict.fromkeys([tags[0], tags[-1]]))
    return Explanation(
        f"{share} · {result.tag}",
        f"Chewing efficiency, with a 90% interval of {low:.0%} to {high:.0%} ({touched})",
        [Scale(caption, SCALE_END, TICKS, result.efficiency, share, (low, high), norm=1)],
        [meaning, spread, CAVEAT],
    )


def _bound(result: Result) -> Explanation:
    """Beyond the calibrated strokes the estimate is not shown, only which side it lies on."""
    bound, below = result.efficiency_bound, result.range == "below"
    limit = f"{'At most' if below else 'At least'} {bound:.0%}"
    span = (0, bound) if below else (bound, 2 * SCALE_END)
    caption = "The result lies somewhere in the bar; 100% is the typical reference person."
    meaning = (
        f"{PRINCIPLE} After {result.strokes} strokes, this gum was {'less' if below else 'more'} "
        f"mixed than the healthy reference people’s is after {bound * result.strokes:.0f}, the "
        f"{'fewest' if below else 'most'} that were calibrated. So only a limit can be given."
    )
    return Explanation(
        f"{limit} · {result.tag}",
        f"The mixture lies {result.range} the calibrated range.",
        [Scale(caption, SCALE_END, TICKS, span=span, norm=1)],
        [meaning, CAVEAT],
    )


VIEW = GumView()
