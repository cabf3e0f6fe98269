"""Many small perceptrons with one hidden layer, trained side by side as stacked arrays.

Each has tanh hidden units and one logistic output, and minimises cross-entropy by resilient
back-propagation (iRprop−) on its whole training set.

The papers' gum and swallow methods fit thousands of tiny networks, on which scikit-learn's
MLPClassifier takes 6 and 25 times the CPU time (tests/benchmarks/perceptrons.py). For a few large
networks it is as quick, so use it there.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat_calibrations.export.formulas import Tensor

Stack = NDArray[Any]  # the first axis runs over the networks

FIRST_STEP, LARGEST_STEP, GROW, SHRINK = 0.02, 1.0, 1.2, 0.5


@dataclass(frozen=True)
class Networks:
    """The trained weights of networks of one shape."""

    hidden_weights: Stack  # networks × features × hidden
    hidden_biases: Stack  # networks × 1 × hidden
    output_weights: Stack  # networks × hidden × 1
    output_biases: Stack  # networks × 1 × 1

    def logits(self, inputs: Stack) -> Stack:
        """networks × rows, for inputs of networks × rows × features (or rows × features)."""
        return self._forward(inputs)[1]

    def formula(self, index: int, inputs: Tensor) -> Tensor:
        """The logit of one network, for export."""
        hidden = (inputs @ self.hidden_weights[index] + self.hidden_biases[index]).apply("Tanh")
        return hidden @ self.output_weights[index] + self.output_biases[index]

    def _forward(self, inputs: Stack) -> tuple[Stack, Stack]:
        hidden = np.tanh(inputs @ self.hidden_weights + self.hidden_biases)
        return hidden, (hidden @ self.output_weights + self.output_biases)[..., 0]

    def _gradients(self, inputs: Stack, targets: Stack) -> list[Stack]:
        hidden, logits = self._forward(inputs)
        error = ((np.tanh(logits / 2) + 1) / 2 - targets)[..., None]
        back = error * self.output_weights.mT * (1 - hidden * hidden)
        return [
            inputs.mT @ back,
            back.sum(1, keepdims=True),
            hidden.mT @ error,
            error.sum(1, keepdims=True),
        ]


def train(
    inputs: Stack,
    targets: Stack,
    hidden: int,
    rng: np.random.Generator,
    *,
    validation: tuple[Stack, Stack] | None = None,
    epochs: int = 200,
    patience: int = 12,
    decay: float = 0.0,
) -> Networks:
    """Train on scaled inputs (networks × rows × features) and targets of 0 or 1 (networks × rows).

    With `validation` (inputs, targets), each network keeps the weights of its least loss there,
    and stops after `patience` epochs without a lesser one. `decay` adds decay·w²/2 to the loss.
    """
    count, _, features = inputs.shape
    inputs, targets = inputs.astype(np.float32), targets.astype(np.float32)
    shapes = [(features, hidden), (1, hidden), (hidden, 1), (1, 1)]
    scales = [features**-0.5, 0.1, hidden**-0.5, 0.1]
    weights = [
        rng.normal(0, scale, (count, *shape)).astype(np.float32)
        for shape, scale in zip(shapes, scales, strict=True)
    ]
    steps = [np.full_like(each, FIRST_STEP) for each in weights]
    signs = [np.zeros_like(each) for each in weights]
    networks = Networks(*weights)
    best = [each.copy() for each in weights]
    least, waited = np.full(count, np.inf), np.zeros(count)
    if validation:
        validation = validation[0].astype(np.float32), validation[1].astype(np.float32)
    for _ in range(epochs):
        gradients = networks._gradients(inputs, targets)
        for weight, gradient, step, last in zip(weights, gradients, steps, signs, strict=True):
            _rprop(weight, np.sign(gradient + decay * weight), step, last)
        if validation:
            logits = networks.logits(validation[0])
            loss = (np.logaddexp(0, logits) - validation[1] * logits).mean(1)
            better = (loss < least) & (waited < patience)
            least[better], waited = loss[better], np.where(better, 0, waited + 1)
            for kept, weight in zip(best, weights, strict=True):
                kept[better] = weight[better]
            if waited.min() >= patience:
                break
    return Networks(*best) if validation else networks


def _rprop(weight: Stack, sign: Stack, step: Stack, last: Stack) -> None:
    """One update in place: a step grows while its gradient keeps its sign, and rests at a turn."""
    agreement = sign * last
    step *= 1 + agreement * (GROW - SHRINK) / 2 + agreement * agreement * ((GROW + SHRINK) / 2 - 1)
    np.clip(step, 1e-6, LARGEST_STEP, out=step)
    np.multiply(sign, agreement >= 0, out=last)
    weight -= last * step
