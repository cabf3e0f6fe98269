"""The table by day: capsule-like swallows beside the false ones that the bundle would give."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mepat.results import Result
from mepat.swallow.dates import Day, check_alike, named_day, stated_day
from mepat.swallow.vocabulary import UNCERTAIN
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

LEVEL = 0.05
DAY_SECONDS = 24 * 3600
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
    """A row for each counted label and each day from the first to the last, then undated files."""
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
    tallies = _tallies(dated)
    rows = [
        {"day": str(Day(number, dated[0][0].is_date)), **_row(tallies[number], label, decision)}
        for number in range(min(tallies, default=0), max(tallies, default=-1) + 1)
        for label in counted_labels(decision.texts("labels"))
    ]
    return rows + [dict.fromkeys(rows[0]) | {"reading": f"left out: {why}"} for why in undated]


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
