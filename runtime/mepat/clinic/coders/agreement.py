"""The Python API of agreement between coders. It needs the analysis extra."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mepat.batches.tables import check_table_name, write_table
from mepat.core.cases import EVERY_SHEET, Case, Column
from mepat.core.extras import explaining_imports
from mepat.core.files import check_free
from mepat.core.options import AnyPath, Input
from mepat.core.results import Result
from mepat.core.sources import as_source
from mepat_protocol.errors import Refusal, WrongCall

if TYPE_CHECKING:
    from mepat.clinic.coders.codings import Pair

_DURATION = Column("duration", "number", low=1)
_TOLERANCE = Column("tolerance", "number", high=30)
_COLUMNS = (
    Column("first", "file", ("run",), unique=True),
    Column("second", "file", unique=True),
    _DURATION,
    *(each for each in EVERY_SHEET if each.name == "subject"),
)


@dataclass(frozen=True)
class Agreement:
    """How far two codings agree. docs/agreement.md defines each figure."""

    pairs: list[list[str]]  # the names of each recording's first and second coding
    tolerance: float  # seconds
    events: dict[str, dict[str, Any]]  # by kind: counts, matches, F1 and κ
    counts: list[dict[str, Any]]  # the ICC of each count, over recordings, windows or bouts
    notes: list[str]
    refused: list[str]  # why each of a sheet's rows was left out
    files: Sequence[Path] = ()  # the inputs, which `save` never overwrites

    def as_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return {"status": "ok", **{k: v for k, v in asdict(self).items() if k != "files"}}

    @explaining_imports()
    def save(self, path: AnyPath, *, force: bool = False) -> None:
        """Write .csv or .xlsx, with a row for each kind of event and for each ICC."""
        check_table_name(path := Path(path))
        check_free(path, force=force, inputs=self.files)
        rows = [{"count": kind, "over": "events", **row} for kind, row in self.events.items()]
        write_table(path, lambda: rows + self.counts)


@explaining_imports()
def agreement(
    first: Input | Result | Sequence[Result] | None = None,
    second: Input | Result | Sequence[Result] | None = None,
    *,
    sheet: Input | None = None,
    tiers: Sequence[str] = (),
    labels: Mapping[str, str] | None = None,
    study: AnyPath | None = None,
    subject: str | None = None,
    tolerance: float = 0.5,
    duration: float | None = None,
) -> Agreement:
    """Matched events, κ and the ICC of counts, for two codings of the same recording.

    Each is an annotation file, a DataFrame, or a chewing or swallow result or its JSON file; or
    give one file and two `tiers`. A `sheet` lists many recordings under `first` and `second`.
    Bites and swallows match within `tolerance` s. `duration` is the seconds that were watched.
    """
    from mepat.batches.requests import checked_value
    from mepat.clinic.coders import figures
    from mepat.clinic.coders.codings import read_pair
    from mepat.readers.study import read_study

    if isinstance(tiers, str) or len(tiers) not in (0, 2):
        raise WrongCall("Two tiers are compared.", "Name both with {tiers}.")
    if (first is None) == (sheet is None) or (first is None and second is not None):
        raise WrongCall("A call takes two codings or a sheet.", "Give the files, or else {sheet}.")
    if sheet is None and second is None and not tiers:
        raise WrongCall("There is only one coding.", "Give a second file, or name two {tiers}.")
    tolerance = checked_value(_TOLERANCE, tolerance)
    duration = None if duration is None else checked_value(_DURATION, duration)
    names = {**read_study(study)["labels"], **(labels or {})}
    given = {"first": first, "second": second, "subject": subject, "duration": duration}
    cases = _cases(sheet, {name: each for name, each in given.items() if each is not None})
    chosen, pairs, refused = [each.strip() or None for each in tiers or ("", "")], [], []
    for case in cases:
        try:
            if case.problem:
                raise case.problem
            both = case["first"], case.get("second", case["first"])
            pair = read_pair(both, chosen, names, case.get("subject"), case.get("duration"))
            figures.watched(pair)
            pairs.append(pair)
        except Refusal as refusal:
            if len(cases) == 1:
                raise
            refused.append(refusal.worded())
    if not (events := figures.event_figures(pairs, tolerance)):
        cause = "\n".join(["There are no events to compare.", *refused])
        raise Refusal(cause, "Check the files.", code="missing-events")
    named = (sheet, study, first, second, *(path for case in cases for path in case.files))
    return Agreement(
        [list(pair.names) for pair in pairs],
        tolerance,
        events,
        figures.count_figures(pairs, list(events), tolerance),
        list(dict.fromkeys(_notes(pairs, events))),
        refused,
        [Path(each) for each in named if isinstance(each, str | Path)],
    )


def _cases(sheet: Input | None, values: Mapping[str, Any]) -> list[Case]:
    from mepat.readers.sheets import read_sheet

    if sheet is None:
        return [Case((), values)]
    return read_sheet(as_source(sheet, "sheet"), _COLUMNS, "run", values)


def _notes(pairs: Sequence[Pair], events: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    from mepat.readers.annotations import left_out_in_words

    for kind, row in events.items():
        for coder in (each for each in ("first", "second") if not row[each]):
            yield f"The {coder} coding has no {kind}. If it did not look for them, ignore that row."
    for pair in pairs:
        for name, coded in zip(pair.names, (pair.first, pair.second), strict=True):
            if coded.unknown:
                yield f"{name}: {left_out_in_words(coded.unknown)}."
            for kind in ("bites", "bouts", "swallows"):
                if kind not in pair.kinds and len(getattr(coded, kind)):
                    yield f"The coded {kind} are not compared: this test does not look for them."
