import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_percentage_error
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from mepat.assays.meal.microstructure import microstructure
from mepat.clinic.compare.limits_of_agreement import independent_limits, repeated_limits
from mepat.core.models import score
from mepat_calibrations.meal import default as averaging
from mepat_calibrations.meal.eaters import generate_meals
from mepat_calibrations.meal.methods import fit_default, fit_paper
from mepat_calibrations.meal.paper import coefficient_table, fit_regression
from mepat_calibrations.meal.scoring import held_out
from mepat_calibrations.validation.baselines import relative_median
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import by_person
from mepat_calibrations.validation.work import Work


def study(seed, people=28):
    meals = generate_meals(seed, people)
    events = [meal.events for meal in meals]
    rows = [microstructure(e.bites, e.bouts, e.chews, e.swallows) for e in events]
    table = np.array([list(row.values()) for row in rows])
    mass, names = (np.array([getattr(m, key) for m in meals]) for key in ("mass", "subject"))
    return Dataset.of(tuple(rows[0]), table, mass, names)


@pytest.mark.parametrize("seed", range(3))
def test_the_papers_method_recovers_planted_coefficients(seed):
    meals, planted = study(seed), {"total_bite": 11, "avg_pause_du": 60, "total_chews": 0.2}
    mass = sum(value * meals.columns[name] for name, value in planted.items())
    mass += np.random.default_rng(seed).normal(0, 1, len(mass))
    model = fit_regression(meals.features, mass, meals.people, range(len(meals.names)))
    found = dict(zip(np.take(meals.names, model.columns), model.coefficients, strict=True))
    assert {name: found.get(name) for name in planted} == pytest.approx(planted, rel=0.03)


def test_selection_is_that_of_refitting_every_fold():
    meals = study(0, people=6)
    x, y = meals.features[:, ::4], meals.truth

    def left_out(columns):
        plain = LinearRegression(fit_intercept=False)
        return cross_val_predict(
            plain, x[:, columns], y, groups=meals.people, cv=LeaveOneGroupOut()
        )

    model = fit_regression(x, y, meals.people, range(x.shape[1]))
    assert model.left_out == pytest.approx(left_out(list(model.columns)))
    for step, column in enumerate(model.columns):
        chosen = list(model.columns[:step])
        rest = [n for n in range(x.shape[1]) if n not in chosen]
        errors = [mean_absolute_percentage_error(y, left_out([*chosen, n])) for n in rest]
        assert rest[np.argmin(errors)] == column


def test_t_and_p_through_zero():
    x, y = np.array([[1.0], [2], [3], [4]]), np.array([2.0, 5, 5, 8])
    model = fit_regression(x, y, np.arange(4), [0])
    error = np.sqrt((118 - 59**2 / 30) / 3 / 30)
    t = 59 / 30 / error
    wanted = [59 / 30, error, t, 2 * stats.t.sf(t, 3)]
    assert coefficient_table(model, x, y)[0] == pytest.approx(wanted)


def test_averaging_weighs_models_by_their_marginal_likelihood():
    rng = np.random.default_rng(0)
    x, prior = rng.normal(size=(12, 2)), np.array([0.7, 0.3])
    y = x @ [0.6, 0.3] + rng.normal(size=12)
    weights, fits = [], []
    for members, odds in (([1, 0], 0.7), ([0, 1], 0.3), ([1, 1], 2 * 0.7 * 0.3)):
        used = x * members
        spread = np.eye(12) + 3 * used @ used.T
        solved = np.linalg.solve(spread, y)
        weights.append(odds * np.linalg.det(spread) ** -0.5 * (y @ solved) ** -6)
        fits.append([3 * used.T @ solved, members])
    wanted = np.average(fits, axis=0, weights=weights)
    assert np.array(averaging.average_models(x, y, prior, 2, 3)) == pytest.approx(wanted)


def test_the_default_beats_the_paper_on_new_people_and_its_interval_holds():
    new, errors, held, sums = study(100, people=60), [], [], []
    for seed in range(6):
        meals = study(seed)
        own, low, high, for_sums = score([fit_default(meals, "mass").stage], new.columns).values()
        paper = score([fit_paper(meals, "mass").stage], new.columns)["mass"]
        errors.append([np.abs(each / new.truth - 1).mean() for each in (own, paper)])
        held.append(np.mean((low <= new.truth) & (new.truth <= high)))
        sums.append([each.sum() / new.truth.sum() for each in (own, for_sums)])
    assert sum(own < paper for own, paper in errors) >= 5
    assert 0.85 <= np.mean(held) <= 0.95
    uncorrected, corrected = np.abs(np.mean(sums, axis=0) - 1)
    assert corrected < 0.05 < uncorrected


def test_the_default_is_positive_and_inside_its_interval_for_any_features():
    meals = study(1, people=4)
    wild = np.random.default_rng(0).lognormal(0, 8, (500, len(meals.names)))
    columns = dict(zip(meals.names, wild.T, strict=True))
    estimate, low, high, _ = score([fit_default(meals, "mass").stage], columns).values()
    assert ((low > 0) & (low <= estimate) & (estimate <= high)).all()


@pytest.mark.parametrize("method", [fit_default, fit_paper])
def test_a_persons_amounts_never_reach_their_own_estimates(method):
    meals = study(2, people=6)
    folds = by_person(meals.people)
    before = held_out(method, meals, "mass", folds, Work(jobs=1))[0]
    meals.truth[:4] *= 3
    after = held_out(method, meals, "mass", folds, Work(jobs=1))[0]
    assert (before[:4] == after[:4]).all()
    assert (before[4:] != after[4:]).any()


def test_the_best_constant_has_the_least_percentage_error():
    actual = np.random.default_rng(0).lognormal(6, 0.5, 31)
    assert relative_median(actual) == min(actual, key=lambda c: np.abs(c / actual - 1).mean())


@pytest.mark.parametrize(
    ("bias", "sd", "limits"),
    [(-17.665, 226.901, (-462.391, 427.061)), (-6.095, 273.75, (-542.644, 530.455))],
)
def test_the_papers_limits_of_agreement(bias, sd, limits):
    found = independent_limits(bias + sd * stats.zscore(np.arange(112.0), ddof=1))
    assert (found.lower.value, found.upper.value) == pytest.approx(limits, abs=0.002)
    arm = 1.98157 * sd / 112**0.5
    assert found.bias.high - bias == pytest.approx(arm, rel=1e-4)
    assert found.upper.high - found.upper.value == pytest.approx(arm * 3**0.5, rel=1e-4)


def test_repeated_limits_on_paper():
    # Means 1, 5, 9 vary by 16; within people the variance is 2, of which half counts.
    found = repeated_limits(np.array([0.0, 2, 4, 6, 8, 10]), np.array(list("aabbcc")))
    assert found.upper.value == pytest.approx(5 + 1.96 * 17**0.5, rel=1e-5)
    assert found.bias.high == pytest.approx(5 + 4.30265 * 4 / 3**0.5, rel=1e-5)


def test_only_the_repeated_limits_intervals_hold_when_meals_cluster():
    rng, people, held = np.random.default_rng(0), np.arange(112) // 4, []
    for _ in range(400):
        differences = rng.normal(0, 0.9, 28)[people] + rng.normal(0, 0.19**0.5, 112)
        both = repeated_limits(differences, people), independent_limits(differences)
        held.append([each.upper.low <= 1.96 <= each.upper.high for each in both])
    repeated, independent = np.mean(held, axis=0)
    assert independent < 0.85 < 0.92 < repeated < 0.98


def test_the_default_follows_a_small_study_with_little_noise():
    meals, new = study(4, people=5), study(5, people=5)
    meals.truth[:] = 11 * meals.columns["total_bite"]
    estimate = score([fit_default(meals, "mass").stage], new.columns)["mass"]
    assert estimate == pytest.approx(11 * new.columns["total_bite"], rel=0.01)
