"""Corrected swallows, label files, and the outcomes that need only the swallows' times."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import mepat
from mepat_calibrations.swallow import sounds
from mepat_calibrations.swallow.simulate import write_sound

BUNDLE = Path(__file__).parents[3] / "spec/conformance/valid/swallow-default.mepat.xml"
MARKS = [(1, 1.5), (3, 3.5), (9, 9.6), (31.9, 32.5)]


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    rng = np.random.default_rng(0)
    sound, _ = sounds.recording(rng, sounds.person(rng), ["water"] * 7, pause=4.5)
    return write_sound(tmp_path_factory.mktemp("swallows") / "2026-01-05 é.wav", sound)


@pytest.fixture(scope="module")
def test():
    return mepat.load(BUNDLE)


def table(marks, label="swallow"):
    return pd.DataFrame(marks, columns=["start", "end"]).assign(label=label)


def spans(result):
    return [(each["start"], each["end"]) for each in result.swallows]


def test_corrections_give_the_result_the_day_and_the_report(test, recording):
    [found] = test.run(recording)
    assert (len(found.swallows), found.corrected) == (7, False)
    report = test.report(recording, annotations=table(MARKS))
    [result] = report.results
    assert (spans(result), result.corrected, sum(result.counts.values())) == (MARKS, True, 4)
    assert "4 swallows" in report.html
    assert "corrected by hand" in report.html
    [day] = test.by_day([result])
    assert (day["swallows"], day["corrected"]) == (4, True)


@pytest.mark.parametrize("ending", [".labels.txt", ".eaf"])
def test_label_files_read_back_to_the_same_swallows(test, recording, tmp_path, ending):
    [found] = test.run(recording, side_files=["labels"])
    path = tmp_path / f"corrected{ending}"
    path.write_bytes(found.files["labels"][recording.stem + ending])
    assert test.run(recording, annotations=path)[0].swallows == found.swallows


def test_a_point_takes_the_length_of_its_sound(recording):
    (start, end), *_ = spans(mepat.measure("swallow", recording)[0])
    points = table([(start + 0.1, start + 0.1), (3, 3)])
    [result] = mepat.measure("swallow", recording, annotations=points)
    assert spans(result) == [(start, end), (2.75, 3.25)]


def test_rate_intervals_and_the_count_in_30_seconds(recording):
    [result] = mepat.measure("swallow", recording, annotations=table(MARKS), rsst_start=2)
    features = result.features
    assert [each["interval"] for each in result.swallows] == [None, 2, 6, 22.9]
    assert (features["mean_interval_seconds"], features["median_interval_seconds"]) == (10.3, 6)
    assert features["rate_per_minute"] == pytest.approx(240 / features["seconds"], abs=0.005)
    assert features["rsst_count"] == 2  # the last one's middle is at 32.2 s


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"annotations": table([(100, 101)])}, "outside-recording"),
        ({"annotations": table([(1, 20)])}, "implausible-times"),
        ({"annotations": table([(1, 2), (3, 4), (5, 20)])}, "bad-annotations"),
        ({"annotations": table([(1, 2), (1.1, 2.1)])}, "bad-annotations"),
        ({"annotations": table([(1, 2)], "bite")}, "missing-events"),
        ({"annotations": table([(1, 2), (4, 5)], ["swallow", "Water"])}, "unknown-label"),
        ({"rsst_start": 25}, "outside-recording"),
    ],
)
def test_what_cannot_be_right_is_refused(test, recording, options, code):
    assert test.run(recording, **options)[0].code == code


@pytest.mark.parametrize(("seconds", "remedy"), [(20, "at least 30 s"), (33, "Choose an earlier")])
def test_an_earlier_rsst_is_advised_only_if_one_fits(test, seconds, remedy):
    hiss = 0.01 * np.random.default_rng(0).normal(size=seconds * 4000)
    assert remedy in test.run((hiss, 4000), rsst_start=10)[0].reason


def test_a_dead_microphone_gives_no_low_count():
    sound = np.pad(np.random.default_rng(0).normal(0, 0.01, 40_000), (0, 80_000))
    assert mepat.measure("swallow", (sound, 4000), rsst_start=0)[0].code == "no-data"


def test_a_report_needs_no_bundle_and_speaks_of_no_dose(recording):
    html = mepat.report("swallow", recording, annotations=table(MARKS), rsst_start=2).html
    assert "2 swallows in 30 s" in html
    assert "fewer than 3 warrants a closer look" in html
    assert "dose" not in html
