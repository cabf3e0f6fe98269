"""Jaw signals on both sides of each rule of the chewing test and of its readers."""

import numpy as np

from mepat_calibrations.chewing import simulate, synthesis
from rules.families import BUNDLES, between, csv_file, events_file, family, sound_file, variant

RATE = synthesis.RATE
FIRST, SENSORS, PAPER = "chewing-default", "chewing-default-emg", "chewing-epochs"
MARKS = {".marks.csv": "--annotations"}


def jaw(rng, seconds, *bouts):
    """Counts at RATE. A bout is (start, end), or (start, end, strength)."""
    chewer, values = synthesis.draw_chewer(rng), np.zeros(round(seconds * RATE))
    chewed = synthesis.chewing(rng, chewer, synthesis.chew_cycles(rng, chewer, 90))
    values += 0.03 * synthesis.noise(rng, 200)[: len(values)]
    for start, end, *strength in bouts:
        room = values[round(start * RATE) : round(end * RATE)]
        room += np.prod(strength) * np.resize(chewed, len(room))
    return 2000 + 100 * values


def _self_test(channels=1):
    signal = jaw(np.random.default_rng(0), 31, (3, 12))[::5].astype(np.float32)
    signal = np.array([signal, np.roll(signal, 1)]) if channels > 1 else signal
    return {"signal": signal, "rate": np.array([20.0]), "start": np.zeros(1), "clock": np.zeros(0)}


def for_movement(activity=None, decision=None):
    steps = {"chewing.waveform": {"kind": "movement"}, "chewing.channels": {"columns": "1"}}
    steps["chewing.activity"] = activity or {}
    return lambda: variant(SENSORS, _self_test(), steps=steps, decision=decision)


MOVEMENT, SCREENING = "chewing-movement", "chewing-screening"
LENIENT = {"character": (0, 0.01), "veto": 0, "ends": 0}
BUNDLES[PAPER] = lambda: variant("chewing-paper", _self_test(), features=lambda f: "_" not in f)
BUNDLES[MOVEMENT] = for_movement()
BUNDLES[SCREENING] = for_movement(activity={"rhythm": 0.7, "section": 10}, decision=LENIENT)
BUNDLES["chewing-brief-episodes"] = lambda: variant(
    FIRST,
    _self_test(),
    steps={"chewing.episodes": {"apart": 8}, "chewing.chews": {"reach": 0.4}},
    decision={"sure_seconds": 9, "company": 12},
)


def wav(values, every=4):
    """At a rate that keeps the file small."""
    return {".wav": sound_file(values[::every], RATE // every)}


def _table(times, values):
    cells = ["" if np.isnan(each) else round(each) for each in values]
    return {".csv": csv_file("time,strain", zip(times, cells, strict=True))}


def rule(bundle=FIRST, *options, halvings=3, **settings):
    return family("chewing", bundle, *options, halvings=halvings, **settings)


@rule()
def too_short(rng, x):
    return wav(jaw(rng, between(7, 13, x), (1, 7)))


@rule(halvings=2)
def too_slow(rng, x):
    return {".wav": sound_file(jaw(rng, 20, (2, 14))[::6], round(between(10, 20, x)))}


@rule()
def flat(rng, x):
    values = jaw(rng, 32, (1, 30))
    values[12 * RATE : round(between(15, 19, x) * RATE)] = 2000
    return wav(values)


@rule()
def brief_stretch(rng, x):
    values = jaw(rng, 36, (1, 35))
    values[round(between(7, 13, x) * RATE) : 20 * RATE] = 2000
    return wav(values)


@rule(halvings=2)
def clipped(rng, x):
    values = jaw(rng, 30, (1, 12, 0.4), (22, 26, 3))
    return wav(np.minimum(values, np.percentile(values[2200:2600], between(95, 70, x))))


@rule(halvings=2)
def mostly_clipped(rng, x):
    return wav(np.clip(jaw(rng, 40, (0, between(12, 28, x), 8)), 1900, 2100))


@rule()
def coarse(rng, x):
    values = np.clip(jaw(rng, 20, (1, 19)) - 2000, -60, 60)
    return wav(np.round(values * between(0.06, 0.25, x)))


@rule()
def short_bout(rng, x):
    return wav(jaw(rng, 28, (2, 14), (20, between(21, 24, x))))


@rule()
def lone_bout(rng, x):
    return wav(jaw(rng, 20, (5, between(7, 13, x))))


@rule("chewing-brief-episodes", halvings=2)
def company(rng, x):
    start = between(24, 32, x)
    return wav(jaw(rng, 42, (1, 15), (start, start + 7)))


@rule(halvings=2)
def pause(rng, x):
    return wav(jaw(rng, 24, (1, 10), (between(10, 13, x), 22)))


@rule("chewing-brief-episodes", halvings=2)
def episodes(rng, x):
    return wav(jaw(rng, 36, (1, 11), (between(16, 23, x), 34)))


@rule(halvings=2)
def faint(rng, x):
    return wav(jaw(rng, 24, (6, 18, 10 ** between(-0.5, -2, x))))


def _mixed(other):
    def make(rng, x):
        moved = 100 * simulate.OTHER_MOVEMENT[other](rng, 30)
        return wav(jaw(rng, 30, (2, 28, 1 - x)) + x * moved)

    return make


for bundle, version in ((FIRST, 1), (MOVEMENT, 2)):
    for other in ("talking", "walking"):
        rule(bundle, halvings=1)(_mixed(other), f"into-{other}-{version}")


@rule(PAPER, features=True, halvings=0, at=(0,))
def every_epoch_feature(rng, x):
    return wav(jaw(rng, 40 + x, (2, 25)), 2)


@rule(PAPER, halvings=2)
def epochs(rng, x):
    return wav(jaw(rng, 75, (0, 28), (75 - 40 * x, 75)), 5)


@rule(halvings=0, at=(0, 0.5, 1))
def other_rates(rng, x):
    rate = (16, 20, 128)[round(2 * x)]
    values = np.interp(np.arange(16 * rate) / rate * RATE, range(1600), jaw(rng, 16, (2, 14)))
    return {".wav": sound_file(values, rate)}


def _timed(rng, seconds=24):
    values = jaw(rng, seconds, (1, seconds - 1))[::5]
    return np.arange(len(values)) / 20 + 100, values


@rule()
def empty_cells(rng, x):
    times, values = _timed(rng)
    values[230 : 230 + round(between(2, 10, x))] = np.nan
    return _table(times, values)


@rule()
def rows_missing(rng, x):
    gone = range(230, 230 + round(between(2, 10, x)))
    return _table(*(np.delete(each, gone) for each in _timed(rng)))


@rule(halvings=0, at=(0, 0.5, 1))
def uneven_times(rng, x):
    times, values = _timed(rng, 14)
    return _table(times + between(0.02, 0.12, x) * np.sin(times), values)


@rule(halvings=0, at=(0, 0.5, 1))
def shared_times(rng, x):
    """Rows repeat, or come in packets that share a time."""
    times, values = _timed(rng, 14)
    if x < 0.3:
        return _table(*(np.repeat(each, 1 + (np.arange(280) % 3 == 0)) for each in (times, values)))
    packet = 2 if x < 0.7 else 5
    return _table(np.repeat(times[::packet], packet), values // 20)


@rule()
def time_runs_back(rng, x):
    times, values = _timed(rng, 14)
    times[140:] -= between(0.5, 1.5, x)
    return _table(times, values)


@rule(halvings=0, at=(0, 1))
def midnight(rng, x):
    times, values = _timed(rng, 26)
    stamps = np.datetime64("2026-03-01T23:58:07") + (times * 1000).round().astype("m8[ms]")
    values[250:270] = np.nan
    return _table([f"{each}{'+02:00' * (x > 0.5)}" for each in stamps], values)


@rule(MOVEMENT)
def dropout_length(rng, x):
    values = jaw(rng, 26, (1, 25))
    values[12 * RATE : round(between(12.5, 13.5, x) * RATE)] = 0
    return wav(values)


@rule(MOVEMENT)
def dropout_past_all(rng, x):
    values = jaw(rng, 16, (1, 15))
    values[[0, 600, 604]] = values.min() - between(0.01, 0.5, x) * np.ptp(values)
    return wav(values)


@rule(MOVEMENT)
def dropout_past_neighbours(rng, x):
    values = jaw(rng, 20, (1, 13, 4)) - 2000
    values[1700] = 0
    values[np.r_[1400:1700, 1701:2000]] += between(20, 200, x)
    return wav(values)


@rule(MOVEMENT, halvings=0, at=(0, 0.5, 1))
def sway(rng, x):
    values = jaw(rng, 36, (0, 10), (13, 23), (26, 36))
    return wav(values + 400 * np.sin(np.arange(len(values)) / RATE * between(1, 3, x) + 1))


@rule(MOVEMENT, halvings=0, at=(0,))
def hum(rng, x):
    return wav(jaw(rng, 20, (2, 14)) + 900 * np.sin(np.arange(2000) * 0.8 * np.pi + 1 + x), 1)


def _jolted(rng, values, size):
    values[-3 * RATE : -RATE] += size * synthesis.talking(rng, 2)
    return wav(values)


@rule(MOVEMENT)
def dwarfed_rhythm(rng, x):
    return _jolted(rng, jaw(rng, 44, (1, 36)), 10 ** between(2.5, 3.8, x))


@rule(MOVEMENT, halvings=2)
def enough_to_judge_the_sensor(rng, x):
    return _jolted(rng, jaw(rng, 40, (1, between(12, 32, x))), 6000)


@rule(SCREENING, halvings=5)
def brief_rhythm(rng, x):
    return wav(jaw(rng, 30, (10, between(14, 22, x))) + 30 * synthesis.noise(rng, 30))


@rule(SCREENING, halvings=5)
def lasting_rhythm(rng, x):
    return wav(jaw(rng, 30, (0, 30)) + between(0, 200, x) * synthesis.noise(rng, 30))


@rule(SCREENING, halvings=2)
def uneven_power(rng, x):
    values = jaw(rng, 30, (10, 22)) - 2000
    values[1000:2200] *= np.exp(np.linspace(between(0, 4, x), 0, 1200))
    return wav(values)


@rule(SCREENING, halvings=0, at=(0, 1))
def end_of_a_section(rng, x):
    values = jaw(rng, 45, (2, 12), (15, 43))
    return wav(values + between(60, 100, x) * synthesis.noise(rng, 45) * (np.arange(4500) > 1400))


def _after_a_tone(rng, size, period):
    """Chewing too noisy to open a section, so that it is found only if the tone opens one."""
    values = jaw(np.random.default_rng(4), 45, (27, 43)) + 65 * synthesis.noise(rng, 45)
    values[:2600] = 2000 + size * np.sin(2 * np.pi * np.arange(2600) / RATE / period)
    return wav(values)


@rule(SCREENING, halvings=2)
def flickering_rhythm(rng, x):
    return _after_a_tone(rng, between(0.7, 4, x), 0.7)


@rule(SCREENING)
def slow_rhythm(rng, x):
    return _after_a_tone(rng, 300, between(1.5, 2.3, x))


@rule(MOVEMENT, halvings=2)
def waveform(rng, x):
    values = jaw(rng, 12, (1, 11)) - 2000
    blend = 10 ** (-2.5 * x) * np.repeat(values, 2) + simulate.raw_emg(rng, values, 2)
    return {".wav": sound_file(blend, 2 * RATE)}


@rule(SENSORS, halvings=0, at=(0, 0.5, 1))
def channels(rng, x):
    """Too few, too slow, and chewing that changes sides."""
    sides = [jaw(rng, 16, bout) for bout in ((1, 9), (8, 15))]
    both = np.column_stack([simulate.raw_emg(rng, each, 2) for each in sides]) + 5000
    files = ((both[:, :1], 2 * RATE), (both[::2], RATE), (both, 2 * RATE))
    return {".wav": sound_file(*files[round(2 * x)])}


def _corrected(name, bouts, **settings):
    def make(rng, x):
        values = jaw(rng, 32, (1, 31))
        values[12 * RATE : 18 * RATE] = 2000
        return wav(values) | {".marks.csv": events_file(bouts(x))}

    rule(flags=MARKS, **settings)(make, name)


_corrected("bout-past-the-end", lambda x: [(2, 15, "chewing", 17), (22, 33 + 2 * x, "chewing")])
_corrected("no-bouts", lambda x: [(2, 3, "bite")] * round(x), halvings=0)
