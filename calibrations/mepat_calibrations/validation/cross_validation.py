"""The one place where a model is fitted on some people and answers for others."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from mepat.core.models import score
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold, Indices
from mepat_calibrations.validation.work import Work

Model = TypeVar("Model")


@dataclass(frozen=True)
class CrossValidation(Generic[Model]):
    """Each fold's model, and its answers for the rows that it never saw."""

    folds: Sequence[Fold]
    models: Sequence[Model]
    fold_answers: Sequence[Any]
    refitted: Sequence[Model]  # the model of all rows, if it was asked for

    @property
    def rows(self) -> Indices:
        """The rows that were held out, rising: all of them, unless the folds leave some out."""
        return np.sort(self._fold_rows)

    @property
    def answers(self) -> Any:
        """The answers in the order of `rows`: an array or a dict of arrays, as `predict` gave."""
        order, parts = np.argsort(self._fold_rows), self.fold_answers
        if isinstance(parts[0], Mapping):
            return {key: np.concatenate([each[key] for each in parts])[order] for key in parts[0]}
        return np.concatenate(parts)[order]

    @property
    def final(self) -> Model:
        """The model of all rows, for the bundle. It gave none of the answers."""
        return self.refitted[0]

    @property
    def _fold_rows(self) -> Indices:
        return np.concatenate([held_out for _, held_out in self.folds])


def exported_scores(model: Any, rows: Dataset) -> Mapping[str, Any]:
    """The outputs of the model's ONNX `stages` by name, as the runtime computes them."""
    return score(model.stages, rows.columns)


def cross_validate(
    fit: Callable[[Dataset], Model],
    dataset: Dataset,
    folds: Sequence[Fold],
    predict: Callable[[Model, Dataset], Any] = exported_scores,
    *,
    refit: bool = False,
    work: Work | None = None,
    heavy: bool = False,
) -> CrossValidation[Model]:
    """In each fold, `predict(fit(training rows), held-out rows)`. `refit` also fits on all rows.

    `fit` is handed its training rows alone, so bind nothing else of the study into it. It may
    call this again, to choose among settings. Figures that a bundle reports take a `predict` that
    builds on `exported_scores`, so that they are those of the file.

    With `work` the folds run in parallel where that is quicker (at once if `heavy`), and `fit`,
    `predict` and the models must pickle: use a module's own functions, or partials of them.
    """
    for training, held_out in folds:
        if not set(dataset.groups[training].tolist()).isdisjoint(dataset.groups[held_out].tolist()):
            raise ValueError("A fold would fit on a group that it also holds out.")
    everything = np.arange(len(dataset))
    tasks = [*folds, (everything, everything[:0])] if refit else folds
    if work:
        done = work.each_fit(_fit_and_predict, tasks, fit, dataset, predict, heavy=heavy)
    else:
        done = [_fit_and_predict(task, fit, dataset, predict) for task in tasks]
    models, answers = zip(*done, strict=True)
    count = len(folds)
    return CrossValidation(folds, models[:count], answers[:count], models[count:])


def _fit_and_predict(fold: Fold, fit: Any, dataset: Dataset, predict: Any) -> tuple[Any, Any]:
    training, held_out = fold
    model = fit(dataset.take(training))
    return model, predict(model, dataset.take(held_out)) if len(held_out) else None
