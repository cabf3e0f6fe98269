from statistics import mean, stdev, variance

import numpy as np
import pytest

from mepat.assays.meal.microstructure import BITE, CHEW, PAUSE, SWALLOW, microstructure
from mepat.assays.meal.sensor import SENSOR
from mepat_calibrations.meal.eaters import generate_meals

BITES = np.array([(0, 1), (10, 11), (30, 31)], float)
BOUTS = np.array([(1, 7), (11, 19), (31, 41)], float)
CHEWS = np.array([9, 8, 20], float)
SWALLOWS = np.array([(7, 8), (20, 21), (24, 25), (41, 42)], float)
NONE = np.empty((0, 2))
ISF = [1 / 13, 1 / 4, 1 / 17]

# The meal takes 42 s. Its pauses are 2, 1, 3 and 5 s, which leaves 31 s of eating.
ON_PAPER = {
    "total_bite": 3,
    "avg_biteRate_Teating": 3 / 31,
    "avg_biteRate_Tmeal": 3 / 42,
    "avg_IBF": 0.075,
    "sd_IBF": 0.00125**0.5,
    "var_IBF": 0.00125,
    "chews_seq": 3,
    "total_chews": 37,
    "total_chews_du": 24,
    "chewRate_Tchewing": 37 / 24,
    "avg_chewRate_Teating": 37 / 31,
    "avg_chewRate_Tmeal": 37 / 42,
    "avg_chews_perSeq": 37 / 3,
    "sd_chews_perSeq": (133 / 3) ** 0.5,
    "var_chews_perSeq": 133 / 3,
    "avg_chews_du_perSeq": 8,
    "sd_chews_du_perSeq": 2,
    "var_chews_du_perSeq": 4,
    "avg_chewRate_perSeq": 1.5,
    "sd_chewRate_perSeq": 0.5,
    "var_chewRate_perSeq": 0.25,
    "total_swallow": 4,
    "avg_swlRate_Teating": 4 / 31,
    "avg_swlRate_Tmeal": 4 / 42,
    "avg_ISF": mean(ISF),
    "sd_ISF": stdev(ISF),
    "var_ISF": variance(ISF),
    "avg_swl_bite": 1.5,
    "sd_swl_bite": 0.5**0.5,
    "var_swl_bite": 0.5,
    "total_pause_du": 11,
    "avg_pause_du": 2.75,
    "sd_pause_du": (8.75 / 3) ** 0.5,
    "var_pause_du": 8.75 / 3,
}


def test_the_papers_numbers_of_features():
    assert [len(set(group)) for group in (BITE, CHEW, SWALLOW, PAUSE, SENSOR)] == [6, 15, 9, 4, 23]


def test_a_meal_worked_out_on_paper():
    assert microstructure(BITES, BOUTS, CHEWS, SWALLOWS) == pytest.approx(ON_PAPER)


def test_what_was_not_coded_is_absent_and_not_zero():
    assert set(microstructure(BITES, NONE, CHEWS[:0], NONE)) == {*BITE, *PAUSE}
    assert "avg_swl_bite" not in microstructure(NONE, BOUTS, CHEWS, SWALLOWS)
    uncounted = microstructure(NONE, BOUTS, np.array([9, np.nan, 20]), NONE)
    assert set(uncounted) == {"chews_seq", *PAUSE, *(name for name in CHEW if "_du" in name)}


def test_points_give_no_eating_time():
    found = microstructure(BITES[:, [0, 0]] + 0.1, NONE, CHEWS[:0], NONE)
    assert found["avg_biteRate_Tmeal"] == pytest.approx(0.1)
    assert "avg_biteRate_Teating" not in found


def test_a_swallow_during_chewing_makes_no_pause():
    found = microstructure(NONE, BOUTS, CHEWS, np.array([(2.0, 3.0)]))
    assert (found["total_pause_du"], found["avg_pause_du"]) == (16, 8)


@pytest.mark.parametrize("seed", range(5))
def test_the_clock_changes_nothing(seed):
    events = generate_meals(seed, people=1, meals=1)[0].events
    here, there = (
        microstructure(each.bites, each.bouts, each.chews, each.swallows)
        for each in (events, events.since(-1.7e9))
    )
    assert there == pytest.approx(here, rel=1e-5)
