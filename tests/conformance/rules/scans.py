"""Drawn scans: wafers, cards, labels and glare, in mm. They have no grain, so files are small."""

import functools
import io

import cv2
import numpy as np
from PIL import Image

from mepat_calibrations.gum.simulate import Gum, mixture

RED, WHITE, DARK = Gum().first, Gum().second, Gum().background
PAPER, BLUE = (250, 250, 250), (40, 90, 200)


@functools.cache
def _dye(strokes, seed):
    return mixture(strokes, np.random.default_rng(seed))


def png(image, **options):
    buffer = io.BytesIO()
    image.save(buffer, "PNG", optimize=True, **options)
    return buffer.getvalue()


class Scan:
    """A page to paint on. A shape is an array that is true inside it."""

    def __init__(self, rng, width=44, height=34, background=DARK, dpi=150):
        self.dpi, self.seed = dpi, int(rng.integers(1000))
        rows, columns = (round(each * dpi / 25.4) for each in (height, width))
        y, x = (np.mgrid[:rows, :columns] + 0.5) * 25.4 / dpi
        self.place = x + 1j * y + complex(*rng.uniform(-0.3, 0.3, 2))
        self.pixels = np.full((rows, columns, 3), background, np.float32)

    def _around(self, x, y, turn):
        return (self.place - complex(x, y)) * np.exp(-1j * np.radians(turn))

    def oval(self, x, y, across, down=None, *, turn=0, waves=3, depth=0.03):
        """With these half axes, and `waves` bulges of that `depth`."""
        at = self._around(x, y, turn)
        edge = 1 + depth * np.cos(waves * np.angle(at) + 1)
        return np.hypot(at.real / across, at.imag / (down or across)) < edge

    def box(self, x, y, width, height, *, turn=0, corner=0):
        at = self._around(x, y, turn)
        past = np.abs([at.real, at.imag]) + corner - np.reshape([width, height], (2, 1, 1)) / 2
        return np.hypot(*np.maximum(past, 0)) <= corner

    def paint(self, shape, colour):
        self.pixels[shape] = colour[shape] if np.ndim(colour) == 3 else colour
        return self

    def gum(self, shape, strokes=12, colours=(RED, WHITE), shades=8):
        """Fill the shape with mixed gum, in few shades."""
        dye = cv2.resize(_dye(round(strokes, 2), self.seed), None, None, *[self.dpi / 200] * 2)
        more = [(0, max(have - size, 0)) for have, size in zip(shape.shape, dye.shape, strict=True)]
        dye = np.pad(dye, more, "reflect")[: shape.shape[0], : shape.shape[1], None]
        first, second = np.log(np.array(colours, float) + 1)
        dye = np.round(dye * shades) / shades
        return self.paint(shape, np.exp(dye * first + (1 - dye) * second) - 1)

    def rgb(self, blur_mm=0):
        pixels = self.pixels
        if blur_mm:
            pixels = cv2.GaussianBlur(pixels, (0, 0), blur_mm * self.dpi / 25.4) // 4 * 4
        return np.clip(np.rint(pixels), 0, 255).astype(np.uint8)

    def files(self, mask=None, *, blur_mm=0, dpi=None):
        """The scan, stating `dpi` in place of its own (0 for none), and any mask."""
        dpi = self.dpi if dpi is None else dpi
        stated = {"dpi": (dpi, dpi)} if dpi else {}
        given = {} if mask is None else {".mask.png": png(Image.fromarray(mask))}
        return {".png": png(Image.fromarray(self.rgb(blur_mm)), **stated), **given}


def self_test(sides=1, dpi=75):
    """A small record, with a given outline."""
    scan = Scan(np.random.default_rng(0), 20, 20, dpi=dpi)
    wafer = scan.oval(10, 10, 8, 7)
    size, record = np.array(wafer.shape[::-1], np.int64), {"strokes": np.array(20)}
    for page in "ab"[:sides]:
        own = {"pixels": scan.gum(wafer).rgb(), "size": size, "mm": size * 25.4 / scan.dpi}
        own |= {"mask": wafer.astype(np.uint8) * 255}
        record |= {f"{name}_{page}": array for name, array in own.items()}
    return record
