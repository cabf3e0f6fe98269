"""Made-up jaw-sensor signals: chewing, talking, walking and the sensor's own noise.

Each function returns samples at RATE around zero, with a root mean square near 1 while active.
"""

from dataclasses import dataclass

import numpy as np

RATE = 100  # Hz


@dataclass(frozen=True)
class Chewer:
    """How one person's chewing looks on their sensor."""

    frequency: float  # chews a second
    irregularity: float  # the coefficient of variation of a cycle's length
    harmonics: np.ndarray  # the complex weights of one cycle's first harmonics
    texture: float = 1.0  # how much cycles differ in size and crunch; at 0 all are alike


def draw_chewer(rng: np.random.Generator, *, slow: bool = False) -> Chewer:
    """An ordinary chewer (1.1 to 2.1 Hz), or a slow and irregular one (0.7 to 1 Hz)."""
    sizes = np.array([1, 0.9, 0.6, 0.3]) * np.append(1, rng.uniform(0.05, 1, 3))
    harmonics = sizes * np.exp(2j * np.pi * rng.random(4))
    if slow:
        return Chewer(rng.uniform(0.7, 1.0), rng.uniform(0.12, 0.2), harmonics)
    return Chewer(rng.uniform(1.1, 2.1), rng.uniform(0.04, 0.14), harmonics)


def chew_cycles(rng: np.random.Generator, chewer: Chewer, chews: int) -> np.ndarray:
    """The `chews` + 1 times, in seconds from 0, that bound the cycles of one bout."""
    spread = chewer.irregularity
    lengths = rng.lognormal(-(spread**2) / 2, spread, chews) * rng.lognormal(
        0, 0.04 * chewer.texture
    )
    return np.append(0, np.cumsum(lengths)) / chewer.frequency


def chewing(rng: np.random.Generator, chewer: Chewer, cycles: np.ndarray) -> np.ndarray:
    """One bout from `cycles[0]` to `cycles[-1]`: it weakens, and crunches less, as food softens."""
    times = cycles[0] + np.arange(round((cycles[-1] - cycles[0]) * RATE)) / RATE
    count = np.arange(len(cycles))
    phase = np.interp(times, cycles, count)
    wave, variation = np.zeros(len(times)), rng.uniform(0.08, 0.35) * chewer.texture
    for order, weight in enumerate(chewer.harmonics, 1):
        size = np.interp(phase, count, rng.lognormal(0, variation * order**0.5, len(cycles)))
        wave += size * (weight * np.exp(2j * np.pi * order * phase)).real
    hardness = chewer.texture * np.exp(-phase / 8)
    crunch = np.convolve(rng.normal(size=len(times)), np.hanning(10) / 2, "same")
    wave += rng.uniform(0, 0.45) * chewer.texture * (0.5 + hardness) * crunch
    fade = np.clip(np.minimum(phase, count[-1] - phase) / 0.15, 0, 1)
    return wave * fade * (0.7 + rng.lognormal(-0.7, 0.8) * hardness)


def movement(rng: np.random.Generator, seconds: float) -> np.ndarray:
    """One uneven swing of the jaw, such as a bite, a swallow or a yawn."""
    along = np.linspace(0, 1, round(seconds * RATE))
    swing = np.sin(2 * np.pi * (rng.uniform(0.5, 1.3) * along + rng.random()))
    return 2 * swing * np.sin(np.pi * along) ** 2


def talking(rng: np.random.Generator, seconds: float) -> np.ndarray:
    """Phrases of 3 to 6 syllables a second, uneven in length and size, with breaths between."""
    samples, pace = round(seconds * RATE), rng.uniform(3, 6)
    count = int(2 * seconds * pace) + 4
    lengths = rng.lognormal(-0.06, rng.uniform(0.2, 0.45), count) / pace
    sizes = rng.lognormal(0, 0.5, count)
    breaths = rng.random(count) < 0.08
    lengths[breaths], sizes[breaths] = rng.uniform(0.3, 1.2, breaths.sum()), 0
    phase = np.interp(
        np.arange(samples) / RATE, np.append(0, lengths.cumsum()), np.arange(count + 1)
    )
    opening = rng.choice([-1, 0, 1]) * np.sin(np.pi * phase) ** 2
    return sizes[np.minimum(phase.astype(int), count - 1)] * (np.sin(2 * np.pi * phase) + opening)


def walking(rng: np.random.Generator, seconds: float) -> np.ndarray:
    """Even steps at 1.5 to 2.2 Hz: the head's bounce, a sway each stride, a heel strike's ring."""
    samples, cadence = round(seconds * RATE), rng.uniform(1.5, 2.2)
    count = int(1.2 * seconds * cadence) + 4
    steps = np.append(0, rng.lognormal(0, rng.uniform(0.005, 0.03), count).cumsum()) / cadence
    phase = np.interp(np.arange(samples) / RATE, steps, np.arange(count + 1))
    since = phase % 1 / cadence
    ring = np.exp(-since / 0.08) * np.sin(2 * np.pi * rng.uniform(5, 12) * since)
    wave = np.sin(2 * np.pi * phase + rng.uniform(0, 7)) + rng.uniform(0, 0.4) * np.sin(
        np.pi * phase
    )
    wave += rng.uniform(0, 0.6) * np.sin(4 * np.pi * phase + rng.uniform(0, 7))
    wave += rng.uniform(0, 3) * ring
    return wave * np.interp(phase, np.arange(count), rng.lognormal(0, rng.uniform(0, 0.1), count))


def pulse(rng: np.random.Generator, seconds: float) -> np.ndarray:
    """The beat of an artery under the sensor, at 55 to 95 a minute, swaying with the breath."""
    times = np.arange(round(seconds * RATE)) / RATE
    sway = rng.uniform(0, 0.06) * np.sin(2 * np.pi * rng.uniform(0.2, 0.3) * times)
    return 3 * np.abs(np.sin(np.pi * (rng.uniform(0.9, 1.6) * times + sway))) ** rng.uniform(2, 12)


def noise(
    rng: np.random.Generator, seconds: float, slope: float = 0.0, corner: float = np.inf
) -> np.ndarray:
    """Noise whose power goes as f^−slope (0 white, 1 pink, 2 a drift), low-passed at `corner` Hz.

    Its power density at 1 Hz is that of white noise with a standard deviation of 1.
    """
    samples = round(seconds * RATE)
    padded = 1 << samples.bit_length()
    frequencies = np.fft.rfftfreq(padded, 1 / RATE)
    gain = np.maximum(frequencies, 0.01) ** (-slope / 2) / np.hypot(1, (frequencies / corner) ** 2)
    return np.fft.irfft(np.fft.rfft(rng.normal(size=padded)) * gain)[:samples]
