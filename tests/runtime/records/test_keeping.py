"""Records keep what was confirmed, and nothing that was deleted."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import mepat
from mepat import MepatError, Records
from mepat.clinic.records import database


@pytest.fixture
def gum(records, gum_bundle):
    return records.bundles.add(gum_bundle)


def test_killed_at_100_moments_they_hold_every_confirmed_change(tmp_path):
    command = [sys.executable, Path(__file__).with_name("killing.py"), tmp_path / "records", "100"]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
    confirmed, cut_short = map(int, ended.stdout.split())
    assert min(confirmed, cut_short) > 10


def test_a_copy_of_the_folder_needs_no_original(records, gum, gum_bundle, wafer, tmp_path):
    ids = records.cases.add(gum, [scan := wafer()], patient="Ann", strokes=10)
    [expected] = mepat.load(gum_bundle).run(scan, strokes=15)
    wafer(strokes=20, seed=5)  # overwrites it
    shutil.copytree(records.folder, tmp_path / "backup")
    records.close()
    shutil.rmtree(records.folder)
    with Records(tmp_path / "backup") as backup:
        backup.cases.edit(ids, {"strokes": "15"})
        [result] = backup.results(ids)
    assert (result.subject, result.efficiency) == ("Ann", expected.efficiency)


def test_a_deleted_patient_leaves_no_trace(records, gum, wafer):
    ids = records.cases.add(gum, [wafer("Zebulon.png")], patient="Zebulon", strokes=10)
    records.corrections.save(*records.cases.get(ids), {"mask": ("m.png", b"Zebulon's")})
    ids += records.cases.add(gum, [wafer("Zebulon 2.png", seed=3)], patient="Zebulon", strokes=10)
    kept = records.cases.add(gum, [wafer("same content.png")], patient="Ann", strokes=10)
    records.runner.run()
    records.cases.remove(ids[1:])

    def traces():
        files = (each for each in records.folder.rglob("*") if each.is_file())
        return [each for each in files if b"ebulon" in each.name.encode() + each.read_bytes()]

    assert len(traces()) == 4
    records.patients.delete(records.patients.find("zeb")[0].id)
    assert traces() == []
    records.cases.run_again(kept)
    assert records.results(kept)[0].status == "ok"


def test_two_programs_do_not_overwrite_each_other(records, gum, wafer):
    [case] = records.cases.get(ids := records.cases.add(gum, [wafer()], strokes=10))
    seen = {case.id: {"patient": None, "strokes": 10}}
    with Records(records.folder) as other:
        other.cases.edit(ids, {"patient": "Ann"}, seen=seen)
        other.corrections.save(case, {"mask": ("a.png", b"first")})
    records.cases.edit(ids, {"strokes": 12}, seen=seen)
    with pytest.raises(MepatError, match="another window"):
        records.cases.edit(ids, {"patient": "Bob"}, seen=seen)
    with pytest.raises(MepatError, match="another window"):
        records.corrections.save(case, {"mask": ("a.png", b"second")})
    [case] = records.cases.get(ids)
    assert (case.patient, case.settings) == ("Ann", {"strokes": 12})
    assert records.corrections.files(case)["mask"].path.read_bytes() == b"first"


def test_a_result_that_was_outdated_while_it_ran_is_not_kept(records, gum, wafer, monkeypatch):
    from mepat.clinic.records import running

    ids, run_case = records.cases.add(gum, [wafer()], strokes=10), running.run_case

    def interrupted(*arguments, **keywords):
        records.cases.edit(ids, {"strokes": 12})
        return run_case(*arguments, **keywords)

    monkeypatch.setattr(running, "run_case", interrupted)
    assert records.results(ids)[0].strokes == 12


def test_corrections_are_undone_one_by_one(records, gum, wafer):
    [case] = records.cases.get(records.cases.add(gum, [wafer()]))
    corrections, held = records.corrections, []
    for content in (b"1", b"2"):
        case = corrections.save(case, {"mask": ("m.png", content)})
    case = corrections.reset(case)
    for _ in range(4):
        held.append([each.path.read_bytes() for each in corrections.files(case).values()])
        case = corrections.undo(case)
    assert held == [[], [b"2"], [b"1"], []]


def test_an_older_schema_is_upgraded_and_a_newer_one_refused(records, gum, wafer, monkeypatch):
    ids = records.cases.add(gum, [wafer()], patient="Ann")
    with monkeypatch.context() as later:
        later.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, "CREATE TABLE later (x)"))
        with Records(records.folder) as upgraded:
            assert upgraded.database.value("SELECT count(*) FROM later") == 0
            assert upgraded.cases.get(ids)[0].patient == "Ann"
    with pytest.raises(MepatError, match="newer mepat"):
        Records(records.folder)


def test_a_folder_that_is_not_records_is_left_alone(tmp_path):
    (tmp_path / "inputs").mkdir()
    with pytest.raises(MepatError, match="holds other files"):
        Records(tmp_path)
    with closing(sqlite3.connect(tmp_path / database.FILE_NAME)) as foreign:
        foreign.execute("CREATE TABLE own (x)")
    with pytest.raises(MepatError, match="another program"):
        Records(tmp_path)
    (tmp_path / database.FILE_NAME).write_text("damaged " * 100)
    with pytest.raises(MepatError, match="open a backup"):
        Records(tmp_path)


def test_a_kept_bundle_must_still_be_trusted(records, gum, wafer):
    ids = records.cases.add(gum, [wafer()], strokes=10)
    with Records(records.folder, trust=["ab" * 32]) as strict:
        with pytest.raises(MepatError, match="not signed"):
            strict.bundles.setup(gum)
        strict.runner.run()
        assert strict.cases.get(ids)[0].state == "refused"
