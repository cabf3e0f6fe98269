"""A bundle's performance on other labelled data, and whether it transfers to where they arose."""

import math
from pathlib import Path

import mepat
from mepat.core.files import check_free, write_file
from mepat.core.options import AnyPath
from mepat.core.trust import Keys
from mepat.documents.overview import confusion_section, performance_section
from mepat.documents.sections import Section, check_html_name, page, shown
from mepat_calibrations.interface.calibration import calibration_of
from mepat_calibrations.interface.transfer import FAILS, judge_transfer
from mepat_calibrations.validation.work import Work
from mepat_calibrations.workflows.calibrate import OptionValue, labelled_cases
from mepat_calibrations.workflows.outcome import Outcome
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
    found, rules = calibration.evaluate(loaded, cases, work), calibration.transfer
    worse = worse_than_stated(loaded, found)
    transfer = judge_transfer(rules, loaded, found, margin or rules.margin, worse)
    if path:
        sections = [
            transfer.section(),
            performance_section(found, "Performance here"),
            *confusion_section(found),
            *([Section("Inputs left out", work.refused)] if work.refused else []),
            performance_section(loaded.performance, "Performance as the bundle states it"),
            Section("Bundle", [loaded.about.title, loaded.digest]),
        ]
        write_file(
            path, page(f"Evaluation of a {loaded.test} bundle", sections, loaded.about.marks)
        )
    status, reason = ("worse", transfer.statement) if transfer.verdict == FAILS else ("ok", None)
    return Outcome(status, reason, loaded, found, work.refused, report=path, transfer=transfer)


def worse_than_stated(bundle: Bundle, found: Performance) -> list[str]:
    """A sentence for each headline figure that is clearly worse than the bundle says to expect."""
    calibration = calibration_of(bundle.test)
    stated = calibration.transfer.stated(bundle, found)
    return [
        f"{name} is {shown(found.figures[name].value)} here, clearly worse than the "
        f"{shown(stated[name].value)} to expect."
        for name, better in calibration.headline.items()
        if name in stated and name in found.figures
        if clearly_worse(found.figures[name], stated[name], better)
    ]


def clearly_worse(found: Figure, stated: Figure, better: str) -> bool:
    """Whether the 95% interval of the difference, from the two intervals' arms, excludes 0."""
    lower, higher = (stated, found) if better == "lower" else (found, stated)
    up = 0 if lower.high is None else lower.high - lower.value
    down = 0 if higher.low is None else higher.value - higher.low
    return higher.value - lower.value > math.hypot(up, down)
