"""A generated study: visits with rest, talking, walking and a meal, and their true bouts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from mepat.assays.chewing.channels import needed_columns
from mepat.assays.chewing.recording import record_of
from mepat.assays.chewing.smoothing import smooth
from mepat.assays.chewing.vocabulary import WAVEFORM
from mepat.assays.chewing.waveform import ENVELOPE
from mepat.core.files import write_file
from mepat.readers.signals import Signal
from mepat_calibrations.chewing import gait, synthesis
from mepat_calibrations.chewing.synthesis import RATE, Chewer
from mepat_protocol.bundle import Recipe

VISIT = (("rest", 40), ("talking", 70), ("meal", 200), ("rest", 30), ("walking", 70), ("rest", 10))
CARRIER_RATE = 200  # Hz, of a generated record for an envelope
OTHER_MOVEMENT: dict[str, Callable[[np.random.Generator, float], np.ndarray]] = {
    "talking": synthesis.talking,
    "walking": synthesis.walking,
    "stairs": partial(synthesis.walking, landings=True),
    "roaming": gait.roaming,
    "flights": partial(gait.roaming, stairs=True),
    "pulse": synthesis.pulse,
    "tremor": synthesis.tremor,
}


@dataclass(frozen=True)
class Visit:
    """Samples at RATE in ADC counts, with what the person did. Times are seconds."""

    values: np.ndarray
    bouts: np.ndarray  # rows of start, end
    chews: np.ndarray  # in each bout
    activities: tuple[tuple[float, float, str], ...]


def visit(
    rng: np.random.Generator, chewer: Chewer, plan: Sequence[tuple[str, float]] = VISIT
) -> Visit:
    """Each activity of `plan` for its seconds: rest, meal, gum or one of OTHER_MOVEMENT."""
    parts, bouts, activities, now = [], [], [], 0.0
    for activity, seconds in plan:
        if activity == "meal":
            part, found = _meal(rng, chewer, seconds)
            bouts += [(now + start, now + end, chews) for start, end, chews in found]
        elif activity == "gum":
            cycles = synthesis.chew_cycles(rng, chewer, round(3 * seconds))
            cycles = cycles[cycles <= seconds]
            part = np.zeros(round(seconds * RATE))
            _add(part, 0, synthesis.chewing(rng, chewer, cycles))
            bouts.append((now, now + cycles[-1], len(cycles) - 1))
        elif activity == "rest":
            part = _rest(rng, seconds)
        else:
            part = rng.uniform(0.1, 0.6) * OTHER_MOVEMENT[activity](rng, seconds)
            part *= 1 if activity == "talking" else 10 ** rng.random()
        parts.append(part)
        activities.append((now, now + seconds, activity))
        now += seconds
    values = np.concatenate(parts)
    values += np.exp(rng.uniform(np.log(0.005), np.log(0.15))) * synthesis.noise(rng, now)
    values += rng.uniform(0, 0.2) ** 2 * synthesis.noise(rng, now, slope=2)
    values += np.exp(rng.uniform(np.log(0.005), np.log(0.4))) * synthesis.noise(rng, now, 0.5, 6)
    table = np.array(bouts).reshape(-1, 3)
    counts = rng.uniform(1200, 2400) + rng.lognormal(4, 0.6) * values
    return Visit(counts, table[:, :2], table[:, 2], tuple(activities))


def idle(rng: np.random.Generator, seconds: float) -> Visit:
    """A sensor on a still jaw: noise of any colour and bandwidth, a slow swell, a pulse, jolts."""
    values = synthesis.noise(rng, seconds, rng.uniform(0, 3), np.exp(rng.uniform(0.5, 4)))
    values += np.exp(rng.uniform(-6, 0)) * synthesis.noise(rng, seconds)
    swell = np.sin(2 * np.pi * rng.uniform(0.01, 0.35) * np.arange(len(values)) / RATE)
    values += rng.choice([0, 1, 5]) * rng.random() * swell
    if rng.random() < 0.25:
        values += rng.lognormal(1, 1) * synthesis.pulse(rng, seconds)
    if rng.random() < 0.25:  # the tape slips
        values += np.cumsum(rng.normal(0, 30, len(values)) * (rng.random(len(values)) < 0.002))
    if rng.random() < 0.3:  # so quiet that the converter's steps show
        step = np.std(values[20:] - values[:-20]) * np.exp(rng.uniform(-0.7, 2))
        values = step * np.round(values / step + rng.random())
    return Visit(1600 + 3 * values, np.empty((0, 2)), np.empty(0), ((0, seconds, "rest"),))


def raw_emg(rng: np.random.Generator, movement: np.ndarray, times: int = 5) -> np.ndarray:
    """Noise that is loud while the jaw closes, with `times` samples for each of `movement`."""
    closing = np.maximum(movement - smooth(movement, RATE / 2), 0)
    loudness = np.repeat(closing + 0.05 * closing.std(), times)
    return loudness * rng.normal(size=len(loudness))


def record_for(recipe: Recipe, values: np.ndarray, rate: int) -> dict[str, np.ndarray]:
    """A jaw's movement at `rate` Hz as the recipe's sensor would record it, for a self-test."""
    if WAVEFORM.name in recipe and recipe[WAVEFORM.name].text("kind") == ENVELOPE:
        times = CARRIER_RATE // rate
        values, rate = np.repeat(values - np.nanmin(values), times), rate * times
        values[::2] *= -1
    delays = range(max(len(needed_columns(recipe)), 1))
    return record_of(*(Signal(np.roll(values, delay), rate) for delay in delays))


def write_visit(folder: Path, name: str, made: Visit) -> tuple[Path, Path]:
    """NAME.csv, the recording, and NAME-bouts.csv, its annotations."""
    paths = folder / f"{name}.csv", folder / f"{name}-bouts.csv"
    samples = (
        f"{index / RATE:.2f},{value:.1f}\n" for index, value in enumerate(made.values.tolist())
    )
    write_file(paths[0], "time,strain\n" + "".join(samples))
    rows = [
        (*bout, f"chewing,{chews:.0f}") for bout, chews in zip(made.bouts, made.chews, strict=True)
    ]
    rows += [
        (start, end, f"{what},")
        for start, end, what in made.activities
        if what in ("talking", "walking")
    ]
    lines = (f"{start:.2f},{end:.2f},{rest}\n" for start, end, rest in sorted(rows))
    write_file(paths[1], "start,end,label,chews\n" + "".join(lines))
    return paths


def write_study(folder: Path, seed: int, people: int = 8) -> Path:
    """A visit for each person, every third a slow chewer; returns the sample sheet."""
    rng, lines = np.random.default_rng(seed), ["subject,recording,annotations"]
    for person in range(1, people + 1):
        made = visit(rng, synthesis.draw_chewer(rng, slow=person % 3 == 0))
        paths = write_visit(folder / "recordings", f"p{person:02}", made)
        lines.append(",".join([f"p{person:02}", *(f"recordings/{path.name}" for path in paths)]))
    write_file(folder / "samples.csv", "\n".join(lines) + "\n")
    return folder / "samples.csv"


def _add(values: np.ndarray, start: float, part: np.ndarray) -> None:
    room = values[round(start * RATE) :][: len(part)]
    room += part[: len(room)]


def _rest(rng: np.random.Generator, seconds: float) -> np.ndarray:
    values = np.zeros(round(seconds * RATE))
    for start in rng.uniform(0, seconds, rng.poisson(seconds / 20)):
        _add(values, start, rng.uniform(0.1, 0.8) * synthesis.movement(rng, rng.uniform(0.3, 2.5)))
    return values


def _meal(
    rng: np.random.Generator, chewer: Chewer, seconds: float
) -> tuple[np.ndarray, list[tuple[float, float, int]]]:
    """Bite, bout, swallow and pause, for as long as a whole bout still fits."""
    values, now = np.zeros(round(seconds * RATE)), 0.5
    bouts: list[tuple[float, float, int]] = []
    while True:
        chews = int(np.clip(chewer.mouthful * rng.lognormal(2.9, 0.5), 6, 90))
        cycles = now + rng.uniform(0.8, 1.4) + synthesis.chew_cycles(rng, chewer, chews)
        if cycles[-1] + 1 > seconds:
            if chewer.fidget:
                values += chewer.fidget * synthesis.talking(rng, seconds)
            return values, bouts
        jolt = chewer.texture * chewer.hardness
        _add(values, now, jolt * rng.lognormal(-0.7, 0.9) * synthesis.movement(rng, 0.8))
        size = rng.lognormal(0, 0.3 * chewer.texture)
        _add(values, cycles[0], size * synthesis.chewing(rng, chewer, cycles))
        _add(values, cycles[-1] + 0.3, jolt * rng.lognormal(-1.2, 0.9) * synthesis.movement(rng, 1))
        bouts.append((float(cycles[0]), float(cycles[-1]), chews))
        now = cycles[-1] + chewer.patience * (0.8 + rng.lognormal(0.5, 0.9))
