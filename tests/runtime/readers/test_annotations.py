from datetime import datetime, timedelta

import numpy as np
import pytest
from numpy.testing import assert_allclose
from openpyxl import Workbook
from praatio import textgrid
from pympi import Eaf

from mepat.assays.meal.microstructure import microstructure
from mepat.readers import limits
from mepat.readers.annotations import read_annotations, read_events
from mepat_protocol.errors import Refusal

BITES = [(1.0, 2.0), (12.25, 13.0), (30.0, 31.5)]
BOUTS = [(2.0, 8.0), (13.0, 21.5), (31.5, 75.125)]
CHEWS = [9, 12, 60]
SWALLOWS = [(8.5, 9.0), (22.0, 22.5), (76.0, 77.0)]
MEAL = sorted(
    [(*span, "bite", "") for span in BITES]
    + [(*span, "chewing", chews) for span, chews in zip(BOUTS, CHEWS, strict=True)]
    + [(*span, "swallow", "") for span in SWALLOWS]
)
NOON = datetime.fromisoformat("2024-03-01T12:00:00+01:00")


def lines(header, row, meal=MEAL):
    return header + "".join(row(*event) + "\n" for event in meal)


def watch(seconds):
    return f"00:{int(seconds // 60):02}:{seconds % 60:06.3f}"


def ms(seconds):
    return round(1000 * seconds)


CSV = lines("start,end,label,chews\n", lambda a, b, k, n: f"{a},{b},{k},{n}")
TEXTS = {
    "csv": CSV,
    "unsorted": lines("label,chews,end,start\n", lambda a, b, k, n: f"{k},{n},{b},{a}", MEAL[::-1]),
    "european": "Meal 3\n\n" + CSV.replace(",", ";").replace(".", ",").title() + ";;;\n",
    "stopwatch": lines(
        "Start;End;Label;Chews\n", lambda a, b, k, n: f"{watch(a)};{watch(b)};{k};{n}"
    ),
    "duration in ms": lines(
        "onset (ms),duration (ms),label,chews\n", lambda a, b, k, n: f"{ms(a)},{ms(b - a)},{k},{n}"
    ),
    "audacity": lines("", lambda a, b, k, n: f"{a:f}\t{b:f}\t{k} {n}"),
    "audacity, commas and spectral lines": lines(
        "", lambda a, b, k, n: f"{a:f}\t{b:f}\t{n} {k}\n\\\t10.5\t90.5".replace(".", ",")
    ),
    "boris aggregated": lines(
        "Observation id\tSubject\tBehavior\tModifier #1\tBehavior type\tStart (s)\tStop (s)\n",
        lambda a, b, k, n: f"lunch\tP1\t{k}\t{n}\tSTATE\t{a}\t{b}",
    ),
    "boris tabular": lines(
        "Observation id,lunch,,,\nTime offset (s),0.0,,,\nTime,Subject,Behavior,Comment,Status\n",
        lambda a, b, k, n: f"{a},P1,{k},,START\n{b},P1,{k},{n},STOP",
    ),
    "elan export in ms": lines("", lambda a, b, k, n: f"{k}\t\t{ms(a)}\t{ms(b)}\t{ms(b - a)}\t{n}"),
    "elan export through a spreadsheet": lines(
        "Lunch\n\n", lambda a, b, k, n: f"{k};;{a:g};{b:g};{n}".replace(".", ",")
    ),
    "audacity under a title": lines("Lunch\n", lambda a, b, k, n: f"{a}\t{b}\t{k} {n and n / 1}"),
    "boris through a data frame": lines(
        ",Subject,Behavior,Modifier #1,Start (s),Stop (s)\n",
        lambda a, b, k, n: f"0,{'P1' if n else 'p1'},{k},{n and n / 1},{a},{b}",
    ),
    "elan export in every form": lines(
        '"#file:///meal.mp4 -- offset: 0"\n\n',
        lambda a, b, k, n: "\t".join(
            ["eating", "07", *(f"{watch(t)}\t{t:.3f}\t{ms(t)}" for t in (a, b, b - a)), f"{k} {n}"]
        ),
    ),
    "elan export with tier columns": lines(
        "Begin Time - msec\tEnd Time - msec\tDuration - msec\teating\tchews\n",
        lambda a, b, k, n: f"{ms(a)}\t{ms(b)}\t{ms(b - a)}\t{k}\t{n}",
    ),
}


def assert_is_the_meal(read):
    for found, wanted in zip(
        (read.bites, read.bouts, read.chews, read.swallows),
        (BITES, BOUTS, CHEWS, SWALLOWS),
        strict=True,
    ):
        assert_allclose(found, wanted, atol=1e-6)
    clean = microstructure(*(np.array(part, float) for part in (BITES, BOUTS, CHEWS, SWALLOWS)))
    features = microstructure(read.bites, read.bouts, read.chews, read.swallows)
    assert len(features) == 34
    assert features == pytest.approx(clean)


@pytest.fixture
def read(tmp_path):
    def save_and_read(text, labels=None, name="méal.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_annotations(tmp_path / name, labels)

    return save_and_read


@pytest.mark.parametrize("form", TEXTS)
@pytest.mark.parametrize(
    ("encoding", "ending"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_one_meal_in_every_text_form(read, form, encoding, ending):
    assert_is_the_meal(read(TEXTS[form].replace("\n", ending), encoding=encoding))


def test_a_subject_is_picked_from_a_file_of_several(tmp_path):
    path = tmp_path / "both.tsv"
    path.write_text(TEXTS["boris aggregated"] + "lunch\tP2\tbite\t\tSTATE\t3\t4\n")
    assert_is_the_meal(read_annotations(path, subject="p1"))
    assert_allclose(read_annotations(path, subject="P2").bites, [(3, 4)])
    with pytest.raises(Refusal, match="several people"):
        read_annotations(path, subject="P3")


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.eaf").open("wb") as file:
        file.truncate(limits.TABLE_BYTES + 1)
    with pytest.raises(Refusal, match="over the limit"):
        read_events(tmp_path / "a.eaf")


def test_workbook(tmp_path):
    book = Workbook()
    for row in [("start", "end", "label", "chews"), *MEAL]:
        book.active.append(row)
    book.save(tmp_path / "meal.xlsx")
    assert_is_the_meal(read_annotations(tmp_path / "meal.xlsx"))


@pytest.mark.parametrize(
    "write", [lambda date: date.isoformat(" "), lambda date: ms(date.timestamp())]
)
def test_dates(read, write):
    def row(start, end, label, chews):
        first, last = (write(NOON + timedelta(seconds=t)) for t in (start, end))
        return f"{first},{last},{label},{chews}"

    dated = read(lines("start,end,label,chews\n", row))
    assert dated.clock == "utc"
    assert_is_the_meal(dated.since(1709290800))


def test_elan_with_a_dependent_tier_and_a_time_origin(tmp_path):
    eaf = Eaf()
    eaf.add_linked_file("file:///meal.mp4", time_origin=500)
    eaf.add_linked_file("file:///jaw.wav", time_origin=2500)
    eaf.add_linguistic_type("count", "Symbolic_Association", timealignable=False)
    for tier in ("bite", "chewing", "swallow"):
        eaf.add_tier(tier)
    eaf.add_tier("chews", "count", parent="chewing")
    for start, end, label, chews in MEAL:
        eaf.add_annotation(label, ms(start) - 500, ms(end) - 500, "pasta" * (label == "bite"))
        if chews:
            eaf.add_ref_annotation("chews", "chewing", ms(start), str(chews))
    eaf.to_file(str(tmp_path / "meal.eaf"))
    assert_is_the_meal(read_annotations(tmp_path / "meal.eaf"))
    assert_is_the_meal(read_annotations(tmp_path / "meal.eaf", None, tmp_path / "jaw.wav").since(2))


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
def test_praat(tmp_path, read, form):
    grid = textgrid.Textgrid()
    for tier in ("bite", "chewing", "swallow"):
        entries = [(a, b, str(n) or 'a "big" one') for a, b, k, n in MEAL if k == tier]
        grid.addTier(textgrid.IntervalTier(tier, entries, -5, 80))
    grid.save(str(tmp_path / "meal.TextGrid"), form, includeBlankSpaces=True)
    text = (tmp_path / "meal.TextGrid").read_text()
    assert_is_the_meal(read(text, encoding="utf-16"))
    assert read_events(tmp_path / "meal.TextGrid")[0].start == -5
    with pytest.raises(Refusal, match="not a whole TextGrid"):
        read(text[:-40])


def test_a_study_maps_its_own_labels(read):
    text = CSV.replace("bite", "Bissen").replace("chewing", "Kauen") + "90,95,Räuspern,\n"
    found = read(text, {"bissen": "bite", "KAUEN": "chewing"}, encoding="cp1252")
    assert_is_the_meal(found)
    assert found.unknown == ("Räuspern",)
    with pytest.raises(Refusal, match="mapped to 'gulp'"):
        read(text, {"x": "gulp"})


def test_labels_with_no_text(read):
    assert_allclose(read("1.0\t9.0\t\n12.0\t20.0\n", {"": "chew"}).bouts, [(1, 9), (12, 20)])


def test_chews_marked_one_by_one_become_bouts(read):
    rows = [f"{t},chew" for t in (1, 1.5, 2, 2.5, 3.5, 4, 10)] + ["3,swallow"]
    found = read("time,label\n" + "\n".join(rows))
    assert_allclose(found.bouts, [(0.75, 2.75), (3.25, 4.25), (9.75, 10.25)])
    assert list(found.chews) == [4, 2, 1]


def test_chews_marked_inside_a_bout_count_it(read):
    found = read("start,end,label\n0,9,chewing\n1,1.5,chew\n2,2.5,chew\n20,29,chewing\n")
    assert_allclose(found.bouts, [(0, 9), (20, 29)])
    assert_allclose(found.chews, [2, np.nan])


def test_serial_numbers_are_not_counts(read):
    found = read("".join(f"{10 * n}\t{10 * n + 8}\tchewing {n}\n" for n in (1, 2, 3, 4)))
    assert len(found.bouts) == 4
    assert np.isnan(found.chews).all()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("start,end,label\n5,4,bite\n", "row 2: the end .* is before the start"),
        ("start,end,label\n5,soon,bite\n", "row 2, column 2: 'soon' is not a time"),
        ("start,end,label\n5,5,6,5,bite\n", "more cells than the header"),
        ('start,end,label\n9.5,9.9,bite\n"1,234","1,235",bite\n', "'1,234' is ambiguous"),
        ("Start (m),End (m),label\n1,2,bite\n", "the unit in its heading is not known"),
        ("Start (hh:mm),End (hh:mm),label\n12:01,12:02,bite\n", "is in hh:mm"),
        ("start,end,label\n1,9,chewing\n12,,chewing\n", "row 3: 'chewing' has no end"),
        ("start,end,label\n1,9,chew\n9,,chew\n20,,chew\n", "row 3: 'chew' has no end"),
        ("start,end,label\n1,9,chewing\n12,19,Eating\n", "is 'Eating' meant as 'chew'"),
        ("start,end,label\n1,9,chewing\n12,19,mastication\n", "meant as 'chew'"),
        ("start,end,type\n1,2,bite\n", "no label column. If 'type'"),
        ("start,end,what\n1,2,bite\n", "no label column"),
        ("start,start,label\n1,2,bite\n", "two columns"),
        ("start,end,label,chews\n1,9,chew,2.5\n", "no count of chews"),
        ("start,end,label,chews\n1,,chew,12\n", "has no end"),
        ("start,end,label\n1,9,chew\n2,9,chew\n", "overlap"),
        ("start,end,label\n1,2,bite\n3,4,swalow\n", "is 'swalow' meant as 'swallow'"),
        ("start,end,label\n1,2,bite\n3,4,bite (pasta)\n", "meant as 'bite'"),
        ("# coded twice\nstart,end,label\n#N/A,2,bite\n", "'#N/A' is not a time"),
        ("start,end,label\n1,2,b\n", "no label is bite, chew or swallow; it has 'b'"),
        ("start,label\n1,bite\n2024-03-01 12:00:00Z,bite\n", "different clocks"),
        ("Time,Subject,Behavior,Status\n1,A,chew,START\n", "no STOP"),
        ("Time,Subject,Behavior,Status\n1,A,chew,STOP\n", "no START"),
        ("Time,Subject,Behavior,Status\n1,A,bite,POINT\n2,B,bite,POINT\n", "several people"),
        ("bite\t\t1000\t400\tx\nbite\t\t5000\t300\tx\n", "ambiguous"),
        ("bite\t\t1000.0\t1400.0\tx\nbite\t\t5000.0\t5300.0\tx\n", "may be milliseconds"),
        ("chew\t\t1,000\t1,750\t750\t1\nchew\t\t5,000\t9,000\t4,000\t6\n", "ambiguous"),
        ("1\t9\tchewing 7.5\n", "no count of chews"),
        ("one\t\t1000\t2000\tbite\ntwo\t\t1100\t2000\tbite\n", "the same event"),
        ("Dear colleague,\nhere is the meal.\n", "no columns of times"),
        ("<ANNOTATION_DOCUMENT><TIER", "not a whole ELAN file"),
    ],
)
def test_refusals_name_the_file_and_the_cause(read, text, cause):
    with pytest.raises(Refusal, match=f"méal.txt: .*{cause}"):
        read(text)


@pytest.mark.parametrize(
    ("name", "events", "labelled", "first"),
    [
        ("elan/plain.eaf", 12, 8, (0.012, 0.248, "t")),
        ("elan/ref_annotations.eaf", 9, 9, (0.49, 1.59, "I")),
        ("elan/unaligned_slot.eaf", 315, 314, (0.28, 1.25, "so from here.")),
        ("elan/tab_export_ms.txt", 126, 126, (1.12, 1.75, "0.")),
        ("boris/tabular_old.csv", 4, 4, (3.3, 7.75, "s")),
        ("boris/tabular_new.csv", 4, 4, (3.3, 7.75, "s")),
        ("boris/aggregated_old.tsv", 18, 18, (1.8, 8.125, "s")),
        ("boris/aggregated_new.tsv", 5, 5, (8.475, 8.475, "q")),
        ("audacity/plain.txt", 61, 61, (0, 0.7698181682, "SIL")),
        ("audacity/spectral.txt", 18, 18, (0.101385, 0.36752, "SP")),
        ("audacity/decimal_comma.txt", 2, 2, (43352.824046, 43525.837661, "music")),
        ("praat/long.TextGrid", 14, 8, (0.01246582577, 0.247819135, "t")),
        ("praat/short.TextGrid", 26, 22, (0.315420118, 0.385267574, "m")),
        ("praat/long_utf16.TextGrid", 26, 22, (0.315420118, 0.385267574, "m")),
    ],
)
def test_files_that_the_tools_saved(data, name, events, labelled, first):
    found = read_events(data / "annotations" / name)
    named = [event for event in found if event.label]
    assert (len(found), len(named)) == (events, labelled)
    assert (named[0].start, named[0].end, named[0].label) == pytest.approx(first)


@pytest.mark.parametrize(
    ("form", "unit"),
    [(" (mins)", 60), (" (msecs)", 1e-3), (" [h]", 3600), ("_mins", 60), (" (\u00b5s)", 1e-6)],
)
def test_a_headings_unit_is_read(read, form, unit):
    header = f"Start{form},End{form},label,Chews (n)\n"
    found = read(lines(header, lambda a, b, k, n: f"{a / unit:.9f},{b / unit:.9f},{k},{n}"))
    assert_allclose(found.bouts, BOUTS, atol=1e-4)


def test_a_lone_chew_stands_among_single_chews_or_with_a_count(read):
    assert list(read("start,label\n1,chew\n2,chew\n9,chew\n").chews) == [2, 1]
    assert list(read("start,end,label,chews\n1,9,chew,12\n20,,chew,1\n").chews) == [12, 1]
