"""Held-out answers, the figures made of them, and the rate of false labels."""

from collections.abc import Callable, Mapping

import numpy as np

from mepat.assays.swallow.vocabulary import UNCERTAIN
from mepat_calibrations.swallow.dataset import FOLDS, Clips
from mepat_calibrations.swallow.fitted import OWN, Fitted
from mepat_calibrations.validation import metrics as figures
from mepat_calibrations.validation import significance as proof
from mepat_calibrations.validation.folds import Fold, Indices, by_person
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Figure, Performance
from mepat_protocol.errors import Refusal

FEWEST_CLIPS = 3  # of each label, to fit on
MOST_PEOPLE_LEFT_OUT_SINGLY = 20

Method = Callable[[Clips, int], Fitted]
Answers = Mapping[str, np.ndarray]  # by rule: each clip's label, or -1 for uncertain


def plan(clips: Clips) -> tuple[list[Fold], str]:
    """The outer folds, and the scheme in words. Nothing is fitted on a later day."""
    first = clips.on_first_day
    if clips.personal and first.all():
        folds = clips.folds()
        scheme = "Leave-one-out" if len(folds) == len(clips) else f"{len(folds)}-fold validation"
        scheme += " on one person's clips of one day"
    elif clips.personal:
        folds = [(np.flatnonzero(first), np.flatnonzero(~first))]
        scheme = "Fitted on one person's first day, and tested on their later days"
    else:
        many = len(np.unique(clips.people)) > MOST_PEOPLE_LEFT_OUT_SINGLY
        folds = by_person(clips.people, FOLDS if many else None)
        scheme = f"People left out in {len(folds)} folds (--subject calibrates for one person)"
        if not first.all():
            folds = [(fit[first[fit]], test[~first[test]]) for fit, test in folds]
            folds = [(fit, test) for fit, test in folds if len(test)]
            scheme += "; fitted on the others' first days, and tested on later days"
    _check_counts(clips, folds)
    return folds, f'{scheme}. Every choice is made inside the fold. "Uncertain" counts as wrong.'


def _check_counts(clips: Clips, folds: list[Fold]) -> None:
    def counts(rows: np.ndarray) -> np.ndarray:
        return np.bincount(clips.truth[rows], minlength=len(clips.labels))

    fewest = np.min([counts(fit) for fit, _ in folds], axis=0)
    tested = counts(np.concatenate([test for _, test in folds]))
    faults = []
    for label, fitted_on, tested_on in zip(clips.labels, fewest, tested, strict=True):
        if fitted_on < FEWEST_CLIPS:
            faults.append(
                f"Once clips are held out, '{label}' has {fitted_on} to fit on, and needs "
                f"{FEWEST_CLIPS}. Record about 10 of each label on each person's first day."
            )
        elif not tested_on:
            faults.append(
                f"No later day has a clip of '{label}' to test on. Record some, or leave out "
                "the day column."
            )
    if faults:
        raise Refusal("\n".join(faults))


def _fold_answers(fold: Fold, clips: Clips, method: Method, seed: int) -> Answers:
    return method(clips.take(fold[0]), seed).answers(clips.take(fold[1]))


def held_out(
    clips: Clips, folds: list[Fold], method: Method, work: Work
) -> tuple[Indices, Answers]:
    """The rows that were tested, and the answers of models that never saw them."""
    each = work.each_fit(_fold_answers, folds, clips, method, work.seed)
    answers = {name: np.concatenate([fold[name] for fold in each]) for name in each[0]}
    return np.concatenate([test for _, test in folds]), answers


def accuracy_figures(clips: Clips, answers: np.ndarray, seed: int) -> dict[str, Figure]:
    """Exact intervals for one person's clips; for a group, intervals from resampling people."""

    def hits(rows: Indices) -> dict[str, np.ndarray]:
        truth, said = clips.truth[rows], answers[rows]
        right = truth == said
        found = {
            "accuracy": right,
            "lowest_class_accuracy": min(
                (right[truth == k] for k in np.unique(truth)), key=np.mean
            ),
            "answered": said >= 0,
            "accuracy_when_answered": right[said >= 0],
        }
        return {name: each for name, each in found.items() if len(each)}

    whole = hits(np.arange(len(clips)))
    exact = {name: figures.share(int(each.sum()), len(each)) for name, each in whole.items()}
    if clips.personal:
        return exact
    resampled = figures.with_intervals(
        lambda rows: {name: each.mean() for name, each in hits(rows).items()}, clips.people, seed
    )
    return {name: _wider(each, resampled[name]) for name, each in exact.items()}


def _wider(exact: Figure, other: Figure) -> Figure:
    """People who all score alike would otherwise give an interval of no width."""
    ends = [end for each in (exact, other) for end in (each.low, each.high) if end is not None]
    return Figure(exact.value, min(ends), max(ends))


def performance(clips: Clips, answers: Answers, scheme: str, work: Work) -> Performance:
    """The figures of tested `clips`.

    The constant answer is their own commonest label. One fitted inside a leave-one-out fold is
    always wrong on balanced labels, and anything would beat it.
    """
    own, count = answers[OWN], len(clips.labels)
    constant = np.full(len(clips), np.bincount(clips.truth).argmax())
    right, constant_right = own == clips.truth, constant == clips.truth
    if clips.personal:
        shown = proof.binomial(int(right.sum()), len(clips), float(constant_right.mean()))
    else:
        shown = proof.sign_flip(~right, ~constant_right, clips.people)
    compared = {"constant": constant, **answers}
    found = {name: accuracy_figures(clips, each, work.seed) for name, each in compared.items()}
    counts = {"people": len(np.unique(clips.people)), "clips": len(clips)}
    confusion = figures.confusion_counts(clips.truth, own % (count + 1), count, count + 1)
    return Performance(
        scheme,
        counts | ({"clips_left_out": len(work.refused)} if work.refused else {}),
        found.pop(OWN),
        found,
        shown,
        figures.confusion(confusion, clips.labels, (*clips.labels, UNCERTAIN)),
    )


def false_rates(clips: Clips, answers: np.ndarray) -> tuple[list[float], list[float]]:
    """For each label, how often the other label most like it is taken for it, and a bound.

    The rate is (errors + 1/2) / (clips + 1), since none in ten clips does not promise none.
    The bound is the top of the exact 95% interval. In a group it is at least the worst person's
    rate, since a patient's days are judged by their own errors and not by the average's.
    """
    rates, bounds = [], []
    for label in range(len(clips.labels)):
        false, others = answers == label, clips.truth != label
        each = [false[clips.truth == k] for k in np.unique(clips.truth[others])]
        highs = [figures.share(int(taken.sum()), len(taken)).high or 1.0 for taken in each]
        worst = [false[others & (clips.people == p)].mean() for p in set(clips.people[others])]
        rates.append(round(max((taken.sum() + 0.5) / (len(taken) + 1) for taken in each), 4))
        bounds.append(max(*highs, *worst))
    return rates, bounds
