"""The model of a movement's character: the mean logit of a few small perceptrons.

Telling chewing from gait takes far more generated people than a calibration has time for. So the
networks come trained on those (see pretrain.py), and a study moves them on from there. They are
trained side by side with Adam (Kingma and Ba, 2015), for a set number of steps.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from mepat.assays.chewing import rhythm
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.validation.scaling import Scaling
from mepat_protocol.bundle import Stage

NAMES = rhythm.CHARACTER + rhythm.ADDED
NETWORKS, HIDDEN = 4, 24
BATCH, DECAY = 256, 3e-5
BLUR = 0.17  # noise on the features, in their SD: nobody is quite like a generated person
PRETRAINED = Path(__file__).with_name("pretrained.json")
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

    @classmethod
    def pretrained(cls) -> "Perceptrons":
        """The networks that come with mepat, trained on generated signals alone."""
        stored = json.loads(PRETRAINED.read_text(encoding="utf-8"))
        if tuple(stored.pop("features")) != NAMES:
            raise ValueError("The features have changed: run pretrain.py again.")
        low, high, mean, sd, hidden, output = map(np.array, stored.values())
        return cls(low, high, Scaling(mean, sd), hidden, output)

    def as_json(self) -> str:
        """What `pretrained` reads, to five decimals."""
        arrays = {"low": self.low, "high": self.high, "mean": self.scaling.mean}
        arrays |= {"sd": self.scaling.sd, "hidden": self.hidden, "output": self.output}
        stored = {"features": NAMES} | {k: each.round(5).tolist() for k, each in arrays.items()}
        return json.dumps(stored).replace("], ", "],\n") + "\n"

    def trained(
        self, sources: Sequence[Source], steps: int, first_rate: float, rng: np.random.Generator
    ) -> "Perceptrons":
        """These networks after `steps` more batches, at a learning rate that falls to 0.

        A target is the chance that its frame is chewing.
        """
        inputs, targets, batches = self._batches(sources, steps, rng)
        weights = np.append(self.hidden, self.output).astype(np.float32)
        hidden = weights[: self.hidden.size].reshape(self.hidden.shape)  # views of `weights`
        output = weights[self.hidden.size :].reshape(self.output.shape)
        mean, square, connected = np.zeros_like(weights), np.zeros_like(weights), _connected()
        blur = BLUR * rng.standard_normal((BATCH + batches.shape[1], inputs.shape[1]), np.float32)
        blur[:, -1] = 0
        for step, rows in enumerate(batches, 1):
            batch = inputs[rows] + blur[step % BATCH :][: len(rows)]
            units = np.tanh(batch @ hidden)
            chance = (1 + np.tanh((units @ output[:-1] + output[-1]) / 2)) / 2
            error = (chance - targets[rows]) / len(rows)
            of_hidden = batch.T @ (error @ output[:-1].T * (1 - units * units))
            of_output = np.vstack([units.T @ error, error.sum(axis=0)]) * connected
            gradient = np.append(of_hidden, of_output) + DECAY * weights
            mean += (gradient - mean) * (0.1 / (1 - 0.9**step))
            square += (gradient * gradient - square) * (0.01 / (1 - 0.99**step))
            rate = first_rate * min(step / 20, 1 - step / steps)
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
