"""Folds, figures, proofs, networks and export."""

import numpy as np
import onnx
import pytest
from scipy import stats
from sklearn.metrics import matthews_corrcoef

from mepat import Refusal
from mepat.core.models import score
from mepat_calibrations.export import networks
from mepat_calibrations.export.formulas import stage
from mepat_calibrations.validation import metrics as figures
from mepat_calibrations.validation import significance as proof
from mepat_calibrations.validation.folds import by_person
from mepat_protocol.graph import graph_problems


@pytest.mark.parametrize("seed", range(5))
def test_folds_hold_each_row_out_once_and_split_nobody(seed):
    people = np.random.default_rng(seed).integers(17, size=80)
    folds = by_person(people, 5, seed)
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(80))
    for training, held in folds:
        assert len(training) + len(held) == 80
        assert not set(people[training]) & set(people[held])


@pytest.mark.parametrize("seed", range(5))
def test_matthews_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    truth = rng.integers(4, size=60)
    answer = np.where(rng.random(60) < 0.5, truth, rng.integers(5, size=60))
    found = figures.matthews(figures.confusion_counts(truth, answer, 4, 5))
    assert found == pytest.approx(matthews_corrcoef(truth, answer))


def test_a_share_has_the_exact_interval():
    expected = stats.binomtest(7, 10).proportion_ci()
    assert tuple(vars(figures.share(7, 10)).values()) == pytest.approx((0.7, *expected), abs=1e-6)


def test_repeating_a_persons_rows_does_not_narrow_the_interval():
    values = np.random.default_rng(0).normal(size=30)

    def width(repeats):
        rows, people = np.repeat(values, repeats), np.repeat(np.arange(30), repeats)
        mean = figures.with_intervals(lambda chosen: {"mean": rows[chosen].mean()}, people)["mean"]
        return mean.high - mean.low

    assert width(10) == pytest.approx(width(1), rel=1e-4)
    assert width(1) == pytest.approx(2 * 1.96 * stats.sem(values), rel=0.2)


def test_the_sign_flip_test_takes_five_people():
    four, five = (proof.sign_flip(np.zeros(n), np.ones(n), range(n)) for n in (4, 5))
    assert (four.p, four.holds, five.p, five.holds) == (1 / 16, False, 1 / 32, True)
    assert "1 more" in four.statement


@pytest.mark.parametrize("count", [9, 25])
def test_the_sign_flip_test_agrees_with_scipy(count):
    gains = np.random.default_rng(count).normal(0.3, 1, count)
    options = {"permutation_type": "samples", "alternative": "greater", "random_state": 0}
    expected = stats.permutation_test([gains], np.mean, **options).pvalue
    assert proof.sign_flip(-gains, np.zeros(count), range(count)).p == pytest.approx(
        expected, abs=0.015
    )


def test_the_binomial_test():
    assert proof.binomial(9, 10, 0.5).p == pytest.approx(11 / 1024, rel=1e-3)
    assert not proof.binomial(8, 10, 0.5).holds


def test_networks_learn_what_no_line_can_and_export_as_trained():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(3, 600, 2))
    y = x[..., 0] * x[..., 1] > 0
    trained = networks.train(
        x[:, :300], y[:, :300], 8, rng, validation=(x[:, 300:450], y[:, 300:450])
    )
    assert ((trained.logits(x[:, 450:]) > 0) == y[:, 450:]).mean() > 0.9
    exported = stage("net", ["a", "b"], ["logit"], lambda inputs: trained.formula(1, inputs))
    found = score([exported], {"a": x[1, :, 0], "b": x[1, :, 1]})["logit"]
    assert found == pytest.approx(trained.logits(x)[1])


def test_an_exported_formula_is_valid_onnx_and_keeps_large_offsets():
    made = stage("s", ["a", "b"], ["y"], lambda x: ((x - 1e9) @ [1, -1]).clip(-5, 5))
    onnx.checker.check_model(made.onnx, full_check=True)
    assert not list(graph_problems(made))
    features = {"a": np.array([1e9 + 0.25, 2e9]), "b": np.array([1e9, 1e9])}
    assert score([made], features)["y"].tolist() == [0.25, 5]
    with pytest.raises(Refusal, match="feature b"):
        score([made], {"a": np.ones(1), "b": np.full(1, np.nan)})
