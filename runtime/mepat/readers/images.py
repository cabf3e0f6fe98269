"""Scans and photos as upright 8-bit sRGB arrays, with the scale that the file states."""

import functools
import io
import math
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from mepat.core.extras import explaining_imports
from mepat.core.sources import InMemory, Source
from mepat.readers import limits
from mepat.readers.refusals import located, over_limit, unreadable, unsupported
from mepat.readers.srgb import in_srgb, to_levels
from mepat_protocol.errors import Refusal

FORMATS = ("JPEG", "PNG", "BMP", "TIFF")
_JPEG = (".jpg", ".jpeg", ".jpe", ".jfif")
_UNREAD = (".webp", ".gif")  # refused aloud, not passed over in a folder
SUFFIXES = frozenset({*_JPEG, ".png", ".tif", ".tiff", ".bmp", ".heic", ".heif", ".pdf", *_UNREAD})
PLACEHOLDER_DPI = (72, 96)  # what programs write when they know no scale
LOWEST_DPI = 50  # anything less is an aspect ratio
KEPT_DPI = 200  # finer scans are averaged down by a whole factor, to no less than this
KEPT_PIXELS = 4_000_000  # where no scale is used, larger pictures are halved until they fit
MOST_PAGES = 2
SRGB_GAMMA = 0.45455  # as a PNG's gAMA chunk states it

_PROBE = (np.indices((6, 6, 6)).reshape(3, 1, -1).T * 51).astype(np.uint8)

# Scanners state a make and a model too, but no exposure.
_EXPOSURE_TAGS = (ExifTags.Base.ExposureTime, ExifTags.Base.FNumber, ExifTags.Base.FocalLength)
_PHONES = re.compile(
    r"\b(apple|iphone|ipad|google|galaxy|sm-\w+|xiaomi|huawei|honor|oneplus|oppo|vivo|realme"
    r"|motorola|nokia|phone|camera)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Page:
    """One side of a scan."""

    pixels: NDArray[np.uint8]  # rows × columns × RGB
    size: tuple[int, int]  # width and height of the upright scan, before any averaging
    dpi: tuple[float, float] | None  # across and down, of that size
    camera: bool = False  # its metadata says that a camera took it
    primaries: np.ndarray | None = None  # if not sRGB's: the matrix from the pixels' light to that


def read_pages(source: Source, dpi: float | None = None) -> list[Page]:
    """The scan, or a TIFF's or PDF's two pages, with their scale.

    `dpi` serves where the file states none, and is refused where the file states another. In memory
    it always wins, and an edited image states none: Pillow keeps a resized one's.
    """
    given, pages = (dpi, dpi) if dpi else None, []
    with _opened(source) as images:
        trusted = not isinstance(source, InMemory) or (not dpi and _has_saved_size(source.data))
        for image in images:
            stated = _stated_dpi(image) if trusted else None
            if dpi and stated and not np.allclose(stated, dpi, rtol=0.01):
                raise Refusal(
                    f"the file states {stated[0]:g} dpi, but {dpi:g} was given, and the result "
                    "depends on which is right.",
                    "Leave out {dpi}, or save the scan with its true resolution.",
                    code="scale-conflict",
                )
            scale = stated or given
            pages.append(_page(image, scale, int(min(scale) // KEPT_DPI) if scale else 1))
    return pages


def read_unscaled_pages(source: Source) -> list[Page]:
    """The same pages for steps that use no scale, with none.

    A photo in Display P3, or the like, keeps its primaries: converting all of it would take twice
    as long as decoding it, and only the wafer's colours count.
    """
    with _opened(source) as images:
        return [_page(image, None, _halvings(image), hasty=True) for image in images]


def states_scale(source: Source) -> bool:
    """Whether the scan states a real resolution, from its header alone."""
    with _opened(source) as images:
        own = not isinstance(source, InMemory) or _has_saved_size(source.data)
        return own and all(_stated_dpi(image) for image in images)


def count_pages(source: Source) -> int:
    """How many sides the scan holds, from its header alone."""
    with _opened(source) as images:
        return sum(1 for _ in images)


def read_mask(source: Source, size: tuple[int, int]) -> NDArray[np.uint8]:
    """An outline drawn white on black, as 255 and 0. `size` is its scan's width and height."""
    with _opened(source) as images:
        image = next(images)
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
def _opened(source: Source) -> Iterator[Iterator[Image.Image]]:
    """The source's pages, each of which is valid until the next is taken."""
    limits.check_file(source, limits.IMAGE_BYTES)
    # Pillow warns of odd metadata, and of sizes under our own limit.
    with (
        located(source),
        _image_faults(),
        warnings.catch_warnings(action="ignore"),
        explaining_imports(Refusal),
    ):
        if isinstance(source, Path) and source.suffix.lower() == ".pdf":
            from mepat.readers.scanned_pdf import pdf_pages

            yield iter(pdf_pages(source, MOST_PAGES))
            return
        with _borrowed(source.data) if isinstance(source, InMemory) else _open(source) as image:
            _check_size(image)
            yield _pages(image)


def _open(path: Path) -> Image.Image:
    try:
        return Image.open(path, formats=FORMATS)
    except UnidentifiedImageError:  # only now, as the library is slow to load
        import pi_heif

        pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        return Image.open(path, formats=["HEIF"])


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
            "not a readable JPEG, HEIC, PNG, TIFF or BMP image.", "Save it as one of those."
        ) from error
    except Image.DecompressionBombError as error:
        raise over_limit(
            f"over the limit of {limits.IMAGE_PIXELS:,} pixels.", "Scan at 300 to 600 dpi."
        ) from error
    except PermissionError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, RuntimeError) as error:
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


def _halvings(image: Image.Image) -> int:
    """The least power of two that, on each side, brings the image within KEPT_PIXELS."""
    return 2 ** max(math.ceil(math.log2(image.width * image.height / KEPT_PIXELS) / 2), 0)


def _page(
    image: Image.Image, dpi: tuple[float, float] | None, factor: int, *, hasty: bool = False
) -> Page:
    """Averaged down by `factor`; if `hasty`, by a JPEG's decoder, in about half the time."""
    _check_size(image)
    if Image.getmodebase(image.mode) == "L":
        raise Refusal("the scan is greyscale.", "Scan it again in colour.", code="greyscale")
    profile, camera, size = image.info.get("icc_profile"), _is_photo(image), image.size
    gamma = None if profile or "srgb" in image.info else image.info.get("gamma")
    drafted = hasty and factor > 1 and image.draft(None, (size[0] // factor, size[1] // factor))
    if drafted:
        factor //= round(size[0] / image.width)
        size = size[::-1] if _is_turned(image) else size
    ImageOps.exif_transpose(image, in_place=True)
    size = size if drafted else image.size
    if image.mode not in ("RGB", "CMYK"):
        image = image.convert("RGB")
    if gamma and abs(gamma - SRGB_GAMMA) > 0.01:
        image = image.point(_srgb_levels(gamma) * 3)
    if factor > 1:
        image = image.reduce(factor)
    primaries = None
    if profile and (transform := _to_srgb(profile, image.mode)):
        primaries = _primaries(profile) if hasty and camera and image.mode == "RGB" else None
        image = transform.apply(image) if primaries is None else image
    pixels = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    return Page(pixels, size, dpi, camera, primaries)


def _srgb_levels(gamma: float) -> list[int]:
    """The sRGB level of each level of a PNG whose samples are light to the power `gamma`."""
    return np.rint(255 * to_levels((np.arange(256) / 255) ** (1 / gamma))).astype(int).tolist()


def _is_photo(image: Image.Image) -> bool:
    exif = image.getexif()
    device = " ".join(str(exif.get(tag, "")) for tag in (ExifTags.Base.Make, ExifTags.Base.Model))
    tags = {*exif, *exif.get_ifd(ExifTags.IFD.Exif)}
    return image.format == "HEIF" or bool(tags & {*_EXPOSURE_TAGS} or _PHONES.search(device))


def _is_turned(image: Image.Image) -> bool:
    return image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)


def _stated_dpi(image: Image.Image) -> tuple[float, float] | None:
    """A camera's is nominal. PNG and BMP store pixels per metre, so theirs is a little off."""
    if _is_photo(image):
        return None
    across, down = (round(float(each), 1) for each in image.info.get("dpi", (0, 0)))
    if not all(each >= LOWEST_DPI and each not in PLACEHOLDER_DPI for each in (across, down)):
        return None
    return (down, across) if _is_turned(image) else (across, down)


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
    return transform if _difference(transform, _PROBE) > 1 else None


@functools.lru_cache(maxsize=8)
def _primaries(profile: bytes) -> np.ndarray | None:
    """The matrix from a profile's light to sRGB's, if they differ in nothing else."""
    from PIL import ImageCms

    own = ImageCms.ImageCmsProfile(io.BytesIO(profile)).profile
    both: tuple[Any, Any] = ImageCms.createProfile("sRGB"), own
    colorants = [(each.red_colorant, each.green_colorant, each.blue_colorant) for each in both]
    if not all(colorants[1]):
        return None
    matrix = np.linalg.solve(*(np.transpose([xyz for xyz, _ in each]) for each in colorants))
    return matrix if _difference(_to_srgb(profile, "RGB"), in_srgb(_PROBE, matrix)) <= 2 else None


def _difference(transform: Any, expected: np.ndarray) -> int:
    """The most levels by which a transform of the probe's colours is off."""
    return np.abs(np.asarray(transform.apply(Image.fromarray(_PROBE)), int) - expected).max()
