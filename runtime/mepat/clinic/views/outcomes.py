"""What a test's results measure. Each test declares that as OUTCOMES in its `outcomes.py`."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from mepat.core.pipeline import check_test
from mepat_protocol.bundle import Bundle, Figure

Line = Mapping[str, Any]  # a result, as `Result.as_dict` gives it or as a row of a table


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


@dataclass(frozen=True)
class Outcomes:
    title: str
    quantities: tuple[Quantity, ...]  # the main one first
    method: Callable[[Bundle], str]  # sentences for a paper, on how a result comes about
    figures: Mapping[str, tuple[str, str]]  # those that a paper reports: name → words, unit
    condition: str | None = None  # a number that must be equal for results to be repeats
    tags: tuple[str, ...] = ()  # the ordered values of `tag`
    numbers: tuple[str, ...] = ()  # further numbers that the functions here read
    details: Callable[[Line], list[tuple[Quantity, float]]] = lambda line: []
    remarks: Callable[[Line], list[str]] = lambda line: []
    paper: PaperAnalysis | None = None


def outcomes_of(test: str) -> Outcomes:
    check_test(test)
    return importlib.import_module(f"mepat.clinic.views.{test}.outcomes").OUTCOMES
