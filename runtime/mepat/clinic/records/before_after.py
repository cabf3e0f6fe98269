"""Before and after, from the records: for one patient, or for a study of several."""

from collections.abc import Sequence
from dataclasses import replace

from mepat.batches.tables import flat
from mepat.clinic.records.bundles import Setup
from mepat.clinic.records.history import Finished
from mepat.clinic.studies import compare
from mepat.clinic.views.outcomes import outcomes_of
from mepat.core.results import Result
from mepat.documents.wording import listed
from mepat_protocol.errors import MepatError, WrongCall


def before_and_after(finished: Sequence[Finished], visits: Sequence[str] = ()) -> str:
    """The HTML report of `compare` on named patients' cases under one setup.

    `visits` are those to compare, earliest first; by default all. With one patient, a result
    with no visit's name takes its date as that.
    """
    from mepat.clinic.compare.report import report_page

    if len({case.under for case, *_ in finished}) != 1:
        raise WrongCall("A comparison is of results under one bundle.")
    alone = len({case.patient for case, *_ in finished}) == 1
    results, left_out = [], []
    for case, _, own in finished:
        if case.patient and (visit := case.visit or (case.date if alone else None)):
            results += [replace(each, visit=visit) for each in own]
        else:
            left_out.append(case.name)
    if len({each.visit for each in results}) < 2:
        raise WrongCall(
            "There are not two visits to compare.",
            "Give each result its “Visit”, such as before or after.",
        )
    setup = finished[0][1]
    quantities = () if setup.bundle else _measured(setup, results)
    try:
        found = compare(results, bundle=setup.calibrated, visits=visits, quantities=quantities)
    except MepatError as error:
        if "{visits}" not in (error.remedy or ""):
            raise
        remedy = "Choose the visits under “Before” and “After”, or give the results their dates."
        raise WrongCall(error.cause, remedy) from error
    notes = [f"Left out, since they have no visit: {listed(left_out)}."] * bool(left_out)
    return report_page(replace(found, notes=[*notes, *found.notes]))


def _measured(setup: Setup, results: Sequence[Result]) -> list[str]:
    """The first of a test's quantities that has a value with no bundle, if any has."""
    rows = [flat(each.as_dict()) for each in results]
    outcomes = outcomes_of(setup.test)
    names = (each.name for each in (*outcomes.quantities, *outcomes.measured))
    return [name for name in names if any(row.get(name) is not None for row in rows)][:1]
