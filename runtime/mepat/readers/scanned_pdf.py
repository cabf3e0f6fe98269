"""A scanner's PDF as pictures, each at the resolution of the scan that it holds."""

import threading
from contextlib import closing
from pathlib import Path

import pypdfium2
from PIL import Image

from mepat.readers import limits
from mepat.readers.refusals import over_limit, unreadable, unsupported

POINTS_PER_INCH = 72
_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe


def pdf_pages(path: Path, most: int) -> list[Image.Image]:
    """Each page in RGB, with its dpi. More than `most` pages are refused."""
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(path)) as document:
            if len(document) > most:
                raise over_limit(f"has {len(document)} pages.", "Save one specimen to a file.")
            return [_rendered(page) for page in document]
    except pypdfium2.PdfiumError as error:
        cause = "the PDF is damaged, or needs a password."
        raise unreadable(cause, "Scan it again, with no password.") from error


def _rendered(page: pypdfium2.PdfPage) -> Image.Image:
    scans = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    if not scans:
        raise unsupported("the PDF holds no scan.", "Give the file that the scanner saved.")
    scan = max(scans, key=lambda each: each.get_px_size()[0] * each.get_px_size()[1])
    (across, down), placed = scan.get_px_size(), scan.get_matrix()
    points = abs(placed.a * placed.d - placed.b * placed.c)
    scale = (across * down / max(points, 1)) ** 0.5
    if page.get_width() * page.get_height() * scale**2 > limits.IMAGE_PIXELS:
        raise Image.DecompressionBombError
    # Sizes are rounded up, and one pixel too many would blur the whole page.
    image = page.render(scale * (1 - 1e-5), draw_annots=False).to_pil().convert("RGB")
    image.info["dpi"] = (scale * POINTS_PER_INCH,) * 2
    return image
