import csv
import json
import os
import subprocess
import sys

import openpyxl
import pytest
from PIL import Image

import mepat
from mepat.core import engine, extras


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_run_prints_the_same_json_as_the_api_gives(cli, gum_bundle, wafer):
    scan = wafer(strokes=20)
    first, again = (cli("run", gum_bundle, scan, "--strokes", 20, "--json") for _ in range(2))
    test = mepat.load(gum_bundle)
    assert (first.code, first.err, first.out) == (0, "", again.out)
    assert first.lines == [test.run(scan, strokes=20)[0].as_dict()]
    expected = {
        "inputs": [str(scan)],
        "bundle": test.bundle.digest,
        "tag": "Normal",
        "reason": None,
    }
    assert expected.items() <= first.lines[0].items()


def test_workers_change_nothing(cli, gum_bundle, wafer):
    scans = [wafer(f"{n}.png", n) for n in range(4, 9)]
    one, two = (
        cli("run", gum_bundle, *scans, "--strokes=20", "--json", "--jobs", n) for n in (1, 2)
    )
    assert len(one.lines) == 5
    assert one.out == two.out


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ("run BUNDLE SCAN", 2, "--strokes"),
        ("run BUNDLE SCAN --strokes 2.5", 2, "whole number"),
        ("run BUNDLE --strokes 20", 2, "--sheet"),
        ("run BUNDLE SCAN --strokes 20 --rate 5", 2, "no option 'rate'"),
        ("run BUNDLE SCAN --strokes 20 --by-day", 2, "no table by day"),
        ("run BUNDLE SCAN --strokes 20 -o r.json", 2, ".csv or .xlsx"),
        ("run BUNDLE p2_5-strokes.jpg --strokes 20", 1, "the name says 5 strokes"),
        ("run BUNDLE SCAN --strokes 40", 1, "more than the 20"),
        ("run BUNDLE none.jpg --strokes 20", 1, "none.jpg: no such file"),
        ("run SCAN SCAN --strokes 20", 1, "scan.png is not a bundle"),
        ("run none.xml SCAN --strokes 20", 1, "cannot be opened"),
        ("measure toffee SCAN", 2, "no test 'toffee'"),
        ("validate BUNDLE SCAN", 1, "gum.mepat.xml: valid"),
        ("validate BUNDLE --schema-only", 0, "follows the schema"),
        ("inspect BUNDLE", 0, "not a certified medical device"),
    ],
)
def test_exit_statuses(cli, gum_bundle, wafer, arguments, code, said):
    names = {"BUNDLE": gum_bundle, "SCAN": wafer()}
    finished = cli(*(names.get(each, each) for each in arguments.split()))
    assert finished.code == code
    assert said in finished.out + finished.err


def test_a_sheets_bad_rows_are_listed_first_and_stop_nothing(cli, gum_bundle, wafer, tmp_path):
    wafer("a.png"), wafer("b.png")
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("subject,strokes,image\n007,20,none.png\n008,x,b.png\n009,20,a.png\n")
    finished = cli("run", gum_bundle, "--sheet", sheet, "-o", tmp_path / "out.csv")
    assert finished.code == 1
    assert ["row 2" in finished.err, "row 3" in finished.err] == [True, True]
    found = [(row["subject"], row["status"]) for row in rows(tmp_path / "out.csv")]
    assert found == [("007", "refused"), ("008", "refused"), ("009", "ok")]


def test_measure_writes_features_masks_and_overlays(cli, wafer, tmp_path):
    scans = wafer("a/x.png"), wafer("b/x.png", 3)
    out = tmp_path / "out"
    finished = cli(
        "measure", "gum", *scans, "-o", out / "m.csv", "--masks", out, "--overlays", out, "--json"
    )
    assert len(finished.lines[0]["features"]) == 122
    assert float(rows(out / "m.csv")[1]["VhH"]) == finished.lines[1]["features"]["VhH"]
    names = {"m.csv", "x.png", "x-2.png", "x.overlay.jpg", "x.overlay-2.jpg"}
    assert {path.name for path in out.iterdir()} == names
    with Image.open(out / "x.png") as mask, Image.open(scans[0]) as scan:
        assert mask.size == scan.size
        assert {level for _, level in mask.getcolors()} == {0, 255}


def test_nothing_is_overwritten_unasked_and_an_input_never(cli, wafer, tmp_path):
    scan, table = wafer(), tmp_path / "m.csv"
    before = scan.read_bytes()
    table.write_text("earlier")
    assert "--force" in cli("measure", "gum", scan, "-o", table).err
    assert table.read_text() == "earlier"
    assert cli("measure", "gum", scan, "-o", table, "--force").code == 0
    for option, target in (("-o", scan), ("--masks", tmp_path)):
        assert "one of the inputs" in cli("measure", "gum", scan, option, target, "--force").err
    assert scan.read_bytes() == before


def test_users_text_stays_text(cli, gum_bundle, wafer, tmp_path):
    for name in ("r.csv", "r.xlsx"):
        cli("run", gum_bundle, wafer(), "--strokes=20", "--subject", "=1+1", "-o", tmp_path / name)
    assert rows(tmp_path / "r.csv")[0]["subject"] == "'=1+1"
    header, row = openpyxl.load_workbook(tmp_path / "r.xlsx").active.rows
    cell = row[[each.value for each in header].index("subject")]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_an_interrupted_batch_resumes_with_no_row_lost_or_doubled(
    cli, gum_bundle, wafer, tmp_path, monkeypatch
):
    scans = [wafer(f"{n}.png", n) for n in range(5, 10)]
    call = ("run", gum_bundle, *scans, "--strokes=20", "--jobs=1", "-o")
    whole = cli(*call, tmp_path / "whole.csv")
    run_case, ran = engine.run_case, []

    def counted(case, *rest):
        ran.append(case.stem)
        if ran == ["5", "6", "7"]:
            raise KeyboardInterrupt
        return run_case(case, *rest)

    monkeypatch.setattr(engine, "run_case", counted)
    table, partial = tmp_path / "r.csv", tmp_path / "r.csv.partial"
    assert cli(*call, table).code != 0
    assert not table.exists()
    partial.write_bytes(partial.read_bytes() + b'{"case": "cut of')
    assert "--resume" in cli(*call, table).err
    assert "other inputs, options" in cli(*call, table, "--resume", "--strokes=10").err
    assert cli(*call, table, "--resume").out == whole.out
    assert ran == ["5", "6", "7", "7", "8", "9"]
    assert table.read_bytes() == (tmp_path / "whole.csv").read_bytes()
    assert not partial.exists()


def test_a_full_disk_leaves_no_half_written_file(cli, wafer, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    scan, table = wafer(), tmp_path / "out" / "m.csv"
    table.parent.mkdir()
    table.write_text("earlier")
    monkeypatch.setattr(os, "fsync", full)
    finished = cli("measure", "gum", scan, "-o", table, "--force")
    assert (finished.code, table.read_text()) == (1, "earlier")
    assert "No space left" in finished.err
    assert {path.name for path in table.parent.iterdir()} == {"m.csv", "m.csv.partial"}


def test_a_lab_command_without_its_extra_says_how_to_install(cli, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert 'pip install ".[calibrate]"' in cli("demo").err


def imported(*arguments):
    script = (
        "import atexit, json, sys; from mepat.cli.main import main;"
        "atexit.register(lambda: print(json.dumps(list(sys.modules)), file=sys.stderr)); main()"
    )
    call = [sys.executable, "-c", script, *map(str, arguments)]
    return set(json.loads(subprocess.run(call, capture_output=True, check=True).stderr))


def test_each_command_imports_only_what_it_needs(gum_bundle, wafer):
    heavy = {
        "scipy",
        "sklearn",
        "onnx",
        "polars",
        "matplotlib",
        "joblib",
        "mepat.assays.chewing.pipeline",
    }
    assert not imported("--help") & {"numpy", "cv2", "lxml", *heavy}
    assert not imported("validate", gum_bundle, "--schema-only") & {"numpy", *heavy}
    assert imported("run", gum_bundle, wafer(), "--strokes=20") & {"cv2", *heavy} == {"cv2"}


def test_one_scans_mask_never_serves_another(cli, gum_bundle, wafer, tmp_path):
    scans, masks = [wafer("a/x.png"), wafer("b/x.png", 3), wafer("b/y.png")], tmp_path / "masks"
    run = ("run", gum_bundle, "--strokes=20", "--json")
    cli(*run, *scans, "--masks", masks)
    lines = cli(*run, *scans, "--mask", masks).lines
    assert [line["corrected"] for line in lines] == [None, None, True]
    assert "would serve 2 scans" in lines[1]["reason"]
    (tmp_path / "s.csv").write_text("image\na/x.png\nb/y.png\n")
    lines = cli(*run, "--sheet", tmp_path / "s.csv", "--mask", masks / "y.png").lines
    assert [line["status"] for line in lines] == ["refused", "refused"]
    assert cli(*run, wafer("z.png"), "--mask", masks).code == 2


def test_a_corrected_mask_is_an_input_and_an_overlay_is_none(cli, wafer, tmp_path):
    folder, mask = wafer("in/x.png").parent, tmp_path / "masks/x.png"
    cli("measure", "gum", folder, "--masks", mask.parent, "--overlays", folder / "overlays")
    assert len(cli("measure", "gum", folder, "--json").lines) == 1
    with Image.open(mask) as drawn:
        drawn.rotate(5).save(mask)
    before = mask.read_bytes()
    again = cli("measure", "gum", folder, "--mask", mask.parent, "--masks", mask.parent, "--force")
    assert ("one of the inputs" in again.err, mask.read_bytes()) == (True, before)


def test_the_api_takes_a_list_and_no_empty_key(gum_bundle, wafer):
    assert len(mepat.load(gum_bundle).run([wafer("a.png"), wafer("b.png")], strokes=20)) == 2
    with pytest.raises(mepat.WrongCall, match="not a public key"):
        mepat.load(gum_bundle, trust="")


def test_workers_follow_the_caller_into_another_folder(wafer, tmp_path, monkeypatch):
    for strokes in (3, 20):
        wafer(f"{strokes}/a.png", strokes), wafer(f"{strokes}/b.png", strokes)
        monkeypatch.chdir(tmp_path / str(strokes))
        one, two = (mepat.measure("gum", "a.png", "b.png", jobs=jobs) for jobs in (1, 2))
        assert one == two
