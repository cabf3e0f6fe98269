"""The Python API with no bundle: a patient report, and agreement with earlier values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from mepat.batches.batch import batch_of
from mepat.clinic.result_files import Results, read_entries
from mepat.core.extras import explaining_imports

if TYPE_CHECKING:
    from mepat.clinic.compare.earlier_values import BlandAltman
    from mepat.clinic.patient_report import PatientReport
    from mepat.core.options import Input


@explaining_imports()
def report(
    test: str, /, *inputs: Any, sheet: Input | None = None, jobs: int | None = None, **options: Any
) -> PatientReport:
    """Measure as `measure` does, and give each result a page to print: `.save("report.html")`."""
    from mepat.clinic.patient_report import report_of

    return report_of(None, batch_of(test, inputs, sheet, options), jobs)


@explaining_imports()
def bland_altman(
    *results: Results | Sequence[Results], against: str, quantity: str = "hue_variance"
) -> BlandAltman:
    """The bias and limits of agreement of the results' `quantity` less their column `against`."""
    from mepat.clinic.compare.earlier_values import bland_altman_of

    return bland_altman_of(read_entries(*results), against, quantity)
