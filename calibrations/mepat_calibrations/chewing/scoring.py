"""Found bouts against true ones: on epochs, and by the count of chews."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mepat.assays.chewing.bouts import covered, mostly_covered
from mepat.assays.chewing.chews import chew_times
from mepat_calibrations.chewing.dataset import Labelled, Model
from mepat_calibrations.validation.folds import by_person, person_codes
from mepat_calibrations.validation.metrics import confusion, confusion_counts, with_intervals
from mepat_calibrations.validation.significance import sign_flip
from mepat_protocol.bundle import Figure, Performance

FINE, PAPERS = 5, 30  # seconds of the epochs that are scored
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
        """Signed and relative."""
        return self.chews / self.true_chews - 1 if self.true_chews > 0 else np.nan


def epoch_counts(
    each: Labelled, found: np.ndarray, seconds: float, offset: float = 0
) -> np.ndarray:
    """Whole epochs from the first sample on, but for those that are mostly no data."""
    edges = np.arange(offset, each.recording.seconds + 1e-6, seconds)
    windows = np.column_stack([edges[:-1], edges[1:]])
    windows = windows[~mostly_covered(each.recording.holes, windows)]
    return confusion_counts(
        mostly_covered(each.bouts, windows), mostly_covered(found, windows), 2, 2
    )


def true_chews(each: Labelled) -> np.ndarray:
    """Each bout's coded chews, less the share of it that has no data."""
    lengths = np.maximum(each.bouts[:, 1] - each.bouts[:, 0], 1e-9)
    return each.chews * (1 - covered(each.recording.holes, each.bouts) / lengths)


def scored(each: Labelled, model: Model) -> Scored:
    recording = each.recording
    found = recording.bouts(each.scores(model.classifier), model.classifier.decision)
    chews = sum(map(len, chew_times(recording.values, recording.rate, found, model.counter)))
    return _answer(each, found, chews)


def _answer(each: Labelled, found: np.ndarray, chews: float) -> Scored:
    errors = [_nearest(each.bouts[:, side], found[:, side]) for side in (0, 1)]
    return Scored(
        epoch_counts(each, found, FINE),
        epoch_counts(each, found, PAPERS),
        chews,
        float(true_chews(each).sum()),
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
    fine, coarse = (
        np.sum([each.fine for each in answers], 0),
        np.sum([each.coarse for each in answers], 0),
    )
    errors = np.array([each.count_error for each in answers])
    errors = errors[np.isfinite(errors)]
    edges = np.concatenate([each.edge_errors for each in answers])
    specificity, sensitivity = recalls(fine)
    return {
        "balanced_accuracy": (specificity + sensitivity) / 2,
        "f1": 2 * fine[1, 1] / (fine[1].sum() + fine[:, 1].sum() or np.nan),
        "sensitivity": sensitivity,
        "specificity": specificity,
        "count_error": np.abs(errors).mean() if len(errors) else None,
        "count_bias": errors.mean() if len(errors) else None,
        "edge_error_seconds": np.median(edges) if len(edges) else None,
        "balanced_accuracy_30s": recalls(coarse).mean(),
        "paper_accuracy_30s": float(
            paper_accuracy(coarse[1, 1], coarse[:, 1].sum(), coarse[1].sum())
        )
        if coarse[1].any()
        else None,
    }


def figures(answers: Sequence[Scored], people: Sequence[str], seed: int) -> dict[str, Figure]:
    return with_intervals(lambda rows: statistics([answers[row] for row in rows]), people, seed)


def constant_answers(recordings: Sequence[Labelled], people: Sequence[str]) -> list[Scored]:
    """For each recording, the others' commoner class throughout, and their chews a second."""
    truths = [_answer(each, each.bouts, 0) for each in recordings]
    answers = {}
    for others, held_out in by_person(people):
        known = [truths[row] for row in (others if len(others) else held_out)]
        resting, chewing = np.sum([each.fine.sum(1) for each in known], 0)
        counted = [each for each in known if np.isfinite(each.true_chews)]
        pace = sum(each.true_chews for each in counted) / (
            sum(each.seconds for each in counted) or np.nan
        )
        for row in held_out:
            whole = np.array([[0, recordings[row].recording.seconds]])[: int(chewing > resting)]
            answers[row] = _answer(recordings[row], whole, pace * truths[row].seconds)
    return [answers[row] for row in range(len(recordings))]


def performance(
    scheme: str,
    recordings: Sequence[Labelled],
    answers: Sequence[Scored],
    people: Sequence[str],
    seed: int,
) -> Performance:
    """The proof compares each person's balanced error on 5 s epochs with the constant's."""
    constants, codes = constant_answers(recordings, people), person_codes(people)
    everyone = np.arange(codes.max() + 1)

    def losses(each: Sequence[Scored]) -> list[float]:
        fine = np.array([answer.fine for answer in each])
        return [1 - np.nanmean(recalls(fine[codes == code].sum(0))) for code in everyone]

    counts = np.sum([answer.fine for answer in answers], 0)
    return Performance(
        scheme,
        {
            "people": len(everyone),
            "recordings": len(recordings),
            "epochs": int(counts.sum()),
            "bouts": sum(len(each.bouts) for each in recordings),
        },
        figures(answers, people, seed),
        {"best_constant": figures(constants, people, seed)},
        sign_flip(losses(answers), losses(constants), everyone),
        confusion(counts, CLASSES, CLASSES),
    )
