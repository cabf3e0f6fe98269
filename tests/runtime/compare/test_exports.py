"""Each test's own results, exported and read back."""

import csv
import json
from dataclasses import replace

import pytest
from fhir.resources.R4B.bundle import Bundle
from openpyxl import load_workbook

import mepat
from mepat.documents.sections import shown
from mepat_protocol.bundle import About

# For each test: its main quantity, its UCUM unit and factor, and a figure that a paper reports.
MAIN = {
    "gum": ("efficiency", "%", 100, "mae"),
    "chewing": ("chews", "{chews}", 1, "f1"),
    "swallow": ("swallows", "{swallows}", 1, "accuracy"),
    "meal": ("mass", "g", 1, "mass_mape"),
}


@pytest.fixture(scope="module", params=MAIN)
def run(request, demos, tmp_path_factory):
    """A test's bundle, and its results at two visits followed by a refusal."""
    folder, name = demos(request.param), request.param
    test = mepat.load(folder / f"{name}.mepat.xml")
    rows = list(csv.DictReader((folder / "samples.csv").read_text().splitlines()))[1:3]
    files = [key for key in ("image", "recording", "clip", "annotations") if key in rows[0]]
    files = files if name == "meal" else files[:1]
    own = tmp_path_factory.mktemp(name)
    (own / "=broken.txt").write_text("nothing")
    cells = [[str(folder / row[key]) for key in files] for row in rows]
    cells.append(["=broken.txt"] * len(files))
    lines = [["subject", "visit", "strokes", *files]]
    lines += [["007", f"T{n}", "20", *each] for n, each in enumerate(cells)]
    (own / "sheet.csv").write_text("\n".join(map(",".join, lines)))
    results = test.run(sheet=own / "sheet.csv", jobs=1)
    assert [each.status for each in results] == ["ok", "ok", "refused"]
    return test, results, folder / f"{name}.mepat.xml"


def main_value(test, result):
    value = result[MAIN[test.bundle.test][0]]
    return len(value) if isinstance(value, list) else value


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_table_has_every_input_and_can_be_compared(run, tmp_path, ending):
    test, results, _ = run
    path = tmp_path / f"results.{ending}"
    mepat.export_table(path, results)
    if ending == "csv":
        rows = list(csv.reader(path.read_text().splitlines()))
    else:
        rows = list(load_workbook(path).active.values)
    columns = dict(zip(rows[0], zip(*rows[1:], strict=True), strict=True))
    assert (columns["status"], columns["subject"]) == (("ok", "ok", "refused"), ("007",) * 3)
    compared = mepat.compare(path, bundle=test)
    assert compared.as_dict()["quantities"] == mepat.compare(results).as_dict()["quantities"]
    [row] = compared[MAIN[test.bundle.test][0]].patients
    assert row["change"] == main_value(test, results[1]) - main_value(test, results[0])
    assert "generated" in compared.marks
    with pytest.raises(mepat.MepatError, match="exists already"):
        mepat.export_table(path, results)


@pytest.mark.parametrize("source", ["jsonl", "csv"])
def test_fhir_is_valid_and_holds_the_results(run, cli, tmp_path, source):
    test, results, bundle = run
    path = tmp_path / f"results.{source}"
    if source == "csv":
        mepat.export_table(path, results)
    else:
        path.write_text("\n".join(json.dumps(each.as_dict()) for each in results))
    text = cli("export", "fhir", bundle, path).out
    device, first, _, refused = (each.resource for each in Bundle.model_validate_json(text).entry)
    _, unit, factor, _ = MAIN[test.bundle.test]
    amount = first.valueQuantity
    assert (amount.system, amount.code) == ("http://unitsofmeasure.org", unit)
    assert float(amount.value) == pytest.approx(factor * main_value(test, results[0]))
    assert first.subject.identifier.value == "007"
    assert first.device.reference == f"urn:uuid:{device.id}"
    assert device.version[0].value == test.bundle.digest
    assert "generated data" in first.note[0].text
    assert (refused.status, refused.valueQuantity) == ("cancelled", None)
    assert "=broken.txt" in refused.dataAbsentReason.text
    assert tmp_path.parent.as_posix() not in text
    # FHIR allows no null and nothing empty, which the library does not check.
    assert not any(empty in text for empty in ('""', "[]", "{}", "null"))


def test_fhir_gives_a_bound_as_one_and_refuses_another_bundles_results(gum_bundle, wafer):
    [result] = mepat.load(gum_bundle).run(wafer(), strokes=20)
    below = result.as_dict() | {"range": "below", "efficiency_bound": 0.25}
    amount = mepat.export_fhir(gum_bundle, below)["entry"][1]["resource"]["valueQuantity"]
    assert (amount["comparator"], amount["value"]) == ("<=", 25)
    with pytest.raises(mepat.Refusal, match="not made with this bundle"):
        mepat.export_fhir(gum_bundle, below | {"bundle": "a" * 64})


def test_fhir_interprets_by_the_verdict_and_not_the_tag(gum_bundle, wafer):
    [result] = mepat.load(gum_bundle).run(wafer(), strokes=20)
    line = result.as_dict() | {"tag": "Limited", "verdict": "within", "healthy_low": 0.45}
    found = Bundle.model_validate(mepat.export_fhir(gum_bundle, line)).entry[1].resource
    [interpretation] = found.interpretation
    assert (interpretation.coding[0].code, interpretation.text) == ("N", "Within the healthy range")
    assert found.referenceRange[0].low.value == 45


def test_the_methods_paragraph_is_written_from_the_bundle(run, cli):
    test, _, path = run
    bundle, text = test.bundle, cli("export", "methods", path).out.strip()
    name = MAIN[bundle.test][3]
    value = bundle.performance.figures[name].value * (1 if name in ("mae", "f1") else 100)
    for words in (bundle.digest, "mepat's generator", "generated data", f"of {shown(value)}"):
        assert words in text
    assert "\n" not in text
    bare = mepat.export_methods(replace(test, bundle=replace(bundle, about=About())))
    assert bundle.digest in bare
    assert "not stated" not in bare + text
