"""The frames that the default method learns from: a study's own, and generated ones.

A study seldom holds hours of talking, gait, a pulse, a tremor or an idle sensor, or anyone who
chews slowly. Generated examples of these join every training set; they are never scored.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from mepat.assays.chewing import rhythm
from mepat.assays.chewing.baseline import without_baseline
from mepat.assays.chewing.bouts import covered
from mepat.assays.chewing.recording import Recording, record_of
from mepat.assays.chewing.smoothing import smooth
from mepat.assays.chewing.vocabulary import (
    ACTIVITY,
    BASELINE,
    CHEWS,
    EPISODES,
    FIRST_ACTIVITY,
    RESAMPLE,
    RHYTHM,
    USABLE,
)
from mepat.readers.signals import Signal
from mepat_calibrations.chewing import simulate, synthesis
from mepat_calibrations.chewing.dataset import Labelled
from mepat_calibrations.chewing.synthesis import Chewer
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal

RECIPE = Recipe(
    (USABLE(), RESAMPLE(), BASELINE(), ACTIVITY(), RHYTHM(), CHEWS(), EPISODES()), rhythm.NAMES
)
# Generated noise with no rhythm near it keeps its frames: in life it also lies beside meals.
EVERY_SECTION = Recipe((USABLE(), RESAMPLE(), FIRST_ACTIVITY(), RHYTHM()), rhythm.NAMES)

FASTEST = 2.2  # chews a second; a faster rhythm is a run or a tremor
GAITS = ("walking", "stairs", "roaming", "flights")
SLOW_EDGES, ORDINARY_EDGES = 5000, 1500  # generated frames
CLEAR = 3.0  # seconds from any coded bout at which a frame is surely not chewing
EVEN_RHYTHM = 0.7  # an autocorrelation that noise and talking do not reach

Rows = tuple[np.ndarray, np.ndarray]  # frames × rhythm.NAMES, and whether each is chewing


def generated(rng: np.random.Generator, people: int, at_length: int) -> tuple[Rows, Rows]:
    """Frames of so many generated people: for the model of edges, and for that of character.

    Each eats a short meal. The first `at_length` of them also do much else, for the second model.
    """
    edges: tuple[list[Rows], list[Rows]] = ([], [])
    character = []
    for index in range(people):
        is_slow = index % 2 == 0
        chewer = _varied(synthesis.draw_chewer(rng, slow=is_slow), rng.random() < 0.5, rng)
        meals = [(chewer, [(rng.choice(["rest", "talking"]), 20), ("meal", 70)])]
        if index < at_length:
            meals.append((_forceful(chewer, rng), [("rest", 5), ("meal", 90)]))
            character += [character_rows(each, CLEAR / 3) for each in _others(index, chewer, rng)]
        elif not is_slow:
            meals.append((_hasty(chewer, rng), [("meal", 80)]))
        if index % 3 == 0:
            meals.append((_steady(chewer, rng), [("rest", 10), ("meal", 70), ("rest", 10)]))
        for who, plan in meals:
            meal = _labelled(simulate.visit(rng, who, plan), rng)
            edges[is_slow and who.irregularity > 0.05].append(edge_rows(meal))
            character += [character_rows(meal, CLEAR / 3)] * (index < at_length)
    parts = [sampled(*each, rng) for each in zip(edges, (ORDINARY_EDGES, SLOW_EDGES), strict=True)]
    return stacked(parts), stacked(character)


def _others(index: int, chewer: Chewer, rng: np.random.Generator) -> Iterator[Labelled]:
    """What is not chewing, and chewing that could pass for it. People take turns at the rarer."""
    activities = rng.permutation(["talking", "walking", "rest", "tremor", "stairs"])
    plans = [
        [(each, int(rng.integers(10, 30))) for each in activities],
        [(["walking", "pulse", "stairs", "tremor", "pulse"][index % 5], 50)],
        [("rest", 3), (["stairs", "roaming", "walking", "roaming"][index % 4], 60)],
        *([("rest", 1), ("flights", int(rng.integers(25, most)))] for most in (45, 90)),
    ]
    if index % 2:
        plans.append(
            [("rest", 20), (rng.choice(["walking", "walking", "roaming"]), 70), ("rest", 10)]
        )
    else:
        slow = _varied(synthesis.draw_chewer(rng, slow=True), False, rng)
        plan = [(rng.choice(["rest", "talking", *GAITS]), 40), ("meal", 170)]
        yield _labelled(simulate.visit(rng, slow, plan), rng)
    if index % 5 == 0:
        plans.append([("tremor", int(rng.integers(5, 20))), ("rest", int(rng.integers(3, 9)))] * 3)
    if index % 3:
        unusual = (_even, _hasty)[index % 3 - 1](synthesis.draw_chewer(rng), rng)
        yield _labelled(simulate.visit(rng, unusual, [("meal", 100)]), rng)
        before = rng.choice(["walking", "roaming", "pulse"])
        beside = [(before, 25), ("meal", 50), (rng.choice(GAITS), 25)]
        plans.append([("gum", 40)] if index % 6 == 5 else beside)
    for plan in plans:
        yield _labelled(simulate.visit(rng, chewer, plan), rng)
    with suppress(Refusal):  # too coarse a sensor is flat
        yield _labelled(simulate.idle(rng, 100), rng)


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


def _forceful(chewer: Chewer, rng: np.random.Generator) -> Chewer:
    """At `chewer`'s pace, with a sharp stroke in each cycle and much the same force in all."""
    angles = np.linspace(0, 2 * np.pi, 64, endpoint=False)
    cycle = np.cos(angles)
    for sharpness in (rng.uniform(1, 6), rng.uniform(4, 20), rng.uniform(4, 30)):
        cycle += rng.normal(0, 1.2) * np.exp(sharpness * (np.cos(angles - rng.normal(0, 1.2)) - 1))
    harmonics = np.fft.rfft(cycle)[1:7]
    return replace(
        chewer,
        harmonics=1.2 * harmonics / np.linalg.norm(harmonics),
        texture=rng.uniform(0.15, 0.8),
        patience=rng.uniform(0.05 if chewer.frequency > 1.1 else 0.5, 1),
        hardness=rng.uniform(0, 1.5),
        grit=rng.uniform(0.05, 0.6),
        mouthful=rng.uniform(0.4, 1.3) * chewer.frequency,
        fidget=rng.uniform(0, 0.55) ** 2,
    )


def _steady(chewer: Chewer, rng: np.random.Generator) -> Chewer:
    """As even as walking, like chewing to a metronome: only its pauses tell it apart."""
    harmonics = chewer.harmonics * rng.random() ** np.arange(0, 8, 2)
    texture, mouthful = rng.uniform(0, 0.7) ** 2, 0.45 * chewer.frequency
    return Chewer(chewer.frequency, rng.uniform(0, 0.05), harmonics, texture, mouthful=mouthful)


def _labelled(visit: simulate.Visit, rng: np.random.Generator) -> Labelled:
    """With its features, as some sensor and amplifier would record it.

    One sensor follows the movement, and one is only active while the jaw closes, like the envelope
    of EMG. An amplifier's high-pass, or a piezoelectric film, tilts each cycle.
    """
    recording = Recording.of(record_of(Signal(visit.values, synthesis.RATE)), EVERY_SECTION)
    values, rate = recording.values, recording.rate
    if rng.random() < (0.15 if len(visit.bouts) else 0.05):
        values = values - smooth(values, rate * rng.choice([0.3, 0.5, 0.8]))
        values = np.hypot(values.clip(0), rng.uniform(0.1, 0.5) * values.std())
        values, recording = values ** rng.uniform(0.2, 1), replace(recording, resolution=0.0)
    elif rng.random() < 0.5:
        from scipy.signal import butter, lfilter  # slow to import, and these frames are cached

        high_pass = butter(rng.integers(1, 3), rng.uniform(0.1, 0.6), "high", fs=rate)
        values = lfilter(*high_pass, values - values[0])
    recording = replace(recording, values=without_baseline(values, rate, BASELINE()))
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
