"""Results that are no repeats: one input run twice, or one specimen scanned twice.

Either would make the test look free of noise.
"""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import PureWindowsPath
from typing import Any

from scipy.special import bdtrc

from mepat.clinic.result_files import Row
from mepat.clinic.views.outcomes import Outcomes, Quantity

_NAMED_RESCAN = re.compile(r"re-?scan", re.IGNORECASE)
EXCESS_P = 0.02  # below this, more pairs are nearly equal than chance allows


def copies(rows: Sequence[Row], outcomes: Outcomes) -> list[Row]:
    """Among one person's results at one visit, those that a corrected or later one replaces."""
    seen: dict[tuple[Any, ...], list[Row]] = defaultdict(list)
    found = []
    for row in sorted(rows, key=lambda row: bool(row.get(outcomes.corrected_key or "")))[::-1]:
        if row.get("inputs"):
            part = str(row.get(outcomes.part_key or "")).removesuffix(".0")
            alike = seen[row.get("bundle"), _path_parts(row)[-1:], part]
            if any(_same_input(row, other, outcomes) for other in alike):
                found.append(row)
            alike.append(row)
    return found


def _path_parts(row: Row) -> tuple[str, ...]:
    """The parts of the first input's path."""
    parts = PureWindowsPath(row["inputs"][0]).parts  # it knows both separators
    return tuple(part for part in parts if part != "..")


def _same_input(one: Row, kept: Row, outcomes: Outcomes) -> bool:
    """For equal file names. One input gives one result, so other numbers mean another specimen,
    unless the result was corrected, or run again with its condition put right."""
    numbers = [{k: v for k, v in row.items() if isinstance(v, float)} for row in (one, kept)]
    if numbers[0] == numbers[1]:
        return True
    short, long = sorted((_path_parts(one), _path_parts(kept)), key=len)
    days = {row["date"] for row in (one, kept) if "date" in row}
    if long[len(long) - len(short) :] != short or len(days) > 1:
        return False
    condition, names = outcomes.condition or "", (each.name for each in outcomes.quantities)
    measured_alike = any(name in one and one[name] == kept.get(name) for name in names)
    put_right = one.get(condition) != kept.get(condition) and measured_alike
    return put_right or bool(kept.get(outcomes.corrected_key or ""))


def rescans(sets: Sequence[Sequence[Row]], quantity: Quantity) -> list[Row]:
    """Among sets of supposed repeats, the results that are a second scan of one specimen.

    Such a result has "rescan" in its file's name, or lies within the quantity's `rescan_gap` of
    another. True repeats do that too, now and then. So near results are taken as rescans only if
    a whole study has more of them than its own spread explains, and all are rescans if that
    spread is itself within the gap.
    """
    named, seconds, near, gaps, squares = [], [], [], 0.0, 0.0
    for rows in sets:
        plain = [row for row in rows if not _NAMED_RESCAN.search(_file_name(row))] or rows[:1]
        named += [row for row in rows if not any(row is each for each in plain)]
        usable = [row for row in plain if quantity.rescan_gap(row) and not quantity.bound(row)]
        for one, other in pairwise(usable):
            gap, apart = quantity.rescan_gap(other), one[quantity.name] - other[quantity.name]
            gaps, squares = gaps + gap, squares + apart**2
            seconds.append(other)
            if abs(apart) <= gap:
                near.append(other)
    if not near:
        return named
    gap, spread = gaps / len(seconds), math.sqrt(squares / len(seconds))
    if spread <= gap:
        return named + seconds
    by_chance = math.erf(gap / spread / math.sqrt(2))
    return named + near * bool(bdtrc(len(near) - 1, len(seconds), by_chance) < EXCESS_P)


def _file_name(row: Row) -> str:
    return PureWindowsPath(row["inputs"][0]).name if row.get("inputs") else ""
