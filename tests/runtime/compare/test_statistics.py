"""Each statistic against an independent library."""

import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from mepat.clinic.compare import statistics
from mepat_protocol.bundle import Figure

with warnings.catch_warnings(action="ignore"):
    import pingouin

pytestmark = pytest.mark.filterwarnings("ignore:The inplace keyword")  # pingouin, in newer pandas
SEEDS = range(6)


def long_form(table):
    people, repeats = np.indices(table.shape)
    return pd.DataFrame({"person": people.ravel(), "repeat": repeats.ravel(), "x": table.ravel()})


def repeated(seed):
    rng = np.random.default_rng(seed)
    people, repeats = rng.integers(6, 30), rng.integers(2, 5)
    effects = rng.normal(0, 2, (people, 1)) + rng.normal(0, 0.7, repeats)
    return effects + rng.normal(0, 1, (people, repeats))


@pytest.mark.parametrize("seed", SEEDS)
def test_icc_and_its_interval(seed):
    table = repeated(seed)
    theirs = pingouin.intraclass_corr(long_form(table), "person", "repeat", "x").iloc[1]
    assert theirs["Type"] in ("ICC2", "ICC(A,1)")
    ours = statistics.icc_a1(table)
    assert ours.value == pytest.approx(theirs["ICC"])
    assert [ours.low, ours.high] == pytest.approx(list(theirs.iloc[-1]), abs=0.0051)  # rounded


@pytest.mark.parametrize("seed", SEEDS)
def test_the_sem_is_the_root_of_the_mean_square_within_people(seed):
    table = repeated(seed)
    unbalanced = long_form(table).iloc[1:]
    within = pingouin.anova(unbalanced, "x", "person", detailed=True).iloc[1]
    ours = statistics.repeatability(own.tolist() for _, own in unbalanced.groupby("person")["x"])
    assert (ours.sem**2, ours.freedom) == pytest.approx((within["MS"], within["DF"]))


def test_the_smallest_detectable_change():
    noise = statistics.repeatability([[10, 12], [20, 22], [7]])
    assert noise.smallest_detectable_change == pytest.approx(3.92)  # the SEM is √2
    assert noise.limit(2, 2) == pytest.approx(4.303 * 2**0.5, abs=0.001)


def test_a_stated_interval_tells_its_degrees_of_freedom():
    high, low = 2 * np.sqrt(17 / stats.chi2.ppf([0.025, 0.975], 17))
    assert statistics.Repeatability.stated(Figure(2, low, high)).freedom == 17


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("power", "weights"), [(0, None), (1, "linear"), (2, "quadratic")])
def test_kappa_on_a_scale_with_unused_levels(seed, power, weights):
    rng = np.random.default_rng(seed)
    first = rng.choice([0, 1, 4, 5], 25)
    second = np.where(rng.random(25) < 0.6, first, rng.choice([0, 1, 2, 5], 25))
    theirs = cohen_kappa_score(first, second, labels=range(6), weights=weights)
    assert statistics.kappa(first, second, power) == pytest.approx(theirs)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_paired_change(seed):
    before, after = repeated(seed).T[:2]
    theirs, ours = stats.ttest_rel(after, before), statistics.mean_interval(after - before)
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs.confidence_interval()))
    assert statistics.paired_p(after - before) == pytest.approx(theirs.pvalue)


def test_wilcoxon_worked_on_paper():
    # Changes +0.1 +0.1 −0.1 +0.3 +0.5 and a zero: ranks 2 2 2 4 5, of which the falls sum to 2.
    # Their mean is 7.5 and their variance 13.75 − (27 − 3) / 48. 4 of 32 patterns sum to 2 or less.
    before, after = [0.1, 0.2, 0.4, 0.1, 0.2, 0.5], [0.2, 0.3, 0.3, 0.4, 0.7, 0.5]
    assert statistics.signed_rank(before, after) == pytest.approx((-5.5 / 13.25**0.5, 8 / 32))


def test_what_is_undefined_is_none():
    assert statistics.repeatability([[1, 1], [2]]) is None
    assert statistics.icc_a1([[1, 1], [1, 1], [1, 1]]) is None
    assert statistics.icc_a1([[1, 1], [2, 2], [3, 3]]) == Figure(1)
    assert statistics.kappa([1, 1], [1, 1]) is None
    assert statistics.paired_p([0.1, 0.1, 0.1]) is None
    assert statistics.signed_rank([1, 2], [1, 2]) == (None, None)
