from dataclasses import replace

import numpy as np
import pytest

import mepat
from mepat.assays.meal import records
from mepat.core.self_tests import self_test_problems
from mepat_calibrations.api import calibrate
from mepat_calibrations.meal.eaters import generate_meals
from mepat_calibrations.meal.simulate import write_study
from mepat_protocol.bundle import Array
from mepat_protocol.errors import Refusal

HEADER = "start,end,label,chews"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("meals")
    write_study(folder, generate_meals(3, people=12, meals=2, size=25), 3)
    return folder


def sheet_with(folder, name, mass, columns="subject,annotations,recording"):
    """The study with each meal's mass set from its features."""
    lines = [f"{columns},mass"]
    for result in mepat.measure("meal", sheet=folder / "samples.csv", jobs=1):
        cells = [result.subject, *result.inputs][: columns.count(",") + 1]
        lines.append(",".join([*cells, f"{mass(result.features):.2f}"]))
    (folder / name).write_text("\n".join(lines))
    return folder / name


@pytest.fixture(scope="module")
def bundle(folder):
    """Its mass rests on pauses, so it needs every kind of event."""
    sheet = sheet_with(
        folder,
        "pauses.csv",
        lambda f: 11 * f["total_bite"] + 2 * f["total_pause_du"],
        "subject,annotations",
    )
    return calibrate("meal", sheet, folder / "pauses.mepat.xml", method="paper", jobs=1).path


def edited(folder, tmp_path, change):
    rows = [line.split(",") for line in (folder / "meals/meal001.csv").read_text().splitlines()[1:]]
    rows = [
        ",".join(map(str, row)) for row in change([(float(a), float(b), *c) for a, b, *c in rows])
    ]
    (tmp_path / "lunch.csv").write_text("\n".join([HEADER, *rows]))
    return tmp_path / "lunch.csv"


def test_measure_gives_the_features_that_the_inputs_allow(cli, folder):
    coded, recording = folder / "meals/meal001.csv", folder / "meals/meal001.wav"
    [alone] = cli("measure", "meal", coded, "--json").lines
    [both] = cli("measure", "meal", recording, "--annotations", coded, "--json").lines
    assert [sum(v is not None for v in f["features"].values()) for f in (alone, both)] == [34, 57]
    assert both["inputs"] == [str(recording), str(coded)]
    assert "34 of 57 features" in cli("measure", "meal", coded).out


def test_a_run_applies_the_planted_model(cli, folder, bundle):
    meal = folder / "meals/meal001.csv"
    features = mepat.measure("meal", meal)[0].features
    [line] = cli("run", bundle, meal, "--json").lines
    planted = 11 * features["total_bite"] + 2 * features["total_pause_du"]
    assert line["mass"] == pytest.approx(planted, abs=0.05)
    assert line["energy"] is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda rows: [r for r in rows if r[2] != "swallow"], "has no swallows coded"),
        (lambda rows: [(*r[:2], r[2].replace("bite", "gulp"), r[3]) for r in rows], "'gulp'"),
        (lambda rows: [(5, 4, "bite", ""), *rows], "before the start"),
        (lambda rows: [(1000 * a, 1000 * b, *c) for a, b, *c in rows], "not plausible"),
        (
            lambda rows: [(a + n * 800, b + n * 800, *c) for n in range(20) for a, b, *c in rows],
            "far outside",
        ),
        (lambda rows: [(a, a if k == "bite" else b, k, n) for a, b, k, n in rows], "as points"),
        (lambda rows: [], "holds no bite"),
    ],
)
def test_refusals(cli, folder, bundle, tmp_path, change, cause):
    done = cli(
        "run", bundle, edited(folder, tmp_path, change), folder / "meals/meal002.csv", "--json"
    )
    assert done.code == 1
    assert [line["status"] for line in done.lines] == ["refused", "ok"]
    assert cause in done.lines[0]["reason"]
    assert done.lines[0]["mass"] is None


def test_own_labels_on_the_command_line(cli, folder, bundle, tmp_path):
    meal = edited(folder, tmp_path, lambda rows: [(*r[:2], r[2][:2], r[3]) for r in rows])
    labels = ["--label", "bi=bite", "--label", "ch=chew", "--label", "sw=swallow"]
    [line] = cli("run", bundle, meal, *labels, "--json").lines
    assert line["mass"] == mepat.load(bundle).run(folder / "meals/meal001.csv")[0].mass


def test_a_bundle_of_bites_alone_ignores_further_events(cli, folder, tmp_path):
    lines = ["subject,annotations,mass"]
    for number in range(1, 13):
        rows = (folder / f"meals/meal{number:03}.csv").read_text().splitlines()
        path = tmp_path / f"{number}.csv"
        path.write_text("\n".join([HEADER, *(row for row in rows if "bite" in row)]))
        lines.append(
            f"{number},{path},{mepat.measure('meal', path)[0].features['total_pause_du']:.2f}"
        )
    (tmp_path / "s.csv").write_text("\n".join(lines))
    test = mepat.load(calibrate("meal", tmp_path / "s.csv", tmp_path / "b.xml", jobs=1).path)
    bites, everything = test.run(tmp_path / "1.csv", folder / "meals/meal001.csv")
    assert "total_pause_du" in test.bundle.recipe.features
    assert bites.mass == everything.mass > 0


def test_a_bundle_that_uses_the_sensor(cli, folder, tmp_path):
    sheet = sheet_with(folder, "sensor.csv", lambda features: 4 * features["total_power"])
    path = calibrate("meal", sheet, tmp_path / "s.mepat.xml", method="paper", jobs=1).path
    coded, recording = folder / "meals/meal001.csv", folder / "meals/meal001.wav"
    [line] = cli("run", path, recording, "--annotations", coded, "--json").lines
    assert line["mass"] == pytest.approx(
        float(sheet.read_text().split()[1].split(",")[-1]), abs=0.1
    )
    assert "needs the jaw sensor's recording" in cli("run", path, coded).out
    assert "has no annotations" in cli("run", path, recording).out
    report = (tmp_path / "s.report.html").read_text()
    assert all(f">{name}</t" in report for name in ("full", "bite", "chew", "swallow", "sensor"))


def test_calibrate_and_evaluate(cli, folder, tmp_path):
    path = tmp_path / "m.mepat.xml"
    options = ["--json", "--jobs", 1]
    [found] = cli(
        "calibrate", "meal", folder / "samples.csv", "-o", path, "--keep-unproven", *options
    ).lines
    assert {"constant", "mean_meal", "bite_count", "paper"} <= set(found["baselines"])
    for key in ("mass_mape", "energy_mape"):
        assert found["performance"][key] < found["baselines"]["mean_meal"][key]
    assert "person0" not in path.read_text()
    assert "meal001" not in path.read_text()
    assert cli("evaluate", path, folder / "samples.csv", *options).code == 0
    tripled = sheet_with(folder, "tripled.csv", lambda features: 50 * features["total_bite"])
    assert cli("evaluate", path, tripled, *options).lines[0]["status"] == "worse"


def test_amounts_that_owe_nothing_to_the_meal_are_unproven(cli, folder, tmp_path):
    rng = np.random.default_rng(0)
    sheet = sheet_with(folder, "noise.csv", lambda _: rng.lognormal(6, 0.4), "subject,annotations")
    done = cli("calibrate", "meal", sheet, "-o", tmp_path / "n.mepat.xml", "--json", "--jobs", 1)
    assert (done.code, done.lines[0]["status"]) == (1, "unproven")
    assert not (tmp_path / "n.mepat.xml").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("subject,annotations\na,meals/meal001.csv", "no amounts"),
        ("subject,annotations,mass\na,meals/meal001.csv,3\nb,meals/meal002.csv,", "neither mass"),
        ("subject,annotations,mass\na,meals/meal001.csv,3\nb,meals/meal002.csv,4", "add people"),
    ],
)
def test_sheets_that_cannot_be_calibrated(cli, folder, tmp_path, text, cause):
    (folder / "bad.csv").write_text(text)
    done = cli("calibrate", "meal", folder / "bad.csv", "-o", tmp_path / "b.xml")
    assert done.code == 1
    assert cause in done.err


def test_real_bites(data, tmp_path):
    sheet = data / "meal-bites" / "samples.csv"
    found = calibrate("meal", sheet, tmp_path / "b.xml", jobs=1).as_dict()
    errors = {name: each["mass_mape"] for name, each in found["baselines"].items()}
    assert errors["mean_meal"] == pytest.approx(0.263, abs=0.001)
    assert errors["bite_count"] == pytest.approx(0.314, abs=0.001)
    assert found["performance"]["mass_mape"] < errors["paper"] == pytest.approx(0.35, abs=0.01)


def test_another_method_reuses_the_features(folder, tmp_path, monkeypatch):
    reads, read = [], records.read_annotations
    monkeypatch.setattr(records, "read_annotations", lambda *given: reads.append(1) or read(*given))
    sheet, options = folder / "samples.csv", {"jobs": 1, "keep_unproven": True}
    calibrate("meal", sheet, tmp_path / "a.mepat.xml", **options)
    calibrate("meal", sheet, tmp_path / "b.mepat.xml", method="paper", seed=1, **options)
    assert len(reads) == 24


@pytest.mark.parametrize("name", ["bites", "chews", "signal"])
def test_a_record_of_another_shape_is_refused(name):
    record = records.record_of(generate_meals(0, 1, 1)[0].events, np.ones(100), 100)
    with pytest.raises(Refusal, match="rows of start and end"):
        records.coded_meals({**record, name: np.ones((3, 3))})


def test_a_self_test_may_store_the_labels_left_out(bundle):
    opened = mepat.load(bundle).bundle
    test, stored = opened.self_tests[0], "sip\0café".encode()
    values = {**test.results.values, "unknown_labels": [["sip", "café"]]}
    test = replace(test, results=replace(test.results, values=values))
    assert list(self_test_problems(replace(opened, self_tests=(test,))))
    test = replace(test, arrays={**test.arrays, "unknown": Array("uint8", (len(stored),), stored)})
    assert not list(self_test_problems(replace(opened, self_tests=(test,))))


def test_counts_under_another_heading_are_asked_for_by_name(cli, demos, tmp_path):
    demo = demos("meal")
    path = tmp_path / "meal.csv"
    path.write_text((demo / "meals/meal001.csv").read_text().replace(",chews", ",count", 1))
    assert "in a column headed 'chews'" in cli("run", demo / "meal.mepat.xml", path).out
