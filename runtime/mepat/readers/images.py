"""Scans as upright 8-bit sRGB arrays, with the scale that the file states."""

import functools
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from mepat.readers import limits
from mepat_protocol.errors import Refusal

FORMATS = ("JPEG", "PNG", "BMP", "TIFF")
_UNREAD = (".pdf", ".heic", ".heif", ".webp", ".gif")  # refused aloud, not passed over in a folder
SUFFIXES = frozenset({".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".tif", ".tiff", ".bmp", *_UNREAD})
PLACEHOLDER_DPI = (72, 96)  # what programs write when they know no scale
LOWEST_DPI = 50  # anything less is an aspect ratio
KEPT_DPI = 200  # finer scans are averaged down by a whole factor, to no less than this
MOST_PAGES = 2


@dataclass(frozen=True)
class Page:
    pixels: NDArray[np.uint8]  # rows × columns × RGB
    size: tuple[int, int]  # width and height of the upright scan, before any averaging
    dpi: tuple[float, float] | None  # across and down, of that size


def read_pages(path: Path, dpi: float | None = None) -> list[Page]:
    """The scan, or a TIFF's two pages. `dpi` serves where the file states none."""
    with _opened(path) as image:
        return [_page(page, path, dpi) for page in _pages(image, path)]


def count_pages(path: Path) -> int:
    """From the header alone."""
    with _opened(path) as image:
        return sum(1 for _ in _pages(image, path))


def read_mask(path: Path, size: tuple[int, int]) -> NDArray[np.uint8]:
    """An outline drawn white on black, as 255 and 0. `size` is its scan's width and height."""
    with _opened(path) as image:
        ImageOps.exif_transpose(image, in_place=True)
        if image.size != size:
            raise Refusal(
                f"{path}: the mask is {image.width} × {image.height} pixels and its scan "
                f"{size[0]} × {size[1]}. Start from the mask that --masks writes."
            )
        grey = image.convert("RGBA").convert("RGBa").getchannel("G")  # transparent is outside
        return np.asarray(grey.point(lambda level: 255 * (level > 127)))


def encode(pixels: NDArray[np.uint8], file_format: str, **options: object) -> bytes:
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, file_format, **options)
    return buffer.getvalue()


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    limits.check_file(path, limits.IMAGE_BYTES)
    try:
        # Pillow warns of odd metadata, and of sizes under our own limit.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            _check_size(image)
            yield image
    except UnidentifiedImageError as error:
        raise Refusal(
            f"{path}: not a readable JPEG, PNG, TIFF or BMP image. PDF and HEIC are not read: "
            "set the scanner to save JPEG, PNG or TIFF."
        ) from error
    except Image.DecompressionBombError as error:
        raise Refusal(
            f"{path}: over the limit of {limits.IMAGE_PIXELS:,} pixels. Scan at 300 to 600 dpi."
        ) from error
    except PermissionError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError, TypeError) as error:
        raise Refusal(
            f"{path}: the image is cut off or damaged ({error}). Copy or scan it again."
        ) from error


def _pages(image: Image.Image, path: Path) -> Iterator[Image.Image]:
    count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    if count > MOST_PAGES:
        raise Refusal(f"{path}: has {count} pages. Save one specimen to a file.")
    yield image
    for index in range(1, count):
        image.seek(index)
        if not image.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1:  # not a preview
            yield image


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > limits.IMAGE_PIXELS:
        raise Image.DecompressionBombError


def _page(image: Image.Image, path: Path, given_dpi: float | None) -> Page:
    _check_size(image)
    if Image.getmodebase(image.mode) == "L":
        raise Refusal(f"{path}: the scan is greyscale. Scan it again in colour.")
    dpi = _stated_dpi(image) or (given_dpi and (given_dpi, given_dpi)) or None
    profile = image.info.get("icc_profile")
    ImageOps.exif_transpose(image, in_place=True)
    size = image.size
    if image.mode not in ("RGB", "CMYK"):
        image = image.convert("RGB")
    if dpi and (factor := int(min(dpi) // KEPT_DPI)) > 1:
        image = image.reduce(factor)
    if profile and (transform := _to_srgb(profile, image.mode)):
        image = transform.apply(image)
    return Page(np.asarray(image if image.mode == "RGB" else image.convert("RGB")), size, dpi)


def _stated_dpi(image: Image.Image) -> tuple[float, float] | None:
    """PNG and BMP store pixels per metre, so whole dpi come back a little off."""
    across, down = (round(float(each), 1) for each in image.info.get("dpi", (0, 0)))
    if not all(each >= LOWEST_DPI and each not in PLACEHOLDER_DPI for each in (across, down)):
        return None
    turned = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    return (down, across) if turned else (across, down)


@functools.lru_cache(maxsize=8)
def _to_srgb(profile: bytes, mode: str) -> Any:
    """The transform, or None where it would change nothing: it costs more than decoding."""
    from PIL import ImageCms

    try:
        srgb = ImageCms.createProfile("sRGB")
        transform = ImageCms.buildTransform(io.BytesIO(profile), srgb, mode, "RGB")
    except ImageCms.PyCMSError as error:
        raise ValueError("its colour profile is unreadable") from error
    if mode != "RGB":
        return transform
    probe = (np.indices((6, 6, 6)).reshape(3, 1, -1).T * 51).astype(np.uint8)
    moved = np.asarray(transform.apply(Image.fromarray(probe))).astype(int) - probe
    return transform if np.abs(moved).max() > 1 else None
