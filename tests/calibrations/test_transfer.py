"""The verdict of `evaluate`, and `adapt`."""

import csv
import statistics
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import pytest
from scipy import stats

import mepat
from benchmarks.transfer_scanners import rescan
from mepat.clinic.compare.statistics import mean_interval
from mepat_calibrations.api import adapt, evaluate
from mepat_calibrations.gum.correction import Reference, linear_correction
from mepat_calibrations.gum.simulate import Gum, write_study
from mepat_calibrations.interface.transfer import Check
from mepat_protocol.bundle import Figure

SCANNER = {"gain": 0.95, "saturation": 0.44}  # gamma and white balance would cancel


def volunteers(folder, seed, people=10, gum=None, **scanner):
    sheet = write_study(folder, gum or Gum(dpi=150), people=people, strokes=(5, 10, 20), seed=seed)
    for scan in (folder / "scans").iterdir() if scanner else ():
        rescan(scan, scan, **scanner)
    return sheet


def part(sheet, keep):
    header, *rows = sheet.read_text().splitlines()
    kept = [row for row in rows if keep(*row.split(",")[:2])]
    sheet.with_name("part.csv").write_text("\n".join([header, *kept]))
    return sheet.with_name("part.csv")


@pytest.fixture(scope="module")
def parent(demos):
    return demos("gum") / "gum.mepat.xml"


@pytest.fixture(scope="module")
def same(tmp_path_factory):
    return volunteers(tmp_path_factory.mktemp("same"), 1, 14)


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    """The same wafers on another scanner."""
    return volunteers(tmp_path_factory.mktemp("other"), 1, 14, **SCANNER)


@pytest.fixture(scope="module")
def original(parent, same):
    return evaluate(parent, same, margin=0.3, jobs=1)


@pytest.fixture(scope="module")
def adapted(parent, tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapted")
    sheet = volunteers(folder, 2, **SCANNER)
    return adapt(parent, sheet, folder / "local.mepat.xml", eligible=True, device="Ours", jobs=1)


@pytest.mark.parametrize(
    ("found", "count", "verdict"),
    [
        (Figure(0.5, -1, 2), 16, "transfers"),
        (Figure(0.5, -1, 2), 4, "undecided"),
        (Figure(1.5, 0.5, 2.5), 16, "undecided"),
        (Figure(-2.5, -5.5, 0.5), 16, "undecided"),
        (Figure(-2.5, -4, -1), 16, "does not transfer"),
        (None, 0, "undecided"),
    ],
)
def test_the_interval_has_to_lie_inside_the_margin(found, count, verdict):
    check = Check("bias", found, count, 0, -2, 2)
    assert (check.verdict, check.more > 0) == (verdict, verdict == "undecided")


def test_the_people_asked_for_settle_it_four_times_in_five():
    arm = stats.t.ppf(0.975, 5) * 3 / 6**0.5
    count = 6 + Check("bias", Figure(0.8, 0.8 - arm, 0.8 + arm), 6, 0, -2, 2).more
    studies = np.random.default_rng(0).normal(0.8, 3, (600, count))
    verdicts = [Check("bias", mean_interval(each), count, 0, -2, 2).verdict for each in studies]
    assert verdicts.count("transfers") / 600 == pytest.approx(0.8, abs=0.05)


def test_the_same_scanner_transfers(parent, same, original):
    assert (original.status, original.transfer.verdict) == ("ok", "transfers")
    errors = {}
    for result in mepat.load(parent).run(sheet=same, jobs=1):
        if result.strokes <= 10:
            errors.setdefault(result.subject, []).append(result.equivalent_strokes - result.strokes)
    means = [statistics.fmean(each) for each in errors.values()]
    low = original.transfer.checks[0]
    interval = stats.ttest_1samp(means, 0).confidence_interval()
    assert (low.found.low, low.found.high) == pytest.approx(tuple(interval), abs=1e-4)
    assert (low.least, low.most) == (-2.25, 2.25)  # 30% of the mean of 5 and 10


def test_a_narrow_margin_asks_for_more_people(cli, parent, same):
    finished = cli("evaluate", parent, part(same, lambda who, _: who <= "p05"), "--margin", 0.1)
    assert finished.code == 0
    assert "Further people needed: about" in finished.out
    assert "mepat's generator" in finished.out
    assert cli("evaluate", parent, same, "--margin", 20).code == 2


def test_high_strokes_alone_prove_nothing_and_are_no_fault(parent, same):
    found = evaluate(parent, part(same, lambda _, strokes: strokes == "20"), jobs=1)
    assert (found.status, found.transfer.verdict) == ("ok", "undecided")
    assert "at the lower stroke counts" in found.transfer.statement


def test_a_broken_file_and_too_many_strokes_are_not_the_bundles_fault(parent, same):
    text = same.read_text().replace(",10,", ",40,") + "p01,5,samples.csv\n"
    same.with_name("spoiled.csv").write_text(text)
    found = evaluate(parent, same.with_name("spoiled.csv"), jobs=1)
    assert (found.status, len(found.refused)) == ("ok", 15)


def test_a_scanner_with_faded_colours_is_refused_scan_by_scan(parent, other):
    found = evaluate(parent, other, jobs=1)
    assert found.performance.figures["answered"].value < 0.1
    assert found.transfer.verdict == "does not transfer"


def test_another_scanner_does_not_transfer(cli, parent, original, tmp_path):
    other = volunteers(tmp_path, 1, 14, sharpen=1.5)
    finished = cli("evaluate", parent, other, "--json", "--jobs", 1, "-o", tmp_path / "e.html")
    [found] = finished.lines
    assert found["performance"]["mae"] > original.performance.figures["mae"].value + 0.5
    assert (finished.code, found["transfer"]["verdict"]) == (1, "does not transfer")
    assert "unlike the calibration" in finished.err
    assert "does not transfer" in (tmp_path / "e.html").read_text()


def test_adapting_restores_the_error_on_other_people(adapted, other, original):
    found = evaluate(adapted.path, other, jobs=1)
    assert found.status == "ok"
    assert found.performance.figures["mae"].value < 1.15 * original.performance.figures["mae"].value


def test_a_poor_chewer_stays_poor_after_adapting(adapted, wafer):
    scans = [wafer(f"{strokes}.jpg", strokes) for strokes in (0, 3)]
    for scan in scans:
        rescan(scan, scan, **SCANNER)
    unchewed, poor = mepat.load(adapted.path).run(*scans, strokes=20)
    assert unchewed.efficiency <= poor.efficiency < 0.3


def test_the_local_bundle_names_its_parent_and_has_its_own_figures(parent, adapted):
    first, child = (mepat.load(each).bundle for each in (parent, adapted.path))
    assert (child.about.parent, child.about.marks) == (first.digest, ("generated",))
    assert child.settings.population == first.settings.population
    acquisition = child.settings.acquisition
    assert (acquisition["device"], acquisition["parent_device"]) == ("Ours", "mepat's generator")
    assert child.food_or_sensor["lot"] == child.operator["name"] == "not stated"
    performance = child.performance
    assert performance.counts["people"] == 10
    assert performance.figures["mae"].value < performance.baselines["parent_as_it_is"]["mae"].value
    assert "p01-" not in adapted.path.read_text()
    assert first.digest in adapted.report.read_text()


def test_the_parent_is_read_by_its_structure_and_kept_whole(parent, adapted):
    classifier = mepat.load(parent).bundle.classifier
    [stage] = classifier.stages
    model = onnx.load_from_string(stage.onnx)
    [own] = mepat.load(adapted.path).bundle.classifier.stages
    kept = {each.raw_data for each in onnx.load_from_string(own.onnx).graph.initializer}
    assert {each.raw_data for each in model.graph.initializer} <= kept

    model.graph.node.insert(0, onnx.helper.make_node("Neg", ["features"], ["unused"]))
    model.graph.initializer.reverse()
    moved = replace(classifier, stages=(replace(stage, onnx=model.SerializeToString()),))
    assert Reference.of(moved).means == pytest.approx(Reference.of(classifier).means)
    assert Reference.of(replace(classifier, stages=(own,))) is None


def test_volunteers_who_share_wafers_count_as_one(parent, tmp_path):
    sheet = write_study(tmp_path, Gum(dpi=150), people=7, strokes=(5, 10, 20), sides=2, seed=4)
    header, *rows = (line.split(",") for line in sheet.read_text().splitlines())
    lines = [f"{row[0]}{side},{row[1]},{row[side]}" for row in rows for side in (2, 3)]
    sheet.write_text("\n".join([",".join(header[:3]), *lines]))
    found = evaluate(parent, sheet, jobs=1).performance
    assert (found.counts["people"], found.counts["people_at_low_strokes"]) == (14, 7)
    with pytest.raises(mepat.Refusal, match="the sheet has 7") as refused:
        adapt(parent, sheet, tmp_path / "local.mepat.xml", eligible=True, jobs=1)
    assert refused.value.code == "too-few-people"


def test_wrong_labels_give_no_bundle(parent, same, tmp_path):
    rows = list(csv.DictReader(same.read_text().splitlines()))
    strokes = np.random.default_rng(0).permutation([row["strokes"] for row in rows])
    lines = [f"{r['subject']},{n},{r['image']}" for r, n in zip(rows, strokes, strict=True)]
    same.with_name("mixed.csv").write_text("\n".join(["subject,strokes,image", *lines]))
    path = tmp_path / "local.mepat.xml"
    found = adapt(parent, same.with_name("mixed.csv"), path, eligible=True, jobs=1)
    assert (found.status, path.exists()) == ("unproven", False)
    assert "does not restore" in found.reason


def test_what_cannot_be_adapted_is_refused(cli, parent, adapted, same, tmp_path, demos):
    def said(bundle, sheet, *options):
        finished = cli("adapt", bundle, sheet, "-o", tmp_path / "l.mepat.xml", *options)
        assert finished.code
        assert not (tmp_path / "l.mepat.xml").exists()
        return finished.err

    study = tmp_path / "study.toml"
    assert "nobody: the data are generated. Add --eligible" in said(parent, same)
    study.write_text('[population]\neligibility = "denture wearers"')
    assert "differs from the parent's" in said(parent, same, "--eligible", "--study", study)
    study.write_text('[population]\neligibility = "Nobody: the data are generated"')
    assert "the sheet has 7" in said(parent, part(same, lambda p, _: p < "p08"), "--study", study)
    assert "at low strokes" in said(parent, part(same, lambda _, n: n == "20"), "--eligible")
    assert "itself adapted" in said(adapted.path, same, "--eligible")
    assert "calibrate meal" in said(demos("meal") / "meal.mepat.xml", same, "--eligible")


def test_another_gum_neither_transfers_nor_can_be_adapted(parent, tmp_path):
    sheet = volunteers(tmp_path, 3, 8, Gum(first=(40, 110, 210), dpi=150))
    assert evaluate(parent, sheet, jobs=1).transfer.verdict == "does not transfer"
    with pytest.raises(mepat.Refusal, match="further from the bundle's"):
        adapt(parent, sheet, tmp_path / "local.mepat.xml", eligible=True, jobs=1)


def test_the_correction_undoes_a_shift_and_damps_a_noisy_feature():
    expected = np.tile(np.arange(40.0)[:, None], 2)
    noise = np.random.default_rng(0).normal(0, 30, 40)
    local = np.column_stack([1.5 * expected[:, 0] + 7, expected[:, 1] + noise])
    slope, offset = linear_correction(local, expected, np.array([10, 10]))
    assert (local * slope + offset).mean(axis=0) == pytest.approx([19.5, 19.5])
    assert 1 / 1.5 < slope[0] < 1
    assert slope[1] == pytest.approx(10 / noise.std(), rel=0.1)


@pytest.mark.parametrize("test", ["chewing", "swallow", "meal"])
def test_each_other_test_transfers_to_its_own_study(demos, test):
    folder = demos(test)
    found = evaluate(folder / f"{test}.mepat.xml", folder / "samples.csv", jobs=1)
    assert found.as_dict()["transfer"]["verdict"] == "transfers"


def test_a_bundle_of_format_1_0_is_still_evaluated_and_adapted(tmp_path):
    released = Path(__file__).parents[2] / "spec/conformance/valid/gum-default.mepat.xml"
    sheet = volunteers(tmp_path, 5, gum=Gum(area_mm2=300, dpi=150), gain=0.8)
    assert evaluate(released, sheet, jobs=1).transfer.verdict == "does not transfer"
    local = adapt(
        released, sheet, tmp_path / "l.mepat.xml", eligible=True, keep_unproven=True, jobs=1
    )
    assert local.bundle.classifier.domain.name == "gum.same_gum"
    assert local.performance.figures["answered"].value > 0.9
    assert local.performance.figures["mae"].value < 3
