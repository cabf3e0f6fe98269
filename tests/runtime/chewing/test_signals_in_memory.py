"""Signals, sound and annotations in memory give what their files give."""

from pathlib import Path

import pandas as pd
import pytest
import soundfile

import mepat

SUITE = Path(__file__).parents[3] / "spec/conformance"
JAW, THROAT, MEAL = (SUITE / "inputs" / name for name in ("jaw.wav", "throat.flac", "meal.csv"))


def load(name):
    return mepat.load(SUITE / "valid" / f"{name}.mepat.xml")


def values(results):
    assert [each.reason for each in results] == [None] * len(results)
    return [each.values for each in results]


@pytest.mark.parametrize(
    ("bundle", "path"),
    [("chewing-default", JAW), ("meal-default-detector", JAW), ("swallow-default", THROAT)],
)
def test_samples_give_the_result_of_their_file(bundle, path):
    test, (samples, rate) = load(bundle), soundfile.read(path)
    expected = values(test.run(path))
    assert values(test.run((samples, rate))) == expected
    assert values(test.run(samples, rate=rate)) == expected
    assert test.run(samples)[0].status == "refused"


def test_a_data_frame_of_annotations_gives_the_result_of_its_file():
    test, frame, wave = load("meal-paper"), pd.read_csv(MEAL), MEAL.with_suffix(".wav")
    sound = soundfile.read(wave)
    assert values(test.run(sound, annotations=frame)) == values(test.run(wave, annotations=MEAL))
    assert values(mepat.measure("meal", frame)) == values(mepat.measure("meal", MEAL))
    assert values(mepat.measure("chewing", sound, annotations=frame)) == values(
        mepat.measure("chewing", wave, annotations=MEAL)
    )


def test_side_files_and_days_need_no_file():
    [chewing] = load("chewing-default").run(soundfile.read(JAW), side_files=["labels"])
    assert "input1.labels.txt" in chewing.files["labels"]
    test = load("swallow-default")
    [day] = test.by_day(test.run(soundfile.read(THROAT), day="2026-03-14"))
    assert (day["day"], day["swallows"]) == ("2026-03-14", 2)


def test_a_rate_beside_a_sound_file_is_not_ignored():
    with pytest.raises(mepat.WrongCall, match="its own sampling rate"):
        load("swallow-default").run(THROAT, rate=8000)


def test_labels_that_are_left_out_are_named_and_their_option_is_the_remedy():
    frame = pd.DataFrame({"start": [1, 9, 12], "end": [2, 10, 13], "label": ["bite", "茶", "x y"]})
    assert sorted(mepat.measure("meal", frame)[0].unknown_labels) == ["x y", "茶"]
    [refused] = load("meal-default").run(frame)
    assert (refused.code, refused.setting) == ("unknown-label", "labels")
