"""A bundle's performance on other labelled data, and whether it transfers to where they arose."""

import math
from dataclasses import replace
from pathlib import Path

import mepat
from mepat.core.files import check_free, write_file
from mepat.core.glossary import glossary_of
from mepat.core.options import AnyPath
from mepat.core.trust import Keys
from mepat.documents.performance import (
    confusion_section,
    how_good,
    performance_section,
    shown_marks,
)
from mepat.documents.sections import Section, check_html_name, page
from mepat_calibrations.interface.calibration import calibration_of
from mepat_calibrations.interface.transfer import FAILS, Fault, judge_transfer, widened
from mepat_calibrations.validation.work import Work
from mepat_calibrations.workflows.calibrate import OptionValue, labelled_cases
from mepat_calibrations.workflows.outcome import Outcome
from mepat_calibrations.workflows.report import ordered, to_check_first
from mepat_protocol.bundle import Bundle, Figure, Performance
from mepat_protocol.errors import WrongCall


def evaluate(
    bundle: AnyPath,
    samples: AnyPath,
    *,
    study: AnyPath | None = None,
    margin: float | None = None,
    report: AnyPath | None = None,
    trust: Keys = (),
    jobs: int | None = None,
    force: bool = False,
    **options: OptionValue,
) -> Outcome:
    """A bundle's performance on labelled data, with the verdict on it in `transfer`.

    The status is "worse" where the bundle does not transfer. `margin` is a share, such as 0.2.
    """
    if margin is not None and not 0 < margin < 1:
        raise WrongCall("The margin is a share above 0 and below 1.", "Give {margin} 0.2 for 20%.")
    path = None if report is None else Path(report)
    if path:
        check_html_name(path)
    loaded = mepat.load(bundle, trust=trust).bundle
    cases = labelled_cases(loaded.test, samples, options | {"study": study})
    work = Work(loaded.method, jobs=jobs)
    if path:
        check_free(path, force=force, inputs=[Path(bundle), Path(samples)])
    calibration = calibration_of(loaded.test)
    evaluation, rules = calibration.evaluate(loaded, cases, work), calibration.transfer
    found = evaluation.performance
    worse = worse_than_stated(loaded, found)
    transfer = judge_transfer(rules, loaded, found, margin or rules.margin, worse)
    if path:
        checking, own, galleries = ordered(evaluation.sections(), work.refused)
        verdict = transfer.section()
        sections = [
            replace(verdict, text=()),
            *checking,
            performance_section(loaded.test, found, "Performance here"),
            *own,
            *confusion_section(found),
            performance_section(loaded.test, loaded.performance, "As the bundle states it"),
            Section("Bundle", [loaded.about.title, loaded.digest]),
            *galleries,
        ]
        here = how_good(loaded.test, found, "here")
        opening = [*verdict.text, here, *to_check_first(checking)]
        title = f"Evaluation of a {loaded.test} bundle"
        write_file(path, page(title, sections, shown_marks(loaded), opening))
    status, reason = ("worse", transfer.statement) if transfer.verdict == FAILS else ("ok", None)
    return Outcome(status, reason, loaded, found, work.refused, report=path, transfer=transfer)


def worse_than_stated(bundle: Bundle, found: Performance) -> list[Fault]:
    """Each headline figure that is clearly worse than the bundle says to expect."""
    glossary, faults = glossary_of(bundle.test), []
    stated = calibration_of(bundle.test).transfer.stated(bundle, found)
    for name in glossary.headline:
        definition, here, there = glossary[name], found.figures.get(name), stated.get(name)
        here = here and widened(here, found.counts["people"])
        if here and there and clearly_worse(here, there, definition.better):
            seen, expected = definition.number(here.value), definition.number(there.value)
            said = f"{definition.title}: {seen} here, where the bundle leads one to expect "
            faults.append(Fault(name, here, f"about {expected}", f"{said}{expected}."))
    return faults


def clearly_worse(found: Figure, stated: Figure, better: str) -> bool:
    """Whether the 95% interval of the difference, from the two intervals' arms, excludes 0."""
    lower, higher = (stated, found) if better == "lower" else (found, stated)
    up = 0 if lower.high is None else lower.high - lower.value
    down = 0 if higher.low is None else higher.value - higher.low
    return higher.value - lower.value > math.hypot(up, down)
