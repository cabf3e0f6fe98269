"""The lab's Python API: init, calibrate and evaluate."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

import mepat
from mepat.cases import Case
from mepat.inputs.study import read_study
from mepat.outputs.files import check_free, write_file
from mepat.pipeline import pipeline_of
from mepat.reports.overview import confusion_section, overview, performance_dict
from mepat.reports.page import Section, page, shown
from mepat.requests import AnyPath, requested_cases
from mepat_calibrations.assembly import assemble, issue
from mepat_calibrations.calibration import calibration_of
from mepat_calibrations.study import check_study, study_text
from mepat_calibrations.work import Work
from mepat_protocol.bundle import Bundle, Figure, Performance
from mepat_protocol.errors import Refusal, WrongCall

METHODS = ("default", "paper")
CACHE = ".mepat-cache"


@dataclass(frozen=True)
class Outcome:
    """What came of `calibrate` or `evaluate`."""

    status: str  # "ok", "unproven" or "worse"
    reason: str | None
    bundle: Bundle
    performance: Performance
    refused: Sequence[str]  # the reason for each input that was left out
    path: Path | None = None  # of the bundle, if one was written
    report: Path | None = None

    def as_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        promised = calibration_of(self.bundle.test).promised
        return {
            "status": self.status,
            "reason": self.reason,
            **performance_dict(self.performance, promised),
            "refused": list(self.refused),
            "marks": list(self.bundle.about.marks),
            "path": self.path and str(self.path),
            "report": self.report and str(self.report),
        }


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
    seed: int = 0,
    keep_unproven: bool = False,
    cache: bool = True,
    jobs: int | None = None,
    force: bool = False,
    **options: Any,
) -> Outcome:
    """Calibrate `test` on a sample sheet, and write the bundle with its report beside it.

    An unproven calibration gets its report and no bundle, unless `keep_unproven` is set.
    `options` are the command's, such as `min_mcc=0.9` or `dpi=300`.
    """
    calibration, output = calibration_of(test), Path(output)
    if method not in METHODS:
        raise WrongCall(f"There is no method '{method}'. Choose one of: {', '.join(METHODS)}.")
    facts = read_study(study)
    check_study(facts, calibration)
    own = {name: options.pop(name, None) for name in calibration.options}
    own = {name: value for name, value in own.items() if value is not None and value is not False}
    cases = labelled_cases(test, samples, options | {"study": study})
    named = [Path(each) for each in (samples, study, own.get("detector")) if each]
    inputs = [*named, *(path for case in cases for path in case.files)]
    report = report_path(output)
    check_free(output, force=force, inputs=inputs)
    check_free(report, force=force or _is_report_without_bundle(report), inputs=inputs)

    work = Work(method, seed, own, jobs, output.parent / CACHE if cache else None)
    with threadpool_limits(1):  # as in the workers, so that `jobs` cannot change a model
        findings = calibration.calibrate(cases, work)
    bundle, data = issue(assemble(calibration, method, findings, facts))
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
    return Outcome(status, reason, bundle, bundle.performance, work.refused, path, report)


def evaluate(
    bundle: AnyPath,
    samples: AnyPath,
    *,
    trust: Sequence[AnyPath] = (),
    jobs: int | None = None,
    **options: Any,
) -> Outcome:
    """A bundle's performance on labelled data; "worse" where clearly worse than it states."""
    loaded = mepat.load(bundle, trust=trust).bundle
    calibration, work = calibration_of(loaded.test), Work(loaded.method, jobs=jobs)
    found = calibration.evaluate(loaded, labelled_cases(loaded.test, samples, options), work)
    stated = loaded.performance.figures
    worse = [
        f"{name} is {shown(found.figures[name].value)} here, against the bundle's "
        f"{shown(stated[name].value)}."
        for name, better in calibration.headline.items()
        if name in stated and name in found.figures
        if clearly_worse(found.figures[name], stated[name], better)
    ]
    reason = " ".join(["Clearly worse than stated:", *worse]) if worse else None
    return Outcome("worse" if worse else "ok", reason, loaded, found, work.refused)


def clearly_worse(found: Figure, stated: Figure, better: str) -> bool:
    """Whether the 95% interval of the difference, from the two intervals' arms, excludes 0."""
    lower, higher = (stated, found) if better == "lower" else (found, stated)
    up = 0 if lower.high is None else lower.high - lower.value
    down = 0 if higher.low is None else higher.value - higher.low
    return higher.value - lower.value > math.hypot(up, down)


def labelled_cases(test: str, samples: AnyPath, options: Mapping[str, Any]) -> list[Case]:
    """The sheet's cases, or a Refusal that lists every faulty row."""
    cases = requested_cases(pipeline_of(test), "calibrate", (), samples, options)
    if problems := [case.problem for case in cases if case.problem]:
        raise Refusal("\n".join(problems))
    return cases


def report_path(bundle: Path) -> Path:
    """blue.mepat.xml has blue.report.html."""
    return bundle.with_name(f"{bundle.stem.removesuffix('.mepat')}.report.html")


def _is_report_without_bundle(report: Path) -> bool:
    """An unproven attempt leaves a report alone, which the next attempt may replace."""
    return report.is_file() and b"<title>Unproven calibration" in report.read_bytes()[:1000]


def report_page(bundle: Bundle, own: Sequence[Section], refused: Sequence[str]) -> str:
    """The calibration report. It names the study's files, so it stays in the lab."""
    about, *facts, performance, operator, identity = overview(bundle)
    sections = [about, performance, *confusion_section(bundle.performance)]
    if refused:
        sections.append(Section("Inputs left out", refused))
    galleries = [section for section in own if section.thumbnails]
    sections += [section for section in own if not section.thumbnails]
    sections += [*facts, operator, identity, *galleries]
    kind = "Unproven calibration" if bundle.about.unproven else "Calibration"
    return page(f"{kind} of the {bundle.test} test", sections, bundle.about.marks)
