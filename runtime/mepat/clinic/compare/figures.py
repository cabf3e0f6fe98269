"""The figures that a comparison found, which its report and plots show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from mepat.clinic.compare.design import Design
from mepat.clinic.compare.visits import Visits
from mepat.clinic.views.outcomes import Quantity

Rows = list[dict[str, Any]]
Values = Mapping[str, Mapping[str, float]]  # visit → person → a number


@dataclass(frozen=True)
class QuantityFigures:
    """One quantity's figures, in the results' own units: shares are fractions."""

    quantity: Quantity
    values: Values
    patients: Rows
    repeatability: Rows
    visits: Rows
    changes: Rows
    agreement: Rows
    arms: Rows  # of a trial: each arm's change,
    groups: Rows  # the differences between arms,
    left_out: Rows  # and who is in neither


@dataclass(frozen=True)
class StudyFigures:
    """The figures of every quantity, with the bundles' digests and marks, and notes in words."""

    test: str | None
    bundles: list[str]
    marks: list[str]
    quantities: dict[str, QuantityFigures]
    paper: dict[str, Any] | None
    notes: list[str]
    design: Design | None
    sorted_results: Visits = field(repr=False)
    extrapolated: bool  # whether any result lies beyond the calibrated range
    test_methods: str | None  # the bundle's paragraph for a paper
