"""What a test supplies to the engine: read → units → features → (models) → decision → summary."""

from __future__ import annotations

import importlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from mepat.core.cases import Case, Column
from mepat_protocol.errors import WrongCall

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mepat.core.results import Result
    from mepat_protocol.bundle import Bundle, Recipe, Step
    from mepat_protocol.vocabulary import StepDefinition

    Record = Mapping[str, NDArray[Any]]  # an input once read; also what a self-test stores
    Columns = Mapping[str, NDArray[Any]]  # features or scores by name, one value for each unit

TESTS = ("gum", "chewing", "swallow", "meal")

Values = dict[str, Any]
Units = TypeVar("Units")  # all that one result is about: a specimen, a recording's epochs, a meal


class Pipeline(ABC, Generic[Units]):
    """One test. Any method may raise Refusal; from `features` on, it costs that result alone."""

    name: str
    columns: tuple[Column, ...]  # the first is the file that a bare path stands for
    options: tuple[str, ...] = ()  # options of a call that are no column of a sheet
    suffixes: frozenset[str]  # the files that are taken from a folder
    vocabulary: tuple[StepDefinition, ...]
    result_keys: tuple[str, ...]  # null in a refused result
    side_file_kinds: tuple[str, ...] = ()  # out of "pictures", "masks" and "labels"
    result_tolerance: float = 0.02  # in self-tests; above the step that results are rounded to

    def cases(self, paths: Sequence[str], options: Mapping[str, Any]) -> Iterator[Case]:
        """The jobs for files given without a sheet."""
        for path in paths:
            yield Case.of(self.columns, {**options, self.columns[0].name: path})

    def checked_together(self, cases: list[Case]) -> list[Case]:
        """The cases of one call, with a `problem` on any that could be confused with another."""
        return cases

    @abstractmethod
    def feature_steps(self, recipe: Recipe) -> Mapping[str, str]:
        """Every feature that the recipe's steps can compute, with the name of its step."""

    @abstractmethod
    def inconsistencies(self, bundle: Bundle) -> Iterable[str]:
        """What does not fit together in a bundle whose steps are each valid."""

    @abstractmethod
    def read(self, case: Case, recipe: Recipe) -> Record:
        """The case's files and values as arrays. Nothing after this touches a file."""

    @abstractmethod
    def units(self, record: Record, recipe: Recipe) -> Sequence[Units]:
        """One entry for each result that the record gives."""

    @abstractmethod
    def features(self, units: Units, recipe: Recipe) -> NDArray[Any]:
        """A row for each unit (there may be none), a column for each of `recipe.features`."""

    def known(self, units: Units) -> Values:
        """What a result says of its units even when it is refused, such as which wafer it is."""
        return {}

    def place(self, units: Units) -> str | None:
        """Which of an input's several results this is, for the reason of a refusal."""
        return None

    def admit(self, features: Columns, domain: Step) -> None:
        """Refuse units that are unlike the calibration's."""
        raise NotImplementedError(f"{self.name} has no domain step")

    @abstractmethod
    def summarise(self, units: Units, scores: Columns, bundle: Bundle) -> Values:
        """Apply the decision rule; the values of `result_keys`."""

    @abstractmethod
    def measure(self, case: Case) -> Sequence[tuple[Units, Values]]:
        """What needs no bundle, with its numbers under the key `features`."""

    @abstractmethod
    def describe(self, values: Values) -> str:
        """A result of `summarise` or of `measure`, in a line that a clinician can read."""

    def side_files(
        self, kind: str, case: Case, found: Sequence[tuple[Units, Values | None]]
    ) -> Mapping[str, bytes]:
        """Files to check a case by, as name → content. A refused result has None for values."""
        raise NotImplementedError(f"{self.name} has no {kind}")

    def by_day(self, results: Sequence[Result], bundle: Bundle) -> list[Values]:
        """One row for each day that the results span."""
        raise WrongCall(f"The {self.name} test has no table by day. Leave out --by-day.")


def pipeline_of(test: str) -> Pipeline[Any]:
    """The named test's pipeline. No other test's libraries are imported."""
    check_test(test)
    return importlib.import_module(f"mepat.assays.{test}.pipeline").PIPELINE


def check_test(test: str) -> None:
    if test not in TESTS:
        raise WrongCall(f"There is no test '{test}'. Choose one of: {', '.join(TESTS)}.")
