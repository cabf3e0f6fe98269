import csv
import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

import mepat
from mepat_protocol.bundle import Figure


def line(subject, visit, efficiency, **more):
    usual = {"status": "ok", "strokes": 20, "bundle": "a" * 64}
    return {"subject": subject, "visit": visit, "efficiency": efficiency, **usual, **more}


def steady(people=12):
    """Repeats 0.1 apart and no change, so the SEM is 0.1/√2 and the SDC 0.196."""
    return [
        line(f"s{person}", visit, 0.3 + person / 50 + extra)
        for person in range(people)
        for visit in ("before", "after")
        for extra in (0, 0.1)
    ]


def patient(lines, **options):
    rows = mepat.compare(lines, **options)["efficiency"].patients
    return next(row for row in rows if row["subject"] == "x")


def saved(path, lines):
    path.write_text("".join(f"{json.dumps(each)}\n" for each in lines))
    return path


@pytest.mark.parametrize(
    ("after", "verdict"), [(0.69, "within noise"), (0.75, "increase"), (0.25, "decrease")]
)
def test_a_change_counts_beyond_the_smallest_detectable_one(after, verdict):
    found = patient([*steady(), line("x", "before", 0.5), line("x", "after", after)])
    assert found["smallest_detectable_change"] == pytest.approx(0.196)
    assert (found["change"], found["verdict"]) == (pytest.approx(after - 0.5), verdict)


@pytest.mark.parametrize(
    ("others", "own", "reason"),
    [
        ([], {}, "no repeats"),
        ([{**each, "strokes": 10} for each in steady()], {}, "no repeats"),
        (steady(), {"strokes": 10}, "strokes differ"),
        (steady(1)[:2], {}, "too few repeats"),
    ],
)
def test_without_firm_repeats_at_equal_strokes_there_is_no_verdict(others, own, reason):
    found = patient([*others, line("x", "before", 0.3, **own), line("x", "after", 0.8)])
    assert (found["change"], found["verdict"]) == (pytest.approx(0.5), None)
    assert reason in found["reason"]


def test_noise_alone_is_seldom_read_as_a_change():
    rng = np.random.default_rng(0)
    lines = [
        line(f"s{person}", visit, level + rng.normal(0, 0.08))
        for person, level in enumerate(rng.uniform(0.3, 1, 1000))
        for visit in ("before", "after", "before")[: 2 + (person < 100)]
    ]
    verdicts = [row["verdict"] for row in mepat.compare(lines)["efficiency"].patients]
    assert 0.02 < np.isin(np.array(verdicts, str), ("increase", "decrease")).mean() < 0.08


def test_a_result_given_twice_is_no_repeat():
    lines = [line("x", "before", 0.3, inputs=["a.jpg"]), line("x", "after", 0.8, inputs=["b.jpg"])]
    again = line("x", "after", 0.9, inputs=["c.jpg"])
    found = mepat.compare(lines * 9, again)
    assert found["efficiency"].repeatability[0]["degrees_of_freedom"] == 1


@pytest.mark.parametrize(
    ("path", "value", "corrected", "change"),
    [
        ("C:\\study\\one\\b.jpg", 0.8, False, 0.5),
        ("one/b.jpg", 0.6, False, 0.4),  # another specimen, saved under the first one's name
        ("b.jpg", 0.6, True, 0.3),
        ("moved/b.jpg", 0.8, False, 0.5),
        ("two/b.jpg", 0.6, False, 0.4),  # another specimen, so the two are averaged
    ],
)
def test_one_scan_measured_again_is_no_repeat(path, value, corrected, change):
    first = line("x", "after", 0.8, inputs=["one/b.jpg"])
    again = line("x", "after", value, inputs=[path], corrected=corrected)
    lines = [again, first] if corrected else [first, again]
    found = mepat.compare(line("x", "before", 0.3, inputs=["a.jpg"]), lines)["efficiency"]
    assert found.patients[0]["change"] == pytest.approx(change)
    assert bool(found.repeatability) == (change == 0.4)


def test_a_subject_spelled_in_two_ways_is_pointed_out():
    with pytest.raises(mepat.Refusal, match="'a1' looks like 'A1'"):
        mepat.compare(line("A1", "before", 0.3), line("a1", "after", 0.8))


@pytest.mark.parametrize(("after", "verdict"), [(0.4, None), (0.6, "increase")])
def test_beyond_the_calibrated_range_only_the_bound_counts(after, verdict):
    before = line("x", "before", 0.02, range="below", efficiency_bound=0.25)
    assert patient([*steady(), before, line("x", "after", after)])["verdict"] == verdict


@pytest.mark.parametrize(("strokes", "sem"), [(10, 0.1), (8, 0.125), (20, None)])
def test_a_bundles_repeats_serve_up_to_their_strokes(gum_bundle, strokes, sem):
    bundle = mepat.load(gum_bundle).bundle
    figures = dict.fromkeys(("sem", "sem_at_10"), Figure(1, 0.8, 1.34))
    test = mepat.CalibratedTest(
        replace(bundle, performance=replace(bundle.performance, figures=figures))
    )
    own = {"strokes": strokes, "bundle": bundle.digest}
    found = patient([line("x", "1", 0.3, **own), line("x", "2", 0.8, **own)], bundle=test)
    assert (found["sem"], found["verdict"]) == (sem, sem and "increase")


def test_different_bundles_are_not_compared_silently(cli, tmp_path, gum_bundle):
    lines = [*steady(), line("x", "before", 0.2, bundle="b" * 64), line("x", "after", 0.9)]
    refused = cli("compare", saved(tmp_path / "r.jsonl", lines))
    assert refused.code == 1
    assert "different bundles" in refused.err
    assert patient(lines, mix_bundles=True)["reason"] == "the visits' bundles differ"
    with pytest.raises(mepat.Refusal, match="another bundle"):
        mepat.compare(steady(), bundle=gum_bundle)


@pytest.mark.parametrize(
    "order",
    [
        ["Before", "After"],
        ["pre", "post"],
        ["baseline", "3 months", "12 months"],
        ["T2", "T10"],
        ["2025-12-30", "2026-01-02"],
    ],
)
def test_visits_are_put_in_order(order):
    found = mepat.compare([line("x", visit, 0.5) for visit in reversed(order)])
    assert [row["visit"] for row in found["efficiency"].visits] == order


def test_an_unclear_order_has_to_be_given():
    lines = [line("x", "02/01/2026", 0.7), line("x", "30/12/2025", 0.5)]
    with pytest.raises(mepat.WrongCall, match="`visits=`"):
        mepat.compare(lines)
    assert patient(lines, visits=["30/12/2025", "02/01/2026"])["change"] == pytest.approx(0.2)


def test_a_studys_figures_and_the_papers():
    classes = np.random.default_rng(1).choice([0, 5, 10, 15], (14, 2, 2))
    classes[:, 1] = np.maximum(classes[:, 1], 5) + 5
    tags = ["Totally impaired", "Impeded", "Limited", "Adequate", "Normal"]
    lines = [
        line(f"s{person}", f"T{visit}", each / 20, stroke_class=int(each), tag=tags[each // 5])
        for (person, visit, _), each in np.ndenumerate(classes)
    ]
    found = mepat.compare([*lines, line("alone", "T1", 1.0, status="refused")], method="paper")
    means, best = classes.mean(axis=2) / 20, classes.max(axis=2) / 20
    study, paper = found["efficiency"], found.paper
    assert [row["mean"] for row in study.visits] == pytest.approx(means.mean(axis=0))
    interval = stats.ttest_rel(means[:, 1], means[:, 0]).confidence_interval()
    assert (study.changes[0]["change_low"], study.changes[0]["change_high"]) == pytest.approx(
        tuple(interval)
    )
    repeats = classes[:, 0].T // 5
    weighted = cohen_kappa_score(*repeats, labels=range(6), weights="quadratic")
    assert study.agreement[0]["kappa_quadratic"] == pytest.approx(weighted)
    assert paper["kappa"][0]["kappa"] == pytest.approx(cohen_kappa_score(*repeats))
    changed = best[best[:, 0] != best[:, 1]]
    assert paper["wilcoxon"][0]["p"] == pytest.approx(stats.wilcoxon(*changed.T).pvalue)
    assert paper["wilcoxon"][0]["z"] < 0
    after = paper["table"][1]
    expected = [best[:, 1].mean(), np.median(best[:, 1]), stats.mode(best[:, 1]).mode]
    assert [after["mean"], after["median"], after["mode"]] == pytest.approx(expected)
    assert after["mode_tag"] == tags[round(4 * after["mode"])]


def test_a_table_as_excel_saves_it(tmp_path):
    rows = [f"{r['subject']};{r['visit']};20;{r['efficiency']:.2f}" for r in steady()]
    text = "\r\n".join(["Meine Studie", " Subject;Visit ;Strokes;Efficiency", "", *rows])
    (tmp_path / "r.csv").write_text(text.replace(".", ","), "utf-16")
    [noise] = mepat.compare(tmp_path / "r.csv")["efficiency"].repeatability
    assert noise["smallest_detectable_change"] == pytest.approx(0.196)


def test_the_command_writes_a_report_and_a_table_in_which_names_stay_text(cli, tmp_path):
    names = ["<script>$x^$", "=1+1"]
    odd = [line(name, visit, 0.5) for name in names for visit in ("before", "after")]
    results = saved(tmp_path / "r.jsonl", [*steady(5), *odd])
    assert "Within the noise" in cli("compare", results, "-o", tmp_path / "c.html").out
    page = (tmp_path / "c.html").read_text()
    assert "data:image/png" in page
    assert "<script>" not in page
    assert cli("compare", results, "-o", tmp_path / "c.csv", "--json").lines[0]["test"] == "gum"
    rows = list(csv.DictReader((tmp_path / "c.csv").read_text().splitlines()))
    assert [row["subject"] for row in rows[-2:]] == [names[0], "'=1+1"]
    assert "--force" in cli("compare", results, "-o", tmp_path / "c.csv").err


@pytest.mark.parametrize(
    ("content", "options", "code", "words"),
    [
        ("subject,efficiency\nx,0.5", [], 1, "No visit"),
        ("subject,visit,efficiency\nx,1,much", [], 1, "row 2, column efficiency"),
        ("subject,visit,efficiency\nx,1,nan", [], 1, "row 2, column efficiency"),
        ("subject,visit,weight\nx,1,70", [], 1, "--quantity"),
        ("subject,visit,efficiency,status\nx,1,,refused", [], 1, "Every result was refused"),
        ('{"subject": "x"', [], 1, "line 1"),
        ("", [], 1, "r.csv"),
        ("subject,visit,chews\nx,1,70", ["--method", "paper"], 2, "--method paper"),
        ("subject,visit,chews\nx,1,70", ["--visits", "1,3"], 2, "'3'"),
    ],
)
def test_faults_are_named(cli, tmp_path, content, options, code, words):
    (tmp_path / "r.csv").write_text(content)
    finished = cli("compare", tmp_path / "r.csv", *options)
    assert finished.code == code
    assert words in finished.err
