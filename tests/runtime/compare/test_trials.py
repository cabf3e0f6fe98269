"""Arms, covariates, tables and plans, against statsmodels and SciPy."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.power import TTestIndPower

import mepat
from mepat.clinic.compare.planning import people_needed


def trial(arms=("control", "implant"), visits=("before", "after"), people=40):
    rng, rows = np.random.default_rng(0), []
    for person in range(people):
        code, level, age = person % len(arms), rng.uniform(0.4, 0.8), int(rng.integers(55, 85))
        own = {
            "subject": f"p{person}",
            "arm": arms[code],
            "age": age,
            "site": "ABC"[person % 5 % 3],
        }
        for step, visit in enumerate(visits):
            value = level + step * (0.1 * code + age / 500) + rng.normal(0, 0.06)
            rows.append(own | {"visit": visit, "efficiency": round(value, 4), "status": "ok"})
    return pd.DataFrame(rows)


def by_person(frame):
    index = ["subject", "arm", "age", "site"]
    return frame.pivot(index=index, columns="visit", values="efficiency").reset_index()


def test_three_arms_and_three_visits_with_covariates_match_statsmodels():
    frame = trial(("a", "b", "c"), ("T0", "T1", "T2"), 45).drop(index=[4, 8])
    found = mepat.compare(frame, group="Arm", covariates=["age", "site"])["efficiency"].groups
    assert [(r["to"], r["group"]) for r in found] == [(v, a) for v in ("T1", "T2") for a in "bc"]
    for row in found:
        people = by_person(frame).dropna(subset=row["to"])
        fit = ols(f"{row['to']} ~ arm + T0 + age + site", people).fit()
        term = f"arm[T.{row['group']}]"
        expected = [fit.params[term], *fit.conf_int().loc[term], fit.pvalues[term]]
        names = ("difference", "difference_low", "difference_high", "p")
        assert [row[name] for name in names] == pytest.approx(expected)
        own, base = (people[people.arm == arm] for arm in (row["group"], "a"))
        changes = [(each[row["to"]] - each.T0).round(10) for each in (own, base)]
        assert row["rank_p"] == pytest.approx(stats.mannwhitneyu(*changes).pvalue)
        pooled = ols(f"{row['to']} ~ arm", pd.concat([own, base])).fit()
        g = fit.params[term] / pooled.scale**0.5 * (1 - 3 / (4 * pooled.nobs - 9))
        assert row["effect_size"] == pytest.approx(g)
    adjusted = multipletests([row["p"] for row in found], method="holm")[1]
    assert [row["p_holm"] for row in found] == pytest.approx(adjusted)


def test_everyone_is_analysed_or_left_out_with_a_reason():
    frame = trial().astype({"age": object}).drop(index=1)
    frame.loc[3, ["status", "efficiency"]] = "refused", None
    frame.loc[[4, 5], "arm"] = None
    frame.loc[[6, 7], "age"] = "NA"
    found = mepat.compare(frame, group="arm", covariates=["age"])
    assert {row["subject"]: row["reason"] for row in found["efficiency"].left_out} == {
        "p0": "no result at 'after'",
        "p1": "the result at 'after' was refused",
        "p2": "no arm is given",
        "p3": "no age is given",
    }
    assert [(r["people"], r["left_out"]) for r in found["efficiency"].arms] == [(18, 1), (18, 2)]
    assert found.summary[2] == "Of 40 people, 36 were analysed and 4 left out."


@pytest.mark.parametrize(
    ("rows", "column", "cell", "words"),
    [
        ([0], "arm", "implant", "p0 has more than one arm"),
        ([0, 1], "arm", "Control", "more than one way"),
        ([0, 1], "age", "7O", "'7O' is not a number"),
        (slice(None), "arm", "one", "2 to 10 arms"),
        (slice(None), "age", None, "column 'age'"),
    ],
)
def test_a_faulty_design_is_named(rows, column, cell, words):
    frame = trial().astype(object)
    frame.loc[rows, column] = cell
    with pytest.raises(mepat.MepatError, match=words):
        mepat.compare(frame, group="arm", covariates=["age"])


def test_a_covariate_that_is_the_arm_gives_no_difference():
    found = mepat.compare(trial(), group="arm", covariates=["arm"])
    assert found["efficiency"].groups == []
    assert any("tells the arms apart" in note for note in found.notes)


def test_one_command_gives_the_report_tables_figures_and_methods(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = trial(("control", "インプラント" * 12), ("baseline", "6 months"))
    frame.assign(sheet_columns="arm + age").to_csv("r.csv", index=False)
    call = "compare r.csv --group arm -o r.html -o m.txt -o long.csv --wide wide.csv --figures f"
    said = cli(*call.split()).out
    assert said.index("higher with") < said.index("the arms\n") < said.index("each person\n")
    assert said.count("no repeats tell") == 1
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "インプラント" * 12 in page
    assert "ANCOVA" in (tmp_path / "m.txt").read_text("utf-8")
    assert "インプラント" in (tmp_path / "f/efficiency-arms.svg").read_text("utf-8")
    wide, expected = pd.read_csv("wide.csv").set_index("subject"), by_person(frame)
    assert wide.efficiency_6_months[expected.subject].tolist() == expected["6 months"].tolist()
    assert wide.age[expected.subject].tolist() == expected.age.tolist()
    assert pd.read_csv("long.csv").arm.tolist() == wide.arm.tolist()


@pytest.mark.parametrize(
    ("effect", "power", "alpha"), [(0.5, 0.8, 0.05), (1.7, 0.9, 0.01), (0.05, 0.95, 0.05)]
)
def test_people_needed_match_statsmodels(effect, power, alpha):
    expected = TTestIndPower().solve_power(effect, power=power, alpha=alpha)
    assert people_needed(effect, power, alpha) == math.ceil(expected)


def test_a_plan_from_a_pilot_a_bundle_or_a_known_spread(cli, gum_bundle):
    pilot = mepat.plan(trial(), difference="5%", group="arm")
    assert pilot.sd == pytest.approx(
        ols("after ~ before + arm", by_person(trial())).fit().scale ** 0.5
    )
    assert (
        pilot.cautious_per_arm
        > pilot.people_per_arm
        == people_needed(0.05 / pilot.sd, 0.8, 0.05) + 1
    )
    known = json.loads(cli("plan", "--difference=10", "--sd=20", "--dropout=0.2", "--json").out)
    assert (known["people_per_arm"], known["recruit_per_arm"]) == (64, 80)  # Cohen's table
    assert "Take this as the least" in cli("plan", "--difference=10", "--bundle", gum_bundle).out
    assert "10% or as 0.1%" in cli("plan", "--difference=0.1", "--bundle", gum_bundle).err
    assert cli("plan", "--difference=10", "--sd=20", "--power=80").code == 2
