"""Calibrating the swallow test for one person or for a group, and evaluating its bundles."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial

import numpy as np

from mepat.assays.swallow import wavelets
from mepat.assays.swallow.decision import Rule, mean_ratio
from mepat.assays.swallow.vocabulary import DRIFT, LABEL, OTHER
from mepat.core.cases import Case
from mepat_calibrations.interface.calibration import Calibration, Evaluation, Findings
from mepat_calibrations.interface.transfer import Check, TransferRules
from mepat_calibrations.swallow import default, others, paper, report, scoring, simulate
from mepat_calibrations.swallow.dataset import (
    COMPENSATED,
    DEFAULT,
    PAPER,
    is_personal,
    label_key,
    measure_clips,
    on_first_day,
    separable,
    sheet_days,
    sheet_labels,
)
from mepat_calibrations.swallow.scoring import OWN, Fitted
from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.estimator import DEFAULT_METHOD, estimators_of
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Bundle, Classifier, Performance, Recipe
from mepat_protocol.errors import Refusal, WrongCall


def _counted(bundle: Bundle) -> str:
    return "clips" if bundle.about.personal else "people"


def _transfer_checks(bundle: Bundle, found: Performance, margin: float) -> Iterator[Check]:
    if stated := bundle.performance.figures.get("accuracy"):
        count = found.counts[_counted(bundle)]
        yield Check.of("accuracy", found, count, stated.value, stated.value - margin, None)


class SwallowCalibration(Calibration):
    """Tells the kinds of swallow in a sheet of labelled clips apart."""

    name = "swallow"
    sheet_header = ("subject", "label", "clip", "day")
    food_or_sensor = {
        "sensor": "make and model of the microphone",
        "placement": "such as in the right ear, or on the neck beside the larynx",
        "swallowed": "what each label stands for, such as 10 ml of water, or a size 1 capsule",
    }
    procedure = (
        "Seat the person upright in a quiet room, and fit the microphone as stated.",
        "Start recording, and wait a second.",
        "Have them swallow in one go, without speaking; wait a second more.",
        "To calibrate, save each swallow as its own clip: about ten of each kind, in turns.",
        "Add ten clips of coughs, breaths and the like, with the label `other`.",
        "Put the date in each later recording's name, as YYYY-MM-DD.",
    )
    promised = ("accuracy", "lowest_class_accuracy")
    transfer = TransferRules(
        0.15,
        "{margin} points less accuracy than stated",
        _transfer_checks,
        "Record new clips with this microphone, and calibrate on them with "
        "`mepat calibrate swallow`.",
        _counted,
    )
    takes_estimator = True
    generate = staticmethod(simulate.demonstration)

    def calibrate(self, cases: Sequence[Case], work: Work) -> Findings:
        """A personal bundle for one person's clips, else a group's, fitted on first days alone."""
        cases = _of_subject(cases, work.options.get("subject"))
        labels = sheet_labels(cases)
        days = {(c["subject"], day.number) for c, day in zip(cases, sheet_days(cases), strict=True)}
        recipe = _recipe(work, len(labels), over_time=len(days) > len(dict(days)))
        if work.estimator:
            from mepat_calibrations.swallow import estimator  # skl2onnx is slow to import

            recipe = estimator.recipe_for(work.estimator, len(labels))
        clips, cases = measure_clips(cases, labels, recipe, work)
        personal, by_paper = is_personal(clips), work.method == "paper"
        by_network = partial(paper.fit, seed=work.seed, personal=personal)
        fit_labels = partial(default.guarded, fit_labels=by_network) if by_paper else default.fit
        if work.estimator:
            fit_labels = partial(estimator.fit, estimator=work.estimator, personal=personal)
        fit = partial(others.fit, fit_labels=fit_labels, labels=len(labels))

        swallows = clips.truth < len(labels)
        with_others = len(labels) == 1 or not swallows.all()
        folds, scheme = scoring.plan(clips, (*labels, *[OTHER] * with_others))
        held_out = cross_validate(fit, separable(clips), folds, Fitted.answers, work=work)
        rows, answers = held_out.rows, held_out.answers
        if work.estimator:
            usual, own = partial(fit, fit_labels=default.fit), clips.select(DEFAULT.features)
            beside = cross_validate(usual, separable(own), folds, Fitted.answers, work=work)
            answers[DEFAULT_METHOD] = beside.answers[OWN]
        tested, first = clips.take(rows), on_first_day(clips)
        fitted, ratios = fit(clips.take(first)), clips.details["ratio"][first & swallows]
        rates, bounds = scoring.false_rates(tested, answers[OWN], len(labels))
        decision = LABEL(
            labels=labels, **asdict(fitted.rule), false_rates=rates, false_rate_bounds=bounds
        )
        spread = round(float(np.log(ratios).std(ddof=1)), 4)
        stored = DRIFT(ratio=mean_ratio(ratios), log_sd=spread, swallows=len(ratios))
        used = dict.fromkeys(name for stage in fitted.stages for name in stage.inputs)
        recipe = replace(recipe, steps=(*recipe.steps, stored), features=tuple(used))
        performance = others.performance(tested, labels, answers, scheme, work)
        if by_paper and personal and first.all():
            proof = paper.permutation_test(performance.proof, clips.take(swallows), work.seed)
            performance = replace(performance, proof=proof)
        shown = (clips, cases, rows, answers[OWN], recipe)
        return Findings(
            recipe,
            Classifier(fitted.stages, decision),
            performance,
            [simulate.self_test_record()],
            [
                *fitted.sections,
                *([report.time_section(*shown)] if not first.all() else []),
                report.false_label_section(decision),
                *report.clip_sections(labels, *shown),
            ],
            personal=personal,
            estimators=estimators_of(fitted),
        )

    def evaluate(self, bundle: Bundle, cases: Sequence[Case], work: Work) -> Evaluation:
        """The bundle's accuracy on clips that have its labels."""
        decision = bundle.classifier.decision
        labels = decision.texts("labels")
        if unknown := {label_key(c["label"]) for c in cases} - {*map(label_key, labels), OTHER}:
            raise Refusal(
                f"The bundle has no label {', '.join(sorted(unknown))}. "
                f"Its labels are {', '.join(labels)}.",
                "Leave out those clips, or use one of these.",
                code="bad-sheet",
            )
        clips, cases = measure_clips(cases, labels, bundle.recipe, work)
        answers = Fitted(bundle.classifier.stages, Rule.of(decision)).answers(clips)
        scheme = 'The bundle as it is, on these clips. "Uncertain" counts as wrong.'
        shown = (labels, clips, cases, np.arange(len(clips)), answers[OWN], bundle.recipe)
        performance = others.performance(clips, labels, answers, scheme, work)
        return Evaluation(performance, partial(report.clip_sections, *shown))


def _of_subject(cases: Sequence[Case], subject: object) -> Sequence[Case]:
    if subject is None:
        return cases
    if own := [case for case in cases if case["subject"] == str(subject)]:
        return own
    known = ", ".join(list(dict.fromkeys(case["subject"] for case in cases))[:20])
    raise WrongCall(f"The sheet has no subject '{subject}'. Choose one of: {known}.")


def _recipe(work: Work, labels: int, *, over_time: bool) -> Recipe:
    """With every feature that the method may choose."""
    compensated = over_time or work.method != "paper"
    levels = work.options.get("levels", wavelets.FLOW_LEVELS if compensated else wavelets.LEVELS)
    if levels != wavelets.FLOW_LEVELS and (levels != wavelets.LEVELS or work.method != "paper"):
        raise WrongCall(
            f"This method cannot use {levels} wavelet levels.",
            "{levels} is 4, or with {method} paper 4 or 6.",
        )
    if work.method != "paper":
        return DEFAULT
    if labels != 2:
        raise Refusal(
            f"The paper's method tells two labels apart, and the sheet's swallows have {labels}.",
            "Give two, or leave out {method} paper.",
            code="bad-sheet",
        )
    return PAPER if levels == wavelets.LEVELS else COMPENSATED


CALIBRATION = SwallowCalibration()
