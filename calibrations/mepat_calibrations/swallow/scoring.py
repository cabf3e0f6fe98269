"""Held-out answers, the figures made of them, and the rate of false labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from mepat.assays.swallow.character import Likeness
from mepat.assays.swallow.decision import Rule
from mepat.assays.swallow.vocabulary import OTHER, UNCERTAIN
from mepat.documents.sections import Section
from mepat_calibrations.swallow.dataset import FOLDS, clip_folds, is_personal, on_first_day
from mepat_calibrations.validation import metrics, significance
from mepat_calibrations.validation.baselines import commonest, constant
from mepat_calibrations.validation.cross_validation import exported_scores
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold, Indices
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Figure, Performance, Stage
from mepat_protocol.errors import Refusal

FEWEST_CLIPS = 3  # of each label, to fit on
MOST_PEOPLE_LEFT_OUT_SINGLY = 20

OWN = "this bundle"

Answers = Mapping[str, np.ndarray]  # by rule: each clip's label, or -1 for uncertain


@dataclass(frozen=True)
class Fitted:
    """A fitted method as the bundle will hold it."""

    stages: tuple[Stage, ...]
    rule: Rule
    others: Mapping[str, Rule] = field(default_factory=dict)  # to be reported beside it
    sections: tuple[Section, ...] = ()

    def answers(self, clips: Dataset) -> Answers:
        """By each rule, on the exported stages: each clip's label, or -1 for uncertain.

        A sound that the finder or the rule takes for no swallow gets the index after the last.
        """
        scores, answers = exported_scores(self, clips), {}
        like = clips.details.get("likeness", np.full(len(clips), Likeness.FULL))
        for name, rule in {OWN: self.rule, **self.others}.items():
            kept = rule.keeps(scores, like == Likeness.FULL) & (like > Likeness.NONE)
            answers[name] = np.where(kept, rule.apply(scores).index, len(rule.scores))
        return answers


def score_names(stage: str, labels: int) -> tuple[str, ...]:
    """The names of a stage's outputs, one for each label."""
    return tuple(f"{stage}.{number}" for number in range(1, labels + 1))


def plan(clips: Dataset, labels: Sequence[str]) -> tuple[list[Fold], str]:
    """The outer folds, and the scheme in words. Nothing is fitted on a later day."""
    first = on_first_day(clips)
    if is_personal(clips) and first.all():
        folds = clip_folds(clips)
        scheme = "Leave-one-out" if len(folds) == len(clips) else f"{len(folds)}-fold validation"
        scheme += " on one person's clips of one day"
    elif is_personal(clips):
        folds = [(np.flatnonzero(first), np.flatnonzero(~first))]
        scheme = "Fitted on one person's first day, and tested on their later days"
    else:
        many = clips.people_count > MOST_PEOPLE_LEFT_OUT_SINGLY
        folds = clips.folds(FOLDS if many else None)
        scheme = f"People left out in {len(folds)} folds (--subject calibrates for one person)"
        if not first.all():
            folds = [(fit[first[fit]], test[~first[test]]) for fit, test in folds]
            folds = [(fit, test) for fit, test in folds if len(test)]
            scheme += "; fitted on the others' first days, and tested on later days"
    _check_counts(clips, labels, folds)
    return folds, f'{scheme}. Every choice is made inside the fold. "Uncertain" counts as wrong.'


def _check_counts(clips: Dataset, labels: Sequence[str], folds: list[Fold]) -> None:
    def counts(rows: np.ndarray) -> np.ndarray:
        return np.bincount(clips.truth[rows], minlength=len(labels))

    fewest = np.min([counts(fit) for fit, _ in folds], axis=0)
    tested = counts(np.concatenate([test for _, test in folds]))
    faults = []
    for label, fitted_on, tested_on in zip(labels, fewest, tested, strict=True):
        if fitted_on < FEWEST_CLIPS:
            faults.append(
                f"Once clips are held out, '{label}' has {fitted_on} to fit on, and needs "
                f"{FEWEST_CLIPS}. Record about 10 of each label on each person's first day."
            )
        elif not tested_on and (label != OTHER or len(labels) == 2):
            faults.append(
                f"No later day has a clip of '{label}' to test on. Record some, or leave out "
                "the day column."
            )
    if faults:
        raise Refusal("\n".join(faults), code="too-little-data")


def accuracy_figures(clips: Dataset, answers: np.ndarray, seed: int) -> dict[str, Figure]:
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
    exact = {name: metrics.share(int(each.sum()), len(each)) for name, each in whole.items()}
    if is_personal(clips):
        return exact
    resampled = metrics.with_intervals(
        lambda rows: {name: each.mean() for name, each in hits(rows).items()}, clips.people, seed
    )
    return {name: _wider(each, resampled[name]) for name, each in exact.items()}


def _wider(exact: Figure, other: Figure) -> Figure:
    """People who all score alike would otherwise give an interval of no width."""
    ends = [end for each in (exact, other) for end in (each.low, each.high) if end is not None]
    return Figure(exact.value, min(ends), max(ends))


def performance(
    clips: Dataset, labels: Sequence[str], answers: Answers, scheme: str, work: Work
) -> Performance:
    """The figures of tested `clips`.

    The constant answer is their own commonest label. One fitted inside a leave-one-out fold is
    always wrong on balanced labels, and anything would beat it.
    """
    own, count = answers[OWN], len(labels)
    always = constant(commonest)(clips, clips)
    right, constant_right = own == clips.truth, always == clips.truth
    if is_personal(clips):
        p_value = significance.binomial(int(right.sum()), len(clips), float(constant_right.mean()))
    else:
        p_value = significance.sign_flip(~right, ~constant_right, clips.people)
    compared = {"constant": always, **answers}
    found = {name: accuracy_figures(clips, each, work.seed) for name, each in compared.items()}
    counts = {"people": clips.people_count, "clips": len(clips)}
    confusion = metrics.confusion_counts(clips.truth, own % (count + 1), count, count + 1)
    return Performance(
        scheme,
        counts | ({"clips_left_out": len(work.refused)} if work.refused else {}),
        found.pop(OWN),
        found,
        p_value,
        metrics.confusion(confusion, labels, (*labels, UNCERTAIN)),
    )


def false_rates(
    clips: Dataset, answers: np.ndarray, labels: int
) -> tuple[list[float], list[float]]:
    """For each of so many `labels`, how often the kind most like it is taken for it, and a bound.

    The rate is (errors + 1/2) / (clips + 1), since none in ten clips does not promise none.
    The bound is the top of the exact 95% interval. In a group it is at least the worst person's
    rate, since a patient's days are judged by their own errors and not by the average's.
    """
    rates, bounds = [], []
    for label in range(labels):
        false, others = answers == label, clips.truth != label
        each = [false[clips.truth == k] for k in np.unique(clips.truth[others])]
        highs = [metrics.share(int(taken.sum()), len(taken)).high or 1.0 for taken in each]
        worst = [false[others & (clips.people == p)].mean() for p in set(clips.people[others])]
        rates.append(round(max((taken.sum() + 0.5) / (len(taken) + 1) for taken in each), 4))
        bounds.append(max(*highs, *worst))
    return rates, bounds
