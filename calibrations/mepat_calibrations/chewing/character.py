"""The model of a movement's character: the mean logit of a few small perceptrons.

They are trained side by side with Adam (Kingma and Ba, 2015), for a set number of steps. So a fit
takes the same time whatever the study's size, and can go on from an earlier one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mepat.assays.chewing import rhythm
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.validation.scaling import Scaling
from mepat_protocol.bundle import Stage

NAMES = rhythm.CHARACTER + rhythm.ADDED
NETWORKS, HIDDEN = 3, 16
BATCH, LEARNING_RATE, DECAY = 256, 0.02, 3e-4
# Noise on the scaled features keeps a network from learning each generated person by heart.
BLUR, BLUR_ROWS = 0.25, 1000
_COLUMNS = [rhythm.NAMES.index(name) for name in NAMES]

Source = tuple[np.ndarray, np.ndarray, float]  # frames × rhythm.NAMES; targets; share of a batch


@dataclass(frozen=True)
class Perceptrons:
    """Features are held from `low` to `high` and scaled. Each layer's last row is its bias."""

    low: np.ndarray
    high: np.ndarray
    scaling: Scaling
    hidden: np.ndarray  # (features + 1) × (NETWORKS · HIDDEN)
    output: np.ndarray  # (NETWORKS · HIDDEN + 1) × NETWORKS; 0 for another network's units

    @classmethod
    def random(cls, features: np.ndarray, rng: np.random.Generator) -> "Perceptrons":
        """Untrained networks, for the usual range of `features` (frames × rhythm.NAMES)."""
        inputs = features[:, _COLUMNS].astype(float)
        low, high = np.quantile(inputs, [0.002, 0.998], axis=0)
        hidden = rng.normal(0, len(NAMES) ** -0.5, (len(NAMES) + 1, NETWORKS * HIDDEN))
        output = _connected() * rng.normal(0, HIDDEN**-0.5, _connected().shape)
        return cls(low, high, Scaling.fit(inputs.clip(low, high)), hidden, output)

    def trained(
        self, sources: Sequence[Source], steps: int, rng: np.random.Generator
    ) -> "Perceptrons":
        """These networks after `steps` more batches, at a learning rate that falls to 0."""
        inputs, targets, batches = self._batches(sources, steps, rng)
        weights = np.append(self.hidden, self.output).astype(np.float32)
        hidden = weights[: self.hidden.size].reshape(self.hidden.shape)  # views of `weights`
        output = weights[self.hidden.size :].reshape(self.output.shape)
        mean, square, connected = np.zeros_like(weights), np.zeros_like(weights), _connected()
        blur = rng.normal(0, BLUR, (BLUR_ROWS + batches.shape[1], len(hidden))).astype(np.float32)
        blur[:, -1] = 0
        for step, rows in enumerate(batches, 1):
            batch = inputs[rows] + blur[step % BLUR_ROWS :][: len(rows)]
            units = np.tanh(batch @ hidden)
            chance = (1 + np.tanh((units @ output[:-1] + output[-1]) / 2)) / 2
            error = (chance - targets[rows]) / len(rows)
            of_hidden = batch.T @ (error @ output[:-1].T * (1 - units * units))
            of_output = np.vstack([units.T @ error, error.sum(axis=0)]) * connected
            gradient = np.append(of_hidden, of_output) + DECAY * weights
            mean += (gradient - mean) * (0.1 / (1 - 0.9**step))
            square += (gradient * gradient - square) * (0.01 / (1 - 0.99**step))
            rate = LEARNING_RATE * min(step / 20, 1 - step / steps)
            weights -= rate * mean / (np.sqrt(square) + 1e-6)
        return replace(self, hidden=hidden.astype(float), output=output.astype(float))

    def stage(self) -> Stage:
        """The stage that scores `character`, from 0 to 1."""
        output = self.output.mean(axis=1)

        def formula(inputs: Tensor) -> Tensor:
            scaled = self.scaling(inputs.clip(self.low, self.high))
            units = (scaled @ self.hidden[:-1] + self.hidden[-1]).apply("Tanh")
            return (units @ output[:-1] + output[-1]).apply("Sigmoid")

        return stage("character", NAMES, ["character"], formula)

    def _batches(
        self, sources: Sequence[Source], steps: int, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """All scaled inputs with a column of 1, their targets, and each step's rows of them."""
        features, targets, rows, first = [], [], [], 0
        for own_features, own_targets, share in sources:
            if count := len(own_targets):
                features.append(own_features[:, _COLUMNS])
                targets.append(own_targets[:, None])
                rows.append(first + rng.integers(count, size=(steps, round(share * BATCH))))
                first += count
        inputs = np.ones((first, len(NAMES) + 1), np.float32)
        inputs[:, :-1] = self.scaling(np.vstack(features).clip(self.low, self.high))
        return inputs, np.vstack(targets).astype(np.float32), np.hstack(rows)


def _connected() -> np.ndarray:
    """Which hidden units, and last the bias, feed each network's output."""
    own = np.repeat(np.eye(NETWORKS), HIDDEN, axis=0)
    return np.vstack([own, np.ones(NETWORKS)]).astype(np.float32)
