"""The table by day: capsule-like swallows beside the false ones that the bundle would give."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import PurePath

import numpy as np

from mepat.assays.swallow import SwallowResult
from mepat.assays.swallow.vocabulary import UNCERTAIN
from mepat.clinic.days import DAY_SECONDS, Entry, Row, day_totals
from mepat.readers.days import Day, check_alike, named_day, stated_day
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

LEVEL = 0.05
NAME_SECONDS = 60  # a time in a name may be to the minute
SERIAL_SECONDS = 3600  # an earlier time may be a serial number: 20260314_0002.wav
_CAPSULE = re.compile(r"(?<!no[ _-])(?<!without[ _-])(capsul|kapsel|pill|tablet|medic)", re.I)


def least_positive(swallows: int, bound: float) -> int:
    """The fewest k with P(X ≥ k) < 0.05 for X ~ Binomial(swallows, bound); may be swallows + 1."""
    if bound in (0, 1):
        return round(bound * swallows) + 1
    k = np.arange(swallows)
    log_ratios = np.log((swallows - k) / (k + 1) * bound / (1 - bound))  # of P(k + 1) to P(k)
    probabilities = np.exp(swallows * np.log1p(-bound) + np.append(0, log_ratios.cumsum()))
    return int(np.count_nonzero(probabilities[::-1].cumsum().round(12) >= LEVEL))


def capsule_labels(labels: Sequence[str]) -> list[str]:
    """The labels that name a capsule or the like."""
    return [label for label in labels if _CAPSULE.search(label)]


def counted_labels(labels: Sequence[str]) -> list[str]:
    """The labels that name a capsule or the like; where none does, all of them."""
    return capsule_labels(labels) or list(labels)


def by_day(results: Sequence[SwallowResult], decision: Step) -> list[Row]:
    """A row for each counted label and each day from the first to the last, then those left out."""
    if len({result.subject for result in results} - {None}) > 1:
        remedy = "Give each subject a sheet of their own."
        raise Refusal("A table by day is about one person.", remedy, code="several-subjects")
    dated, undated = [], []
    for result in results:
        try:
            day = stated_day(result.day) if result.day else named_day(result.inputs[0])
            dated.append((day, result))
        except (ValueError, IndexError) as fault:
            undated.append(f"{' + '.join(result.inputs)}: {fault}.")
    if undated and not dated:
        raise Refusal("\n".join(undated), code="no-date")
    try:
        check_alike(day for day, _ in dated)
    except ValueError as fault:
        raise Refusal(f"No table by day: {fault}.", code="mixed-days") from fault
    totals = day_totals([_entry(*each) for each in dated], one_person=True, slack=NAME_SECONDS)
    sums = {total.day: total.sums for total in totals}
    rows = [
        {"day": str(Day(n, dated[0][0].is_date)), **_row(sums.get(n, Counter()), label, decision)}
        for n in range(min(sums, default=0), max(sums, default=-1) + 1)
        for label in counted_labels(decision.texts("labels"))
    ]
    copies = dict.fromkeys(pair for total in totals for pair in total.copies)
    left_out = undated + [f"{copy}: it is a copy of {original}." for copy, original in copies]
    return rows + [dict.fromkeys(rows[0]) | {"reading": f"left out: {why}"} for why in left_out]


def _entry(day: Day, result: SwallowResult) -> Entry:
    """A recording that runs past midnight counts on both days."""
    if result.seconds is None or result.swallows is None:
        return Entry(result.inputs, None, {day.number: {"refused": 1}})
    days: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for later in range(int(np.ceil((day.start_seconds + result.seconds) / DAY_SECONDS))):
        days[day.number + later]["recordings"] = 1
        days[day.number + later]["corrected"] = int(bool(result.corrected))
    for swallow in result.swallows:
        later = int((day.start_seconds + swallow["start"]) // DAY_SECONDS)
        days[day.number + later].update(["swallows", f"like {swallow['label']}"])
    started = None
    with suppress(ValueError):  # a time in a folder's name is that of many files, and is not used
        own = day if result.day else named_day(PurePath(result.inputs[0]).name)
        if own.start_seconds >= SERIAL_SECONDS:
            started = datetime.fromordinal(own.number) + timedelta(seconds=own.start_seconds)
    return Entry(result.inputs, None, days, started, result.seconds, result.swallows)


def _row(sums: Counter[str], label: str, decision: Step) -> Row:
    index, swallows = decision.texts("labels").index(label), sums["swallows"]
    least = least_positive(swallows, decision.numbers("false_rate_bounds")[index])
    counts = {
        "swallows": swallows,
        UNCERTAIN: sums[f"like {UNCERTAIN}"],
        "like_label": sums[f"like {label}"],
        "false_expected": round(swallows * decision.numbers("false_rates")[index], 1),
        "positive_from": least,
    }
    reading = "positive" if sums[f"like {label}"] >= least else "not above chance"
    return {
        "recordings": sums["recordings"],
        "refused": sums["refused"],
        "label": label,
        **(counts if sums["recordings"] else dict.fromkeys(counts)),
        "reading": reading if sums["recordings"] else "no data",
        "corrected": sums["corrected"] > 0,
    }
