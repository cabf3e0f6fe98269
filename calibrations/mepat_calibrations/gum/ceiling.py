"""How near a specimen is to any that healthy people chewed, for a ceiling on its score."""

from collections.abc import Callable

import numpy as np

from mepat_calibrations.export.formulas import Tensor
from mepat_calibrations.gum.dataset import formula_values
from mepat_calibrations.validation.dataset import Dataset

MEANS = ("mean_green", "mean_blue")
SPREAD, GRAIN = "tint_spread", "typical_marbling"  # a side of one pure colour has next to no grain
RELIEF = "typical_relief"
GUARDS = (SPREAD, GRAIN, RELIEF, *MEANS)  # the light moves these, so they serve the ceiling alone
LEAST_LIMIT = 0.45  # in log ratios of light; white balance may differ by nearly this much
FADING = 0.7  # of the way to grey; a gamma that is applied twice takes a tint 55% of it
FAINT, LEAST_FAINT = 0.35, 0.3  # colour lost where white gum may begin: a share, and a log ratio
LEAST_PATCHINESS = 4.0  # the spread of tint over its grain
EVENER, STEEPER = 2 / 3, 2.0  # white gum is not much evener than mixed, so its ramp is short
GRAINY = 0.5  # of the least grain of any healthy specimen
RAMP = 0.15  # the share of the healthy limit of unmixedness over which the ceiling comes down


def room_of(inputs: Dataset, seen: Dataset) -> Callable[[Tensor], Tensor]:
    """From 1 up where a specimen is as near to mixed as healthy people's were; 0 when far beyond.

    Regression knows nothing beyond its data, and two things look smooth to it that are unmixed:
    broad patches of flat colour, and a side of one pure colour. A camera moves a mixed side's
    colour too, but leaves it its grain. It may also tint white gum as if that were faintly mixed,
    but gives it no marbling beyond its wrinkles. `seen` holds the variants of `inputs`.
    """
    least = inputs.classes[0] if len(inputs.classes) > 1 else 0  # that class may be unchewed
    mixed = inputs.features[inputs.truth == inputs.classes[-1]].mean(axis=0)
    spread, grain, relief, means = (
        np.isin(inputs.names, each) * 1.0 for each in (SPREAD, GRAIN, RELIEF, MEANS)
    )
    least_grain = GRAINY * inputs.columns[GRAIN][inputs.truth > least].min()
    # A steep gamma gives one pure colour more grain, but no more for its relief.
    least_ratio = (seen.columns[GRAIN] / seen.columns[RELIEF])[seen.truth > least].min()

    def patchiness(x: Tensor) -> Tensor:
        return (x @ spread) / (x @ grain + 1e-3)

    def distance(x: Tensor) -> Tensor:
        return ((x - mixed) * (x - mixed) @ means).apply("Sqrt")

    def limit(formula: Callable[[Tensor], Tensor], rows: Dataset) -> float:
        return (1 + RAMP) * formula_values(formula, 1, rows)[rows.truth > least].max()

    patchiest = max(limit(patchiness, seen), LEAST_PATCHINESS)
    narrowest = max(LEAST_LIMIT, FADING * float(np.linalg.norm(mixed * means)))
    usual, widest = (max(limit(distance, rows), narrowest) for rows in (inputs, seen))

    healthy = formula_values(patchiness, 1, seen)[seen.truth > least]
    evenest = min(EVENER * np.percentile(healthy, 5), (1 - RAMP / STEEPER) * healthy.min())
    strength = float(np.linalg.norm(mixed * means))
    faintest = max(LEAST_FAINT, FAINT * strength)

    def dyed(x: Tensor) -> Tensor:
        """Over 0 if it has most of mixed gum's colour, or else is marbled."""
        lost = -(x - mixed) @ (mixed * means / max(strength, 1e-9))
        return (-lost / faintest + 1).apply("Max", (patchiness(x) / evenest - 1) * STEEPER)

    def room(x: Tensor) -> Tensor:
        near, within = (-distance(x) / each + 1 for each in (usual, widest))
        grainy = x @ grain / (x @ relief * least_ratio).apply("Max", least_grain) - 1
        by_colour = near.apply("Max", within.apply("Min", grainy)).apply("Min", dyed(x))
        return by_colour.apply("Min", -patchiness(x) / patchiest + 1) / RAMP

    return room
