"""The default method: kernel regression on the root of the strokes, read off the healthy medians.

The kernel's centres are drawn at random from each class's mean and spread, so that the bundle holds
no specimen's features. The fit is penalised for answering otherwise when another camera sees the
same wafer.
"""

from collections.abc import Callable, Sequence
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
from mepat_calibrations.gum.dataset import formula_values
from mepat_calibrations.gum.domain import fit_colours
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold
from mepat_calibrations.validation.scaling import Scaling
from mepat_protocol.bundle import Classifier

SIGNED = [name for name in (*mixing.BANDS, *mixing.QUARTERS) if "excess" in name or "skew" in name]
SIZES = [name for name in (*mixing.BANDS, *mixing.QUARTERS) if name not in SIGNED]
MEANS = ("mean_green", "mean_blue")  # white balance moves these, so they serve the ceiling alone
# A feature enters as log(x + floor), or as it is where the floor is None.
FLOORS: dict[str, float | None] = {
    **dict.fromkeys((*SIZES, *mixing.TAILS, "tint_spread"), 0.003),
    **dict.fromkeys(name for name in (*SIGNED, *MEANS) if name[-1] != "4"),  # too few pixels there
}
FEATURES = tuple(FLOORS)
LEAST_SD = (0.03, 0.01)  # of a logarithm, and of the others: less is the scanner's noise
UNHEEDED = 1e-3  # the weight of MEANS; `adapt` still reads their spread off the centres
# Four features with no unit would be drowned by sixty sizes. They count more where they follow
# the strokes, which depends on the gum.
RATIOS = ("grain_ratio_1", "grain_ratio_2", "green_skew_1", "green_skew_2")
RATIO_WEIGHT, LEAST_CORRELATION = 8.0, 0.7
STEADINESS = 0.5  # what a move under another camera costs, beside an error of that size
FARTHEST = 4.0  # standard deviations; a feature further out counts as this far
CENTRES = 192
KERNEL_LENGTH, KERNEL_WEIGHT = 1.0, 2.0
PENALTIES = (0.1, 0.3, 0.6, 1.2, 3.0)
LEAST_LIMIT = 0.45  # in log ratios of light; white balance may differ by nearly this much
LEAST_PATCHINESS = 4.0  # the spread of tint over its grain
GRAIN = "marbling_typical_2"  # a side of one pure colour has next to none
GRAINY = 0.5  # of the least grain of any healthy specimen
RAMP = 0.15  # the share of the healthy limit of unmixedness over which the ceiling comes down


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
    covariances = (roots - roots.mean()) @ logarithms / len(roots)
    follows = np.abs(covariances) > LEAST_CORRELATION * roots.std() * logarithms.std(axis=0)
    weights = np.where(np.isin(FEATURES, RATIOS) & follows, RATIO_WEIGHT, 1)
    weights[np.isin(FEATURES, MEANS)] = UNHEEDED
    return weights / np.linalg.norm(weights)


def _room(inputs: Dataset, seen: Dataset) -> Callable[[Tensor], Tensor]:
    """From 1 up where a specimen is as near to mixed as healthy people's were; 0 when far beyond.

    Regression knows nothing beyond its data, and two things look smooth to it that are unmixed:
    broad patches of flat colour, and a side of one pure colour. A camera moves a mixed side's
    colour too, but leaves it its grain.
    """
    chewed = inputs.truth > inputs.classes[0]
    mixed = inputs.features[inputs.truth == inputs.classes[-1]].mean(axis=0)
    spread, grain, means = (np.isin(FEATURES, each) * 1.0 for each in ("tint_spread", GRAIN, MEANS))
    least_grain = GRAINY * inputs.columns[GRAIN][chewed].min()

    def patchiness(x: Tensor) -> Tensor:
        return (x @ spread) / (x @ grain + 1e-3)

    def distance(x: Tensor) -> Tensor:
        return ((x - mixed) * (x - mixed) @ means).apply("Sqrt")

    def limit(formula: Callable[[Tensor], Tensor], rows: Dataset) -> float:
        return (1 + RAMP) * formula_values(formula, 1, rows)[rows.truth > inputs.classes[0]].max()

    patchiest = max(limit(patchiness, seen), LEAST_PATCHINESS)
    usual, widest = (max(limit(distance, rows), LEAST_LIMIT) for rows in (inputs, seen))

    def room(x: Tensor) -> Tensor:
        near, within = (-distance(x) / each + 1 for each in (usual, widest))
        by_colour = near.apply("Max", within.apply("Min", x @ grain / least_grain - 1))
        return by_colour.apply("Min", -patchiness(x) / patchiest + 1) / RAMP

    return room


def fit(training: Dataset, seed: int, intervals: bool) -> Classifier:
    """The model of strokes, its classes and its domain; with `intervals`, the healthy bands too."""
    classes, inputs = training.classes, training.select(FEATURES)
    least_sd = [LEAST_SD[floor is None] for floor in FLOORS.values()]
    logarithms = formula_values(_logarithms, len(FEATURES), inputs)
    scaling = Scaling.fit(logarithms, least_sd)
    variants = training.details["variants"][..., [mixing.NAMES.index(name) for name in FEATURES]]
    seen = replace(inputs, details={}).take(np.arange(len(inputs)).repeat(variants.shape[1]))
    seen = replace(seen, features=variants.reshape(len(seen), -1))
    weights = _weights(logarithms, np.sqrt(training.truth))

    def scaled(x: Tensor) -> Tensor:
        return scaling(_logarithms(x)).clip(-FARTHEST, FARTHEST) * weights

    points = formula_values(scaled, len(FEATURES), inputs)
    centres = _drawn_centres(points, training, weights, seed)
    among = cdist(centres, centres, "sqeuclidean")
    strengths, axes = np.linalg.eigh(np.exp(among / (-2 * KERNEL_LENGTH**2)))
    whitening = axes * np.sqrt(KERNEL_WEIGHT / (strengths + 1e-6))
    level = 10.0  # a large constant column leaves the intercept all but unpenalised

    def design_of(rows: Dataset) -> NDArray[Any]:
        own = formula_values(scaled, len(FEATURES), rows)
        near = formula_values(lambda x: _kernel(scaled(x), centres), len(centres), rows)
        return np.column_stack([np.full(len(own), level), own, near @ whitening])

    design = design_of(inputs)
    moves = design_of(seen).reshape(len(design), -1, design.shape[1]) - design[:, None]
    moves *= np.sqrt(STEADINESS / moves.shape[1])
    coefficients, held_out = ridge(design, np.sqrt(training.truth), training.folds(), moves)
    [constant], linear, nonlinear = np.split(coefficients, [1, 1 + len(FEATURES)])
    scale = scale_of_medians(held_out, training.truth)

    room, highest = _room(inputs, seen), 2 * classes[-1]

    def estimate(x: Tensor) -> Tensor:
        point = scaled(x)
        root = point @ linear + _kernel(point, centres) @ (whitening @ nonlinear) + constant * level
        ceiling = (room(x) * (highest - classes[0]) + classes[0]).clip(classes[0], highest)
        return scale.formula(root).apply("Max", 0).apply("Min", ceiling)

    estimates = scale(held_out).clip(0, highest)
    least, most = healthy_bands(estimates, training.truth) if intervals else ([], [])
    return Classifier(
        (stage("mixing", FEATURES, [ESTIMATE], estimate),),
        ORDERED(
            strokes=classes, thresholds=(classes[1:] + classes[:-1]) / 2, least=least, most=most
        ),
        fit_colours(training),
    )
