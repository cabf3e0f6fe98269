"""Corrected bouts give the result, the table by day, the meal and the report."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from lxml import etree

import mepat

SUITE = Path(__file__).parents[3] / "spec/conformance"
JAW = SUITE / "inputs/jaw.wav"


@pytest.fixture(scope="module")
def chewing():
    return mepat.load(SUITE / "valid/chewing-default.mepat.xml")


@pytest.fixture(scope="module")
def meal():
    return mepat.load(SUITE / "valid/meal-default-detector.mepat.xml")


@pytest.fixture(scope="module")
def found(chewing):
    return chewing.run(JAW, side_files=["labels"])[0]


def coded(bouts):
    return pd.DataFrame(bouts, columns=["start", "end"]).assign(label="chewing")


@pytest.mark.parametrize("name", ["jaw.labels.txt", "jaw.eaf"])
def test_untouched_labels_give_the_same_result_marked_as_corrected(chewing, found, tmp_path, name):
    (tmp_path / name).write_bytes(found.files["labels"][name])
    [back] = chewing.run(JAW, annotations=tmp_path / name)
    assert (found.corrected, back.corrected) == (False, True)
    assert (back.bouts, back.days) == (found.bouts, found.days)


def test_the_kept_bouts_reach_the_day_and_the_report(chewing, found):
    kept = found.bouts[1:]
    report = chewing.report(JAW, annotations=coded(kept))
    [result], [day] = report.results, chewing.by_day(report.results)
    assert result.bouts == kept
    assert day["chews"] == result.chews == found.chews - found.bouts[0]["chews"]
    assert day["corrected"] is True
    assert chewing.by_day([found])[0]["corrected"] is False
    assert "corrected by hand" in report.html
    assert f"{result.chews} chews" in report.html


def test_a_coders_count_stands_and_the_other_bouts_are_counted(chewing, found):
    first, second = found.bouts[:2]
    frame = coded([first, second]).assign(chews=[first["chews"] + 3, None])
    [result] = chewing.run(JAW, annotations=frame)
    assert [each["chews"] for each in result.bouts] == [first["chews"] + 3, second["chews"]]


@pytest.mark.parametrize("text", ["", "1.0\t30.0\tepisode\n", None])
def test_with_every_bout_deleted_nothing_was_eaten(chewing, meal, tmp_path, text):
    (path := tmp_path / "none.txt").write_text(text or "")
    given = coded([]) if text is None else path
    [result] = chewing.run(JAW, annotations=given)
    assert (result.chews, result.bouts, result.corrected) == (0, [], True)
    [day] = meal.by_day(meal.run(JAW, annotations=given))
    assert (day["sum_over_detected_episodes_g"], day["episodes"], day["corrected"]) == (0, 0, True)


def test_a_file_of_other_events_is_no_deletion(chewing):
    [result] = chewing.run(JAW, annotations=coded([(3, 4)]).assign(label="swallow"))
    assert result.code == "missing-events"


@pytest.mark.parametrize(
    ("factor", "code"), [(1 / 60, "implausible-times"), (25, "outside-recording")]
)
def test_uncounted_bouts_in_another_unit_are_refused(chewing, found, factor, code):
    frame = coded([(each["start"] * factor, each["end"] * factor) for each in found.bouts])
    assert chewing.run(JAW, annotations=frame)[0].code == code
    assert mepat.measure("chewing", JAW, annotations=frame)[0].code == code


def test_the_meal_is_estimated_from_the_corrected_bouts(meal, found):
    [whole], [same] = meal.run(JAW), meal.run(JAW, annotations=coded(found.bouts))
    assert (whole.corrected, same.corrected, same.mass) == (False, True, whole.mass)
    report = meal.report(JAW, annotations=coded(found.bouts[1:]))
    [less] = report.results
    assert less.chews < whole.chews
    assert less.mass != whole.mass
    assert "corrected by hand" in report.html


def test_one_persons_corrections_do_not_go_to_two_recordings(chewing, found):
    with pytest.raises(mepat.WrongCall, match="cannot go with 2 inputs"):
        chewing.run([JAW, SUITE / "inputs/meal.wav"], annotations=coded(found.bouts))


def test_elan_is_given_the_sounds_name_as_it_is(chewing, tmp_path):
    path = shutil.copy(JAW, tmp_path / "José día 1.wav")
    files = chewing.run(path, side_files=["labels"])[0].files["labels"]
    medium = etree.fromstring(files["José día 1.eaf"]).find("HEADER/MEDIA_DESCRIPTOR")
    assert medium.get("RELATIVE_MEDIA_URL") == "./José día 1.review.wav"
    assert "José día 1.review.wav" in files


def test_a_day_counts_the_refused_recordings_that_it_may_lack(chewing, tmp_path):
    rows = [("A", "2026-05-01"), ("A", ""), ("A", "2026-05-02"), ("B", "2026-05-01")]
    lines = ["subject,date,recording", f"A,2026-05-01,{JAW}"]
    for number, (subject, date) in enumerate(rows):
        (tmp_path / f"{number}.csv").write_text("time,jaw\n0,1\n0.01,2\n")
        lines.append(f"{subject},{date},{number}.csv")
    (sheet := tmp_path / "days.csv").write_text("\n".join(lines))
    [day] = chewing.by_day(chewing.run(sheet=sheet))
    assert (day["day"], day["refused"]) == ("2026-05-01", 2)
