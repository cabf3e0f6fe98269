"""The method of Vaccaro, Peláez and Gil-Montoya (2018): one perceptron for each class."""

import functools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum.cascades import class_score
from mepat.assays.gum.colour import CODES, HUE_POSITIONS
from mepat.assays.gum.vocabulary import ONE_AGAINST_REST
from mepat.core.models import score
from mepat_calibrations.export import networks
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.gum.dataset import Dataset
from mepat_calibrations.gum.domain import fit_domain
from mepat_calibrations.gum.relevancy import KEPT_FROM, relevancy
from mepat_calibrations.validation.metrics import matthews
from mepat_protocol.bundle import Classifier, Stage

GATE = 0.95
TRAININGS = 10
SPLIT = (0.4, 0.7)  # where the training and the validation group end; the rest is for testing
FEWEST_FEATURES = 3  # the most relevant are kept even under q = 0.5, so that figures can be given


@dataclass(frozen=True)
class Inputs:
    """The kept features, standardised and perhaps turned to principal components."""

    names: list[str]
    wraps: NDArray[Any]  # 1 for a position on the circle of hue, which enters as sin(x − centre)
    centre: NDArray[Any]
    offset: NDArray[Any]
    projection: NDArray[Any]

    def formula(self, x: Tensor) -> Tensor:
        centred = x - self.centre
        unwrapped = (centred * (2 * math.pi)).apply("Sin") * self.wraps + centred * (1 - self.wraps)
        return (unwrapped - self.offset) @ self.projection

    def of(self, dataset: Dataset) -> NDArray[Any]:
        outputs = [str(index) for index in range(self.projection.shape[1])]
        scores = score([stage("inputs", self.names, outputs, self.formula)], dataset.features)
        return np.column_stack(list(scores.values()))


@dataclass(frozen=True)
class Winner:
    """The best network for one class, by its MCC on its own testing group."""

    strokes: float
    mcc: float
    hidden: int
    stage: Stage


def fit_inputs(training: Dataset, components: int | None) -> Inputs:
    q = relevancy(training.columns(CODES), training.strokes)
    kept = np.argsort(-q, kind="stable")[: max(int((q >= KEPT_FROM).sum()), FEWEST_FEATURES)]
    names = [CODES[index] for index in kept]
    matrix, wraps = training.columns(names), np.isin(names, HUE_POSITIONS).astype(float)
    direction = np.angle(np.exp(2j * np.pi * matrix).sum(axis=0)) / (2 * np.pi)
    centre = np.where(wraps, direction, matrix.mean(axis=0))
    plain = Inputs(names, wraps, centre, np.zeros(len(names)), np.eye(len(names))).of(training)
    offset = plain.mean(axis=0)
    projection = np.diag(1 / (plain.std(axis=0) + 1e-12))
    if components:
        _, strengths, axes = np.linalg.svd((plain - offset) @ projection, full_matrices=False)
        projection = (
            projection @ axes[:components].T * math.sqrt(len(plain)) / (strengths[0] + 1e-12)
        )
    return Inputs(names, wraps, centre, offset, projection)


def search(job: tuple[Dataset, Inputs, float], seed: int) -> Winner:
    """For one class: every hidden size from k/3 to k, ten trainings each on a fresh split."""
    training, inputs, strokes = job
    x, y = inputs.of(training).astype(np.float32), training.strokes == strokes
    rng, ends = np.random.default_rng([seed, int(strokes)]), [round(len(y) * s) for s in SPLIT]
    best: tuple[float, float, int, Any] = (-2.0, 0.0, 0, None)
    for hidden in range(math.ceil(x.shape[1] / 3), x.shape[1] + 1):
        orders = rng.permuted(np.tile(np.arange(len(y)), (TRAININGS, 1)), axis=1)
        train, check, test = np.split(orders, ends, axis=1)
        trained = networks.train(x[train], y[train], hidden, rng, validation=(x[check], y[check]))
        mcc = binary_mcc(y[test], trained.logits(x[test]) > 0)
        # Small testing groups tie often; the loss on all rows that were not trained on decides.
        unseen = orders[:, ends[0] :]
        fit = -np.logaddexp(0, trained.logits(x[unseen]) * np.where(y[unseen], -1, 1)).mean(axis=1)
        index = int(np.lexsort((fit, mcc))[-1])
        if (mcc[index], fit[index]) > best[:2]:
            best = (mcc[index], fit[index], hidden, functools.partial(trained.formula, index))
    name = class_score(strokes)
    exported = stage(name, inputs.names, [name], lambda x: best[3](inputs.formula(x)))
    return Winner(strokes, float(best[0]), best[2], exported)


def binary_mcc(truth: NDArray[Any], answer: NDArray[Any]) -> NDArray[Any]:
    """Along the last axis."""
    counts = [[((truth == t) & (answer == a)).sum(-1) for a in (0, 1)] for t in (0, 1)]
    return matthews(np.moveaxis(np.array(counts), (0, 1), (-2, -1)))


def cascade(training: Dataset, winners: list[Winner]) -> Classifier:
    return Classifier(
        tuple(winner.stage for winner in winners),
        ONE_AGAINST_REST(strokes=[winner.strokes for winner in winners]),
        fit_domain(training, with_area=False),
    )


def gate_failure(winners: list[Winner], gate: float) -> list[str]:
    if all(winner.mcc > gate or winner.mcc == 1 for winner in winners):
        return []
    best = ", ".join(f"{each.mcc:.2f} at {each.strokes:g} strokes" for each in winners)
    return [
        f"It fails the paper's gate of MCC over {gate:g} in every class. The best of each: {best}."
    ]
