"""Found bouts against true ones: on epochs, and by the count of chews."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mepat.assays.chewing.bouts import mostly_covered
from mepat.assays.chewing.chews import chew_times
from mepat_calibrations.chewing.dataset import Labelled, Model
from mepat_calibrations.validation.baselines import baseline_answers
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.metrics import confusion, confusion_counts, with_intervals
from mepat_calibrations.validation.significance import sign_flip
from mepat_protocol.bundle import Figure, Performance, Step

FINE, COARSE = 5, 30  # seconds of the epochs that are scored
CLASSES = ("not chewing", "chewing")


@dataclass(frozen=True)
class Scored:
    """One recording's answer. The matrices count epochs by truth (row) and answer (column)."""

    fine: np.ndarray
    coarse: np.ndarray
    chews: float
    true_chews: float  # NaN unless every bout was counted
    seconds: float
    edge_errors: np.ndarray  # from each true start and end to the nearest found one

    @property
    def count_error(self) -> float:
        """Counted over coded chews, less 1; NaN if none were coded."""
        return self.chews / self.true_chews - 1 if self.true_chews > 0 else np.nan


def epoch_counts(
    each: Labelled, found: np.ndarray, seconds: float, offset: float = 0
) -> np.ndarray:
    """The confusion matrix of whole epochs from `offset` on, but for those mostly of no data."""
    edges = np.arange(offset, each.recording.seconds + 1e-6, seconds)
    windows = np.column_stack([edges[:-1], edges[1:]])
    windows = windows[~mostly_covered(each.recording.holes, windows)]
    return confusion_counts(
        mostly_covered(each.bouts, windows), mostly_covered(found, windows), 2, 2
    )


def score_each(model: Model, study: Dataset) -> list[Scored]:
    """The exported model's bouts and chews in each recording, against the coded ones."""
    answers = []
    for each in study.details["recording"]:
        found = each.recording.bouts(each.scores(model.classifier), model.classifier.decision)
        answers.append(_answer(each, found, count_chews(each, found, model.counter)))
    return answers


def count_chews(each: Labelled, bouts: np.ndarray, counter: Step) -> int:
    """How many chews `counter` finds in these bouts (rows of start and end, in seconds)."""
    return sum(map(len, chew_times(each.recording.values, each.recording.rate, bouts, counter)))


def _answer(each: Labelled, found: np.ndarray, chews: float) -> Scored:
    errors = [_nearest(each.bouts[:, side], found[:, side]) for side in (0, 1)]
    return Scored(
        epoch_counts(each, found, FINE),
        epoch_counts(each, found, COARSE),
        chews,
        each.true_chews,
        each.recording.seconds - float(np.diff(each.recording.holes).sum()),
        np.concatenate(errors),
    )


def _nearest(times: np.ndarray, others: np.ndarray) -> np.ndarray:
    others = np.concatenate([[-np.inf], others, [np.inf]])
    after = np.searchsorted(others, times)
    return np.minimum(others[after] - times, times - others[after - 1])


def recalls(counts: np.ndarray) -> np.ndarray:
    """Specificity and sensitivity; NaN for a class that does not occur."""
    return np.diag(counts) / np.where(counts.sum(1), counts.sum(1), np.nan)


def paper_accuracy(hits: np.ndarray, said: np.ndarray, true: np.ndarray) -> np.ndarray:
    """Equation 5, (precision + recall) / 2, from counts of chewing epochs. 0 / 0 is 0."""
    return (hits / np.maximum(said, 1) + hits / np.maximum(true, 1)) / 2


def statistics(answers: Sequence[Scored]) -> dict[str, float | None]:
    """The figures of these recordings together, by name; None where one is undefined."""
    fine = np.sum([each.fine for each in answers], 0)
    coarse = np.sum([each.coarse for each in answers], 0)
    errors = np.array([each.count_error for each in answers])
    errors = errors[np.isfinite(errors)]
    edges = np.concatenate([each.edge_errors for each in answers])
    specificity, sensitivity = recalls(fine)
    as_paper = paper_accuracy(coarse[1, 1], coarse[:, 1].sum(), coarse[1].sum())
    return {
        "balanced_accuracy": (specificity + sensitivity) / 2,
        "f1": 2 * fine[1, 1] / (fine[1].sum() + fine[:, 1].sum() or np.nan),
        "sensitivity": sensitivity,
        "specificity": specificity,
        "count_error": np.abs(errors).mean() if len(errors) else None,
        "count_bias": errors.mean() if len(errors) else None,
        "edge_error_seconds": np.median(edges) if len(edges) else None,
        "balanced_accuracy_30s": recalls(coarse).mean(),
        "paper_accuracy_30s": float(as_paper) if coarse[1].any() else None,
    }


def figures(study: Dataset, answers: Sequence[Scored], seed: int) -> dict[str, Figure]:
    """`statistics` of the study's answers, each with its 95% interval."""
    return with_intervals(lambda rows: statistics([answers[i] for i in rows]), study.people, seed)


def _best_constant(training: Dataset, new: Dataset) -> np.ndarray:
    """The training recordings' commoner class throughout, and their chews a second."""
    resting, chewing = np.sum([each.fine.sum(1) for each in training.details["coded"]], 0)
    counted = training.take(np.isfinite(training.truth))
    rate = counted.truth.sum() / (sum(each.seconds for each in counted.details["coded"]) or np.nan)
    answers = []
    for each, coded in zip(new.details["recording"], new.details["coded"], strict=True):
        whole = np.array([[0, each.recording.seconds]])[: int(chewing > resting)]
        answers.append(_answer(each, whole, rate * coded.seconds))
    return np.array(answers)


def performance(
    scheme: str, study: Dataset, answers: Sequence[Scored], seed: int, **others: dict[str, Figure]
) -> Performance:
    """The figures, beside the best constant's and those of `others`, the further baselines.

    The test of significance compares each person's balanced error on 5 s epochs.
    """
    recordings, everyone = study.details["recording"], np.unique(study.people)
    coded = np.array([_answer(each, each.bouts, 0) for each in recordings])
    known = replace(study, details={**study.details, "coded": coded})
    constants = list(baseline_answers(_best_constant, known, study.folds()))

    def losses(each: Sequence[Scored]) -> list[float]:
        fine = np.array([answer.fine for answer in each])
        return [1 - np.nanmean(recalls(fine[study.people == code].sum(0))) for code in everyone]

    epochs = np.sum([answer.fine for answer in answers], 0)
    counts = {"people": len(everyone), "recordings": len(study), "epochs": int(epochs.sum())}
    return Performance(
        scheme,
        counts | {"bouts": sum(len(each.bouts) for each in recordings)},
        figures(study, answers, seed),
        {"best_constant": figures(study, constants, seed), **others},
        sign_flip(losses(answers), losses(constants), everyone),
        confusion(epochs, CLASSES, CLASSES),
    )
