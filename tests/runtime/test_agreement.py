"""Agreement between coders, against values worked out by hand, by brute force and by others."""

import json
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

import mepat
from mepat.clinic.coders import matching
from mepat.clinic.views.labels import elan

SUITE = Path(__file__).parents[2] / "spec/conformance"
ANNA = [(10, 20, "chewing 15"), (30, 40, "chewing 12"), (50, 60, "chewing 18"), (21, 22, "swallow")]
BEN = [(12, 20, "chewing 14"), (30, 42, "chewing 13"), (70, 80, "chewing 9"), (22.4, 23, "swallow")]


def table(rows):
    return pd.DataFrame(rows, columns=["start", "end", "label"])


def test_two_files_and_two_tiers_give_the_figures_worked_out_by_hand(cli, tmp_path):
    for name, rows in (("anna", ANNA), ("ben", BEN)):
        table(rows).to_csv(tmp_path / f"{name}.csv", index=False)
    (tmp_path / "both.eaf").write_bytes(elan({"Anna": ANNA, "Ben": BEN}, "meal.wav"))
    [files] = cli("agreement", tmp_path / "anna.csv", tmp_path / "ben.csv", "--json").lines
    [tiers] = cli("agreement", tmp_path / "both.eaf", "--tiers", "Anna,Ben", "--json").lines
    assert (files["events"], files["counts"]) == (tiers["events"], tiers["counts"])
    # Of 80 s, both mark 18 and each 12 more: observed 56/80, expected (30² + 50²)/80².
    assert files["events"]["bouts"] == pytest.approx(
        {"first": 3, "second": 3, "matched": 2, "only_first": 1, "only_second": 1}
        | {"f1": 2 / 3, "kappa": (0.7 - 0.53125) / (1 - 0.53125), "start_offset": 1}
    )
    assert files["events"]["swallows"]["matched"] == 1
    assert mepat.agreement(table(ANNA), table(BEN), tolerance=0.3).events["swallows"]["f1"] == 0
    assert "Choose from: Anna, Ben" in cli("agreement", tmp_path / "both.eaf", "--tiers", "A,B").err
    assert "0.36" in cli("agreement", tmp_path / "anna.csv", tmp_path / "ben.csv").out


@pytest.mark.parametrize("seed", range(5))
def test_kappa_is_that_of_scikit_learn_on_a_fine_grid(seed):
    rng, grid = np.random.default_rng(seed), np.arange(400) + 0.5
    codings = [np.cumsum(rng.integers(3, 20, 20)).reshape(-1, 2) for _ in range(2)]
    marked = [((c[:, :1] < grid) & (grid < c[:, 1:])).any(axis=0) for c in codings]
    frames = [table([(*span, "chewing") for span in each]) for each in codings]
    found = mepat.agreement(*frames, duration=400).events["bouts"]["kappa"]
    assert found == pytest.approx(cohen_kappa_score(*marked))


def test_no_pairing_matches_more_events():
    rng = np.random.default_rng(0)
    for _ in range(40):
        starts = np.sort(rng.uniform(0, 8, (2, 5)))
        first, second = np.stack([starts, starts + rng.uniform(0, 1.5, (2, 5))], axis=-1)
        gaps = np.maximum(first[:, :1] - second[:, 1], second[:, 0] - first[:, 1:])
        most = (gaps <= 0.3)[np.arange(5), np.array(list(permutations(range(5))))].sum(axis=1).max()
        rows, columns = matching.matched_moments(first, second, 0.3).T
        assert len(set(rows)) == len(set(columns)) == len(rows) == most
        assert (gaps[rows, columns] <= 0.3).all()


def test_the_icc_over_recordings_is_that_of_the_analysis_of_variance(cli, tmp_path):
    """Judges 1 and 4 of Shrout and Fleiss (1979): MSR 113/15, MSC 3 and MSE 7/5."""
    counts, rows = [(9, 8), (6, 2), (8, 8), (7, 6), (10, 9), (6, 7)], ["first,second"]
    for number, both in enumerate(counts):
        for coder, count in zip("ab", both, strict=True):
            bites = [(10 * n + 5, 10 * n + 6, "bite") for n in range(count)]
            table(bites).to_csv(tmp_path / f"{coder}{number}.csv", index=False)
        rows.append(f"a{number}.csv,b{number}.csv")
    (tmp_path / "pairs.csv").write_text("\n".join([*rows, "lost.csv,gone.csv"]))
    done = cli("agreement", "--sheet", tmp_path / "pairs.csv", "--json", "-o", tmp_path / "o.csv")
    row = done.lines[0]["counts"][0]
    assert (row["over"], row["n"], row["first"], row["second"]) == ("recordings", 6, 46, 40)
    assert row["icc"] == pytest.approx(46 / 71)
    assert (done.code, "lost.csv" in done.err) == (1, True)
    assert pd.read_csv(tmp_path / "o.csv").matched[0] == 39


def test_a_coder_against_mepat(cli, tmp_path):
    coder = SUITE / "inputs/meal.csv"
    found = mepat.load(SUITE / "valid/chewing-default.mepat.xml").run(SUITE / "inputs/meal.wav")
    (tmp_path / "found.json").write_text(json.dumps(found[0].as_dict()))
    agreed = mepat.agreement(coder, found)
    assert cli("agreement", coder, tmp_path / "found.json", "--json").lines == [agreed.as_dict()]
    assert list(agreed.events) == ["bouts"]
    assert (agreed.events["bouts"]["f1"], agreed.counts[0]["icc"]) == (1, 1)
    [total] = [row for row in agreed.counts if row["over"] == "recordings"]
    assert (total["first"], total["second"]) == (139, found[0].chews)


def test_what_cannot_be_compared_is_refused(cli):
    coder = SUITE / "inputs/meal.csv"
    assert cli("agreement", coder).code == 2
    assert "with itself" in cli("agreement", coder, coder).err
    with pytest.raises(mepat.Refusal, match="events run for 80 s"):
        mepat.agreement(table(ANNA), table(BEN), duration=60)
    nothing = mepat.agreement(table(ANNA), table([])).events["bouts"]
    assert (nothing["matched"], nothing["kappa"]) == (0, 0)
