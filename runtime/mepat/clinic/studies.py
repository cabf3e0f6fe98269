"""The Python API of comparisons, plans and exports. The first two need the analysis extra."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mepat.clinic.api import CalibratedTest, load
from mepat.clinic.exports.fhir import fhir_bundle
from mepat.clinic.exports.methods_paragraph import methods_paragraph
from mepat.clinic.result_files import Results, read_entries
from mepat.clinic.views.outcomes import outcomes_of
from mepat.core.extras import explaining_imports
from mepat.core.files import check_free
from mepat.core.options import AnyPath
from mepat.core.results import Result
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import WrongCall

if TYPE_CHECKING:
    from mepat.clinic.compare.comparison import Comparison
    from mepat.clinic.compare.planning import Plan

AnyBundle = AnyPath | CalibratedTest


@explaining_imports()
def compare(
    *results: Results | Sequence[Results],
    bundle: AnyBundle | None = None,
    method: str = "default",
    visits: Sequence[str] = (),
    quantities: Sequence[str] = (),
    mix_bundles: bool = False,
    group: str | None = None,
    covariates: Sequence[str] = (),
    retest: Sequence[str] = (),
) -> Comparison:
    """Each person's change and the study's statistics, from results or files of them.

    `bundle` supplies the repeatability of its own study. `visits` names those to compare, earliest
    first, and `quantities` the columns, where the test's usual ones are not wanted. `group` is the
    column of a trial's arms, and `covariates` are further columns to adjust for. `retest` names
    visits between which nothing was meant to change, which tell the day-to-day noise.
    """
    from mepat.clinic.compare.comparison import Request, comparison_of

    loaded = None if bundle is None else _loaded(bundle)
    visits, quantities, covariates, retest = map(_names, (visits, quantities, covariates, retest))
    request = Request(loaded, method, visits, quantities, mix_bundles, group, covariates, retest)
    return comparison_of(read_entries(*results), request)


def _names(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


@explaining_imports()
def plan(
    *pilot: Results | Sequence[Results],
    difference: float | str,
    bundle: AnyBundle | None = None,
    sd: float | str | None = None,
    quantity: str | None = None,
    group: str | None = None,
    visits: Sequence[str] = (),
    power: float = 0.8,
    alpha: float = 0.05,
    dropout: float = 0.0,
) -> Plan:
    """How many people each of two arms needs to find a `difference`.

    The spread is a `pilot`'s (its results, with `group` and `visits` as in `compare`), a known
    `sd`, or else the `bundle`'s. `difference` and `sd` are in the unit that reports show: 10, or
    "10%", for ten points of efficiency. `power`, `alpha` and `dropout` are shares.
    """
    from mepat.clinic.compare import planning
    from mepat.clinic.compare.comparison import ANY_COLUMN, quantity_named

    planning.check_shares(power, alpha, dropout)
    if (pilot and sd is not None) or not (pilot or bundle or sd is not None):
        remedy = "Give a pilot's results, or {sd}, or {bundle}."
        raise WrongCall("A plan needs one source for the spread of results.", remedy)
    if not pilot and (group or visits):
        raise WrongCall(
            "There is no pilot.", "Give its results, or leave out {group} and {visits}."
        )
    if pilot:
        names = [quantity] if quantity else []
        found = compare(*pilot, bundle=bundle, group=group, visits=visits, quantities=names)
        measured = next(iter(found.quantities.values())).quantity
        spread = planning.pilot_spread(found)
    else:
        loaded = None if bundle is None else _loaded(bundle)
        outcomes = outcomes_of(loaded.test) if loaded else ANY_COLUMN
        first = next((each.name for each in outcomes.quantities), "the outcome")
        measured = quantity_named(quantity or first, outcomes)
        if loaded and sd is None:
            spread = planning.bundle_spread(loaded, measured)
        else:
            spread = planning.Spread(planning.amount(sd, measured, "sd"), "your own figure")
    size = planning.amount(difference, measured, "difference")
    return planning.plan_of(measured, size, spread, power, alpha, dropout)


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
