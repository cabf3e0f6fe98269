"""Sensors that follow the jaw's movement, and those whose loudness does: raw EMG, and sound."""

import numpy as np

from mepat.assays.chewing.smoothing import TINY, smooth
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

MOVEMENT, ENVELOPE = "movement", "envelope"
BLOCKS = 50  # a second, which is the envelope's rate
SLOWEST_RATE = 150  # Hz; a block's standard deviation takes 3 samples
CHEWING_BAND = (0.04, 0.32)  # seconds; the σ of two Gaussians
POWER = 0.25  # about that of loudness; a hard bite then dwarfs no chew
GROUP = 1 << 20  # samples at a time, which bounds memory


def block_statistics(values: np.ndarray, rate: int) -> tuple[np.ndarray, np.ndarray]:
    """The mean and the standard deviation of each whole fiftieth of a second; NaN with a hole."""
    bounds = np.arange(len(values) * BLOCKS // rate + 1) * rate // BLOCKS
    means, deviations, at_once = [], [], GROUP * BLOCKS // rate
    for first in range(0, len(bounds) - 1, at_once):
        own = bounds[first : first + at_once + 1]
        part, starts, sizes = values[own[0] : own[-1]], own[:-1] - own[0], np.diff(own)
        means.append(np.add.reduceat(part, starts) / sizes)
        residuals = part - np.repeat(means[-1], sizes)
        deviations.append(np.sqrt(np.add.reduceat(residuals * residuals, starts) / sizes))
    return np.concatenate(means), np.concatenate(deviations)


def envelope_ratio(means: np.ndarray, deviations: np.ndarray) -> float:
    """Power in the chewing band: that of the envelope over that of the movement.

    It is far above 1 for raw EMG and sound, about 0.5 for white noise and far below for movement.
    """
    powers = []
    for each in (deviations, means):
        fine, coarse = (smooth(each[np.isfinite(each)], sigma * BLOCKS) for sigma in CHEWING_BAND)
        powers.append(np.sum((fine - coarse) ** 2) + TINY)
    return float(powers[0] / powers[1])


def kind_of(channels: np.ndarray, rate: int) -> str:
    """MOVEMENT or ENVELOPE: which holds more of the rhythm in most of `channels` (× samples)."""
    if rate < SLOWEST_RATE:
        return MOVEMENT
    ratios = [envelope_ratio(*block_statistics(each, rate)) for each in channels]
    return ENVELOPE if np.median(ratios) > 1 else MOVEMENT


def waveform(values: np.ndarray, rate: int, step: Step) -> tuple[np.ndarray, int]:
    """One channel as the step's `kind`, with its rate. Refuses what is plainly the other kind."""
    wants_envelope = step.text("kind") == ENVELOPE
    if rate < SLOWEST_RATE:
        if wants_envelope:
            raise Refusal(
                f"sampled at {rate} Hz, and this bundle is for raw EMG or sound, which takes "
                f"{SLOWEST_RATE} Hz or more.",
                "Give the raw recording, or use a bundle that was calibrated on this sensor.",
                code="sampling-rate",
            )
        return values, rate
    means, deviations = block_statistics(values, rate)
    ratio, contrast = envelope_ratio(means, deviations), step.number("contrast")
    if contrast and (1 / ratio if wants_envelope else ratio) > contrast:
        kinds = ["raw EMG or sound", "a sensor of the jaw's movement"]
        found, wanted = kinds[::-1] if wants_envelope else kinds
        raise Refusal(
            f"another kind of sensor: this looks like {found}, and the bundle is for {wanted}.",
            "Check {column}, or use a bundle that was calibrated on this sensor.",
            code="another-sensor",
        )
    return (deviations**POWER, BLOCKS) if wants_envelope else (values, rate)
