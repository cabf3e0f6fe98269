"""The order in which visits took place: by their dates, else by names that cannot be misread."""

import re
from collections.abc import Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise, product
from typing import Any

from mepat.documents.wording import listed
from mepat.readers.dates import find_date, plain_date
from mepat_protocol.errors import WrongCall

Dates = Mapping[str, Mapping[str, Sequence[str]]]  # person → visit → its results' ISO dates
Edge = tuple[str, str]  # an earlier visit and a later one

_BASELINE = re.compile(r"(before|prior|baseline|initial|pre(?![a-z])|pre-?(op|treat|test))")
_MAY_PRECEDE_BASELINE = re.compile(r"screen|run.?in|enrol|recruit|wash.?out")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_PERIOD = re.compile(r"hour|day|week|month|year")
_COUNTS_BACK = re.compile(r"(^|\s|\b(t|d|day|week|month))[-−–]\d|\bago\b|.\b(before|prior|pre|vor)")
_STARTS_AGAIN = re.compile(r"(?<![a-z])(q|h|kw|cw|quarter|quartal|semester|calendar)(?![a-z])")
_YEAR_FIRST = re.compile(r"\D*20[1-9]\d(\D+\d\d?)?\D*")
# Names that may count a year's weeks or months, and how many of those a year has.
_OF_A_YEAR = {
    re.compile(r"(w|wk|week|woche|semaine|semana|settimana)\W*(?P<n>\d\d?)"): 53,
    re.compile(r"(m|month|monat|mois|mes|mese)?\W*(?P<n>\d\d?)"): 12,
}
_REMEDY = "Give it with {visits}: the earliest first, and commas between."


def visit_key(visit: str) -> str:
    """A visit's name without case, spacing, or the midnight that a spreadsheet adds to a date."""
    return " ".join(plain_date(visit).casefold().split())


def is_baseline(visit: str) -> bool:
    """Whether the name says that the visit came before treatment."""
    return bool(_BASELINE.match(visit_key(visit)))


def in_time(visits: Sequence[str], dates: Dates) -> list[str]:
    """`visits`, earliest first. Raises WrongCall where neither dates nor names settle that."""
    dated = dated_edges(dates)
    for (early, late), people in dated.items():
        if others := dated.get((late, early)):
            raise WrongCall(
                f"By the dates, '{early}' came before '{late}' for {listed(people)}, and after "
                f"it for {listed(others)}, so the order of the visits is open.",
                f"Correct the dates, if they are wrong. {_REMEDY}",
            )
    named = _named_edges(visits)
    for more in ([], named, [*named, *_separate_periods(dates)], _separate_periods(dates)):
        if order := _only_order(visits, [*dated, *more]):
            return order
    raise WrongCall(
        f"Neither dates nor names tell the order of the visits {listed(visits)}.",
        f"{_REMEDY} Or add a date column.",
    )


def dated_edges(dates: Dates) -> dict[Edge, list[str]]:
    """Each pair of visits, with the people whose dates put the first wholly before the second."""
    edges: dict[Edge, list[str]] = {}
    for person, visits in dates.items():
        for one, other in combinations(sorted(visits, key=lambda each: min(visits[each])), 2):
            if max(visits[one]) < min(visits[other]):
                edges.setdefault((one, other), []).append(person)
    return edges


def _separate_periods(dates: Dates) -> list[Edge]:
    """For visits that no one person shares: all of one's dates lie before all of the next's."""
    periods: dict[str, list[str]] = {}
    for visits in dates.values():
        for visit, own in visits.items():
            periods.setdefault(visit, []).extend(own)
    pairs = pairwise(sorted(periods, key=lambda visit: min(periods[visit])))
    return [(one, other) for one, other in pairs if max(periods[one]) < min(periods[other])]


def _only_order(visits: Sequence[str], edges: Iterable[Edge]) -> list[str] | None:
    """The one order that `edges` allow, if they allow exactly one."""
    pairs, sorter = set(edges), TopologicalSorter[str](dict.fromkeys(visits, ()))
    for early, late in pairs:
        sorter.add(late, early)
    try:
        order = list(sorter.static_order())
    except CycleError:
        return None
    return order if pairs.issuperset(pairwise(order)) else None


def _named_edges(visits: Sequence[str]) -> list[Edge]:
    """A baseline comes first, and the rest go by the dates or the one number in their names."""
    first = [visit for visit in visits if is_baseline(visit)]
    rest = [visit for visit in visits if visit not in first]
    later = [
        visit
        for visit in rest
        if not _MAY_PRECEDE_BASELINE.search(key := visit_key(visit))
        and not _COUNTS_BACK.search(key)
    ]
    edges = list(product(first, later))
    if not first and _may_cross_new_year(rest):
        return edges
    for group in (first, rest):
        if places := _as_dates(group) or _as_numbers(group):
            pairs = pairwise(sorted(group, key=places.__getitem__))
            edges += [(one, other) for one, other in pairs if places[one] < places[other]]
    return edges


def _may_cross_new_year(visits: Sequence[str]) -> bool:
    """As in "week 50" and "week 2", which lie closer across New Year than within one year."""
    for form, count in _OF_A_YEAR.items():
        numbers = sorted(int(m["n"]) for each in visits if (m := form.fullmatch(visit_key(each))))
        if len(numbers) == len(visits) and all(1 <= each <= count for each in numbers):
            return any(late - early > count / 2 for early, late in pairwise(numbers))
    return False


def _as_dates(visits: Sequence[str]) -> dict[str, Any]:
    try:
        moments = {visit: find_date(visit) for visit in visits}
    except ValueError:  # the day or the month may come first
        return {}
    return moments if all(moments.values()) else {}


def _as_numbers(visits: Sequence[str]) -> dict[str, Any]:
    keys = {visit: visit_key(visit) for visit in visits}
    forms = {_NUMBER.sub("0", key).removesuffix("s") for key in keys.values()}
    if len(forms) != 1:
        return {}
    if all(_YEAR_FIRST.fullmatch(key) for key in keys.values()):
        return {visit: [*map(int, re.findall(r"\d+", key))] for visit, key in keys.items()}
    if all(map(_counts_up, keys.values())):
        return {visit: float(_NUMBER.findall(key)[0]) for visit, key in keys.items()}
    return {}


def _counts_up(key: str) -> bool:
    """Whether a name's one number surely grows with time: not in 20.3, Q4 or "day -7"."""
    numbers = _NUMBER.findall(key)
    if len(numbers) != 1 or _COUNTS_BACK.search(key) or _STARTS_AGAIN.search(key):
        return False
    if _PERIOD.search(key):
        return float(numbers[0]) < 2000 and not _BASELINE.match(key)
    return numbers[0].isdigit() and len(numbers[0]) <= (2 if key.isdigit() else 3)  # 203 is 20/3
