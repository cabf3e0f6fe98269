"""Timelines, days and comparisons through the records' API."""

from dataclasses import replace

import numpy as np
import pytest

import mepat
from mepat.clinic.records.day_reports import day_page, day_reports
from mepat.clinic.views.tracks import SET_ASIDE, Mark, Trace

INPUTS = {
    "chewing": ["new-person.csv"],
    "swallow": ["days/2026-04-02.flac"],
    "meal": ["patient/meals/meal001.wav", "patient/meals/meal001.csv"],
}


@pytest.fixture
def kept():
    with mepat.Records() as records:
        yield records


def added(records, demos, test, names=None, *, bundle=True, **labels):
    under = records.bundles.add(demos(test) / f"{test}.mepat.xml") if bundle else test
    ids = records.cases.add(under, [demos(test) / n for n in names or INPUTS[test]], **labels)
    records.runner.run()
    return records.cases.get(ids)[0]


def result_of(records, case):
    [result] = records.results([case.id])
    return result


@pytest.mark.parametrize(
    ("test", "names", "bundle", "same"),
    [
        ("chewing", None, True, ("chews", "bouts", "episodes")),
        ("swallow", None, True, ("counts",)),
        ("swallow", None, False, ("swallows",)),
        ("meal", None, True, ("mass", "chews", "bites", "swallows", "duration_seconds")),
        ("meal", INPUTS["meal"][1:], False, ("chews", "bites", "swallows", "duration_seconds")),
    ],
)
def test_saving_the_same_marks_only_marks_the_result(kept, demos, test, names, bundle, same):
    case = added(kept, demos, test, names, bundle=bundle)
    before = result_of(kept, case)
    kept.timelines.correct(case, kept.timelines.of(case).marks)
    after = result_of(kept, case)
    assert (before.reason, after.reason) == (None, None)
    assert [after[name] for name in same] == [before[name] for name in same]
    assert not before.corrected
    assert after.as_dict()["corrected"] is True


def test_a_bout_that_is_set_aside_stays_in_view_and_is_not_counted(kept, demos):
    case = added(kept, demos, "chewing")
    before, (first, *rest) = result_of(kept, case), kept.timelines.of(case).marks
    case = kept.timelines.correct(case, [replace(first, label=SET_ASIDE.name), *rest])
    assert result_of(kept, case).chews == before.chews - before.bouts[0]["chews"]
    assert kept.timelines.of(case).marks[0].lane == "not counted"
    case = kept.timelines.correct(case, [])
    assert result_of(kept, case).chews == 0


def test_a_relabelled_swallow_counts_under_its_new_label(kept, demos):
    case = added(kept, demos, "swallow")
    before, line = result_of(kept, case), kept.timelines.of(case)
    old = before.swallows[0]["label"]
    label = next(each.name for each in line.labels[1:] if not each.name.endswith(f" {old}"))
    case = kept.timelines.correct(case, [replace(line.marks[0], label=label), *line.marks[1:]])
    after, new = result_of(kept, case), label.removeprefix("swallow: ")
    assert (after.swallows[0]["label"], after.swallows[0]["score"]) == (new, None)
    assert after.counts[f"swallows_{new}"] == before.counts[f"swallows_{new}"] + 1
    assert kept.timelines.of(case).marks[0].label == label


def test_marks_that_the_test_refuses_are_not_saved(kept, demos):
    case = added(kept, demos, "swallow")
    with pytest.raises(mepat.MepatError, match=r"not made: .*too close"):
        kept.timelines.correct(case, [Mark(1, 1.1, "swallow"), Mark(1.15, 1.6, "swallow")])
    assert kept.cases.get([case.id]) == [case]


def test_an_envelope_keeps_every_peak_and_gap():
    values = np.array([0, 5, 1, np.nan, np.nan, np.nan, -2, np.nan, 3, 7])
    step, low, high = Trace("", values, rate=2).envelope(4)
    assert step == 1.5
    np.testing.assert_array_equal([low, high], [[0, np.nan, -2, 7], [5, np.nan, 3, 7]])


def test_the_table_by_day_shows_the_days_with_no_data(kept, demos):
    under = kept.bundles.add(demos("chewing") / "chewing.mepat.xml")
    for day in ("2026-03-01", "2026-03-03", "2026-04-01"):
        with (demos("chewing") / "new-person.csv").open("rb") as file:
            kept.cases.add(under, [(f"{day}.csv", file)], patient="<Ann>")
    [report] = day_reports(kept.finished(kept.cases.ids()))
    assert [(row[0], row[1] == "no data") for row in report.rows] == [
        ("Sun 1 Mar 2026", False),
        ("Mon 2 Mar 2026", True),
        ("Tue 3 Mar 2026", False),
        ("Wed 4 Mar 2026 to Tue 31 Mar 2026", True),
        ("Wed 1 Apr 2026", False),
    ]
    assert "&lt;Ann&gt;, day by day" in day_page("<Ann>", [report])
