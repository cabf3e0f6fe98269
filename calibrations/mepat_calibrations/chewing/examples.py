"""The frames that the default method learns from: a study's own, and generated ones.

A study seldom holds hours of talking, gait, a pulse, a tremor or an idle sensor, or anyone who
chews slowly. Generated examples of these join every training set; they are never scored.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from mepat.assays.chewing import rhythm
from mepat.assays.chewing.bouts import covered
from mepat.assays.chewing.recording import Recording, record_of
from mepat.assays.chewing.smoothing import smooth
from mepat.assays.chewing.vocabulary import ACTIVITY, CHEWS, EPISODES, RESAMPLE, RHYTHM, USABLE
from mepat.readers.signals import Signal
from mepat_calibrations.chewing import simulate, synthesis
from mepat_calibrations.chewing.dataset import Labelled
from mepat_calibrations.chewing.synthesis import Chewer
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal

RECIPE = Recipe((USABLE(), RESAMPLE(), ACTIVITY(), RHYTHM(), CHEWS(), EPISODES()), rhythm.NAMES)

FASTEST = 2.2  # chews a second; a faster rhythm is a run or a tremor
GAITS = ("walking", "stairs")
SLOW_EDGES, ORDINARY_EDGES = 5000, 1500  # generated frames
CLEAR = 3.0  # seconds from any coded bout at which a frame is surely not chewing
EVEN_RHYTHM = 0.7  # an autocorrelation that noise and talking do not reach

Rows = tuple[np.ndarray, np.ndarray]  # frames × rhythm.NAMES, and whether each is chewing


def generated(rng: np.random.Generator, people: int) -> tuple[Rows, Rows]:
    """Frames of so many generated people: for the model of edges, and for that of character."""
    slow: list[Labelled] = []
    ordinary: list[Labelled] = []
    others = []
    for index in range(people):
        is_slow = index % 2 == 0
        chewer = _varied(synthesis.draw_chewer(rng, slow=is_slow), rng.random() < 0.5, rng)
        plan = [(rng.choice(["rest", "talking"]), 20), ("meal", 70)]
        (slow if is_slow else ordinary).append(_labelled(simulate.visit(rng, chewer, plan), rng))
        activities = rng.permutation(["talking", "walking", "rest", "tremor", "stairs"])
        plans = [[(each, int(rng.integers(10, 30))) for each in activities]]
        plans.append([(["walking", "pulse", "stairs", "tremor", "pulse"][index % 5], 50)])
        plans.append([("rest", 5), ("stairs", 50)])
        if index % 5 == 0:
            plans.append(
                [("tremor", int(rng.integers(5, 20))), ("rest", int(rng.integers(3, 9)))] * 3
            )
        if index % 3:
            unusual = (_even, _hasty)[index % 3 - 1](synthesis.draw_chewer(rng), rng)
            others.append(_labelled(simulate.visit(rng, unusual, [("meal", 100)]), rng))
        if index % 3 == 0:
            plan = [("rest", 10), ("meal", 70), ("rest", 10)]
            ordinary.append(_labelled(simulate.visit(rng, _steady(chewer, rng), plan), rng))
        else:
            beside = [(rng.choice(["walking", "pulse"]), 25), ("meal", 50), (rng.choice(GAITS), 25)]
            plans.append(beside if index % 3 == 1 else [("gum", 40)])
        others += [_labelled(simulate.visit(rng, chewer, plan), rng) for plan in plans]
        with suppress(Refusal):  # too coarse a sensor is flat
            others.append(_labelled(simulate.idle(rng, 100), rng))
    edges = [
        sampled([edge_rows(each) for each in meals], most, rng)
        for meals, most in ((slow, SLOW_EDGES), (ordinary, ORDINARY_EDGES))
    ]
    character = [character_rows(each, CLEAR / 3) for each in slow + ordinary + others]
    return stacked(edges), stacked(character)


def _varied(chewer: Chewer, smoother: bool, rng: np.random.Generator) -> Chewer:
    """Somewhat past the generator's own range, so that its ends are safe."""
    damping = rng.uniform(0.2, 1) ** np.arange(4) ** 0.5 if smoother else 1
    return Chewer(
        min(chewer.frequency * rng.uniform(0.8, 1.15), FASTEST),
        chewer.irregularity * rng.uniform(0.8, 1.3),
        chewer.harmonics * damping,
    )


def _even(chewer: Chewer, rng: np.random.Generator) -> Chewer:
    """As even and as smooth as a flight of stairs."""
    harmonics = chewer.harmonics * rng.uniform(0.3, 1) ** np.arange(4) ** 0.5
    return Chewer(chewer.frequency, rng.uniform(0.03, 0.07), harmonics)


def _hasty(chewer: Chewer, rng: np.random.Generator) -> Chewer:
    """Uneven, on hard food and with hardly a pause; the jaw closes faster than it opens."""
    orders = np.arange(1, 5)
    sawtooth = 1j * np.exp(1j * rng.normal(0, 0.5, 4)) / orders ** rng.uniform(0.6, 1.5)
    patience, hardness = rng.uniform(0.1, 0.6), rng.uniform(1, 4)
    return Chewer(chewer.frequency, rng.uniform(0.08, 0.2), sawtooth, 1, patience, hardness)


def _steady(chewer: Chewer, rng: np.random.Generator) -> Chewer:
    """As even as walking, like chewing to a metronome: only its pauses tell it apart."""
    harmonics = chewer.harmonics * rng.random() ** np.arange(0, 8, 2)
    return Chewer(chewer.frequency, rng.uniform(0, 0.05), harmonics, rng.uniform(0, 0.7) ** 2)


def _labelled(visit: simulate.Visit, rng: np.random.Generator) -> Labelled:
    """With its features, as one of three kinds of sensor would record it.

    One follows the movement; one holds no steady level, like a piezoelectric film; and one is
    only active while the jaw closes, like the envelope of EMG.
    """
    recording = Recording.of(record_of(Signal(visit.values, synthesis.RATE)), RECIPE)
    values, kind = recording.values, rng.random() * (1 if len(visit.bouts) else 3)
    if rng.random() < (0.3 if len(visit.bouts) else 0.1):  # the breath moves the sensor
        breaths = synthesis.breathing(rng, len(values) / recording.rate + 1)
        size = 10 ** rng.uniform(-1, 0.2) * values.std()
        values = values + size * breaths[:: synthesis.RATE // recording.rate][: len(values)]
    if kind < 0.6:
        values = values - smooth(values, recording.rate * rng.choice([0.3, 0.5, 0.8]))
    if kind < 0.2:
        values = np.hypot(values.clip(0), rng.uniform(0.1, 0.5) * values.std()) ** rng.uniform(
            0.2, 1
        )
        recording = replace(recording, resolution=0.0)
    recording = replace(recording, values=values)
    return Labelled(recording, recording.features(), visit.bouts, visit.chews)


def edge_rows(each: Labelled) -> Rows:
    """Every frame but those of another even rhythm, which are for the second model to reject."""
    kept = _clearly_labelled(each, CLEAR) <= each.targets
    kept |= each.columns(["rhythm_mid"])[:, 0] < EVEN_RHYTHM
    return each.features[kept], each.targets[kept]


def character_rows(each: Labelled, clear: float = CLEAR) -> Rows:
    """The frames that are in bouts, or `clear` seconds from them."""
    sure = _clearly_labelled(each, clear)
    return each.features[sure], each.targets[sure]


def _clearly_labelled(each: Labelled, clear: float) -> np.ndarray:
    return each.targets | (covered(each.bouts, each.spans + np.array([-clear, clear])) == 0)


def stacked(parts: Sequence[Rows]) -> Rows:
    """All the parts' rows."""
    return np.vstack([part[0] for part in parts]), np.concatenate([part[1] for part in parts])


def sampled(parts: Sequence[Rows], most: int, rng: np.random.Generator) -> Rows:
    """At most `most` of the parts' rows, drawn at random."""
    features, targets = stacked(parts)
    rows = np.sort(rng.permutation(len(targets))[:most])
    return features[rows], targets[rows]
