"""No recording and no typed date is passed over in silence."""

import io
from pathlib import Path

import pytest

from mepat.clinic.records.day_reports import day_reports

SUITE = Path(__file__).parents[3] / "spec" / "conformance"
BUNDLES = ["chewing-default", "meal-default-detector"]


@pytest.mark.parametrize("bundle", BUNDLES)
def test_a_refused_recording_is_named_under_the_table_by_day(records, bundle):
    under = records.bundles.add(SUITE / "valid" / f"{bundle}.mepat.xml")
    files = [SUITE / "inputs" / "jaw.wav", ("broken.wav", io.BytesIO(b"no sound"))]
    ids = records.cases.add(under, files, patient="Ann", date="2026-04-01")
    [line] = records.by_day(ids).left_out
    assert line.startswith("broken.wav: it was refused: ")
    assert f"Left out: {line}" in day_reports(records.finished(ids))[0].notes
