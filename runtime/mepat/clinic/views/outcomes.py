"""What a test's results measure. Each test declares that as OUTCOMES in its `outcomes.py`."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mepat.core.registry import part_of
from mepat.documents.sections import shown
from mepat_protocol.bundle import Bundle, Figure

Line = Mapping[str, Any]  # a result as a table's row: its filled cells, by key
_SIDES = {"<=": "at most ", ">=": "at least ", "": ""}


def _no_bound(line: Line) -> None:
    return None


@dataclass(frozen=True)
class Quantity:
    """A number of a result. NAME_low and NAME_high, where present, are its 90% interval."""

    name: str
    title: str
    unit: str = ""
    ucum: str = "1"
    factor: float = 1  # from the result's number to `unit`: 100 for a share in percent
    compared: bool = True  # whether `compare` takes it unasked
    # Beyond the calibrated range: "<=" or ">=", and the bound that stands for the number.
    bound: Callable[[Line], tuple[str, float] | None] = _no_bound
    # The standard error of measurement that a bundle states, under a value of `condition`.
    stated_sem: Callable[[Bundle, float | None], Figure | None] = lambda bundle, condition: None
    # For planning: the SD of one result that a bundle implies, and where that is from, in words.
    stated_spread: Callable[[Bundle], tuple[float, str] | None] = lambda bundle: None
    lowest: float = 0  # a table with a value below this, or above `highest`, is damaged
    highest: Callable[[Line], float] = lambda line: math.inf
    # How far apart two scans of one specimen may come out; 0 where that does not apply.
    rescan_gap: Callable[[Line], float] = lambda line: 0
    # What the number rests on, such as "a weighed mass". Results that differ in it are not mixed.
    basis: Callable[[Line], str] = lambda line: ""

    @property
    def heading(self) -> str:
        """The title with the unit."""
        return self.title if self.unit in ("", self.in_text) else f"{self.title} ({self.unit})"

    @property
    def in_text(self) -> str:
        """The title as it stands inside a sentence. A column's own name stays as it is."""
        return self.title if self.title == self.name else self.title[0].lower() + self.title[1:]

    @property
    def change_unit(self) -> str:
        """The unit of a difference, which for percentages is points."""
        return "points" if self.unit == "%" else self.unit

    def in_words(self, value: float, side: str = "") -> str:
        """A result's number with its unit, such as "63%"; with "<=", "at most 63%"."""
        space = " " * (self.unit not in ("", "%"))
        return f"{_SIDES[side]}{shown(float(value * self.factor))}{space}{self.unit}"

    def change_in_words(self, change: float) -> str:
        """The size of a difference between results, such as "12 points"."""
        return f"{shown(float(abs(change) * self.factor))} {self.change_unit}".strip()


@dataclass(frozen=True)
class PaperAnalysis:
    """What a paper's before-and-after analysis is made on."""

    measures: Mapping[str, Callable[[Line], float | None]]  # the first comes in classes
    tag: Callable[[float], str]  # of a value of the first measure
    description: str  # the paper, and how to read the analysis


@dataclass(frozen=True)
class Outcomes:
    """All that `compare` and the exports know of one test's results."""

    title: str
    quantities: tuple[Quantity, ...]  # the main one first
    method: Callable[[Bundle], str]  # sentences for a paper, on how a result comes about
    condition: str | None = None  # a number that must be equal for results to be repeats
    variant: str | None = None  # a number that picks one of a bundle's models; likewise equal
    serving: Callable[[Bundle, Any], Bundle] = lambda bundle, variant: bundle  # that model alone
    tag_key: str | None = None  # holds the result's category in words
    tags: tuple[str, ...] = ()  # those categories, in order
    part_key: str | None = None  # numbers the results of one input
    corrected_key: str | None = None  # true where a person corrected the result
    # Further keys that the functions here read, by the type that a table's text is read as.
    numbers: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    lists: tuple[str, ...] = ()
    details: Callable[[Line], list[tuple[Quantity, float]]] = lambda line: []
    remarks: Callable[[Line], list[str]] = lambda line: []
    paper: PaperAnalysis | None = None
    name_in_text: str = ""  # the test, as a paper's sentence names it
    material: str = "test food or sensor"
    # What to follow over visits where, with no bundle, none of `quantities` has a value.
    measured: tuple[Quantity, ...] = ()

    def share_keys(self, line: Line) -> list[str]:
        """The keys of a result, or of a row of changes, whose numbers are shown as percentages."""
        shares = [each.name for each in self.quantities if each.factor == 100]
        if line.get("quantity") in shares:
            return ["before", "after", "change", "sem", "smallest_detectable_change"]
        return [name + end for name in shares for end in ("", "_low", "_high", "_bound")]

    def bounds_in_words(self, line: Line) -> dict[str, str | None]:
        """For each of a result's quantities that can be a bound: "63%", or "at most 45%"."""
        words: dict[str, str | None] = {}
        for each in self.quantities:
            if each.bound is not _no_bound and each.name in line:
                side, value = each.bound(line) or ("", line[each.name])
                words[each.name] = None if value is None else each.in_words(value, side)
        return words

    @cached_property
    def number_keys(self) -> set[str]:
        """Every key that holds a number: the quantities, their intervals and the rest."""
        ends = {each.name + end for each in self.quantities for end in ("", "_low", "_high")}
        return {*ends, *self.numbers, *filter(None, [self.condition, self.variant])}


def outcomes_of(test: str) -> Outcomes:
    """The OUTCOMES of the test with this name."""
    return part_of(test, "outcomes")
