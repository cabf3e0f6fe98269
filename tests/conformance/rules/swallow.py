"""Sounds on both sides of each rule by which swallows are found, marked and labelled."""

import numpy as np

from mepat.readers.resampling import resample_blocks
from mepat_calibrations.swallow import sounds
from rules.families import BUNDLES, between, events_file, family, sound_file, variant

RATE = 4000
FIRST, SECOND = "swallow-default", "swallow-default-others"  # by the version of their finder
WHO = sounds.person(np.random.default_rng(7), contrast=2.0)  # whom those bundles know
MARKS = {".marks.csv": "--annotations"}


def _part(rng, kind, who=WHO):
    """One sound at RATE, with full scale at 1."""
    other = sounds.OTHER_SOUNDS.get(kind)
    sound = other(rng, who) if other else sounds.swallow(rng, who, kind)[0]
    return np.hstack(list(resample_blocks([sound[None]], sounds.RATE, RATE)))[0].astype(float)


def _heard(rng, seconds, *parts, hiss=0.0005):
    """Hiss, with each (second, sound) added."""
    whole = hiss * rng.normal(size=round(seconds * RATE))
    for second, part in parts:
        room = whole[round(second * RATE) :][: len(part)]
        room += part[: len(room)]
    return whole


def _file(sound, rate=RATE):
    """In steps of 32, which keeps the file small."""
    return {".flac": sound_file(np.round(sound * 1024) * 32, rate, "FLAC")}


def _self_test():
    rng = np.random.default_rng(0)
    return {"sound": _heard(rng, 1.5, (0.3, _part(rng, "water"))).astype(np.float32)}


KEEP_ALL = {"most_distance": 0.0, "most_other": 1.0}
BUNDLES["swallow-wavelets"] = lambda: variant("swallow-paper", _self_test(), features=bool)
BUNDLES["swallow-lenient"] = lambda: variant(SECOND, _self_test(), decision=KEEP_ALL)
LENIENT = "swallow-lenient"  # it keeps just what the second finder is sure of
ANY_POINTS = "swallow-any-points"  # and this one whatever is no breath, friction, voice or knock
ANY_NOISE = "swallow-any-noise"  # and this one friction too


def _passing_at(points, **limits):
    steps = {"swallow.find": {"least_points": points, **limits}}
    return lambda: variant(SECOND, _self_test(), steps=steps, decision=KEEP_ALL)


BUNDLES[ANY_POINTS], BUNDLES["swallow-brief"] = _passing_at(-100), _passing_at(-2)
BUNDLES[ANY_NOISE] = _passing_at(-100, friction_db=0, friction_share=0)


def both(make, second=LENIENT, **settings):
    name = make.__name__.replace("_", "-")
    family("swallow", FIRST, **settings)(make, f"{name}-1")
    family("swallow", second, **settings)(make, f"{name}-2")


def _blend(first, second, who=None):
    """From one kind of sound to another, or to another throat's."""

    def make(rng, x):
        own = who or sounds.person(rng, contrast=2.0)
        one, other = _part(rng, first, own), _part(rng, second, own)[:RATE]
        other *= one.std() / other.std()
        return _file(_heard(rng, 1.7, (0.3, (1 - x) * one), (0.3, x * other)))

    return make


for kind in ("speech", "cough"):
    family("swallow", FIRST, halvings=5)(_blend("water", kind), f"water-to-{kind}-1")
for own in ("water", "saliva", "food", "capsule"):
    for kind in ("speech", "cough", "breath", "whisper"):
        family("swallow", LENIENT, halvings=6)(_blend(own, kind), f"{own}-to-{kind}-2")
family("swallow", FIRST)(_blend("water", "capsule", WHO), "too-close-to-call")
family("swallow", FIRST)(_blend("water", "food", WHO), "unlike-the-calibration")
# That bundle was given saliva as its `other` sound.
family("swallow", SECOND, at=(1,))(_blend("water", "saliva", WHO), "dropped-as-other-3")
family("swallow", SECOND)(_blend("capsule", "whisper", WHO), "unsure")


def _smoothed(kind):
    """From a swallow to noise of its own spectrum and length."""

    def make(rng, x):
        part = _part(rng, kind, sounds.person(rng))
        spectrum = np.fft.rfft(part)
        noise = np.fft.irfft(spectrum * np.exp(2j * np.pi * rng.random(len(spectrum))), len(part))
        return _file(_heard(rng, 1.7, (0.3, (1 - x) * part + x * noise * np.hanning(len(part)))))

    return make


def _coloured(kind, rate):
    """A swallow that is played slower or faster, and so lower or higher."""

    def make(rng, x):
        part = _part(rng, kind)
        moved = np.interp(np.arange(0, len(part), rate**x), range(len(part)), part)
        return _file(_heard(rng, 2, (0.2, moved)))

    return make


for own in ("water", "saliva", "food"):
    family("swallow", LENIENT, halvings=6)(_smoothed(own), f"{own}-smoothed")
    for way, rate in (("lower", 0.4), ("higher", 2.5)):
        family("swallow", LENIENT, halvings=6)(_coloured(own, rate), f"{own}-{way}")


@family("swallow", ANY_POINTS, halvings=0, features=True, at=(0, 0.25, 0.5, 0.75, 1))
def points(rng, x):
    """The feature shows each measure: from a low swallow with a hum to a bright one."""
    part = _part(rng, "water")
    moved = np.interp(np.arange(0, len(part), 2 ** (2 * x - 1)), range(len(part)), part)
    hum = np.sin(0.4 * np.arange(len(moved))) * np.hanning(len(moved))
    return _file(_heard(rng, 3, (0.2, moved + 2 * (1 - x) * moved.std() * hum)))


@family("swallow", ANY_NOISE, halvings=6)
def steady(rng, x):
    """From a breath to one that wavers."""
    swell = np.hanning(3000) * (1 + x * np.sin(np.arange(3000) / 30))
    return _file(_heard(rng, 1.6, (0.4, 0.05 * rng.normal(size=3000) * swell)))


def _rubbed(depth):
    """From one noise that wavers to a low and a high one that waver out of step."""

    def make(rng, x):
        noise, turn = rng.normal(size=2401), np.arange(2400) / 60
        low, high = np.convolve(noise, np.ones(4) / 2, "same")[1:], np.diff(noise)
        one, other = np.exp(depth * np.sin([turn, turn + 1.2 * x / depth]))
        sound = (low * one + high * other) * np.hanning(2400)
        return _file(_heard(rng, 1.4, (0.4, 0.05 * sound / sound.std())))

    return make


for name, depth in (("lightly", 0.8), ("hard", 2)):
    family("swallow", ANY_POINTS, halvings=6)(_rubbed(depth), f"rubbed-{name}")


def _clipped(gains, offset=0.0, hum=0.0):
    """Swallows, each with its gain, cut off under full scale."""

    def make(rng, x):
        part = _part(rng, "water")
        part /= np.abs(part).max()
        parts = [(0.3 + 1.8 * n, 0.2 * gain * part) for n, gain in enumerate(gains(x))]
        sound = np.clip(_heard(rng, 1.8 * len(parts), *parts), -0.2, 0.2)
        return _file(sound + offset + hum * np.sin(np.arange(len(sound)) * 2 * np.pi * 50 / RATE))

    return make


family("swallow", ANY_POINTS, halvings=4)(_clipped(lambda x: [5**x] * 3, offset=0.2), "clipped")
for name, make in {
    "few": _clipped(lambda x: [5, 5, 5**x]),
    "half": _clipped(lambda x: [5] * 3 + [0.8] * round(3 + x)),
    "or-humming": _clipped(lambda x: [1 - x / 2] * 3, hum=0.5),
}.items():
    family("swallow", ANY_POINTS, halvings=0, at=(0, 1))(make, f"clipped-{name}")


@family("swallow", ANY_NOISE, halvings=6)
def struck_twice(rng, x):
    one, other = 0.3 * rng.normal(size=(2, 600)) * np.exp(-np.arange(600) / 120)
    return _file(_heard(rng, 1.2, (0.3, one), (0.45, 0.7 * (x * one + (1 - x) * other))))


@family("swallow", "swallow-brief", halvings=6)
def slow(rng, x):
    """Only its length parts this swallow from the pass mark."""
    part = _part(rng, "water")
    loud = part[int(np.abs(part).argmax()) - 400 :][:800]
    long = np.concatenate([rng.permutation(loud.reshape(-1, 100)).ravel() for _ in range(7)])
    return _file(_heard(rng, 2.4, (0.5, long[: round(between(0.6, 1.3, x) * RATE)])))


@family("swallow", SECOND, flags=MARKS, halvings=0, features=True, at=(0, 1))
def points_of_marks(rng, x):
    """A mark too short for the measures, one on a cough and one in digital silence."""
    sound = _heard(rng, 3, (0.1, _part(rng, "water")), (1.4, _part(rng, "cough")), hiss=0)
    rows = [(0.6, 0.655 + x / 2, "swallow"), (1.4, 1.8, "swallow"), (2.5, 2.9, "swallow")]
    return _file(sound) | {".marks.csv": events_file(rows)}


@family("swallow", LENIENT, halvings=6)
def ringing(rng, x):
    part = _part(rng, "water")
    tones = np.sin(np.outer(np.arange(len(part)), (0.47, 0.83))).sum(axis=1)
    return _file(_heard(rng, 1.7, (0.3, part + 2 * x * part.std() * tones * np.hanning(len(part)))))


@family("swallow", LENIENT, halvings=6)
def repeated(rng, x):
    part = _part(rng, "saliva")
    return _file(_heard(rng, 1.7, (0.3, part), (0.45, x * part)))


@family("swallow", FIRST, halvings=0, at=(0,))
def short_with_a_swallow(rng, x):
    return _file(_heard(rng, 0.9 + x / 20, (0.1, _part(rng, "saliva"))))


@family("swallow", SECOND, flags=MARKS, halvings=3)
def long_mark(rng, x):
    marks = events_file([(0.2, between(8, 12, x), "swallow")])
    return _file(_heard(rng, 12, (0.3, _part(rng, "water")), hiss=0.0002)) | {".marks.csv": marks}


@family("swallow", FIRST, halvings=5)
def chews_close_together(rng, x):
    part = _part(rng, "water")
    knock = part[int(np.abs(part).argmax()) - 200 :][:600]
    return _file(_heard(rng, 3, *((0.3 + n * between(0.3, 0.55, x), knock) for n in range(4))))


@both
def faint(rng, x):
    return _file(_heard(rng, 1.6, (0.3, _part(rng, "water") * 10 ** (-2 * x)), hiss=0.001))


@both
def brief(rng, x):
    part = _part(rng, "water")
    loudest = int(np.abs(part).argmax())
    return _file(_heard(rng, 1.2, (0.3, part[max(loudest - 80, 0) :][: round(40 + 800 * x)])))


@both
def lasting(rng, x):
    part = _part(rng, "water")
    loud = part[np.abs(part).cumsum().searchsorted(np.abs(part).sum() * 0.3) :][:900]
    long = np.concatenate([rng.permutation(loud.reshape(-1, 100)).ravel() for _ in range(15)])
    return _file(_heard(rng, 4.4, (0.5, long[: round(between(1, 3, x) * RATE)])))


@both
def apart(rng, x):
    part = _part(rng, "water")
    return _file(_heard(rng, 2.6, (0.3, part), (0.3 + between(0.3, 1.3, x), 0.9 * part)))


@both
def shadowed(rng, x):
    part = _part(rng, "water")
    return _file(_heard(rng, 2.4, (0.3, part), (1.2, part * 10 ** (-x))))


@both
def shadow_length(rng, x):
    part = _part(rng, "water")
    return _file(_heard(rng, 3.2, (0.3, 3 * part), (between(1.2, 2.3, x), 0.4 * part)))


@both
def chews(rng, x):
    part = _part(rng, "saliva")
    return _file(_heard(rng, 5, *((0.3 + n * between(0.3, 1.3, x), part) for n in range(4))))


@both
def beside_a_cough(rng, x):
    parts = (0.3, _part(rng, "cough")), (between(0.8, 2, x), _part(rng, "water"))
    return _file(_heard(rng, 3, *parts))


def after_silence(rng, x):
    """Hiss between digital silences is a sound or a background, by its length."""
    hiss = _heard(rng, between(0.2, 1.4, x), hiss=0.01)
    return _file(_heard(rng, 4, (0.8, hiss), (3, _part(rng, "water")), hiss=0))


both(after_silence, ANY_NOISE)


@both
def short_silences(rng, x):
    sound = _heard(rng, 4, (2.8, _part(rng, "water")), hiss=0.002)
    sound[RATE : round(between(1.2, 2.2, x) * RATE)] = 0
    return _file(sound)


@both
def rising_background(rng, x):
    sound = _heard(rng, 9, (1, _part(rng, "water")), (7.5, _part(rng, "water")))
    start = round(between(1.5, 6, x) * RATE)
    sound[start:] += 0.012 * rng.normal(size=len(sound) - start)
    return _file(sound)


@family("swallow", FIRST)
def too_short(rng, x):
    return _file(_heard(rng, between(0.5, 1.5, x), hiss=0.002))


@family("swallow", FIRST, halvings=0, at=(0, 1))
def flat(rng, x):
    sound = np.zeros(3 * RATE)
    sound[RATE + 100] = round(x)
    return {".flac": sound_file(sound, RATE, "FLAC")}


@family("swallow", FIRST, at=(0,))
def channel(rng, x):
    """One channel swallows, and the other's noise swells more and more."""
    noise = 0.05 * rng.normal(size=2 * RATE) * np.linspace(1, between(1, 4, x), 2 * RATE)
    return _file(np.column_stack([noise, _heard(rng, 2, (0.3, _part(rng, "water")))]))


@family("swallow", FIRST, halvings=0, features=True, at=(0, 0.5, 1))
def other_rates(rng, x):
    rate = (3999, 6000, 11025)[round(2 * x)]
    sound = _heard(rng, 1.2, (0.2, _part(rng, "water")))
    return _file(np.interp(np.arange(rate) / rate, np.arange(len(sound)) / RATE, sound), rate)


@family("swallow", "swallow-wavelets", halvings=0, features=True, at=(0,))
def every_wavelet_feature(rng, x):
    return _file(_heard(rng, 1.5, (0.3, (1 + x) * _part(rng, "saliva"))))


@family("swallow", "swallow-paper")
def drift(rng, x):
    parts = [_part(rng, "water") for _ in range(3)]
    sharper = [part + 6 * x * np.diff(part, prepend=0) for part in parts]
    return _file(_heard(rng, 6, *zip((0.3, 2.3, 4.3), sharper, strict=True)) / 2)


def _marked(name, marks, halvings=3, **settings):
    def make(rng, x):
        rows = [(*each, "swallow") for each in marks(x)]
        sound = _heard(rng, 2, (0.3, _part(rng, "water")))
        return _file(sound) | {".marks.csv": events_file(rows)}

    family("swallow", SECOND, flags=MARKS, halvings=halvings, **settings)(make, name)


_marked("marks-close", lambda x: [(0.4, 0.5), (0.5 + 0.4 * x, 1.3)])
_marked("mark-past-the-end", lambda x: [(1.5, 2.5 + x)])
_marked("marked-points", lambda x: [(0.6, 0.6 + 0.08 * x), (1.9, 1.9)], 0, at=(0, 0.5, 0.7))


def _half_a_minute(rng, seconds, swallows):
    sound = _heard(rng, seconds, *((at, _part(rng, "water")) for at in swallows), hiss=0.0002)
    sound[:: RATE // 2] += 0.001  # so that no second is flat
    return sound


@family("swallow", FIRST, "--rsst-start", "1", halvings=3)
def count_past_the_end(rng, x):
    return _file(_half_a_minute(rng, between(30.75, 31, x), (0.1, 3, 9)))


@family("swallow", FIRST, "--rsst-start", "1", halvings=0, at=(0, 0.5, 1))
def count_with_a_flat_second(rng, x):
    sound = _half_a_minute(rng, 34, (3, 30.2, 32, 9)[: 3 + (x > 0.7)])
    sound[20 * RATE : round((20.5 + (x > 0.3)) * RATE)] = 0
    return _file(sound)
