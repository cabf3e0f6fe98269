from datetime import UTC, date, datetime, time, timedelta, timezone

import edfio
import numpy as np
import pytest
import soundfile
from openpyxl import Workbook
from scipy.io import savemat

from mepat.readers import limits, signals
from mepat.readers.dates import column_seconds
from mepat.readers.signals import blocks, read_signal, read_signals, timing
from mepat.readers.signals.layout import Layout
from mepat.readers.signals.timing import runs
from mepat_protocol.errors import Refusal

TIMES = np.arange(1000) / 100
VALUES = np.round(1600 + 200 * np.sin(2 * np.pi * 1.3 * TIMES), 1)
NOON = datetime(2024, 5, 31, 12, tzinfo=timezone(timedelta(hours=2)))


def table(header="time,strain", row="{t:.2f},{v}", times=TIMES, values=VALUES):
    lines = [
        row.format(t=t, v=v, i=i, ms=round(t * 1000), d=NOON + timedelta(seconds=t % 60))
        for i, (t, v) in enumerate(zip(times.tolist(), values.tolist(), strict=True))
    ]
    return "\n".join([header, *lines] if header else lines) + "\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        path = tmp_path / "mastication é.csv"
        path.write_bytes(text.encode(encoding))
        return read_signal(path, **options)

    return read


FORMS = {
    "clean": table(),
    "crlf": table().replace("\n", "\r\n"),
    "cr": table().replace("\n", "\r"),
    "semicolons and decimal commas": table().replace(",", ";").replace(".", ","),
    "tabs": table().replace(",", "\t"),
    "aligned with spaces": table("  time   strain", "{t:6.2f}   {v}"),
    "spaces after commas": table("Time (s), Strain", "{t:.2f}, {v} "),
    "quoted decimal commas": table(row='"{t:.2f}","{v}"').replace(".", ","),
    "titles": "Visit 2, left side\nrate,100\n\n" + table(),
    "comments": '# a "logger\n# v1\n' + table().replace("\n5.00", '\n# a 3" note\n5.00'),
    "commented header": table("# time,strain"),
    "units row": table("time,strain\nms,mV", "{ms},{v}"),
    "empty rows": table().replace("\n5.00", "\n\n,\n5.00") + "\n\n",
    "header again": table().replace("\n5.00", "\ntime,strain\n5.00"),
    "no header": table(""),
    "index column": table(",time,strain", "{i},{t:.2f},{v}"),
    "text column": table("time,who,strain", "{t:.2f},ann,{v}"),
    "trailing separator": table("time,strain,", "{t:.2f},{v},"),
    "time last": table("strain,time", "{v},{t:.2f}"),
    "milliseconds": table("time_ms,strain", "{ms},{v}"),
    "dates": table(row="{d},{v}"),
    "dates with Z": table(row="{d:%Y-%m-%dT%H:%M:%S.%f}Z,{v}"),
    "dates with no zone": table(row="{d:%Y-%m-%d %H:%M:%S.%f},{v}"),
    "times of day": table("date,time,strain", "{d:%d/%m/%Y},{d:%H:%M:%S.%f},{v}"),
    "jitter": table(row="{t:.4f},{v}", times=TIMES + 0.003 * np.sin(np.arange(1000) ** 2)),
    "a doubled row": table().replace("5.00,1600.0\n", "5.00,1600.0\n" * 2),
    "a repeated stamp": table().replace("5.01,", "5.00,"),
    "stamps in whole seconds": table(times=np.floor(TIMES)),
    "swapped rows": table(
        **{
            name: column[[0, 1, 3, 2, *range(4, 1000)]]
            for name, column in [("times", TIMES), ("values", VALUES)]
        }
    ),
    "units that are dashes": table("time,strain\n-,-"),
    "units in brackets": table("Time\tJaw\n[s]\t[µV]", "{t:.2f}\t{v}"),
    "a numbered channel": table("time,1"),
    "thousands with commas": table(row='{t:.2f},"{v:,}"'),
    "thousands with points": table("time;x", "{t:.2f};{v:_}").replace(".", ",").replace("_", "."),
    "thousands with spaces": table("time;x", "{t:.2f};{v:_}").replace("_", "\xa0"),
    "dates with points": table("Zeit;x", "{d:%d.%m.%Y %H:%M:%S,%f};{v}"),
    "dates, day first": table(row="{d:%d/%m/%Y %H:%M:%S.%f},{v}"),
    "dates, month first": table(row="5/{d:%d/%Y %H:%M:%S.%f},{v}"),
    "a last line cut off": table() + "1",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_csv_gives_the_same_samples(read, form):
    signal = read(FORMS[form])
    assert (signal.rate, signal.start) == (100, 0)
    np.testing.assert_array_equal(signal.values, VALUES)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(read, encoding):
    signal = read(table("time,déformation,x", "{t:.2f},{v},1"), encoding, column="Déformation")
    np.testing.assert_array_equal(signal.values, VALUES)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_marks_line_ends_and_separators_together(read, encoding, end):
    for form in ["no header", "semicolons and decimal commas", "tabs", "titles", "dates"]:
        signal = read("\ufeff" + FORMS[form].replace("\n", end), encoding)
        np.testing.assert_array_equal(signal.values, VALUES)


def test_blocks_leave_no_seams(read, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 500)
    monkeypatch.setattr(timing, "_BLOCK", 256)
    for form in ["comments", "stamps in whole seconds", "swapped rows", "dates"]:
        np.testing.assert_array_equal(read(FORMS[form]).values, VALUES)


def test_dates_and_epoch_milliseconds_give_the_clock(read):
    stamps = NOON.timestamp() + TIMES
    assert read(table("Time,x", "{t:.0f},{v}", times=stamps * 1000)).clock == NOON
    assert read(table(times=stamps)).clock == NOON.astimezone(UTC)
    assert read(FORMS["dates"]).clock.utcoffset() == timedelta(hours=2)
    assert read(FORMS["dates with no zone"]).clock == datetime(2024, 5, 31, 12)


def test_seconds_keep_their_start(read):
    signal = read(table(times=TIMES + 3600))
    assert (signal.start, signal.clock, signal.seconds) == (3600, None, 10)


@pytest.mark.parametrize("text", [table("strain", "{v}"), table("", "{v}")])
def test_no_time_needs_a_rate(read, text):
    np.testing.assert_array_equal(read(text, rate=50).values, VALUES)
    with pytest.raises(Refusal, match="`rate=`"):
        read(text)


def test_one_column_with_decimal_commas(read):
    signal = read(table("strain", "{v}").replace(".", ","), rate=100)
    np.testing.assert_array_equal(signal.values, VALUES)


def test_a_fractional_rate_keeps_time(read):
    signal = read(table("x", "{v}", values=np.arange(1000) / 51.2), rate=51.2)
    assert signal.rate == 51
    np.testing.assert_allclose(signal.values[:-1], np.arange(len(signal.values) - 1) / 51)


@pytest.mark.parametrize("cell", [None, "", "NaN", "#N/A"])
def test_a_gap_is_no_data_and_a_short_hole_is_bridged(read, cell):
    lines = table(values=TIMES * 2).splitlines()
    for index in [*range(301, 501), 701]:
        lines[index] = "" if cell is None else f"{lines[index].split(',')[0]},{cell}"
    values = read("\n".join(lines)).values
    assert runs(np.isnan(values)).tolist() == [[300, 500]]
    assert values[700] == pytest.approx(14)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table("time,left,right", "{t},{v},{v}"), "several columns may be the sensor: left, right"),
        (table().replace("5.00,1600.0", "5.00,16O0"), "'16O0' in column 'strain'"),
        (table().replace("5.00,", "five,"), "'five' in column 'time'"),
        (table(times=TIMES % 5), "backwards after sample 500"),
        (table(times=TIMES * 1000), "time_ms"),
        (table() + "9000000,1\n", "over the limit of 14"),
        (table() + "900000,1\n", "no samples"),
        (table(times=TIMES * 0), "same time"),
        (table(row="{d:01/%m/%Y %H:%M:%S},{v}"), "day or its month first"),
        (table(row="{d:%d May %Y %H:%M:%S},{v}"), "dates as 2024-05-31"),
        (table().replace("0.00,1600.0", "0.00,about 1600", 1), "'about 1600' in column 'strain'"),
        (table().replace(".", ","), "decimal commas"),
        ("time,strain\n", "no rows"),
        ("time,strain\n0,1\n", "too short"),
        ('time,strain\n0,998\n0.1,"1,002"\n', "ambiguous"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_refusals_name_the_file_and_the_cause(read, text, cause):
    with pytest.raises(Refusal, match=f"mastication é.csv: .*{cause}"):
        read(text)


@pytest.mark.parametrize("suffix", [".csv", ".edf", ".wav", ".mat", ".xlsx"])
def test_noise_is_refused(tmp_path, suffix):
    path = tmp_path / f"noise{suffix}"
    for seed in range(10):
        path.write_bytes(np.random.default_rng(seed).bytes(3000))
        with pytest.raises(Refusal, match="noise"):
            read_signal(path)


def test_xlsx(tmp_path):
    book = Workbook()
    for row in [["Visit 1"], ["time", "strain"], *zip(TIMES, VALUES, strict=True)]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    np.testing.assert_array_equal(read_signal(tmp_path / "a.xlsx").values, VALUES)


def test_edf(tmp_path):
    path = tmp_path / "a.edf"
    channels = [edfio.EdfSignal(VALUES, 100, label="Jaw"), edfio.EdfSignal(TIMES, 100, label="EMG")]
    recording = edfio.Recording(startdate=date(2024, 5, 31))
    edfio.Edf(channels, recording=recording, starttime=time(12)).write(path)
    signal = read_signal(path, column="jaw")
    assert (signal.rate, signal.clock) == (100, datetime(2024, 5, 31, 12))
    np.testing.assert_allclose(signal.values, VALUES, atol=0.01)
    with pytest.raises(Refusal, match="Jaw, EMG"):
        read_signal(path)
    path.write_bytes(path.read_bytes()[:-500])
    with pytest.raises(Refusal, match="not a whole EDF"):
        read_signal(path, column="jaw")


def test_wav(tmp_path):
    path = tmp_path / "a.wav"
    soundfile.write(path, np.column_stack([TIMES * 0, VALUES / 2000]), 100, "PCM_24")
    signal = read_signal(path, column="2")
    assert signal.rate == 100
    np.testing.assert_allclose(signal.values * 2000, VALUES, atol=0.001)
    with pytest.raises(Refusal, match="1, 2"):
        read_signal(path)


@pytest.mark.parametrize(
    "content",
    [
        {"strain": VALUES, "Fs": 100},
        {"t": TIMES, "strain": VALUES, "note": "left"},
        {"data": np.column_stack([TIMES, VALUES])},
        {"trial": {"jaw": VALUES, "sample_rate": 100.0}},
    ],
)
def test_mat(tmp_path, content):
    savemat(tmp_path / "a.mat", content)
    signal = read_signal(tmp_path / "a.mat")
    assert signal.rate == 100
    np.testing.assert_array_equal(signal.values, VALUES)


def never(*arguments, **options):
    raise AssertionError("the samples were decoded")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_too_long_a_table_is_refused_by_its_ends(read, monkeypatch, encoding):
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 1 << 17)
    times = np.arange(30_000) / 100
    times[1000:] += 15 * 86_400
    text = table(times=times, values=np.resize(VALUES, 30_000))
    with pytest.raises(Refusal, match=r"spans 15\.0 days"):  # and not for the cell in between
        read(text.replace("\n1296050.00,", "\nnoon,"), encoding)


def test_too_many_lines_are_refused_by_their_count(read, monkeypatch):
    monkeypatch.setattr(limits, "SIGNAL_SAMPLES", 20_000)
    monkeypatch.setattr(blocks, "read_samples", never)
    with pytest.raises(Refusal, match="limit of 20,000 samples"):
        read("strain\n" + "1600\n" * 40_000, rate=100)


def test_too_long_a_binary_file_is_refused_by_its_header(tmp_path, monkeypatch):
    edfio.Edf([edfio.EdfSignal(VALUES, 100)]).write(tmp_path / "a.edf")
    soundfile.write(tmp_path / "a.wav", VALUES / 2000, 100)
    savemat(tmp_path / "a.mat", {"strain": VALUES, "fs": 100.0})
    monkeypatch.setattr(limits, "SIGNAL_SECONDS", 9)
    monkeypatch.setattr(edfio, "read_edf", never)
    monkeypatch.setattr(soundfile.SoundFile, "blocks", never)
    monkeypatch.setattr(signals, "even_samples", never)
    for name in ("a.edf", "a.wav", "a.mat"):
        with pytest.raises(Refusal, match="over the limit"):
            read_signal(tmp_path / name)


def test_a_matlab_struct_counts_by_its_unpacked_size(tmp_path, monkeypatch):
    savemat(tmp_path / "a.mat", {"trial": {"jaw": np.zeros(100_000)}}, do_compression=True)
    monkeypatch.setattr(limits, "SIGNAL_SAMPLES", 90_000)
    with pytest.raises(Refusal, match="limit of 90,000 numbers"):
        read_signal(tmp_path / "a.mat", rate=100)


def test_the_necklace_opens_as_saved(data):
    signal = read_signal(data / "chewing-necklace" / "recording.csv", column="proximity")
    assert (signal.rate, signal.clock.timestamp()) == (20, 1581365774.73)
    assert signal.seconds == pytest.approx(1216.75, abs=0.05)


def two_lunches(header, row):
    days = [NOON + timedelta(days=day, seconds=t) for day in (0, 1) for t in TIMES.tolist()]
    return [header, *(row.format(d=d, v=v) for d, v in zip(days, [*VALUES] * 2, strict=True))]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Date,Time,v", "{d:%Y-%m-%d,%H:%M:%S.%f},{v}"),
        ("Uhr;v;Tag", "{d:%H:%M:%S,%f};{v};{d:%d.%m.%Y}"),
        ("date,time,v", "{d:%Y%m%d,%H:%M:%S.%f},{v}"),
        ("Date,Time,v", "{d:%Y-%m-%d 00:00:00,%H:%M:%S.%f},{v}"),
        ("stamp,Date,Time,v", "{d:%Y-%m-%dT%H:%M:%S.%f,%Y-%m-%d,%H:%M:%S.%f},{v}"),
    ],
)
def test_a_column_of_dates_joins_the_time_of_day_in_either_order(read, header, row, order):
    header, *rows = two_lunches(header, row)
    signal = read("\n".join([header, *rows[::order]]))
    assert (signal.clock, signal.start) == (NOON.replace(tzinfo=None), 0)
    assert runs(np.isfinite(signal.values)).tolist() == [[0, 1000], [8_640_000, 8_641_000]]
    np.testing.assert_allclose(signal.values[-1000:], VALUES, atol=0.01)


def test_a_column_of_dates_that_cannot_be_read_is_not_ignored(read):
    with pytest.raises(Refusal, match="'31 May' is not a date"):
        read("\n".join(two_lunches("Date,Time,v", "{d:%d %b,%H:%M:%S.%f},{v}")))


@pytest.mark.parametrize("origin", [0, NOON.timestamp()])
def test_the_newest_row_may_come_first(read, origin):
    signal = read(table(times=origin + TIMES[::-1], values=VALUES[::-1]))
    assert (signal.start, signal.clock) == (0, NOON if origin else None)
    np.testing.assert_allclose(signal.values, VALUES)


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        *(("time (h)", 3600), ("Time [mins]", 60), ("time_msecs", 1e-3), ("time (mS)", 1e-3)),
        *(("time (\u03bcs)", 1e-6), ("time (\u00b5s)", 1e-6), ("Time (elapsed)", 1)),
    ],
)
def test_a_headings_unit_is_read(read, heading, unit):
    signal = read(table(f"{heading},v", "{t},{v}", TIMES / unit))
    assert (signal.rate, len(signal.values)) == (100, 1000)


@pytest.mark.parametrize("heading", ["time (m)", "time (мс)", "time_ticks", "time (min.sec)"])
def test_an_unknown_unit_is_refused(read, heading):
    with pytest.raises(Refusal, match=r"the unit of .* is not known"):
        read(table(f"{heading},v"))


@pytest.mark.parametrize("zone", ["America/Chicago", "UTC-6", "-06:00"])
def test_times_since_1970_are_put_in_the_named_zone(read, zone):
    text = table(times=1_709_600_400 + TIMES)
    assert read(text).clock.isoformat() == "2024-03-05T01:00:00+00:00"
    assert read(text, timezone=zone).clock.isoformat() == "2024-03-04T19:00:00-06:00"


@pytest.mark.parametrize("zone", ["Chicago", "America", "UTC+25"])
def test_an_unknown_zone_is_refused(read, zone):
    with pytest.raises(Refusal, match="is no time zone"):
        read(table(), timezone=zone)


@pytest.mark.parametrize("size", [0, 600])
def test_a_wav_with_a_stale_size_is_read_whole(tmp_path, size):
    path = tmp_path / "a.wav"
    soundfile.write(path, VALUES / 2000, 100)
    data = path.read_bytes()
    path.write_bytes(data[:40] + size.to_bytes(4, "little") + data[44:])
    np.testing.assert_allclose(read_signal(path).values, VALUES / 2000, atol=1e-4)


def test_with_no_time_an_empty_cell_is_a_missing_sample(read):
    lines = table("a,b", "{i},{v}").splitlines()
    lines[301:501] = ["7,"] * 200
    values = read("\n".join(lines), rate=100, column="b").values
    assert (len(values), runs(np.isnan(values)).tolist()) == (1000, [[300, 500]])


@pytest.mark.parametrize("cell", ["12:00:65.000000", "12:00:05.0x", "12:61:05.0", "12:00:05Z"])
def test_a_faulty_date_among_good_ones_is_named(read, cell):
    with pytest.raises(Refusal, match=f"{cell}' in column 'time' is not a time"):
        read(FORMS["dates with no zone"].replace("12:00:05.000000", cell))


def test_a_column_of_dates_agrees_with_the_standard_library():
    rng = np.random.default_rng(0)
    texts = [
        (NOON + timedelta(seconds=rng.uniform(0, 4e7)))
        .astimezone(timezone(timedelta(minutes=30 * int(rng.integers(-20, 20)))))
        .isoformat(timespec=rng.choice(["seconds", "milliseconds", "microseconds"]))
        for _ in range(500)
    ]
    expected = [datetime.fromisoformat(text).timestamp() for text in texts]
    assert column_seconds(np.array(texts, "S"), None, texts[0]).tolist() == expected


def test_an_unclosed_quote_swallows_no_rows(read):
    with pytest.raises(Refusal, match="opens a quote"):
        read(table("time,strain,note", "{t:.2f},{v},ok").replace("5.00,1600.0,", '5.00,1600.0,"'))


@pytest.mark.parametrize("mark", [",", ";", "\t", " "])
def test_the_quick_parser_reads_numbers_as_python_does(mark):
    rng = np.random.default_rng(0)
    numbers = (rng.standard_normal((300, 3)) * 10.0 ** rng.integers(-9, 22, (300, 3))).tolist()
    forms = ["{:.0f}", "{:.2f}", "{!r}", "{:.17e}", "{:E}"]
    cells = [[rng.choice(forms).format(each) for each in row] for row in numbers]
    text = "".join(mark.join(row) + "\n" for row in cells)
    layout = Layout(mark, ["time", "x", "y"], 1, cells[:1])
    values, stamps = blocks._read_numbers(
        text if mark == "," else text.replace(".", ","), layout, [2], 0
    )
    assert values.tolist() == [float(row[2]) for row in cells]
    assert stamps.tolist() == [float(row[0]) for row in cells]


@pytest.mark.parametrize(
    "rows",
    ["1,2,3\n4\n", "1,true\n", "1,null\n", '1,"2"\n', "1,[2]\n", "1,\n", "\n1,2\n", "1,2\n3"],
)
def test_the_quick_parser_leaves_ragged_rows_and_words_to_the_others(rows):
    layout = Layout(",", ["time", "x"], 1, [["0", "1"]])
    assert blocks._read_numbers("0,1\n" + rows, layout, [1], 0) is None


@pytest.mark.parametrize(
    "row", ["{t:.2f},{v},-{v},{i}", "{d},{v},-{v},{i}", '{t:.2f},{v}, "-{v}",{i}']
)
@pytest.mark.parametrize("order", [1, -1])
def test_several_columns_are_read_together_each_with_its_own_times(tmp_path, row, order):
    header, *lines = table("time,x,y,z", row).splitlines()
    lines[500], lines[501] = lines[501], lines[500]
    path = tmp_path / "imu.csv"
    path.write_text("\n".join([header, *lines[::order]]))
    z, x, y = read_signals(path, ["z", "x", "y"])
    assert [(each.column, each.rate) for each in (x, y, z)] == [("x", 100), ("y", 100), ("z", 100)]
    np.testing.assert_array_equal(
        [x.values, y.values, z.values], [VALUES, -VALUES, np.arange(1000)]
    )
