"""The runtime's Python API. Heavy libraries are imported by the first call that needs them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mepat_protocol.errors import InvalidBundle, Problem, WrongCall

if TYPE_CHECKING:
    from mepat.batches.requests import AnyPath
    from mepat.clinic.patient_report import PatientReport
    from mepat.core.cases import Case
    from mepat.core.pipeline import Pipeline, Values
    from mepat.core.results import Result
    from mepat_protocol.bundle import Bundle


@dataclass(frozen=True)
class Batch:
    """Checked cases, ready to be run under a bundle or, without one, measured."""

    pipeline: Pipeline[Any]
    cases: Sequence[Case]
    bundle: Bundle | None = None

    def results(
        self, *, jobs: int | None = None, side_files: Sequence[str] = ()
    ) -> Iterator[list[Result]]:
        """Each case's results, as soon as they are there."""
        from mepat.batches import workers
        from mepat.core import engine

        for kind in set(side_files) - set(self.pipeline.side_file_kinds):
            raise WrongCall(f"The {self.pipeline.name} test writes no {kind}. Leave that out.")
        work = engine.run_case if self.bundle else engine.measure_case
        under = self.bundle or self.pipeline.name
        return workers.each(work, self.cases, under, side_files, jobs=jobs, label="Inputs")

    def all_results(self, *, jobs: int | None, side_files: Sequence[str]) -> list[Result]:
        found = self.results(jobs=jobs, side_files=side_files)
        return [result for results in found for result in results]


def batch_of(
    under: Bundle | str, inputs: Sequence[AnyPath], sheet: AnyPath | None, options: dict[str, Any]
) -> Batch:
    """The batch to run under a bundle, or to measure by a test's name."""
    from mepat.batches.requests import requested_cases
    from mepat.core.pipeline import pipeline_of

    test, bundle = (under, None) if isinstance(under, str) else (under.test, under)
    pipeline = pipeline_of(test)
    cases = requested_cases(pipeline, "run" if bundle else "measure", inputs, sheet, options)
    return Batch(pipeline, cases, bundle)


@dataclass(frozen=True)
class CalibratedTest:
    """A bundle that has passed every check on this machine."""

    bundle: Bundle
    trusted: bool = False  # signed with a key that the caller trusts

    def run(
        self,
        *inputs: AnyPath,
        sheet: AnyPath | None = None,
        jobs: int | None = None,
        side_files: Sequence[str] = (),
        **options: Any,
    ) -> list[Result]:
        """A result for each specimen, recording or meal in files, folders or a sheet.

        `options` are the command's, such as `strokes=20`. A refusal is a result, not an exception.
        """
        batch = batch_of(self.bundle, inputs, sheet, options)
        return batch.all_results(jobs=jobs, side_files=side_files)

    def report(
        self,
        *inputs: AnyPath,
        sheet: AnyPath | None = None,
        jobs: int | None = None,
        **options: Any,
    ) -> PatientReport:
        """Run as `run` does, and give each result a page to print: `.save("report.html")`."""
        from mepat.clinic.patient_report import report_of

        return report_of(self, batch_of(self.bundle, inputs, sheet, options), jobs)

    def by_day(self, results: Sequence[Result]) -> list[Values]:
        """The table by day of dated results."""
        from mepat.core.pipeline import pipeline_of
        from mepat.core.results import plain

        identity = {"bundle": self.bundle.digest, "marks": self.bundle.about.marks}
        rows = pipeline_of(self.bundle.test).by_day(results, self.bundle)
        return [plain(row | identity) for row in rows]


def load(path: AnyPath, *, trust: Collection[AnyPath] = ()) -> CalibratedTest:
    """Check a bundle and run its self-tests, or raise InvalidBundle with all its problems.

    With `trust` (public keys, or their files), only a bundle signed by one of them is admitted.
    """
    from mepat.core.loading import checked_bundle
    from mepat_protocol.document import read_bytes

    bundle = checked_bundle(read_bytes(Path(path)), str(path), trust)
    return CalibratedTest(bundle, trusted=bool(trust))


def validate(
    path: AnyPath, *, schema_only: bool = False, trust: Collection[AnyPath] = ()
) -> list[Problem]:
    """The problems for which `load` would refuse the bundle; none if it is valid."""
    from mepat_protocol.document import parse, read_bytes

    if schema_only and trust:
        raise WrongCall("--schema-only checks no signature. Leave out that or --trust.")
    try:
        if schema_only:
            parse(read_bytes(Path(path)))
        else:
            load(path, trust=trust)
    except InvalidBundle as invalid:
        return list(invalid.problems)
    return []


def measure(
    test: str,
    *inputs: AnyPath,
    sheet: AnyPath | None = None,
    jobs: int | None = None,
    side_files: Sequence[str] = (),
    **options: Any,
) -> list[Result]:
    """What needs no bundle. Each result holds its numbers in `features`."""
    return batch_of(test, inputs, sheet, options).all_results(jobs=jobs, side_files=side_files)
