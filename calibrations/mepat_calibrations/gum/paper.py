"""The method of Vaccaro, Peláez and Gil-Montoya (2018): one perceptron for each class."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum.cascades import class_score
from mepat.assays.gum.colour import CODES, HUE_POSITIONS
from mepat.assays.gum.vocabulary import ONE_AGAINST_REST
from mepat_calibrations.export import networks
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.gum.dataset import formula_values
from mepat_calibrations.gum.domain import fit_domain
from mepat_calibrations.gum.relevancy import KEPT_FROM, relevancy
from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold
from mepat_calibrations.validation.metrics import confusion_counts, matthews
from mepat_calibrations.validation.scaling import Scaling
from mepat_protocol.bundle import Classifier, Stage

GATE = 0.95
TRAININGS = 10
SPLIT = (0.4, 0.7)  # where the training and the validation group end; the rest is for testing
FALLBACK_FEATURES = 3  # kept where none reaches q = 0.5, so that a failure still has figures
Z_ACCEPTED = 0.25


@dataclass(frozen=True)
class Inputs:
    """The kept features, standardised and perhaps turned to principal components."""

    names: list[str]
    wraps: NDArray[Any]  # 1 for a position on the circle of hue, which enters as sin(x − centre)
    centre: NDArray[Any]
    offset: NDArray[Any]
    projection: NDArray[Any]

    def formula(self, x: Tensor) -> Tensor:
        """From the kept features to the networks' inputs, for export."""
        centred = x - self.centre
        unwrapped = (centred * (2 * math.pi)).apply("Sin") * self.wraps + centred * (1 - self.wraps)
        return (unwrapped - self.offset) @ self.projection

    def of(self, dataset: Dataset) -> NDArray[Any]:
        """The networks' inputs for each row."""
        return formula_values(self.formula, self.projection.shape[1], dataset.select(self.names))


@dataclass(frozen=True)
class BestNetwork:
    """The best network for one class, by its MCC on its own testing group."""

    strokes: float
    mcc: float
    hidden: int
    stage: Stage


@dataclass(frozen=True)
class Cascade(Classifier):
    """A classifier with the outcome of its search, for the report and the gate."""

    networks: tuple[BestNetwork, ...] = ()
    relevant: bool = True  # its features reach the relevancy that the paper asks for


def fit(training: Dataset, seed: int, components: int | None) -> Cascade:
    """A network for each class, on the relevant features or that many principal components."""
    inputs = fit_inputs(training, components)
    found = tuple(search(training, inputs, strokes, seed) for strokes in training.classes)
    stages, domain = tuple(each.stage for each in found), fit_domain(training, with_area=False)
    relevant = relevancy(training.select(inputs.names).features, training.truth).max() >= KEPT_FROM
    return Cascade(stages, ONE_AGAINST_REST(strokes=training.classes), domain, found, relevant)


def fit_inputs(training: Dataset, components: int | None) -> Inputs:
    """Keep the features of relevancy 0.5 or more, and fit their scaling and projection."""
    q = relevancy(training.select(CODES).features, training.truth)
    kept = np.argsort(-q, kind="stable")[: int((q >= KEPT_FROM).sum()) or FALLBACK_FEATURES]
    names = [CODES[index] for index in kept]
    matrix, wraps = training.select(names).features, np.isin(names, HUE_POSITIONS).astype(float)
    direction = np.angle(np.exp(2j * np.pi * matrix).sum(axis=0)) / (2 * np.pi)
    centre = np.where(wraps, direction, matrix.mean(axis=0))
    plain = Inputs(names, wraps, centre, np.zeros(len(names)), np.eye(len(names))).of(training)
    scaling = Scaling.fit(plain)
    projection = np.diag(1 / scaling.sd)
    if components:
        _, strengths, axes = np.linalg.svd(scaling(plain), full_matrices=False)
        projection = (
            projection @ axes[:components].T * math.sqrt(len(plain)) / (strengths[0] + 1e-12)
        )
    return Inputs(names, wraps, centre, scaling.mean, projection)


def search(training: Dataset, inputs: Inputs, strokes: float, seed: int) -> BestNetwork:
    """For one class: every hidden size from k/3 to k, ten trainings each on a fresh split."""
    x, y = inputs.of(training).astype(np.float32), training.truth == strokes
    rng, ends = np.random.default_rng([seed, int(strokes)]), [round(len(y) * s) for s in SPLIT]
    best: tuple[float, float, int, Any] = (-2.0, 0.0, 0, None)
    for hidden in range(math.ceil(x.shape[1] / 3), x.shape[1] + 1):
        orders = rng.permuted(np.tile(np.arange(len(y)), (TRAININGS, 1)), axis=1)
        train, check, test = np.split(orders, ends, axis=1)
        trained = networks.train(x[train], y[train], hidden, rng, validation=(x[check], y[check]))
        mcc = binary_mcc(y[test], trained.logits(x[test]) > 0)
        # Small testing groups tie often; the loss on all rows that were not trained on decides.
        unseen = orders[:, ends[0] :]
        loss = np.logaddexp(0, trained.logits(x[unseen]) * np.where(y[unseen], -1, 1)).mean(axis=1)
        index = int(np.lexsort((-loss, mcc))[-1])
        if (mcc[index], -loss[index]) > best[:2]:
            best = (mcc[index], -loss[index], hidden, functools.partial(trained.formula, index))
    name = class_score(strokes)
    exported = stage(name, inputs.names, [name], lambda x: best[3](inputs.formula(x)))
    return BestNetwork(strokes, float(best[0]), best[2], exported)


def binary_mcc(truth: NDArray[Any], answer: NDArray[Any]) -> NDArray[Any]:
    """Matthews' correlation of two boolean arrays, along the last axis."""
    counts = [[((truth == t) & (answer == a)).sum(-1) for a in (0, 1)] for t in (0, 1)]
    return matthews(np.moveaxis(np.array(counts), (0, 1), (-2, -1)))


def gate_failure(cascade: Cascade, gate: float) -> list[str]:
    """A sentence if any class's MCC is not over the gate, and one if no feature is relevant."""
    unmet = []
    if not all(each.mcc > gate or each.mcc == 1 for each in cascade.networks):
        best = ", ".join(f"{each.mcc:.2f} at {each.strokes:g} strokes" for each in cascade.networks)
        unmet.append(
            f"It fails the paper's gate of MCC over {gate:g} in every class. "
            f"The best of each: {best}."
        )
    if not cascade.relevant:
        unmet.append(
            f"No feature reaches the paper's relevancy of {KEPT_FROM}; the best "
            f"{FALLBACK_FEATURES} were kept only so that figures could be given."
        )
    return unmet


def z_scores(training: Dataset, held_out: Dataset) -> tuple[NDArray[Any], str]:
    """|z| of each held-out row for each class, on the training rows' best feature, and its code."""
    classes, matrix = training.classes, training.select(CODES).features
    groups = [matrix[training.truth == each] for each in classes]
    means = np.array([group.mean(axis=0) for group in groups])
    spreads = np.array([group.std(axis=0, ddof=min(len(group) - 1, 1)) for group in groups])

    def distances(rows: NDArray[Any]) -> NDArray[Any]:
        return np.abs(rows[:, None] - means) / (spreads + 1e-12)

    truth, count = np.searchsorted(classes, training.truth), len(classes)
    nearest = distances(matrix).argmin(axis=1)
    counts = [confusion_counts(truth, answers, count, count) for answers in nearest.T]
    best = int(matthews(np.array(counts)).argmax())
    return distances(held_out.select(CODES).features)[:, :, best], CODES[best]


def z_score_classes(training: Dataset, held_out: Dataset) -> tuple[NDArray[Any], str]:
    """The paper's baseline: each row's class of least |z| on the best feature, and its code."""
    distances, code = z_scores(training, held_out)
    return training.classes[distances.argmin(axis=1)], code


def z_score_mcc(dataset: Dataset, folds: Sequence[Fold]) -> list[float]:
    """For each class, the held-out MCC of the paper's first step: accept where |z| ≤ 0.25."""

    def accepted(training: Dataset, held_out: Dataset) -> NDArray[Any]:
        near = z_scores(training, held_out)[0] <= Z_ACCEPTED
        return near @ (training.classes[:, None] == dataset.classes)  # a fold may lack a class

    said = cross_validate(lambda training: training, dataset, folds, accepted).answers
    return binary_mcc(dataset.truth == dataset.classes[:, None], said.T).tolist()
