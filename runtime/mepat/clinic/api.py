"""The runtime's Python API. Heavy libraries are imported by the first call that needs them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, overload

from mepat.batches.tables import Results
from mepat.core.assay import Assay, Keywords
from mepat.core.extras import explaining_imports
from mepat.core.options import AnyPath
from mepat.core.results import ResultType, Values, plain
from mepat_protocol.errors import InvalidBundle, Problem, WrongCall

if TYPE_CHECKING:
    from mepat.batches.batch import Batch
    from mepat.clinic.patient_report import PatientReport
    from mepat.core.options import Input
    from mepat.core.trust import Keys
    from mepat_protocol.bundle import Bundle

    Inputs = Input | Sequence[Input]


@dataclass(frozen=True)
class CalibratedTest(Generic[Keywords, ResultType]):
    """A bundle that has passed every check on this machine."""

    bundle: Bundle
    trusted: bool = False  # signed with a key that the caller trusts

    def run(
        self, inputs: Inputs | None = None, /, *more: Keywords.args, **options: Keywords.kwargs
    ) -> Results[ResultType]:
        """A result for each specimen, recording or meal. A refusal is a result, not an exception.

        An input is a file, a folder, a NumPy array, a PIL image or a DataFrame; or give `sheet`.
        `options` are the fields of the test's options, such as GumOptions' `strokes=20`.
        """
        return _results(self.bundle, (inputs, *more), options)

    def report(
        self, inputs: Inputs | None = None, /, *more: Keywords.args, **options: Keywords.kwargs
    ) -> PatientReport:
        """Run as `run` does, and give each result a page to print: `.save("report.html")`."""
        with explaining_imports():
            from mepat.clinic.patient_report import report_of

            batch, jobs = _batch(self.bundle, (inputs, *more), options)
            return report_of(self.bundle, batch, jobs, trusted=self.trusted)

    def by_day(self, results: Sequence[ResultType]) -> list[Values]:
        """The table by day of dated results."""
        from mepat.clinic.views.view import view_of

        bundle = self.bundle
        identity = {"test": bundle.test, "bundle": bundle.digest, "marks": bundle.about.marks}
        return [plain(row | identity) for row in view_of(bundle.test).by_day(results, bundle)]


@overload
def load(
    path: AnyPath, test: str | None = None, *, trust: Keys = ()
) -> CalibratedTest[..., Any]: ...
@overload
def load(
    path: AnyPath, test: Assay[Keywords, ResultType], *, trust: Keys = ()
) -> CalibratedTest[Keywords, ResultType]: ...
def load(
    path: AnyPath, test: str | Assay[..., Any] | None = None, *, trust: Keys = ()
) -> CalibratedTest[..., Any]:
    """Check a bundle and run its self-tests, or raise InvalidBundle with all its problems.

    With `test`, such as "gum", the bundle must be of that test; GUM also types options and results.
    With `trust` (public keys, or their files), only a bundle signed by one of them is admitted.
    """
    with explaining_imports():
        from mepat.core.loading import checked_bundle
        from mepat_protocol.document import read_bytes

    bundle = checked_bundle(read_bytes(Path(path)), str(path), trust)
    name = test.name if isinstance(test, Assay) else test
    if name is not None and name != bundle.test:
        raise WrongCall(f"{path} is a {bundle.test} bundle.", f"Give one of the {name} test.")
    return CalibratedTest(bundle, trusted=bool(trust))


def validate(path: AnyPath, *, schema_only: bool = False, trust: Keys = ()) -> list[Problem]:
    """The problems for which `load` would refuse the bundle; none if it is valid."""
    with explaining_imports():
        from mepat_protocol.document import parse, read_bytes

    if schema_only and trust:
        raise WrongCall("The schema checks no signature.", "Leave out {schema_only} or {trust}.")
    try:
        if schema_only:
            parse(read_bytes(Path(path)))
        else:
            load(path, trust=trust)
    except InvalidBundle as invalid:
        return list(invalid.problems)
    return []


@overload
def measure(test: str, /, *inputs: Inputs, **options: object) -> Results[Any]: ...
@overload
def measure(
    test: Assay[Keywords, ResultType],
    inputs: Inputs | None = None,
    /,
    *more: Keywords.args,
    **options: Keywords.kwargs,
) -> Results[ResultType]: ...
def measure(test: str | Assay[..., Any], /, *inputs: object, **options: object) -> Results[Any]:
    """What needs no bundle, from inputs and options as in `run`. The numbers are in `features`.

    `test` is a name such as "gum" or, for typed options and results, a declaration such as GUM.
    """
    return _results(test if isinstance(test, str) else test.name, inputs, options)


def _batch(
    under: Bundle | str, inputs: Sequence[Any], options: Mapping[str, Any]
) -> tuple[Batch, int | None]:
    """The batch of a call, and its number of workers."""
    from mepat.batches.batch import batch_of

    rest, given = dict(options), [each for each in inputs if each is not None]
    sheet, jobs = rest.pop("sheet", None), rest.pop("jobs", None)
    return batch_of(under, given, sheet, rest), jobs


@explaining_imports()
def _results(under: Bundle | str, inputs: Sequence[Any], options: dict[str, Any]) -> Results[Any]:
    from mepat.clinic.views.view import side_file_makers

    kinds = options.pop("side_files", ())
    batch, jobs = _batch(under, inputs, options)
    found = batch.results(jobs, side_file_makers(batch.test, kinds))
    return Results(result for results in found for result in results)
