"""An exported estimator gives scikit-learn's scores, on rows that it was not fitted on too."""

import numpy as np
import pytest
from sklearn import ensemble, linear_model, neighbors, preprocessing, svm
from sklearn.base import is_classifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import PCA, KernelPCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.frozen import FrozenEstimator
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.impute import SimpleImputer
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

from mepat_calibrations.export import estimators
from mepat_calibrations.export.estimators import fit_exported
from mepat_calibrations.export.forests import double_thresholds
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.estimator import Estimator
from mepat_protocol import limits
from mepat_protocol.errors import Refusal

FITTED_ON = np.arange(120)
TRANSFORMERS = [
    StandardScaler(),
    preprocessing.MinMaxScaler(clip=True),
    preprocessing.RobustScaler(),
    preprocessing.MaxAbsScaler(),
    preprocessing.Normalizer(),
    preprocessing.PolynomialFeatures(2),
    preprocessing.FunctionTransformer(np.log1p),
    make_pipeline(StandardScaler(), preprocessing.PowerTransformer()),
    PCA(3, whiten=True),
    SelectKBest(f_regression, k=2),
    SimpleImputer(),
    ColumnTransformer([("some", StandardScaler(), [0, 1])], remainder="passthrough"),
    "passthrough",
]
PREDICTORS = [
    linear_model.Lasso(),
    linear_model.GammaRegressor(),
    linear_model.LogisticRegression(),
    linear_model.SGDClassifier("log_loss"),
    linear_model.Perceptron(),
    linear_model.RidgeClassifier(),
    svm.LinearSVC(),
    CalibratedClassifierCV(svm.LinearSVC(), cv=2),
    LinearDiscriminantAnalysis(),
    GaussianNB(),
    MLPRegressor(hidden_layer_sizes=(5, 3), max_iter=5),
    MLPClassifier(hidden_layer_sizes=4, activation="tanh", max_iter=5),
    ensemble.RandomForestRegressor(5),
    ensemble.RandomForestClassifier(5, class_weight="balanced"),
    ensemble.ExtraTreesClassifier(3),
    ensemble.GradientBoostingRegressor(n_estimators=5),
    ensemble.GradientBoostingClassifier(n_estimators=5),
    ensemble.HistGradientBoostingRegressor(max_iter=5, loss="gamma"),
    ensemble.HistGradientBoostingClassifier(max_iter=5),
    ensemble.HistGradientBoostingRegressor(max_iter=2, min_samples_leaf=100),  # no split at all
    GridSearchCV(linear_model.Ridge(), {"alpha": [1, 9]}, cv=2),
    ensemble.VotingRegressor([("a", linear_model.Ridge()), ("b", DecisionTreeRegressor())]),
]
WITH_ROWS = [svm.SVC(), svm.SVC(kernel="linear"), neighbors.KNeighborsClassifier()]


def table(classes=0):
    """Features of very different sizes; amounts of about 500 g, or classes."""
    rng = np.random.default_rng(0)
    unit = rng.random((400, 4))
    amounts = 400 + unit @ [20, 40, 60, 80] + rng.normal(0, 15, 400)
    truth = np.argsort(np.argsort(amounts)) * classes // 400 if classes else amounts
    return Dataset.of("abcd", unit * [1, 100, 0.01, 5] + [1, 1000, 0, 1], truth, np.arange(400))


def scikit_learns(model, features):
    if not is_classifier(model):
        return model.predict(features)[:, None]
    if hasattr(model, "predict_proba"):
        return model.predict_proba(features)
    odds = np.exp(model.decision_function(features))
    odds = odds if odds.ndim == 2 else np.column_stack([odds * 0 + 1, odds])
    return odds / odds.sum(axis=1, keepdims=True)


@pytest.mark.parametrize(
    "model",
    [make_pipeline(each, linear_model.Ridge()) for each in TRANSFORMERS]
    + [make_pipeline(StandardScaler(), each) for each in PREDICTORS + WITH_ROWS],
    ids=lambda model: str(Estimator(model)),
)
def test_scores_are_scikit_learns(model):
    for classes in (2, 3) if is_classifier(model) else (0,):
        rows, personal = table(classes), model[-1] in WITH_ROWS
        exported = fit_exported(rows.take(FITTED_ON), Estimator(model), personal=personal)
        expected = scikit_learns(exported.model, rows.features)
        np.testing.assert_allclose(exported.scores(rows), expected, rtol=0, atol=1e-7)


def test_a_threshold_is_the_last_double_that_float32_sends_left():
    rng = np.random.default_rng(0)
    singles = (rng.normal(size=3000) * 10.0 ** rng.integers(-9, 9, 3000)).astype(np.float32)
    halfway = (singles.astype(float) + np.nextafter(singles, np.float32(np.inf))) / 2
    thresholds = np.concatenate([singles, halfway, rng.normal(size=3000), [0]])
    last = double_thresholds(thresholds)
    assert (last.astype(np.float32) <= thresholds).all()
    assert (np.nextafter(last, np.inf).astype(np.float32) > thresholds).all()


def test_rows_on_a_split_after_a_scaler_go_the_same_way():
    """Counts fall halfway between training values, where float32 decides the branch."""
    counts = np.arange(0.0, 200)[:, None]
    rows = Dataset.of("n", counts, np.random.default_rng(0).uniform(100, 900, 200), counts[:, 0])
    model = make_pipeline(StandardScaler(), DecisionTreeRegressor())
    exported = fit_exported(rows.take(np.arange(0, 200, 2)), Estimator(model))
    np.testing.assert_allclose(exported.scores(rows)[:, 0], exported.model.predict(counts), 1e-12)


@pytest.mark.parametrize("step", TRANSFORMERS, ids=lambda step: type(step).__name__)
def test_rows_on_a_binned_threshold_go_the_same_way(step):
    """Odd counts lie on thresholds between rows. With over 255 values, rows lie on them too."""
    rng = np.random.default_rng(0)
    features = np.column_stack([np.arange(600) % 110 + 7.0, rng.uniform(1, 9, (600, 3))])
    rows = Dataset.of("abcd", features, features @ [9, 9, 1, 1], np.arange(600))
    boosting = ensemble.HistGradientBoostingRegressor(max_iter=3, min_samples_leaf=3)
    exported = fit_exported(
        rows.take(np.arange(0, 600, 2)), Estimator(make_pipeline(step, boosting))
    )
    np.testing.assert_allclose(exported.scores(rows)[:, 0], exported.model.predict(features), 1e-12)


def test_a_tree_does_not_answer_for_what_is_not_a_number():
    model = make_pipeline(preprocessing.FunctionTransformer(np.log), DecisionTreeRegressor())
    exported = fit_exported(table(), Estimator(model))
    with pytest.raises(Refusal, match="no finite value"):
        exported.scores(Dataset.of("abcd", [[-1, 1, 1, 1]], [0], [0]))


@pytest.mark.parametrize(
    ("model", "stored"),
    [
        (svm.SVR(), "SVR stores training rows .its support vectors"),
        (make_pipeline(StandardScaler(), neighbors.KNeighborsRegressor()), "neighbours"),
        (GridSearchCV(svm.SVR(), {"C": [1]}, cv=2), "support vectors"),
        (CalibratedClassifierCV(svm.SVC(), cv=2), "support vectors"),
        (ensemble.BaggingClassifier(neighbors.KNeighborsClassifier(), 2), "neighbours"),
        (make_pipeline(KernelPCA(2), linear_model.Ridge()), "KernelPCA"),
        (KernelRidge(), "KernelRidge"),
        (GaussianProcessRegressor(), "GaussianProcessRegressor"),
    ],
)
def test_stored_rows_are_refused_for_a_group(model, stored):
    with pytest.raises(Refusal, match=stored) as refused:
        fit_exported(table(2 * is_classifier(model)).take(FITTED_ON), Estimator(model))
    assert refused.value.code == "stores-training-rows"


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (ensemble.AdaBoostRegressor(n_estimators=2), "AdaBoostRegressor.*operator TopK"),
        (make_pipeline(preprocessing.SplineTransformer(), linear_model.Ridge()), "not know Spline"),
        (make_pipeline(PCA(9), linear_model.Ridge()), "could not be fitted.*n_components=9"),
        (FrozenEstimator(linear_model.Ridge().fit(np.eye(4), range(4))), "outside the folds"),
        (ensemble.RandomForestRegressor(5), "too large.*100 splits.*fewer trees"),
    ],
)
def test_what_cannot_be_exported_is_named(model, cause, monkeypatch):
    monkeypatch.setattr(limits, "CASCADE_SPLITS", 100)
    with pytest.raises(Refusal, match=cause):
        fit_exported(table().take(np.arange(60)), Estimator(model))


@pytest.mark.parametrize(
    ("model", "rows"),
    [
        (linear_model.Ridge(), None),
        (make_pipeline(StandardScaler(), ensemble.RandomForestRegressor(2)), 1),
        (ensemble.ExtraTreesRegressor(2, min_samples_leaf=5), 5),
        (ensemble.GradientBoostingRegressor(n_estimators=2, min_samples_leaf=60), 60),
        (ensemble.HistGradientBoostingRegressor(max_iter=2, min_samples_leaf=60), 60),
    ],
)
def test_the_smallest_leaf_is_counted_in_rows(model, rows):
    assert fit_exported(table().take(FITTED_ON), Estimator(model)).smallest_leaf == rows


def test_an_export_that_differs_is_refused(monkeypatch):
    right = estimators.translated
    monkeypatch.setattr(estimators, "translated", lambda model, x: right(model, x) + 2e-5)
    with pytest.raises(Refusal, match="would differ by 2e-05"):
        fit_exported(table(), Estimator(linear_model.Ridge()))


def test_the_seed_settles_a_model_and_the_labs_object_is_untouched():
    forest = ensemble.RandomForestRegressor(2)
    one, same, other = (fit_exported(table(), Estimator(forest, seed=n)).stage for n in (1, 1, 2))
    assert one == same != other
    assert forest.random_state is None
    assert not hasattr(forest, "estimators_")
