"""A comparison's result in two or three plain sentences."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from mepat.clinic.compare.figures import QuantityFigures, StudyFigures
from mepat.clinic.compare.noise import DIFFERENT_DAYS
from mepat.clinic.views.outcomes import Quantity
from mepat.documents.sections import shown
from mepat.documents.wording import joined

Row = Mapping[str, Any]


def summary(comparison: StudyFigures) -> list[str]:
    """Sentences on the first quantity: between arms, else in the study, else for each person."""
    main, *others = comparison.quantities.values()
    sentences = _of_trial(main) if main.groups else _of_study(main)
    if comparison.design and not main.groups:
        sentences.insert(0, "The arms could not be compared; the notes say why.")
    if others and len(sentences) < 3:
        sentences.append(f"Also below: {joined([e.quantity.in_text for e in others])}.")
    return sentences


def verdict_in_words(row: Row) -> str:
    """A person's verdict. A change is called real only against noise that spans days."""
    if row["verdict"] == "within noise":
        return "Within the noise: no change is shown"
    if row["verdict"] and row["noise"] == DIFFERENT_DAYS:
        return f"A real {row['verdict']}"
    if row["verdict"]:
        article = "An" if row["verdict"] == "increase" else "A"
        return f"{article} {row['verdict']} beyond the test's noise (day-to-day variation unknown)"
    return str(row["reason"][0].upper() + row["reason"][1:])


def p_value(p: float | None) -> str:
    """A p-value as journals print it."""
    if p is None:
        return "–"
    return "< 0.001" if p < 0.001 else f"{p:.3f}" if p < 0.1 else f"{p:.2f}"


def _evidence(row: Row, name: str, quantity: Quantity) -> str:
    value, low, high = (quantity.factor * row[name + end] for end in ("", "_low", "_high"))
    signed = f"a {name} of {shown(value)}; " * (value < 0)  # the interval has its sign
    p = "" if row["p"] is None else f"; p {'= ' * (row['p'] >= 0.001)}{p_value(row['p'])}"
    return f"{signed}95% confidence interval {shown(low)} to {shown(high)}{p}"


def _of_trial(figures: QuantityFigures) -> list[str]:
    quantity, last = figures.quantity, figures.groups[-1]["to"]
    rows = [row for row in figures.groups if row["to"] == last]
    differences = [
        f"{quantity.change_in_words(row['difference'])} "
        f"{'higher' if row['difference'] >= 0 else 'lower'} with '{row['group']}' than with "
        f"'{row['reference']}' "
        f"({_evidence(row, 'difference', quantity)})"
        for row in rows
    ]
    clear = [f"'{row['group']}'" for row in rows if row["p_holm"] < 0.05]
    meaning = "Chance could explain that: the trial shows no difference, nor that there is none"
    if clear:
        meaning = "That is more than chance explains" + f" for {joined(clear)}" * (len(rows) > 1)
    if len(figures.groups) > 1:
        meaning += f" (allowing for {len(figures.groups)} comparisons)"
    analysed = sum(row["people"] for row in figures.arms if row["to"] == last)
    left_out = sum(row["to"] == last for row in figures.left_out)
    count = f"All {analysed} people were analysed."
    if left_out:
        count = (
            f"Of {analysed + left_out} people, {analysed} were analysed and {left_out} left out."
        )
    return [
        f"At '{last}', {quantity.in_text} was {joined(differences)}, allowing for where "
        "each person started.",
        f"{meaning}.",
        count,
    ]


def _of_study(figures: QuantityFigures) -> list[str]:
    quantity, patients = figures.quantity, figures.patients
    if not patients:
        return ["Nobody has results at two visits, so there is no change to show."]
    if not figures.changes:
        if len(people := {each["subject"] for each in patients}) == 1:
            return list(_of_one(patients[-1], quantity))
        return [
            f"{len(people)} people have results at two visits or more.",
            "They do not share those visits, so each is shown alone, and there is no mean change.",
        ]
    row = figures.changes[-1]
    moved = f"{_moved(row['change'])} by {quantity.change_in_words(row['change'])}"
    evidence = _evidence(row, "change", quantity)
    sentences = [
        f"From '{row['from']}' to '{row['to']}', {quantity.in_text} {moved} on average in "
        f"{row['people']} people ({evidence})."
    ]
    if row["p"] is not None:
        clear = row["p"] < 0.05
        sentences += [
            "That is more than chance explains." if clear else "Chance could explain that."
        ]
    own = [each for each in patients if (each["from"], each["to"]) == (row["from"], row["to"])]
    counts = Counter(each["verdict"] for each in own)
    if counts[None] < len(own):
        sentences.append(
            f"Person by person, {counts['increase']} rose and {counts['decrease']} fell by more "
            f"than the noise, {counts['within noise']} stayed within it"
            + f", and {counts[None]} cannot be judged" * bool(counts[None])
            + "."
        )
    return sentences


def _of_one(row: Row, quantity: Quantity) -> Iterator[str]:
    before, after = (row[f"{n}_bound"] or quantity.in_words(row[n]) for n in ("before", "after"))
    yield (
        f"For {row['subject']}, {quantity.in_text} went from {before} at '{row['from']}' "
        f"to {after} at '{row['to']}'."
    )
    yield f"{verdict_in_words(row)}."
    if row["verdict"] is None:
        yield "So it is open whether the change is real."


def _moved(change: float) -> str:
    return "rose" if change > 0 else "fell" if change < 0 else "changed"
