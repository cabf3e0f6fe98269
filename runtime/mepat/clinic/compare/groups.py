"""A study's figures: visit means, paired changes, and the agreement of repeats."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from mepat.clinic.compare import statistics
from mepat.clinic.compare.changes import Judge
from mepat.clinic.compare.figures import Values
from mepat.clinic.compare.visits import People
from mepat.clinic.result_files import Row
from mepat.clinic.views.outcomes import Outcomes
from mepat_protocol.bundle import Figure

Pairs = list[tuple[Row, Row]]


def visit_values(people: People, order: Sequence[str], name: str) -> Values:
    """Each person's value of `name` at each visit: the mean of their repeats."""
    values: dict[str, dict[str, float]] = {visit: {} for visit in order}
    for person, visits in people.items():
        for visit, rows in visits.items():
            values[visit][person] = fmean(row[name] for row in rows)
    return {visit: own for visit, own in values.items() if own}


def with_interval(name: str, figure: Figure | None) -> dict[str, float | None]:
    """A figure as the keys NAME, NAME_low and NAME_high."""
    values = (figure.value, figure.low, figure.high) if figure else (None,) * 3
    return dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))


def visit_means(values: Values) -> Iterator[dict[str, Any]]:
    """For each visit, the mean over people with its 95% interval, and the SD."""
    for visit, own in values.items():
        numbers = list(own.values())
        mean = with_interval("mean", statistics.mean_interval(numbers))
        yield {"visit": visit, "people": len(own), **mean, "sd": statistics.sample_sd(numbers)}


def paired(values: Values) -> Iterator[tuple[dict[str, Any], list[float], list[float]]]:
    """Each later visit beside the first, for the people who have both, if two or more do."""
    first = next(iter(values), "")
    for visit in list(values)[1:]:
        both = [person for person in values[visit] if person in values[first]]
        if len(both) > 1:
            before, after = ([values[each][person] for person in both] for each in (first, visit))
            yield {"from": first, "to": visit, "people": len(both)}, before, after


def paired_changes(values: Values) -> Iterator[dict[str, Any]]:
    """For each later visit, the mean change with its 95% interval, the SD and the p-value."""
    for pair, before, after in paired(values):
        changes = [late - early for early, late in zip(before, after, strict=True)]
        change = with_interval("change", statistics.mean_interval(changes))
        yield (
            pair | change | {"sd": statistics.sample_sd(changes), "p": statistics.paired_p(changes)}
        )


def repeat_pairs(judge: Judge, people: People) -> dict[str, Pairs]:
    """For each visit, each person's first two results that are repeats of each other."""
    pairs: dict[str, Pairs] = {}
    for visits in people.values():
        for visit, rows in visits.items():
            alike = max(judge.by_setting(rows).values(), key=len)
            if len(alike) > 1:
                pairs.setdefault(visit, []).append((alike[0], alike[1]))
    return pairs


def agreements(judge: Judge, order: Sequence[str]) -> Iterator[dict[str, Any]]:
    """ICC and weighted κ between each visit's repeats, and between two visits' first results."""
    repeats, across = repeat_pairs(judge, judge.people), dict[str, Pairs]()
    for visits in judge.people.values():
        for visit in list(visits)[1:] if order[0] in visits else ():
            across.setdefault(visit, []).append((visits[order[0]][0], visits[visit][0]))
    sets = [("repeats", [visit], repeats.get(visit, [])) for visit in order]
    sets += [("visits", [order[0], visit], across.get(visit, [])) for visit in order]
    name = judge.quantity.name
    for between, compared, pairs in sets:
        if len(pairs) > 1:
            icc = statistics.icc_a1([[one[name], other[name]] for one, other in pairs])
            yield {
                "between": between,
                "visits": compared,
                "people": len(pairs),
                **with_interval("icc", icc),
                **_weighted_kappas(pairs, judge.outcomes),
            }


def _weighted_kappas(pairs: Pairs, outcomes: Outcomes) -> dict[str, float | None]:
    tagged = [[row.get(outcomes.tag_key or "") for row in pair] for pair in pairs]
    tags = outcomes.tags
    ranks = [list(map(tags.index, pair)) for pair in tagged if set(pair) <= set(tags)]
    first, second = ([pair[side] for pair in ranks] for side in (0, 1))
    return {
        "kappa_linear": statistics.kappa(first, second, 1),
        "kappa_quadratic": statistics.kappa(first, second, 2),
    }
