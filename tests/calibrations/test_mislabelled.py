"""Likely mistakes head the lab's reports, and `evaluate` lists what it refuses."""

import csv
import shutil

import numpy as np

from mepat_calibrations.api import calibrate, evaluate
from mepat_calibrations.gum.mislabelled import mislabelled
from mepat_calibrations.gum.simulate import Gum
from mepat_calibrations.validation.outliers import far_above

NAME = "歯科大学付属病院の義歯外来-" * 6


def rewritten(sheet, folder, change):
    """A copy of a study in `folder`, whose sheet's rows `change` has edited in place."""
    shutil.copytree(sheet.parent, folder, ignore=shutil.ignore_patterns("*.html", "*.xml", ".*"))
    rows = list(csv.DictReader(sheet.read_text("utf-8").splitlines()))
    change(rows)
    with (folder / sheet.name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return folder / sheet.name, rows


def swap(one, other, column):
    one[column], other[column] = other[column], one[column]


def listed(outcome):
    [section] = [each for each in outcome.to_check if "mislabelled" in each.title]
    return section.tables[0].rows


def test_a_swap_and_a_slip_are_found_and_a_poor_chewer_is_not():
    strokes, people = np.tile([3.0, 9, 15, 20], 20), np.arange(20).repeat(4)
    estimates = (np.sqrt(strokes) + np.random.default_rng(0).normal(0, 0.15, 80)) ** 2
    estimates[8:12] *= 0.7
    estimates[13] = np.nan
    assert mislabelled(estimates, strokes, people) == {}
    strokes[[0, 3, 40]] = 20, 3, 15
    assert mislabelled(estimates, strokes, people) == {0: 3, 3: 0, 40: None}
    assert mislabelled(estimates * np.nan, strokes, people) == {}


def test_only_an_error_far_beyond_the_usual_is_suspect():
    errors = np.array([0.01, 0.02, 0.03, 0.15, 0.6, np.nan])
    assert far_above(errors, 0.05).tolist() == [False] * 4 + [True, False]


def test_swapped_strokes_head_the_report_with_whole_names(gum_bundle, tmp_path):
    def change(rows):
        swap(rows[0], rows[3], "strokes")
        for row in rows[:4]:
            row["subject"] = NAME

    sheet, rows = rewritten(gum_bundle.with_name("samples.csv"), tmp_path / "study", change)
    found = calibrate("gum", sheet, tmp_path / "g.mepat.xml", jobs=1, keep_unproven=True)
    files = {rows[n]["image"].split("/")[-1] for n in (0, 3)}
    assert {(row[0], row[1]) for row in listed(found)[:2]} == {(NAME, name) for name in files}
    _, first, *rest = found.report.read_text("utf-8").split("<section>")
    assert all(f"{NAME}: {name}" in first for name in files)
    assert "".join([first, *rest]).count("strokes; looks like") == 48


def test_a_meal_in_the_wrong_unit_is_listed(demos, tmp_path):
    def change(rows):
        rows[5]["mass"] = f"{float(rows[5]['mass']) / 8:.0f}"

    sheet, rows = rewritten(demos("meal") / "samples.csv", tmp_path / "study", change)
    found = evaluate(demos("meal") / "meal.mepat.xml", sheet, report=tmp_path / "e.html", jobs=1)
    top = found.report.read_text("utf-8").split("Performance here")[0]
    assert "likely mislabelled meals (1)" in top
    assert f"<td>{rows[5]['mass']} g</td>" in top


def test_annotations_that_start_at_another_moment_are_listed(demos, tmp_path):
    folder = demos("chewing")
    sheet, rows = rewritten(folder / "samples.csv", tmp_path / "study", lambda rows: None)
    path = sheet.parent / rows[1]["annotations"]
    header, *lines = (line.split(",", 2) for line in path.read_text().splitlines())
    early = [(f"{float(a) - 39:.2f}", f"{float(b) - 39:.2f}", rest) for a, b, rest in lines]
    path.write_text("\n".join(map(",".join, [header, *early])))
    found = evaluate(folder / "chewing.mepat.xml", sheet, report=tmp_path / "e.html", jobs=1)
    top = found.report.read_text("utf-8").split("Performance here")[0]
    assert "likely mislabelled recordings (1)" in top
    assert f">{rows[1]['subject']}<" in top


def test_evaluate_lists_the_scans_that_the_bundle_refuses(cli, gum_bundle, wafer, tmp_path):
    blue = Gum(first=(40, 110, 210), dpi=150)
    scans = [wafer(f"{n}.png", 10, n, blue if n < 4 else None) for n in range(6)]
    sheet = tmp_path / "local.csv"
    sheet.write_text("subject,strokes,image\n" + "".join(f"p{s.stem},10,{s.name}\n" for s in scans))
    ended = cli("evaluate", gum_bundle, sheet, "--jobs", 1, "-o", tmp_path / "e.html")
    refused = [line for line in ended.err.splitlines() if line.startswith("REFUSED")]
    assert (ended.code, len(refused)) == (1, 4)
    assert all(f"{n}.png" in line for n, line in enumerate(refused))
    assert "Inputs left out" in (tmp_path / "e.html").read_text("utf-8")
    assert "Scatter between" not in ended.out  # nobody chewed twice
    # The verdict stands over its own grounds.
    assert (ended.out.count("does not transfer") >= 2, "undecided" in ended.out) == (True, False)
