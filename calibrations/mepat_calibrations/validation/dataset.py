"""A study's measured rows, in the one form that every method is fitted on and scored by."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mepat_calibrations.validation.folds import Fold, Indices, by_person, person_codes


@dataclass(frozen=True)
class Dataset:
    """One row for each specimen, frame, clip or meal. Every array runs over the rows."""

    names: tuple[str, ...]  # of the features
    features: NDArray[Any]  # rows × names
    truth: NDArray[Any]  # what a model should answer
    people: Indices
    groups: Indices  # rows of one group are held out together
    details: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # such as each row's day

    @classmethod
    def of(
        cls,
        names: Sequence[str],
        features: ArrayLike,
        truth: ArrayLike,
        people: ArrayLike,
        **details: Any,
    ) -> "Dataset":
        """Rows in which each person is one group. People's names become numbers."""
        codes = person_codes(people)
        arrays = {name: np.asarray(values) for name, values in details.items()}
        return cls(tuple(names), np.asarray(features), np.asarray(truth), codes, codes, arrays)

    def __len__(self) -> int:
        return len(self.truth)

    def take(self, rows: NDArray[Any]) -> "Dataset":
        """These rows alone, by their indices or by a mask."""
        arrays = (self.features, self.truth, self.people, self.groups)
        details = {name: values[rows] for name, values in self.details.items()}
        features, truth, people, groups = (values[rows] for values in arrays)
        return Dataset(self.names, features, truth, people, groups, details)

    def select(self, names: Sequence[str]) -> "Dataset":
        """These features alone, in this order."""
        columns = [self.names.index(name) for name in names]
        return replace(self, names=tuple(names), features=self.features[:, columns])

    def grouped(self, groups: ArrayLike) -> "Dataset":
        """With other groups, such as people who share a wafer, or one person's single clips."""
        return replace(self, groups=person_codes(groups))

    def folds(self, count: int | None = None, seed: int = 0) -> list[Fold]:
        """The groups dealt at random into `count` folds; with None, or few groups, one each."""
        return by_person(self.groups, count, seed)

    @property
    def columns(self) -> dict[str, NDArray[Any]]:
        """Each feature's values, by its name."""
        return dict(zip(self.names, self.features.T, strict=True))

    @property
    def classes(self) -> NDArray[Any]:
        """The different true values, rising."""
        return np.unique(self.truth)

    @property
    def people_count(self) -> int:
        """How many different people the rows are of."""
        return len(np.unique(self.people))
