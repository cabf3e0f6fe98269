"""The ways in which a real scan is spoiled, each at a place and in a direction drawn at random.

Every function takes a scan at 400 dpi, its wafer's mask and a random generator.
"""

import cv2
import numpy as np

from mepat.assays.gum.cie import to_levels, to_linear

LID = (30, 32, 31)
INKS = ((20, 20, 25), (30, 50, 150), (20, 20, 60), (190, 30, 40), (20, 120, 60))
MM = 400 / 25.4  # pixels


def _along(mask, rng):
    """Each pixel's place across the wafer in a random direction: 0 and 1 at its two ends."""
    turn = rng.uniform(0, 2 * np.pi)
    y, x = np.ogrid[: mask.shape[0], : mask.shape[1]]
    place = (x * np.cos(turn)).astype(np.float32) + (y * np.sin(turn)).astype(np.float32)
    low, high = cv2.minMaxLoc(place, mask)[:2]
    return (place - low) / (high - low)


def _relit(scan, gain=1, added=0):
    light = (to_linear(scan) * gain + added).clip(0, 1)
    return (255 * to_levels(light) + 0.5).astype(np.uint8)


def cropped(scan, mask, rng):
    """By 30 or 40% of the wafer, on any side."""
    turns = rng.integers(4)
    columns = np.flatnonzero(np.rot90(mask, turns).any(axis=0))
    cut = columns[-1] - rng.choice([0.3, 0.4]) * len(columns)
    return np.ascontiguousarray(np.rot90(scan, turns)[:, : int(cut)])


def bordered(scan, mask, rng):
    """Cropped, and laid on a dark canvas."""
    return cv2.copyMakeBorder(cropped(scan, mask, rng), *[80] * 4, cv2.BORDER_CONSTANT, value=LID)


def covered(scan, mask, rng):
    """30 or 40% of it under a dark card, at any angle."""
    return np.where(_along(mask, rng)[..., None] < rng.choice([0.3, 0.4]), np.uint8(LID), scan)


def written(scan, mask, rng):
    rows, columns = np.nonzero(mask)
    corner = (int(columns.mean()) - 80, int(rows.mean()) + 40)
    ink = INKS[rng.integers(len(INKS))]
    return cv2.putText(scan.copy(), "P7", corner, 0, 3.5, ink, 6)


def glaring(scan, mask, rng):
    middle = np.mean(np.nonzero(mask), axis=1) + rng.uniform(-6, 6, 2) * MM
    y, x = np.indices(mask.shape, np.float32)[..., None] - np.float32(middle)[:, None, None, None]
    return _relit(scan, added=np.exp(-(x * x + y * y) / (5 * MM) ** 2))


def shadowed(scan, mask, rng):
    """40 to 70% less light on 15 to 85% of its width, with an edge up to about 1 mm wide."""
    shade = (_along(mask, rng) - rng.uniform(0.15, 0.85)) / rng.uniform(0.002, 0.025)
    return _relit(scan, 1 - np.float32(rng.uniform(0.4, 0.7)) * shade.clip(0, 1)[..., None])


def overlapping(scan, mask, rng, other=None):
    """Under `other`, a scan and its mask, or else itself; by 5 mm along a row through both middles.

    Both are first turned at random.
    """

    def turned(scan, mask):
        rows, columns = np.nonzero(mask)
        turn = cv2.getRotationMatrix2D((columns.mean(), rows.mean()), rng.uniform(0, 360), 1)
        turn[:, 2] += 550 - columns.mean(), 550 - rows.mean()
        scan = cv2.warpAffine(scan, turn, (1100, 1100), borderValue=LID)
        return scan, cv2.warpAffine(mask, turn, (1100, 1100)) > 127

    (lower, under), (upper, over) = turned(scan, mask), turned(*other or (scan, mask))
    left = np.flatnonzero(under[550])[-1] - np.flatnonzero(over[550])[0] - round(5 * MM)
    page = cv2.copyMakeBorder(lower, 0, 0, 0, left, cv2.BORDER_CONSTANT, value=LID)
    page[:, left:][over] = upper[over]
    return page
