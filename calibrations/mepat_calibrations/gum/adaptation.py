"""Adapting a gum bundle on local volunteers, and validating that with each of them held out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from mepat.assays.gum.same_colours import tint_distance
from mepat.assays.gum.same_gum import distance_from_line
from mepat.assays.gum.vocabulary import SAME_COLOURS
from mepat.core.cases import Case
from mepat.documents.performance import performance_section
from mepat_calibrations.gum import evaluation, report
from mepat_calibrations.gum.correction import Reference, corrected
from mepat_calibrations.gum.dataset import acquisition, measure_study, with_paper_features
from mepat_calibrations.gum.domain import fit_colours, fit_domain
from mepat_calibrations.gum.scoring import FOLDS, Scored, answers_of
from mepat_calibrations.gum.simulate import self_test
from mepat_calibrations.interface.calibration import Findings
from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Bundle, Classifier
from mepat_protocol.errors import Refusal

FEWEST_VOLUNTEERS = 8  # the mean of fewer says more of them than of the scanner
ANOTHER_GUM = 10.0  # a*b* units beyond the parent's reach; a white balance 15% off gives 4
ANOTHER_TINT = 0.1  # the same in log ratios of light, where the reach allows for white balance


def adapt(parent: Bundle, cases: Sequence[Case], work: Work) -> Findings:
    """The parent behind a correction for these volunteers' scanner. May raise Refusal."""
    reference = Reference.of(parent.classifier)
    if reference is None or parent.classifier.domain is None:
        raise Refusal(
            "Only a bundle of mepat's default method can be adapted.",
            "Use one, or make a bundle of your own with `mepat calibrate`.",
            code="not-adaptable",
        )
    strokes = np.array([case["strokes"] for case in cases])
    if beyond := sorted(set(strokes[~reference.covers(strokes)].tolist())):
        raise Refusal(
            f"The bundle was calibrated from {reference.classes[0]:g} to {reference.classes[-1]:g} "
            "strokes.",
            f"Leave out the rows with {', '.join(map(str, beyond))}.",
            code="strokes-out-of-range",
        )
    _check_design(parent.classifier, strokes, [case["subject"] for case in cases])
    dataset, measured = measure_study(cases, with_paper_features(parent.recipe), work)
    _check_design(parent.classifier, dataset.truth, dataset.groups)
    domain = parent.classifier.domain
    scale_free = domain.name == SAME_COLOURS.name
    distance, spare = (
        (tint_distance, ANOTHER_TINT) if scale_free else (distance_from_line, ANOTHER_GUM)
    )
    if np.median(distance(dataset.columns, domain)) > domain.number("reach") + spare:
        raise Refusal(
            "The colours are further from the bundle's than a scanner explains.",
            "Use the gum that it names, or calibrate this one with `mepat calibrate`.",
            code="another-gum",
        )

    def fit(training: Dataset) -> Classifier:
        adapted = corrected(training, parent.classifier, reference)
        own = fit_colours(training) if scale_free else fit_domain(training, with_area=True)
        return replace(adapted, domain=own)

    validated = cross_validate(fit, dataset, dataset.folds(FOLDS), answers_of, refit=True)
    scored = Scored(dataset.truth, validated.answers)
    scheme = (
        f"The parent's model, behind a correction of each feature. Local volunteers were held out "
        f"in {len(validated.folds)} folds, with the correction fitted inside the fold."
    )
    found = evaluation.performance_with_biases(
        scheme, parent.classifier, dataset, scored, len(work.refused)
    )
    before = Scored(dataset.truth, answers_of(parent.classifier, dataset)).figures(dataset.groups)
    found = replace(found, baselines={**found.baselines, "parent_as_it_is": before})
    sections = [
        report.estimates_section(scored),
        report.classes_section(scored),
        performance_section(parent.test, parent.performance, "The parent, on its own device"),
        *report.specimen_sections(dataset, measured, scored),
    ]
    tests, facts = [self_test(dataset, parent.recipe)], acquisition(measured, parent.recipe)
    return Findings(parent.recipe, validated.final, found, tests, sections, facts)


def _check_design(parent: Classifier, strokes: ArrayLike, people: ArrayLike) -> None:
    for level, rows in evaluation.level_rows(parent, np.asarray(strokes)).items():
        if (count := len(set(np.asarray(people)[rows]))) < FEWEST_VOLUNTEERS:
            classes = ", ".join(f"{each:g}" for each in evaluation.levels(parent)[level])
            raise Refusal(
                f"Adapting takes {FEWEST_VOLUNTEERS} volunteers or more with a usable scan at "
                f"{level.replace('_', ' ')} ({classes}), and the sheet has {count}.",
                "Add people; 10 are advised. Those who share wafers count as one.",
                code="too-few-people",
            )
