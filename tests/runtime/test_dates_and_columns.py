"""A test date and a sheet's own columns reach every result and export."""

import csv
import datetime

import pytest

import mepat
from mepat.assays.chewing import ChewingResult
from mepat.batches.tables import event_rows
from mepat.readers.days import date_order, stated_date
from released.calls import bundle, prepare


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    prepare(folder := tmp_path_factory.mktemp("dated"))
    return folder


@pytest.mark.parametrize(
    "typed", ["2026-03-20", "20.3.2026", "3/20/2026", "20260320", "2026-03-20 00:00:00"]
)
def test_a_date_is_read_as_people_type_it(typed):
    assert stated_date(typed) == "2026-03-20"


@pytest.mark.parametrize("typed", ["03/04/2026", "20/3", "20.03.26", "46101", "2026-02-30"])
def test_a_date_is_never_guessed(typed):
    with pytest.raises(ValueError, match="YYYY-MM-DD"):
        stated_date(typed)


def test_a_column_shows_whether_the_day_comes_first():
    assert stated_date("5/4/2026", date_order(["20/3/2026", "5/4/2026"])) == "2026-04-05"
    assert stated_date("5/4/2026", date_order(["3/20/2026", "5/4/2026"])) == "2026-05-04"
    assert date_order(["3/20/2026", "20/3/2026"]) is None


def test_a_recordings_clock_dates_it_unless_it_was_never_set():
    assert ChewingResult.clock_date({"started": "2026-03-20T23:10:00+01:00"}) == "2026-03-20"
    assert ChewingResult.clock_date({"started": "1970-01-01T00:00:04"}) is None


def test_the_option_dates_a_result_and_nothing_else_does(folder):
    test, scan = mepat.load(folder / bundle("gum")), folder / "inputs/wafer-side1.png"
    assert test.run(scan, strokes=20)[0].as_dict()["date"] is None
    report = test.report(scan, strokes=20, date=datetime.date(2026, 3, 20))
    assert report.results[0].date == "2026-03-20"
    assert "2026-03-20" in report.html
    with pytest.raises(mepat.WrongCall, match="month first"):
        test.run(scan, strokes=20, date="03/04/2026")


def test_a_sheets_columns_reach_the_table_and_fhir(folder, cli, tmp_path):
    sheet, table = folder / "own.csv", tmp_path / "results.csv"
    sheet.write_text(
        "image,strokes,Date,Study arm,Test,efficiency,score\n"
        "inputs/wafer-side1.png,20,20.3.2026,007,retest,high,-3\n"
        "missing.png,20,,B,,,\n"
    )
    line, _ = cli("run", folder / bundle("gum"), "--sheet", sheet, "-o", table, "--json").lines
    with table.open(encoding="utf-8-sig") as file:
        row, refused = csv.DictReader(file)
    own = {"Study arm": "007", "sheet_Test": "retest", "sheet_efficiency": "high", "score": "-3"}
    for each in (line, row):
        assert each.items() >= (own | {"test": "gum", "date": "2026-03-20"}).items()
    assert (refused["status"], refused["Study arm"]) == ("refused", "B")
    observation = mepat.export_fhir(folder / bundle("gum"), table)["entry"][1]["resource"]
    assert observation["effectiveDateTime"] == "2026-03-20"
    parts = (each["extension"] for each in observation["extension"])
    assert {name["valueString"]: value["valueString"] for name, value in parts} == own


def test_an_events_row_keeps_both_its_own_key_and_the_sheets():
    values = {"bouts": [{"start": 1.0}]}
    result = ChewingResult.of(values, test="chewing", inputs=("a",), columns={"start": "May"})
    [row] = event_rows(result.as_dict())
    assert (row["start"], row["sheet_start"]) == (1.0, "May")
