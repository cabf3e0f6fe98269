"""Other scanners, simulated."""

import cv2
import numpy as np
from PIL import Image

SCANNERS = {
    "unchanged": {},
    "gain 0.8": {"gain": 0.8},
    "gain 1.15": {"gain": 1.15},
    "gamma 0.75": {"gamma": 0.75},
    "gamma 1.3": {"gamma": 1.3},
    "warm": {"balance": (1.06, 1, 0.92)},
    "cool": {"balance": (0.94, 1, 1.07)},
    "blur 0.2 mm": {"blur_mm": 0.2},
    "all four": {"gain": 0.9, "gamma": 1.2, "balance": (1.04, 1, 0.95), "blur_mm": 0.12},
}


def rescan(source, target, gain=1.0, gamma=1.0, balance=(1, 1, 1), blur_mm=0.0):
    with Image.open(source) as image:
        pixels, dpi = np.asarray(image.convert("RGB")), image.info["dpi"]
    if blur_mm:
        pixels = cv2.GaussianBlur(pixels, (0, 0), blur_mm * dpi[0] / 25.4)
    curve = 255 * (np.arange(256)[:, None] / 255) ** gamma * gain * np.array(balance)
    pixels = cv2.LUT(pixels, curve.round().clip(0, 255).astype(np.uint8)[None])
    Image.fromarray(pixels).save(target, dpi=dpi, quality=95)
