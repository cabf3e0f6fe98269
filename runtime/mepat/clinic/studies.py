"""The Python API of comparisons and exports. Libraries are imported by the first call."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mepat.clinic.api import CalibratedTest, load
from mepat_protocol.errors import Refusal, WrongCall

if TYPE_CHECKING:
    from mepat.clinic.compare.comparison import Comparison
    from mepat.clinic.result_files import Source
    from mepat.core.results import Result
    from mepat_protocol.bundle import Bundle

AnyBundle = str | os.PathLike[str] | CalibratedTest


def compare(
    *results: Source | Sequence[Source],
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
    from mepat.clinic.result_files import read_entries

    return comparison_of(
        read_entries(_each(results)),
        None if bundle is None else _loaded(bundle),
        method=method,
        order=visits,
        names=quantities,
        mix_bundles=mix_bundles,
    )


def export_table(
    path: str | os.PathLike[str], results: Iterable[Result], *, force: bool = False
) -> None:
    """Write what `run -o` does: CSV or xlsx with a row for each result, refusals included."""
    from mepat.batches.destinations import events_path, write_results
    from mepat.core.files import check_free

    table, lines = Path(path), [result.as_dict() for result in results]
    if table.suffix.lower() not in (".csv", ".xlsx"):
        raise WrongCall(f"{table}: end the name in .csv or .xlsx.")
    inputs = [Path(each) for line in lines for each in line["inputs"]]
    for each in (table, events_path(table)):
        check_free(each, force=force, inputs=inputs)
    write_results(table, lambda: iter(lines))


def export_fhir(bundle: AnyBundle, *results: Source | Sequence[Source]) -> dict[str, Any]:
    """A FHIR R4 Bundle, ready for `json.dumps`, with an Observation for each result."""
    from mepat.clinic.exports.fhir import fhir_bundle
    from mepat.clinic.result_files import read_entries
    from mepat.clinic.views.outcomes import outcomes_of

    loaded = _loaded(bundle)
    outcomes = outcomes_of(loaded.test)
    names = [each.name + end for each in outcomes.quantities for end in ("", "_low", "_high")]
    numbers = {*names, *outcomes.numbers, outcomes.condition or ""}
    lines = []
    for entry in read_entries(_each(results)):
        line = entry.as_line(numbers)
        if not line.get("reason") and all(line.get(name) is None for name in names):
            raise Refusal(f"{entry.place}: it has no value and no reason. Export `mepat run`'s.")
        lines.append(line)
    return fhir_bundle(lines, loaded)


def export_methods(bundle: AnyBundle) -> str:
    """A paragraph for a paper's methods section."""
    from mepat.clinic.exports.methods_paragraph import methods_paragraph

    return methods_paragraph(_loaded(bundle))


def _loaded(bundle: AnyBundle) -> Bundle:
    return (bundle if isinstance(bundle, CalibratedTest) else load(bundle)).bundle


def _each(given: Sequence[Any]) -> list[Source]:
    return [one for each in given for one in (each if isinstance(each, list | tuple) else [each])]
