import openpyxl
import pytest

from mepat import Refusal
from mepat.core.cases import EVERY_SHEET, PURPOSES, Column
from mepat.readers import limits
from mepat.readers.sheets import read_sheet
from mepat.readers.study import read_study

COLUMNS = (Column("image", "file", PURPOSES, unique=True), Column("mass", "number"), *EVERY_SHEET)
CLEAN = "subject,mass,image\n007,12.5,in/a.jpg\nZoë,3,in/b.jpg\n"
SEMICOLONS = CLEAN.replace(",", ";").replace("12.5", "12,5")


@pytest.fixture
def read(tmp_path):
    (tmp_path / "in").mkdir()
    for name, content in (("a", b"1"), ("b", b"2"), ("copy", b"1")):
        (tmp_path / "in" / f"{name}.jpg").write_bytes(content)

    def call(content, name="sheet.csv"):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_sheet(tmp_path / name, COLUMNS, "calibrate", {})

    return call


def check(cases):
    found = [(c["subject"], c["mass"], c["image"].read_bytes(), c.problem) for c in cases]
    assert found == [("007", 12.5, b"1", None), ("Zoë", 3, b"2", None)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        CLEAN.replace(",", "\t"),
        CLEAN.replace("12.5", '"12,5"'),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        "Study of 2026, spring; by image\n\n" + CLEAN,
        "sep=;\n" + SEMICOLONS,
        CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace("subject,mass,image", " Subject , MASS,Image "),
        CLEAN.replace("/", "\\"),
        CLEAN.replace("\n", ",\n"),
    ],
)
def test_forms_of_a_sheet(read, content):
    check(read(content))


def test_a_workbook(read, tmp_path):
    book = openpyxl.Workbook()
    for row in (["A title"], [], ["Subject", "Mass", "Image"], ["007", 12.5, "in/a.jpg"]):
        book.active.append(row)
    book.active.append(["Zoë", 3, "in\\b.jpg"])
    book.save(tmp_path / "sheet.xlsx")
    check(read(None, "sheet.xlsx"))


def test_short_utf8_is_not_taken_for_windows_text(read):
    assert read(CLEAN.replace("Zoë", "丛笨盯抗丛"))[1]["subject"] == "丛笨盯抗丛"


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("x,1,in/none.jpg", "column image: there is no file"),
        ("x,1,in/../in/a.jpg", "duplicate of the file in row 2"),
        ("x,1,in/copy.jpg", "duplicate of the file in row 2"),
        ("x,ten,in/b.jpg", "column mass: 'ten' is not a number"),
        ("x,nan,in/b.jpg", "not a number"),
        ("x,-1,in/b.jpg", "from 0"),
        ('x,"1,234",in/b.jpg', "ambiguous"),
        ("x,1,5,in/b.jpg", "more cells"),
        ("X,1,in/b.jpg", "'X' looks like 'x' in row 2"),
        (",1,in/b.jpg", "column subject: the cell is empty"),
    ],
)
def test_a_fault_names_its_row_and_column(read, row, fault):
    good, bad = read(f"subject,mass,image\nx,2.5,in/a.jpg\n{row}\n")
    assert good.problem is None
    assert "sheet.csv, row 3" in bad.problem.cause
    assert fault in bad.problem.cause


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("person,image\nx,a\n", "s.csv", "no column is headed subject"),
        ("subject,image,Image\nx,a,b\n", "s.csv", "two columns"),
        ("subject,image\n", "s.csv", "no rows"),
        (bytes(range(256)), "s.csv", "not a text file"),
        ("subject,image\n", "s.xlsx", "not a readable table"),
        (b"x" * (limits.TABLE_BYTES + 1), "s.csv", "over the limit"),
    ],
    ids=range(6),
)
def test_an_unusable_sheet(read, content, name, cause):
    with pytest.raises(Refusal, match=f"{name}: .*{cause}"):
        read(content, name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_forms_of_a_study(tmp_path, encoding):
    (tmp_path / "s.toml").write_bytes(
        '[about]\r\ntitle = "Kaugummi für Zähne"\r\n'.encode(encoding)
    )
    assert read_study(tmp_path / "s.toml")["about"] == {"title": "Kaugummi für Zähne"}


def test_a_stray_quote_eats_no_row(read):
    noted = "subject,mass,image,note\n007,12.5,in/a.jpg,{}\nZoë,3,in/b.jpg,\n"
    for note in ('"two\nlines"', '5" wide', '"torn" at the edge'):
        check(read(noted.format(note)))
    with pytest.raises(Refusal, match="line 2: a cell opens a quote"):
        read(noted.format('"5 mm tear'))


def test_an_id_that_a_workbook_pads_with_zeros(read, tmp_path):
    book = openpyxl.Workbook()
    for row in (["subject", "mass", "image"], [7, 12.5, "in/a.jpg"], ["Zoë", 3, "in/b.jpg"]):
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.save(tmp_path / "s.xlsx")
    check(read(None, "s.xlsx"))
