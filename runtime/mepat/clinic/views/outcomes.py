"""What a test's results measure. Each test declares that as OUTCOMES in its `outcomes.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mepat.core.registry import part_of
from mepat_protocol.bundle import Bundle, Figure

Line = Mapping[str, Any]  # a result as a table's row: its filled cells, by key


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
    bound: Callable[[Line], tuple[str, float] | None] = lambda line: None
    # The standard error of measurement that a bundle states, under a value of `condition`.
    stated_sem: Callable[[Bundle, float | None], Figure | None] = lambda bundle, condition: None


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
    figures: Mapping[str, tuple[str, str]]  # those that a paper reports: name → words, unit
    condition: str | None = None  # a number that must be equal for results to be repeats
    tag_key: str | None = None  # holds the result's category in words
    tags: tuple[str, ...] = ()  # those categories, in order
    part_key: str | None = None  # numbers the results of one input
    corrected_key: str | None = None  # true where a person corrected the result
    date_key: str | None = None  # holds the recording's date, where it has one
    # Further keys that the functions here read, by the type that a table's text is read as.
    numbers: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    lists: tuple[str, ...] = ()
    details: Callable[[Line], list[tuple[Quantity, float]]] = lambda line: []
    remarks: Callable[[Line], list[str]] = lambda line: []
    paper: PaperAnalysis | None = None

    @cached_property
    def number_keys(self) -> set[str]:
        """Every key that holds a number: the quantities, their intervals and the rest."""
        ends = {each.name + end for each in self.quantities for end in ("", "_low", "_high")}
        return {*ends, *self.numbers, *filter(None, [self.condition])}


def outcomes_of(test: str) -> Outcomes:
    """The OUTCOMES of the test with this name."""
    return part_of(test, "outcomes")
