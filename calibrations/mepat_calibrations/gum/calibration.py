"""The gum test for a lab: calibrating, evaluating and a generated study."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from mepat.assays.gum import colour, mixing, same_colours, tint, vocabulary
from mepat.assays.gum.one_side import serving, sides_of
from mepat.core.cases import Case
from mepat_calibrations.gum import (
    adaptation,
    default,
    evaluation,
    paper,
    reference,
    report,
    simulate,
)
from mepat_calibrations.gum.bands import can_give_intervals
from mepat_calibrations.gum.dataset import (
    acquisition,
    measure_study,
    number_of_sides,
    with_paper_features,
)
from mepat_calibrations.gum.one_side import single_sides, with_one_side
from mepat_calibrations.gum.scoring import FOLDS, Scored, answers_of, flags_too_many, performance
from mepat_calibrations.gum.transfer import TRANSFER
from mepat_calibrations.gum.trial import write_trial
from mepat_calibrations.interface.calibration import Calibration, Demo, Findings
from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.estimator import DEFAULT_METHOD, estimators_of
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Bundle, Classifier, Recipe
from mepat_protocol.errors import Refusal, WrongCall

FEWEST_PEOPLE = 3  # to hold one out, and choose settings by leaving out another


class GumCalibration(Calibration):
    """What the gum test asks of a lab, and how its study becomes a bundle."""

    name = "gum"
    sheet_header = ("subject", "strokes", "image", "image_b")
    food_or_sensor = {
        "brand": "the gum's maker and flavours",
        "colours": "such as red and white",
        "size": "of each piece, in mm",
        "lot": "the batch number",
    }
    procedure = (
        "Stack one piece of each colour.",
        "Ask the person to chew it on their preferred side, and count the strokes silently.",
        "Stop them at the set number of strokes and take the gum.",
        "Lay it between two sheets of clear film and press it to 1 mm.",
        "Scan it at 300 dpi with colour correction off, or photograph it, on a dark, plain card.",
    )
    promised = (
        "mae",
        "spearman",
        "coverage",
        "class_mae",
        "mcc",
        "answered",
        "not_normal",
        "half_found",
    )
    transfer = TRANSFER
    takes_estimator = True
    evaluate = staticmethod(evaluation.evaluate)

    def calibrate(self, cases: Sequence[Case], work: Work) -> Findings:
        """Validate the method on held-out people, twins together, then fit it on all."""
        if work.options and work.method != "paper":
            raise WrongCall(
                "The default method has no gate and no principal components.",
                "{min_mcc} and {pca} belong to {method} paper.",
            )
        one_count = len({case["strokes"] for case in cases}) == 1
        if work.method == "default" and one_count and not work.estimator:
            return reference.calibrate(cases, _recipe(work.method, number_of_sides(cases)), work)
        _check_design([case["strokes"] for case in cases], [case["subject"] for case in cases])
        recipe = _recipe(work.method, number_of_sides(cases))
        if work.estimator:
            from mepat_calibrations.gum import estimator  # skl2onnx is slow to import

            recipe = estimator.with_features(recipe, work.estimator)
        by_side: tuple[str, ...] = ()  # for the model that serves one side of two
        if sides_of(recipe) == 2 and work.method != "paper":
            by_side = recipe.features if work.estimator else mixing.NAMES
        dataset, measured = measure_study(cases, recipe, work, by_side)
        _check_design(dataset.truth, dataset.people)
        _check_design(dataset.truth, dataset.groups, " People who share wafers count as one.")

        folds = dataset.folds(FOLDS, work.seed)
        fit: Callable[..., Classifier]
        if work.method == "paper":
            fit = partial(paper.fit, seed=work.seed, components=work.options.get("pca"))
        else:
            intervals = can_give_intervals(dataset.groups, folds)
            fit = partial(default.fit, seed=work.seed, intervals=intervals)
        beside = {}
        if work.estimator:
            answers = cross_validate(fit, dataset, folds, answers_of, work=work).answers
            beside[DEFAULT_METHOD] = Scored(dataset.truth, answers).figures(dataset.groups)
            fit = partial(estimator.fit, estimator=work.estimator, intervals=intervals)
        heavy = work.method == "paper"
        validated = cross_validate(
            fit, dataset, folds, answers_of, refit=True, work=work, heavy=heavy
        )
        scored, final = Scored(dataset.truth, validated.answers), validated.final
        scheme = (
            f"The sheet's people were held out in {len(folds)} folds, with everything fitted "
            "and chosen inside the fold."
        )

        judged = same_colours.NAMES if vocabulary.is_scale_free(recipe) else tint.ENDS
        used = list(dict.fromkeys(name for stage in final.stages for name in stage.inputs))
        sections, unmet = [report.estimates_section(scored), report.classes_section(scored)], []
        if isinstance(final, paper.Cascade):
            gate = work.options.get("min_mcc", paper.GATE)
            sections.append(report.search_section(final, gate, dataset, folds))
            unmet = paper.gate_failure(final, gate)
        sections.append(report.features_section(dataset, used))
        found = performance(scheme, scored, dataset, folds, len(work.refused))
        found = replace(found, baselines={**found.baselines, **beside})
        findings = Findings(
            replace(recipe, features=tuple(dict.fromkeys((*used, *judged)))),
            final,
            found,
            [simulate.self_test(dataset, recipe)],
            [*sections, *report.specimen_sections(dataset, measured, scored)],
            acquisition(measured, recipe),
            [*unmet, *flags_too_many(found.figures)],
            estimators=estimators_of(final),
        )
        if not by_side or "coverage" not in found.figures:
            return findings
        sides = single_sides(dataset, measured, by_side)
        return with_one_side(findings, fit, sides, validated, work)

    def adapt(self, parent: Bundle, cases: Sequence[Case], work: Work) -> Findings:
        """The part of the parent that serves the sheet's sides, fitted to the local scanner."""
        findings = adaptation.adapt(serving(parent, number_of_sides(cases)), cases, work)
        unmet = [*findings.unmet, *flags_too_many(findings.performance.figures)]
        return replace(findings, unmet=unmet)

    def generate(self, folder: Path, seed: int) -> Demo:
        """Write a generated study, with one healthy and one impaired patient."""
        gum, rng = simulate.Gum(), np.random.default_rng([seed, 1])
        sheet = simulate.write_study(folder, gum, seed=seed)
        patients = [
            simulate.write_specimen(folder / "patients" / name, simulate.specimen(n, gum, rng), gum)
            for name, n in (("healthy", 20), ("impaired", 7))
        ]
        return Demo(sheet, [path for [path] in patients], {"strokes": 20})

    def generate_trial(self, folder: Path, seed: int) -> Path:
        """Write a generated denture trial of 40 people with the demo's gum."""
        return write_trial(folder, simulate.Gum(), seed)


def _recipe(method: str, sides: int) -> Recipe:
    """With all that the method may choose from, and the paper's features for the baseline."""
    if method == "paper":
        steps = (vocabulary.GRID(sides=sides), vocabulary.OUTLINE(), vocabulary.MEAN_SHIFT())
        return Recipe((*steps, vocabulary.COLOUR(), vocabulary.TINT()), (*colour.CODES, *tint.ENDS))
    steps = (vocabulary.SCALE_FREE_GRID(sides=sides), vocabulary.OUTLINE(), vocabulary.MIXING())
    return with_paper_features(Recipe(steps, mixing.NAMES))


def _check_design(strokes: Iterable[float], people: Iterable[object], note: str = "") -> None:
    chewed = set(zip(strokes, people, strict=True))
    chewers = Counter(count for count, _ in chewed)
    if not 2 <= len(chewers) <= vocabulary.MOST_CLASSES:
        raise Refusal(
            f"The usable scans have {len(chewers)} different stroke counts, and a calibration "
            f"takes 2 to {vocabulary.MOST_CLASSES}.",
            "Have each person chew at the same few counts.",
            code="stroke-counts",
        )
    if rare := sorted(count for count in chewers if chewers[count] < 2):
        raise Refusal(
            f"Only one person has a usable scan at {', '.join(f'{n:g}' for n in rare)} strokes, "
            f"so that cannot be validated.{note}",
            "Correct those rows, add people, or leave them out.",
            code="too-few-people",
        )
    if (count := len({person for _, person in chewed})) < FEWEST_PEOPLE:
        raise Refusal(
            f"{count} people cannot be validated.{note}",
            "Proof takes 5 people or more.",
            code="too-few-people",
        )


CALIBRATION = GumCalibration()
