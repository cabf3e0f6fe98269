"""Calibrating on other sensors and on recordings with no eating, and what the proof covers."""

import numpy as np
import pandas as pd
import pytest

import mepat
from mepat_calibrations.api import calibrate
from mepat_calibrations.chewing import default, paper, scoring, simulate, synthesis
from mepat_calibrations.validation.dataset import Dataset


def test_both_masseters_and_a_walk_with_no_eating(tmp_path, monkeypatch):
    monkeypatch.setattr(default, "GENERATED_PEOPLE", 12)  # for speed
    rng, rows = np.random.default_rng(0), ["subject,recording,annotations"]

    def record(name, plan):
        visit = simulate.visit(rng, synthesis.draw_chewer(rng), plan)
        sides = {side: simulate.raw_emg(rng, visit.values, 2).round(1) for side in "LR"}
        pd.DataFrame(sides).assign(other=1).to_csv(tmp_path / f"{name}-emg.csv", index=False)
        return visit

    for name in "abc":
        simulate.write_visit(tmp_path, name, record(name, [("rest", 20), ("meal", 100)]))
        rows.append(f"{name},{name}-emg.csv,{name}-bouts.csv")
    record("walk", [("walking", 120)])
    (tmp_path / "sheet.csv").write_text("\n".join([*rows, "a,walk-emg.csv,"]))
    options = {"rate": 200, "column": "L,R", "jobs": 1, "cache": False, "keep_unproven": True}
    outcome = calibrate("chewing", tmp_path / "sheet.csv", tmp_path / "a.mepat.xml", **options)
    assert outcome.performance.counts["minutes_without_eating"] == 2
    assert outcome.performance.figures["false_chews_per_hour"].value < 500
    assert outcome.bundle.recipe["chewing.waveform"].text("kind") == "envelope"
    assert outcome.bundle.recipe["chewing.channels"].texts("columns") == ("L", "R")

    test, new = mepat.load(outcome.path), record("new", [("rest", 20), ("meal", 150)])
    [found] = test.run(tmp_path / "new-emg.csv", rate=200)
    assert found.sensor_columns == ["L", "R"]
    assert found.chews == pytest.approx(new.chews.sum(), rel=0.08)
    assert test.run(tmp_path / "new-emg.csv", rate=200, column="L")[0].code == "channel-count"
    assert "The bundle needs L, R" in test.run(tmp_path / "a.csv")[0].reason


def scored(counts, chews, true=100, eating=True):
    counts = np.array(counts)
    return scoring.Scored(counts, counts, chews, true, 1800, np.ones(int(eating)))


@pytest.mark.parametrize(("chews", "p"), [(99, 1 / 64), (50, 1)])
def test_good_bouts_prove_nothing_if_a_constant_counts_better(chews, p):
    answers, constants = [scored([[9, 1], [1, 9]], chews)], [scored([[0, 10], [0, 10]], 90)]
    assert scoring.proof(6 * answers, 6 * constants, np.arange(6)).p == pytest.approx(p, rel=1e-3)


def test_false_chews_and_the_mean_over_people():
    meals = [scored([[0, 0], [0, 90]], 100), scored([[0, 5], [0, 5]], 100)]
    found = scoring.statistics([*meals, scored([[999, 1], [0, 0]], 7, 0, False)], [0, 1, 1])
    assert found["false_chews_per_hour"] == 14
    assert found["specificity"] == 0
    assert found["paper_accuracy_30s"] == pytest.approx((0.95 + 1) / 2)
    assert found["paper_accuracy_30s_by_person"] == pytest.approx((1 + 0.75) / 2)


def test_the_papers_shortlist_keeps_the_telling_features():
    features = np.random.default_rng(0).normal(size=(300, 20))
    truth = features[:, 4] - features[:, 11] > 0
    epochs = Dataset.of([f"f{n}" for n in range(20)], features, truth, np.arange(300) // 30)
    assert paper._shortlist(epochs, np.arange(20)[:, None], 2).tolist() == [4, 11]
