"""The table by day: capsule-like swallows beside the false ones that the bundle would give."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import PurePath
from typing import Any

import numpy as np

from mepat.assays.swallow.dates import Day, check_alike, named_day, stated_day
from mepat.assays.swallow.vocabulary import UNCERTAIN
from mepat.clinic.overlaps import Recorded, copies_among
from mepat.core.results import Result
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

LEVEL = 0.05
DAY_SECONDS = 24 * 3600
NAME_SECONDS = 60  # a time in a name may be to the minute
SERIAL_SECONDS = 3600  # an earlier time may be a serial number: 20260314_0002.wav
_CAPSULE = re.compile(r"(?<!no[ _-])(?<!without[ _-])(capsul|kapsel|pill|tablet|medic)", re.I)


@dataclass
class _Tally:
    recordings: int = 0
    refused: int = 0
    labels: Counter[str] = field(default_factory=Counter)


def least_positive(swallows: int, bound: float) -> int:
    """The fewest k with P(X ≥ k) < 0.05 for X ~ Binomial(swallows, bound); may be swallows + 1."""
    from scipy.special import bdtrc

    return 1 + int(np.argmax(bdtrc(np.arange(swallows + 1), swallows, bound) < LEVEL))


def counted_labels(labels: Sequence[str]) -> list[str]:
    """The labels that name a capsule or the like; where none does, all of them."""
    return [label for label in labels if _CAPSULE.search(label)] or list(labels)


def by_day(results: Sequence[Result], decision: Step) -> list[dict[str, Any]]:
    """A row for each counted label and each day from the first to the last, then those left out."""
    if len({result.values.get("subject") for result in results} - {None}) > 1:
        raise Refusal("A table by day is about one person. Give each subject a sheet of their own.")
    dated, undated = [], []
    for result in results:
        try:
            stated = result.values.get("day")
            dated.append((stated_day(stated) if stated else named_day(result.inputs[0]), result))
        except (ValueError, IndexError) as fault:
            undated.append(f"{' + '.join(result.inputs)}: {fault}.")
    if undated and not dated:
        raise Refusal("\n".join(undated))
    try:
        check_alike(day for day, _ in dated)
    except ValueError as fault:
        raise Refusal(f"No table by day: {fault}.") from fault
    heard = [each for each in dated if not each[1].reason]
    recordings = [_recorded(*each) for each in heard]
    copies = copies_among(recordings, NAME_SECONDS)
    left_out = undated + [
        f"{recordings[copy].name}: it is a copy of {recordings[first].name}."
        for copy, first in copies.items()
    ]
    counted = [each for index, each in enumerate(heard) if index not in copies]
    tallies = _tallies(counted + [each for each in dated if each[1].reason])
    rows = [
        {"day": str(Day(number, dated[0][0].is_date)), **_row(tallies[number], label, decision)}
        for number in range(min(tallies, default=0), max(tallies, default=-1) + 1)
        for label in counted_labels(decision.texts("labels"))
    ]
    return rows + [dict.fromkeys(rows[0]) | {"reading": f"left out: {why}"} for why in left_out]


def _recorded(day: Day, result: Result) -> Recorded:
    """Its clock counts if the sheet or its own name gives it: a folder's is that of many files."""
    started = None
    with suppress(ValueError):
        own = day if result.values.get("day") else named_day(PurePath(result.inputs[0]).name)
        if own.start_seconds >= SERIAL_SECONDS:
            started = datetime.fromordinal(own.number) + timedelta(seconds=own.start_seconds)
    name = " + ".join(result.inputs)
    return Recorded(name, None, day.number, started, result.seconds, result.swallows)


def _tallies(dated: Sequence[tuple[Day, Result]]) -> defaultdict[int, _Tally]:
    """A recording that runs past midnight counts on both days."""
    tallies: defaultdict[int, _Tally] = defaultdict(_Tally)
    for day, result in dated:
        if result.reason:
            tallies[day.number].refused += 1
            continue
        for later in range(int(np.ceil((day.start_seconds + result.seconds) / DAY_SECONDS))):
            tallies[day.number + later].recordings += 1
        for swallow in result.swallows:
            later = int((day.start_seconds + swallow["start"]) // DAY_SECONDS)
            tallies[day.number + later].labels[swallow["label"]] += 1
    return tallies


def _row(tally: _Tally, label: str, decision: Step) -> dict[str, Any]:
    index, swallows = decision.texts("labels").index(label), tally.labels.total()
    least = least_positive(swallows, decision.numbers("false_rate_bounds")[index])
    counts = {
        "swallows": swallows,
        UNCERTAIN: tally.labels[UNCERTAIN],
        "like_label": tally.labels[label],
        "false_expected": round(swallows * decision.numbers("false_rates")[index], 1),
        "positive_from": least,
    }
    reading = "positive" if tally.labels[label] >= least else "not above chance"
    return {
        "recordings": tally.recordings,
        "refused": tally.refused,
        "label": label,
        **(counts if tally.recordings else dict.fromkeys(counts)),
        "reading": reading if tally.recordings else "no data",
    }
