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
from mepat_protocol.bundle import Figure, Performance, Significance, Step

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
    def has_eating(self) -> bool:
        """Whether any bout was coded."""
        return len(self.edge_errors) > 0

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


def statistics(answers: Sequence[Scored], people: Sequence[int] = ()) -> dict[str, float | None]:
    """The figures of these recordings together, by name; None where one is undefined.

    Recordings with no eating give the false chews an hour. They stay out of the other figures,
    which hours of easy rest would flatter. `people` tells whose each recording is.
    """
    idle = [each for each in answers if not each.has_eating]
    hours = sum(each.seconds for each in idle) / 3600
    false_chews = {"false_chews_per_hour": sum(e.chews for e in idle) / hours if idle else None}
    whose = np.array(people if len(people) else range(len(answers)))
    whose = whose[[each.has_eating for each in answers]]
    answers = [each for each in answers if each.has_eating]
    if not answers:
        return false_chews
    own = np.zeros((whose.max() + 1, 2, 2))
    np.add.at(own, whose, [each.coarse for each in answers])
    own = own[own[:, 1].any(axis=1)]
    by_person = paper_accuracy(own[:, 1, 1], own[:, :, 1].sum(1), own[:, 1].sum(1))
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
        "paper_accuracy_30s_by_person": by_person.mean() if len(own) else None,
        **false_chews,
    }


def figures(study: Dataset, answers: Sequence[Scored], seed: int) -> dict[str, Figure]:
    """`statistics` of the study's answers, each with its 95% interval."""
    codes = np.unique(study.people, return_inverse=True)[1]

    def of_rows(rows: np.ndarray) -> dict[str, float | None]:
        # A person who is drawn again counts again: each time, their first row comes first.
        firsts = np.unique(codes, return_index=True)[1]
        draws = np.cumsum(np.isin(rows, firsts))
        whose = codes[rows] if len(np.unique(rows)) == len(rows) else draws
        return statistics([answers[row] for row in rows], whose.tolist())

    return with_intervals(of_rows, study.people, seed)


def _best_constant(training: Dataset, new: Dataset) -> np.ndarray:
    """The training recordings' commoner class throughout, and their chews a second."""
    training = training.take(np.array([each.has_eating for each in training.details["coded"]]))
    resting, chewing = sum((each.fine.sum(1) for each in training.details["coded"]), np.zeros(2))
    counted = training.take(np.isfinite(training.truth))
    rate = counted.truth.sum() / (sum(each.seconds for each in counted.details["coded"]) or np.nan)
    answers = []
    for each, coded in zip(new.details["recording"], new.details["coded"], strict=True):
        whole = np.array([[0, each.recording.seconds]])[: int(chewing > resting)]
        answers.append(_answer(each, whole, rate * coded.seconds))
    return np.array(answers)


def proof(
    answers: Sequence[Scored], constants: Sequence[Scored], people: np.ndarray
) -> Significance:
    """Whether both the bouts and the count beat the constant's, on the people who ate.

    A person's losses are their balanced error on 5 s epochs, and their mean error of the count.
    Both tests must pass, so the larger p-value holds for the two (an intersection-union test).
    """
    eating = np.array([each.has_eating for each in answers])
    if not eating.any():
        return Significance(1.0, "No recording holds chewing, so nothing can be proven.")
    eaters = np.unique(people[eating])

    def epoch_losses(scored: Sequence[Scored]) -> list[float]:
        fine = np.array([each.fine for each in scored])
        return [1 - np.nanmean(recalls(fine[eating & (people == p)].sum(0))) for p in eaters]

    bouts = sign_flip(epoch_losses(answers), epoch_losses(constants), eaters)
    errors = np.abs([[each.count_error for each in scored] for scored in (answers, constants)])
    counted = np.isfinite(errors).all(axis=0)
    if not counted.any():
        untested = "The count of chews is untested: it takes annotations with a 'chews' column."
        return Significance(bouts.p, f"Finding the bouts: {bouts.statement} {untested}")
    count = sign_flip(errors[0, counted], errors[1, counted], people[counted])
    statement = f"Finding the bouts: {bouts.statement} Counting the chews: {count.statement}"
    return Significance(max(bouts.p, count.p), statement)


def performance(
    scheme: str, study: Dataset, answers: Sequence[Scored], seed: int, **others: dict[str, Figure]
) -> Performance:
    """The figures, beside the best constant's and those of `others`, the further baselines."""
    recordings, everyone = study.details["recording"], np.unique(study.people)
    coded = np.array([_answer(each, each.bouts, 0) for each in recordings])
    known = replace(study, details={**study.details, "coded": coded})
    constants = list(baseline_answers(_best_constant, known, study.folds()))
    epochs = sum((each.fine for each in answers if each.has_eating), np.zeros((2, 2), int))
    counts = {"people": len(everyone), "recordings": len(study), "epochs": int(epochs.sum())}
    if idle := [each.seconds for each in answers if not each.has_eating]:
        counts |= {
            "recordings_without_eating": len(idle),
            "minutes_without_eating": round(sum(idle) / 60),
        }
    return Performance(
        scheme,
        counts | {"bouts": sum(len(each.bouts) for each in recordings)},
        figures(study, answers, seed),
        {"best_constant": figures(study, constants, seed), **others},
        proof(answers, constants, study.people),
        confusion(epochs, CLASSES, CLASSES),
    )
