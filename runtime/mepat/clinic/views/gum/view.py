"""The gum test for the terminal, the page and the patient report."""

from collections.abc import Sequence
from dataclasses import replace

from mepat.assays.gum import GumResult, which_wafer
from mepat.assays.gum.pairing import pair_sides
from mepat.assays.gum.reading import scan_names
from mepat.assays.gum.specimens import Specimen
from mepat.assays.gum.vocabulary import GRID
from mepat.clinic.views.gum import brush, overlays, wording
from mepat.clinic.views.view import Explanation, Form, PatientView, fields_of, stated
from mepat.core.cases import Case
from mepat.core.engine import Files, Shown
from mepat.core.results import Values
from mepat.readers import images, limits
from mepat_protocol.bundle import Bundle

OVERLAY_PIXELS = 700  # the least length of a whole scan's picture
ACCURACY = {
    "mae": "On people left out of the calibration, the estimate was off by {:.1f} strokes on "
    "average.",
    "not_normal": "Of their healthy specimens, {:.0%} were not tagged Normal.",
    "answered": "It gave an answer for {:.0%} of specimens.",
}


class GumView(PatientView[GumResult]):
    """Efficiency on the paper's scale, with the outline that it was measured in."""

    title = "Chewing efficiency"
    picture_caption = "The pressed gum. Only what lies inside the yellow outline was measured."
    remedies = {
        "no-wafer": "Scan it again on a plain background of another colour, or draw its outline.",
        "outline-too-small": "Correct the outline here.",
        "strokes-conflict": "Correct the strokes here, or rename the file.",
        "no-scale": "Enter the scanner’s setting under {dpi}.",
        "second-file-needed": "Pair it with its other side, or tick {pair_wafers}.",
        "several-wafers": "Scan one wafer at a time, or tick {pair_wafers}.",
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
        return stated(bundle, ACCURACY)

    def form(self, bundle: Bundle) -> Form:
        most = bundle.classifier.decision.numbers("strokes")[-1]
        strokes, dpi, both = fields_of("gum", "strokes", "dpi", "pair_wafers")
        asked = [replace(strokes, hint=f"As counted; up to {most:g}"), dpi]
        form = Form("scans", "JPEG, PNG, TIFF or BMP", limits.IMAGE_BYTES, asked, has_outlines=True)
        if bundle.recipe[GRID.name].integer("sides") == 1:
            return form
        return replace(
            form,
            fields=[*asked, both],
            second="image_b",
            second_noun="other side",
            alone_suffixes=(".tif", ".tiff"),
            alone_field=both.name,
        )

    def pairs(self, names: Sequence[str], bundle: Bundle) -> list[tuple[str, str]]:
        """A pair that comes out the same from either order was paired by name, not by place."""
        found = [group for group, _ in pair_sides(names) if len(group) == 2]
        return [(a, b) for a, b in found if pair_sides([b, a])[0][0] == (a, b)]

    def pair_doubt(self, first: str, second: str) -> str | None:
        doubted = any(problem for _, problem in pair_sides([first, second]))
        return "their names are not those of one wafer’s two sides" if doubted else None


VIEW = GumView()
