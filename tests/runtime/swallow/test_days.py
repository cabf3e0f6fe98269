import numpy as np
import pytest
from scipy.stats import binom

from mepat.assays.swallow import SwallowResult
from mepat.assays.swallow.decision import Rule, drift
from mepat.assays.swallow.vocabulary import DRIFT, LABEL
from mepat.clinic.views.swallow.days import by_day, counted_labels, least_positive
from mepat.readers.days import named_day, stated_day
from mepat_protocol.errors import Refusal

DECISION = LABEL(
    labels=["capsule", "water"],
    scores=["a", "b"],
    least_score=0.55,
    most_distance=2,
    false_rates=[0.1, 0.2],
    false_rate_bounds=[0.3, 0.5],
)


def heard(name, *labels, seconds=600, **values):
    swallows = [{"start": 100.0 * at, "label": label} for at, label in enumerate(labels)]
    return SwallowResult(
        test="swallow", inputs=(name,), swallows=swallows, seconds=seconds, **values
    )


@pytest.mark.parametrize(
    "name",
    [
        "2026-03-14.wav",
        "2025-01-01/rec_2026_03_14 copy 2.wav",
        "REC20260314_081500.wav",
        "20260314081500.wav",
        "2026-03-14T08.15.00.m4a",
        "2026-03-14/morning/007.wav",
        "2026/03/14/a.wav",
        "14.03.2026.wav",
        "03-14-2026.wav",
        "14-3-2026.wav",
        "14 Mar 2026.wav",
        "Memo March 14th, 2026.m4a",
    ],
)
def test_the_date_is_read_from_the_name(name):
    assert str(named_day(name)) == "2026-03-14"


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2026-03-04 00:00:00", "2026-03-04"),
        ("4.3.2026", "2026-03-04"),
        ("Day 10", "10"),
        ("2nd", "2"),
    ],
)
def test_a_stated_day(text, day):
    assert str(stated_day(text)) == day


@pytest.mark.parametrize(
    ("text", "cause"),
    [("03/04/2026", "month first"), ("Monday", "no day"), ("2026-13-40", "no day")],
)
def test_a_day_is_never_guessed(text, cause):
    with pytest.raises(ValueError, match=cause):
        stated_day(text)


@pytest.mark.parametrize("swallows", [0, 1, 3, 20, 600, 50_000])
@pytest.mark.parametrize("bound", [0, 0.01, 0.3, 0.999, 1.0])
def test_a_positive_count_is_the_first_that_chance_rarely_reaches(swallows, bound):
    least = least_positive(swallows, bound)
    assert binom.sf(least - 1, swallows, bound) < 0.05 <= binom.sf(least - 2, swallows, bound)


def test_the_table_by_day():
    rows = by_day(
        [
            heard("2026-02-27 a.wav", "capsule", "capsule"),
            heard("2026-02-27 b.wav", "capsule"),
            SwallowResult(test="swallow", inputs=("2026-03-01.wav",), reason="flat"),
            heard("x.wav", "capsule", "uncertain", *["water"] * 18, day="2026-03-02"),
            heard("2026-03-03.wav"),
            heard("memo.wav", "capsule"),
        ],
        DECISION,
    )
    keys = ("day", "recordings", "refused", "swallows", "like_label", "false_expected", "reading")
    assert [tuple(row[key] for key in keys) for row in rows[:-1]] == [
        ("2026-02-27", 2, 0, 3, 3, 0.3, "positive"),  # 0.3³ = 0.027
        ("2026-02-28", 0, 0, None, None, None, "no data"),
        ("2026-03-01", 0, 1, None, None, None, "no data"),
        ("2026-03-02", 1, 0, 20, 1, 2.0, "not above chance"),
        ("2026-03-03", 1, 0, 0, 0, 0.0, "not above chance"),
    ]
    assert rows[-1]["reading"].startswith("left out: memo.wav: its name holds no date")


def test_a_recording_past_midnight_counts_on_both_days():
    rows = by_day([heard("20260314_235800.wav", "water", "water", "capsule")], DECISION)
    assert [(row["swallows"], row["like_label"]) for row in rows] == [(2, 0), (1, 1)]


def test_recordings_without_dates_or_of_several_people_are_refused():
    with pytest.raises(Refusal, match="YYYY-MM-DD"):
        by_day([heard("memo.wav")], DECISION)
    with pytest.raises(Refusal, match="one person"):
        by_day([heard("2026-01-01.wav", subject=each) for each in "ab"], DECISION)


def test_the_counted_label_is_the_capsule_or_else_each():
    assert counted_labels(["no capsule", "Small Pill", "water"]) == ["Small Pill"]
    assert counted_labels(["thick", "thin"]) == ["thick", "thin"]


def test_close_and_distant_swallows_are_uncertain():
    first = np.array([0.9, 0.45, 0.5, 0.9])
    scores = {"a": first, "b": 1 - first, "distance": np.array([2, 1, 1, 2.1])}
    assert Rule.of(DECISION).apply(scores).index.tolist() == [0, 1, -1, -1]
    assert Rule(("a", "b")).apply(scores).index.tolist() == [0, 1, 0, 0]


def test_drift_is_the_change_of_the_geometric_mean():
    stored = DRIFT(ratio=16, log_sd=0.1, swallows=2)  # three standard errors are 0.3
    assert drift(np.array([12.0, 48]), stored) == {
        "high_to_low_ratio": 24,
        "drift": 0.5,
        "drifted": True,
    }
    assert drift(np.array([20.0, 20]), stored)["drifted"] is False
    assert drift(np.array([]), stored)["drift"] is None


def test_a_copy_counts_once():
    names = ("2026-04-02.wav", "2026-04-02 (1).wav")
    day, copy = by_day([heard(name, "capsule", "water") for name in names], DECISION)
    assert (day["recordings"], day["swallows"]) == (1, 2)
    assert copy["reading"] == "left out: 2026-04-02 (1).wav: it is a copy of 2026-04-02.wav."


def test_recordings_whose_clocks_overlap_are_refused():
    first = heard("20260314_080000.wav", "water")
    with pytest.raises(Refusal, match=r"080000\.wav and .*080500\.wav overlap by 300 s"):
        by_day([first, heard("20260314_080500.wav", "capsule")], DECISION)
    names = ("20260314_0809", "20260314_0001", "20260314_0002", "20260314_0800/a")
    [day] = by_day([first, *(heard(f"{name}.wav") for name in names)], DECISION)
    assert day["recordings"] == 5


def drifted(name, change, *labels, doubt=None, score=0.9):
    result = heard(f"2026-05-01 {name}.wav", *labels, drift=change, drifted=True)
    for swallow in result.swallows:
        swallow.update(score=score, doubt=doubt)
    return result


CAPSULES, WATER, UNLIKE = ["capsule"] * 6, ["water"] * 2, "unlike the calibration"


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ([drifted("a", 0.7, *CAPSULES)], (0.7, 0, "positive")),
        ([drifted("a", 2.22, *CAPSULES)], (2.22, 6, UNLIKE)),
        ([drifted("a", -0.7, *WATER)], (-0.7, 2, UNLIKE)),
        ([drifted("a", None, "uncertain", doubt=UNLIKE)], (None, 0, UNLIKE)),
        ([drifted("a", 2.22, *CAPSULES, score=None)], (None, 0, "positive")),  # by a person's word
        ([drifted("a", 0, *CAPSULES), drifted("b", 15, *WATER)], (1, 2, "positive")),
        ([drifted("a", 0, *WATER), drifted("b", 7, "capsule")], (1, 1, "not above chance")),
        ([drifted("a", 0, *CAPSULES[:2]), drifted("b", 7, "capsule")], (1, 1, UNLIKE)),
    ],
)
def test_no_reading_rests_on_sounds_unlike_the_calibration(results, expected):
    [row] = by_day(results, DECISION)
    assert (row["drift"], row["far_drifted"], row["reading"]) == expected
