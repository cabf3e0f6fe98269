"""The method of Sazonov and Fontana (2012): forward selection and a linear SVM on epochs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.svm import SVC

from mepat.assays.chewing.epochs import COUNT, feature_names
from mepat.assays.chewing.vocabulary import CHEWS, EPISODES, EPOCHS, MARGIN, RESAMPLE, USABLE
from mepat_calibrations.chewing.dataset import Labelled, Model
from mepat_calibrations.chewing.scoring import paper_accuracy
from mepat_calibrations.export.formulas import stage
from mepat_calibrations.validation.folds import Fold, by_person
from mepat_calibrations.validation.selection import forward_select
from mepat_protocol.bundle import Classifier, Recipe
from mepat_protocol.errors import Refusal

SECONDS, LAGS = (15, 30, 60), (0, 1, 2)
BEST = (30, 1)
PENALTIES, SELECTION_PENALTY = (0.01, 0.1, 1.0, 10.0), 1.0
MOST_FEATURES = 11  # the most that the paper needed
MOST_FOLDS = 20  # the paper's
ROUNDS = 30
BATCH_CELLS = 1 << 18  # of the candidates' matrices at once, so that they stay in the cache


def recipe(seconds: int = BEST[0], lag: int = BEST[1]) -> Recipe:
    steps = (USABLE(shortest=seconds), RESAMPLE(rate=100), EPOCHS(seconds=seconds, lag=lag))
    return Recipe((*steps, CHEWS(), EPISODES()), tuple(feature_names(lag)))


@dataclass(frozen=True)
class Search:
    """The accuracies were chosen for being high, on the folds that they are measured on."""

    numbers: tuple[int, ...]  # the paper's, in the order of their choice
    path: tuple[float, ...]  # the accuracy after each
    penalty: float  # C
    accuracy: float
    model: Model


def linear_svms(
    inputs: np.ndarray, signs: np.ndarray, penalty: float, rounds: int = ROUNDS
) -> np.ndarray:
    """Weights that minimise ½|w|² + C Σ max(0, 1 − y (w·x + b)), for many sets of inputs at once.

    `inputs` is sets × rows × (features, then a column of 1). Each round minimises a quadratic
    that lies above the hinge and touches it at the last weights (Groenen, Nalbantov and Bioch's
    majorisation), so the loss never rises. Its cost is linear in the rows; LibSVM's is not.
    """
    signed = inputs * signs[:, None]
    ridge = np.diag(np.append(np.ones(inputs.shape[-1] - 1), 1e-6)) * 2 / penalty
    slack = np.ones((*inputs.shape[:2], 1))
    for _ in range(rounds):
        weighted = (signed / slack).mT
        weights = np.linalg.solve(weighted @ signed + ridge, weighted @ (1 + slack))
        slack = np.maximum(np.abs(1 - signed @ weights), 1e-4)
    return weights


def _scaling(features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scale = features.std(0)
    return features.mean(0), np.where(scale > 1e-9, scale, 1)


def _accuracy(answers: np.ndarray, targets: np.ndarray) -> np.ndarray:
    return paper_accuracy((answers & targets).sum(-1), answers.sum(-1), targets.sum())


def _candidate_accuracies(
    features: np.ndarray, targets: np.ndarray, folds: Sequence[Fold], sets: np.ndarray
) -> np.ndarray:
    """For each set of features (epochs × 250 × lags), the accuracy on all held-out epochs."""
    answers = np.empty((len(sets), len(targets)), bool)
    batch = max(BATCH_CELLS // (len(targets) * sets.shape[1] * features.shape[2]), 1)
    for train, test in folds:
        mean, scale = _scaling(features[train])
        scaled = (features - mean) / scale
        for first in range(0, len(sets), batch):
            inputs = scaled[:, sets[first : first + batch]].swapaxes(0, 1)
            inputs = inputs.reshape(*inputs.shape[:2], -1)
            inputs = np.concatenate([inputs, np.ones((*inputs.shape[:2], 1))], axis=2)
            weights = linear_svms(
                inputs[:, train], np.where(targets[train], 1.0, -1), SELECTION_PENALTY
            )
            answers[first : first + batch, test] = (inputs[:, test] @ weights)[..., 0] > 0
    return _accuracy(answers, targets)


def _libsvm(features: np.ndarray, targets: np.ndarray, penalty: float) -> tuple[np.ndarray, float]:
    """Weights and bias on the unscaled features. With one class only, that class."""
    if targets.all() or not targets.any():
        return np.zeros(features.shape[1]), 1.0 if targets.all() else -1.0
    mean, scale = _scaling(features)
    fitted = SVC(kernel="linear", C=penalty).fit((features - mean) / scale, targets)
    weights = fitted.coef_[0] / scale
    return weights, float(fitted.intercept_[0] - mean @ weights)


def search(recordings: Sequence[Labelled], people: Sequence[str], seed: int) -> Search:
    """Select features and then C, one person left out at a time, and fit on all of `recordings`."""
    step = recordings[0].recording.recipe["chewing.epochs"]
    whole = [np.diff(each.spans)[:, 0] > step.number("seconds") - 1e-6 for each in recordings]
    pairs = list(zip(recordings, whole, strict=True))
    targets = np.concatenate([each.targets[rows] for each, rows in pairs])
    features = np.vstack([each.features[rows] for each, rows in pairs]).reshape(
        len(targets), COUNT, -1
    )
    folds = by_person(np.repeat(people, [rows.sum() for rows in whole]), MOST_FOLDS, seed)
    if len(folds) < 2:
        raise Refusal("The paper's method needs at least 3 people, to select within each fold.")

    def losses(chosen: Sequence[int], candidates: Sequence[int]) -> np.ndarray:
        sets = np.array([[*chosen, candidate] for candidate in candidates])
        return -_candidate_accuracies(features, targets, folds, sets)

    selection = forward_select(losses, range(COUNT), most=MOST_FEATURES)
    chosen = features[:, selection.features].reshape(len(targets), -1)
    accuracies = {}
    for penalty in PENALTIES:
        answers = np.empty(len(targets), bool)
        for train, test in folds:
            weights, bias = _libsvm(chosen[train], targets[train], penalty)
            answers[test] = chosen[test] @ weights + bias > 0
        accuracies[penalty] = float(_accuracy(answers, targets))
    penalty = max(PENALTIES, key=accuracies.__getitem__)
    weights, bias = _libsvm(chosen, targets, penalty)
    numbers = tuple(index + 1 for index in selection.features)
    names = list(feature_names(step.integer("lag"), numbers))
    svm = stage("svm", names, ["margin"], lambda inputs: inputs @ weights + bias)
    model = Model(Classifier((svm,), MARGIN()), CHEWS())
    return Search(
        numbers, tuple(-loss for loss in selection.losses), penalty, accuracies[penalty], model
    )
