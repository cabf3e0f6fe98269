"""A recording's levels, peaks, chews and voice, and version 1 of `swallow.find` upon them."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mepat.assays.swallow.bands import flow_between
from mepat.readers.signals.timing import runs
from mepat_protocol.bundle import Step

FRAMES_PER_SECOND = 100
SHORTEST_CHEW = 0.4  # seconds from one to the next
_SILENCE = 1e-10  # mean square: the rounding noise of 16-bit sound
DIGITAL_SILENCE = 1e-16  # mean square: below the rounding noise of 24-bit sound
_BLOCK_FRAMES = 6000


def frame_power(sound: np.ndarray, rate: int, above_hz: float) -> np.ndarray:
    """The mean square above `above_hz` of each whole 10 ms frame, a minute at a time."""
    hop = rate // FRAMES_PER_SECOND
    frames = len(sound) // hop
    power = np.empty(frames)
    for first in range(0, frames, _BLOCK_FRAMES):
        last = min(first + _BLOCK_FRAMES, frames)
        flow = flow_between(sound, rate, above_hz, first * hop, last * hop)
        power[first:last] = np.square(flow).reshape(-1, hop).mean(axis=1)
    return power


def _decibels(power: np.ndarray, frames: int) -> np.ndarray:
    padded = np.pad(power, frames // 2, mode="edge")
    return 10 * np.log10(np.convolve(padded, np.full(frames, 1 / frames), "valid") + _SILENCE)


def background(level: np.ndarray, frames: int) -> np.ndarray:
    """The higher of the 10th percentiles of the `frames` before and the `frames` after, in dB.

    Taking the higher keeps a fan that starts or stops from reading as a burst.
    """
    if len(level) <= frames:
        return np.full(len(level), np.percentile(level, 10))
    stride = FRAMES_PER_SECOND // 4
    windows = sliding_window_view(level, frames)[::stride]
    quiet = np.concatenate(
        [np.percentile(windows[i : i + 1000], 10, axis=1) for i in range(0, len(windows), 1000)]
    )
    here = np.arange(len(level))
    before, after = (np.clip(i // stride, 0, len(quiet) - 1) for i in (here - frames, here))
    return np.maximum(quiet[before], quiet[after])


def noise_floor(power: np.ndarray, level: np.ndarray, step: Step) -> np.ndarray:
    """The background without digital silence, against which any hiss would be a burst.

    Silence stays the floor only far from sound that has a background of its own, as where a noise
    gate lets nothing but the swallows through.
    """
    frames = in_frames(step.number("background_seconds"))
    floor, silent = background(level, frames), power <= DIGITAL_SILENCE
    if not silent.any():
        return floor
    silent = _widened(silent, 6)  # the filter and the level smear an edge so far
    parting = np.zeros_like(silent)
    for first, last in runs(silent).tolist():
        parting[first:last] = last - first >= in_frames(0.6)
    kept = np.zeros_like(silent)
    for first, last in runs(~parting).tolist():
        live = ~silent[first:last]
        kept[first:last] = live & _has_background(level[first:last][live], step)
    if kept.any():
        own = background(level[kept], frames)
        near = _widened(kept, frames)
        floor[near] = own[np.maximum(np.cumsum(kept)[near] - 1, 0)]
    return floor


def _has_background(level: np.ndarray, step: Step) -> bool:
    """Whether a stretch of sound is too long for one swallow, or steady at its quietest."""
    if not 0 < len(level) <= in_frames(step.number("longest_seconds")):
        return len(level) > 0
    return bool(np.count_nonzero(abs(level - np.percentile(level, 10)) <= 3) >= in_frames(0.6))


def _widened(mask: np.ndarray, frames: int) -> np.ndarray:
    counts = np.cumsum(np.pad(mask, (frames + 1, frames)))
    return counts[2 * frames + 1 :] > counts[: len(mask)]


def in_frames(seconds: float) -> int:
    """The nearest whole number of 10 ms frames."""
    return round(seconds * FRAMES_PER_SECOND)


def _peaks(smooth: np.ndarray, least: np.ndarray) -> np.ndarray:
    """The frames that reach `least` and are the first highest within 0.2 s on each side."""
    side = in_frames(0.2)
    around = sliding_window_view(np.pad(smooth, side, constant_values=-np.inf), 2 * side + 1)
    high = np.flatnonzero(smooth >= least)
    blocks = np.array_split(high, len(high) // _BLOCK_FRAMES + 1)
    return np.concatenate([block[around[block].argmax(axis=1) == side] for block in blocks])


@dataclass(frozen=True)
class Levels:
    """For each 10 ms frame, in dB: the level over 30 ms and over 110 ms, and the background."""

    level: np.ndarray
    smooth: np.ndarray
    floor: np.ndarray
    peaks: np.ndarray  # the frames where `smooth` peaks well above the background

    @classmethod
    def of(cls, sound: np.ndarray, rate: int, step: Step) -> "Levels":
        """Those of the flow of a sound of one frame or more, at `rate` Hz."""
        power = frame_power(sound, rate, step.number("above_hz"))
        level, smooth = _decibels(power, 3), _decibels(power, 11)
        floor = noise_floor(power, level, step)
        return cls(level, smooth, floor, _peaks(smooth, floor + step.number("loud_db")))


def is_chew(peaks: np.ndarray, heights: np.ndarray, index: int, step: Step) -> bool:
    """Whether a peak is in a train of `chews`, each near the last in time and in height.

    From version 2 on the train must be quick too, since swallows can come a second apart.
    """
    train, needed, within_db = [peaks[index]], step.number("chews"), step.number("chew_db")
    nearest, farthest = in_frames(SHORTEST_CHEW), in_frames(step.number("chew_seconds"))
    for direction in (-1, 1):
        here, other = index, index + direction
        while len(train) < needed and 0 <= other < len(peaks):
            distance = abs(peaks[other] - peaks[here])
            if distance > farthest:
                break
            if distance >= nearest and abs(heights[other] - heights[here]) <= within_db:
                train.append(peaks[other])
                here = other
            other += direction
    if len(train) < needed or step.version == 1:
        return len(train) >= needed
    return bool(
        max(train) - min(train) <= (needed - 1) * in_frames(step.number("chew_mean_seconds"))
    )


def reach(above: np.ndarray, gap: int) -> int:
    """The last true index of `above` that is reached from 0 over gaps of at most `gap`."""
    true = np.concatenate([[0], np.flatnonzero(above)])
    breaks = np.flatnonzero(np.diff(true) > gap + 1)
    return int(true[breaks[0]] if len(breaks) else true[-1])


def voicing(flow: np.ndarray, rate: int) -> np.ndarray:
    """How much each 50 ms frame, every 10 ms, is a buzz with a pitch of 70 to 400 Hz.

    Voicing = max r + min r / 2, where r is the autocorrelation of the frame with its spectrum
    flattened, so that a ringing resonance does not count. A single tone has a trough as deep as
    its peak, and scores about 1/2; many harmonics have no such trough, and score near 1.
    """
    size = rate // 20
    if len(flow) < size:
        return np.zeros(0)
    window = np.hanning(size)
    frames = sliding_window_view(flow, size)[:: rate // FRAMES_PER_SECOND] * window
    magnitude = np.abs(np.fft.rfft(frames, 2 * size))
    mirrored = np.pad(magnitude, ((0, 0), (20, 20)), mode="reflect")
    trend = sliding_window_view(mirrored, 41, axis=1).mean(axis=2)
    flat = magnitude / (trend + 0.3 * trend.max(axis=1, keepdims=True) + _SILENCE)
    correlation = np.fft.irfft(flat**2)
    own = np.correlate(window, window, "full")[size - 1 :]
    lags = rate // 70 + 1
    r = correlation[:, :lags] / (correlation[:, :1] + _SILENCE) * own[0] / own[:lags]
    return r[:, rate // 400 :].max(axis=1) + r[:, rate // 800 :].min(axis=1) / 2


def is_voice(flow: np.ndarray, rate: int, step: Step) -> bool:
    """Whether over `voiced_share` of the frames reach `voicing`."""
    voiced = voicing(flow, rate) >= step.number("voicing")
    return bool(voiced.sum() > step.number("voiced_share") * len(voiced))


def find_swallows(sound: np.ndarray, rate: int, step: Step) -> list[tuple[int, int]]:
    """The swallows in order, as samples (first, one past last). spec/swallow.md gives the rule."""
    hop = rate // FRAMES_PER_SECOND
    if len(sound) < hop:
        return []
    levels = Levels.of(sound, rate, step)
    level, smooth, floor, peaks = levels.level, levels.smooth, levels.floor, levels.peaks
    heights = smooth[peaks]
    longest, gap = in_frames(step.number("longest_seconds")), in_frames(step.number("gap_seconds"))
    chews = np.array([is_chew(peaks, heights, i, step) for i in range(len(peaks))], bool)
    taken = np.zeros(len(level), bool)  # by a louder burst
    masked = np.full(len(level), -np.inf)  # a peak up to this level is part of a louder swallow
    swallows = []
    for peak in peaks[~chews][np.argsort(-heights[~chews], kind="stable")].tolist():
        if taken[peak] or smooth[peak] <= masked[peak]:
            continue
        edge = max(floor[peak] + step.number("edge_db"), smooth[peak] - step.number("depth_db"))
        first = max(peak - longest, 0)
        above = (level[first : peak + longest + 1] >= edge) & ~taken[first : peak + longest + 1]
        start = peak - reach(above[peak - first :: -1], gap)
        end = peak + reach(above[peak - first :], gap) + 1
        taken[start:end] = True
        loud = np.count_nonzero(level[start:end] >= floor[peak] + step.number("loud_db"))
        if loud < in_frames(step.number("loud_seconds")) or end - start > longest:
            continue
        flow = flow_between(sound, rate, step.number("above_hz"), start * hop, end * hop)
        if not is_voice(flow, rate, step):
            swallows.append((start * hop, end * hop))
            for seconds, below in (
                (step.number("apart_seconds"), 0),
                (step.number("shadow_seconds"), step.number("shadow_db")),
            ):
                near = masked[max(peak - in_frames(seconds), 0) : peak + in_frames(seconds) + 1]
                np.maximum(near, smooth[peak] - below, out=near)
    return sorted(swallows)
