"""One engine for every test: read → units → features → models → decision → summary."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from mepat.core.assay import assay_of
from mepat.core.cases import EVERY_SHEET, OWN_COLUMNS, Case
from mepat.core.extras import explaining_imports, is_library_fault
from mepat.core.models import by_name, score
from mepat.core.pipeline import pipeline_of
from mepat.core.results import Result, Values, plain
from mepat_protocol.bundle import Bundle, Recipe
from mepat_protocol.errors import MepatError, Refusal

if TYPE_CHECKING:
    from mepat.core.pipeline import Columns, Record


Found = Sequence[tuple[Any, Values | Refusal]]  # for each result, its units and what came of them
Shown = Sequence[tuple[Any, Values | None]]  # the same, with None for a refusal
Files = Mapping[str, bytes]  # by name
SideFiles = Mapping[str, Callable[[Case, Shown], Files]]  # what makes each kind
Draw = Callable[[Case, Any, Values | None], Files]  # from one result's units and values


@dataclass
class Judgement:
    """One result's way through the engine, as far as it got before any `refusal`."""

    units: Any
    features: Columns = field(default_factory=dict)
    scores: Columns = field(default_factory=dict)
    values: Values = field(default_factory=dict)
    refusal: Refusal | None = None


def units_of(test: str, case: Case, recipe: Recipe) -> Sequence[Any]:
    """Read a case, and give one entry for each result that it holds. May raise Refusal."""
    pipeline = pipeline_of(test)
    return pipeline.units(pipeline.read(case, recipe), recipe)


def features_of(bundle: Bundle, units: Any) -> Columns:
    """The features that the bundle names, with one value for each unit."""
    matrix = pipeline_of(bundle.test).features(units, bundle.recipe)
    return by_name(bundle.recipe.features, matrix)


def judgements(
    bundle: Bundle, entries: Sequence[Any], *, admit: bool = True, most_units: float = math.inf
) -> Iterator[Judgement]:
    """The engine's loop: features, domain, models and decision for each of a record's `units`.

    With `admit` off, the domain is not checked. Units beyond `most_units` are refused unscored.
    """
    pipeline, classifier = pipeline_of(bundle.test), bundle.classifier
    for units in entries:
        found = Judgement(units)
        try:
            found.features = features_of(bundle, units)
            most_units -= len(found.features[bundle.recipe.features[0]])
            if most_units < 0:
                raise Refusal("its input has more units than it expects", code="over-limit")
            if admit and classifier.domain:
                pipeline.admit(found.features, classifier.domain)
            found.scores = score(classifier.stages, found.features)
            found.values = plain(pipeline.summarise(units, found.scores, bundle))
        except Refusal as refusal:
            found.refusal = refusal
        yield found


def judge(bundle: Bundle, units: Any) -> Judgement:
    """The judgement of one entry of the pipeline's `units`. Its refusal is raised."""
    [found] = judgements(bundle, [units])
    if found.refusal:
        raise found.refusal
    return found


def judge_record(bundle: Bundle, record: Record, *, with_features: bool = False) -> Found:
    """For each result of a record, its units with its values or with a refusal that names it."""
    pipeline = pipeline_of(bundle.test)
    found: list[tuple[Any, Values | Refusal]] = []
    for each in judgements(bundle, pipeline.units(record, bundle.recipe)):
        if refusal := each.refusal:
            refusal.known = pipeline.known(each.units) | refusal.known
            if place := pipeline.place(each.units):
                refusal.cause = f"{place}: {refusal.cause}"
        shown = {"features": each.features} if with_features else {}
        found.append((each.units, refusal or each.values | shown))
    return found


@explaining_imports()
def run_case(
    case: Case, under: Bundle | str, side_files: SideFiles | None = None, draw: Draw | None = None
) -> list[Result]:
    """A case's results under a bundle or, given a test's name, its measurements.

    The first result holds the case's `side_files`. With `draw`, each holds its own pictures.
    """
    try:
        found = found_in(case, under)
        shown = [(units, each if isinstance(each, dict) else None) for units, each in found]
        files = [{"pictures": draw(case, *each)} if draw else {} for each in shown]
        files[0] |= {kind: make(case, shown) for kind, make in (side_files or {}).items()}
    except Exception as error:  # whatever one file does, the batch goes on
        return [_result(case, under, refusal_for(case, error), {})]
    outcomes = (each if isinstance(each, dict) else refusal_for(case, each) for _, each in found)
    return [_result(case, under, *each) for each in zip(outcomes, files, strict=True)]


def refusal_for(case: Case, error: Exception) -> Refusal:
    """`error` as a refusal that names the case's files.

    An error that is not this input's fault, such as a wrong call or a missing library, is raised.
    """
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, MepatError) or is_library_fault(error):
        raise error
    elif isinstance(error, OSError):
        cause = f"cannot be read ({error.strerror or error})."
        refusal = Refusal(cause, "Check the file.", code="unreadable-file")
    else:
        cause = f"mepat failed on this input ({error!r})."
        refusal = Refusal(cause, "Please report this as a fault.", code="internal-fault")
    names = [*(path.name for path in case.files), *case.inputs]
    if error is case.problem or any(name in refusal.cause for name in names):
        return refusal
    cause = f"{' + '.join(case.inputs)}: {refusal.cause}"
    return Refusal(cause, refusal.remedy, code=refusal.code, **refusal.known)


def found_in(case: Case, under: Bundle | str) -> Found:
    """Each result's units, with its values or its refusal. One of the whole case is raised."""
    if case.problem:
        raise case.problem
    if isinstance(under, str):
        found: Found = pipeline_of(under).measure(case)
    else:
        record = pipeline_of(under.test).read(case, under.recipe)
        found = judge_record(under, record, with_features=case.get("features", False))
    if not found:
        cause = "nothing that this test can judge was found."
        raise Refusal(cause, "Check the input.", code="nothing-found")
    if stated := case.get("date", None):
        _check_date(stated, under if isinstance(under, str) else under.test, found)
    return found


def _check_date(stated: str, test: str, found: Found) -> None:
    """Refuse a stated date that lies outside the days on the recording's own clock."""
    kind = assay_of(test).result
    known = (each.known if isinstance(each, Refusal) else each for _, each in found)
    days = sorted({day for values in known for day in kind.clock_days(values)})
    if days and not days[0] <= stated <= days[-1]:
        span = " to ".join(dict.fromkeys((days[0], days[-1])))
        cause = f"its date is given as {stated}, but its own clock says {span}."
        remedy = "Correct {date} or leave it out, and check the file and its time zone."
        raise Refusal(cause, remedy, code="date-against-clock")


def _result(
    case: Case, under: Bundle | str, outcome: Values | Refusal, files: Mapping[str, Files]
) -> Result:
    test, bundle = (under, None) if isinstance(under, str) else (under.test, under)
    assay = assay_of(test)
    absent = dict.fromkeys(assay.result.promised() if bundle else ["features"])
    carried = {
        column.name: case[column.name]
        for column in (*EVERY_SHEET, *assay.columns)
        if column.carried and column.name in case.values
    }
    own, refusal = (outcome.known, outcome) if isinstance(outcome, Refusal) else (outcome, None)
    values = plain({**carried, **absent, **carried, **own})
    date = values.pop("date", None) or assay.result.clock_date(values)
    labels = {"date": date, "columns": case.get(OWN_COLUMNS, {}), "inputs": case.inputs}
    origin = {"bundle": bundle.digest, "marks": bundle.about.marks} if bundle else {}
    return assay.result.of(values, refusal, test=test, files=files, **labels, **origin)
