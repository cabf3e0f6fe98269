"""Made-up jaw-sensor signals: chewing, talking, gait, a pulse, a tremor and the sensor's own noise.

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
    patience: float = 1.0  # the factor of the pauses between bouts
    hardness: float = 1.0  # the factor of a bite, and of the first chews after it
    grit: float = 0.0  # the crunch that each closing of the jaw adds
    mouthful: float = 1.0  # the factor of a bout's chews
    fidget: float = 0.0  # how much the tongue and lips move in the pauses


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
    if chewer.grit:
        closing = np.exp(3 * (np.cos(2 * np.pi * (phase - chewer.grit * 10)) - 1))  # any phase
        wave += chewer.grit * closing * np.roll(crunch, len(crunch) // 2)
    fade = np.clip(np.minimum(phase, count[-1] - phase) / 0.15, 0, 1)
    return wave * fade * (0.7 + rng.lognormal(-0.7, 0.8) * chewer.hardness * hardness)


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


def wander(rng: np.random.Generator, seconds: float, every: float) -> np.ndarray:
    """A level with a standard deviation near 1 that takes a new value about `every` seconds."""
    knots = np.append(0, rng.uniform(0.4, 1.6, int(2.5 * seconds / every) + 1).cumsum()) * every
    return np.interp(np.arange(round(seconds * RATE)) / RATE, knots, rng.normal(0, 1.2, len(knots)))


def phases(
    rng: np.random.Generator, seconds: float, frequency: float, jitter: float, sway: float
) -> np.ndarray:
    """Cycles done at each sample. Each varies by the share `jitter`, and their pace by `sway`."""
    even = np.cumsum(np.exp(sway * wander(rng, seconds, rng.uniform(2, 8)))) * frequency / RATE
    bounds = np.append(0, rng.lognormal(0, jitter, int(1.3 * even[-1]) + 4).cumsum())
    return np.interp(even, bounds, np.arange(len(bounds)))


def each_cycle(rng: np.random.Generator, phase: np.ndarray, spread: float) -> np.ndarray:
    """A factor near 1 that glides to a new value in each cycle."""
    count = int(phase[-1]) + 2
    return np.interp(phase, np.arange(count), rng.lognormal(0, spread, count))


def walking(rng: np.random.Generator, seconds: float, *, landings: bool = False) -> np.ndarray:
    """Walking or running as the head feels it, from any side; with `landings`, stairs.

    Each step is a bounce and a heel strike, and each stride a sway. The pace wanders, left and
    right differ, turns and landings weaken the steps, and the head nods and looks around.
    """
    running, rough = rng.random() < 0.3, rng.random()
    cadence = rng.uniform(2.2, 3.0) if running else rng.uniform(1.1, 2.3)
    phase = phases(rng, seconds, cadence, 0.01 + 0.09 * rough * rng.random(), 0.14 * rough)
    since = phase % 1 / cadence
    strike = np.exp(-since / rng.uniform(0.04, 0.15)) * np.sin(rng.uniform(20, 75) * since)
    wave = 4 * rng.random() ** 2 * strike * each_cycle(rng, phase, 0.4)
    sideways = rng.choice([0.1, 0.2, 0.6, 3])
    for order, most in ((0.5, sideways), (1.5, sideways / 2), (2, 0.7), (3, 0.3)):
        wave += rng.uniform(0, most) * np.sin(2 * np.pi * (order * phase + rng.random()))
    wave += np.sin(2 * np.pi * (phase + rng.random()))
    wave *= each_cycle(rng, phase, 0.3 * rough) / (1.4 * wave.std())
    wave *= np.exp(0.25 * rough * wander(rng, seconds, rng.uniform(1.5, 6)))
    if landings:  # flights of stairs or lengths of a room, with landings and turns
        flights = phases(rng, seconds, 1 / rng.uniform(6, 18), 0.25, 0) + rng.random()
        landing = np.clip(4 * (np.cos(2 * np.pi * flights) - rng.uniform(0, 0.7)), 0, 1)
        wave *= 1 - (1 - 10 ** rng.uniform(-1.5, -0.3)) * landing
    head = rng.uniform(0.03, 0.25) * wander(rng, seconds, rng.uniform(0.1, 0.4))
    head += rng.lognormal(-1.8, 1.1) * wander(rng, seconds, rng.uniform(1, 5))
    return wave + head * (10 ** -rng.uniform(0, 1.3) if running else 1)  # a run's bounce dwarfs it


def pulse(rng: np.random.Generator, seconds: float) -> np.ndarray:
    """An artery at 50 to 125 uneven beats a minute, with its reflected wave and the breath."""
    phase = phases(rng, seconds, rng.uniform(0.85, 2.1), rng.uniform(0.01, 0.08), rng.random() / 12)
    beat = np.exp(rng.uniform(1, 7) * (np.cos(2 * np.pi * phase) - 1))
    echo = np.exp(rng.uniform(1, 5) * (np.cos(2 * np.pi * (phase - rng.uniform(0.25, 0.55))) - 1))
    wave = 3 * (beat + rng.uniform(0, 0.6) * echo) * each_cycle(rng, phase, rng.uniform(0, 0.2))
    wave = (wave - wave.mean()) * np.exp(rng.uniform(0, 0.3) * wander(rng, seconds, 5))
    return wave + rng.uniform(0, 0.5) * wander(rng, seconds, 2)


def tremor(rng: np.random.Generator, seconds: float) -> np.ndarray:
    """A tremor of 3 to 8 Hz, from steady to one that waxes and wanes, or comes in bursts."""
    frequency, rough = 2.8 * 2.9 ** rng.random() ** 2, rng.random() ** 2
    phase = 2 * np.pi * phases(rng, seconds, frequency, 0.1 * rough * rng.random(), 0.05 * rough)
    wave = np.sin(phase) + rng.uniform(0, 0.5) * rough * np.sin(2 * phase + rng.uniform(0, 7))
    wave *= np.exp(0.6 * rough * wander(rng, seconds, rng.uniform(0.5, 4)))
    if rng.random() < 0.4:
        wave *= np.clip(4 * wander(rng, seconds, rng.uniform(3, 10)) + 2, 0, 1)
    return wave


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
