"""The pharyngeal phase of a swallow, from its Hilbert envelope and its short-time energy."""

import numpy as np

from mepat_protocol.bundle import Step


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


def pharyngeal_phase(flow: np.ndarray, rate: int, step: Step) -> tuple[int, int]:
    """The phase's first sample and the one after its last, within a swallow's `flow`.

    Its core runs from the first to the last frame whose energy reaches `energy_share` of the
    frames' `quantile`. Each end then moves out while the frame's mean envelope stays at
    `envelope_share` of its own. What lies before is the oral phase, and after it the oesophageal
    phase. Measured against the highest frame, one loud click would be the whole phase.
    """
    frames = (rate, step.number("frame_seconds"), step.number("shift_seconds"))
    centres, energy = short_time_mean(flow**2, *frames)
    _, amplitude = short_time_mean(envelope(flow), *frames)
    usual_energy, usual_amplitude = np.quantile(
        [energy, amplitude], step.number("quantile"), axis=1
    )
    core = np.flatnonzero(energy >= step.number("energy_share") * usual_energy)
    faint = np.flatnonzero(amplitude < step.number("envelope_share") * usual_amplitude)
    first = faint[faint < core[0]].max(initial=-1) + 1
    last = faint[faint > core[-1]].min(initial=len(centres)) - 1
    return round(centres[first] * rate), round(centres[last] * rate)


def widen(start: int, end: int, least: int, total: int) -> tuple[int, int]:
    """A span grown evenly to `least` samples, and moved to lie within `total` where it can."""
    length = min(max(end - start, least), total)
    start = min(max(start - (length - (end - start)) // 2, 0), total - length)
    return start, start + length
