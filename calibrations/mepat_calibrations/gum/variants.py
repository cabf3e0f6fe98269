"""A specimen as other cameras and lights would show it, so that a model can learn to ignore them.

Gain and white balance cancel in the features, and most of a gamma. Other tone curves, saturation
and sharpness do not.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from mepat.assays.gum.cie import to_levels, to_linear
from mepat.assays.gum.mixing import side_features
from mepat.assays.gum.specimens import Side
from mepat.assays.gum.standard import Wafer

LUMA = np.array([0.299, 0.587, 0.114])


@dataclass(frozen=True)
class Camera:
    """How a picture departs from the scan."""

    gains: tuple[float, float, float]  # of the light in R, G and B
    shading: complex  # the light that is lost across the wafer, and in which direction
    power: float  # of the encoded levels
    contrast: float  # the share of an S-shaped curve
    saturation: float
    blur: float  # in pixels of the standard wafer; below 0 it sharpens
    bleed: float  # a further blur of the colour alone, as in a JPEG
    margin: float  # pixels by which the outline lies further out
    shift: int  # pixels, up to the standard wafer's border


# Each setting is high and low about equally often, and in no fixed company.
CAMERAS = (
    Camera((0.85, 1.0, 1.15), 0.25, 0.87, 0.0, 1.2, 0.45, 0.3, 0.6, 1),
    Camera((0.6, 0.5, 0.43), -0.25, 1.15, 0.1, 1.2, -0.4, 0.8, -0.6, 2),
    Camera((0.5, 0.6, 0.5), 0.25j, 0.87, 0.3, 0.85, 0.0, 0.5, -0.6, 3),
    Camera((1.15, 1.0, 0.85), -0.25j, 1.15, 0.3, 0.85, 0.55, 0.3, 0.6, 4),
    Camera((0.65, 0.7, 0.8), 0, 1.0, 0.35, 1.1, 0.5, 1.1, 0, 5),
    Camera((0.9, 0.8, 0.7), 0, 0.93, -0.1, 0.9, 0.0, 0.1, 0, 0),
)
_LEVELS = np.arange(256, dtype=np.uint8)
# Linear light that is taken for sRGB, and about the reverse.
WRONG_GAMMAS = np.rint(255 * np.array([to_linear(_LEVELS).ravel(), (_LEVELS / 255) ** 0.45]))
USUAL = slice(len(CAMERAS))  # of the variants: those that are merely different, and not set wrongly


def seen_by(camera: Camera, wafer: Wafer) -> Wafer:
    """The wafer with that camera's colours."""
    light = to_linear(wafer.rgb)
    if camera.blur:
        blurred = cv2.GaussianBlur(light, (5, 5), abs(camera.blur))
        light = blurred if camera.blur > 0 else 2 * light - blurred
    y, x = np.ogrid[-0.5 : 0.5 : len(light) * 1j, -0.5 : 0.5 : light.shape[1] * 1j]
    shade = 1 - abs(camera.shading) / 2 + camera.shading.real * x + camera.shading.imag * y
    light = cv2.transform(light, np.diag(camera.gains)) * shade[..., None].astype(np.float32)
    levels = to_levels(light.clip(0, 1)) ** camera.power
    levels += camera.contrast * (levels * levels * (3 - 2 * levels) - levels)
    grey = cv2.transform(levels, np.tile(LUMA, (3, 1)))
    colour = camera.saturation * cv2.GaussianBlur(levels - grey, (5, 5), camera.bleed)
    rgb = (255 * (grey + colour)).clip(0, 255).round().astype(np.uint8)
    # The outline also moves sideways, and the whole against the coarse grids.
    sideways = np.roll(wafer.depth, (camera.shift % 3 - 1, camera.shift % 2), (0, 1))
    cut = np.s_[camera.shift :, camera.shift // 2 :]
    return Wafer(rgb[cut].copy(), sideways[cut] + np.float32(camera.margin))


def variant_features(side: Side) -> np.ndarray:
    """A side's mixing.OF_A_SIDE, with a row for each of CAMERAS and then of WRONG_GAMMAS."""
    seen = [seen_by(camera, side.standard) for camera in CAMERAS]
    for curve in WRONG_GAMMAS.astype(np.uint8):  # before resampling, which does not commute with it
        seen.append(Wafer.of(cv2.LUT(side.scan.rgb, curve), side.window, side.outline))
    return np.array([side_features(each) for each in seen])
