"""Generated scans: two colours of gum, stretched and folded once for each stroke, then pressed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum import tint
from mepat.assays.gum.cie import to_levels
from mepat.assays.gum.same_colours import end_tints
from mepat.assays.gum.specimens import PAGE_NAMES
from mepat.assays.gum.vocabulary import GRID, is_scale_free
from mepat.batches.tables import write_table
from mepat.core.files import write_file
from mepat.readers.images import encode
from mepat_calibrations.validation.dataset import Dataset
from mepat_protocol.bundle import Recipe

Colour = tuple[int, int, int]

CELLS = 224  # across the square of gum that is folded
SHEARS = ((3.0, 0.3), (8.0, 0.13), (23.0, 0.025))  # waves of a stroke: radians per unit, height
FOLDING = 0.3
SMEAR = 0.05  # cells of blur that one stroke adds
BLEED = 0.035  # the share of the contrast that one stroke mixes below what a scan can show


@dataclass(frozen=True)
class Gum:
    """The gum's two colours and the scan's background in sRGB, with its size and resolution."""

    first: Colour = (205, 62, 84)
    second: Colour = (238, 234, 220)
    background: Colour = (28, 30, 32)
    area_mm2: float = 800.0
    dpi: int = 200


def _noise(rng: np.random.Generator, cells: int, shape: tuple[int, ...]) -> NDArray[Any]:
    """Smooth noise with about `cells` bumps across."""
    coarse = rng.standard_normal((cells, cells), dtype=np.float32)
    return cv2.resize(coarse, shape[1::-1], interpolation=cv2.INTER_CUBIC)


def mixture(strokes: float, rng: np.random.Generator) -> NDArray[Any]:
    """The share of the first colour over a square, after that many strokes of a typical chewer.

    Each point is traced back through the strokes to the strip that it came from.
    """
    y, x = np.mgrid[-1 : 1 : CELLS * 1j, -1 : 1 : CELLS * 1j].astype(np.float32)
    for done in range(math.ceil(strokes)):
        effort, turn = min(strokes - done, 1), rng.uniform(0, 2 * math.pi)
        along = x * math.cos(turn) + y * math.sin(turn)
        across = y * math.cos(turn) - x * math.sin(turn)
        for cusps, reach in SHEARS:  # the teeth drag the gum past itself, which stretches it
            across += effort * reach * np.sin(cusps * along + rng.uniform(0, 2 * math.pi))
        x = along * math.cos(turn) - across * math.sin(turn)
        y = along * math.sin(turn) + across * math.cos(turn)
    layers = 1 + FOLDING * strokes  # each fold lays the two strips over each other again
    dye = np.clip(25 / layers * np.sin(np.pi * layers * y) + 0.6 * _noise(rng, 5, y.shape), -1, 1)
    dye = cv2.GaussianBlur(dye, (0, 0), 0.8 + SMEAR * strokes)
    return (1 + dye * math.exp(-BLEED * strokes)) / 2


def pressed_outline(strokes: float, gum: Gum, rng: np.random.Generator) -> NDArray[Any]:
    """How much of each pixel the wafer covers. Chewing rounds off the strips."""
    side_mm = 1.75 * math.sqrt(gum.area_mm2)
    pixels, softness = round(side_mm * gum.dpi / 25.4), 1 - math.exp(-strokes / 4)
    y, x = np.mgrid[-1 : 1 : pixels * 1j, -1 : 1 : pixels * 1j].astype(np.float32)
    turned = (x + 1j * y) * np.exp(1j * rng.uniform(0, math.pi))
    stretch, power = 1.25 - 0.17 * softness + rng.normal(0, 0.04), 3.2 - 1.2 * softness
    radius = (abs(turned.real / stretch) ** power + abs(turned.imag * stretch) ** power) ** (
        1 / power
    )
    size = (0.56 + 0.08 * softness) * rng.normal(1, 0.025)
    edge = size + (0.008 + 0.02 * softness) * _noise(rng, 7, x.shape)
    return np.clip((edge - radius) * pixels / 3 + 0.5, 0, 1).astype(np.float32)


def scan(
    dye: NDArray[Any], cover: NDArray[Any], gum: Gum, rng: np.random.Generator
) -> NDArray[Any]:
    """Dyes mix as absorbances do. Relief and the scanner's grain come on top."""
    dye = cv2.resize(dye, cover.shape[::-1], interpolation=cv2.INTER_LINEAR)[..., None]
    first, second, background = (
        np.array(each, np.float32) for each in (gum.first, gum.second, gum.background)
    )
    wafer = np.exp(dye * np.log(first + 1) + (1 - dye) * np.log(second + 1)) - 1
    wafer *= 1 + 0.012 * _noise(rng, 30, cover.shape)[..., None]
    shadow = 1 - 0.15 * cv2.GaussianBlur(cover, (0, 0), gum.dpi / 50)[..., None]
    pixels = cover[..., None] * wafer + (1 - cover[..., None]) * shadow * background
    pixels += 1.5 * rng.standard_normal(pixels.shape, dtype=np.float32)
    return np.clip(np.rint(pixels), 0, 255).astype(np.uint8)


def specimen(
    strokes: float, gum: Gum, rng: np.random.Generator, sides: int = 1
) -> list[NDArray[Any]]:
    """Scans of one wafer's sides. The second has the first's outline, mirrored."""
    cover = pressed_outline(strokes, gum, rng)
    covers = [cover, cover[:, ::-1].copy()][:sides]
    return [scan(mixture(strokes, rng), each, gum, rng) for each in covers]


def write_specimen(stem: Path, scans: Sequence[NDArray[Any]], gum: Gum) -> list[Path]:
    """Save a specimen's scans as JPEG files named after `stem`, and return their paths."""
    names = [stem.name] if len(scans) == 1 else [f"{stem.name}_side{n}" for n in (1, 2)]
    paths = [stem.with_name(f"{name}.jpg") for name in names]
    for path, pixels in zip(paths, scans, strict=True):
        write_file(path, encode(pixels, "JPEG", quality=92, dpi=(gum.dpi, gum.dpi)))
    return paths


def write_study(
    folder: Path,
    gum: Gum,
    *,
    people: int = 24,
    strokes: Sequence[int] = (0, 5, 10, 15, 20),
    sides: int = 1,
    spread: float = 0.15,
    seed: int = 0,
) -> Path:
    """Scans and their sample sheet. People's strokes differ in effect by the share `spread`."""
    rng, rows = np.random.default_rng(seed), []
    for person in range(1, people + 1):
        ability = rng.lognormal(0, spread)
        for number, count in enumerate(strokes, 1):
            scans = specimen(count * ability * rng.lognormal(0, spread / 2), gum, rng, sides)
            paths = write_specimen(folder / "scans" / f"p{person:02}-{number}", scans, gum)
            names = [path.relative_to(folder).as_posix() for path in paths]
            files = dict(zip(("image", "image_b"), names, strict=False))
            rows.append({"subject": f"p{person:02}", "strokes": count, **files})
    write_table(folder / "samples.csv", lambda: rows)
    return folder / "samples.csv"


def _typical_colour(tints: NDArray[Any]) -> Any:
    """A bright sRGB colour with the median of these tints, which are green + i·blue."""
    green, blue = np.median(tints.real).round(1), np.median(tints.imag).round(1)
    light = np.exp([0, green, blue + green / 2])
    return (255 * to_levels(0.7 * light / light.max())).round().tolist()


def self_test(dataset: Dataset, recipe: Recipe) -> dict[str, NDArray[Any]]:
    """A small generated scan in about the study's colours, for the bundle's self-test."""
    if is_scale_free(recipe):
        pale, vivid = map(_typical_colour, end_tints(dataset.columns))
        background = (20, 20, 20)
    else:
        typical = {name: np.median(values).round() for name, values in dataset.columns.items()}
        lab = np.array([typical[name] for name in tint.ENDS], np.float32).reshape(2, 3)
        pale, vivid = (cv2.cvtColor(lab[None], cv2.COLOR_Lab2RGB)[0] * 255).round().tolist()
        background = (20, 20, 20) if lab[:, 0].mean() > 50 else (235, 235, 235)
    gum = Gum(tuple(vivid), tuple(pale), background, area_mm2=230, dpi=150)
    scans = specimen(6, gum, np.random.default_rng(0), recipe[GRID.name].integer("sides"))
    record = {"strokes": np.array(dataset.classes[-1])}
    for name, pixels in zip(PAGE_NAMES, scans, strict=False):
        size = np.array(pixels.shape[1::-1], np.int64)
        record |= {
            f"pixels_{name}": pixels,
            f"size_{name}": size,
            f"mm_{name}": size * 25.4 / gum.dpi,
        }
    return record
