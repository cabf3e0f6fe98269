"""Generated files, laid out as each maker's software saves them."""

import csv
import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import edfio
import numpy as np
import pytest
from openpyxl import Workbook
from scipy.io import savemat

import mepat
from mepat.readers.audio import read_audio
from mepat.readers.signals import blocks, read_signal
from mepat.readers.signals.timing import runs
from mepat_protocol.errors import Refusal

RATE = 40
VALUES = np.round(200 * np.sin(np.arange(600) / 5) + 7).tolist()
START = datetime(2025, 2, 3, 9, 30)
UNIX = START.replace(tzinfo=UTC).timestamp()


def rows(form, values=VALUES, rate=RATE):
    def line(i, v):
        t, late = i / rate, i // 20 * 20 / rate  # as in packets of half a second
        dates = {"d": START + timedelta(seconds=t), "packet": UNIX + late}
        return form.format(v=v, t=t, ms=1000 * t, m=t / 60, n16=i % 16, n256=i % 256, **dates)

    return "".join(line(i, v) + "\n" for i, v in enumerate(values))


def labchart(form="{t}\t1.5\t{v}", seconds=0, values=VALUES):
    days = 45691 + (9.5 * 3600 + seconds) / 86400
    return (
        f"Interval=\t25 ms\nExcelDateTime=\t{days!r}\t03/02/2025\nTimeFormat=\tStartOfBlock\n"
        "ChannelTitle=\tBelt\tJaw\nRange=\t10 V\t2 V\nUnitName=\t*\tN\n" + rows(form, values)
    )


def labview(columns, headings, form, segments=1):
    segment = (
        "\t\nChannels\t2\t\nDate\t2025/02/03\t2025/02/03\nTime\t09:30:00\t09:30:00\n"
        f"X0\t0\t0\nDelta_X\t0.025\t0.025\n***End_of_Header***\t\t\n{headings}\tComment\n"
    )
    lines, size = rows(form).splitlines(keepends=True), len(VALUES) // segments
    body = (segment + "".join(lines[at : at + size]) for at in range(0, len(lines), size))
    return f"LabVIEW Measurement\t\nX_Columns\t{columns}\n***End_of_Header***\t\n" + "".join(body)


def actigraph(form, date, headings, row):
    return (
        f"------------ Data File Created By ActiGraph wGT3XBT date format {form} at 40 Hz ---\n"
        f"Serial Number: X1\nStart Time 09:30:00\nStart Date {date}\n"
        f"Epoch Period (hh:mm:ss) 00:00:00\n{'-' * 50}\n{headings}{rows(row)}"
    )


def beside_a_faster(filler, timed=True):
    slow = rows("{t},{v}" if timed else "{v}").splitlines() + [filler] * len(VALUES)
    return "".join(f"{i / 80}," * timed + f"0.5,{cells}\n" for i, cells in enumerate(slow))


def opensignals(devices=1):
    device = {"column": ["nSeq", "DI", "A1", "A2"], "label": ["A1", "Jaw"], "sampling rate": RATE}
    device |= {"date": "2025-2-3", "time": "9:30:0.0"}
    header = json.dumps({f"00:0{n}": device | {"position": n} for n in range(devices)})
    row = "{n16}\t0\t5\t5\t" * (devices - 1) + "{n16}\t0\t5\t{v:.0f}\t"
    return f"# OpenSignals Text File Format. Version 1\n# {header}\n# EndOfHeader\n" + rows(row)


def decimal_commas(text):
    return text.replace(".", ",")


BIOPAC = "a.acq\n25 msec/sample\n2 channels\nBelt\nVolts\nJaw strain\nmV\n"
ACC = "Accelerometer X,Accelerometer Y,Accelerometer Z\n"
EMGWORKS = 'X[s],"S 1: EMG 1",X[s],"S 1: ACC.X 1"\n'
DISCOVER = "Application:, Trigno Discover (2.1)\nDate/Time:, x\nCollection Length (seconds):, 15\n"
OPENBCI = "%OpenBCI Raw EXG Data\n%Sample Rate = 40.0 Hz\n%Number of channels = 2\n"
FILES = {
    "LabChart": (labchart(), "Jaw"),
    "LabChart, no times": (labchart("1.5\t{v}"), "Jaw"),
    "LabChart, dates": (labchart("{d:%d/%m/%Y\t%H:%M:%S.%f}\t1.5\t{v}"), "Jaw"),
    "LabChart, comments": (labchart().replace("\n0.05\t", "\t#* go, now \n0.05\t"), "Jaw"),
    "LabChart, commas": (decimal_commas(labchart()), "Jaw"),
    "BIOPAC": (BIOPAC + "min\tCH1\tCH5\t\n\t600\t600\t\n" + rows("{m:g}\t1\t{v}\t"), "CH5"),
    "BIOPAC, by title": (BIOPAC + "milliSec,CH1,CH2,\n" + rows("{ms},1,{v},"), "jaw strain"),
    "BIOPAC, no times": (BIOPAC + "CH1\tCH2\t\n600\t600\t\n" + rows("1\t{v}\t"), "CH2"),
    "BIOPAC, no headings": (BIOPAC + rows("1\t{v}\t"), "CH2"),
    "LabVIEW": (labview("One", "X_Value\tA\tJaw", "{t}\t1\t{v}"), "Jaw"),
    "LabVIEW, no X": (decimal_commas(labview("No", "X_Value\tA\tJaw", "\t1\t{v}", 3)), "Jaw"),
    "LabVIEW, each X": (labview("Multi", "X_Value\tA\tX_Value\tJaw", "0\t1\t{t}\t{v}", 2), "Jaw"),
    "LabVIEW, CSV": (labview("One", "X_Value\tJaw", "{t}\t{v}").replace("\t", ","), None),
    "EMGworks": ("Label: S 1: EMG 1\n\n" + EMGWORKS + beside_a_faster(","), "S 1: ACC.X 1"),
    "EMGworks, zeros": (EMGWORKS + beside_a_faster("0,0"), "S 1: ACC.X 1"),
    "EMGworks, commas": (
        EMGWORKS.replace(",", ";") + decimal_commas(beside_a_faster(",").replace(",", ";")),
        "S 1: ACC.X 1",
    ),
    "Trigno Discover": (
        f"{DISCOVER}S 1\nsensor mode: 5\nEMG Time Series (s), EMG (mV), X Time Series (s), X (G)\n"
        ", 80 Hz, , 40 Hz\n, 0.0125 s, , 0.025 s\n" + beside_a_faster(", "),
        "X (G)",
    ),
    "Trigno Discover, no times": (
        f"{DISCOVER}S 1, S 2\nsensor mode: 5\nEMG (mV), EMG (mV)\n80 Hz, 40 Hz\n"
        + beside_a_faster("", timed=False),
        "S 2: EMG (mV)",
    ),
    "OpenSignals": (opensignals(), "A2"),
    "OpenSignals, two devices": (opensignals(2), "00:01 Jaw"),
    "OpenBCI": (
        f"{OPENBCI}Sample Index, EXG Channel 0, EXG Channel 1, Other, Other, Timestamp, Timestamp "
        "(Formatted)\n" + rows("{n256}.0, 1, {v}, 0, 0, {packet}, {d:%Y-%m-%d %H:%M:%S.%f}"),
        "EXG Channel 1",
    ),
    "OpenBCI, no headings": (OPENBCI + rows("{n256}, 1, {v}, {d:%H:%M:%S.%f}"), "3"),
    "ActiGraph": (
        actigraph("d/M/yyyy", "3/2/2025", "Timestamp," + ACC, "{d:3/2/%Y %H:%M:%S.%f},0,{v},1"),
        "Accelerometer Y",
    ),
    "ActiGraph, no times": (actigraph("M/d/yyyy", "2/3/2025", "", "0,{v},1"), "Accelerometer Y"),
    "ActiGraph, commas": (
        actigraph("dd.MM.yyyy", "03.02.2025", ACC, '"0,1","{v:.0f},0","1,0"'),
        "Accelerometer Y",
    ),
    "Empatica": (f"{UNIX}, {UNIX}, {UNIX}\n40.0, 40.0, 40.0\n" + rows("3,{v},60"), "2"),
    "Empatica, dated": (f"{START},{START},{START}\n40.0,40.0,40.0\n" + rows("{v},3,60"), "1"),
    "Empatica, one column": (f"{UNIX}\n40.000000\n" + rows("{v}"), None),
    "Arduino": ("09:29:58.1 -> Ready at 9600 baud\n" + rows("{d:%H:%M:%S.%f} -> {v},300"), "1"),
    "Arduino, labels": (rows("{d:%H:%M:%S.%f} -> A0: 3\tA1: {v}"), "A1"),
    "Arduino, headings": ("09:30:00.0 -> a b\n" + rows("{d:%H:%M:%S.%f} -> 3 {v}"), "b"),
}


@pytest.fixture
def read(tmp_path):
    def read(text, column=None, **options):
        (tmp_path / "a.txt").write_text(text, newline="\r\n")
        return read_signal(tmp_path / "a.txt", column=column, **options)

    return read


def gaps(signal):
    return runs(np.isnan(signal.values)).tolist()


@pytest.mark.parametrize("name", FILES)
def test_each_makers_text_needs_no_rate_and_refuses_a_wrong_one(read, monkeypatch, name):
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 3000)
    signal = read(*FILES[name])
    assert (signal.rate, signal.start, signal.values.tolist()) == (RATE, 0, VALUES)
    if name.startswith(("LabChart", "LabVIEW", "OpenSignals", "ActiGraph", "Empatica")):
        assert signal.clock.replace(tzinfo=None) == START
    assert read(*FILES[name], rate=RATE).rate == RATE
    with pytest.raises(Refusal, match="is 40 Hz, but 50 Hz was given"):
        read(*FILES[name], rate=50)


@pytest.mark.parametrize("name", FILES)
def test_a_file_cut_anywhere_is_read_or_refused(read, name):
    text, column = FILES[name]
    for length in range(20, 500, 37):
        try:
            assert read(text[:length], column).seconds < 2
        except Refusal as refusal:
            assert "a.txt" in refusal.cause


def test_only_a_makers_channels_are_offered(read):
    with pytest.raises(Refusal, match=r"may be the sensor: A1, Jaw\."):
        read(opensignals())


@pytest.mark.parametrize(("name", "lost"), [("OpenSignals", 14), ("OpenBCI", 30), ("OpenBCI", 290)])
def test_lost_packets_shift_no_time(read, name, lost):
    lines = FILES[name][0].splitlines(keepends=True)
    first = len(lines) - len(VALUES) + 100
    lost += 10 * (lost > 256)  # a pause is only as exact as the packets' stamps
    signal = read("".join(lines[:first] + lines[first + lost :]), FILES[name][1])
    assert signal.values[:100].tolist() == VALUES[:100]
    assert signal.seconds == pytest.approx(15, abs=0.5 * (lost > 256))
    assert len(gaps(signal)) == 1


def test_labcharts_blocks_keep_their_times(read, tmp_path):
    content = {
        "data": np.int16([0] * 600 + VALUES + [0] * 600 + VALUES),
        "titles": ["Belt", "Jaw ", "Off "],
        "datastart": [[1, 1201], [601, 1801], [-1, -1]],
        "dataend": [[600, 1800], [1200, 2400], [-1, -1]],
        "samplerate": [[40, 40], [40, 40], [0, 0]],
        "scaleunits": np.full((3, 2), 2.0),
        "scaleoffset": np.ones((3, 2)),
        "blocktimes": 739651 + np.array([34200, 34220]) / 86400,
    }
    savemat(tmp_path / "a.mat", content)
    binary = read_signal(tmp_path / "a.mat", column="Jaw")
    text = read(labchart() + labchart(seconds=20), "Jaw")
    for signal, values in [(binary, binary.values / 2 - 1), (text, text.values)]:
        assert (signal.clock, signal.column, gaps(signal)) == (START, "Jaw", [[600, 800]])
        np.testing.assert_allclose(values[800:], VALUES, atol=0.01)


@pytest.mark.parametrize("stated", [b"-1", b"0", b"9", b"15"])
def test_an_unfinished_edf_with_decimal_commas(tmp_path, stated):
    signal = edfio.EdfSignal(np.array(VALUES), RATE, physical_range=(-250.5, 250.5))
    data = edfio.Edf([signal]).to_bytes()
    head = data[:236] + stated.ljust(8) + data[244:512].replace(b"250.5", b"250,5")
    (tmp_path / "a.edf").write_bytes(head + data[512:] + bytes(33))
    np.testing.assert_allclose(read_signal(tmp_path / "a.edf").values, VALUES, atol=0.01)


@pytest.mark.parametrize(("row", "empty"), [("{v}", ""), ("{v}", '""'), ("{v},1", ",")])
@pytest.mark.parametrize("end", ["\n", "\r\n"])  # the second ends as \r\r\n: double spacing
def test_blank_lines_shift_no_time(read, monkeypatch, row, empty, end):
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 50)
    lines = rows(row).splitlines()
    lines[100:300] = [empty] * 200
    lines[:20] = [empty] * 20
    signal = read(end.join([row.format(v="jaw").replace("1", "b"), *lines, "", ""]), "jaw", rate=40)
    assert (len(signal.values), gaps(signal)) == (600, [[0, 20], [100, 300]])


@pytest.mark.parametrize(
    ("row", "empty"), [("{v}", ""), ("{v}", "NaN"), ("{v},1", ","), ("{v},1", ",1")]
)
def test_a_recording_may_open_with_many_missing_samples(read, row, empty):
    heading = row.format(v="jaw").replace("1", "b")
    signal = read(f"{heading}\n" + f"{empty}\n" * 1000 + rows(row), "jaw", rate=RATE)
    assert (signal.values[1000:].tolist(), gaps(signal)) == (VALUES, [[0, 1000]])


def test_a_workbooks_empty_cells_and_errors_shift_no_time(read, tmp_path):
    book = Workbook()
    for value in ["jaw", *VALUES[:100], *[None] * 200, *VALUES[300:]]:
        book.active.append([value])
    book.save(tmp_path / "a.xlsx")
    assert gaps(read_signal(tmp_path / "a.xlsx", rate=RATE)) == [[100, 300]]
    with pytest.raises(Refusal, match="'#DIV/0!' in column 'jaw' is not a number"):
        read("jaw\n" + rows("{v}") + "#DIV/0!\n" + rows("{v}"), rate=RATE)


@pytest.mark.parametrize("change", [datetime(2025, 10, 26, 1), datetime(2025, 3, 30, 1)])
def test_local_time_across_a_change_of_the_clocks(read, change):
    first, zone = change.replace(tzinfo=UTC) - timedelta(seconds=5), ZoneInfo("Europe/Madrid")
    moments = ((first + timedelta(seconds=i / RATE)).astimezone(zone) for i in range(600))
    text = "".join(f"{d:%Y-%m-%d %H:%M:%S.%f},{v}\n" for d, v in zip(moments, VALUES, strict=True))
    signal = read(text, timezone="Europe/Madrid")
    assert (signal.clock.timestamp(), signal.values.tolist()) == (first.timestamp(), VALUES)
    if change.month == 10:
        with pytest.raises(Refusal, match="clocks went back, give `timezone=`"):
            read(text)


def test_a_sheets_or_a_studys_rate_only_fills_in(tmp_path):
    (timed := tmp_path / "timed.csv").write_text("time,jaw\n" + rows("{t},{v}"))
    (tmp_path / "bare.csv").write_text("jaw\n" + rows("{v}"))
    (bouts := tmp_path / "bouts.csv").write_text("start,end,label\n1,9,chewing\n")
    (study := tmp_path / "study.toml").write_text("[inputs]\nrate = 50\n")
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("recording,annotations\ntimed.csv,bouts.csv\nbare.csv,bouts2.csv\n")
    (tmp_path / "bouts2.csv").write_text(bouts.read_text())

    def seconds(*inputs, **options):
        results = mepat.measure("chewing", *inputs, jobs=1, **options)
        return [
            (result.as_dict().get("features") or {}).get("recorded_seconds") for result in results
        ]

    assert seconds(sheet=sheet, rate=50) == [15, 12]
    assert seconds(timed, annotations=bouts, study=study) == [15]
    assert seconds(timed, annotations=bouts, rate=50) == [None]


def test_the_voice_memos_are_read_whole(data):
    for name in ("voice-memo.3gp", "mp3-vbr-no-header.mp3"):
        seconds = len(read_audio(data / "device-files" / name, 4000)) / 4000
        assert seconds == pytest.approx(22.1, abs=0.1)  # as FFmpeg decodes them


@pytest.mark.parametrize("test", ["chewing", "meal", "swallow"])
def test_the_device_files_give_their_expected_values(data, test):
    folder = data / "device-files"
    for row in csv.DictReader((folder / "expected.csv").read_text().splitlines()):
        if row["test"] != test:
            continue
        options = {name: row[name] for name in ("column", "rate") if row[name]}
        options |= {"annotations": folder / "bouts.csv"} if row["test"] == "chewing" else {}
        [result] = mepat.measure(row["test"], folder / row["file"], jobs=1, **options)
        found = result.as_dict()
        found |= found.get("features") or {}
        found["swallows"] = len(result.swallows) if test == "swallow" else None
        for name, right in (pair.split("=") for pair in row["right"].split()):
            assert found.get(name) == pytest.approx(float(right), abs=0.05), (row, result.reason)
