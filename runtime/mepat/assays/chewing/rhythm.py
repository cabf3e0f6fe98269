"""The default method's features of each frame. None depends on the sensor's gain, offset or sign.

Sizes are compared with those of the rhythmic frames nearby, never with the whole recording's,
so that a frame's features do not depend on how much rest surrounds its meal.
"""

import math
from collections.abc import Iterable

import numpy as np

from mepat.assays.chewing.smoothing import (
    REACH,
    TINY,
    difference,
    frame_products,
    held,
    least_around,
    levelled,
    mean_around,
    smooth,
    smooth_columns,
    windows,
)
from mepat_protocol.bundle import Step

Features = dict[str, np.ndarray]

WINDOWS = ("short", "mid", "long")
BANDS = range(5)  # octaves, from above the finest smoothing downwards


def _around(name: str, offsets: tuple[int, ...]) -> dict[str, int]:
    """level_b2 is the level two frames before, level_a2 two after."""
    return {f"{name}_{'b' if k < 0 else 'a'}{abs(k)}" if k else name: k for k in offsets}


SHIFTED = {
    "echo_back": _around("echo_back", (-2, -1, 0, 1, 2)),
    "echo_ahead": _around("echo_ahead", (-2, -1, 0, 1, 2)),
    "echo": _around("echo", (-8, -4, 4, 8)),
    "level": _around("level", (-3, -2, -1, 0, 1, 2, 3)),
}
# What changes from frame to frame, and so places a bout's edges.
EDGES = (
    *(name for names in SHIFTED.values() for name in names),
    *(f"{name}_{window}" for name in ("rhythm", "trough") for window in WINDOWS),
    *(f"tint_{band}" for band in BANDS),
    *(f"{name}{wide}" for name in ("size", "size_0", "size_1") for wide in ("", "_wide")),
    *("likeness", "period_shift_short", "period_shift_long", "size_spread", "size_score"),
    *("rhythm_around", "pause_depth", "period_around"),
)
# What tells chewing from other movement and from noise.
CHARACTER = (
    *(f"{name}_{window}" for name in ("rhythm", "trough") for window in WINDOWS[1:]),
    *(f"share_{band}" for band in BANDS),
    *("period", "period_shift_long", "skewness", "kurtosis", "pause_depth", "rhythm_around"),
    *("size_wide", "size_spread", "unevenness", "steadiness_2", "steadiness_4"),
    *("persistence", "persistence_mid", "jitter", "ripple", "ripple_1", "period_around"),
    *("pause_both", "alternation", "period_apart"),
)
FIRST_NAMES = tuple(dict.fromkeys(EDGES + CHARACTER))  # of the step's version 1
# Version 2 adds what tells chewing from gait, a pulse and a tremor. Gait has a stride at half its
# rate and is close to a sine; a chew has a sharp stroke, and a bout an even force and a pause.
ADDED = (
    *("half_cycle", "undertone", "sawtooth", "lopsidedness", "spikiness", "repetition"),
    *("softening", "size_variation", "quiet", "clutter"),
)
NAMES = FIRST_NAMES + ADDED


def context_frames(step: Step, frames_a_second: float) -> int:
    """How far from a frame a sample can be and still change one of its features."""
    longest = max(step.numbers("references")) * 3 + max(step.numbers("windows"))
    filters = max(step.numbers("bands")) + step.number("gain")
    seconds = REACH * (longest + filters) + 5 * max(step.numbers("periods"))
    return math.ceil(seconds * frames_a_second) + 60  # for the smoothings that count in frames


def best_lag(correlation: np.ndarray, shortest: int, octave_cost: float) -> np.ndarray:
    """The lag (last axis) from `shortest` up with the highest correlation − cost · log₂ lag.

    The cost makes one cycle win over two, which correlate as well.
    """
    cost = np.full(correlation.shape[-1], np.inf)  # whole rows are faster than parts of them
    cost[shortest:] = octave_cost * np.log2(np.arange(shortest, len(cost)))
    return np.argmax(correlation - cost, axis=-1)


def frame_features(values: np.ndarray, rate: int, frame: int, step: Step) -> Features:
    """Every feature of the step's version for each `frame` samples of a stretch with no gap."""
    smoothed = [values, *(smooth(values, sigma * rate) for sigma in step.numbers("bands"))]
    wave = difference(smoothed[1], smoothed[4])
    bands = [difference(smoothed[band], smoothed[band + 1]) for band in BANDS]
    powers = [frame_products(each, each, frame) + TINY for each in (wave, *bands)]
    features = _rhythm(levelled(wave, step.number("gain") * rate), rate, frame, step)
    if step.version > 1:
        features |= _cycle(smoothed, features["lag"], frame, step.number("gain") * rate)
    features |= _sizes(powers[0], powers[1:], features, rate / frame, step)
    margin = 8
    for base, names in SHIFTED.items():
        padded, reference = held(features[base], margin), features.get(f"usual {base}", 0)
        for name, offset in names.items():
            features[name] = padded[margin + offset :][: len(powers[0])] - reference
    return features


def _at(table: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return table[np.arange(len(table)), columns]


def _rhythm(wave: np.ndarray, rate: int, frame: int, step: Step) -> Features:
    """How the levelled wave repeats."""
    shortest, longest = (round(period * rate) for period in step.numbers("periods"))
    margin, count = 4 * longest, len(wave)
    padded = np.pad(wave, margin)

    def moved(samples: int) -> np.ndarray:
        return padded[margin + samples :][:count]

    def products(lags: Iterable[int]) -> np.ndarray:
        """Frames × lags, each product centred on its frame."""
        halves = [(moved(-(lag // 2)), moved(lag - lag // 2)) for lag in lags]
        return np.array([frame_products(*pair, frame) for pair in halves]).T.copy()

    near = products(range(longest + 1))
    sigmas = dict(zip(WINDOWS, np.array(step.numbers("windows")) * rate / frame, strict=True))
    features, correlations, lags = {}, {}, {}
    for window, sigma in sigmas.items():
        correlation = smooth_columns(near, sigma)
        correlation *= 1 / (correlation[:, :1] + TINY)
        lag = best_lag(correlation, shortest, step.number("octave_cost"))
        features[f"rhythm_{window}"] = _at(correlation, lag)
        lowest = correlation[:, : math.ceil(0.6 * longest)].argmin(axis=1)
        features[f"trough_{window}"] = _at(correlation, lowest)
        correlations[window], lags[window] = correlation, lag
    short, long = (correlations[window][:, shortest // 2 :] for window in ("short", "long"))
    lengths = np.vecdot(short, short) * np.vecdot(long, long)
    features["likeness"] = np.vecdot(short, long) / np.sqrt(lengths + TINY)
    reach = round(step.numbers("references")[1] * rate / frame)
    around = mean_around(correlations["long"][:, shortest:], reach)
    features["rhythm_around"] = _at(around, around.argmax(axis=1))
    features["period"] = np.log2(lags["mid"] / rate)
    for window in ("short", "long"):
        features[f"period_shift_{window}"] = np.abs(np.log2(lags[window] / lags["mid"]))

    frames_of = windows(padded, frame)
    starts = margin + np.arange(0, count, frame)
    for name, cycles in (("echo_back", -1), ("echo_ahead", 1)):
        other = frames_of[starts + cycles * lags["mid"]]
        energy = near[:, 0] + frame_products(other, other, frame) + TINY
        features[name] = 2 * frame_products(wave, other, frame) / energy
    for cycles in (2, 4):
        other = frames_of[starts + cycles * lags["mid"]]
        features[f"steadiness_{cycles}"] = smooth(frame_products(wave, other, frame), 8)
    distant = np.linspace(3 * longest, 3.5 * longest, 8).round().astype(int) // 2
    far_apart = products(2 * distant)
    for name, window in (("persistence", "long"), ("persistence_mid", "mid")):
        lasting = smooth_columns(far_apart, sigmas[window])
        features[name] = np.sqrt(np.vecdot(lasting, lasting) / len(distant))
    best_echo = np.maximum(features["echo_back"], features["echo_ahead"])
    features["jitter"] = smooth(np.log10(1.01 - best_echo), 4)
    features["echo"] = smooth((features["echo_back"] + features["echo_ahead"]) / 2, 1.5)
    squared = wave * wave
    cubes = frame_products(squared, wave, frame)
    features["skewness"] = np.abs(smooth(cubes, sigmas["mid"]))
    features["kurtosis"] = smooth(frame_products(squared, squared, frame), sigmas["mid"])
    if step.version > 1:
        features["half_cycle"] = smooth(_at(correlations["mid"], lags["mid"] // 2), 4)
        slope = moved(1) - moved(-1)
        third, second = (
            smooth(frame_products(each, slope, frame), sigmas["mid"])
            for each in (slope * slope, slope)
        )
        features["slope_skewness"] = third / (second + 1e-6) ** 1.5
        features["lag"], features["cubes"] = lags["mid"], cubes
    return features


def _cycle(smoothed: list[np.ndarray], lags: np.ndarray, frame: int, gain: float) -> Features:
    """What lies below each frame's rhythm, and how peaked is what lies above it.

    A mean over one period cancels a rhythm with all its harmonics, and leaves a stride.
    """
    margin = int(lags.max())
    sums = windows(np.pad(smoothed[1], margin + 1).cumsum(), frame)
    starts = margin + np.arange(0, len(smoothed[1]), frame) - lags // 2
    means = sums[starts + lags] - sums[starts]
    below = smooth(frame_products(means, means, frame) / lags**2, 1)
    whole = smooth(frame_products(smoothed[1], smoothed[1], frame), 1)
    squares = levelled(difference(smoothed[0], smoothed[2]), gain) ** 2
    return {
        "below": np.log10(below / (whole + TINY) + 1e-4),
        "peaks": np.log10(frame_products(squares, squares, frame) + 1e-2),
    }


def _sizes(
    power: np.ndarray, bands: list[np.ndarray], rhythm: Features, frames_a_second: float, step: Step
) -> Features:
    """Log powers against their mean over the rhythmic frames near by, and farther off."""
    near, far = (seconds * frames_a_second for seconds in step.numbers("references"))
    repeats = smooth(np.minimum(rhythm["echo_back"], rhythm["echo_ahead"]), 3)
    loud = np.minimum(smooth(power, 1) / smooth(power, far), 2)
    weight = np.clip(repeats, 0.02, 1) ** 4 * np.sqrt(loud) + TINY
    totals = {sigma: smooth(weight, sigma) for sigma in (near, 2 * near, far)}

    def usual(values: np.ndarray, sigma: float) -> np.ndarray:
        return smooth(weight * values, sigma) / totals[sigma]

    level = np.log10(power)
    features = {"level": level, "usual level": usual(level, near)}
    features["period_around"] = usual(rhythm["period"], far)
    whole, *bands = (smooth(each, 0.7) for each in (power, *bands))
    for band, each in enumerate(bands):
        share = np.log10(each / whole)
        features[f"share_{band}"] = usual(share, near)
        features[f"tint_{band}"] = share - features[f"share_{band}"]
    for name, each in (("size", whole), ("size_0", bands[0]), ("size_1", bands[1])):
        size = np.log10(each)
        features[name] = size - usual(size, far)
        features[f"{name}_wide"] = smooth(features[name], 2)
    spread = np.sqrt(usual(features["size"] ** 2, far)) + 0.03
    features["size_spread"], features["size_score"] = np.log10(spread), features["size"] / spread
    features["unevenness"] = np.sqrt(smooth((smooth(level, 0.7) - smooth(level, 3)) ** 2, 5))
    for name, each in (("ripple", whole), ("ripple_1", bands[1])):
        size = np.log10(smooth(each, 0.7))
        features[name] = smooth(np.log10(np.abs(size - smooth(size, 2)) + 0.002), 4)
    features["period_apart"] = smooth(np.abs(rhythm["period"] - features["period_around"]), 4)
    features["alternation"] = smooth(np.abs(np.diff(repeats, prepend=repeats[0])), far / 2)
    calm, half = smooth(level, 1), round(far / 2)
    least = least_around(held(calm, half), half)
    before, after = least[: len(calm)], least[2 * half :]
    features["pause_depth"] = features["usual level"] - np.minimum(before, after)
    features["pause_both"] = features["usual level"] - np.maximum(before, after)
    if step.version > 1:
        features["sawtooth"] = np.abs(usual(rhythm["slope_skewness"], near))
        padded = held(calm, 1)
        features["softening"] = usual(np.clip(padded[:-2] - padded[2:], -0.2, 0.2), far)
        features["lopsidedness"] = np.hypot(features["sawtooth"], usual(rhythm["cubes"], near))
        features["undertone"] = usual(rhythm["below"], near)
        features["spikiness"] = usual(rhythm["peaks"], near)
        features["repetition"] = usual(repeats, 2 * near)
        size = np.log10(whole)
        excess = size - usual(size, near)
        features["size_variation"] = np.log10(usual(excess**2, 2 * near) + 1e-4) / 2
        features["quiet"] = np.sqrt(smooth(np.clip(-excess - 0.5, 0, 1), far))
        features["clutter"] = np.log10(smooth(power, far)) - usual(size, far)
    return features
