"""Forward selection: add the feature that lowers a loss most, until none lowers it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

# (the features chosen so far, the candidates) -> the loss with each candidate added in turn.
# All candidates come in one call, so that a model can share the work among them.
Losses = Callable[[Sequence[int], Sequence[int]], ArrayLike]


@dataclass(frozen=True)
class Selection:
    """The features in the order of their choice, and the loss after each."""

    features: tuple[int, ...]
    losses: tuple[float, ...]


def forward_select(
    losses: Losses, candidates: Iterable[int], *, most: int | None = None, gain: float = 1e-9
) -> Selection:
    """Choose up to `most` of `candidates`, while each lowers the loss by more than `gain`.

    The first is always taken. A candidate whose loss is not finite is passed over. Losses
    within 1e-12 of the lowest tie, and the earlier candidate wins, so rounding decides nothing.
    To maximise a score, return its negative. Call this inside the validation fold: the losses
    that it returns were chosen for being low, and are optimistic.
    """
    left = list(candidates)
    chosen: list[int] = []
    path: list[float] = []
    while left and (most is None or len(chosen) < most):
        tried = np.asarray(losses(tuple(chosen), tuple(left)), float)
        tried = np.where(np.isfinite(tried), tried, np.inf)
        best = int(np.argmax(tried <= tried.min() + 1e-12))
        if not tried[best] < (path[-1] - gain if path else np.inf):
            break
        chosen.append(left.pop(best))
        path.append(float(tried[best]))
    return Selection(tuple(chosen), tuple(path))
