"""The before-and-after analysis of a test's paper: Cohen's κ, Wilcoxon's test and a summary."""

from collections.abc import Callable
from statistics import fmean, median, multimode
from typing import Any

from mepat.clinic.compare import groups, statistics
from mepat.clinic.compare.changes import Judge
from mepat.clinic.compare.visits import Visits
from mepat.clinic.views.outcomes import PaperAnalysis


def paper_analysis(analysis: PaperAnalysis, visits: Visits, judge: Judge) -> dict[str, Any]:
    """The analysis's rows. A person's value at a visit is the higher of their first two."""
    found: dict[str, Any] = {"kappa": [], "wilcoxon": [], "table": []}
    found["description"] = analysis.description
    for index, (name, measure) in enumerate(analysis.measures.items()):
        people = visits.having(measure)
        best: dict[str, dict[str, Any]] = {visit: {} for visit in visits.order}
        for person, own in people.items():
            for visit, rows in own.items():
                best[visit][person] = max(measure(row) or 0.0 for row in rows[:2])
        best = {visit: own for visit, own in best.items() if own}
        for pair, before, after in groups.paired(best):
            z, p = statistics.signed_rank(before, after)
            found["wilcoxon"].append({"measure": name, **pair, "z": z, "p": p})
        for visit, values in best.items():
            summary = _summary(list(values.values()), None if index else analysis.tag)
            found["table"].append({"measure": name, "visit": visit, **summary})
        repeats = {} if index else groups.repeat_pairs(judge, people)
        for visit in filter(repeats.__contains__, visits.order):
            first, second = ([measure(pair[i]) or 0.0 for pair in repeats[visit]] for i in (0, 1))
            kappa = statistics.kappa(first, second)
            found["kappa"].append({"visit": visit, "people": len(first), "kappa": kappa})
    return found


def _summary(values: list[float], tag: Callable[[float], str] | None) -> dict[str, Any]:
    """Of several modes the lowest is given; where no value occurs twice, there is none."""
    mode = min(multimode(values)) if len(set(values)) < len(values) else None
    centres = {"mean": fmean(values), "median": median(values), "mode": mode}
    tags = {f"{k}_tag": tag(v) if tag and v is not None else None for k, v in centres.items()}
    return {"people": len(values), **centres, "sd": statistics.sample_sd(values), **tags}
