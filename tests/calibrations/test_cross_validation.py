"""The dataset, folds, baselines and scaling that all tests share."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.preprocessing import StandardScaler

from mepat_calibrations.export.formulas import stage
from mepat_calibrations.validation import baselines
from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import by_person
from mepat_calibrations.validation.scaling import Scaling
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Classifier, Step


@pytest.fixture
def dataset():
    rng = np.random.default_rng(0)
    people = rng.choice(list("abcdef"), 40)
    return Dataset.of("xy", rng.normal(size=(40, 2)), rng.lognormal(size=40), people)


def line(training):
    fitted = LinearRegression().fit(training.features, training.truth)
    exported = stage("line", training.names, ["y"], lambda x: x @ fitted.coef_ + fitted.intercept_)
    return Classifier((exported,), Step("none", 1, {}))


def by_scikit_learn(model, features, dataset):
    folds = LeaveOneGroupOut()
    return cross_val_predict(model, features, dataset.truth, groups=dataset.people, cv=folds)


@pytest.mark.parametrize("work", [None, Work(jobs=1)])
def test_held_out_answers_are_scikit_learns(dataset, work):
    found = cross_validate(line, dataset, dataset.folds(), refit=True, work=work)
    expected = by_scikit_learn(LinearRegression(), dataset.features, dataset)
    assert found.answers["y"] == pytest.approx(expected)
    assert (len(found.models), found.final) == (6, line(dataset))


def test_people_of_one_group_are_never_split(dataset):
    pairs = dataset.grouped(dataset.people // 2)
    assert [pairs.take(held_out).people_count for _, held_out in pairs.folds()] == [2, 2, 2]
    with pytest.raises(ValueError, match="also holds out"):
        cross_validate(line, pairs, by_person(pairs.people))


def test_the_line_through_zero_is_fitted_without_the_person(dataset):
    found = baselines.baseline_answers(baselines.proportional("x"), dataset, dataset.folds())
    model = LinearRegression(fit_intercept=False)
    assert found == pytest.approx(by_scikit_learn(model, dataset.features[:, :1], dataset))


@pytest.mark.parametrize(
    ("best", "loss"),
    [
        (baselines.commonest, lambda answer, truth: answer != truth),
        (baselines.lower_median, lambda answer, truth: abs(answer - truth)),
        (baselines.relative_median, lambda answer, truth: abs(answer / truth - 1)),
    ],
)
def test_no_other_constant_has_a_lower_loss(best, loss):
    truth = np.random.default_rng(1).integers(1, 30, 50)
    least = min(loss(each, truth).sum() for each in np.arange(1, 30, 0.25))
    assert loss(best(truth), truth).sum() == pytest.approx(least)


def test_scaling_is_scikit_learns_and_leaves_a_constant_feature_at_zero(dataset):
    features = np.column_stack([dataset.features, np.full(40, 1e6 / 3)])
    expected = StandardScaler().fit_transform(features)
    assert Scaling.fit(features)(features) == pytest.approx(expected, abs=1e-6)
