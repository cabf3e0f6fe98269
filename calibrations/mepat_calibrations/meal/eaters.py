"""Generated meals, mouthful by mouthful, for a study like the paper's.

The amounts come from the mouthfuls and not from any model that is fitted to them: people differ
in bite size and habits, foods in hardness and energy density, and drinks are never chewed.
"""

from dataclasses import dataclass

import numpy as np

from mepat.readers.annotations import Annotations


@dataclass(frozen=True)
class Eater:
    mouthfuls: float  # in a usual meal
    bite_grams: float
    chews_per_gram: float
    chews_per_second: float
    pause_seconds: float
    sip_share: float
    swallow_grams: float


@dataclass(frozen=True)
class GeneratedMeal:
    subject: str
    events: Annotations
    mass: float  # g
    energy: float  # kcal


def generate_meals(
    seed: int, people: int = 28, meals: int = 4, size: float = 42
) -> list[GeneratedMeal]:
    """`meals` for each of `people`, of about `size` mouthfuls."""
    rng = np.random.default_rng(seed)
    study = []
    for person in range(people):
        typical = np.array([size, 11.0, 1.3, 1.45, 3.0, 0.12, 35.0])
        eater = Eater(*typical * rng.lognormal(0, [0.4, 0.26, 0.2, 0.12, 0.4, 0.45, 0.7]))
        study += [_eat(rng, eater, f"person{person + 1:02}") for _ in range(meals)]
    return study


def _eat(rng: np.random.Generator, eater: Eater, subject: str) -> GeneratedMeal:
    mouthfuls = max(6, round(eater.mouthfuls * rng.lognormal(0, 0.3)))
    hardness = rng.lognormal(0, 0.25) * rng.lognormal(0, 0.3, 3)  # of the meal's three foods
    density = 1.35 * hardness**0.6 * rng.lognormal(0, 0.18) * rng.lognormal(0, 0.25, 3)
    bite_grams = eater.bite_grams * rng.lognormal(0, 0.2) / hardness**0.4
    sip_grams, drink_density = 26 * rng.lognormal(0, 0.35), rng.choice([0, 0.42])
    bites, bouts, chews, swallows = [], [], [], []
    now, mass, energy = rng.uniform(8, 20), 0.0, 0.0
    for mouthful in range(mouthfuls):
        bites.append((now, now := now + rng.uniform(0.6, 1.4)))
        if mouthful > 2 and rng.random() < eater.sip_share:
            grams = sip_grams * rng.lognormal(0, 0.3)
            energy += grams * drink_density
        else:
            food = rng.integers(3)
            grams = bite_grams[food] * rng.lognormal(0, 0.3)
            energy += grams * density[food]
            needed = eater.chews_per_gram * hardness[food] * 11 * (grams / 11) ** 0.6
            chews.append(max(4, round(needed * rng.lognormal(0, 0.2))))
            rate = eater.chews_per_second * rng.lognormal(0, 0.07)
            bouts.append((now, now := now + chews[-1] / rate))
        for _ in range(1 + rng.poisson(grams / eater.swallow_grams)):
            swallows.append((now := now + rng.uniform(0.1, 0.6), now := now + 0.7))
        mass += grams
        now += 0.3 + eater.pause_seconds * rng.lognormal(-0.3, 0.8)
    events = Annotations(
        np.round(bites, 2), np.round(bouts, 2), np.array(chews, float), np.round(swallows, 2)
    )
    return GeneratedMeal(subject, events, round(mass, 1), round(energy, 1))
