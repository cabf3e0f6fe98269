import csv
import re

import numpy as np
import pytest
from PIL import Image

import mepat
from mepat.assays.gum import reading
from mepat.assays.gum.mixing import mixing_features
from mepat.assays.gum.same_colours import tint_distance
from mepat.assays.gum.specimens import find_specimens
from mepat.batches.tables import write_table
from mepat.readers.images import read_unscaled_pages
from mepat_calibrations import api
from mepat_calibrations.gum import calibration, dataset, default
from mepat_calibrations.gum.simulate import Gum, write_study

SMALL = Gum(area_mm2=400, dpi=150)


def sheet_rows(sheet):
    with sheet.open(newline="") as file:
        return [row | {"image": sheet.parent / row["image"]} for row in csv.DictReader(file)]


def sheet_of(rows, folder):
    write_table(folder / "other.csv", lambda: rows)
    return folder / "other.csv"


@pytest.fixture
def rows(gum_bundle):
    return sheet_rows(gum_bundle.with_name("samples.csv"))


@pytest.fixture(scope="module")
def two_sided(tmp_path_factory):
    """The smallest study that can beat the constant: 20 specimens of 5 people."""
    folder = tmp_path_factory.mktemp("two")
    gum = Gum((60, 110, 200), (235, 130, 170), (240, 240, 240), area_mm2=400, dpi=150)
    sheet = write_study(folder, gum, people=5, strokes=(0, 5, 10, 20), sides=2)
    return api.calibrate("gum", sheet, folder / "two.mepat.xml", jobs=1, keep_unproven=True)


def test_the_default_method_beats_its_baselines_and_reports_all(gum_study):
    found = gum_study.as_dict()
    assert found["status"] == "ok"
    assert found["performance"]["mae"] < found["baselines"]["best_constant"]["mae"] / 2
    assert found["performance"]["coverage"] >= 0.8
    assert found["baselines"]["single_feature_z_score"].keys() == found["performance"].keys()
    report = gum_study.report.read_text()
    for part in ("Estimate against strokes", "confusion", "not given it", "wrongly flagged", "VpH"):
        assert part in report
    assert report.count("data:image/jpeg") == 48
    assert not re.search(r'(src|href)="(?!data:)', report)


def test_nothing_of_a_participant_is_in_the_bundle(gum_study, rows):
    text = re.sub(r"(?m)^[A-Za-z0-9+/=]+$", "", gum_study.path.read_text())
    for row in rows:
        assert row["subject"] not in text
    assert not re.search(rf"scans|samples|\.jpg|{gum_study.path.parent.name}/", text)
    assert gum_study.bundle.about.title == "not stated"


def test_no_held_out_person_reaches_a_fit(rows, tmp_path, monkeypatch):
    fit, answer, seen = default.fit, calibration.answers_of, {}

    def watched_fit(training, **settings):
        classifier = fit(training, **settings)
        seen[id(classifier)] = set(training.people)
        return classifier

    def watched_answers(classifier, held_out):
        assert not seen.pop(id(classifier)) & set(held_out.people)
        return answer(classifier, held_out)

    monkeypatch.setattr(default, "fit", watched_fit)
    monkeypatch.setattr(calibration, "answers_of", watched_answers)
    api.calibrate("gum", sheet_of(rows[:20], tmp_path), tmp_path / "b.mepat.xml", jobs=1)
    assert list(seen.values()) == [set(range(5))]  # only the final model is left


def test_a_two_sided_study_reads_each_scan_once(tmp_path, monkeypatch):
    sheet = write_study(tmp_path, Gum(area_mm2=300, dpi=150), people=12, strokes=(5, 20), sides=2)
    read, opened = reading.read_unscaled_pages, []
    monkeypatch.setattr(reading, "read_unscaled_pages", lambda s: opened.append(s) or read(s))
    outcome = api.calibrate("gum", sheet, tmp_path / "b.mepat.xml", jobs=1, keep_unproven=True)
    assert "mae_one_side" in outcome.performance.figures
    assert len(opened) == 2 * 24


def sides_as_people(sheet):
    """Each second side under a subject of its own."""
    return [
        {
            "subject": row["subject"] + side,
            "strokes": row["strokes"],
            "image": sheet.parent / row[side],
        }
        for row in sheet_rows(sheet)
        for side in ("image", "image_b")
    ]


def test_twins_are_held_out_together_and_only_that_figure_is_stated(two_sided, tmp_path):
    apart = sides_as_people(two_sided.path.with_name("samples.csv"))
    together = [row | {"subject": row["subject"][:3]} for row in apart]
    found, expected = (
        api.calibrate("gum", sheet_of(rows, tmp_path), tmp_path / f"{name}.mepat.xml", jobs=1)
        for name, rows in (("apart", apart), ("together", together))
    )
    figures = expected.performance.figures
    assert found.performance.figures == {k: v for k, v in figures.items() if "sem" not in k}
    assert found.performance.baselines == expected.performance.baselines
    assert found.performance.proof == expected.performance.proof
    assert "count as one, which leaves 5" in found.performance.scheme
    assert "Wafers that appear twice" in found.report.read_text()


def test_a_few_people_entered_twice_prove_nothing(two_sided, tmp_path):
    sheet = sheet_of(sides_as_people(two_sided.path.with_name("samples.csv"))[:32], tmp_path)
    assert api.calibrate("gum", sheet, tmp_path / "b.mepat.xml", jobs=1).status == "unproven"


def test_again_with_the_cache_and_two_workers_gives_the_same_bundle(gum_study, monkeypatch):
    sheet, output = (gum_study.path.with_name(name) for name in ("samples.csv", "again.mepat.xml"))
    assert api.calibrate("gum", sheet, output, jobs=2).bundle.uid == gum_study.bundle.uid
    monkeypatch.setattr(dataset.PIPELINE, "read", None)  # any scan read again would be refused
    other = api.calibrate("gum", sheet, output, jobs=1, seed=1, force=True)
    assert (other.refused, other.status) == ([], "ok")
    assert other.bundle.uid != gum_study.bundle.uid


def test_shuffled_strokes_are_unproven(cli, rows, tmp_path):
    strokes = np.random.default_rng(0).permutation([row["strokes"] for row in rows])
    shuffled = [row | {"strokes": each} for row, each in zip(rows, strokes, strict=True)]
    call = ("calibrate", "gum", sheet_of(shuffled, tmp_path), "-o", tmp_path / "b.mepat.xml")
    finished = cli(*call, "--json", "--jobs=1")
    assert (finished.code, finished.lines[0]["status"]) == (1, "unproven")
    assert finished.lines[0]["performance"]["mae"] > 4
    assert not (tmp_path / "b.mepat.xml").exists()
    assert cli(*call, "--keep-unproven", "--jobs=1").code == 0
    ran = cli("run", tmp_path / "b.mepat.xml", rows[0]["image"], "--strokes=20")
    assert "[unproven calibration]" in ran.out


@pytest.mark.parametrize("people", [9, 10])
def test_an_interval_is_given_exactly_where_it_was_validated(rows, tmp_path, people):
    sheet = sheet_of(rows[: 4 * people], tmp_path)
    bundle = api.calibrate("gum", sheet, tmp_path / "b.mepat.xml", jobs=1).bundle
    given = bool(bundle.classifier.decision.numbers("least"))
    assert given == ("coverage" in bundle.performance.figures) == (people == 10)


def test_five_people_give_no_healthy_range_and_flag_too_many(two_sided):
    assert two_sided.performance.proof.holds
    assert two_sided.performance.figures["not_normal"].value > 0.2
    assert (two_sided.status, "and the limit is 20%" in two_sided.reason) == ("unproven", True)
    scans = sorted(two_sided.path.parent.glob("scans/p01-3*"))
    [result] = mepat.load(two_sided.path).run(*scans, strokes=20, pair=True)
    assert (result.stroke_class, result.tag, result.equivalent_strokes_low) == (10, "Limited", None)
    assert two_sided.as_dict()["performance"]["coverage"] is None


def test_two_sides_in_every_form(two_sided, tmp_path):
    test, paths = mepat.load(two_sided.path), sorted(two_sided.path.parent.glob("scans/p02-2*"))
    with Image.open(paths[0]) as a, Image.open(paths[1]) as b:
        a.save(tmp_path / "pages.tif", save_all=True, append_images=[b], dpi=(150, 150))
        Image.fromarray(np.hstack([a, b])).save(tmp_path / "page.png", dpi=(150, 150))
    [paired] = test.run(*paths, strokes=20, pair=True)
    assert test.run(tmp_path / "pages.tif", strokes=20)[0].values == paired.values
    [on_page] = test.run(tmp_path / "page.png", strokes=20, pair_wafers=True)
    assert on_page.equivalent_strokes == pytest.approx(paired.equivalent_strokes, abs=0.4)
    for one in test.run(paths[0], tmp_path / "page.png", strokes=20):
        assert "needs both sides" in one.reason


def test_a_sheet_that_mixes_one_and_two_sides_is_refused(rows, tmp_path):
    rows[0]["image_b"] = rows.pop()["image"]
    with pytest.raises(mepat.Refusal, match=r"mixes .* 2 sides: .*p01-1"):
        api.calibrate("gum", sheet_of(rows, tmp_path), tmp_path / "b.mepat.xml")


def test_all_faults_of_a_sheet_come_at_once_and_as_json(cli, rows, tmp_path):
    rows[0]["strokes"], rows[1]["image"], rows[3]["image"] = "five", "none.jpg", rows[2]["image"]
    finished = cli("calibrate", "gum", sheet_of(rows, tmp_path), "-o", tmp_path / "b.xml", "--json")
    assert (finished.code, finished.lines[0]["status"]) == (1, "refused")
    assert re.findall(r"row (\d), column", finished.err) == ["2", "3", "5"]


def test_one_bad_scan_is_left_out_and_counted(rows, tmp_path):
    rows[0]["image"] = tmp_path / "<script>.jpg"
    rows[0]["image"].write_bytes(b"no picture")
    outcome = api.calibrate("gum", sheet_of(rows[:24], tmp_path), tmp_path / "b.mepat.xml", jobs=1)
    assert outcome.performance.figures["answered"].value == pytest.approx(23 / 24, abs=1e-5)
    assert "&lt;script&gt;.jpg" in outcome.report.read_text()
    assert "<script>" not in outcome.report.read_text()


def test_evaluate_says_when_a_bundle_does_worse(cli, gum_bundle, tmp_path):
    sheet = write_study(tmp_path, Gum(dpi=150), people=6, strokes=(5, 10, 20), seed=9)
    assert cli("evaluate", gum_bundle, sheet, "--json").lines[0]["status"] == "ok"
    other = {"5": 20, "10": 5, "20": 10}
    wrong = [row | {"strokes": other[row["strokes"]]} for row in sheet_rows(sheet)]
    finished = cli("evaluate", gum_bundle, sheet_of(wrong, tmp_path), "--json")
    assert (finished.code, finished.lines[0]["status"]) == (1, "worse")


def test_the_papers_method_passes_its_gate_where_classes_are_apart(tmp_path):
    sheet = write_study(tmp_path, SMALL, people=16, strokes=(0, 8, 25), spread=0.03)
    outcome = api.calibrate("gum", sheet, tmp_path / "p.mepat.xml", method="paper", pca=3, jobs=1)
    assert outcome.status == "ok"
    assert outcome.performance.figures["mcc"].value > 0.8
    assert [stage.name for stage in outcome.bundle.classifier.stages] == ["is_0", "is_8", "is_25"]
    assert "gum.mean_shift" in outcome.bundle.recipe
    [result] = mepat.load(outcome.path).run(tmp_path / "scans/p01-2.jpg", strokes=25)
    assert (result.stroke_class, result.efficiency, result.tag) == (8, 0.32, "Impeded")


def test_the_papers_gate_fails_where_they_are_not_and_can_be_moved(tmp_path):
    sheet = write_study(tmp_path, SMALL, people=30, strokes=(0, 10, 11), spread=0.3)
    options = {"method": "paper", "pca": 2, "jobs": 1}
    failed = api.calibrate("gum", sheet, tmp_path / "p.mepat.xml", **options)
    assert (failed.status, failed.path) == ("unproven", None)
    assert re.search(r"1\.00 at 0 strokes, 0\.\d\d at 10 strokes, 0\.\d\d at 11", failed.reason)
    assert api.calibrate("gum", sheet, tmp_path / "p.mepat.xml", min_mcc=0.2, **options).path


def test_init_writes_a_study_whose_entries_reach_the_bundle(cli, rows, tmp_path):
    assert cli("init", "gum", "-o", tmp_path).code == 0
    assert cli("init", "gum", "-o", tmp_path).code == 1
    study = tmp_path / "study.toml"
    study.write_text(study.read_text().replace('brand = ""', 'brand = "A & <B>"'))
    sheet, output = sheet_of(rows[:20], tmp_path), tmp_path / "b.mepat.xml"
    assert (
        cli("calibrate", "gum", sheet, "-o", output, "--study", study, "--keep-unproven").code == 0
    )
    shown = cli("inspect", output, "--json").lines[0]
    assert shown["food_or_sensor"]["brand"] == "A & <B>"
    assert shown["food_or_sensor"]["lot"] == "not stated"
    study.write_text('[about]\ntitel = "x"\n')
    assert "no entry 'titel'" in cli("calibrate", "gum", sheet, "-o", output, "--study", study).err


def test_the_demo(cli, tmp_path):
    finished = cli("demo", "-o", tmp_path, "--jobs=1")
    assert finished.code == 0
    assert re.search(r"healthy.jpg: within the healthy range.*generated data", finished.out)
    assert re.search(r"impaired.jpg: below the healthy range: .*(Impeded|Limited)", finished.out)
    assert mepat.validate(tmp_path / "gum.mepat.xml") == []
    without_study = api.calibrate("gum", tmp_path / "samples.csv", tmp_path / "b.mepat.xml", jobs=1)
    assert without_study.bundle.about.marks == ("generated",)


@pytest.mark.parametrize(
    ("sheet", "error", "rho"), [("samples.csv", 2.25, 0.86), ("one-side.csv", 2.4, 0.83)]
)
def test_real_scans(data, tmp_path, sheet, error, rho):
    outcome = api.calibrate("gum", data / "gum-blue" / sheet, tmp_path / "b.mepat.xml", jobs=1)
    found = outcome.as_dict()["performance"]
    assert outcome.performance.counts == {"people": 32, "specimens": 173}
    assert "share wafers" not in outcome.performance.scheme
    assert found["answered"] >= 0.99
    assert found["class_mae"] <= error
    assert found["spearman"] >= rho
    assert 0.85 <= found["coverage"] <= 0.95
    if sheet == "samples.csv":  # its model of one side learns from twice as many scans
        assert found["class_mae_one_side"] <= 2.3
        assert found["spearman_one_side"] >= 0.835
    else:
        red = mepat.load(outcome.path).run(data / "gum-red/scans", strokes=20)
        assert all("not those of the gum" in each.reason for each in red)
        domain = outcome.bundle.classifier.domain
        for path in (data / "gum-red/scans").iterdir():
            [page] = read_unscaled_pages(path)
            record = {"pixels_a": page.pixels, "size_a": np.array(page.size)}
            [wafer] = find_specimens(record, outcome.bundle.recipe)
            tints = mixing_features([wafer.sides[0].standard])
            assert tint_distance(tints, domain) > 2 * domain.number("reach")
