"""Times in frames, milliseconds or minutes are refused, however the meal was coded."""

import numpy as np
import pandas as pd
import pytest

from mepat import InMemory, Refusal
from mepat.readers.annotations import read_annotations
from mepat_calibrations.meal.eaters import generate_meals

CODINGS = ("counted", "bouts", "single chews", "bites", "bite points", "swallows", "uncounted")


def table(events, coding):
    bites, swallows = (
        [(*s, kind, None) for s in getattr(events, f"{kind}s")] for kind in ("bite", "swallow")
    )
    counted = [(*span, "chewing", n) for span, n in zip(events.bouts, events.chews, strict=True)]
    bouts = [(*row[:3], None) for row in counted]
    chews = [t for a, b, _, n in counted for t in np.linspace(a, b, int(n), endpoint=False)]
    rows = {
        "counted": bites + counted + swallows,
        "uncounted": bites + bouts + swallows,
        "bouts": bouts,
        "single chews": [(t, t, "chew", None) for t in chews],
        "bites": bites,
        "bite points": [(start, start, "bite", None) for start, *_ in bites],
        "swallows": swallows,
    }
    return pd.DataFrame(rows[coding], columns=["start", "end", "label", "chews"])


def refusal(frame, factor):
    scaled = frame.assign(start=frame.start * factor, end=frame.end * factor)
    try:
        read_annotations(InMemory(scaled))
    except Refusal as refused:
        return refused
    return None


@pytest.mark.parametrize("coding", CODINGS)
def test_only_seconds_pass(coding):
    for meal in generate_meals(3, people=6, meals=1, size=25):
        frame = table(meal.events, coding)
        assert refusal(frame, 1) is None
        assert refusal(frame, 2.5) is None  # a very slow eater
        for factor, unit in ((25, "frames"), (1000, "milliseconds"), (1 / 60, "minutes")):
            refused = refusal(frame, factor)
            assert refused.code == "implausible-times"
            assert unit in refused.cause


@pytest.mark.parametrize(("pace", "share"), [(0.9, 1), (1.5, 0.2), (1.5, 0.5), (2, 0.3), (2.6, 1)])
def test_single_chews_with_a_length_pass(pace, share):
    rng = np.random.default_rng(0)
    cycles = rng.lognormal(0, 0.15, 200) / pace
    starts = np.cumsum(cycles + 4 * (np.arange(200) % 15 == 14)) - cycles
    frame = pd.DataFrame({"start": starts, "end": starts + share * cycles, "label": "chew"})
    assert refusal(frame, 1) is None


def test_the_refusal_says_what_the_times_would_mean():
    frame = pd.DataFrame({"start": [0], "end": [20], "label": "chewing", "chews": 29})
    assert "87 chews a second" in refusal(frame, 1 / 60).cause
    assert "one chew in 17 s" in refusal(frame, 25).cause


def test_real_bites_pass_in_seconds_alone(data):
    paths = sorted((data / "meal-bites").glob("s[0-9]*.csv"))
    assert len(paths) >= 10
    for path in paths:
        frame = pd.DataFrame(read_annotations(path).bites, columns=["start", "end"])
        for factor in (25, 1 / 60):
            assert refusal(frame.assign(label="bite"), factor).code == "implausible-times"
