"""A batch: the checked cases of one call, under a bundle or to be measured."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mepat.batches import workers
from mepat.batches.requests import requested_cases
from mepat.core import engine
from mepat.core.cases import Case
from mepat.core.extras import explaining_imports
from mepat.core.options import Input
from mepat.core.pipeline import pipeline_of
from mepat.core.results import Result
from mepat_protocol.bundle import Bundle


@dataclass(frozen=True)
class Batch:
    """Checked cases, ready to be run under a bundle or, without one, measured."""

    test: str
    cases: Sequence[Case]
    bundle: Bundle | None = None

    def results(
        self,
        jobs: int | None = None,
        side_files: engine.SideFiles | None = None,
        draw: engine.Draw | None = None,
    ) -> Iterator[list[Result]]:
        """Each case's results, as soon as they are there. See `run_case` for the files."""
        arguments = self.bundle or self.test, side_files, draw
        return workers.each(engine.run_case, self.cases, *arguments, jobs=jobs, label="Inputs")


@explaining_imports()
def batch_of(
    under: Bundle | str, inputs: Sequence[Any], sheet: Input | None, options: Mapping[str, Any]
) -> Batch:
    """The batch to run under a bundle, or to measure by a test's name."""
    test, bundle = (under, None) if isinstance(under, str) else (under.test, under)
    pipeline = pipeline_of(test)
    cases = requested_cases(pipeline, "run" if bundle else "measure", inputs, sheet, options)
    return Batch(test, cases, bundle)
