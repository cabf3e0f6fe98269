import numpy as np
import pytest
from scipy.signal import butter, iirpeak, lfilter, sosfilt

from mepat.assays.swallow.character import (
    Character,
    Likeness,
    colour_points,
    course_points,
    likeness,
    points,
)
from mepat.assays.swallow.vocabulary import FIND, RATE

TIME = np.arange(4 * RATE) / RATE
NOISE = np.random.default_rng(0).normal(size=len(TIME))


def muffled(sound):
    return sosfilt(butter(4, 500, fs=RATE, output="sos"), sound)


def low(sound):
    return sosfilt(butter(4, (200, 350), "band", fs=RATE, output="sos"), sound)


@pytest.mark.parametrize("colour", [np.asarray, muffled])
def test_noise_of_any_colour_has_no_clicks_resonance_or_unevenness(colour):
    sound = Character(colour(NOISE))
    assert sound.kurtosis == pytest.approx(3, abs=0.15)
    assert sound.resonance == pytest.approx(0, abs=0.04)
    assert sound.unevenness_db < FIND().number("uneven_db")


@pytest.mark.parametrize("colour", [np.asarray, muffled])
def test_a_resonance_and_clicks_show_through_any_colour(colour):
    ringing = NOISE + 10 * lfilter(*iirpeak(400, 20, RATE), NOISE)
    assert Character(colour(ringing)).resonance > 0.25
    assert Character(colour(NOISE + 30 * (np.arange(len(TIME)) % 400 == 0))).kurtosis > 12


def test_rise_is_the_time_to_a_tenth_of_the_energy():
    assert Character(NOISE).rise_seconds == pytest.approx(0.4, abs=0.03)
    assert Character(NOISE * np.sqrt(TIME)).rise_seconds == pytest.approx(4 * 0.1**0.5, abs=0.05)


def test_brightening_is_the_ratio_of_two_bands_swings():
    swing = 10 ** (np.sin(2 * np.pi * TIME) * 5 / 20)
    sound = swing * np.sin(2 * np.pi * 220 * TIME) + swing**2 * np.sin(2 * np.pi * 900 * TIME)
    assert Character(sound).brightening == pytest.approx(2, abs=0.1)


def test_each_doubling_of_hiss_costs_a_point_and_muffling_earns_none():
    def hiss_points(amplitude):
        sound = np.sin(2 * np.pi * 280 * TIME) + amplitude * np.sin(2 * np.pi * 1000 * TIME)
        return colour_points(Character(sound), FIND())["hiss"]

    assert [*map(hiss_points, (0.01, 1, 2))] == pytest.approx([0, -1.5, -2.5], abs=0.02)


@pytest.mark.parametrize(("seconds", "cost"), [(0.5, 0), (0.86, 1), (1.4, 2)])
def test_a_slow_swallow_loses_two_points_at_most(seconds, cost):
    sound = Character(NOISE[: round(seconds * RATE)])
    assert course_points(sound, FIND())["length"] == pytest.approx(-cost)


def test_a_swallows_colour_alone_makes_no_swallow():
    ringing = low(lfilter(*iirpeak(280, 20, RATE), NOISE) + 0.1 * NOISE)[500:2500]
    thud = ringing * np.exp(-TIME[:2000] / 0.08)
    assert sum(colour_points(Character(thud), FIND()).values()) == 0
    assert likeness(thud, FIND()) == Likeness.NONE


def test_a_bright_sound_with_a_swallows_course_is_left_to_a_bundle():
    gurgle = np.hanning(2400) * (1.2 + np.sin(2 * np.pi * 12 * TIME[:2400]))
    shrill = sosfilt(butter(2, 1500, "high", fs=RATE, output="sos"), NOISE)[:2400]
    assert likeness(gurgle * shrill, FIND()) == Likeness.BUT_FOR_COLOUR
    assert likeness(gurgle * muffled(NOISE)[:2400], FIND()) == Likeness.FULL


@pytest.mark.parametrize("mark", [np.zeros(900), NOISE[:1], NOISE[:200], np.ones(900), NOISE])
def test_any_mark_has_points(mark):
    assert np.isfinite(points(mark, FIND()))


def test_colour_changes_only_where_bands_move_apart():
    swing = 10 ** (np.sin(2 * np.pi * TIME) * 3 / 20)
    tones = np.sin(2 * np.pi * np.outer((172, 297, 422, 562, 734, 953, 1234, 1594), TIME))
    assert Character(swing * tones.sum(axis=0)).colour_change_db == pytest.approx(0, abs=0.05)
    apart = swing * tones[:4].sum(axis=0) + tones[4:].sum(axis=0) / swing
    assert Character(apart).colour_change_db == pytest.approx(3 / 2**0.5, abs=0.1)


def test_a_bundle_sees_two_points_fewer_in_a_sound_near_to_friction():
    rubbed = NOISE[:2400] * np.exp(np.sin(2 * np.pi * 10 * TIME[:2400]))
    lenient = FIND(friction_db=0, friction_share=0)
    assert points(rubbed, lenient) - points(rubbed, FIND()) == pytest.approx(2)
