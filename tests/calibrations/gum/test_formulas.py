from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import Ridge

from mepat.assays.gum.colour import CODES
from mepat_calibrations.gum import simulate, twins
from mepat_calibrations.gum.bands import healthy_bands, scale_of_medians
from mepat_calibrations.gum.default import PENALTIES, ridge
from mepat_calibrations.gum.paper import z_score_classes
from mepat_calibrations.gum.relevancy import relevancy
from mepat_calibrations.gum.scoring import Scored, class_answers, measurement_error
from mepat_calibrations.validation.dataset import Dataset

STROKES = np.repeat([0.0, 5, 10, 20], 12)


def test_relevancy_agrees_with_scipys_tests():
    rng = np.random.default_rng(0)
    matrix = STROKES[:, None] * [0, 0.05, 0.15, -2] + rng.normal(size=(48, 4))
    expected = []
    for column in matrix.T:
        groups = column.reshape(4, 12)
        error = np.sqrt(groups.var(axis=1, ddof=1).mean() * 2 / 12)
        apart = [abs(a - b) / error for a, b in combinations(groups.mean(axis=1), 2)]
        separated = sum(t > stats.t.isf(0.05 / 6 / 2, 44) for t in apart)
        expected.append((abs(stats.spearmanr(column, STROKES).statistic) + separated / 6) / 2)
    assert relevancy(matrix, STROKES) == pytest.approx(expected)
    assert relevancy(np.full((48, 1), 0.1), STROKES) == [0]


def test_leaving_people_out_in_closed_form_equals_refitting():
    rng = np.random.default_rng(0)
    design, people = rng.normal(size=(30, 8)), np.repeat(np.arange(10), 3)
    target = design @ rng.normal(size=8) + rng.normal(size=30)

    rows = Dataset.of(list("abcdefgh"), design, target, people)

    moves = np.random.default_rng(1).normal(0, 0.3, (len(design), 2, 8))

    def refitted(penalty):
        """Each row's answer, and the answers to its moves, which should be 0."""
        answers = np.empty((len(design), 3))
        for training, held_out in rows.folds():
            known = np.vstack([design[training], *moves[training]])
            wanted = np.concatenate([target[training], np.zeros(2 * len(training))])
            slopes = Ridge(penalty, fit_intercept=False).fit(known, wanted).coef_
            answers[held_out] = np.column_stack(
                [design[held_out] @ slopes, moves[held_out] @ slopes]
            )
        return answers

    best = min(
        map(refitted, PENALTIES), key=lambda a: np.sum((a - np.outer(target, [1, 0, 0])) ** 2)
    )
    assert ridge(design, target, rows.folds(), moves)[1] == pytest.approx(best[:, 0])


def test_the_scale_undoes_shrinking_to_the_middle():
    shrunk = 1 + 0.6 * np.sqrt(STROKES)
    assert scale_of_medians(shrunk, STROKES)(shrunk) == pytest.approx(STROKES, abs=1e-9)


@pytest.mark.parametrize("people", [10, 60])
def test_bands_hold_about_nine_in_ten_new_people(people):
    rng, classes, held = np.random.default_rng(0), np.array([3.0, 10, 20]), []
    strokes = np.tile(classes, people)
    for _ in range(150):
        estimates = strokes * rng.normal(1, 0.2, len(strokes))
        least, most = np.array(healthy_bands(estimates, strokes))
        held.append(
            stats.norm.cdf(most, classes, classes / 5) - stats.norm.cdf(least, classes, classes / 5)
        )
    assert np.mean(held, axis=0) == pytest.approx([0.9] * 3, abs=0.04)


def test_the_z_score_baseline_weighs_each_classs_spread():
    def dataset(values, strokes):
        matrix = np.zeros((len(values), len(CODES)))
        matrix[:, CODES.index("VhH")] = values
        return Dataset.of(CODES, matrix, np.array(strokes), np.arange(len(values)))

    training = dataset([-1, 0, 1, 6, 10, 14], [5, 5, 5, 20, 20, 20])
    classes, feature = z_score_classes(training, dataset([1.9, 2.1], [0, 0]))  # z is equal at 2
    assert (classes.tolist(), feature) == ([5, 20], "VhH")


def test_figures_of_four_answers_on_paper():
    scored = Scored(np.array([5.0, 5, 10, 10]), class_answers(np.array([5, 10, 10, np.nan])))
    found = scored.statistics(np.arange(4))
    expected = {
        "answered": 0.75,
        "class_mae": 5 / 3,
        "bias": 5 / 3,
        "accuracy": 0.5,
        "spearman": 0.5,
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert scored.confusion().rows == {"5": (1, 1, 0), "10": (0, 1, 1)}
    one_person = Dataset.of([], np.zeros((4, 0)), scored.strokes, ["a"] * 4)
    sem = measurement_error(scored.answers["estimate"], one_person)
    expected = 5 / 2**0.5 / np.sqrt([1, *stats.chi2.isf([0.025, 0.975], 1)])
    assert (sem.value, sem.low, sem.high) == pytest.approx(expected, rel=1e-5)


def test_sides_filed_under_two_people_are_found():
    rng = np.random.default_rng(0)
    strokes, people = np.tile([5, 10, 20], 12), np.repeat(np.arange(12), 3)
    covers = [simulate.pressed_outline(each, simulate.Gum(dpi=127), rng) for each in strokes]

    def study():
        shapes = [twins.radii((each > 0.5).astype(np.uint8), 0.2) for each in covers]
        return Dataset.of([], np.zeros((36, 0)), strokes, people, radii=shapes)

    assert twins.twin_pairs(study()) == []
    covers[30:33] = [np.rot90(each[::-1]).copy() for each in covers[3:6]]
    assert twins.twin_pairs(study()) == [(3, 30), (4, 31), (5, 32)]
    groups = twins.linked_people(study())
    assert (len(set(groups)), groups[3]) == (11, groups[30])


def test_strangers_with_smooth_wafers_are_not_linked():
    rng, strokes = np.random.default_rng(0), np.tile([0, 5, 10, 20], 5)
    for _ in range(25):
        covers = [simulate.pressed_outline(each, simulate.Gum(dpi=100), rng) for each in strokes]
        shapes = [twins.radii((each > 0.5).astype(np.uint8), 0.254) for each in covers]
        study = Dataset.of([], np.zeros((20, 0)), strokes, np.arange(20) // 4, radii=shapes)
        assert twins.twin_pairs(study) == []
