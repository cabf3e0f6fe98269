"""A trial's figures: each arm's change, the differences between arms, and who was left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mepat.clinic.compare import statistics
from mepat.clinic.compare.ancova import Ancova, ancova, hedges_g, holm, rank_sum_p
from mepat.clinic.compare.design import Design
from mepat.clinic.compare.figures import Rows, Values
from mepat.clinic.compare.groups import with_interval
from mepat.clinic.compare.visits import Visits, is_refused
from mepat.core.results import plain


@dataclass
class Trial:
    """One quantity's rows, for each later visit. `gaps` say why a visit has no difference."""

    arms: Rows = field(default_factory=list)
    groups: Rows = field(default_factory=list)
    left_out: Rows = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)


def trial_of(values: Values, visits: Visits, design: Design) -> Trial:
    """Each later visit against the first, among the people who have all that it needs."""
    trial, (first, *later) = Trial(), visits.order
    if not later:
        trial.gaps.append("The arms are compared from a first visit to a later one; there is one.")
    for visit in later:
        pair, members = {"from": first, "to": visit}, {arm: list[str]() for arm in design.arms}
        for person in visits.everyone:
            arm = design.arm_of.get(person)
            if reason := next(_reasons(person, (first, visit), values, visits, design), None):
                trial.left_out.append(pair | {"subject": person, "group": arm, "reason": reason})
            else:
                members[design.arm_of[person]].append(person)
        ends = {
            arm: np.array([[values[v][p] for v in (first, visit)] for p in people]).reshape(-1, 2)
            for arm, people in members.items()
        }
        trial.arms += [pair | _arm(arm, ends[arm], design) for arm in design.arms]
        usable = {arm: people for arm, people in members.items() if len(people) > 1}
        try:
            if len(usable) < len(members):
                few = " and ".join(arm for arm in members if arm not in usable)
                raise ValueError(f"fewer than two people of {few} have both visits")
            fit = adjusted_fit(values, (first, visit), list(members.values()), design)
        except ValueError as fault:
            trial.gaps.append(f"The arms cannot be compared at '{visit}': {fault}.")
        else:
            trial.groups += [pair | row for row in _differences(fit, ends)]
    for row, p in zip(trial.groups, holm([row["p"] for row in trial.groups]), strict=True):
        row["p_holm"] = p
    return trial


def adjusted_fit(
    values: Values, pair: Sequence[str], members: Sequence[Sequence[str]], design: Design | None
) -> Ancova:
    """The later visit of `pair` on the earlier, the covariates, and arms with these `members`."""
    people = [person for arm in members for person in arm]
    before, after = ([values[visit][person] for person in people] for visit in pair)
    arms = [code for code, arm in enumerate(members) for _ in arm]
    covariates = design.covariate_columns(people) if design else ()
    return ancova(after, arms, np.transpose([before, *covariates]))


def _reasons(
    person: str, pair: Sequence[str], values: Values, visits: Visits, design: Design
) -> Iterator[str]:
    if person not in design.arm_of:
        yield f"no {design.group} is given"
    for visit in pair:
        if person not in values.get(visit, ()):
            refused = any(map(is_refused, visits.everyone[person].get(visit, ())))
            yield f"the result at '{visit}' was refused" if refused else f"no result at '{visit}'"
    yield from (
        f"no {name} is given" for name, own in design.covariates.items() if person not in own
    )


def _arm(arm: str, ends: Any, design: Design) -> dict[str, Any]:
    """`ends` has a row for each person analysed: their value before and after."""
    changes, enrolled = ends[:, 1] - ends[:, 0], list(design.arm_of.values()).count(arm)
    row: dict[str, Any] = {"group": arm, "people": len(ends), "left_out": enrolled - len(ends)}
    for name, column in zip(("before", "after"), ends.T, strict=True):
        row[name] = float(column.mean()) if len(ends) else None
        row[f"{name}_sd"] = statistics.sample_sd(column)
    change = with_interval("change", statistics.mean_interval(changes) if len(ends) else None)
    return row | change | {"sd": statistics.sample_sd(changes)}


def _differences(fit: Ancova, ends: dict[str, Any]) -> Iterator[dict[str, Any]]:
    (reference, base), *others = ends.items()
    for (arm, own), difference, p in zip(others, fit.differences, fit.p, strict=True):
        yield {
            "group": arm,
            "reference": reference,
            "people": len(base) + len(own),
            **with_interval("difference", difference),
            "p": p,
            "effect_size": plain(hedges_g(difference.value, base[:, 1], own[:, 1])),
            "rank_p": rank_sum_p(base[:, 1] - base[:, 0], own[:, 1] - own[:, 0]),
            "residual_sd": fit.residual_sd,
            "degrees_of_freedom": fit.freedom,
        }
