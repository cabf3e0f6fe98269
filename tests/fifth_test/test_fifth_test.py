"""A test that mepat has never heard of gets everything through its entry point alone."""

import json
import os
from pathlib import Path

import pytest

import mepat
from mepat.core import registry
from page_driver import Caller, served

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folders that stand for an installed package: its metadata's and its source's."""
    metadata = tmp_path_factory.mktemp("site") / "tongue_test-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: tongue-test\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[mepat.tests]\ntongue = tongue_test\n")
    with pytest.MonkeyPatch.context() as patch:
        for folder in (metadata.parent, HERE):
            patch.syspath_prepend(folder)
            patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        registry._other_packages.cache_clear()
        yield
    registry._other_packages.cache_clear()


@pytest.fixture(scope="module")
def study(installed, demos):
    return demos("tongue")


@pytest.fixture
def bundle(study):
    return study / "tongue.mepat.xml"


@pytest.fixture
def patient(study):
    """A peak of 60, from a sensor that reads 10 kPa + 0.5 kPa a unit."""
    return study / "patient.csv"


def test_mepat_itself_does_not_know_it():
    for path in Path(mepat.__file__).parents[2].glob("*/mepat*/**/*.py"):
        assert not any(name in path.read_text("utf-8") for name in ("tongue_test", "resting_level"))


def test_it_is_calibrated_under_its_own_flag(cli, study, tmp_path):
    def error(*flags):
        sheet, output = study / "samples.csv", tmp_path / f"{len(flags)}.mepat.xml"
        [line] = cli("calibrate", "tongue", sheet, "-o", output, "--json", *flags).lines
        assert line["status"] == "ok"
        return mepat.load(output).bundle.performance.figures["mae"].value

    assert error() < 0.3 < 2 < error("--through-zero")


def test_its_bundle_is_validated_by_its_self_test(cli, bundle, monkeypatch):
    assert cli("validate", bundle).code == 0
    monkeypatch.setattr(registry.part_of("tongue", "pipeline"), "units", lambda *_: [1.0])
    assert [problem.code for problem in mepat.validate(bundle)] == ["self-test"]


def test_it_runs_with_its_own_flags(cli, bundle, patient, tmp_path):
    assert cli("run", bundle, patient).out.startswith(f"{patient}: 40 kPa")
    flags = "--resting-level", 20, "--peaks", tmp_path, "--json"
    [line] = cli("run", bundle, patient, *flags).lines
    assert (line["test"], line["pressure"]) == ("tongue", pytest.approx(30, abs=0.3))
    assert (tmp_path / "patient.txt").read_text() == "40"


def test_its_flags_are_in_the_help_and_checked(cli, bundle, patient):
    assert "[tongue] The sensor's reading at rest." in cli("run", "--help").out
    assert "--through-zero" in cli("calibrate", "--help").out
    assert cli("run", bundle, patient, "--resting-level", 5000).code == 2
    assert "no option 'strokes'" in cli("run", bundle, patient, "--strokes", 20).err


def test_its_refusal_is_data(cli, bundle, patient):
    [line] = cli("run", bundle, patient, "--resting-level", 99, "--json").lines
    assert (line["code"], line["setting"], line["pressure"]) == ("no-press", "resting_level", None)
    assert line["reason"] == f"{patient}: the bulb was never pressed. Check --resting-level."


def test_it_is_measured(cli, patient):
    assert cli("measure", "tongue", patient).out == f"{patient}: a peak of 60\n"


def test_it_is_evaluated_and_compared(cli, study, bundle, patient, tmp_path):
    [line] = cli("evaluate", bundle, study / "samples.csv", "--json").lines
    assert line["transfer"]["verdict"] == "transfers"
    tables = [tmp_path / "before.csv", tmp_path / "after.csv"]
    for table, rest in zip(tables, (20, 0), strict=True):
        who = "--subject", "A", "--visit", table.stem
        cli("run", bundle, patient, "--resting-level", rest, *who, "-o", table)
    assert "Tongue pressure" in cli("compare", *tables).out


def test_it_has_a_patient_report(cli, bundle, patient, tmp_path):
    report = tmp_path / "report.html"
    assert cli("report", bundle, patient, "--resting-level", 20, "-o", report).code == 0
    for text in ("Tongue strength", "30 kPa", "kPa on average"):
        assert text in report.read_text("utf-8")


def test_the_page_asks_for_its_option_and_runs_it(bundle, patient):
    with served(bundle) as address:
        page = Caller(address)
        under = page("start")["under"]
        assert "Reading at rest" in json.dumps(page("about", under=under))
        values = {"resting_level": 20, "patient": "Ann"}
        [case] = page("add", under=under, files=[patient], values=values)["ids"]
        assert page("detail", case=case)["results"][0]["headline"] == "30 kPa"
        [series] = page("history", patient=page("patients", text="ann")[0]["id"])
        assert (series["title"], round(series["visits"][0]["value"])) == ("Tongue pressure", 30)
        page("edit", seen={case: {}}, changes={"resting_level": 99})
        assert "Check “Reading at rest”." in page("detail", case=case)["results"][0]["reason"]
