"""The two codings of one recording, from annotation files, their tiers or mepat's results."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np

from mepat.assays.spans import spans_of
from mepat.core.results import Result
from mepat.core.sources import Source, as_source, is_data
from mepat.readers import limits
from mepat.readers.annotations import Annotations, read_annotations
from mepat.readers.refusals import clock_mismatch, located
from mepat.readers.tables import read_text
from mepat_protocol.errors import Refusal, WrongCall

KINDS = ("bites", "bouts", "swallows")
_LABEL_OF = {"bouts": "chew", "swallows": "swallow"}  # the kinds that results list
_ONE_RESULT = "Give what `mepat run --json` wrote for one chewing or swallow recording."


@dataclass(frozen=True)
class Pair:
    """Two coders' events on one clock, and the kinds that both looked for."""

    names: tuple[str, str]
    first: Annotations
    second: Annotations
    kinds: tuple[str, ...]
    duration: float | None  # seconds that both watched, if stated


def read_pair(
    given: Sequence[Any],
    tiers: Sequence[str | None],
    labels: Mapping[str, str],
    subject: str | None,
    duration: float | None,
) -> Pair:
    """The two `given` codings: files, DataFrames, or results or their JSON. Each has its tier."""
    sides = [_side(each, name) for each, name in zip(given, ("first", "second"), strict=True)]
    files = [side.resolve() if isinstance(side, Path) else side for side in sides]
    if (files[0] == files[1] or given[0] is given[1]) and tiers[0] == tiers[1]:
        remedy = "Give two files, or name two tiers with {tiers}."
        raise Refusal("That would compare one coding with itself.", remedy, code="bad-annotations")
    lines = [side for side in sides if isinstance(side, dict)]
    kinds = tuple(k for k in KINDS if all(isinstance(line.get(k), list) for line in lines))
    if not kinds:
        raise Refusal("The results list no events to compare.", _ONE_RESULT, code="missing-events")
    labels = {"": _LABEL_OF[kinds[0]], **labels} if lines else labels
    names, coded = [], []
    for side, tier in zip(sides, tiers, strict=True):
        if isinstance(side, dict):
            if tier:
                raise WrongCall("A result has no tiers.", "Leave its place in {tiers} empty.")
            names.append(f"mepat on {side['inputs'][0]}")
            coded.append(_found(side, kinds))
            continue
        names.append(f"{side}, tier {tier}" if tier else str(side))
        events = read_annotations(side, labels, None, subject, tier=tier)
        with located(side):
            coded.append(events.on_clock(_started(lines[0])) if lines else events)
    if coded[0].clock != coded[1].clock:
        cause = f"{names[0]} and {names[1]} are on different clocks."
        raise clock_mismatch(cause, "Write both as seconds, or both as dates with a time zone.")
    return Pair((names[0], names[1]), coded[0], coded[1], kinds, duration)


def _side(given: Any, name: str) -> Source | dict[str, Any]:
    """A result as its JSON line, and anything else as a source of annotations."""
    if isinstance(given, list) and len(given) == 1:
        [given] = given
    if isinstance(given, Result):
        return _answered(given.as_dict())
    source = as_source(given, name)
    if not isinstance(source, Path) and not is_data(given):
        cause = f"A coding cannot be of the type {type(given).__name__}."
        raise WrongCall(cause, "Give a file, a DataFrame or one result. For several, use {sheet}.")
    if not isinstance(source, Path) or source.suffix.lower() not in (".json", ".jsonl"):
        return source
    limits.check_file(source, limits.TABLE_BYTES)
    try:
        line = json.loads(read_text(source))
        _found(line, [kind for kind in KINDS if isinstance(line.get(kind), list)])
        line["inputs"][0]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Refusal(f"{source}: it is not one result.", _ONE_RESULT, code="no-results") from error
    return _answered(line)


def _answered(line: dict[str, Any]) -> dict[str, Any]:
    if line.get("reason"):
        raise Refusal(f"mepat gave no result: {line['reason']}", code="no-results")
    return line


def _found(line: Mapping[str, Any], kinds: Sequence[str]) -> Annotations:
    listed: dict[str, Any] = {kind: line[kind] if kind in kinds else [] for kind in KINDS}
    bites, bouts, swallows = (spans_of(listed[kind]) for kind in KINDS)
    chews = np.array([bout["chews"] for bout in listed["bouts"]], float)
    return Annotations(bites, bouts, chews, swallows)


def _started(line: Mapping[str, Any]) -> datetime | None:
    return datetime.fromisoformat(line["started"]) if line.get("started") else None
