"""Calibrating the swallow test for one person or for a group, and evaluating its bundles."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np

from mepat.assays.swallow import wavelets
from mepat.assays.swallow.decision import Rule, mean_ratio
from mepat.assays.swallow.vocabulary import DRIFT, LABEL
from mepat.core.cases import Case
from mepat_calibrations.interface.calibration import Calibration, Demo, Findings
from mepat_calibrations.swallow import default as discriminant
from mepat_calibrations.swallow import paper, report
from mepat_calibrations.swallow import scoring as validation
from mepat_calibrations.swallow import simulate as generated
from mepat_calibrations.swallow.dataset import (
    COMPENSATED,
    DEFAULT,
    PAPER,
    label_key,
    measure_clips,
    sheet_days,
    sheet_labels,
)
from mepat_calibrations.swallow.fitted import OWN, Fitted
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Bundle, Classifier, Performance, Recipe
from mepat_protocol.errors import Refusal, WrongCall


class SwallowCalibration(Calibration):
    name = "swallow"
    options = ("subject", "levels")
    sheet_header = ("subject", "label", "clip", "day")
    food_or_sensor: Mapping[str, str] = {
        "sensor": "make and model of the microphone",
        "placement": "such as in the right ear, or on the neck beside the larynx",
        "swallowed": "what each label stands for, such as 10 ml of water, or a size 1 capsule",
    }
    procedure = (
        "Seat the person upright in a quiet room, and fit the microphone as stated.",
        "Start recording, and wait a second.",
        "Have them swallow in one go, without speaking; wait a second more.",
        "To calibrate, save each swallow as its own clip: about ten of each kind, in turns.",
        "Put the date in each later recording's name, as YYYY-MM-DD.",
    )
    input_options: Mapping[str, str] = {}
    promised = ("accuracy", "lowest_class_accuracy")
    headline: Mapping[str, Literal["lower", "higher"]] = {"accuracy": "higher"}

    def calibrate(self, cases: Sequence[Case], work: Work) -> Findings:
        cases = _of_subject(cases, work.options.get("subject"))
        labels = sheet_labels(cases)
        days = {(c["subject"], day.number) for c, day in zip(cases, sheet_days(cases), strict=True)}
        recipe = _recipe(work, len(labels), over_time=len(days) > len(dict(days)))
        clips, cases = measure_clips(cases, labels, recipe, work)
        method: validation.Method = discriminant.fit
        if work.method == "paper":
            method = partial(paper.fit, personal=clips.personal)

        folds, scheme = validation.plan(clips)
        rows, answers = validation.held_out(clips, folds, method, work)
        tested, first = clips.take(rows), clips.take(clips.on_first_day)
        fitted = method(first, work.seed)
        rates, bounds = validation.false_rates(tested, answers[OWN])
        decision = LABEL(
            labels=labels, **asdict(fitted.rule), false_rates=rates, false_rate_bounds=bounds
        )
        spread = round(float(np.log(first.ratios).std(ddof=1)), 4)
        stored = DRIFT(ratio=mean_ratio(first.ratios), log_sd=spread, swallows=len(first))
        used = dict.fromkeys(name for stage in fitted.stages for name in stage.inputs)
        recipe = replace(recipe, steps=(*recipe.steps, stored), features=tuple(used))
        performance = validation.performance(tested, answers, scheme, work)
        if work.method == "paper" and clips.personal and len(first) == len(clips):
            proof = paper.confirmed(performance.proof, clips, work.seed)
            performance = replace(performance, proof=proof)
        shown = (clips, cases, rows, answers[OWN], recipe)
        return Findings(
            recipe,
            Classifier(fitted.stages, decision),
            performance,
            [generated.self_test_record()],
            [
                *fitted.sections,
                *([report.time_section(*shown)] if len(first) < len(clips) else []),
                report.false_label_section(decision),
                *report.clip_sections(*shown),
            ],
            personal=clips.personal,
        )

    def evaluate(self, bundle: Bundle, cases: Sequence[Case], work: Work) -> Performance:
        decision = bundle.classifier.decision
        labels = decision.texts("labels")
        if unknown := {label_key(c["label"]) for c in cases} - set(map(label_key, labels)):
            raise Refusal(
                f"The bundle has no label {', '.join(sorted(unknown))}. "
                f"Leave out those clips, or use its labels: {', '.join(labels)}."
            )
        clips, _ = measure_clips(cases, labels, bundle.recipe, work)
        answers = Fitted(bundle.classifier.stages, Rule.of(decision)).answers(clips)
        scheme = 'The bundle as it is, on these clips. "Uncertain" counts as wrong.'
        return validation.performance(clips, answers, scheme, work)

    def generate(self, folder: Path, seed: int) -> Demo:
        return generated.demonstration(folder, seed)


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
        raise WrongCall("--levels is 4, or with --method paper 4 or 6.")
    if work.method != "paper":
        return DEFAULT
    if labels > 2:
        raise Refusal(
            f"The paper's method tells two labels apart, and the sheet has {labels}. "
            "Keep two, or leave out --method paper."
        )
    return PAPER if levels == wavelets.LEVELS else COMPENSATED


CALIBRATION = SwallowCalibration()
