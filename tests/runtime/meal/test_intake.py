"""The outcomes that papers report, chews from the recording, and a day's meals."""

from pathlib import Path

import pandas as pd
import pytest

import mepat

SUITE = Path(__file__).parents[3] / "spec/conformance"
MEAL, SOUND = SUITE / "inputs/meal.csv", SUITE / "inputs/meal.wav"
CRACKER = pd.DataFrame(
    [
        (10, 11, "bite", None),
        (11, 25, "chewing", 20),
        (25, 26, "swallow", None),
        (27, 28, "bite", None),
        (28, 38, "chewing", 16),
        (38, 39, "swallow", None),
        (49, 50, "swallow", None),
    ],
    columns=["start", "end", "label", "chews"],
)


@pytest.fixture(scope="module")
def test():
    return mepat.load(SUITE / "valid/meal-default.mepat.xml")


def later(frame, seconds):
    return frame.assign(start=frame.start + seconds, end=frame.end + seconds)


@pytest.fixture(scope="module")
def meals():
    whole = pd.read_csv(MEAL)
    return [whole, later(whole[:19], 4 * 3600), later(whole[:13], 10 * 3600)]


def test_a_cracker_gives_the_numbers_worked_out_by_hand():
    [found] = mepat.measure("meal", CRACKER, mass=3)
    assert (found.bites, found.chews, found.swallows, found.duration_seconds) == (2, 36, 3, 40)
    assert (found.eating_rate, found.bite_size) == (4.5, 1.5)
    assert (found.chews_per_bite, found.chews_per_gram, found.mass_from) == (18, 12, "weighed")


def test_what_was_not_coded_or_weighed_is_absent():
    [found] = mepat.measure("meal", CRACKER[CRACKER.label == "bite"])
    assert (found.bites, found.duration_seconds) == (2, 18)
    assert {found.chews, found.swallows, found.eating_rate, found.chews_per_bite} == {None}


def test_a_bundles_estimate_and_its_interval_stand_in_for_a_weighed_mass(test):
    [found], [weighed] = test.run(MEAL), test.run(MEAL, mass=90)
    minutes = found.duration_seconds / 60
    assert found.mass_from == "estimated"
    assert found.eating_rate == pytest.approx(found.mass / minutes, abs=1e-3)
    assert found.bite_size_high == pytest.approx(found.mass_high / 9, abs=1e-3)
    assert found.chews_per_gram_low == pytest.approx(139 / found.mass_high, abs=1e-3)
    assert (weighed.mass, weighed.bite_size, weighed.bite_size_low) == (found.mass, 10, None)


def test_the_outcomes_reach_the_table_the_comparison_and_the_report(test, tmp_path):
    results = [
        mepat.measure("meal", CRACKER, mass=grams, subject="P", visit=visit)[0]
        for visit, grams in (("before", 3), ("after", 6))
    ]
    mepat.export_table(tmp_path / "visits.csv", results)
    compared = mepat.compare(tmp_path / "visits.csv", visits=["before", "after"]).as_dict()
    assert compared["quantities"]["eating_rate"]["patients"][0]["change"] == 4.5
    html = test.report(MEAL, mass=90).html
    assert "9 bites, 139 chews, 11 swallows in 2.4 min" in html
    assert "10.0 g a bite" in html


def test_chews_are_counted_from_the_recording_where_the_coder_gave_none(test):
    whole = pd.read_csv(MEAL)
    bare = whole.assign(chews=None)
    [counted] = mepat.measure("meal", SOUND, annotations=bare)
    assert counted.chews == mepat.measure("chewing", SOUND, annotations=bare)[0].features["chews"]
    assert counted.chews == counted.features["total_chews"] == pytest.approx(139, rel=0.08)
    assert counted.chews_from == "recording"
    bare.loc[1, "chews"] = 40
    [mixed] = test.run(SOUND, annotations=bare)
    assert mixed.chews == pytest.approx(counted.chews + 40 - 23, abs=2)
    assert mixed.chews_from == "coder and recording"


def test_a_days_annotations_give_each_meal_as_it_would_be_alone(test, meals):
    found, alone = test.run(pd.concat(meals)), test.run(meals)
    assert [each.episode for each in found] == [1, 2, 3]
    assert [each.start for each in found] == [round(each.start.min(), 3) for each in meals]
    for name in ("mass", "duration_seconds", "swallows", "chews"):
        assert [each[name] for each in found] == [each[name] for each in alone]
    [one] = mepat.measure("meal", pd.concat(meals), meal_gap=600)
    assert one.bites == sum(each.bites for each in alone)


def test_swallows_of_saliva_do_not_join_the_meals(meals):
    times = list(range(600, 14_000, 120))
    saliva = pd.DataFrame({"start": times, "end": times, "label": "swallow"})
    found = mepat.measure("meal", pd.concat([*meals, saliva]))
    assert [each.swallows for each in found] == [sum(m.label == "swallow") for m in meals]
    assert found[0].note == f"swallows between meals left out: {len(times)}"


def test_one_weighed_mass_is_not_given_to_each_of_several_meals(meals):
    found = mepat.measure("meal", pd.concat(meals), mass=900)
    assert [each.eating_rate for each in found] == [None] * 3
    assert "weighed mass is not used" in found[0].note


def test_dated_meals_have_their_own_dates(meals):
    day, origin = pd.concat(meals), pd.Timestamp("2024-03-01 19:00")
    dated = {k: (origin + pd.to_timedelta(day[k], "s")).astype(str) for k in ("start", "end")}
    found = mepat.measure("meal", day.assign(**dated))
    assert [each.date for each in found] == ["2024-03-01", "2024-03-01", "2024-03-02"]
    assert found[1].started == "2024-03-01T23:00:12"


def test_a_detected_meals_labels_come_back_with_bites_added(tmp_path):
    test = mepat.load(SUITE / "valid/meal-default-detector.mepat.xml")
    [found] = test.run(SOUND, side_files=["labels"])
    labels = found.files["labels"]["meal.labels.txt"] + b"12\t12.6\tbite\n32\t32.8\tbite\n"
    (tmp_path / "labels.txt").write_bytes(labels)
    [back] = test.run(SOUND, annotations=tmp_path / "labels.txt")
    assert (back.mass, back.bites, back.chews_per_bite) == (found.mass, 2, found.chews / 2)
