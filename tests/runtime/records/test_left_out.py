"""No recording and no typed date is passed over in silence."""

import io
from datetime import datetime, timedelta
from pathlib import Path

import pytest
import soundfile

import mepat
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


@pytest.mark.parametrize("bundle", BUNDLES)
def test_a_date_must_be_among_the_days_of_the_clock(records, bundle, tmp_path):
    samples, rate = soundfile.read(SUITE / "inputs" / "jaw.wav")
    start = datetime(2026, 4, 1, 23, 59, 50)
    moments = (start + timedelta(seconds=n / rate) for n in range(len(samples)))
    rows = [f"{at:%Y-%m-%d %H:%M:%S.%f},{x}" for at, x in zip(moments, samples, strict=True)]
    (night := tmp_path / "night.csv").write_text("\n".join(["time,jaw", *rows]))
    path = SUITE / "valid" / f"{bundle}.mepat.xml"
    [refused] = mepat.load(path).run(night, date="2026-03-31")
    assert refused.code == "date-against-clock"
    assert "2026-03-31, but its own clock says 2026-04-01 to 2026-04-02" in refused.reason

    ids = records.cases.add(records.bundles.add(path), [night], patient="Ann", date="2026-05-05")
    assert not (whole := records.by_day(ids)).left_out
    records.cases.edit(ids, {"date": "2026-04-03"})
    assert "given as 2026-04-03" in records.by_day(ids).left_out[0]
    assert "“Date”" in records.results(ids)[0].reason
    records.cases.edit(ids, {"date": "2026-04-02"})
    assert records.by_day(ids) == whole
