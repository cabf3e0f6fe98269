from functools import partial

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from mepat.assays.swallow.units import WAVELET_NAMES
from mepat.assays.swallow.vocabulary import POINTS
from mepat.core.models import score
from mepat_calibrations.swallow import default, paper, scoring
from mepat_calibrations.swallow.dataset import DEFAULT, clip_folds, separable
from mepat_calibrations.swallow.scoring import OWN, Fitted
from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Significance
from mepat_protocol.errors import Refusal

PERSONAL_PAPER = partial(paper.fit, seed=0, personal=True)


def noise(names, count=20, seed=0, labels="ab", people=1, days=1):
    """Clips whose features know nothing of their labels."""
    rows = np.arange(count)
    features = np.random.default_rng(seed).normal(size=(count, len(names)))
    truth, day = rows % len(labels), rows // len(labels) % days
    return Dataset.of(names, features, truth, rows * people // count, day=day)


def nested(clips, fit):
    folds, scheme = scoring.plan(clips, "ab")
    found = cross_validate(fit, separable(clips), folds, Fitted.answers)
    return scoring.performance(clips.take(found.rows), "ab", found.answers, scheme, Work())


@pytest.mark.parametrize(
    ("method", "names"), [(default.fit, DEFAULT.features), (PERSONAL_PAPER, WAVELET_NAMES[13:65])]
)
def test_labels_that_mean_nothing_are_not_learned(method, names):
    found = [nested(noise(names, 10, seed), method) for seed in range(20)]
    assert np.mean([each.figures["accuracy"].value for each in found]) <= 0.6
    assert sum(each.proof.holds for each in found) <= 3


def test_a_lucky_level_is_no_proof_and_a_telling_one_is():
    lucky, studies = (
        Significance(0.001, ""),
        [noise(WAVELET_NAMES[13:39], 12, seed) for seed in range(10)],
    )
    assert sum(paper.permutation_test(lucky, clips, 0).holds for clips in studies) <= 1
    studies[0].features[:, :6] += 3 * studies[0].truth[:, None]
    assert paper.permutation_test(lucky, studies[0], 0).holds


def test_the_default_is_uncertain_where_labels_sound_alike():
    new = noise(DEFAULT.features, 200, seed=99)
    fits = [default.fit(noise(DEFAULT.features, seed=seed)) for seed in range(20)]
    assert np.mean([fitted.answers(new)[OWN] < 0 for fitted in fits]) > 0.5


def test_with_many_clips_the_default_is_fishers_discriminant():
    clips = noise("xyz", 9000, labels="abc")
    clips.features[:] = clips.features @ [[1, 0.5, 0], [0, 1, 0.7], [0, 0, 1]] + 1000
    clips.features[:] += 2 * np.eye(3)[clips.truth]
    even = np.column_stack([clips.features, np.zeros(len(clips))])
    scored = Dataset.of((*"xyz", POINTS), even, clips.truth, clips.people, **clips.details)
    fitted = default.fit(scored)
    scores = score(fitted.stages, scored.columns)
    reference = LinearDiscriminantAnalysis().fit(clips.features, clips.truth)
    np.testing.assert_allclose(
        np.column_stack([scores[name] for name in fitted.rule.scores]),
        reference.predict_proba(clips.features),
        atol=0.01,
    )
    assert np.median(scores["distance"]) == pytest.approx(1, abs=0.02)


def test_too_few_of_the_finders_points_make_a_sound_unlike_and_many_do_not():
    clips = noise((*"xyz", POINTS))
    clips.features[:, -1] *= 2
    points, fitted = clips.columns[POINTS], default.fit(clips)
    sounds = {
        name: np.full(3, each[clips.truth == 0].mean()) for name, each in clips.columns.items()
    }
    sounds[POINTS] = points.mean() + points.std(ddof=1) * np.array([5, -2, -4])
    scores = score(fitted.stages, sounds)
    assert scores["distance"] == pytest.approx([0, 1, 2], abs=1e-6)
    assert fitted.rule.apply(scores).unlike.tolist() == [False, False, True]


def test_a_level_that_fails_one_class_loses_to_an_even_one():
    truth = np.repeat([0, 1], 10)
    uneven, even = np.arange(20) < 16, np.arange(20) % 10 < 8
    assert paper.merit(np.array([uneven, even]), truth) == pytest.approx([0.7, 0.8])


def test_the_paper_finds_the_level_that_tells_and_exports_both_networks():
    clips = noise(WAVELET_NAMES)
    columns = paper.feature_vectors(clips.names)["level5 AR"]
    clips.features[:, columns] += 3 * clips.truth[:, None]
    fitted = PERSONAL_PAPER(clips)
    assert [stage.name for stage in fitted.stages] == ["ann", "pnn"]
    assert {stage.inputs[0] for stage in fitted.stages} == {"level5.ar1"}
    assert all((answers == clips.truth).all() for answers in fitted.answers(clips).values())


def test_the_exported_pnn_is_a_parzen_estimate():
    clips, new = noise(WAVELET_NAMES, 15), noise(WAVELET_NAMES, seed=1)
    stage = paper.export(clips, paper.Choice("pnn", "level2 SF", 0.5, 0, 0, 0), 0)
    old, rows = (np.column_stack([c.columns[name] for name in stage.inputs]) for c in (clips, new))
    kernel = np.exp(-(cdist(rows, old, "seuclidean", V=old.var(axis=0)) ** 2) / (2 * 0.5**2))
    first, second = (kernel[:, clips.truth == k].mean(axis=1) for k in (0, 1))
    np.testing.assert_allclose(score([stage], new.columns)["pnn.1"], first / (first + second))


@pytest.mark.parametrize("people", [1, 5])
def test_no_fold_is_fitted_on_a_later_day_or_on_a_tested_person(people):
    clips = noise("x", 120, people=people, days=3)
    folds, _ = scoring.plan(clips, "ab")
    assert sorted(np.concatenate([test for _, test in folds])) == list(
        np.flatnonzero(clips.details["day"])
    )
    for fit, test in folds:
        assert not clips.details["day"][fit].any()
        assert people == 1 or not set(clips.people[fit]) & set(clips.people[test])


def test_many_clips_are_dealt_into_even_folds():
    clips = noise("x", 60)
    assert [np.bincount(clips.truth[test]).tolist() for _, test in clip_folds(clips)] == [
        [3, 3]
    ] * 10


def test_too_few_clips_are_refused():
    with pytest.raises(Refusal, match="'a' has 2 to fit on, and needs 3"):
        scoring.plan(noise("x", 6), "ab")


def test_figures_count_uncertain_as_wrong():
    clips = noise("x")
    answers = clips.truth.copy()
    answers[[0, 2, 4]] = -1, -1, 1
    found = scoring.performance(clips, "ab", {OWN: answers}, "", Work())
    assert {name: each.value for name, each in found.figures.items()} == pytest.approx(
        {
            "accuracy": 0.85,
            "lowest_class_accuracy": 0.7,
            "answered": 0.9,
            "accuracy_when_answered": 17 / 18,
        }
    )
    assert found.baselines["constant"]["accuracy"].value == 0.5
    assert found.proof.p == pytest.approx((1140 + 190 + 20 + 1) / 2**20, rel=1e-3)
    assert found.confusion.rows == {"a": (7, 1, 2), "b": (0, 10, 0)}


def test_no_error_in_ten_clips_does_not_promise_none():
    clips = noise("x")
    rates, bounds = scoring.false_rates(clips, clips.truth, 2)
    assert rates == pytest.approx([0.5 / 11] * 2, abs=1e-4)
    assert bounds == pytest.approx([1 - 0.025**0.1] * 2, abs=1e-4)


def test_a_groups_bound_covers_its_worst_person():
    clips = noise("x", 200, people=10)
    answers = np.where(clips.people == 3, 0, clips.truth)
    assert scoring.false_rates(clips, answers, 2)[1][0] == 1
