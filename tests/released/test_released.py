"""What the first release (725cddc) wrote and documented still works, with the same answers."""

import inspect
import json
import re
import shutil

import pytest

import mepat
from mepat.readers.tables import read_rows
from mepat_calibrations import api
from released.calls import ANSWERS, FORMS, READINGS, STORED, TESTS, bundle, prepare, study

STATUSES = json.loads((STORED / "statuses.json").read_text("utf-8"))
FLAGS = json.loads((STORED / "flags.json").read_text("utf-8"))
# Sentences for people, which may be reworded but must be there.
PROSE = {"reason", "message", "notes", "note", "dataAbsentReason"}
# These follow from an Observation's content, its prose included.
DERIVED = {"id", "fullUrl", "reference"}
# The upgrade steps that CHANGELOG.md gives for the same answers.
UPGRADES = {"gum-measure": ["--outline", "scaled"]}

# Each function of the manual, with the keywords that it took.
FUNCTIONS = {
    mepat: {
        "load": "trust",
        "validate": "schema_only trust",
        "measure": "sheet jobs side_files",
        "compare": "bundle method visits quantities mix_bundles",
        "export_table": "force",
        "export_fhir": "",
        "export_methods": "",
        "keygen": "force",
        "sign": "key output force",
        "publish": "folder force",
        "pull": "output digest trust force",
        "diff": "",
        "cluster": "",
    },
    api: {"demo": "", "init": "", "calibrate": "", "evaluate": "margin", "adapt": "eligible"},
}
CLASSES = ("CalibratedTest", "Result", "MepatError", "InvalidBundle", "Refusal", "WrongCall")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    prepare(folder)
    shutil.copytree(STORED, folder / "stored")
    return folder


@pytest.fixture(autouse=True)
def _in_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)


def assert_holds(new, old, place=""):
    """All that `old` holds is in `new`, which may have further keys."""
    key = place.rpartition("/")[2]
    if key in PROSE | DERIVED:
        assert bool(new) == bool(old), place
    elif isinstance(old, dict):
        assert old.keys() <= new.keys(), place
        for name, value in old.items():
            assert_holds(new[name], value, f"{place}/{name}")
    elif isinstance(old, list):
        assert len(new) == len(old), place
        for index, value in enumerate(old):
            assert_holds(new[index], value, f"{place}[{index}]")
    elif isinstance(old, float):
        assert new == pytest.approx(old, rel=1e-4, abs=1e-9), place
    elif key.startswith("inputs"):
        assert new.replace("\\", "/") == old, place
    else:
        assert new == old, place


def stored_lines(name):
    return [json.loads(line) for line in (STORED / f"{name}.jsonl").read_text("utf-8").splitlines()]


def table(path):
    def value(cell):
        return float(cell) if re.fullmatch(r"-?\d+\.\d+(e-?\d+)?", cell) else cell

    header, *rows = (row.cells for row in read_rows(path))
    return [dict(zip(header, map(value, row), strict=False)) for row in rows]


@pytest.mark.parametrize("name", ANSWERS)
def test_a_call_prints_what_it_did(name, cli):
    finished = cli(*ANSWERS[name].split(), *UPGRADES.get(name, []))
    assert finished.code == STATUSES[name], finished.err
    assert stored_lines(name)
    assert_holds(finished.lines, stored_lines(name))


@pytest.mark.parametrize("form", FORMS[1:])
@pytest.mark.parametrize("test", TESTS)
def test_tables_hold_what_they_did(test, form, cli, tmp_path):
    cli(*study(test).split(), "-o", tmp_path / f"{test}.{form}")
    stored = sorted(STORED.glob(f"{test}.*{form}"))
    assert [path.name for path in sorted(tmp_path.iterdir())] == [path.name for path in stored]
    for path in stored:
        assert_holds(table(tmp_path / path.name), table(path), path.name)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", READINGS)
def test_stored_results_are_read_to_the_same_figures(name, form, cli):
    finished = cli(*READINGS[name].replace("FORM", form).split())
    assert finished.code == STATUSES[name] == 0, finished.err
    assert_holds(json.loads(finished.out), json.loads((STORED / f"{name}.json").read_bytes()))


@pytest.mark.parametrize("command", FLAGS)
def test_every_command_keeps_its_flags(command, cli):
    finished = cli(*command.split(), "--help")
    assert finished.code == 0
    listed = " ".join(re.findall(r"(?m)^  (-\S+(?: -\S+)*)", finished.out))
    assert set(FLAGS[command]) <= set(re.findall(r"-[\w-]+", listed))


def test_every_python_name_is_there_with_its_keywords():
    assert all(inspect.isclass(getattr(mepat, name)) for name in CLASSES)
    for module, functions in FUNCTIONS.items():
        for name, keywords in functions.items():
            signature = inspect.signature(getattr(module, name))
            signature.bind_partial(**dict.fromkeys(keywords.split()))


@pytest.mark.parametrize("test", TESTS)
def test_a_results_keys_are_its_attributes_and_items(test):
    results = mepat.load(bundle(test)).run(sheet=f"{test}.csv", jobs=1)
    for result, old in zip(results, stored_lines(test), strict=True):
        assert_holds({name: getattr(result, name) for name in old}, old)
        assert_holds({name: result[name] for name in old}, old)
        assert_holds(result.as_dict(), old)


def test_the_manuals_python_runs(tmp_path):
    test = mepat.load(bundle("gum"))
    assert test.bundle.digest == stored_lines("gum")[0]["bundle"]
    results = [
        *test.run("inputs/two-wafers.png", strokes=20, subject="007", visit="before"),
        *test.run("inputs/wafer-side1.png", strokes=20, subject="007", visit="after"),
    ]
    comparison = mepat.compare(results, bundle=test)
    [change] = comparison["efficiency"].patients
    assert change["change"] == pytest.approx(0.943 - (0.25 + 0.435) / 2, abs=1e-3)
    comparison.save(tmp_path / "comparison.html")
    test.report("inputs/wafer-side1.png", strokes=20, subject="A15").save(tmp_path / "A15.html")
    mepat.export_table(tmp_path / "visits.xlsx", results)
    assert len(list(tmp_path.iterdir())) == 3
    assert len(mepat.export_fhir(test, results)["entry"]) == 1 + len(results)
    assert test.bundle.digest in mepat.export_methods(test)
    days = mepat.load(bundle("swallow"))
    rows = days.by_day(days.run(sheet="one-person.csv", jobs=1))
    assert_holds(rows, stored_lines("swallow-days"))
