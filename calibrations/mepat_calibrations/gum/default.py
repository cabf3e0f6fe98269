"""The default method: kernel regression on the root of the strokes, read off the healthy medians.

The kernel's centres are drawn at random from each class's mean and spread, so that the bundle holds
no specimen's features. The fit is penalised for answering otherwise when another camera sees the
same wafer. It reads one side, and a wafer's estimate is the mean of its sides'.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from mepat.assays.gum import mixing
from mepat.assays.gum.cascades import ESTIMATE
from mepat.assays.gum.vocabulary import ORDERED
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.gum.bands import healthy_bands, scale_of_medians
from mepat_calibrations.gum.ceiling import GRAIN, GUARDS, MEANS, RELIEF, SPREAD, room_of
from mepat_calibrations.gum.dataset import formula_values, variants_of
from mepat_calibrations.gum.domain import fit_colours
from mepat_calibrations.gum.variants import USUAL
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold
from mepat_calibrations.validation.scaling import Scaling
from mepat_protocol.bundle import Classifier

# A feature enters as log(x + floor), or as it is where the floor is None.
FLOORS: dict[str, float | None] = {
    **dict.fromkeys((*mixing.RATIOS, "contrast", SPREAD, GRAIN, RELIEF), 0.001),
    **dict.fromkeys((*mixing.SHAPES, *MEANS)),
}
FEATURES = tuple(FLOORS)
OF_BOTH_SIDES = tuple(name + side for side in mixing.SIDES for name in FEATURES)
LEAST_SD = (0.03, 0.01)  # of a logarithm, and of the others: less is the scanner's noise
UNHEEDED = 1e-3  # the weight of GUARDS; `adapt` still reads their spread off the centres
# Which features follow the strokes depends on the gum. Each counts by a power of its correlation.
SELECTIVITY, LEAST_WEIGHT = 4, 0.1
STEADINESS = 2.0  # what a move under another camera costs, beside an error of that size
GAMMA_STEADINESS = 16.0  # and one under a wrong gamma
FARTHEST = 4.0  # standard deviations; a feature further out counts as this far
CENTRES = 192
KERNEL_LENGTH, KERNEL_WEIGHT = 1.0, 0.5
PENALTIES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.2, 3.0)


def _logarithms(x: Tensor) -> Tensor:
    logged = np.array([floor is not None for floor in FLOORS.values()], float)
    floors = np.array([1 if floor is None else floor for floor in FLOORS.values()])
    return (x * logged + floors).apply("Log") + x * (1 - logged)


def _kernel(points: Tensor, centres: NDArray[Any]) -> Tensor:
    """A Gaussian of the distance to each centre."""
    lengths = (points * points) @ np.ones(centres.shape[1])
    squared = points @ (-2 * centres.T) + (centres**2).sum(axis=1) + lengths
    return (squared / (-2 * KERNEL_LENGTH**2)).apply("Exp")


def _drawn_centres(
    points: NDArray[Any], training: Dataset, weights: NDArray[Any], seed: int
) -> NDArray[Any]:
    """A small class borrows the whole study's spread, and all get some in every direction."""
    rng, drawn = np.random.default_rng(seed), []
    for strokes in training.classes:
        own = points[training.truth == strokes]
        source = own if len(own) >= 10 else points
        mixing = rng.normal(size=(CENTRES // len(training.classes), len(source)))
        scatter = mixing @ (source - source.mean(axis=0)) / np.sqrt(len(source))
        drawn.append(own.mean(axis=0) + scatter + rng.normal(0, 0.15 * weights, scatter.shape))
    return np.vstack(drawn)


def ridge(
    design: NDArray[Any], target: NDArray[Any], folds: Sequence[Fold], moves: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Coefficients at the best penalty, and each row's prediction with its fold held out.

    `moves` are changes of the design, rows × changes × columns, that should change no prediction.
    The predictions are those of `cross_validate`, in closed form: one fit serves all folds.
    """
    count, changes, width = moves.shape
    rows_of = np.concatenate([design[:, None], moves], axis=1)
    stacked = rows_of.reshape(-1, width)
    strengths, axes = np.linalg.eigh(stacked.T @ stacked)
    turned = (stacked @ axes).reshape(rows_of.shape)
    targets = np.column_stack([target, np.zeros((count, changes))])
    projected, tried = target @ turned[:, 0], []
    for penalty in PENALTIES:
        weights = 1 / (strengths + penalty)
        errors = targets - turned @ (weights * projected)
        for _, rows in folds:
            own = turned[rows].reshape(-1, width)
            kept = np.eye(len(own)) - own * weights @ own.T
            errors[rows] = np.linalg.solve(kept, errors[rows].ravel()).reshape(-1, changes + 1)
        tried.append(((errors**2).sum(), penalty, errors[:, 0]))
    _, penalty, errors = min(tried)
    return axes @ (projected / (strengths + penalty)), target - errors


def _weights(logarithms: NDArray[Any], roots: NDArray[Any]) -> NDArray[Any]:
    """Each feature's weight in distances, such that two specimens lie about √2 apart."""
    follows = np.abs((roots - roots.mean()) @ logarithms) / (logarithms.std(axis=0) + 1e-9)
    heeded = ~np.isin(FEATURES, GUARDS)
    relative = follows / max(follows[heeded].max(), 1e-9)
    weights = np.where(heeded, np.maximum(relative**SELECTIVITY, LEAST_WEIGHT), UNHEEDED)
    return weights / np.linalg.norm(weights)


def _side_by_side(specimens: Dataset, count: int) -> Dataset:
    """FEATURES, with a row for each of a specimen's `count` sides."""
    rows = specimens.select(OF_BOTH_SIDES[: count * len(FEATURES)])
    features = rows.features.reshape(-1, len(FEATURES))
    rows = replace(rows, details={}).take(np.arange(len(rows)).repeat(count))
    return replace(rows, names=FEATURES, features=features)


def fit(training: Dataset, seed: int, intervals: bool) -> Classifier:
    """The model of strokes, its classes and its domain; with `intervals`, the healthy bands too."""
    first, last = np.hsplit(training.select(OF_BOTH_SIDES).features, 2)
    classes, sides = training.classes, 1 if np.array_equal(first, last) else 2
    inputs, seen = (_side_by_side(each, sides) for each in (training, variants_of(training)))
    least_sd = [LEAST_SD[floor is None] for floor in FLOORS.values()]
    logarithms = formula_values(_logarithms, len(FEATURES), inputs)
    scaling = Scaling.fit(logarithms, least_sd)
    weights = _weights(logarithms, np.sqrt(inputs.truth))

    def scaled(x: Tensor) -> Tensor:
        return scaling(_logarithms(x)).clip(-FARTHEST, FARTHEST) * weights

    points = formula_values(scaled, len(FEATURES), inputs)
    centres = _drawn_centres(points, inputs, weights, seed)
    among = cdist(centres, centres, "sqeuclidean")
    strengths, axes = np.linalg.eigh(np.exp(among / (-2 * KERNEL_LENGTH**2)))
    whitening = axes * np.sqrt(KERNEL_WEIGHT / (strengths + 1e-6))
    level = 10.0  # a large constant column leaves the intercept all but unpenalised

    def design_of(rows: Dataset) -> NDArray[Any]:
        own = formula_values(scaled, len(FEATURES), rows)
        near = formula_values(lambda x: _kernel(scaled(x), centres), len(centres), rows)
        return np.column_stack([np.full(len(own), level), own, near @ whitening])

    design = design_of(inputs)
    moved = design_of(seen).reshape(len(training), -1, sides, design.shape[1]).swapaxes(1, 2)
    moves = moved.reshape(len(design), -1, design.shape[1]) - design[:, None]
    costs = np.full(moves.shape[1], GAMMA_STEADINESS)
    costs[USUAL] = STEADINESS
    moves *= np.sqrt(costs / len(costs))[:, None]
    coefficients, held_out = ridge(design, np.sqrt(inputs.truth), inputs.folds(), moves)
    [constant], linear, nonlinear = np.split(coefficients, [1, 1 + len(FEATURES)])
    scale = scale_of_medians(held_out, inputs.truth)

    room, highest = room_of(inputs, seen), 2 * classes[-1]

    def estimate(x: Tensor) -> Tensor:
        point = scaled(x)
        root = point @ linear + _kernel(point, centres) @ (whitening @ nonlinear) + constant * level
        ceiling = (room(x) * (highest - classes[0]) + classes[0]).clip(classes[0], highest)
        return scale.formula(root).apply("Max", 0).apply("Min", ceiling)

    def mean_of_sides(x: Tensor) -> Tensor:
        one, other = (estimate(x.columns(each)) for each in np.arange(x.width).reshape(2, -1))
        return (one + other) / 2

    if sides == 1:
        model = stage("mixing", FEATURES, [ESTIMATE], estimate)
    else:
        model = stage("mixing", OF_BOTH_SIDES, [ESTIMATE], mean_of_sides)
    estimates = scale(held_out).clip(0, highest).reshape(len(training), -1).mean(axis=1)
    least, most = healthy_bands(estimates, training.truth) if intervals else ([], [])
    return Classifier(
        (model,),
        ORDERED(
            strokes=classes, thresholds=(classes[1:] + classes[:-1]) / 2, least=least, most=most
        ),
        fit_colours(training),
    )
