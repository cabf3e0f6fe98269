"""A local bundle, derived from a published one and a few volunteers."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

import mepat
from mepat.core.options import AnyPath
from mepat.core.trust import Keys
from mepat.readers.study import SECTIONS, Study, read_study
from mepat_calibrations.export.assembly import assemble
from mepat_calibrations.interface.calibration import calibration_of
from mepat_calibrations.interface.study_form import check_study
from mepat_calibrations.validation.work import Work
from mepat_calibrations.workflows.calibrate import (
    OptionValue,
    check_outputs,
    labelled_cases,
    marked_if_generated,
    write_outcome,
)
from mepat_calibrations.workflows.evaluate import worse_than_stated
from mepat_calibrations.workflows.outcome import Outcome
from mepat_protocol.bundle import NOT_STATED, Bundle
from mepat_protocol.errors import Refusal, WrongCall


def adapt(
    bundle: AnyPath,
    samples: AnyPath,
    output: AnyPath,
    *,
    eligible: bool = False,
    device: str | None = None,
    lot: str | None = None,
    study: AnyPath | None = None,
    keep_unproven: bool = False,
    trust: Keys = (),
    jobs: int | None = None,
    force: bool = False,
    **options: OptionValue,
) -> Outcome:
    """Fit a bundle to a local device, validate that, and write it with its report beside it.

    `eligible` confirms that every volunteer meets the parent's eligibility rules, as does a
    `study` that repeats them. `device` and `lot` take the place of the study's.
    """
    parent, output = mepat.load(bundle, trust=trust).bundle, Path(output)
    calibration = calibration_of(parent.test)
    if not calibration.can_adapt:
        cause = f"{bundle}: a {parent.test} bundle cannot be adapted."
        raise WrongCall(cause, calibration.transfer.remedy)
    if parent.about.parent:
        raise Refusal(
            f"{bundle} is itself adapted, and errors would add up.",
            f"Adapt its parent, the bundle with the digest {parent.about.parent}.",
            code="already-adapted",
        )
    local = read_study(study)
    check_study(local, calibration)
    _check_eligibility(parent, local, eligible)
    facts = _inherited(parent, local, device, lot)
    check_study(facts, calibration)
    cases = labelled_cases(parent.test, samples, options | {"study": study})
    facts = marked_if_generated(cases, facts)
    check_outputs(output, [bundle, samples, study], cases, force=force)

    work = Work(parent.method, jobs=jobs)
    with threadpool_limits(1):
        findings = calibration.adapt(parent, cases, work)
    unmet = ["Its parent is unproven."] if parent.about.unproven else []
    if worse := worse_than_stated(parent, findings.performance):
        unmet += ["Adapting does not restore the parent's performance."]
        unmet += [each.statement for each in worse]
        unmet += ["Check the device's settings and the procedure, or calibrate anew."]
    parents_device = parent.settings.device
    acquisition = {**findings.acquisition, "parent_device": parents_device}
    findings = replace(findings, acquisition=acquisition, unmet=[*findings.unmet, *unmet])
    child = assemble(calibration, parent.method, findings, facts)
    child = replace(child, about=replace(child.about, parent=parent.digest))
    return write_outcome(child, findings, work, output, keep_unproven=keep_unproven)


def _check_eligibility(parent: Bundle, local: Study, eligible: bool) -> None:
    rules = parent.settings.population.get("eligibility", NOT_STATED)
    own = local["population"].get("eligibility")
    if own is not None and rules != NOT_STATED:
        written = ", ".join(map(str, own)) if isinstance(own, list) else str(own)
        if written.casefold().split() == rules.casefold().split():
            return
        raise Refusal(
            f"{local.path}: [population] eligibility differs from the parent's, which would "
            f'redefine "normal": {rules.rstrip(".")}.',
            "Take volunteers by these rules, and copy them or leave the entry empty.",
            code="other-eligibility",
        )
    if not eligible:
        if rules == NOT_STATED:
            rules = "the bundle states none, so ask its lab who took part"
        raise WrongCall(
            'The volunteers must meet the parent\'s eligibility rules, or "normal" would be '
            f"redefined: {rules.rstrip('.')}.",
            "Add {eligible} to confirm that every one does.",
        )


def _inherited(parent: Bundle, local: Study, device: str | None, lot: str | None) -> Study:
    """The parent's facts, but for the device, lot and operator, which only the clinic knows."""
    form, about = calibration_of(parent.test).food_or_sensor, parent.about
    sections: dict[str, dict[str, Any]] = {
        "about": {
            "title": f"{about.title}, adapted locally" if about.title != NOT_STATED else "",
            **{name: getattr(about, name) for name in ("intended_use", "licence", "citation")},
        },
        "food_or_sensor": {
            name: text
            for name, text in parent.food_or_sensor.items()
            if name in form.keys() - {"lot"}
        },
        "procedure": {"steps": list(parent.settings.procedure)},
    }
    sections = {name: {**sections.get(name, {}), **local[name]} for name in SECTIONS}
    # "Normal" is still that of the parent's people: the volunteers only stand in for them.
    population = parent.settings.population
    sections["population"] = {k: population.get(k, "") for k in ("reference", "eligibility")}
    sections["about"] |= {"generated": True} if about.generated else {}
    sections["acquisition"] |= {"device": device} if device else {}
    sections["food_or_sensor"] |= {"lot": lot} if lot else {}
    return Study(sections, local.path or Path("the options"))
