"""Scans as upright 8-bit sRGB arrays, with the scale that the file states."""

import functools
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from mepat.core.sources import InMemory, Source
from mepat.readers import limits
from mepat.readers.refusals import located, over_limit, unreadable, unsupported
from mepat_protocol.errors import Refusal

FORMATS = ("JPEG", "PNG", "BMP", "TIFF")
_UNREAD = (".pdf", ".heic", ".heif", ".webp", ".gif")  # refused aloud, not passed over in a folder
SUFFIXES = frozenset({".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".tif", ".tiff", ".bmp", *_UNREAD})
PLACEHOLDER_DPI = (72, 96)  # what programs write when they know no scale
LOWEST_DPI = 50  # anything less is an aspect ratio
KEPT_DPI = 200  # finer scans are averaged down by a whole factor, to no less than this
MOST_PAGES = 2

_open_file = functools.partial(Image.open, formats=FORMATS)


@dataclass(frozen=True)
class Page:
    """One side of a scan."""

    pixels: NDArray[np.uint8]  # rows × columns × RGB
    size: tuple[int, int]  # width and height of the upright scan, before any averaging
    dpi: tuple[float, float] | None  # across and down, of that size


def read_pages(source: Source, dpi: float | None = None) -> list[Page]:
    """The scan, or a TIFF's two pages. `dpi` serves where the file states none.

    In memory `dpi` always wins, and an edited image states none: Pillow keeps a resized one's.
    """
    given = (dpi, dpi) if dpi else None
    with _opened(source) as image:
        trusted = not isinstance(source, InMemory) or (not dpi and _has_saved_size(source.data))
        return [_page(page, (trusted and _stated_dpi(page)) or given) for page in _pages(image)]


def count_pages(source: Source) -> int:
    """How many sides the scan holds, from its header alone."""
    with _opened(source) as image:
        return sum(1 for _ in _pages(image))


def read_mask(source: Source, size: tuple[int, int]) -> NDArray[np.uint8]:
    """An outline drawn white on black, as 255 and 0. `size` is its scan's width and height."""
    with _opened(source) as image:
        ImageOps.exif_transpose(image, in_place=True)
        if image.size != size:
            raise Refusal(
                f"the mask is {image.width} × {image.height} pixels and its scan {size[0]} × "
                f"{size[1]}.",
                "Start from the mask that {masks} writes.",
                code="mask-size",
            )
        grey = image.convert("RGBA").convert("RGBa").getchannel("G")  # transparent is outside
        return np.asarray(grey.point(lambda level: 255 * (level > 127)))


def encode(pixels: NDArray[np.uint8], file_format: str, **options: object) -> bytes:
    """The pixels as a file's bytes. `options` are Pillow's for that format."""
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, file_format, **options)
    return buffer.getvalue()


@contextmanager
def _opened(source: Source) -> Iterator[Image.Image]:
    limits.check_file(source, limits.IMAGE_BYTES)
    # Pillow warns of odd metadata, and of sizes under our own limit.
    with (
        located(source),
        _image_faults(),
        warnings.catch_warnings(action="ignore"),
        _borrowed(source.data) if isinstance(source, InMemory) else _open_file(source) as image,
    ):
        _check_size(image)
        yield image


@contextmanager
def _borrowed(data: Any) -> Iterator[Image.Image]:
    """A PIL image or an RGB array, as an image whose reading leaves the caller's as it was."""
    if not isinstance(data, Image.Image):
        yield _from_array(np.asarray(data))
    elif getattr(data, "tile", None) and not getattr(data, "fp", True):
        raise ValueError("closed image")
    elif getattr(data, "tile", None) and _has_saved_size(data):
        with Image.open(getattr(data, "fp", "")) as twin:  # loading would part it from its file
            twin.info.update({} if data.tell() else data.info)
            yield twin
    elif data.format == "TIFF":  # a copy would lose its second page; Pillow turns it on loading
        if getattr(data, "n_frames", 1) > 1 and not _has_saved_size(data):
            raise unsupported("only one page of the TIFF was resized.", "Give the file's path.")
        page = data.tell()
        data.seek(0)
        try:
            yield data
        finally:
            data.seek(page)
    else:
        _check_size(data)
        yield data.copy()


def _has_saved_size(data: Any) -> bool:
    """Whether it is an opened image that is known to be as large as in its file."""
    stream = getattr(data, "fp", None)
    if not (origin := stream or getattr(data, "filename", None)):
        return False
    try:
        with Image.open(origin) as saved:
            saved.seek(data.tell())
            return sorted(saved.size) == sorted(data.size)  # it may have been turned upright
    except (OSError, EOFError):  # the file has gone or changed
        return False


def _from_array(pixels: np.ndarray) -> Image.Image:
    if pixels.dtype == np.uint16:
        pixels = (pixels >> 8).astype(np.uint8)
    shaped = pixels.ndim == 2 or (pixels.ndim == 3 and pixels.shape[2] in (3, 4))
    if pixels.dtype not in (np.uint8, bool) or not shaped or not pixels.size:
        raise unsupported(
            f"an array of {pixels.dtype} in the shape {pixels.shape} does not tell its colours.",
            "Give rows × columns × RGB (not OpenCV's BGR), as uint8 or uint16.",
        )
    return Image.fromarray(pixels)


@contextmanager
def _image_faults() -> Iterator[None]:
    try:
        yield
    except UnidentifiedImageError as error:
        raise unreadable(
            "not a readable JPEG, PNG, TIFF or BMP image.",
            "PDF and HEIC are not read: set the scanner to save JPEG, PNG or TIFF.",
        ) from error
    except Image.DecompressionBombError as error:
        raise over_limit(
            f"over the limit of {limits.IMAGE_PIXELS:,} pixels.", "Scan at 300 to 600 dpi."
        ) from error
    except PermissionError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError, TypeError) as error:
        if isinstance(error, ValueError) and "closed" in str(error):
            raise unreadable(
                "the image's file has been closed.",
                "Use the image inside its `with` block, or give the file's path.",
            ) from error
        raise unreadable(
            f"the image is cut off or damaged ({error}).", "Copy or scan it again."
        ) from error


def _pages(image: Image.Image) -> Iterator[Image.Image]:
    count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    if count > MOST_PAGES:
        raise over_limit(f"has {count} pages.", "Save one specimen to a file.")
    yield image
    for index in range(1, count):
        image.seek(index)
        if not image.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1:  # not a preview
            yield image


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > limits.IMAGE_PIXELS:
        raise Image.DecompressionBombError


def _page(image: Image.Image, dpi: tuple[float, float] | None) -> Page:
    _check_size(image)
    if Image.getmodebase(image.mode) == "L":
        raise Refusal("the scan is greyscale.", "Scan it again in colour.", code="greyscale")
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
