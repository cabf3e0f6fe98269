"""Rhythm, bouts, chews, episodes and days, on signals whose answer is known."""

from datetime import datetime, timedelta, timezone

import numpy as np
import pytest
from scipy.signal import find_peaks

from mepat.assays.chewing import ChewingResult, episodes, recording, rhythm
from mepat.assays.chewing.baseline import without_baseline
from mepat.assays.chewing.bouts import check_clear, covered, frame_bouts, mostly_covered
from mepat.assays.chewing.chews import chew_times, separate_peaks
from mepat.assays.chewing.pipeline import COUNTING, recording_to_count
from mepat.assays.chewing.recording import Recording, record_of
from mepat.assays.chewing.second_look import Section, second_look
from mepat.assays.chewing.vocabulary import (
    ACTIVITY,
    BASELINE,
    BOUTS,
    CHEWS,
    FIRST_BOUTS,
    RESAMPLE,
    RHYTHM,
    USABLE,
)
from mepat.clinic.views.chewing.days import by_day
from mepat.readers.signals import Signal
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal


def chewing(seconds, bouts, hertz=1.25):
    """At 20 Hz: a cycle that starts with each bout, in faint noise."""
    times = np.arange(seconds * 20) / 20
    values = np.random.default_rng(0).normal(0, 0.01, len(times))
    for start, end in bouts:
        inside = (times >= start) & (times < end)
        values[inside] += np.sin(2 * np.pi * hertz * (times[inside] - start))
    return values


def test_the_rhythm_of_a_sine():
    found = rhythm.frame_features(chewing(300, [(0, 300)]), 20, 10, RHYTHM())
    expected = {"period": np.log2(0.8), "period_around": np.log2(0.8), "kurtosis": 1.5}
    expected |= {"rhythm_mid": 1, "trough_long": -1, "echo_back": 1, "likeness": 1, "jitter": -2}
    expected |= {"skewness": 0, "size_wide": 0, "pause_depth": 0, "steadiness_4": 1}
    expected |= {"half_cycle": -1, "lopsidedness": 0, "repetition": 1}
    expected |= {"quiet": 0, "clutter": 0, "undertone": np.log10(1e-4 + 0.01**2 / 16 / 0.45)}
    assert {name: found[name][300] for name in expected} == pytest.approx(expected, abs=0.03)


def test_a_stride_is_an_undertone():
    """A mean over one step leaves 2/π of a wave at half its rate."""
    values = chewing(300, [(0, 300)], 2) + 0.08 * chewing(300, [(0, 300)], 1)
    passed = np.exp(-2 * (np.pi * 0.04 * np.array([1, 2])) ** 2) * [0.08, 1]
    expected = np.log10((2 / np.pi * passed[0]) ** 2 / (passed**2).sum() + 1e-4)
    found = rhythm.frame_features(values, 20, 10, RHYTHM())["undertone"]
    assert found[300] == pytest.approx(expected, abs=0.05)


def test_features_ignore_gain_offset_and_sign():
    values = chewing(100, [(20, 40), (45, 70)])
    waves = (without_baseline(each, 20, BASELINE()) for each in (values, 2000 - 70 * values))
    one, other = (rhythm.frame_features(each, 20, 10, RHYTHM()) for each in waves)
    for name in rhythm.NAMES:
        np.testing.assert_allclose(one[name], other[name], atol=1e-6, err_msg=name)


def test_blocks_leave_no_seams(monkeypatch):
    recipe = Recipe((USABLE(), RESAMPLE(), BASELINE(), ACTIVITY(), RHYTHM()), rhythm.NAMES)
    record = record_of(Signal(chewing(1500, [(at, at + 20) for at in range(5, 1480, 29)]), 20))
    whole = Recording.of(record, recipe).features()
    monkeypatch.setattr(recording, "BLOCK_FRAMES", 700)
    np.testing.assert_allclose(Recording.of(record, recipe).features(), whole, atol=1e-6)


def decided(*runs, step=FIRST_BOUTS, which=0):
    """Bouts in seconds, from runs of (start, end, character) with an edge score of 1."""
    edges, character = np.zeros((2, 400))
    for start, end, value in runs:
        frames = slice(round(2 * start), round(2 * end))
        edges[frames], character[frames] = 1, value
    return (frame_bouts(edges, character, 20, 10, step(threshold=0.5))[which] / 20).tolist()


@pytest.mark.parametrize(
    ("runs", "bouts"),
    [
        ([(10, 20, 1), (20.5, 30, 1), (31, 40, 1)], [[10, 30], [31, 40]]),
        ([(10, 11.5, 1), (15, 20, 1)], [[15, 20]]),
        ([(10, 60, 0.1)], []),
        ([(10, 20, 0.5)], []),
        ([(10, 20, 0.5), (35, 40, 0.95), (65, 75, 0.5)], [[10, 20], [35, 40]]),
    ],
    ids=["short pause", "short bout", "not chewing", "likely, alone", "likely, in company"],
)
def test_the_decision(runs, bouts):
    assert decided(*runs) == bouts


@pytest.mark.parametrize(
    ("runs", "bouts", "unclear"),
    [
        ([(10, 20, 0.99), (25, 35, 0.99), (40, 120, 0.4), (125, 135, 0.99)], 4, 0),
        ([(5, 8, 0.3), (10, 20, 0.99), (25, 35, 0.99), (40, 50, 0.99), (55, 99, 0.3)], 3, 0),
        ([(10, 20, 0.95), (25, 35, 0.3), (40, 50, 0.6)], 0, 0),
        ([(10, 100, 0.88)], 0, 0),
        ([(10, 20, 0.88), (25, 35, 0.88)], 2, 0),
        ([(10, 30, 0.6), (35, 60, 0.6), (65, 90, 0.3)], 0, 2),
    ],
    ids=["poor within", "poor at the ends", "one sure flight", "no pause", "a pause", "unclear"],
)
def test_a_company_is_weighed_as_a_whole(runs, bouts, unclear):
    assert [len(decided(*runs, step=BOUTS, which=each)) for each in (0, 1)] == [bouts, unclear]


def test_unclear_rhythm_is_refused_unless_the_chewing_dwarfs_it():
    unclear = np.array([[500.0, 550]])
    check_clear(np.array([[0, 200]]), unclear, 600, BOUTS())
    with pytest.raises(Refusal, match="unclear rhythm: 50 s of the recording, starting at 500 s"):
        check_clear(np.array([[0, 199]]), unclear, 600, BOUTS())


def test_a_day_may_hold_more_unclear_rhythm():
    """A tenth of the time past its first hour."""
    unclear, none = np.array([[500.0, 2500]]), np.empty((0, 2))
    check_clear(none, unclear, 3600 + 20_001, BOUTS())
    with pytest.raises(Refusal, match="unclear rhythm"):
        check_clear(none, unclear, 3600 + 19_999, BOUTS())


@pytest.mark.parametrize(("seconds", "rest", "unclear"), [(20, 4, 1), (20, 8, 0), (50, 4, 0)])
def test_a_lone_run_is_unclear_if_it_fills_a_short_section(seconds, rest, unclear):
    edges = np.pad(np.ones(2 * seconds), rest)
    assert len(frame_bouts(edges, 0.7 * edges, 20, 10, BOUTS())[1]) == unclear


def looked_again(values, character):
    """The bouts and unclear runs, where a run of this character precedes three sure ones."""
    edges, scores = np.zeros((2, 240))
    for start, end, value in [(5, 55, character), (60, 75, 1), (80, 95, 1), (100, 115, 1)]:
        edges[2 * start : 2 * end], scores[2 * start : 2 * end] = 1, value
    step = BOUTS(threshold=0.5)
    first = frame_bouts(edges, scores, 20, 10, step)
    found = second_look(Section(values, edges, scores, 20, 10), *first, step)
    return [(each[:, 0] / 20).tolist() for each in found]


@pytest.mark.parametrize(
    ("hertz", "size", "character", "expected"),
    [
        (1.25, 1, 0.3, [[5, 60, 80, 100], []]),
        (1.25, 1, 0.05, [[60, 80, 100], [5]]),
        (1.6, 1, 0.3, [[60, 80, 100], []]),
        (1.25, 2.2, 0.3, [[60, 80, 100], []]),
    ],
    ids=["a long mouthful", "the same, or a walk", "another pace", "another size"],
)
def test_a_run_like_the_meals_bouts_is_not_lost(hertz, size, character, expected):
    meal = chewing(120, [(60, 75), (80, 95), (100, 115)])
    assert looked_again(meal + size * chewing(120, [(5, 55)], hertz), character) == expected


@pytest.mark.parametrize(("hertz", "unclear"), [(0.48, [5]), (0.62, [])], ids=["swell", "stride"])
def test_rhythm_that_a_swell_could_hide_is_unclear(hertz, unclear):
    values = chewing(120, [(60, 75), (80, 95), (100, 115)]) + chewing(120, [(5, 55)], 1.8)
    assert looked_again(values + 0.3 * chewing(120, [(0, 120)], hertz), 0)[1] == unclear


@pytest.mark.parametrize(("sway", "removed"), [(0.9, False), (1.1, True)])
def test_without_a_bundle_a_sway_is_removed_if_it_outweighs_the_rest(sway, removed):
    values = chewing(100, [(0, 100)]) + sway * chewing(100, [(0, 100)], 0.1)
    recipe = recording_to_count(record_of(Signal(values, 20))).recipe
    assert (BASELINE.name in recipe) == removed


def test_walking_that_runs_into_a_bout_is_cut_off():
    [[start, end]] = decided((10, 60, 0), (60, 80, 1))
    assert (start, end) == (pytest.approx(60, abs=2), 80)


def test_the_half_rule():
    bouts, windows = np.array([[2, 4.5], [8, 12.4]]), np.array([[0, 5], [5, 10], [10, 15], [0, 15]])
    assert covered(bouts, windows) == pytest.approx([2.5, 2, 2.4, 6.9])
    assert mostly_covered(bouts, windows).tolist() == [True, False, False, False]


@pytest.mark.parametrize("seed", range(5))
def test_separate_peaks_agree_with_scipy(seed):
    wave, apart = np.random.default_rng(seed).normal(size=500), 1.5 + 2.5 * seed
    np.testing.assert_array_equal(
        separate_peaks(wave, apart), find_peaks(wave, 0, distance=apart)[0]
    )


@pytest.mark.parametrize("hertz", [0.7, 1, 1.5, 2, 2.5])
@pytest.mark.parametrize("harmonic", [0, 0.9])
def test_one_chew_a_cycle(hertz, harmonic):
    bout = [(5, 35)]
    values = chewing(40, bout, hertz) + harmonic * chewing(40, bout, 2 * hertz)
    [times] = chew_times(values, 20, np.array(bout), CHEWS())
    assert len(times) == pytest.approx(30 * hertz, abs=1)
    assert np.median(np.diff(times)) == pytest.approx(1 / hertz, abs=0.05)


BOUT_TIMES = np.array([(20.0, 28), (32, 48), (70, 78), (500, 516)])


def summary(clock=None):
    values = chewing(600, BOUT_TIMES)
    values[55 * 20 : 60 * 20] = np.nan
    made = Recording.of(record_of(Signal(values, 20, 0, clock)), COUNTING)
    return episodes.summary(made, BOUT_TIMES)


def test_episodes_and_pauses():
    found = summary()
    assert [each["chews"] for each in found["bouts"]] == [10, 20, 10, 20]
    assert found["episodes"][0] == {
        **{"start": 20, "end": 78, "chews": 40, "chewing_seconds": 32, "chewing_rate": 1.25},
        **{"bouts": 3, "pauses": 2, "pause_seconds": 4 + 22 - 5},
    }
    assert (len(found["episodes"]), found["chews"], found["pauses"]) == (2, 60, 2)
    assert (found["recorded_seconds"], found["no_data_seconds"]) == (595, 5)


def test_days_end_at_the_local_midnight_and_add_up():
    found = summary(datetime(2024, 5, 31, 23, 55, tzinfo=timezone(timedelta(hours=-6))))
    days = [(each["day"], each["chews"], each["recorded_seconds"]) for each in found["days"]]
    assert days == [("2024-05-31", 40, 295), ("2024-06-01", 20, 300)]
    earlier = summary(datetime(2024, 5, 31, 23, 45, tzinfo=timezone(timedelta(hours=-6))))
    earlier["bouts"] = earlier["bouts"][1:]
    results = [
        each | {"subject": who, "inputs": [name]}
        for each, who, name in zip((found, earlier, found, found), "aaab", "wxyz", strict=True)
    ]
    rows = by_day([ChewingResult(test="chewing", **each) for each in results])
    assert [row["chews"] for row in rows] == [100, 20, 40, 20]
    assert [row["copies_left_out"] for row in rows] == ["y", "y", None, None]
    assert {row["timezone"] for row in rows} == {"UTC-06:00"}


def test_one_persons_overlapping_recordings_are_not_added():
    starts = {"x": "2024-05-31T23:58:00-06:00", "y": "2024-06-01T06:03:00Z"}
    results = [
        summary(datetime.fromisoformat(start)) | {"subject": "a", "inputs": [name]}
        for name, start in starts.items()
    ]
    with pytest.raises(Refusal, match="x and y overlap by 300 s"):
        by_day([ChewingResult(test="chewing", **each) for each in results])


def test_a_day_with_no_data_is_not_a_day_of_fasting():
    values = np.full(2 * 86_400 * 20 + 1200, np.nan)
    values[:1200] = values[-1200:] = chewing(60, [])
    made = Recording.of(record_of(Signal(values, 20)), COUNTING)
    days = episodes.summary(made, np.empty((0, 2)))["days"]
    assert [each["chews"] for each in days] == [0, None, 0]
