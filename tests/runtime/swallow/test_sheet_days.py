from mepat.assays.swallow import SwallowOptions
from mepat.core.options import options_of
from mepat.readers.sheets import read_sheet


def test_a_bad_day_is_found_with_the_sheet_and_named_by_its_row(tmp_path):
    (sheet := tmp_path / "days.csv").write_text("day\n2026-03-02\nday 3\n2026-02-31\nsoon\n")
    cases = read_sheet(sheet, options_of(SwallowOptions), "run", {})
    assert [case.problem is None for case in cases] == [True, True, False, False]
    assert "row 5, column day: 'soon' is no day" in cases[3].problem.cause
