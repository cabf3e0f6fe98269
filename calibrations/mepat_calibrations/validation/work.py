"""The settings of one calibration or evaluation, and its parallel and cached work."""

import functools
import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from joblib import Memory

import mepat
from mepat.batches import workers
from mepat.core.cases import Case
from mepat.core.engine import refusal_for
from mepat.core.files import check_writable
from mepat.readers.sheets import file_sha256
from mepat_calibrations.validation.estimator import Estimator
from mepat_protocol.errors import Refusal

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


@dataclass
class Work:
    """How the user asked for the work to be done, and which cases were left out of it."""

    method: str = "default"
    seed: int = 0
    options: Mapping[str, Any] = field(default_factory=dict)  # the test's own, where given
    jobs: int | None = None
    cache: Path | None = None
    estimator: Estimator | None = None  # the lab's own, to fit beside the default method
    refused: list[str] = field(default_factory=list)  # the reason for each case left out

    def each_case(
        self, measure: Callable[..., Outcome], cases: Sequence[Case], *arguments: Any
    ) -> list[tuple[Case, Outcome]]:
        """`measure(case, *arguments)` for each case that is not refused, from the cache if there.

        `measure` is a module's own function. Keep what it returns small: features, not inputs.
        """
        if self.cache:
            check_writable(self.cache)
        shared = (measure, arguments, self.cache, _code_stamp())
        outcomes = workers.each(_attempt, cases, *shared, jobs=self.jobs, label="Measuring")
        measured = []
        for outcome, case in zip(outcomes, cases, strict=True):
            if isinstance(outcome, Refusal):
                self.refused.append(outcome.worded())
            else:
                measured.append((case, outcome))
        if not measured:
            raise Refusal(
                "\n".join(["No input could be used:", *self.refused]), code="no-usable-input"
            )
        return measured

    def once(self, make: Callable[[], Outcome]) -> Outcome:
        """What `make`, a module's own function, gives; from the cache if there."""
        if self.cache is None:
            return make()
        return Memory(self.cache, verbose=0).cache(_made)(make, _code_stamp())

    def each_fit(
        self,
        fit: Callable[..., Outcome],
        items: Sequence[Item],
        *arguments: Any,
        heavy: bool = False,
    ) -> list[Outcome]:
        """`fit(item, *arguments)` for each fold or other item. `heavy`: each takes seconds."""
        return list(
            workers.each(fit, items, *arguments, jobs=self.jobs, label="Fitting", heavy=heavy)
        )


def _attempt(
    case: Case, measure: Callable[..., Any], arguments: Any, cache: Path | None, code: str
) -> Any:
    try:
        if cache is None:
            return measure(case, *arguments)
        contents = [file_sha256(path) for path in _files_within(case.files)]
        cached = Memory(cache, verbose=0).cache(_measured)
        return cached(measure, case, arguments, contents, code)
    except Exception as error:  # whatever one file does, the calibration goes on without it
        return refusal_for(case, error)


def _measured(measure: Callable[..., Any], case: Case, arguments: Any, *stamps: Any) -> Any:
    """The stamps only key the cache."""
    return measure(case, *arguments)


def _made(make: Callable[[], Any], code: str) -> Any:
    """`code` only keys the cache."""
    return make()


def _files_within(paths: Sequence[Path]) -> list[Path]:
    found = [each for path in paths for each in (path, *sorted(path.glob("*")))]
    return [path for path in found if path.is_file()]


@functools.cache
def _code_stamp() -> str:
    """Changes with mepat's source, so that features of another version are never reused."""
    folders = (Path(mepat.__file__).parent, Path(__file__).parents[1])
    sources = (path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.py")))
    return hashlib.sha256(b"".join(sources)).hexdigest()
