"""Generated throat sounds: three-phase swallows, and what else a microphone on the neck hears.

A swallow is a faint oral phase, a loud pharyngeal phase and a faint oesophageal one. The
pharyngeal phase adds the bolus's flow and clicks (over 125 Hz) to the throat's movement (under
125 Hz), as Sang et al. describe it. Every size here is this project's guess, not a measurement.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

RATE = 8000
NOISE = 0.001  # the microphone's hiss, as RMS; a pharyngeal phase has about 0.05

# What sets one swallow apart from another. Each is the logarithm of a factor on the typical one.
TRAITS = (
    "seconds",
    "low_resonance",
    "high_resonance",
    "high_share",
    "clicks",
    "click_strength",
    "click_pitch",
    "gurgle",
    "movement",
    "movement_pitch",
)
_BETWEEN_SWALLOWS = np.array([0.15, 0.08, 0.08, 0.25, 0.25, 0.25, 0.10, 0.20, 0.25, 0.08])
# In units of the spread between swallows: what most people share, before their own part is added.
_KINDS = {
    "water": np.zeros(len(TRAITS)),
    "capsule": np.array([0.8, -0.5, 0.0, 1.0, 0.8, 1.5, 0.8, 0.0, 1.2, -0.8]),
    "food": np.array([2.0, -2.5, -1.5, -2.5, -1.0, -0.5, -1.5, -1.5, 1.5, 0.0]),
    "saliva": np.array([-2.5, 0.5, 0.5, -1.0, -2.0, 0.5, 0.0, -1.0, 0.0, 0.0]),
}


@dataclass(frozen=True)
class Person:
    """How one generated person swallows, speaks and chews."""

    traits: dict[str, np.ndarray]  # of each kind of swallow
    voice_hz: float
    chew_seconds: float


@dataclass(frozen=True)
class Event:
    """What a recording holds, in seconds. A swallow's span is its pharyngeal phase."""

    kind: str
    start: float
    end: float


def person(rng: Generator, contrast: float = 1.0) -> Person:
    """Someone new. `contrast` scales how far their capsules sound from their water."""
    own = 1.5 * rng.normal(size=len(TRAITS))
    traits = {}
    for kind, shared in _KINDS.items():
        shift = shared + (kind != "water") * rng.normal(size=len(TRAITS))
        traits[kind] = (own + shift * (contrast if kind == "capsule" else 1)) * _BETWEEN_SWALLOWS
    return Person(traits, rng.uniform(95, 230), rng.uniform(0.55, 0.85))


def _bell(count: int, centre: float, octaves: float) -> np.ndarray:
    """The gain at each frequency of `count` samples: a bell over log frequency."""
    hertz = np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1)
    return np.exp(-0.5 * (np.log2(hertz / centre) / octaves) ** 2)


def _band(rng: Generator, count: int, centre: float, octaves: float) -> np.ndarray:
    """Noise of unit RMS whose spectrum is a bell over log frequency."""
    noise = np.fft.irfft(np.fft.rfft(rng.normal(size=count)) * _bell(count, centre, octaves), count)
    return noise / noise.std()


def _swell(count: int, peak: float) -> np.ndarray:
    """An envelope from 0 to 1 and back, highest at the share `peak` of its length."""
    return np.sin(np.interp(np.arange(count), [0, peak * count, count], [0, np.pi / 2, np.pi]))


def _add(sound: np.ndarray, part: np.ndarray, seconds: float) -> None:
    target = sound[round(seconds * RATE) :][: len(part)]
    target += part[: len(target)]


def _click(rng: Generator, hertz: float) -> np.ndarray:
    time = np.arange(round(0.04 * RATE)) / RATE
    ring = np.sin(2 * np.pi * hertz * time + rng.uniform(0, 2 * np.pi))
    return ring * np.exp(-time / rng.uniform(0.003, 0.008))


def swallow(rng: Generator, who: Person, kind: str, drift: float = 0) -> tuple[np.ndarray, Event]:
    """One swallow. `drift` makes the throat's movement weaker and lower; 1 halves it."""
    logs = who.traits[kind] + rng.normal(size=len(TRAITS)) * _BETWEEN_SWALLOWS
    factor = dict(zip(TRAITS, np.exp(logs), strict=True))
    seconds = float(np.clip(0.45 * factor["seconds"], 0.2, 0.95))
    count = round(seconds * RATE)
    flow = _band(rng, count, 330 * factor["low_resonance"], 0.5)
    flow += 0.35 * factor["high_share"] * _band(rng, count, 1000 * factor["high_resonance"], 0.45)
    flow *= np.exp(0.35 * factor["gurgle"] * _band(rng, count, 14, 0.8))
    flow /= flow.std()
    for _ in range(1 + rng.poisson(4 * factor["clicks"])):
        click = _click(rng, 600 * factor["click_pitch"] * rng.lognormal(0, 0.25))
        strength = 3 * factor["click_strength"] * rng.lognormal(0, 0.3)
        _add(flow, strength * click, rng.uniform(0.1, 0.85) * seconds)
    movement = _band(rng, count, 62 * factor["movement_pitch"] * 0.8**drift, 0.3)
    pharyngeal = flow + factor["movement"] * 0.5**drift * movement

    start = rng.uniform(0.25, 0.35)
    sound = np.zeros(round((start + seconds + 0.45) * RATE))
    _add(sound, pharyngeal * _swell(count, rng.uniform(0.25, 0.5)), start)
    for at, hertz in ((0, 260), (start + seconds + rng.uniform(0.05, 0.2), 420)):
        faint = round(rng.uniform(0.12, 0.22) * RATE)
        _add(
            sound, rng.uniform(0.06, 0.14) * _band(rng, faint, hertz, 0.6) * _swell(faint, 0.5), at
        )
    loudness = (0.02 if kind == "saliva" else 0.05) * rng.lognormal(0, 0.25)
    return loudness * sound, Event(kind, start, start + seconds)


def _vowel(rng: Generator, count: int, hertz: float) -> np.ndarray:
    """Harmonics of a gliding, slightly unsteady pitch under two formants, with unit RMS."""
    first, last = rng.lognormal(0, 0.08, 2)
    pitch = hertz * np.linspace(first, last, count)
    phase = 2 * np.pi * np.cumsum(pitch * (1 + 0.01 * _band(rng, count, 30, 1))) / RATE
    harmonics = np.arange(1, int(2500 / hertz))
    formants = np.array([[rng.uniform(300, 750)], [rng.uniform(1000, 2000)]])
    gains = (1 / (1 + ((harmonics * hertz - formants) / 120) ** 2)).sum(axis=0) + 0.1
    voice = (gains / harmonics) @ np.sin(np.outer(harmonics, phase))
    return voice / voice.std() + 0.05 * _band(rng, count, 900, 1)


def speech(rng: Generator, who: Person) -> np.ndarray:
    """One to ten syllables, some led by a hiss."""
    parts = []
    for _ in range(rng.integers(1, 11)):
        hiss, count = round(rng.uniform(0.03, 0.12) * RATE), round(rng.uniform(0.12, 0.3) * RATE)
        parts.append(rng.choice([0, 0.15]) * _band(rng, hiss, 2200, 0.6) * _swell(hiss, 0.5))
        parts.append(rng.lognormal(0, 0.3) * _vowel(rng, count, who.voice_hz) * _swell(count, 0.3))
    return 0.08 * np.concatenate(parts)


def cough(rng: Generator, who: Person) -> np.ndarray:
    """A burst that dies away; two in three end in voice."""
    count = round(rng.uniform(0.3, 0.45) * RATE)
    sound = _band(rng, count, rng.uniform(500, 1100), 1.2) * np.exp(-np.arange(count) / RATE / 0.08)
    if rng.random() < 2 / 3:
        tail = round(0.13 * RATE)
        voice = 0.35 * _vowel(rng, tail, 1.3 * who.voice_hz) * _swell(tail, 0.3)
        _add(sound, voice, (count - tail) / RATE)
    return 0.15 * rng.lognormal(0, 0.25) * sound


def breath(rng: Generator, who: Person) -> np.ndarray:
    """In and out, or only one of them: smooth noise of any colour."""
    parts = []
    for _ in range(rng.integers(1, 3)):
        count = round(rng.uniform(0.35, 1.4) * RATE)
        air = _band(rng, count, 550 * rng.lognormal(0, 0.5), rng.uniform(0.5, 1.3))
        parts.append(rng.lognormal(0, 0.4) * air * _swell(count, rng.uniform(0.15, 0.7)))
        parts.append(np.zeros(round(rng.uniform(0.05, 0.5) * RATE)))
    return 0.02 * np.concatenate(parts[:-1])


def whisper(rng: Generator, who: Person) -> np.ndarray:
    """One to eight syllables of noise under two formants, with no voice."""
    parts = []
    for _ in range(rng.integers(1, 9)):
        count = round(rng.uniform(0.12, 0.35) * RATE)
        first, second = rng.uniform(400, 900), rng.uniform(1000, 2200)
        air = _band(rng, count, first, 0.15) + _band(rng, count, second, 0.12)
        parts.append(rng.lognormal(0, 0.4) * air * _swell(count, 0.35))
        parts.append(np.zeros(round(rng.uniform(0, 0.1) * RATE)))
    return 0.015 * np.concatenate(parts)


def chewing(rng: Generator, who: Person) -> np.ndarray:
    """Five to fifteen crunches at the person's own pace, growing fainter."""
    starts = np.cumsum(who.chew_seconds * rng.lognormal(0, 0.07, rng.integers(5, 16)))
    sound = np.zeros(round((starts[-1] - starts[0] + 0.3) * RATE))
    for number, start in enumerate(starts - starts[0]):
        count = round(rng.uniform(0.12, 0.25) * RATE)
        crunch = _band(rng, count, 600, 1.1) * np.exp(0.5 * _band(rng, count, 60, 1))
        _add(sound, 0.95**number * rng.lognormal(0, 0.2) * crunch * _swell(count, 0.2), start)
    return 0.02 * sound


def _friction(rng: Generator, force: np.ndarray) -> np.ndarray:
    """White noise, scaled by `force` at each sample, as it is heard through one cloth."""
    count = len(force)
    colour = _bell(count, 500 * rng.lognormal(0, 0.35), rng.uniform(0.8, 1.5))
    sound = np.fft.irfft(np.fft.rfft(force * rng.normal(size=count)) * colour, count)
    return 0.04 * rng.lognormal(0, 0.4) * sound / sound.std() * _swell(count, rng.uniform(0.3, 0.7))


def rustle(rng: Generator, who: Person) -> np.ndarray:
    """A collar that creases: 100 to 600 tiny snaps a second."""
    count = round(rng.uniform(0.3, 0.9) * RATE)
    return _friction(rng, rng.random(count) < rng.uniform(100, 600) / RATE)


def rub(rng: Generator, who: Person) -> np.ndarray:
    """A collar that sticks and slips over the microphone."""
    slips = _band(rng, round(rng.uniform(0.3, 0.9) * RATE), rng.uniform(6, 20), 1)
    return _friction(rng, np.exp(rng.uniform(0.4, 1) * slips))


OTHER_SOUNDS = {
    each.__name__: each for each in (speech, whisper, breath, cough, chewing, rustle, rub)
}


def recording(
    rng: Generator, who: Person, kinds: Sequence[str], drift: float = 0, pause: float = 2.0
) -> tuple[np.ndarray, list[Event]]:
    """The sounds named in `kinds`, in order, about `pause` seconds apart, over steady hiss."""
    parts, events = [np.zeros(round(0.4 * RATE))], []
    for kind in kinds:
        if kind in OTHER_SOUNDS:
            sound = OTHER_SOUNDS[kind](rng, who)
            event = Event(kind, 0, len(sound) / RATE)
        else:
            sound, event = swallow(rng, who, kind, drift)
        now = sum(map(len, parts)) / RATE
        events.append(Event(kind, now + event.start, now + event.end))
        parts += [sound, np.zeros(round(pause * rng.uniform(0.6, 1.4) * RATE))]
    whole = np.concatenate(parts)
    return np.clip(whole + NOISE * rng.normal(size=len(whole)), -1, 1), events


def clip(rng: Generator, who: Person, kind: str, drift: float = 0) -> np.ndarray:
    """One cued swallow with a little quiet on each side."""
    return recording(rng, who, [kind], drift, pause=0.4)[0]
