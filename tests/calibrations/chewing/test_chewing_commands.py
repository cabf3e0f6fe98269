"""The chewing test through the command line, and both methods' calibration."""

import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import soundfile
from PIL import Image
from sklearn.svm import SVC

import mepat
from mepat.assays.chewing.pipeline import PIPELINE
from mepat.assays.chewing.recording import Recording
from mepat.assays.chewing.vocabulary import VOCABULARY
from mepat.core.engine import features_of
from mepat.readers import signals
from mepat_calibrations.chewing import paper, scoring, simulate, synthesis
from mepat_protocol.bundle import Array
from mepat_protocol.vocabulary import Texts


@pytest.fixture(scope="module")
def demo(demos):
    return demos("chewing")


@pytest.fixture(scope="module")
def bundle(demo):
    return demo / "chewing.mepat.xml"


@pytest.fixture
def small_search(monkeypatch):
    monkeypatch.setattr(paper, "MOST_FEATURES", 2)
    monkeypatch.setattr(paper, "SECONDS", (30, 60))
    monkeypatch.setattr(paper, "LAGS", (0, 1))


def test_labels_go_out_and_come_back(cli, demo, bundle, tmp_path):
    recording = demo / "new-person.csv"
    folders = ["--label-files", tmp_path, "--pictures", tmp_path, "-o", tmp_path / "out.csv"]
    [found] = cli("run", bundle, recording, "--json", *folders).lines
    assert len(found["episodes"]) == 2
    with Image.open(tmp_path / "new-person.png") as picture:
        assert picture.width > 1000
    assert soundfile.info(tmp_path / "new-person.review.wav").duration == found["recorded_seconds"]
    assert f",{found['chews']}," in (tmp_path / "out.csv").read_text(encoding="utf-8")
    for name in ("new-person.labels.txt", "new-person.eaf"):
        call = cli("measure", "chewing", recording, "--annotations", tmp_path / name, "--json")
        for back, bout in zip(call.lines[0]["bouts"], found["bouts"], strict=True):
            assert (back["start"], back["end"]) == (bout["start"], bout["end"])
            assert back["chews"] == pytest.approx(bout["chews"], abs=2)


def test_a_batch_goes_on_past_refusals_and_reports_gaps(cli, demo, bundle, tmp_path):
    lines = (demo / "new-person.csv").read_text().splitlines()
    files = {
        "short": lines[:500],
        "flat": [lines[0], *(f"{index / 100},7" for index in range(3000))],
        "slowly": lines[::20],
        "gap": lines[:15_001] + lines[18_001:],
    }
    paths = [tmp_path / f"{index}.csv" for index in range(len(files))]
    for path, kept in zip(paths, files.values(), strict=True):
        path.write_text("\n".join(kept))
    finished = cli("run", bundle, *paths, "--json", "--jobs", 1)
    *refused, gap = finished.lines
    assert finished.code == 1
    for cause, line in zip(files, refused, strict=False):
        assert (line["status"], line["chews"]) == ("refused", None)
        assert re.search(rf"\d\.csv: .*{cause}", line["reason"])
    assert gap["no_data"] == [{"start": 150, "end": 180, "cause": "gap"}]
    assert all(each["end"] <= 150 or each["start"] >= 180 for each in gap["bouts"])


def test_bouts_of_another_recording_are_refused(cli, demo, tmp_path):
    coded = tmp_path / "bouts.csv"
    coded.write_text("start,end,label\n5000,5010,chewing\n")
    call = cli("measure", "chewing", demo / "new-person.csv", "--annotations", coded, "--json")
    assert "lies outside the recording" in call.lines[0]["reason"]


def test_a_run_imports_only_what_it_needs(demo, bundle):
    command = ["-X", "importtime", "-m", "mepat", "run", bundle, demo / "new-person.csv"]
    log = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True)
    imported = set(re.findall(r"\| +(\w+)$", log.stderr, re.MULTILINE))
    assert "onnxruntime" in imported
    assert not imported & {"scipy", "matplotlib", "sklearn", "cv2", "onnx", "edfio", "openpyxl"}


def test_self_tests_that_would_take_long_do_not_fit(bundle):
    loaded = mepat.load(bundle).bundle
    [test] = loaded.self_tests
    arrays = {**test.arrays, "signal": Array("uint8", (100_000,), bytes(100_000))}
    longer = replace(loaded, self_tests=(replace(test, arrays=arrays),))
    assert list(PIPELINE.inconsistencies(longer)) == [
        "the self-tests' signals last over 1200 s together."
    ]


@pytest.mark.parametrize("seed", range(12))
def test_the_ends_of_every_range_can_be_run(bundle, seed):
    rng, loaded = np.random.default_rng(seed), mepat.load(bundle).bundle

    def an_end(kind):
        ends = np.linspace(kind.low, kind.high, 40)
        return sorted(ends[:: rng.choice([1, -1])][: kind.count[0]])

    steps = {
        word.name: word(**{name: an_end(kind) for name, kind in word.parameters.items()})
        for word in VOCABULARY
        if not any(isinstance(kind, Texts) for kind in word.parameters.values())
    }
    values = simulate.visit(rng, synthesis.draw_chewer(rng), [("meal", 130)]).values
    record = {"signal": values, "rate": np.array([100]), "start": np.zeros(1), "clock": np.zeros(0)}
    for recipe, decision in [
        (loaded.recipe, "chewing.bouts"),
        (paper.recipe(lag=0), "chewing.margin"),
    ]:
        ends = [s if s.name == "chewing.usable" else steps.get(s.name, s) for s in recipe.steps]
        recipe = replace(recipe, steps=tuple(ends))
        recording = Recording.of(record, recipe)
        features = features_of(replace(loaded, recipe=recipe), recording)
        assert np.isfinite(list(features.values())).all()
        scores = dict.fromkeys(["edges", "character", "margin"], np.ones(len(recording.spans)))
        bouts = recording.bouts(scores, steps[decision])
        assert len(recording.chews(bouts)) == len(bouts)


def test_evaluate(cli, demo, bundle):
    finished = cli("evaluate", bundle, demo / "samples.csv", "--json", "--jobs", 1)
    assert finished.code == 0
    assert finished.lines[0]["performance"]["balanced_accuracy"] > 0.94


def test_the_papers_method(cli, tmp_path, monkeypatch, small_search):
    sheet, path = simulate.write_study(tmp_path, 0, people=5), tmp_path / "paper.mepat.xml"
    call = ["calibrate", "chewing", sheet, "-o", path, "--method", "paper", "--keep-unproven"]
    call += ["--jobs", 1, "--json", "--force"]
    [first] = cli(*call, "--compare").lines
    assert first["performance"]["paper_accuracy_30s"] > 0.7
    assert "Other epochs and lags (optimistic)" in (tmp_path / "paper.report.html").read_text(
        "utf-8"
    )
    assert {name[-3:] for name in mepat.load(path).bundle.recipe.features} > {"_b1", "_a1"}
    assert "p01" not in path.read_text("utf-8")
    [found] = cli("run", path, tmp_path / "recordings/p01.csv", "--json").lines
    assert found["bouts"]
    assert all(each["start"] % 30 == 0 for each in found["bouts"])

    monkeypatch.setattr(signals, "read_signals", None)  # other settings reuse the features
    [again] = cli(*call, "--seed", 1, "--lag", 0).lines
    assert again["performance"]["paper_accuracy_30s"] > 0.7


def test_the_fast_svm_agrees_with_libsvm():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(200, 3))
    targets = features @ [2, -1, 0] + rng.normal(size=200) > 0.5
    inputs = np.column_stack([features, np.ones(200)])[None]
    signs = np.where(targets, 1.0, -1)

    def loss(weights):
        return (
            weights[:3] @ weights[:3] / 2 + np.maximum(1 - signs * (inputs[0] @ weights), 0).sum()
        )

    fitted = SVC(kernel="linear", C=1).fit(features, targets)
    least = loss(np.append(fitted.coef_, fitted.intercept_))
    assert loss(paper.linear_svms(inputs, signs, 1.0)[0, :, 0]) == pytest.approx(least, rel=0.005)


def test_figures_from_counts():
    counts = np.array([[30, 10], [20, 140]])
    found = scoring.statistics([scoring.Scored(counts, counts, 95, 100, 1000, np.array([0.5]))])
    expected = {"balanced_accuracy": (0.75 + 0.875) / 2, "f1": 280 / 310, "count_error": 0.05}
    expected |= {"count_bias": -0.05, "paper_accuracy_30s": (140 / 150 + 0.875) / 2}
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_labels_that_are_left_out_are_named_and_a_subject_is_picked(cli, demo, tmp_path):
    path = tmp_path / "bouts.csv"
    path.write_text("start,end,label,subject\n20,30,chewing,A\n40,50,gum,A\n20,60,chewing,B\n")
    call = ("measure", "chewing", demo / "new-person.csv", "--annotations", path, "--subject", "A")
    [found] = cli(*call, "--json").lines
    assert (found["features"]["chewing_seconds"], found["unknown_labels"]) == (10, ["gum"])
    assert "labels left out: 'gum'" in cli(*call).out


def test_the_report_names_labels_that_were_left_out(cli, tmp_path, small_search):
    sheet = simulate.write_study(tmp_path, 0, people=3)
    coded = next(tmp_path.rglob("*-bouts.csv"))
    coded.write_text(coded.read_text().rstrip() + "\n1,4,yawn,\n")
    options = ("--method", "paper", "--keep-unproven", "--jobs", 1)
    cli("calibrate", "chewing", sheet, "-o", tmp_path / "a.mepat.xml", *options)
    assert "taken as not chewing: yawn" in (tmp_path / "a.report.html").read_text(encoding="utf-8")


def test_the_days_are_in_the_zone_that_is_named(cli, demo, bundle, tmp_path):
    rows = [row.split(",") for row in (demo / "new-person.csv").read_text().splitlines()[1:3000]]
    path = tmp_path / "dinner.csv"
    path.write_text("time,v\n" + "".join(f"{1_709_600_400 + float(t)},{v}\n" for t, v in rows))
    call = ("run", bundle, path, "--by-day", "--json")
    days = cli(*call).lines + cli(*call, "--timezone", "America/Chicago").lines
    assert [(day["day"], day["timezone"]) for day in days] == [
        ("2024-03-05", "UTC"),
        ("2024-03-04", "UTC-06:00"),
    ]
