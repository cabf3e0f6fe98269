"""Coded meals on both sides of each rule of the meal test and of the reading of annotations."""

import numpy as np

from mepat.readers.annotations import Annotations
from mepat_calibrations.chewing import synthesis
from mepat_calibrations.meal.simulate import jaw_signal
from rules.chewing import RATE, jaw, wav
from rules.families import BUNDLES, between, events_file, family, variant

CODED, SENSED = "meal-events", "meal-sensor"
MARKS = {".marks.csv": "--annotations"}


def mouthfuls(rng, count=5, start=2):
    """Rows of bite, bout and swallow, about 13 s to a mouthful."""
    rows = []
    for _ in range(count):
        end = round(start + rng.uniform(6, 9), 2)
        rows += [(start, start + 1, "bite"), (start + 1, end, "chewing", rng.integers(7, 13))]
        rows += [(end + 0.5 + n, end + 1.2 + n, "swallow") for n in range(rng.integers(1, 3))]
        start = round(end + rng.uniform(3, 7), 2)
    return rows


def _signal(rng, rows):
    bites, bouts, swallows = (
        np.array([row[:2] for row in rows if row[2] == kind])
        for kind in ("bite", "chewing", "swallow")
    )
    chews = np.array([row[3] for row in rows if row[2] == "chewing"], float)
    events = Annotations(bites, bouts, chews, swallows)
    values = jaw_signal(rng, synthesis.draw_chewer(rng), events).astype(float)
    return values, {"bites": bites, "bouts": bouts, "chews": chews, "swallows": swallows}


def _self_test():
    rng = np.random.default_rng(0)
    values, events = _signal(rng, mouthfuls(rng))
    return events | {"signal": values[::4].astype(np.int16), "rate": np.array([RATE / 4])}


BUNDLES[CODED] = lambda: variant("meal-default", features=bool)
BUNDLES[SENSED] = lambda: variant("meal-paper", _self_test(), features=bool, cascade="meal-default")


def coded(bundle="meal-default", *options, halvings=3, **settings):
    """For a function that gives a meal's rows."""

    def register(rows, name=None):
        add = family("meal", bundle, *options, halvings=halvings, **settings)
        name = name or rows.__name__.replace("_", "-")
        add(lambda rng, x: {".csv": events_file(rows(rng, x))}, name)

    return register


def _with(name, more, bundle="meal-default", **settings):
    """A plain meal, and further rows from 80 s on."""
    coded(bundle, **settings)(lambda rng, x: mouthfuls(rng) + more(x), name)


def _chews(starts, length=0):
    return [(80 + each, 80 + each + length, "chew") for each in starts]


@coded(CODED, features=True, halvings=0, at=(0,))
def every_event_feature(rng, x):
    return [*mouthfuls(rng), (80, 90 + x, "chewing", 9), (83, 84, "swallow"), (86, 87, "bite")]


@coded(halvings=0, at=(0, 0.22, 0.25, 0.95, 1))
def few_or_many(rng, x):
    return mouthfuls(rng, round(1 + 130 * x**3))


@coded("meal-default", "--mass", "80", halvings=2)
def two_meals(rng, x):
    return mouthfuls(rng) + mouthfuls(rng, 4, between(800, 1150, x))


@coded()
def swallows_between_meals(rng, x):
    later = between(100, 160, x)
    return [*mouthfuls(rng), (later, later + 1, "swallow"), (2000, 2001, "swallow")]


@coded(halvings=0, at=(0, 0.35, 0.65, 1))
def kinds_missing(rng, x):
    kind = ("bite", "chewing", "swallow", "none")[round(3 * x)]
    return [row[: 3 if kind == "none" else 4] for row in mouthfuls(rng) if row[2] != kind]


@coded(halvings=0)
def points(rng, x):
    return [(row[0], row[0], "bite") if row[2] == "bite" else row for row in mouthfuls(rng)]


@coded(halvings=4)
def another_unit_of_time(rng, x):
    factor = 10 ** between(-1, 1.3, x)
    return [(row[0] * factor, row[1] * factor, *row[2:]) for row in mouthfuls(rng)]


def _uncounted(name, low, high, stretched):
    def rows(rng, x):
        size = low * (high / low) ** x
        return [stretched(n, size) for n in range(9)]

    coded(halvings=4)(rows, name)


_uncounted("long-bouts", 60, 240, lambda n, size: (300 * n, 300 * n + size, "chewing"))
_uncounted("long-bites", 30, 90, lambda n, size: (95 * n, 95 * n + size, "bite"))
_uncounted("bites-apart", 0.7, 200, lambda n, size: (size * n, size * n, "bite"))
_uncounted("long-swallows", 5, 20, lambda n, size: (30 * n, 30 * n + size, "swallow"))
_uncounted("swallows-apart", 0.2, 1, lambda n, size: (size * n, size * n, "swallow"))
_uncounted("brief-swallows", 0.01, 0.1, lambda n, size: (2 * n, 2 * n + size, "swallow"))
_with(
    "single-chews-apart",
    lambda x: _chews(np.r_[0:4, 4 + 2 * x + np.arange(4)]),
    halvings=0,
    at=(0.45, 0.55),
)
_with("single-chews-pace", lambda x: _chews(np.arange(8) * 0.15 * 50**x), at=(0.5,))
_with("single-chews-length", lambda x: _chews(np.arange(6) * 2, between(0.7, 1.7, x)))
_with("one-long-chew", lambda x: _chews(range(5), 0.8) + _chews([6], between(1.8, 3, x)))
_with(
    "chews-in-a-bout",
    lambda x: [(80, 86, "chewing"), *_chews(np.arange(9) * 0.8 + 0.2 + x), (88, 88.5, "swallow")],
    halvings=0,
)
_with("bouts-overlap", lambda x: [(80, 90, "chewing", 9), (89 - 8 * x, 99, "chewing", 12)])
_with("events-twice", lambda x: [(80, 81 + round(x), "bite"), (80, 81, "Bite 2")], halvings=0)
_with("other-labels", lambda x: [(80, 81, "chewng" if x > 0.5 else "talk")], halvings=0)


def sensed(bundle=SENSED, halvings=3, **settings):
    """For a function that alters a meal's signal in place, and may give further rows."""

    def register(alter):
        def make(rng, x):
            rows = mouthfuls(rng, 4)
            values = _signal(rng, rows)[0]
            rows += alter(values, x) or []
            return wav(values) | {".marks.csv": events_file(rows)}

        add = family("meal", bundle, flags=MARKS, halvings=halvings, **settings)
        add(make, alter.__name__.replace("_", "-"))

    return register


@sensed(features=True, halvings=0, at=(0.3, 0.7))
def every_sensor_feature(values, x):
    return [(0.2, between(0.9, 1.5, x), "chewing", 1)]


@sensed()
def flat_in_a_bout(values, x):
    values[4 * RATE : round(between(5, 7, x) * RATE)] = 2000


@sensed()
def clipped_in_a_bout(values, x):
    bout = values[3 * RATE : 9 * RATE]
    bout.clip(max=np.percentile(bout, between(80, 30, x)), out=bout)
    values[9 * RATE : 12 * RATE].clip(max=bout.max(), out=values[9 * RATE : 12 * RATE])


@sensed()
def clipped_below(values, x):
    values.clip(min=np.percentile(values[3 * RATE : 9 * RATE], between(20, 70, x)), out=values)


@sensed()
def bout_past_the_end(values, x):
    end = len(values) / RATE
    return [(end - between(5, 1, x), end + between(1, 5, x), "chewing", 7)]


@sensed("meal-default", halvings=4)
def counted_by_the_recording(values, x):
    values[-round(between(1, 7, x) * RATE) :] = 2000
    values[-6 * RATE :] = 2000
    return [(len(values) / RATE - 12, len(values) / RATE - 6 + x, "chewing")]


def detected(*options, halvings=2, **settings):
    return family("meal", "meal-default-detector", *options, halvings=halvings, **settings)


@detected("--mass", "40")
def episode_with_no_data(rng, x):
    values = jaw(rng, 170, *((start, start + 14) for start in range(1, 160, 22)))
    values[60 * RATE : round(between(65, 73, x) * RATE)] = 2000
    return wav(values, 5)


@detected(halvings=0)
def no_eating(rng, x):
    return wav(jaw(rng, 20 + x))


@detected(flags=MARKS, halvings=0)
def corrected_episode(rng, x):
    rows = [*mouthfuls(rng, 3), (50, 58 + x, "chewing")]
    return wav(jaw(rng, 62, (1, 60))) | {".marks.csv": events_file(rows)}
