"""Which visit came first, which repeats tell the noise, and what a table may hold."""

import zipfile

import numpy as np
import openpyxl
import pytest

import mepat
from mepat.batches.tables import write_table


def line(subject, visit, efficiency, **more):
    usual = {"test": "gum", "status": "ok", "strokes": 20, "bundle": "a" * 64}
    return {"subject": subject, "visit": visit, "efficiency": efficiency, **usual, **more}


def order(lines, **options):
    return [row["visit"] for row in mepat.compare(lines, **options)["efficiency"].visits]


MISREAD = [
    ("20/3", "5/4"),
    ("20.3", "5.4"),
    ("11.2025", "02.2026"),
    ("Q4 2025", "Q1 2026"),
    ("Q4", "Q1"),
    ("28012026", "04022026"),
    ("2801", "0402"),
    ("week 50 2025", "week 2 2026"),
    ("week 50", "week 2"),
    ("12", "01"),
    ("203", "054"),
    ("day -7", "day -1"),
    ("2 weeks before", "1 week before"),
    ("screening", "baseline"),
]


@pytest.mark.parametrize(("first", "second"), MISREAD)
def test_names_that_can_be_misread_need_dates(first, second):
    with pytest.raises(mepat.WrongCall, match="`visits=`"):
        order([line("x", first, 0.1), line("x", second, 0.95)])
    dated = [line("x", second, 0.95, date="2026-04-05"), line("x", first, 0.1, date="2026-03-20")]
    assert order(dated) == [first, second]


@pytest.mark.parametrize(
    "names",
    [["2025 Q4", "2026 Q1"], ["28.01.2026", "04.02.2026"], ["0.5 years", "1 year", "2 years"]],
)
def test_names_that_cannot_be_misread_need_none(names):
    assert order([line("x", name, 0.5) for name in reversed(names)]) == names


def test_each_persons_own_dates_count_and_may_not_disagree():
    dates = [("a", "fit", 1), ("a", "check", 2), ("b", "check", 9), ("b", "fit", 8)]
    lines = [line(who, visit, 0.5, date=f"2026-0{month}-01") for who, visit, month in dates]
    assert order(lines) == ["fit", "check"]
    lines[2]["date"] = "2026-07-01"
    with pytest.raises(mepat.WrongCall, match="for a, and after it for b"):
        order(lines)
    assert "by the dates" in mepat.compare(lines, visits=["fit", "check"]).notes[0]


def test_dates_stand_for_visits_that_have_no_names():
    lines = [line("x", None, 0.9, date="2026-04-05"), line("x", None, 0.1, date="2026-03-20")]
    assert order(lines) == ["2026-03-20", "2026-04-05"]


@pytest.mark.parametrize("rescanned", [1, 15])
def test_rescans_do_not_set_the_noise(rescanned):
    lines = [line(f"s{n}", "before", 0.5 + gap) for n in range(rescanned) for gap in (0, 0.004)]
    found = mepat.compare([*lines, line("x", "before", 0.35), line("x", "after", 0.4)])
    assert found["efficiency"].patients[0]["verdict"] is None
    assert found["efficiency"].repeatability == []
    assert "second scan" in found.notes[0]


def test_rescans_among_true_repeats_are_left_out():
    rng = np.random.default_rng(0)
    lines = [
        line(f"s{n}", "before", 0.6 + rng.normal(0, 0.08 if n % 2 else 0.004))
        for n in range(60)
        for _ in range(2)
    ]
    [noise] = mepat.compare(lines)["efficiency"].repeatability
    true_pairs = np.reshape([each["efficiency"] for each in lines], (-1, 2))[1::2]
    sem = true_pairs.var(axis=1, ddof=1).mean() ** 0.5
    assert sem <= noise["sem"] < 1.25 * sem  # with the rescans it would be 0.7 times that


@pytest.mark.parametrize(
    ("second", "dated", "retest"),
    [("T0", True, ()), ("T0b", False, ("T0", "T0b"))],
)
def test_repeats_on_different_days_keep_false_verdicts_to_one_in_twenty(second, dated, retest):
    rng, lines = np.random.default_rng(1), []
    for person in range(800):
        days = [("T0", 1, 2), ("T1", 9, 1)] + [(second, 2, 1)] * (person < 150)
        for visit, month, specimens in days:
            today, date = 1 + rng.normal(0, 0.08), f"2026-0{month}-01" if dated else None
            lines += [
                line(f"s{person}", visit, today + rng.normal(0, 0.08), date=date)
                for _ in range(specimens)
            ]
    found = mepat.compare(lines, retest=retest, visits=["T0", second, "T1"])["efficiency"]
    assert found.repeatability[0]["repeats"] == "different days"
    assert found.repeatability[0]["sem"] == pytest.approx(0.08 * 2**0.5, rel=0.15)
    assert np.mean([row["verdict"] in ("increase", "decrease") for row in found.patients]) < 0.065


def test_a_change_is_not_called_real_on_repeats_of_one_visit(cli, tmp_path):
    lines = [line(f"s{n}", "before", value) for n in range(12) for value in (0.4, 0.5)]
    write_table(tmp_path / "r.csv", lambda: [*lines, line("s0", "after", 0.9)])
    said = cli("compare", tmp_path / "r.csv").out
    assert "day-to-day variation is left out" in said
    assert "real increase" not in said


@pytest.mark.parametrize(
    ("column", "value"), [("efficiency", "299"), ("efficiency", "-0,2"), ("chewing_rate", "1234")]
)
def test_an_impossible_value_is_refused(column, value, tmp_path):
    test = "gum" if column == "efficiency" else "chewing"
    (tmp_path / "r.csv").write_text(f"test;subject;visit;{column}\n{test};x;1;{value}\n")
    with pytest.raises(mepat.Refusal, match=f"row 2, column {column}.*impossible.*xlsx"):
        mepat.compare(tmp_path / "r.csv")


@pytest.mark.parametrize(
    ("test", "cells", "column", "value"),
    [
        ("meal", "mass;310|duration_seconds;600", "eating_rate", "31,001"),
        ("meal", "weighed_mass;310|bites;400", "bite_size", "0,775"),
        ("meal", "chews;600|bites;31", "chews_per_bite", "19,355"),
        ("meal", "mass;310|chews;60", "chews_per_gram", "0,194"),
        ("meal", "mass;310", "duration_seconds", "612,345"),
        ("meal", "bites;31", "eating_rate", "31,001"),
        ("swallow", "seconds;30", "mean_interval_seconds", "4,125"),
        ("swallow", "seconds;30", "high_to_low_ratio", "3,221"),
    ],
)
def test_a_number_that_lost_its_decimal_point_is_refused(test, cells, column, value):
    row = {
        "test": test,
        "subject": "x",
        "visit": "1",
        **dict(c.split(";") for c in cells.split("|")),
    }
    assert mepat.compare(row | {column: value})[column].visits
    with pytest.raises(mepat.Refusal, match=f"column {column}.*impossible"):
        mepat.compare(row | {column: value.replace(",", "")})


def test_one_side_is_not_judged_by_the_noise_of_two():
    lines = [line(f"s{n}", "before", value, sides=2) for n in range(12) for value in (0.4, 0.5)]
    for person, sides in {"two": (None, 2), "one": (1, 1), "mixed": (2, 1)}.items():
        lines += [
            line(person, "before", 0.3, sides=sides[0]),
            line(person, "after", 0.9, sides=sides[1]),
        ]
    lines.sort(key=lambda each: each["sides"] or 0)
    two, one, mixed = (
        {r["subject"]: r for r in mepat.compare(lines)["efficiency"].patients}[p]
        for p in ("two", "one", "mixed")
    )
    assert (two["verdict"], one["verdict"], one["sem"]) == ("increase", None, None)
    assert mixed["reason"] == "the visits' sides differ"


def test_a_workbook_shows_percentages_bounds_and_dates(tmp_path):
    low = line("007", "1", 0.02, range="below", efficiency_bound=0.45, date="2026-03-20")
    rows = [
        low | {"age": "71", "note": "a long remark\uffff on the denture"},
        line("007", "2", 0.6),
    ]
    write_table(path := tmp_path / "r.xlsx", lambda: rows)
    sheet = openpyxl.load_workbook(path).active
    cells = {heading.value: cell for heading, cell, _ in sheet.columns}
    assert cells["efficiency_in_words"].value == "at most 45%"
    assert (cells["efficiency"].value, cells["efficiency"].number_format) == (0.02, "0.0%")
    assert (cells["subject"].value, cells["age"].value, cells["date"].is_date) == ("007", 71, True)
    assert sheet.column_dimensions[cells["note"].column_letter].width > len(cells["note"].value)
    [change] = mepat.compare(path)["efficiency"].patients
    assert (change["from_date"], change["before_bound"]) == ("2026-03-20", "at most 45%")


def test_the_pages_zip_is_read(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "page.zip", "w") as archive:
        archive.writestr("results.csv", "subject,visit,efficiency\nx,before,0.2\nx,after,0.7\n")
    assert mepat.compare(path)["efficiency"].patients[0]["change"] == pytest.approx(0.5)
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(mepat.Refusal, match="not a readable zip"):
        mepat.compare(path)
