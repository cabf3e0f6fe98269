"""The Python API of comparisons and exports. Only `compare` needs the analysis extra."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mepat.clinic.api import CalibratedTest, load
from mepat.clinic.exports.fhir import fhir_bundle
from mepat.clinic.exports.methods_paragraph import methods_paragraph
from mepat.clinic.result_files import Results, read_entries
from mepat.core.extras import explaining_imports
from mepat.core.files import check_free
from mepat.core.options import AnyPath
from mepat.core.results import Result
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import WrongCall

if TYPE_CHECKING:
    from mepat.clinic.compare.comparison import Comparison

AnyBundle = AnyPath | CalibratedTest


@explaining_imports()
def compare(
    *results: Results | Sequence[Results],
    bundle: AnyBundle | None = None,
    method: str = "default",
    visits: Sequence[str] = (),
    quantities: Sequence[str] = (),
    mix_bundles: bool = False,
) -> Comparison:
    """Each person's change and the study's statistics, from results or files of them.

    `bundle` supplies the repeatability of its own study. `visits` names those to compare, earliest
    first, and `quantities` the columns, where the test's usual ones are not wanted.
    """
    from mepat.clinic.compare.comparison import comparison_of

    loaded = None if bundle is None else _loaded(bundle)
    return comparison_of(read_entries(*results), loaded, method, visits, quantities, mix_bundles)


def export_table(path: AnyPath, results: Iterable[Result], *, force: bool = False) -> None:
    """Write what `run -o` does: CSV or xlsx with a row for each result, refusals included."""
    from mepat.batches.destinations import events_path, write_results

    table, lines = Path(path), [result.as_dict() for result in results]
    if table.suffix.lower() not in (".csv", ".xlsx"):
        raise WrongCall(f"{table}: end the name in .csv or .xlsx.")
    inputs = [Path(each) for line in lines for each in line["inputs"]]
    for each in (table, events_path(table)):
        check_free(each, force=force, inputs=inputs)
    write_results(table, lambda: iter(lines))


def export_fhir(bundle: AnyBundle, *results: Results | Sequence[Results]) -> dict[str, Any]:
    """A FHIR R4 Bundle, ready for `json.dumps`, with an Observation for each result."""
    return fhir_bundle(results, _loaded(bundle))


def export_methods(bundle: AnyBundle) -> str:
    """A paragraph for a paper's methods section."""
    return methods_paragraph(_loaded(bundle))


def _loaded(bundle: AnyBundle) -> Bundle:
    return (bundle if isinstance(bundle, CalibratedTest) else load(bundle)).bundle
