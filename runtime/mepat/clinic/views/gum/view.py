"""The gum test for the terminal, the page and the patient report."""

from collections.abc import Sequence
from dataclasses import replace

from mepat.assays.gum import GumResult, which_wafer
from mepat.assays.gum.decision_steps import ONE_SIDE, PERCENTILE
from mepat.assays.gum.efficiency import MOST_FLAGGED
from mepat.assays.gum.one_side import serving, sides_of
from mepat.assays.gum.pairing import named_pairs, pair_sides
from mepat.assays.gum.pipeline import PIPELINE
from mepat.assays.gum.reading import scan_names
from mepat.assays.gum.specimens import Specimen
from mepat.clinic.views.gum import brush, overlays, wording
from mepat.clinic.views.view import Explanation, Form, PatientView, fields_of
from mepat.core.cases import Case
from mepat.core.engine import Files, Shown
from mepat.core.results import Values
from mepat.readers import images, limits
from mepat_protocol.bundle import Bundle

OVERLAY_PIXELS = 700  # the least length of a whole scan's picture
SCANS = Form("scans", "JPEG, PNG, TIFF, HEIC or PDF", limits.IMAGE_BYTES, has_outlines=True)


class GumView(PatientView[GumResult]):
    """Efficiency against the healthy range, with the outline that it was measured in."""

    title = "Chewing efficiency"
    picture_caption = "The pressed gum. Only what lies inside the yellow outline was measured."
    remedies = {
        "no-wafer": "Scan it again on a plain background of another colour, or draw its outline.",
        "outline-too-small": "Correct the outline here.",
        "strokes-conflict": "Correct the strokes here, or rename the file.",
        "no-scale": "Enter the scanner’s setting under {dpi}.",
        "second-file-needed": "Pair it with its other side, or tick {pair_wafers}.",
        "several-wafers": "Scan one wafer at a time, or tick {pair_wafers}.",
        "different-wafers": "Pair each scan with its own other side, or tick {same_wafer}.",
        "too-many-sides": "Give a file with one page for each side that it takes.",
    }
    general_procedure = (
        "The patient sits upright and chews the two-colour gum as usual. Count the strokes.",
        "Dry the gum, put it between two clear sheets, and press it into a wafer 1 mm thick.",
        "Scan the wafer in colour, on a plain background, with automatic corrections off.",
    )
    describe = staticmethod(wording.one_line)
    canvases = staticmethod(brush.canvases)
    corrected = staticmethod(brush.corrected)

    def explain(self, result: GumResult, bundle: Bundle) -> Explanation:
        explained = wording.explanation(result.values)
        own, meaning, cautions = serving(bundle, result.sides), [], []
        if ONE_SIDE.name in bundle.recipe and result.sides == 1:
            meaning = [f"One side was measured, with these figures. {super().accuracy(own)}"]
        flagged = own.performance.figures.get("not_normal")
        if flagged and flagged.value > MOST_FLAGGED:
            cautions = [
                f"Do not rely on this: the bundle flags {flagged.value:.0%} of healthy people."
            ]
        return replace(
            explained,
            meaning=[*explained.meaning, *meaning],
            cautions=[*explained.cautions, *cautions],
        )

    def explain_measured(self, result: GumResult) -> Explanation:
        return wording.explanation(result.values)

    def part(self, result: GumResult) -> str:
        return which_wafer(result.specimen, result.specimens).capitalize()

    def pictures(self, case: Case, units: Specimen, values: Values | None) -> dict[str, bytes]:
        stem = case.stem + (f"-wafer{units.number}" if units.of > 1 else "")
        names = [f"{stem}.outline.jpg", f"{stem}.outline-b.jpg"]
        close_ups = (images.encode(overlays.close_up(s), "JPEG", quality=88) for s in units.sides)
        return dict(zip(names, close_ups, strict=False))

    def side_files(self, kind: str, case: Case, found: Shown) -> Files:
        scans = overlays.sides_by_scan([specimen for specimen, _ in found])
        files = {}
        for stem, (scan, sides) in zip(scan_names(case), scans, strict=True):
            if kind == "masks":
                files[f"{stem}.png"] = images.encode(overlays.scan_mask(scan, sides), "PNG")
            else:
                picture = overlays.overlay(scan, sides, max(OVERLAY_PIXELS, *scan.rgb.shape))
                files[f"{stem}.overlay.jpg"] = images.encode(picture, "JPEG", quality=88)
        return files

    def accuracy(self, bundle: Bundle) -> str:
        sides = "These figures are for both sides. " * (ONE_SIDE.name in bundle.recipe)
        return sides + super().accuracy(bundle)

    def form(self, bundle: Bundle) -> Form:
        decision = bundle.classifier.decision
        limit = "it must be" if decision.name == PERCENTILE.name else "up to"
        strokes, dpi, both, same = fields_of("gum", "strokes", "dpi", "pair_wafers", "same_wafer")
        hint = f"As counted; {limit} {decision.numbers('strokes')[-1]:g}"
        asked = [replace(strokes, hint=hint), dpi]
        form = replace(SCANS, fields=asked)
        if sides_of(bundle.recipe) == 1:
            return form
        return replace(
            form,
            fields=[*asked, both, replace(same, per_case=True)],
            second="image_b",
            second_noun="other side",
            alone_suffixes=(".tif", ".tiff"),
            alone_field=both.name,
            alone_label="Only one side was scanned" * (ONE_SIDE.name in bundle.recipe),
        )

    def measuring_form(self) -> Form:
        """One side gives a result; two that come together and are named alike give one."""
        fields = fields_of("gum", "strokes", "dpi", "cut_off", "pair_wafers", "same_wafer")
        *asked, same = (replace(each, needed=False) for each in fields)
        return replace(
            SCANS,
            fields=[*asked, replace(same, per_case=True)],
            second="image_b",
            second_noun="other side",
            alone_suffixes=sorted(PIPELINE.suffixes),
            alone_field="pair_wafers",
        )

    def pairs(self, names: Sequence[str], bundle: Bundle | None) -> list[tuple[str, str]]:
        return named_pairs(names)

    def pair_doubt(self, first: str, second: str) -> str | None:
        doubted = any(problem for _, problem in pair_sides([first, second]))
        return "their names are not those of one wafer’s two sides" if doubted else None


VIEW = GumView()
