"""Jaw signals on both sides of each rule by which version 2 of `chewing.bouts` weighs its runs."""

import numpy as np

from rules.chewing import LENIENT, RATE, for_movement, jaw, rule, wav
from rules.families import BUNDLES, between


def _deciding(name, decision):
    BUNDLES[f"chewing-{name}"] = for_movement(decision=decision)
    return f"chewing-{name}"


TWO_BOUTS = {"character": (0.6, 0.65), "sure_seconds": 4.5, "plain_seconds": 600}
TWO_BOUTS |= {"company": 6, "second_look": 8}
NO_REFUSAL = {"visit": 0, "day_share": 1}
TRIMMING = _deciding(
    "trimming",
    {"character": (0, 0.8), "veto": 0, "ends": 0.7, "plain_seconds": 2, "unclear_seconds": 8}
    | NO_REFUSAL,
)
DOUBTING = _deciding(
    "doubting",
    LENIENT
    | {"sure_seconds": 12.2, "plain_seconds": 600, "usual_bout": 6}
    | {"unclear": 0.1, "unclear_seconds": 14, "unclear_share": 0.8}
    | {"swell_share": 0.1, "swell_periods": (1, 1.75, 2.1)},
)
LOOKING = _deciding("looking", TWO_BOUTS)
LISTING = _deciding(
    "listing", TWO_BOUTS | {"unlike": 2, "power_ratio": 1000, "visit": 25, "day_share": 0.2}
)
SWELLING = _deciding(
    "swelling",
    TWO_BOUTS | NO_REFUSAL | {"swell_share": 0, "swell_rhythm": 0, "swell_periods": (1, 1.01, 2)},
)


def _plain(rng, seconds, *bouts):
    """Of one chewer, whose character is high."""
    values = jaw(np.random.default_rng(4), seconds, *bouts)
    return values + rng.normal(size=len(values))


def _walked(values, start, end, size=1):
    """With even steps, and a stride at half their rate."""
    angles = 2 * np.pi * 2.4 * np.arange(round((end - start) * RATE)) / RATE
    values[start * RATE :][: len(angles)] += size * (90 * np.sin(angles) + 15 * np.sin(angles / 2))
    return values


@rule(TRIMMING)
def poor_ends(rng, x):
    """Walking blends into the first, the middle and the last of six bouts."""
    poor = [(start, start + 6, 1 - x) for start in (1, 34, 55)]
    values = _plain(rng, 62, *poor, (9, 19), (22, 32), (43, 53))
    for start, end, _ in poor:
        _walked(values, start, end, x)
    return wav(values)


@rule(TRIMMING)
def weight_of_a_core(rng, x):
    values = _plain(rng, 56, (11, 21), (24, 30), (33, between(34, 44, x)))
    return wav(_walked(_walked(values, 1, 8), 47, 54))


@rule(DOUBTING, halvings=2)
def weight_of_a_company(rng, x):
    return wav(jaw(rng, 44, (2, 11), (14, 22), (25, 29), (32, between(33, 41, x))))


@rule(DOUBTING, halvings=2)
def unclear_length(rng, x):
    return wav(jaw(rng, 26, (2, 10), (13, between(17, 24, x))))


@rule(DOUBTING, halvings=0, at=(0,))
def unclear_needs_a_pause(rng, x):
    return wav(jaw(rng, 34, (2, 22 + x)))


@rule(DOUBTING, halvings=2)
def unclear_share(rng, x):
    return wav(jaw(rng, 84, (2, 10), (13, 21), (24, 32), (55, 65), (68, between(74, 82, x))))


@rule(DOUBTING)
def filling(rng, x):
    return wav(jaw(rng, 13, (0, between(8, 12, x))))


@rule(DOUBTING, halvings=2)
def short_section(rng, x):
    return wav(jaw(rng, between(12, 16, x), (0, 16)))


def _after_a_walk(rng, seconds=10, size=1, pace=1):
    """A meal, a walk that parts it from a lone bout, and that bout."""
    values = _plain(rng, 56, (1, 12), (14, 25))
    bout = np.interp(pace * np.arange(round(seconds * RATE)), range(1100), values[100:1200] - 2000)
    values[40 * RATE :][: len(bout)] += size * bout
    return wav(_walked(values, 28, 37))


@rule(LOOKING)
def alike_in_length(rng, x):
    return _after_a_walk(rng, seconds=between(6, 11, x))


@rule(LOOKING)
def alike_in_size(rng, x):
    return _after_a_walk(rng, size=between(0.8, 0.3, x))


@rule(LOOKING, halvings=4)
def alike_in_cycle(rng, x):
    return _after_a_walk(rng, pace=between(1, 0.8, x))


@rule(LISTING)
def unclear_in_a_day(rng, x):
    return wav(_walked(_plain(rng, between(58, 85, x), (1, 12), (14, 25), (27, 37)), 40, 57))


@rule(SWELLING)
def swell_beside_a_meal(rng, x):
    return wav(_walked(_plain(rng, 42, (1, 12), (14, 25)), 28, between(34, 40, x)))


def _swell(rng, size=300, hertz=0.48, jitter=0):
    """Under one bout, which is too little for a meal."""
    times = np.arange(40 * RATE) / RATE
    phase = 2 * np.pi * hertz * times + jitter * np.sin(0.9 * times)
    return wav(_plain(rng, 40, (8, 32)) + size * np.sin(phase))


@rule(DOUBTING)
def swell_size(rng, x):
    return _swell(rng, size=between(50, 250, x))


@rule(DOUBTING)
def swell_pace(rng, x):
    return _swell(rng, size=between(600, 50, x**0.5), hertz=between(0.42, 0.62, x))


@rule(DOUBTING)
def swell_rhythm(rng, x):
    return _swell(rng, jitter=between(0, 1.2, x))
