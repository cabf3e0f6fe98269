"""What a test supplies to the terminal, the page and the patient report: words and pictures."""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic

from mepat.core.assay import assay_of
from mepat.core.registry import part_of
from mepat.core.results import ResultType, Values
from mepat_protocol.errors import WrongCall

if TYPE_CHECKING:
    from pathlib import Path

    from mepat.clinic.views.tracks import Timeline
    from mepat.core.cases import Case
    from mepat.core.engine import Files, Shown, SideFiles
    from mepat_protocol.bundle import Bundle


@dataclass(frozen=True)
class Tick:
    """A mark on a scale, with its number as text and perhaps a name."""

    value: float
    label: str
    name: str = ""


@dataclass(frozen=True)
class Scale:
    """A line from 0 to `end`, with the result as a dot and a span as a bar. Either may lack."""

    caption: str
    end: float
    ticks: Sequence[Tick]
    value: float | None = None
    label: str = ""
    span: tuple[float, float] | None = None
    norm: float | None = None
    band: tuple[float, float] | None = None  # the healthy range

    def percent(self, value: float) -> float:
        """Where `value` lies along the line, from 0 to 100."""
        return round(100 * min(max(value / self.end, 0), 1), 2)


def round_ticks(most: float, *, whole: bool = False) -> list[Tick]:
    """About five round values from 0 to `most` or just past it."""
    from matplotlib.ticker import MaxNLocator

    locator = MaxNLocator(5, steps=[1, 2, 5, 10], integer=whole)
    return [Tick(float(each), f"{each:,g}") for each in locator.tick_values(0, max(most, 1))]


@dataclass(frozen=True)
class Explanation:
    """One result for somebody who has never heard of the test."""

    headline: str
    detail: str = ""
    scales: Sequence[Scale] = ()
    meaning: Sequence[str] = ()
    cautions: Sequence[str] = ()  # reasons to look again before relying on it


@dataclass(frozen=True)
class Field:
    """An option of the test that the page asks for."""

    name: str
    label: str
    kind: str  # "number", "text", "date", "checkbox", or "pairs" for OWN=KIND, OWN=KIND
    hint: str = ""
    needed: bool = False
    per_case: bool = False  # a fact of one case, which is never set for all new files


@dataclass(frozen=True)
class Form:
    """What the page takes under one bundle."""

    noun: str  # what is dropped, in the plural
    formats: str
    most_bytes: int
    fields: Sequence[Field] = ()
    second: str | None = None  # the column of the file that completes a case
    second_noun: str = ""
    # A file is complete alone if it has one of these suffixes, or this field is ticked.
    alone_suffixes: Sequence[str] = ()
    alone_field: str | None = None
    alone_label: str = ""  # where a first file can be run without a second: the tick that asks so
    has_outlines: bool = False


@dataclass(frozen=True)
class Canvas:
    """A picture to draw on, and the outline that was found on it, white on transparent."""

    name: str
    jpeg: bytes = field(repr=False)
    outline_png: bytes = field(repr=False)
    box: Sequence[int]  # left, top, right and bottom of what was found, or of the whole picture


class PatientView(ABC, Generic[ResultType]):
    """How one test's results are worded and drawn. Importing a view loads no plotting."""

    title: str
    picture_caption: str
    day_notes: Sequence[str] = ()  # what a reader of its table by day must know
    has_timeline = False
    # By a refusal's code, or else its setting: what the page says in place of its remedy.
    remedies: Mapping[str, str] = {}
    # The test's usual steps, for the page to show where no bundle states its own.
    general_procedure: Sequence[str] = ("Do the test in the same way at every visit.",)

    @abstractmethod
    def describe(self, values: Values) -> str:
        """The values of a result, or of a measurement, in a line that a clinician can read."""

    def side_files(self, kind: str, case: Case, found: Shown) -> Files:
        """Files to check a case by, as name → content, of a kind that the test declares."""
        raise NotImplementedError(kind)

    def by_day(self, results: Sequence[ResultType], bundle: Bundle) -> list[Values]:
        """One row for each day that the results span."""
        raise WrongCall(f"The {bundle.test} test has no table by day.", "Leave out {by_day}.")

    def has_day_figures(self, result: ResultType) -> bool:
        """Whether the table by day accounts for a result, which may be a refused one."""
        return True

    def day_cells(self, row: Values) -> dict[str, Any] | None:
        """A row of the table by day as a clinician reads it, by heading; None if it has no data."""
        return {name: cell for name, cell in row.items() if name not in ("day", "subject")}

    def describe_day(self, row: Values) -> str:
        """What a row of the table by day means, if only a whole day can be judged; else empty."""
        return ""

    @abstractmethod
    def explain(self, result: ResultType, bundle: Bundle) -> Explanation:
        """A result that was not refused."""

    def explain_measured(self, result: ResultType) -> Explanation:
        """A measurement with no bundle that was not refused."""
        raise WrongCall(f"The {result.test} test has no report without a bundle.", "Give one.")

    def accuracy(self, bundle: Bundle) -> str:
        """The bundle's main figures in a sentence or two; empty if it states none."""
        from mepat.documents.performance import how_good

        return how_good(bundle.test, bundle.performance)

    @abstractmethod
    def form(self, bundle: Bundle) -> Form:
        """What the page asks for under this bundle."""

    def measuring_form(self) -> Form | None:
        """What the page asks for with no bundle; None for every option that measuring takes."""
        return None

    def part(self, result: ResultType) -> str:
        """Which of an input's several results this is, refused or not."""
        return ""

    @abstractmethod
    def pictures(self, case: Case, units: Any, values: Values | None) -> dict[str, bytes]:
        """One result's pictures by file name. A refused result has None for values."""

    def pairs(self, names: Sequence[str], bundle: Bundle | None) -> list[tuple[str, str]]:
        """The files that belong together by their names alone."""
        return []

    def pair_fault(self, first: Path, second: Path) -> str | None:
        """Why two files can never be one case, by what they hold."""
        return None

    def pair_doubt(self, first: str, second: str) -> str | None:
        """Why two files seem not to belong together, by their names."""
        return None

    def second_first(self, first: Path, second: Path) -> bool:
        """Whether two paired files came in the wrong order for the form's `second`."""
        return False

    def timeline(self, case: Case, found: Shown, bundle: Bundle | None) -> Timeline:
        """What the page's timeline holds, if the test `has_timeline`."""
        raise WrongCall("This test has no timeline.")

    def canvases(self, case: Case, bundle: Bundle | None) -> list[Canvas]:
        """The case's pictures on which an outline can be corrected."""
        raise WrongCall("This test has no outline to correct.")

    def corrected(self, case: Case, drawn: Mapping[int, bytes]) -> dict[str, tuple[str, bytes]]:
        """Outlines drawn on a case's canvases, as a file's name and content for each option."""
        raise WrongCall("This test has no outline to correct.")


def view_of(test: str) -> PatientView[Any]:
    """The named test's view."""
    return part_of(test, "view")


def side_file_makers(test: str, kinds: Collection[str]) -> SideFiles:
    """What makes each of these kinds of side file, or WrongCall if the test has none such."""
    for kind in set(kinds) - {each.name for each in assay_of(test).side_files}:
        raise WrongCall(f"The {test} test writes no {kind}.", "Leave that out.")
    return {kind: functools.partial(view_of(test).side_files, kind) for kind in kinds}


def fields_of(test: str, *names: str) -> list[Field]:
    """The page's fields for the named options of a test."""
    options = {each.name: each for each in assay_of(test).own_options}
    kinds = {"switch": "checkbox"}
    return [
        Field(
            each.name,
            each.label,
            kinds.get(each.kind, each.kind),
            each.hint,
            "run" in each.needed_to,
        )
        for each in map(options.__getitem__, names)
    ]
