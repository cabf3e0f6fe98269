"""One engine for every test: read → units → features → models → decision → summary."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mepat.core.cases import EVERY_SHEET, Case
from mepat.core.models import by_name, score
from mepat.core.pipeline import Pipeline, Values, pipeline_of
from mepat.core.results import Result, plain
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import Refusal, WrongCall

if TYPE_CHECKING:
    from mepat.core.pipeline import Columns, Record

# glibc keeps freed memory for reuse only up to the size of the largest block that it has had back.
# Without this one, each input's arrays are mapped and zeroed anew, which takes a sixth of a run.
bytes(30_000_000)

Found = Sequence[tuple[Any, Values | Refusal]]  # for each result, its units and what came of them
Draw = Callable[[Case, Any, Values | None], dict[str, bytes]]  # from units and values, by file name


@dataclass(frozen=True)
class Judgement:
    features: Columns
    scores: Columns
    values: Values


def features_of(bundle: Bundle, units: Any) -> Columns:
    matrix = pipeline_of(bundle.test).features(units, bundle.recipe)
    return by_name(bundle.recipe.features, matrix)


def judge(bundle: Bundle, units: Any) -> Judgement:
    """The result for one entry of the pipeline's `units`, with what led to it."""
    pipeline, classifier = pipeline_of(bundle.test), bundle.classifier
    features = features_of(bundle, units)
    if classifier.domain:
        pipeline.admit(features, classifier.domain)
    scores = score(classifier.stages, features)
    return Judgement(features, scores, plain(pipeline.summarise(units, scores, bundle)))


def judge_record(bundle: Bundle, record: Record, *, with_features: bool = False) -> Found:
    pipeline = pipeline_of(bundle.test)
    found: list[tuple[Any, Values | Refusal]] = []
    for units in pipeline.units(record, bundle.recipe):
        try:
            judgement = judge(bundle, units)
            shown = {"features": judgement.features} if with_features else {}
            found.append((units, judgement.values | shown))
        except Refusal as refusal:
            refusal.known = pipeline.known(units) | refusal.known
            if place := pipeline.place(units):
                refusal.cause = f"{place}: {refusal.cause}"
            found.append((units, refusal))
    return found


def run_case(
    case: Case, bundle: Bundle, side_files: Sequence[str] = (), *, draw: Draw | None = None
) -> list[Result]:
    """With `draw`, each result holds its own pictures in place of the case's side files."""
    pipeline, features = pipeline_of(bundle.test), case.get("features", False)
    return _results(
        pipeline,
        case,
        lambda: judge_record(bundle, pipeline.read(case, bundle.recipe), with_features=features),
        side_files,
        bundle,
        draw,
    )


def measure_case(case: Case, test: str, side_files: Sequence[str] = ()) -> list[Result]:
    pipeline = pipeline_of(test)
    return _results(pipeline, case, lambda: pipeline.measure(case), side_files, None)


def reason_for(case: Case, error: Exception) -> str:
    """Why a case has no result, naming its files."""
    if isinstance(error, Refusal):
        reason = str(error)
    elif isinstance(error, OSError):
        reason = f"cannot be read ({error.strerror or error}). Check the file."
    else:
        reason = f"mepat failed on this input ({error!r}). Please report this as a fault."
    named = reason == case.problem or any(path.name in reason for path in case.files)
    return reason if named else f"{' + '.join(case.inputs)}: {reason}"


def _results(
    pipeline: Pipeline[Any],
    case: Case,
    work: Callable[[], Found],
    side_files: Sequence[str],
    bundle: Bundle | None,
    draw: Draw | None = None,
) -> list[Result]:
    absent = dict.fromkeys(pipeline.result_keys if bundle else ["features"])
    carried = {
        column.name: case[column.name]
        for column in (*EVERY_SHEET, *pipeline.columns)
        if column.carried and column.name in case.values
    }

    def result(outcome: Values | Exception, files: dict[str, Any]) -> Result:
        reason = reason_for(case, outcome) if isinstance(outcome, Exception) else None
        own = outcome if isinstance(outcome, dict) else getattr(outcome, "known", {})
        values = plain({**carried, **absent, **carried, **own})
        digest, marks = (bundle.digest, bundle.about.marks) if bundle else (None, ())
        return Result(case.inputs, reason, values, digest, marks, files)

    try:
        if case.problem:
            raise Refusal(case.problem)
        found = work()
        if not found:
            raise Refusal("nothing that this test can judge was found. Check the input.")
        shown = [(units, each if isinstance(each, dict) else None) for units, each in found]
        if draw:
            pictures = [{"pictures": draw(case, *each)} for each in shown]
            return [result(each, own) for (_, each), own in zip(found, pictures, strict=True)]
        files = {kind: pipeline.side_files(kind, case, shown) for kind in side_files}
    except WrongCall:
        raise
    except Exception as error:  # whatever one file does, the batch goes on
        return [result(error, {})]
    return [result(each, {} if index else files) for index, (_, each) in enumerate(found)]
