"""Phone photos simulated from real scans, and the ways in which a picture is spoiled.

This shares no code with the variants that the default method is fitted on.
"""

import io
import struct

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageCms

GROUNDS = ("scan on table", "scan on card", "black card", "grey card", "white card", "table")
CARDS = {
    "black card": 30,
    "grey card": 120,
    "white card": 240,
    "pale card": 222,
    "scan on card": 240,
}
CLOTHS = {
    "blue cloth": (50, 85, 160),
    "green drape": (60, 140, 125),
    "blue drape": (125, 180, 215),
    "white cloth": (228, 230, 228),
}
_LEVELS = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


def _table(rng, size):
    """Wood, of any darkness."""
    grain = cv2.resize(
        rng.standard_normal((70, 5), np.float32), size, interpolation=cv2.INTER_CUBIC
    )
    colour = np.array([165, 120, 80]) * rng.uniform(0.5, 1.2)
    return cv2.merge([cv2.convertScaleAbs(grain, alpha=0.07 * c, beta=c) for c in colour])


def _cloth(rng, size, colour):
    """With a weave, and soft folds."""
    weave, folds = (
        cv2.resize(rng.standard_normal(cells, np.float32), size, interpolation=cv2.INTER_CUBIC)
        for cells in ((300, 400), (14, 8))
    )
    relief = cv2.addWeighted(weave, 0.04, folds, 0.04, 1)
    return cv2.merge([cv2.convertScaleAbs(relief, alpha=c) for c in colour])


def _placing(rng, size, scan_shape, across):
    """The homography that puts a scan `across` pixels wide in the frame, tilted by up to 15°."""
    turn, lean, tilt = *rng.uniform(0, 2 * np.pi, 2), np.radians(rng.uniform(0, 15))
    axis = np.array([np.cos(lean), np.sin(lean), 0])
    rotation = cv2.Rodrigues(axis * tilt)[0] @ cv2.Rodrigues(np.array([0, 0, turn]))[0]
    focal, (height, width) = 3000, scan_shape[:2]
    middle = rng.uniform(0.4, 0.6, 2) * size
    pose = np.column_stack([rotation[:, :2], [0, 0, focal * max(width, height) / across]])
    lens = np.array([[focal, 0, middle[0]], [0, focal, middle[1]], [0, 0, 1]])
    return lens @ pose @ np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])


def photo(scan, mask, rng, ground, size=(4032, 3024), across=None):
    """A scan, or the wafer cut out by its mask, as a phone might see it. Both are arrays."""
    across = across or rng.uniform(400, 900)
    placing = _placing(rng, size, scan.shape, across)
    frame = _cloth(rng, size, CLOTHS[ground]) if ground in CLOTHS else _table(rng, size)
    if ground in CARDS:
        corners = (np.array([[[-1, -1], [1, -1], [1, 1], [-1, 1]]]) * (1.1, 0.8) + 0.5) * len(scan)
        card = cv2.perspectiveTransform(corners, placing).astype(np.int32)
        cv2.fillPoly(frame, card, (CARDS[ground],) * 3, cv2.LINE_AA)
    cover = np.full_like(mask, 255) if ground.startswith("scan") else mask
    smooth = cv2.GaussianBlur(scan, (0, 0), 0.6)
    layer, cover = (cv2.warpPerspective(each, placing, size) for each in (smooth, cover))
    cover = cover.astype(np.float32) / 255
    if rng.random() < 0.5:  # it is 1 mm thick, and casts a shadow
        shift = np.column_stack([np.eye(2), rng.uniform(-1, 1, 2) * across / 400])
        cast = cv2.warpAffine(cv2.resize(cover, None, fx=1 / 8, fy=1 / 8), shift, None)
        cast = cv2.resize(np.uint8(255 - 35 * cv2.GaussianBlur(cast, (0, 0), across / 800)), size)
        frame = cv2.multiply(frame, cv2.merge([cast] * 3), scale=1 / 255)
    return _exposed(cv2.blendLinear(layer, frame, cover, 1 - cover), rng)


def _exposed(frame, rng):
    """−1 to 0 EV, ±15% white balance, 35% shading, a tone curve, saturation, blur and noise."""
    gains = 2 ** rng.uniform(-1, 0) * np.array(
        [rng.uniform(0.85, 1.15), 1, rng.uniform(0.85, 1.15)]
    )
    levels = _LINEAR[:, None] * gains
    frame = cv2.LUT(frame, (255 * levels.clip(0, 1) ** (1 / 2.2)).round().astype(np.uint8)[:, None])
    y, x = np.mgrid[-1:1:32j, -1:1:32j]
    towards = rng.uniform(0, 2 * np.pi)
    ramp = np.clip(0.5 + x * np.cos(towards) + y * np.sin(towards), 0, 1)
    shade = (255 * (1 - 0.35 * ramp) ** (1 / 2.2)).astype(np.uint8)
    frame = cv2.multiply(
        frame, cv2.resize(cv2.merge([shade] * 3), frame.shape[1::-1]), scale=1 / 255
    )
    curve = _LEVELS ** rng.uniform(0.85, 1.15)
    curve += rng.uniform(0, 0.3) * (3 * curve**2 - 2 * curve**3 - curve)
    frame = cv2.LUT(frame, (255 * curve).round().astype(np.uint8))
    saturation = rng.uniform(0.85, 1.25)
    frame = cv2.transform(
        frame, saturation * np.eye(3) + (1 - saturation) * np.array([0.3, 0.59, 0.11])
    )
    frame = cv2.GaussianBlur(frame, (0, 0), rng.uniform(0.5, 1.2))
    noise = np.tile(rng.normal(0, 2.5, (256, 256, 3)).round().astype(np.int8), (13, 16, 1))
    return cv2.add(frame, noise[: len(frame), : frame.shape[1]], dtype=cv2.CV_8U)


def display_p3():
    """The ICC profile that iPhones use: sRGB's curves, with wider primaries."""
    data = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.51512, 0.24120, -0.00105),
        b"gXYZ": (0.29198, 0.69225, 0.04189),
        b"bXYZ": (0.15710, 0.06657, 0.78407),
    }
    for tag, xyz in primaries.items():
        [start] = struct.unpack_from(">I", data, data.index(tag) + 4)
        struct.pack_into(">3i", data, start + 8, *(round(65536 * each) for each in xyz))
    return bytes(data)


def save_photo(pixels, path, *, iphone=False):
    """As a phone's JPEG, with its nominal dpi; an iPhone's is in Display P3, and held upright."""
    exif, image, profile = Image.Exif(), Image.fromarray(pixels), None
    exif[ExifTags.Base.Make] = "Maker"
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.FNumber] = 1.8
    if iphone:
        exif[ExifTags.Base.Orientation], profile = 6, display_p3()
        image = ImageCms.profileToProfile(
            image, ImageCms.createProfile("sRGB"), io.BytesIO(profile)
        )
    image.save(path, quality=90, dpi=(300, 300), exif=exif, icc_profile=profile)
