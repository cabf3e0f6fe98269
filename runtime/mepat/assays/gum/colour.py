"""The paper's 121 features: ten for each of twelve colour channels, and the hue's spread.

A code is a statistic followed by a channel: VhH is the variance of the histogram of hue.
"""

import math
from collections.abc import Collection

import cv2
import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum.cie import to_luv

PIXEL_STATISTICS = ("Mp", "Vp")  # mean, variance
HISTOGRAM_STATISTICS = ("P1", "V1", "P2", "V2", "Vh", "Sh", "Eh", "Nh")
RANGES = {
    **dict.fromkeys(("R", "G", "B"), (0.0, 256.0)),
    "L": (0.0, 100.0),
    "u": (-134.0, 220.0),
    "v": (-140.0, 122.0),
    **dict.fromkeys(("H", "S", "I", "Rn", "Gn", "Bn"), (0.0, 1.0)),  # H is in turns
}
CODES = (
    *(kind + channel for channel in RANGES for kind in PIXEL_STATISTICS + HISTOGRAM_STATISTICS),
    "CVOH",
)
NAMES = (*CODES, "sqrtCVOH")
HUE_POSITIONS = ("MpH", "P1H", "P2H")  # these wrap from 1 to 0


def colour_features(rgb: NDArray[np.uint8], bins: int, names: Collection[str]) -> dict[str, float]:
    """At least the named features of pixels given as 3 × count."""
    wanted = {"H" if name.endswith("CVOH") else name[2:] for name in names}
    binned = {name[2:] for name in names if name[:2] in HISTOGRAM_STATISTICS}
    features: dict[str, float] = {}
    for channel, values in channels(rgb, wanted).items():
        if channel == "H":
            mean, variance, resultant = circular_moments(values)
            features |= {"CVOH": 1 - resultant, "sqrtCVOH": math.sqrt(1 - resultant)}
        else:
            mean, deviation = (each.item() for each in cv2.meanStdDev(values))
            variance = deviation**2
        features |= {f"Mp{channel}": mean, f"Vp{channel}": variance}
        if channel in binned:
            statistics = histogram_features(values, bins, RANGES[channel], wraps=channel == "H")
            features |= {kind + channel: value for kind, value in statistics.items()}
    return features


def channels(rgb: NDArray[np.uint8], wanted: Collection[str]) -> dict[str, np.ndarray]:
    """The wanted channels of RGB, CIE L*u*v*, HSI and normalised RGB."""
    red, green, blue = planes = rgb.astype(np.float32)
    total = red + green + blue
    black = total == 0  # counts as grey
    divisor = total + 3 * black
    found = {"R": red, "G": green, "B": blue, "I": total / 765}
    found |= {f"{c}n": (found[c] + black) / divisor for c in "RGB" if f"{c}n" in wanted}
    if "S" in wanted:
        found["S"] = 1 - 3 * (planes.min(axis=0) + black) / divisor
    if "H" in wanted:
        turns = np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue) / np.float32(2 * np.pi)
        found["H"] = turns + (turns < 0)
    if any(channel in wanted for channel in "Luv"):
        found |= dict(zip("Luv", to_luv(rgb), strict=True))
    return {channel: found[channel] for channel in RANGES if channel in wanted}


def circular_moments(turns: np.ndarray) -> tuple[float, float, float]:
    """The mean direction, the mean squared shortest way from it, and the resultant length R."""
    angles = turns * np.float32(2 * np.pi)
    x, y = np.cos(angles).mean(dtype=float), np.sin(angles).mean(dtype=float)
    mean = math.atan2(y, x) / (2 * math.pi) % 1
    offsets = turns - np.float32(mean)
    offsets -= np.rint(offsets)
    return mean, float(np.square(offsets).mean(dtype=float)), min(math.hypot(x, y), 1.0)


def histogram_features(
    values: np.ndarray, bins: int, span: tuple[float, float], *, wraps: bool = False
) -> dict[str, float]:
    """Peaks (position P, value V); variance, skewness, energy and entropy of the bins' shares."""
    low, high = span
    # The nudge keeps a value that lies exactly on an edge, such as S = 1/4, in the upper bin.
    indices = ((values - np.float32(low)) * np.float32(bins / (high - low)) + 1e-4).astype(np.intp)
    shares = np.bincount(indices.clip(0, bins - 1), minlength=bins) / len(values)
    around = np.concatenate([shares[-1:] * wraps, shares, shares[:1] * wraps])
    first = int(shares.argmax())
    others = shares * ((shares > around[:-2]) & (shares >= around[2:]))
    others[[first, -1 if wraps and first == 0 else first]] = 0
    second = int(others.argmax()) if others.any() else first
    deviations = shares - 1 / bins
    variance = float(np.mean(deviations**2))
    filled = shares[shares > 0]
    return {
        "P1": low + (first + 0.5) * (high - low) / bins,
        "V1": float(shares[first]),
        "P2": low + (second + 0.5) * (high - low) / bins,
        "V2": float(others[second]),
        "Vh": variance,
        "Sh": float(np.mean(deviations**3)) / variance**1.5 if variance > 1e-20 else 0.0,
        "Eh": float(shares @ shares),
        "Nh": float(filled @ np.log2(1 / filled)),
    }
