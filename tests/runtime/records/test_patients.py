"""Patients, their histories, and the settings and questions of their cases."""

import io

import pytest

import mepat
from mepat import MepatError


def test_patients_are_found_moved_and_renamed(records, gum_bundle, wafer):
    gum = records.bundles.add(gum_bundle)
    names = ["José  Núñez", "josé núñez", "Ann Nunn", "Mistyped"]
    ids = [
        records.cases.add(gum, [wafer(f"{n}.png")], patient=name) for n, name in enumerate(names)
    ]
    records.cases.edit(ids[3], {"patient": "Ann Nunn"})
    found = [(each.name, each.cases) for each in records.patients.find()]
    assert found == [("Ann Nunn", 2), ("José Núñez", 2)]
    [jose] = records.patients.find("nunez JOS")
    with pytest.raises(MepatError, match="Another patient"):
        records.patients.rename(jose.id, "ann nunn")
    records.patients.rename(jose.id, "A14")
    assert [each.subject for each in records.results(ids[0] + ids[2])] == ["A14", "Ann Nunn"]


def test_a_history_compares_like_with_like_in_the_order_of_dates(records, gum_bundle, wafer):
    gum, expected = records.bundles.add(gum_bundle), []
    for n, (date, strokes) in enumerate(
        [("05-04", 20), ("03-20", 20), ("03-20", 20), ("06-01", 15)]
    ):
        scan = wafer(f"{n}.png", strokes=14 - 2 * n, seed=n)
        records.cases.add(gum, [scan], patient="Ann", date=f"2026-{date}", strokes=strokes)
        expected.append(100 * mepat.load(gum_bundle).run(scan, strokes=strokes)[0].efficiency)
    records.cases.remove(records.cases.add(gum, [wafer()], patient="Ann", strokes=20))
    at_20, at_15 = records.history(records.patients.find("Ann")[0].id)
    before, after = at_20.visits
    assert (before.date, before.results, before.change) == ("2026-03-20", 2, None)
    assert after.change == pytest.approx(expected[0] - (expected[1] + expected[2]) / 2)
    assert (at_15.condition, at_15.visits[0].change) == ("15 strokes", None)


def test_the_exported_zip_can_be_compared(records, gum_bundle, wafer, tmp_path):
    gum, ids = records.bundles.add(gum_bundle), []
    for date, mixed in (("2026-04-05", 14), ("2026-03-20", 6)):
        ids += records.cases.add(
            gum, [wafer(f"{mixed}.png", strokes=mixed)], patient="Ann", date=date, strokes=20
        )
    after, before = (each.efficiency for each in records.results(ids))
    (path := tmp_path / "all.zip").write_bytes(records.export("zip", ids).content)
    [found] = mepat.compare(path)["efficiency"].patients
    assert (found["subject"], found["before"], found["after"]) == ("Ann", before, after)


def test_a_setting_for_new_files_mends_only_the_refusals_that_it_caused(records, gum_bundle, wafer):
    gum, cases = records.bundles.add(gum_bundle), records.cases
    ids = cases.add(gum, [wafer("done.png"), ("broken.png", io.BytesIO(b"x"))], strokes=20)
    ids += cases.add(gum, [wafer("mistyped.png"), wafer("typed.png")], strokes=200)
    ids += cases.add(gum, [wafer("letters.png")], strokes="1o")
    ids += cases.add(gum, [wafer("waiting.png")])
    cases.edit(ids[3:4], {"strokes": 40})
    records.runner.run()
    cases.offer(gum, {"strokes": "10"})
    found = [(each.status, each.strokes) for each in records.results(ids)]
    assert found == [("ok", 20), ("refused", 20), ("ok", 10), ("refused", 40), *[("ok", 10)] * 2]


def test_a_result_needs_no_bundle(records, wafer):
    ids = records.cases.add("gum", [scan := wafer()], patient="Ann")
    assert records.results(ids)[0].features == mepat.measure("gum", scan)[0].features
    assert records.export("zip", ids).left_out == ["scan.png: not in FHIR, since it has no bundle."]


def test_a_person_and_a_label_are_asked_as_choices(records, demos):
    meal = records.bundles.add(demos("meal") / "meal.mepat.xml")
    path = sorted(demos("meal").glob("patient/meals/*.csv"))[0]
    head, *rows = path.read_text().replace("bite", "Biss").splitlines()
    table = [f"subject,{head}", *(f"Ann,{row}" for row in rows), *(f"Bob,{r}" for r in rows[:9])]
    ids = records.cases.add(meal, [("both.csv", io.BytesIO("\n".join(table).encode()))])
    records.runner.run()
    assert records.cases.get(ids)[0].choices == {"person": ["Ann", "Bob"]}
    records.cases.edit(ids, {"person": "Ann", "patient": "A14"})
    records.runner.run()
    assert records.cases.get(ids)[0].choices["labels"] == ["Biss"]
    records.cases.edit(ids, {"labels": {"Biss": "bite"}})
    [result], [expected] = records.results(ids), records.bundles.setup(meal).calibrated.run(path)
    assert (result.subject, result.mass) == ("A14", expected.mass)
