"""The cascade's cheap first test: is the jaw moving at all, and is there any rhythm near?"""

import numpy as np

from mepat.assays.chewing.smoothing import (
    TINY,
    difference,
    frame_products,
    least_around,
    levelled,
    smooth,
)
from mepat_protocol.bundle import Step

COARSE_RATE, BLOCK = 10, 20  # Hz, at which rhythm is first looked for; samples of that


def active_frames(
    values: np.ndarray, rate: int, frame: int, resolution: float, step: Step
) -> tuple[np.ndarray, np.ndarray]:
    """For each frame of a stretch with no gap, whether it is active and whether it is in a section.

    The classifier looks at the frames that are both. In version 1 the stretch is one section.

    With p the power in the chewing band and h the power above it, both smoothed, a frame is
    active where p > ratio · min(the least p nearby, h / 2), and `margin` seconds around that.
    White noise has p ≈ h / 2, so noise fails both clauses at any gain; a bout stands out from
    the pauses near it, and chewing with no pause stands out from the noise above its band.
    A swing no larger than the converter's `resolution` is its last bit flickering.
    """
    frames_a_second = rate / frame
    fine, coarse = (smooth(values, sigma * rate) for sigma in step.numbers("band"))
    wave, above = difference(fine, coarse), difference(values, fine)
    sigma = step.number("window") * frames_a_second
    power, hiss = (smooth(frame_products(each, each, frame), sigma) for each in (wave, above))
    floor = least_around(power, round(step.number("nearby") * frames_a_second))
    still = power <= step.number("ratio") * np.minimum(floor, hiss / 2)
    still |= power <= resolution**2
    margin = round(step.number("margin") * frames_a_second)
    active = ~least_around(still, margin)
    if step.version == 1:
        return active, np.ones(len(active), bool)
    brief, lasting = _repeats(wave, rate, frame, step) > step.number("rhythm")
    least, most = least_around(power, margin), -least_around(-power, margin)
    steady = least > np.maximum(step.number("ratio") * floor, step.number("evenness") * most)
    rhythmic = ~still & (lasting | brief & steady)
    return active, ~least_around(~rhythmic, round(step.number("section") * frames_a_second))


def _repeats(wave: np.ndarray, rate: int, frame: int, step: Step) -> np.ndarray:
    """`windows` × frames: the highest autocorrelation at one of `periods`, from few samples.

    Noise repeats by chance for some seconds, and so does the echo of a jolt. So a brief rhythm
    counts only where the power is held well above its floor.
    """
    every = rate // COARSE_RATE
    coarse_rate, count = rate / every, -(-len(wave) // (every * BLOCK)) * BLOCK
    shortest, longest = (round(period * coarse_rate) for period in step.numbers("periods"))
    thinned = levelled(wave[::every], coarse_rate / 2)
    padded = np.pad(thinned, (0, count - len(thinned) + longest))
    lags = (0, *range(shortest, longest + 1))
    products = np.array([frame_products(padded[:count], padded[k:][:count], BLOCK) for k in lags])
    highest = []
    for seconds in step.numbers("windows"):
        energy, *others = (smooth(each, seconds * coarse_rate / BLOCK) for each in products)
        highest.append(np.max(others, axis=0) / (energy + TINY))
    return np.array(highest)[:, np.arange(0, len(wave), frame) // (every * BLOCK)]
