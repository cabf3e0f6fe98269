"""The model of a bout's edges: logistic regression on a piecewise linear curve of each feature.

A curve is flat past its outer knots, so no single feature can outvote the rest, however unusual a
new person makes it.
"""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from mepat.assays.chewing import rhythm
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_protocol.bundle import Stage

NAMES = (*rhythm.EDGES, "half_cycle", "sawtooth", "softening", "period_apart", "size_variation")
PIECES, PENALTY = 5, 30.0  # of each curve; the factor of half the weights' sum of squares
# Over these ranges of a feature, all curves tilt: slow or uneven chewing has other signs.
GATES = {"period_around": (-0.3, 0.2), "rhythm_around": (0.2, 0.7)}
GATES |= {"rhythm_short": (0.3, 0.8), "level": (-0.8, 0.0), "size_variation": (-1.2, -0.7)}
TILT = 2.0
MOST_STEPS, SETTLED = (
    30,
    1e-3,
)  # Newton's; they stop once one promises less than this of a row's loss
_COLUMNS = [rhythm.NAMES.index(name) for name in NAMES]


@dataclass(frozen=True)
class Curves:
    """`knots` are (PIECES + 1) × features; `weights` are of the pieces, tilts and a constant."""

    knots: np.ndarray
    weights: np.ndarray

    @classmethod
    def flat(cls, features: np.ndarray) -> "Curves":
        """No curve yet, and knots at the quantiles of `features` (frames × rhythm.NAMES)."""
        shares = np.linspace(0.02, 0.98, PIECES + 1)
        knots = np.quantile(features[:, _COLUMNS].astype(float), shares, axis=0)
        knots += 1e-3 * np.arange(PIECES + 1)[:, None]  # no piece is empty
        return cls(knots, np.zeros((PIECES + len(GATES)) * len(_COLUMNS) + 1))

    def fitted(self, features: np.ndarray, targets: np.ndarray) -> "Curves":
        """The curves of least penalised log loss, by Newton's method from these.

        scikit-learn's solver takes ten times as long: it works out the Hessian on every row,
        where those that are already sure add next to nothing.
        """
        terms, weights = self._terms(features[:, _COLUMNS]), self.weights
        ridge = np.append(np.full(len(weights) - 1, PENALTY), 1e-3)

        def logits_and_loss(weights: np.ndarray) -> tuple[np.ndarray, float]:
            logits = terms @ weights.astype(np.float32)
            losses = np.logaddexp(0, np.where(targets, -logits, logits))
            return logits, float(losses.sum(dtype=float) + ridge @ weights**2 / 2)

        logits, loss = logits_and_loss(weights)
        for _ in range(MOST_STEPS):
            chance = (1 + np.tanh(logits / 2)) / 2
            gradient = (chance - targets) @ terms + ridge * weights
            curvature = chance * (1 - chance)
            unsure = terms[curvature > 0.01] * np.sqrt(curvature[curvature > 0.01])[:, None]
            step, before = np.linalg.solve(unsure.T @ unsure + np.diag(ridge), gradient), loss
            promised = gradient @ step / 2
            for _ in range(MOST_STEPS):
                logits, loss = logits_and_loss(weights - step)
                if loss <= before:
                    break
                step /= 2
            weights = weights - step
            if promised < SETTLED * len(targets):
                break
        return replace(self, weights=weights)

    def stage(self) -> Stage:
        """The stage that scores `edges`, from 0 to 1."""
        of_pieces, of_tilts = np.split(self.weights[:-1].reshape(-1, len(_COLUMNS)), [PIECES])
        # A curve is a sum of max(x, knot), each times the change of slope at its knot.
        bends = np.diff(of_pieces / np.diff(self.knots, axis=0), axis=0, prepend=0, append=0)

        def formula(inputs: Tensor) -> Tensor:
            pairs = zip(self.knots, bends, strict=True)
            terms = [inputs.apply("Max", knot) @ bend for knot, bend in pairs]
            tilted = (_gates(inputs) * (_slopes(inputs, self.knots) @ of_tilts.T)) @ np.ones(
                len(GATES)
            )
            constant = self.weights[-1] - (self.knots * bends).sum()
            return (sum(terms, tilted) + constant).apply("Sigmoid")

        return stage("edges", NAMES, ["edges"], formula)

    def _terms(self, inputs: np.ndarray) -> np.ndarray:
        """Frames × what each weight multiplies, in single precision."""
        inputs, knots = np.ascontiguousarray(inputs, np.float32), self.knots.astype(np.float32)
        pieces = [((inputs - low) / (high - low)).clip(0, 1) for low, high in pairwise(knots)]
        slopes = _slopes(inputs, knots)
        tilts = [gate[:, None] * slopes for gate in _gates(inputs).astype(np.float32).T]
        return np.hstack([*pieces, *tilts, np.ones((len(inputs), 1), np.float32)])


def _gates(inputs: Any) -> Any:
    choice = np.eye(len(_COLUMNS))[:, [NAMES.index(name) for name in GATES]]
    shut, opened = np.transpose(list(GATES.values()))
    return ((inputs @ choice - shut) / (opened - shut)).clip(0, 1)


def _slopes(inputs: Any, knots: np.ndarray) -> Any:
    return (((inputs - knots[0]) / (knots[-1] - knots[0])).clip(0, 1) - 0.5) * TILT
