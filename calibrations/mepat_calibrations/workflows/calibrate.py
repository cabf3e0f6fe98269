"""Starting a study, and calibrating on it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from threadpoolctl import threadpool_limits

from mepat.batches.requests import checked_value, requested_cases
from mepat.core.cases import Case
from mepat.core.files import check_free, write_file
from mepat.core.options import AnyPath
from mepat.core.pipeline import pipeline_of
from mepat.core.registry import part_of
from mepat.readers.study import Study, read_study
from mepat_calibrations.export.assembly import assemble, finalise
from mepat_calibrations.interface.calibration import Findings, calibration_of
from mepat_calibrations.interface.study_form import check_study, study_text
from mepat_calibrations.validation.estimator import METHOD, requested_estimator, source_file
from mepat_calibrations.validation.work import Work
from mepat_calibrations.workflows.estimator_report import described, warnings_of
from mepat_calibrations.workflows.outcome import Outcome
from mepat_calibrations.workflows.report import is_report_without_bundle, report_page, report_path
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import Refusal, WrongCall

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator

METHODS = ("default", "paper")
CACHE = ".mepat-cache"

# The value of an option that a test declares, and against which it is checked.
OptionValue = bool | float | AnyPath | Mapping[str, str] | None


def init(test: str, folder: AnyPath = ".", *, force: bool = False) -> list[Path]:
    """Write a sample sheet and a study.toml to fill in."""
    calibration = calibration_of(test)
    files = {
        Path(folder, "samples.csv"): ",".join(calibration.sheet_header) + "\n",
        Path(folder, "study.toml"): study_text(
            calibration, {"procedure": {"steps": calibration.procedure}}
        ),
    }
    for path in files:
        check_free(path, force=force)
    for path, text in files.items():
        write_file(path, text)
    return list(files)


def calibrate(
    test: str,
    samples: AnyPath,
    output: AnyPath,
    *,
    study: AnyPath | None = None,
    method: str = "default",
    estimator: "BaseEstimator | str | None" = None,
    features: Sequence[str] | str | None = None,
    seed: int = 0,
    keep_unproven: bool = False,
    cache: bool = True,
    jobs: int | None = None,
    force: bool = False,
    **options: OptionValue,
) -> Outcome:
    """Calibrate `test` on a sample sheet, and write the bundle with its report beside it.

    An unproven calibration gets its report and no bundle, unless `keep_unproven` is set.
    `options` are those that the test declares, such as `min_mcc=0.9` or `dpi=300`.
    `estimator` is a scikit-learn estimator or pipeline, or "FILE.py:NAME", to fit in place of the
    default method on the named `features`. It is copied, and never changed.
    """
    calibration, output = calibration_of(test), Path(output)
    if method not in METHODS:
        raise WrongCall(f"There is no method '{method}'. Choose one of: {', '.join(METHODS)}.")
    if estimator is not None and not calibration.takes_estimator:
        raise WrongCall(f"The {test} test takes no estimator.", "Leave out {estimator}.")
    if estimator is not None and method != "default":
        raise WrongCall("An estimator is a method.", "Give {estimator} or {method}, not both.")
    requested = requested_estimator(estimator, features, seed)
    facts = read_study(study)
    check_study(facts, calibration)
    own, own_files = {}, [source_file(estimator)]
    for option in part_of(test, "calibration_options"):
        if (value := options.pop(option.name, None)) is not None and value is not False:
            own[option.name] = checked_value(option, value)
            own_files += [own[option.name]] if option.kind == "file" else []
    cases = labelled_cases(test, samples, options | {"study": study})
    check_outputs(output, [samples, study, *own_files], cases, force=force)

    work = Work(method, seed, own, jobs, output.parent / CACHE if cache else None, requested)
    with threadpool_limits(1):  # as in the workers, so that `jobs` cannot change a model
        findings = calibration.calibrate(cases, work)
    if requested:
        method, findings = METHOD, described(findings, requested)
    draft = assemble(calibration, method, findings, marked_if_generated(cases, facts))
    return write_outcome(draft, findings, work, output, keep_unproven=keep_unproven)


def marked_if_generated(cases: Sequence[Case], study: Study) -> Study:
    """Generated rows mark the bundle, whatever study.toml says or leaves out."""
    mark = {"generated": True} if any(case.get("generated") for case in cases) else {}
    return replace(study, sections={**study.sections, "about": {**study["about"], **mark}})


def check_outputs(
    output: Path, named: Sequence[AnyPath | None], cases: Sequence[Case], *, force: bool
) -> None:
    """Stop, before the long work, unless the bundle and its report may be written."""
    inputs = [*(Path(each) for each in named if each), *(p for case in cases for p in case.files)]
    report = report_path(output)
    check_free(output, force=force, inputs=inputs)
    check_free(report, force=force or is_report_without_bundle(report), inputs=inputs)


def write_outcome(
    draft: Bundle, findings: Findings, work: Work, output: Path, *, keep_unproven: bool
) -> Outcome:
    """Write the report and, unless it is unproven, the bundle."""
    (bundle, data), report = finalise(draft), report_path(output)
    written = keep_unproven or not bundle.about.unproven
    if written:
        write_file(output, data)
    elif output.exists():  # the earlier bundle stays, so its report does too
        report = report.with_stem(f"{report.stem}-unproven")
    write_file(report, report_page(bundle, findings.sections, work.refused))
    status, reason = "ok", None
    if bundle.about.unproven:
        status, reason = "unproven", bundle.performance.proof.statement
    path = output if written else None
    fitted = {name: each.model for name, each in findings.estimators.items()}
    outcome = Outcome(status, reason, bundle, bundle.performance, work.refused, path, report)
    to_check = [each for each in findings.sections if each.to_check]
    return replace(outcome, estimators=fitted, warnings=warnings_of(findings), to_check=to_check)


def labelled_cases(test: str, samples: AnyPath, options: Mapping[str, OptionValue]) -> list[Case]:
    """The sheet's cases, or a Refusal that lists every faulty row."""
    cases = requested_cases(pipeline_of(test), "calibrate", (), samples, options)
    if problems := [case.problem.worded() for case in cases if case.problem]:
        raise Refusal("\n".join(problems), code="bad-sheet")
    return cases
