"""The pharyngeal phase of a swallow, from its Hilbert envelope and its short-time energy."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class PhaseSettings:
    """The parameters of `pharyngeal_phase`. The paper gives the first two."""

    frame_seconds: float = 0.02
    shift_seconds: float = 0.0002
    quantile: float = 0.75
    energy_share: float = 0.1
    envelope_share: float = 0.1
    shortest_seconds: float = 0.256


def short_time_mean(
    values: np.ndarray, rate: int, frame_seconds: float, shift_seconds: float
) -> tuple[np.ndarray, np.ndarray]:
    """The frames' centres in seconds, and the mean of `values` over each frame.

    Each value holds for 1 / rate seconds and is 0 outside, so a shift need not be whole samples.
    """
    edges = np.arange(len(values) + 1) / rate
    integral = np.concatenate([[0], np.cumsum(values)]) / rate
    centres = np.arange(int(edges[-1] / shift_seconds + 1e-6) + 1) * shift_seconds
    after, before = (
        np.interp(centres + half, edges, integral)
        for half in (frame_seconds / 2, -frame_seconds / 2)
    )
    return centres, (after - before) / frame_seconds


def envelope(sound: np.ndarray) -> np.ndarray:
    """The Hilbert envelope: the magnitude of the analytic signal."""
    return np.hypot(sound, np.fft.irfft(-1j * np.fft.rfft(sound), len(sound)))


def pharyngeal_phase(flow: np.ndarray, rate: int, settings: PhaseSettings) -> tuple[int, int]:
    """The phase's first sample and the one after its last, within a swallow's `flow`.

    Its core runs from the first to the last frame whose energy reaches `energy_share` of the
    frames' `quantile`. Each end then moves out while the frame's mean envelope stays at
    `envelope_share` of its own. What lies before is the oral phase, and after it the oesophageal
    phase. Measured against the highest frame, one loud click would be the whole phase.
    """
    frames = (rate, settings.frame_seconds, settings.shift_seconds)
    centres, energy = short_time_mean(flow**2, *frames)
    _, swell = short_time_mean(envelope(flow), *frames)
    core = np.flatnonzero(energy >= settings.energy_share * np.quantile(energy, settings.quantile))
    faint = np.flatnonzero(swell < settings.envelope_share * np.quantile(swell, settings.quantile))
    first = faint[faint < core[0]].max(initial=-1) + 1
    last = faint[faint > core[-1]].min(initial=len(centres)) - 1
    return round(centres[first] * rate), round(centres[last] * rate)


def widen(start: int, end: int, least: int, total: int) -> tuple[int, int]:
    """A span grown evenly to `least` samples, and moved to lie within `total` where it can."""
    length = min(max(end - start, least), total)
    start = min(max(start - (length - (end - start)) // 2, 0), total - length)
    return start, start + length
