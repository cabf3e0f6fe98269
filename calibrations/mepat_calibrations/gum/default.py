"""The default method: kernel regression on the root of the strokes, read off the healthy medians.

The kernel's centres are drawn at random from each class's mean and spread, so that the bundle holds
no specimen's features.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from mepat.assays.gum import colour, shape, tint
from mepat.assays.gum.cascades import ESTIMATE
from mepat.assays.gum.texture import texture_names
from mepat.assays.gum.vocabulary import ORDERED, TEXTURE
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.gum.bands import healthy_bands, scale_of_medians
from mepat_calibrations.gum.dataset import formula_values
from mepat_calibrations.gum.domain import fit_domain
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold
from mepat_calibrations.validation.scaling import Scaling
from mepat_protocol.bundle import Classifier

# A feature enters as log(x + floor), or as it is where the floor is None.
FLOORS: dict[str, float | None] = {
    **dict.fromkeys(texture_names(TEXTURE().integer("levels")), 0.02),
    **dict.fromkeys((*tint.MEANS, *tint.CHROMAS)),
    **dict.fromkeys((*tint.SPREADS, *tint.DEVIATIONS), 0.1),
    **{f"Vp{c}": ((high - low) / 1000) ** 2 for c, (low, high) in colour.RANGES.items()},
    "CVOH": 1e-5,
    **dict.fromkeys(shape.NAMES, 0.01),
    "concavity": 0.03,
}
FEATURES = tuple(FLOORS)
SHAPE_WEIGHT = 2.0  # six features of shape would be drowned by sixty of colour
LEAST_SD = (0.03, 0.3)  # of a logarithm, and of an L*a*b* value: less is the scanner's noise
FARTHEST = 4.0  # standard deviations; a feature further out counts as this far
CENTRES = 384
KERNEL_LENGTH, KERNEL_WEIGHT = 1.0, 2.0
PENALTIES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.2, 3.0)
LEAST_LIMIT = 15.0  # L*a*b* units; another scanner may differ by nearly this much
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


def _drawn_centres(points: NDArray[Any], training: Dataset, seed: int) -> NDArray[Any]:
    """A small class borrows the whole study's spread, and all get some in every direction."""
    rng, drawn = np.random.default_rng(seed), []
    for strokes in training.classes:
        own = points[training.truth == strokes]
        source = own if len(own) >= 10 else points
        mixing = rng.normal(size=(CENTRES // len(training.classes), len(source)))
        scatter = mixing @ (source - source.mean(axis=0)) / np.sqrt(len(source))
        drawn.append(own.mean(axis=0) + scatter + rng.normal(0, 0.02, scatter.shape))
    return np.vstack(drawn)


def ridge(
    design: NDArray[Any], target: NDArray[Any], folds: Sequence[Fold]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Coefficients at the best penalty, and each row's prediction with its fold held out.

    The predictions are those of `cross_validate`, in closed form: one fit serves all folds.
    """
    left, strengths, right = np.linalg.svd(design, full_matrices=False)
    projected, tried = left.T @ target, []
    for penalty in PENALTIES:
        kept = strengths**2 / (strengths**2 + penalty)
        errors = target - left @ (kept * projected)
        for _, rows in folds:
            leverage = left[rows] * kept @ left[rows].T
            errors[rows] = np.linalg.solve(np.eye(len(rows)) - leverage, errors[rows])
        tried.append((errors @ errors, penalty, errors))
    _, penalty, errors = min(tried)
    return right.T @ (strengths / (strengths**2 + penalty) * projected), target - errors


def _unmixedness(x: Tensor, mixed: NDArray[Any]) -> Tensor:
    """Two distances in L*a*b* from `mixed`: of the mean colour, and of the pixels (their RMS)."""
    centre = np.zeros(len(FEATURES))
    centre[[FEATURES.index(name) for name in tint.MEANS]] = mixed
    terms = [np.isin(FEATURES, names) for names in (tint.MEANS, (*tint.MEANS, *tint.SPREADS))]
    offsets = x - centre
    return (offsets * offsets @ np.transpose(terms)).apply("Sqrt")


def fit(training: Dataset, seed: int, intervals: bool) -> Classifier:
    """The model of strokes, its classes and its domain; with `intervals`, the healthy bands too."""
    classes, inputs = training.classes, training.select(FEATURES)
    least_sd = [LEAST_SD[floor is None] for floor in FLOORS.values()]
    scaling = Scaling.fit(formula_values(_logarithms, len(FEATURES), inputs), least_sd)
    weights = np.where(np.isin(FEATURES, shape.NAMES), SHAPE_WEIGHT, 1)
    weights /= np.linalg.norm(weights)  # so that two specimens lie about √2 apart

    def scaled(x: Tensor) -> Tensor:
        return scaling(_logarithms(x)).clip(-FARTHEST, FARTHEST) * weights

    points = formula_values(scaled, len(FEATURES), inputs)
    centres = _drawn_centres(points, training, seed)
    among = cdist(centres, centres, "sqeuclidean")
    strengths, axes = np.linalg.eigh(np.exp(among / (-2 * KERNEL_LENGTH**2)))
    whitening = axes * np.sqrt(KERNEL_WEIGHT / (strengths + 1e-6))
    near = formula_values(lambda x: _kernel(scaled(x), centres), len(centres), inputs)
    level = 10.0  # a large constant column leaves the intercept all but unpenalised
    design = np.column_stack([np.full(len(points), level), points, near @ whitening])
    coefficients, held_out = ridge(design, np.sqrt(training.truth), training.folds())
    [constant], linear, nonlinear = np.split(coefficients, [1, 1 + len(FEATURES)])
    scale = scale_of_medians(held_out, training.truth)

    # A side of one pure colour is as even as a well-mixed one, and regression knows nothing beyond
    # its data. So whatever is further from mixed than healthy people ever were is the lowest class.
    mixed = training.select(tint.MEANS).features[training.truth == classes[-1]].mean(axis=0)
    unmixed = formula_values(lambda x: _unmixedness(x, mixed), 2, inputs)
    limits = np.maximum(unmixed[training.truth > classes[0]].max(axis=0) * (1 + RAMP), LEAST_LIMIT)
    highest = 2 * classes[-1]

    def estimate(x: Tensor) -> Tensor:
        point = scaled(x)
        root = point @ linear + _kernel(point, centres) @ (whitening @ nonlinear) + constant * level
        room = (-(_unmixedness(x, mixed) / limits).apply("ReduceMax") + 1) / RAMP
        ceiling = (room * (highest - classes[0]) + classes[0]).clip(classes[0], highest)
        return scale.formula(root).apply("Max", 0).apply("Min", ceiling)

    estimates = scale(held_out).clip(0, highest)
    least, most = healthy_bands(estimates, training.truth) if intervals else ([], [])
    return Classifier(
        (stage("mixing", FEATURES, [ESTIMATE], estimate),),
        ORDERED(
            strokes=classes, thresholds=(classes[1:] + classes[:-1]) / 2, least=least, most=most
        ),
        fit_domain(training, with_area=True),
    )
