"""Adapting a gum bundle on local volunteers, and validating that with each of them held out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mepat.assays.gum.same_gum import distance_from_line
from mepat.assays.gum.vocabulary import GRID
from mepat.core.cases import Case
from mepat.documents.overview import with_interval
from mepat.documents.sections import Section, Table
from mepat_calibrations.gum import local_figures, report
from mepat_calibrations.gum.adapt_model import Reference, corrected
from mepat_calibrations.gum.calibration import local_performance, measured_under, self_tests
from mepat_calibrations.gum.dataset import Dataset
from mepat_calibrations.gum.domain import fit_domain
from mepat_calibrations.gum.scoring import Scored, answers_of, no_answers
from mepat_calibrations.interface.calibration import Findings
from mepat_calibrations.validation.folds import by_person
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Bundle, Classifier
from mepat_protocol.errors import Refusal

FEWEST_VOLUNTEERS = 8  # the mean of fewer says more of them than of the scanner
ANOTHER_GUM = 10.0  # a*b* units beyond the parent's reach; a white balance 15% off gives 4
UNADAPTED = "parent_as_it_is"


def adapt(parent: Bundle, cases: Sequence[Case], work: Work) -> Findings:
    reference = Reference.of(parent.classifier)
    if reference is None or parent.classifier.domain is None:
        raise Refusal(
            "Only a bundle of mepat's default method can be adapted. Use one, or make a bundle "
            "of your own with `mepat calibrate`."
        )
    strokes = np.array([case["strokes"] for case in cases])
    if beyond := sorted(set(strokes[~reference.covers(strokes)].tolist())):
        raise Refusal(
            f"The bundle was calibrated from {reference.classes[0]:g} to {reference.classes[-1]:g} "
            f"strokes. Leave out the rows with {', '.join(map(str, beyond))}."
        )
    _check_design(parent.classifier, cases)
    dataset, measured = measured_under(parent, cases, work)
    _check_design(parent.classifier, [case for case, _ in measured])
    domain = parent.classifier.domain
    if (
        np.median(distance_from_line(dataset.features, domain))
        > domain.number("reach") + ANOTHER_GUM
    ):
        raise Refusal(
            "The colours are further from the bundle's than a scanner explains. Use the gum that "
            "it names, or calibrate this one with `mepat calibrate`."
        )

    def fit(training: Dataset) -> Classifier:
        adapted = corrected(training, parent.classifier, reference)
        return replace(adapted, domain=fit_domain(training, with_area=True))

    answers, folds = no_answers(len(dataset)), by_person(dataset.people, local_figures.FOLDS)
    for training, held_out in folds:
        answers[held_out] = answers_of(fit(dataset.rows(training)), dataset.rows(held_out))
    scored = Scored(dataset.strokes, answers)
    scheme = (
        f"The parent's model, behind a correction of each feature. Local volunteers were held out "
        f"in {len(folds)} folds, with the correction fitted inside the fold."
    )
    found = local_performance(scheme, parent.classifier, dataset, measured, scored, work)
    before = Scored(dataset.strokes, answers_of(parent.classifier, dataset)).figures(dataset.people)
    found = replace(found, baselines={**found.baselines, UNADAPTED: before})
    sides = parent.recipe[GRID.name].integer("sides")
    dpi = sorted({each.dpi for _, each in measured if each.dpi})
    stated = [[name, with_interval(each)] for name, each in parent.performance.figures.items()]
    sections = [
        report.estimates_section(scored),
        report.classes_section(scored),
        Section("The parent, on its own device", tables=[Table(["figure (95% CI)", ""], stated)]),
        report.outlines_section(measured, scored),
    ]
    return Findings(
        parent.recipe,
        fit(dataset),
        found,
        self_tests(dataset, sides),
        sections,
        {"sides": str(sides), "dpi": ", ".join(map(str, dpi[:8])) or "any"},
    )


def _check_design(parent: Classifier, cases: Sequence[Case]) -> None:
    strokes, people = (np.array([case[name] for case in cases]) for name in ("strokes", "subject"))
    for level, rows in local_figures.level_rows(parent, strokes).items():
        if (count := len(set(people[rows]))) < FEWEST_VOLUNTEERS:
            classes = ", ".join(f"{each:g}" for each in local_figures.levels(parent)[level])
            raise Refusal(
                f"Adapting takes {FEWEST_VOLUNTEERS} volunteers or more with a usable scan at "
                f"{level.replace('_', ' ')} ({classes}), and the sheet has {count}. Add people; "
                "10 are advised."
            )
