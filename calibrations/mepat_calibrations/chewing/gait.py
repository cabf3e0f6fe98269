"""Made-up gait of people who turn, stop and look around, on one axis of a sensor on the head.

`synthesis.walking` keeps to one wave, as on a treadmill. Here each stretch between two stops has a
pace and a wave of its own, and the head's own movement can be as large as the steps.
"""

import numpy as np

from mepat_calibrations.chewing import synthesis
from mepat_calibrations.chewing.synthesis import RATE, each_cycle, phases, wander

# By axis (vertical, forward, sideways): the stride's size and the head's, against the step's.
STRIDE = ((0.03, 0.6), (0.2, 1.5), (1.0, 6.0))
HEAD = ((0.05, 0.55), (0.25, 1.0), (0.15, 0.8))
STOP = ((0.03, 0.7), (0.4, 1.2), (0.5, 1.5))  # how much the head moves meanwhile, as people turn
ORDERS = np.arange(1, 11)  # harmonics of the stride; the even ones are the step's


def roaming(rng: np.random.Generator, seconds: float, *, stairs: bool = False) -> np.ndarray:
    """Walking or running with turns; or flights of `stairs`, up and down, with stops between."""
    axis, running = rng.choice([0, 0, 0, 1, 2, 2]), rng.random() < 0.2
    cadence = rng.uniform(2.2, 3.1) if running else rng.uniform(1.15, 2.2)
    stride, head = (_between(rng, *each[axis]) for each in (STRIDE, HEAD))
    change = rng.uniform(0.02, 0.18) if stairs else 0.03  # going down is quicker than going up
    usual = _harmonics(rng, stride)
    parts: list[np.ndarray] = []
    sizes: list[np.ndarray] = []
    while sum(len(each) for each in parts) < seconds * RATE:
        length = rng.uniform(8, 22) if stairs else rng.uniform(15, 90)
        harmonics = usual + rng.random() * rng.uniform(0, 0.8 if stairs else 0.2) * _harmonics(
            rng, stride
        )
        steps = _steps(rng, length, cadence * rng.lognormal(0, change), harmonics)
        size = rng.lognormal(0, change) * _effort(rng, length, stairs)
        stop = np.full(round(rng.uniform(1, 5) * RATE), _between(rng, *STOP[axis]))
        parts += [steps * size, 0 * stop]
        sizes += [np.sqrt(size).clip(min(stop[0], 1)), stop]
    count = round(seconds * RATE)
    slope = rng.uniform(1.2, 3.2) if axis else rng.uniform(0, 2)  # a nod hardly moves it up or down
    looking = synthesis.noise(rng, seconds, slope, rng.uniform(3, 15))
    looking *= np.exp(rng.uniform(0.1, 0.5) * wander(rng, seconds, rng.uniform(1, 4)))
    looking *= np.convolve(np.concatenate(sizes), np.hanning(RATE) / (RATE / 2), "same")[:count]
    return np.concatenate(parts)[:count] + 4 * head * (0.5 if running else 1) * looking


def _between(rng: np.random.Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def _harmonics(rng: np.random.Generator, stride: float) -> np.ndarray:
    """The complex weights of ORDERS. A hard heel strike lines their phases up."""
    sizes = np.where(ORDERS % 2, stride / ORDERS ** rng.uniform(0.7, 1.8), 0.0)
    sizes[1::2] = 1 / (ORDERS[1::2] / 2) ** rng.uniform(0.4, 3.5)
    sizes[2:] *= rng.lognormal(-0.1, 0.45, len(ORDERS) - 2)
    angles = rng.normal(rng.uniform(0, 2 * np.pi), rng.uniform(0.3, 2), len(ORDERS))
    return sizes * np.exp(1j * angles) / np.linalg.norm(sizes)


def _steps(
    rng: np.random.Generator, seconds: float, cadence: float, harmonics: np.ndarray
) -> np.ndarray:
    rough = rng.uniform(0.2, 1)
    phase = phases(rng, seconds, cadence, rng.uniform(0.02, 0.13) * rough**0.5, 0.09 * rough)
    turn = np.exp(1j * np.pi * phase)
    waves = np.cumprod(np.broadcast_to(turn, (len(ORDERS), len(turn))), axis=0) * harmonics[:, None]
    groups = (waves[0], waves[1], waves[2:4].sum(axis=0), waves[4:].sum(axis=0))
    spreads = rough * np.array([0.3, 0.15, 0.35, 0.6])
    pairs = zip(groups, spreads, strict=True)
    return np.sum([wave.real * each_cycle(rng, phase, spread) for wave, spread in pairs], axis=0)


def _effort(rng: np.random.Generator, seconds: float, stairs: bool) -> np.ndarray:
    """The steps' size: it wanders, sets in and dies away, and falls on each landing."""
    times = np.arange(round(seconds * RATE)) / RATE
    size = np.exp(rng.uniform(0.1, 0.45) ** 2 * wander(rng, seconds, rng.uniform(1, 4)))
    size *= np.clip(np.minimum(times, seconds - times) / rng.uniform(0.3, 2), 0, 1)
    landing = np.clip(3 * np.cos(2 * np.pi * (times / rng.uniform(4, 9) + rng.random())) - 1, 0, 1)
    return size * (1 - stairs * 0.8 * rng.random() ** 2 * landing)
