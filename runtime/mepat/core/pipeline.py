"""What a test supplies to the engine: read → units → features → (models) → decision → summary."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from mepat.core.assay import assay_of
from mepat.core.cases import Case, Column
from mepat.core.registry import part_of
from mepat.core.results import Values
from mepat_protocol.errors import WrongCall

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mepat_protocol.bundle import Bundle, Recipe, Step
    from mepat_protocol.vocabulary import StepDefinition

Record = Mapping[str, "NDArray[Any]"]  # an input once read; also what a self-test stores
Columns = Mapping[str, "NDArray[Any]"]  # features or scores by name, one value for each unit
Example = tuple[Mapping[str, Sequence[float]], str | None]  # features, and any refusal's code
Units = TypeVar("Units")  # all that one result is about: a specimen, a recording's epochs, a meal


class Pipeline(ABC, Generic[Units]):
    """One test. Any method may raise Refusal; from `features` on, it costs that result alone."""

    name: str
    suffixes: frozenset[str]  # the files that are taken from a folder
    vocabulary: tuple[StepDefinition, ...]
    result_tolerance: float = 0.02  # in self-tests; above the step that results are rounded to

    @property
    def columns(self) -> tuple[Column, ...]:
        """The test's columns of a sheet. The first is the file that a bare path stands for."""
        return assay_of(self.name).columns

    @property
    def result_keys(self) -> tuple[str, ...]:
        """The values that a result under a bundle always has; null if it is refused."""
        return assay_of(self.name).result.promised()

    def takes(self, path: Path) -> bool:
        """Whether a file that is found in a folder is an input."""
        return path.suffix.lower() in self.suffixes

    def cases(self, paths: Sequence[str], options: Mapping[str, Any]) -> Iterator[Case]:
        """The jobs for inputs given without a sheet. One in memory stands here by its name."""
        for own in (each.name for each in self.columns[1:] if each.unique):
            if own in options and len(paths) > 1:
                cause = f"One file of {own} cannot go with {len(paths)} inputs."
                raise WrongCall(cause, "Give one input, or list each with its own in {sheet}.")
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

    def domain_examples(self, domain: Step) -> Iterable[Example]:
        """Features whose answer follows from the step's parameters, whatever those are.

        Every load holds `admit` to them. A new bundle also stores probes of the limits around them.
        """
        return ()

    @abstractmethod
    def summarise(self, units: Units, scores: Columns, bundle: Bundle) -> Values:
        """Apply the decision rule; the values of `result_keys`."""

    @abstractmethod
    def measure(self, case: Case) -> Sequence[tuple[Units, Values]]:
        """What needs no bundle, with its numbers under the key `features`."""


def pipeline_of(test: str) -> Pipeline[Any]:
    """The named test's pipeline. No other test's libraries are imported."""
    return part_of(test, "pipeline")
