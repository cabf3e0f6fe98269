"""A lab's own estimator, from the call to the clinic."""

import csv
import subprocess
import sys

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.ensemble import GradientBoostingClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import mepat
from mepat.assays.swallow.units import WAVELET_NAMES
from mepat.core.models import score
from mepat.sharing.catalogue import publish
from mepat_calibrations.api import calibrate
from mepat_calibrations.chewing import default as chewing_default
from mepat_calibrations.chewing import simulate as chewing
from mepat_calibrations.meal import simulate as meal
from mepat_calibrations.meal.eaters import generate_meals
from mepat_calibrations.swallow import simulate as swallow
from mepat_calibrations.swallow import sounds

COUNTS = ["total_bite", "total_chews"]
MODEL = """
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR
ridge, logistic, vectors, number = Ridge(), LogisticRegression(), SVR(), 3
hasty = MLPRegressor(hidden_layer_sizes=2, solver="lbfgs", max_iter=9, random_state=0)
"""


@pytest.fixture(scope="module")
def meals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("meals")
    (folder / "model.py").write_text(MODEL)
    (folder / "broken.py").write_text("x = 1\nimport no_such_library\n")
    sheet = meal.write_study(folder, generate_meals(0, 6, size=15), 0, signals=False)
    rows = list(csv.DictReader(sheet.read_text().splitlines()))
    columns = ("subject", "annotations", "mass")  # energy would double the work
    lines = [columns, *([row[name] for name in columns] for row in rows)]
    sheet.write_text("".join(",".join(line) + "\n" for line in lines))
    return sheet


def calibrated(test, sheet, folder, **options):
    path = folder / f"{len(list(folder.iterdir()))}.mepat.xml"
    return calibrate(test, sheet, path, keep_unproven=True, jobs=1, **options)


def test_a_clinic_gets_the_prediction_of_a_forest_fitted_by_hand(meals, tmp_path):
    forest = make_pipeline(StandardScaler(), RandomForestRegressor(3, random_state=1))
    outcome = calibrated("meal", meals, tmp_path, estimator=forest, features=COUNTS)
    rows = list(csv.DictReader(meals.read_text().splitlines()))
    files = [meals.parent / row["annotations"] for row in rows]
    results = [each.as_dict() for each in mepat.load(outcome.path).run(*files, features=True)]
    table = np.array([[each["features"][name][0] for name in COUNTS] for each in results])
    expected = forest.fit(table, [float(row["mass"]) for row in rows]).predict(table)
    scores = score(outcome.bundle.classifier.stages, dict(zip(COUNTS, table.T, strict=True)))
    np.testing.assert_allclose(scores["mass"], expected, rtol=0, atol=1e-9)
    np.testing.assert_allclose([each["mass"] for each in results], expected, atol=0.51)
    assert (scores["mass_low"] < expected).all()
    assert (scores["mass_high"] > expected).all()
    np.testing.assert_array_equal(outcome.estimators["mass"].predict(table), expected)

    default = calibrated("meal", meals, tmp_path).performance.figures["mass_mape"]
    assert outcome.performance.baselines["default_method"]["mass_mape"] == default
    assert (outcome.bundle.method, outcome.bundle.format) == ("estimator", "1.1")
    assert "StandardScaler then RandomForestRegressor" in outcome.performance.scheme
    assert "default method" in outcome.report.read_text(encoding="utf-8")

    assert outcome.performance.counts["rows_in_smallest_leaf"] == 1
    assert outcome.warnings[0].startswith("Keep this bundle in the lab")
    published, [refusal] = publish(outcome.path, folder=tmp_path / "catalogue")
    assert not published
    assert "min_samples_leaf=5" in refusal

    bare = "import sys; sys.modules.update(sklearn=None, onnx=None, skl2onnx=None, scipy=None); "
    bare += "from mepat.cli.main import main; main(sys.argv[1:])"
    call = [sys.executable, "-c", bare, "run", outcome.path, files[0]]
    assert subprocess.run(call, capture_output=True, check=False).returncode == 0


def test_the_command_takes_a_file_and_shows_a_warning_once(cli, meals, tmp_path):
    given = ("--estimator", f"{meals.parent / 'model.py'}:hasty", "--features", ",".join(COUNTS))
    output = ("-o", tmp_path / "a.mepat.xml", "--keep-unproven", "--jobs", 1, "--json")
    finished = cli("calibrate", "meal", meals, *given, *output)
    assert finished.code == 0
    assert finished.err.count("ConvergenceWarning") == 1
    assert "default_method" in finished.lines[0]["baselines"]
    assert list(mepat.load(output[1]).bundle.classifier.stages[0].inputs) == COUNTS


@pytest.mark.parametrize(
    ("given", "status", "said"),
    [
        ("--estimator model.py", 2, "FILE.py:NAME"),
        ("--estimator none.py:ridge", 2, "none.py: there is no such file"),
        ("--estimator broken.py:ridge", 2, "broken.py, line 2: ModuleNotFoundError"),
        ("--estimator model.py:rigde", 2, "Its estimators are: ridge, logistic, vectors"),
        ("--estimator model.py:number", 2, "int is not a scikit-learn regressor"),
        ("--estimator model.py:Ridge", 2, "The class Ridge is not"),
        ("--estimator model.py:logistic", 2, "End --estimator with a regressor"),
        ("--estimator model.py:ridge --features total_bites", 2, "Did you mean total_bite?"),
        ("--estimator model.py:ridge --features total_bite --features total_bite", 2, "twice"),
        ("--estimator model.py:ridge --method paper", 2, "not both"),
        ("--features total_bite", 2, "Add --estimator"),
        ("--estimator model.py:vectors", 1, "SVR stores training rows (its support vectors)"),
    ],
)
def test_a_wrong_estimator_gets_its_cause(cli, meals, tmp_path, monkeypatch, given, status, said):
    monkeypatch.chdir(meals.parent)
    output = tmp_path / "a.mepat.xml"
    finished = cli("calibrate", "meal", meals, "-o", output, "--jobs", 1, *given.split())
    assert finished.code == status
    assert said in finished.err
    assert not output.exists()


def assert_scores_are_the_estimators(outcome, predict):
    """The bundle's first stage, around the features of its self-test."""
    stage, rng = outcome.bundle.classifier.stages[0], np.random.default_rng(0)
    seen = outcome.bundle.self_tests[0].features.values
    features = {name: rng.choice(seen[name], 40) * rng.normal(1, 0.2, 40) for name in stage.inputs}
    expected = predict(outcome.estimators[stage.name], np.column_stack([*features.values()]))
    scores = np.column_stack([*score([stage], features).values()])
    np.testing.assert_allclose(scores, expected.reshape(40, -1), rtol=0, atol=1e-8)


def test_gum_takes_a_classifier_and_gives_its_expected_strokes(gum_study, wafer):
    folder = gum_study.path.parent  # whose cache holds the features
    model = make_pipeline(StandardScaler(), PCA(4), LogisticRegression())
    outcome = calibrated("gum", folder / "samples.csv", folder, estimator=model)
    assert_scores_are_the_estimators(outcome, lambda m, x: m.predict_proba(x) @ [5, 10, 15, 20])
    default = outcome.performance.baselines["default_method"]
    assert default["mae"] == gum_study.performance.figures["mae"]
    assert default["mae"] != outcome.performance.figures["mae"]
    assert outcome.bundle.classifier.domain == gum_study.bundle.classifier.domain
    assert outcome.performance.figures["coverage"].value > 0.8
    [result] = mepat.load(outcome.path).run(wafer(strokes=5), strokes=20)
    assert result.as_dict()["verdict"] == "below"


def test_only_one_persons_swallow_bundle_may_keep_its_clips(tmp_path):
    rng = np.random.default_rng(0)
    people = {name: sounds.person(rng, contrast=2) for name in ("a", "b")}
    sheet, model = swallow.write_clips(tmp_path, rng, people, each=4), KNeighborsClassifier(3)
    with pytest.raises(mepat.Refusal, match="its neighbours"):
        calibrated("swallow", sheet, tmp_path, estimator=model)
    names = ["flow.centre", WAVELET_NAMES[0]]
    outcome = calibrated("swallow", sheet, tmp_path, estimator=model, features=names, subject="a")
    assert "personal" in outcome.bundle.about.marks
    assert_scores_are_the_estimators(outcome, KNeighborsClassifier.predict_proba)
    default = calibrated("swallow", sheet, tmp_path, subject="a").performance.figures
    assert outcome.performance.baselines["default_method"]["accuracy"] == default["accuracy"]
    assert outcome.bundle.classifier.decision.number("most_distance") > 0


def test_chewing_keeps_the_defaults_veto_beside_the_estimator(tmp_path, monkeypatch):
    monkeypatch.setattr(chewing_default, "GENERATED_PEOPLE", 12)  # for speed
    sheet, model = chewing.write_study(tmp_path, 0, 2), GradientBoostingClassifier(n_estimators=5)
    outcome = calibrated("chewing", sheet, tmp_path, estimator=model, features="level rhythm_short")
    assert_scores_are_the_estimators(outcome, lambda m, x: m.predict_proba(x)[:, 1])
    edges, character = outcome.bundle.classifier.stages
    assert (edges.inputs, character.outputs) == (("level", "rhythm_short"), ("character",))
    assert outcome.bundle.classifier.domain
    assert outcome.performance.baselines["default_method"] != outcome.performance.figures
