"""The method of Sazonov and Fontana (2012): forward selection and a linear SVM on epochs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mepat.assays.chewing.epochs import COUNT, feature_names
from mepat.assays.chewing.vocabulary import CHEWS, EPISODES, EPOCHS, MARGIN, RESAMPLE, USABLE
from mepat_calibrations.chewing.dataset import Model
from mepat_calibrations.chewing.scoring import paper_accuracy
from mepat_calibrations.export.formulas import stage
from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold
from mepat_calibrations.validation.scaling import Scaling
from mepat_calibrations.validation.selection import forward_select
from mepat_protocol.bundle import Classifier, Recipe
from mepat_protocol.errors import Refusal

SECONDS, LAGS = (15, 30, 60), (0, 1, 2)
BEST = (30, 1)
PENALTIES, SELECTION_PENALTY = (0.01, 0.1, 1.0, 10.0), 1.0
MOST_FEATURES = 11  # the most that the paper needed
MOST_FOLDS = 20  # the paper's
ROUNDS = 30
# Validating every candidate takes time as the square of the people. Past this many epochs × folds ×
# candidates, only those are validated that fit all the epochs best.
MOST_WORK, SHORTLIST = 300_000, 12
BATCH_CELLS = 1 << 18  # of the candidates' matrices at once, so that they stay in the cache


def recipe(seconds: int = BEST[0], lag: int = BEST[1]) -> Recipe:
    """The paper's steps and features, for epochs of `seconds` with `lag` neighbours a side."""
    steps = (USABLE(shortest=seconds), RESAMPLE(rate=100), EPOCHS(seconds=seconds, lag=lag))
    return Recipe((*steps, CHEWS(), EPISODES()), tuple(feature_names(lag)))


@dataclass(frozen=True)
class Search(Model):
    """The model and how it was chosen. The accuracies are of the folds that chose: optimistic."""

    numbers: tuple[int, ...]  # the paper's, in the order of their choice
    path: tuple[float, ...]  # the accuracy after each
    penalty: float  # C
    accuracy: float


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


def _accuracy(answers: np.ndarray, epochs: Dataset) -> np.ndarray:
    return paper_accuracy((answers & epochs.truth).sum(-1), answers.sum(-1), epochs.truth.sum())


def _batches(sets: np.ndarray, rows: int) -> list[np.ndarray]:
    return np.array_split(sets, min(rows * sets.size // BATCH_CELLS + 1, len(sets)))


def _columns(scaling: Scaling, rows: Dataset) -> np.ndarray:
    """Features × rows, scaled, and last the constant."""
    return np.vstack([scaling(rows.features).T, np.ones(len(rows))])


def _shortlist(epochs: Dataset, sets: np.ndarray, count: int) -> np.ndarray:
    """Which `count` rows of column numbers in `sets` give the SVMs of least loss on all epochs."""
    if count >= len(sets):
        return np.arange(len(sets))
    inputs, signs = _columns(Scaling.fit(epochs.features), epochs), np.where(epochs.truth, 1.0, -1)
    losses = []
    for batch in _batches(np.insert(sets, sets.shape[1], -1, axis=1), len(epochs)):
        weights = linear_svms(inputs[batch].mT, signs, SELECTION_PENALTY, ROUNDS // 3)
        hinges = np.maximum(1 - signs * (weights.mT @ inputs[batch])[:, 0], 0).sum(axis=1)
        losses.append((weights[:, :-1, 0] ** 2).sum(axis=1) / 2 + SELECTION_PENALTY * hinges)
    return np.sort(np.argsort(np.concatenate(losses), kind="stable")[:count])


def _candidate_accuracies(
    epochs: Dataset, folds: Sequence[Fold], sets: np.ndarray, penalty: float = SELECTION_PENALTY
) -> np.ndarray:
    """For each row of column numbers in `sets`, an SVM's accuracy on all held-out epochs."""
    used, places = np.unique(sets, return_inverse=True)
    epochs = epochs.select([epochs.names[column] for column in used])
    sets = np.insert(places.reshape(sets.shape), sets.shape[1], -1, axis=1)  # last, the constant
    batches = _batches(sets, len(epochs))

    def fit_all(training: Dataset) -> tuple[Scaling, np.ndarray]:
        scaling, signs = Scaling.fit(training.features), np.where(training.truth, 1.0, -1)
        inputs = _columns(scaling, training)
        weights = [linear_svms(inputs[each].mT, signs, penalty) for each in batches]
        return scaling, np.concatenate(weights)

    def predict(fitted: tuple[Scaling, np.ndarray], new: Dataset) -> np.ndarray:
        scaling, weights = fitted
        return (_columns(scaling, new)[sets] * weights).sum(axis=1).T > 0

    return _accuracy(cross_validate(fit_all, epochs, folds, predict).answers.T, epochs)


def _libsvm(epochs: Dataset, penalty: float) -> tuple[np.ndarray, float]:
    """Weights and bias on the unscaled features. With one class only, that class."""
    from sklearn.svm import SVC  # slow to import, and the default method does without

    if len(epochs.classes) == 1:
        return np.zeros(len(epochs.names)), 1.0 if epochs.truth[0] else -1.0
    scaling = Scaling.fit(epochs.features)
    fitted = SVC(kernel="linear", C=penalty).fit(scaling(epochs.features), epochs.truth)
    weights = fitted.coef_[0] / scaling.sd
    return weights, float(fitted.intercept_[0] - scaling.mean @ weights)


def _whole_epochs(study: Dataset, recipe: Recipe) -> Dataset:
    """A row for each epoch of full length, with whether it is chewing."""
    recordings = study.details["recording"]
    epochs = Dataset.of(
        recipe.features,
        np.vstack([each.features for each in recordings]),
        np.concatenate([each.targets for each in recordings]),
        np.repeat(study.people, [len(each.features) for each in recordings]),
    )
    lengths = np.concatenate([np.diff(each.spans)[:, 0] for each in recordings])
    return epochs.take(lengths > recipe["chewing.epochs"].number("seconds") - 1e-6)


def fit(study: Dataset, seed: int) -> Search:
    """Select features and then C, one person left out at a time, and fit on all of `study`."""
    recipe = study.details["recording"][0].recording.recipe
    epochs = _whole_epochs(study, recipe)
    folds = epochs.folds(MOST_FOLDS, seed)
    if len(folds) < 2:
        cause = "The paper's method needs at least 3 people, to select within each fold."
        raise Refusal(cause, "Add people.", code="too-few-people")
    lags = np.arange(len(epochs.names)).reshape(COUNT, -1)  # each feature's columns

    def losses(chosen: Sequence[int], candidates: Sequence[int]) -> np.ndarray:
        sets = np.array([lags[[*chosen, candidate]].ravel() for candidate in candidates])
        kept = _shortlist(epochs, sets, max(MOST_WORK // (len(epochs) * len(folds)), SHORTLIST))
        found = np.full(len(sets), np.inf)
        found[kept] = -_candidate_accuracies(epochs, folds, sets[kept])
        return found

    selection = forward_select(losses, range(COUNT), most=MOST_FEATURES)
    numbers = tuple(index + 1 for index in selection.features)
    chosen = epochs.select(list(feature_names(recipe["chewing.epochs"].integer("lag"), numbers)))
    whole = np.arange(len(chosen.names))[None]
    accuracies = {c: _candidate_accuracies(chosen, folds, whole, c).item() for c in PENALTIES}
    penalty = max(PENALTIES, key=accuracies.__getitem__)
    weights, bias = _libsvm(chosen, penalty)
    svm = stage("svm", chosen.names, ["margin"], lambda inputs: inputs @ weights + bias)
    path = tuple(-loss for loss in selection.losses)
    classifier = Classifier((svm,), MARGIN())
    return Search(classifier, CHEWS(), numbers, path, penalty, accuracies[penalty])
