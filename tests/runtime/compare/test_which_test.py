"""Results name their test; those of the first release, which do not, are told by their keys."""

import subprocess
import sys

import pytest

import mepat
from mepat.clinic.result_files import read_entries
from released.calls import CONFORMANCE, FORMS, STORED, TESTS, bundle


def visits(**cells):
    return [{"subject": "x", "visit": visit, "mass": 50, "chews": 70, **cells} for visit in "12"]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("test", TESTS)
def test_each_stored_result_is_given_its_test(test, form):
    entries = read_entries(STORED / f"{test}.{form}")
    assert not any("test" in entry.cells for entry in entries)
    assert {entry.test for entry in entries} == {test}


def test_a_stored_meal_with_chews_is_a_meal():
    [entry] = read_entries(STORED / "meal-detector.jsonl")
    assert (entry.test, "chews" in entry.cells) == ("meal", True)


def test_the_named_test_counts_whatever_the_columns():
    assert list(mepat.compare(visits(test="chewing")).quantities) == ["chews"]
    with pytest.raises(mepat.Refusal, match="chewing and meal") as refused:
        mepat.compare(visits(test="chewing"), STORED / "meal.csv")
    assert refused.value.code == "mixed-tests"


def test_a_test_that_is_not_installed_is_not_taken_for_another():
    with pytest.raises(mepat.MepatError, match="tongue"):
        mepat.compare(visits(test="tongue", bundle="a" * 64))


def test_a_hand_made_table_may_have_its_own_column_named_test(tmp_path):
    (tmp_path / "r.csv").write_text("subject,visit,test,weight\nx,1,scales,70\nx,2,scales,72")
    [change] = mepat.compare(tmp_path / "r.csv", quantities=["weight"])["weight"].patients
    assert change["change"] == 2


def test_two_arrays_of_one_visit_are_repeats_although_named_alike():
    lines = [each for mass in (50, 60) for each in visits(inputs=["input1"], mass=mass)]
    [noise] = mepat.compare(lines, lines)["mass"].repeatability
    assert noise["degrees_of_freedom"] == 2


def test_only_compare_needs_the_analysis_extra(tmp_path):
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["scipy", "matplotlib", "pandas"]))
import mepat
gum, results = {str(CONFORMANCE / bundle("gum"))!r}, {str(STORED / "gum.xlsx")!r}
assert mepat.export_fhir(gum, results)["entry"] and mepat.export_methods(gum)
mepat.sign({str(STORED / "signed.mepat.xml")!r}, mepat.keygen("lab")[0], "own.mepat.xml")
assert mepat.diff(gum, "own.mepat.xml") and mepat.pull
assert mepat.publish("own.mepat.xml", folder="catalogue")[0]
try:
    mepat.compare(results)
except mepat.MepatError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert b'pip install ".[analysis]"' in done.stdout, done.stderr
