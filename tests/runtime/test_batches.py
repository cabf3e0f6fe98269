"""Batches in a busy clinic: two at once, killed, piped, and with awkward names and folders."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from mepat.cli.main import with_wildcards_expanded
from mepat.core import engine

MEPAT = [sys.executable, "-m", "mepat"]


def rows(table):
    return list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))


@pytest.fixture
def during(monkeypatch):
    """during(stem, act) calls `act` once, just before that scan is measured."""

    def plan(stem, act):
        run_case, pending = engine.run_case, [act]

        def acting(case, *rest):
            if case.stem == stem and pending:
                pending.pop()()
            return run_case(case, *rest)

        monkeypatch.setattr(engine, "run_case", acting)

    return plan


@pytest.fixture
def call(wafer, tmp_path):
    scans = [wafer(f"scans/{name}.png", seed=seed) for seed, name in enumerate("abc")]
    return ["measure", "gum", *map(str, scans), "--jobs=1", "-o", str(tmp_path / "r.csv")]


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("option", ["--json", "--resume", "--force"])
def test_a_second_run_on_one_output_is_refused(cli, call, during, tmp_path, option):
    second = []
    during("b", lambda: second.append(subprocess.run([*MEPAT, *call, option], capture_output=True)))
    assert cli(*call).code == 0
    assert second[0].returncode == 1
    assert b"Another mepat is writing" in second[0].stderr
    assert len(rows(tmp_path / "r.csv")) == 3
    assert sorted(path.name for path in tmp_path.iterdir()) == ["r.csv", "scans"]


def test_a_table_is_never_written_with_rows_missing(cli, call, during, tmp_path):
    during("c", (tmp_path / "r.csv.partial").unlink)
    finished = cli(*call)
    assert (finished.code, (tmp_path / "r.csv").exists()) == (1, False)
    assert "rows are missing" in finished.err
    assert cli(*call, "--resume").code == 0
    assert [Path(row["inputs"]).stem for row in rows(tmp_path / "r.csv")] == ["a", "b", "c"]


def test_resuming_measures_again_under_a_corrected_mask(cli, call, during, tmp_path):
    masks = tmp_path / "masks"
    cli(*call[:-2], "--masks", masks)
    call += ["--mask", masks, "--overlays", tmp_path / "overlays"]
    cli(*call)
    before = rows(tmp_path / "r.csv")
    (tmp_path / "r.csv").unlink()
    during("c", interrupt)
    assert cli(*call).code != 0
    mask = np.array(Image.open(masks / "a.png"))
    mask[: len(mask) * 2 // 5] = 0
    Image.fromarray(mask).save(masks / "a.png")
    assert cli(*call, "--resume").code == 0
    resumed = rows(tmp_path / "r.csv")
    cli(*call, "--force")
    assert resumed == rows(tmp_path / "r.csv")
    assert [one == other for one, other in zip(before, resumed, strict=True)] == [False, True, True]


def test_a_closed_pipe_still_gives_the_table(call, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    finished = subprocess.run([*MEPAT, *call], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (finished.returncode, finished.stderr) == (0, b"")
    assert len(rows(tmp_path / "r.csv")) == 3


def test_workers_end_with_a_killed_command():
    script = "import time; from mepat.batches.workers import each\n"
    script += "for _ in each(time.sleep, [0, 60, 60], jobs=2): print(flush=True)"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as command:
        command.stdout.readline()
        command.kill()
        assert command.communicate(timeout=30)[0] == b""  # ends once nobody holds the pipe


def test_the_longest_names_get_their_own_pictures(cli, wafer, tmp_path):
    scans = [wafer(f"{'é' * 95}{each}{'x' * 59}.png") for each in "12"]
    finished = cli("measure", "gum", *scans, "--overlays", tmp_path / "out", "--json")
    assert [line["status"] for line in finished.lines] == ["ok", "ok"]
    assert len({path.name for path in (tmp_path / "out").iterdir()}) == 2


def test_a_folder_that_cannot_be_written_is_named_before_the_work(cli, gum_bundle, call, tmp_path):
    (barred := tmp_path / "barred").write_text("a file, so that even root makes none in it")
    sheet = gum_bundle.parent / "samples.csv"
    for each in (
        [*call[:-1], barred / "r.csv"],
        [*call, "--overlays", barred / "pictures"],
        ["calibrate", "gum", sheet, "-o", barred / "b.mepat.xml"],
    ):
        finished = cli(*each)
        assert (finished.code, finished.out) == (1, "")
        assert finished.err.startswith(str(barred))
        assert "cannot be written" in finished.err


def test_an_input_or_a_test_in_the_bundles_place_gets_the_right_advice(cli, wafer):
    scan = wafer("scan.jpg")
    for first, advice in ((scan, "bundle comes first"), ("gum", "mepat measure gum")):
        finished = cli("run", first, scan)
        assert finished.code == 1
        assert advice in finished.err


def test_wildcards_on_windows_never_reach_into_brackets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("scan1.jpg", "scan10.jpg", "scan2.jpg", "scan[1].jpg"):
        Path(name).touch()
    assert with_wildcards_expanded("scan[1].jpg") == ["scan[1].jpg"]
    assert with_wildcards_expanded("scan[2].jpg") == ["scan[2].jpg"]
    assert with_wildcards_expanded("scan[1].*") == ["scan[1].jpg"]
    assert with_wildcards_expanded("scan*")[:3] == ["scan1.jpg", "scan2.jpg", "scan10.jpg"]
