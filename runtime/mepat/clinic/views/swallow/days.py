"""The table by day: capsule-like swallows beside the false ones that the bundle would give."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import PurePath
from typing import Any

import numpy as np

from mepat.assays.swallow import SwallowResult
from mepat.assays.swallow.vocabulary import UNCERTAIN, UNLIKE
from mepat.clinic.days import DAY_SECONDS, Entry, Row, day_totals
from mepat.readers.days import Day, check_alike, named_day, stated_day
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

LEVEL = 0.05
FAR_DRIFT = 2.5  # times the calibration's ratio, either way, past which labels are not relied on
NAME_SECONDS = 60  # a time in a name may be to the minute
SERIAL_SECONDS = 3600  # an earlier time may be a serial number: 20260314_0002.wav
_CAPSULE = re.compile(r"(?<!no[ _-])(?<!without[ _-])(capsul|kapsel|pill|tablet|medic)", re.I)

Sums = dict[str, float]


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
        {
            "day": str(Day(n, dated[0][0].is_date)),
            **_row(sums.get(n, Counter()), label, decision),
        }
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
    days: defaultdict[int, Sums] = defaultdict(lambda: defaultdict(int))
    for later in range(int(np.ceil((day.start_seconds + result.seconds) / DAY_SECONDS))):
        days[day.number + later]["recordings"] = 1
        days[day.number + later]["corrected"] = int(bool(result.corrected))
    for swallow in result.swallows:
        later = int((day.start_seconds + swallow["start"]) // DAY_SECONDS)
        for name, value in _tally(swallow, result).items():
            days[day.number + later][name] += value
    started = None
    with suppress(ValueError):  # a time in a folder's name is that of many files, and is not used
        own = day if result.day else named_day(PurePath(result.inputs[0]).name)
        if own.start_seconds >= SERIAL_SECONDS:
            started = datetime.fromordinal(own.number) + timedelta(seconds=own.start_seconds)
    return Entry(result.inputs, None, days, started, result.seconds, result.swallows)


def _tally(swallow: Mapping[str, Any], result: SwallowResult) -> Sums:
    """What one swallow adds to its day. One whose label a person stated is always relied on."""
    like = f"like {swallow['label']}"
    tally: Sums = {"swallows": 1, like: 1}
    if swallow.get("doubt") == UNLIKE:
        return tally
    if result.drift is None or swallow.get("score") is None:
        return tally | {"relied on": 1}
    change = math.log(max(1 + result.drift, 0.001))  # the drift is rounded to that
    far = result.drifted and abs(change) > math.log(FAR_DRIFT)
    kinds = ("far_drifted", f"far {like}") if far else ("relied on",)
    return tally | {"compared": 1, "log drift": change} | dict.fromkeys(kinds, 1)


def _reading(sums: Mapping[str, float], label: str, least: int) -> str:
    """Neither answer may rest on sounds that the bundle was not calibrated for."""
    like = sums[f"like {label}"]
    if not sums["recordings"]:
        return "no data"
    if like - sums[f"far like {label}"] >= least:
        return "positive"
    if like >= least or (sums["swallows"] and sums["relied on"] <= sums["far_drifted"]):
        return UNLIKE
    return "not above chance"


def _row(sums: Mapping[str, float], label: str, decision: Step) -> Row:
    index, swallows = decision.texts("labels").index(label), int(sums["swallows"])
    least = least_positive(swallows, decision.numbers("false_rate_bounds")[index])
    compared = sums["compared"]
    counts = {
        "swallows": swallows,
        UNCERTAIN: sums[f"like {UNCERTAIN}"],
        "like_label": sums[f"like {label}"],
        "false_expected": round(swallows * decision.numbers("false_rates")[index], 1),
        "positive_from": least,
        "drift": round(math.expm1(sums["log drift"] / compared), 3) if compared else None,
        "far_drifted": sums["far_drifted"],
    }
    return {
        "recordings": sums["recordings"],
        "refused": sums["refused"],
        "label": label,
        **(counts if sums["recordings"] else dict.fromkeys(counts)),
        "reading": _reading(sums, label, least),
        "corrected": sums["corrected"] > 0,
    }
