"""Standardising features by the mean and standard deviation of the training rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Scaling:
    """Called on an array, or on a Tensor for export, it gives (values − mean) / sd."""

    mean: NDArray[Any]
    sd: NDArray[Any]

    @classmethod
    def fit(cls, training: NDArray[Any], least_sd: ArrayLike = 0, axis: int = 0) -> "Scaling":
        """Over the rows, which run along `axis`. A feature that never varies is only centred."""
        mean = training.mean(axis, keepdims=axis != 0)
        sd = np.maximum(training.std(axis, keepdims=axis != 0), least_sd)
        return cls(mean, np.where(sd > 1e-12 + 1e-9 * np.abs(mean), sd, 1))

    def __call__(self, values: Any) -> Any:
        return (values - self.mean) / self.sd
