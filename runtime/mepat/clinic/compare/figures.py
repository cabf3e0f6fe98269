"""The figures that a comparison found, which its report and plots show."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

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


@dataclass(frozen=True)
class StudyFigures:
    """The figures of every quantity, with the bundles' digests and marks, and notes in words."""

    test: str | None
    bundles: list[str]
    marks: list[str]
    quantities: dict[str, QuantityFigures]
    paper: dict[str, Any] | None
    notes: list[str]
