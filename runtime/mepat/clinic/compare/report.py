"""A comparison in words, tables and plots."""

from collections.abc import Iterator, Mapping
from typing import Any

from mepat.clinic.compare.figures import QuantityFigures, StudyFigures
from mepat.documents.sections import Picture, Section, Table, page, shown

VERDICTS = {
    "increase": "a real increase",
    "decrease": "a real decrease",
    "within noise": "within the noise: no change is shown",
}
SDC = (
    "The smallest detectable change (SDC) is 1.96·√2·SEM, where the standard error of measurement "
    "(SEM) comes from repeats. A smaller change may be noise."
)
AGREEMENT = (
    "Between repeats, each person's first two results count; between visits, the first of each. "
    "Agreement between visits tells reliability only where nothing was meant to change."
)


def sections(comparison: StudyFigures, *, plots: bool = False) -> list[Section]:
    """The report's sections. With `plots`, Matplotlib is needed."""
    found = [s for each in comparison.quantities.values() for s in _quantity_sections(each, plots)]
    if comparison.paper:
        found.append(_paper_section(comparison.paper))
    bundles = [f"Bundle: {digest}" for digest in comparison.bundles]
    return [*found, Section("Notes", [*comparison.notes, *bundles])]


def report_page(comparison: StudyFigures) -> str:
    """The report with its plots, as a self-contained HTML page."""
    return page("Before and after", sections(comparison, plots=True), comparison.marks)


def patient_rows(comparison: StudyFigures) -> Iterator[dict[str, Any]]:
    """A table's row for each quantity, person and later visit."""
    identity = {"bundle": " + ".join(comparison.bundles), "marks": " + ".join(comparison.marks)}
    for name, each in comparison.quantities.items():
        for row in each.patients:
            yield {"quantity": name, **row, **identity}


def _interval(row: Mapping[str, Any], name: str, factor: float = 1) -> str:
    value, low, high = (row.get(name + end) for end in ("", "_low", "_high"))
    text = shown(None if value is None else value * factor)
    if low is None or high is None:
        return text
    return f"{text} ({shown(low * factor)} to {shown(high * factor)})"


def _quantity_sections(compared: QuantityFigures, plots: bool) -> Iterator[Section]:
    quantity = compared.quantity
    title = f"{quantity.title} ({quantity.unit})" if quantity.unit else quantity.title

    def cells(row: Mapping[str, Any], *names: str) -> list[str]:
        return [_interval(row, name, quantity.factor) for name in names]

    people = [
        [
            *(row[name] for name in ("subject", "from", "to")),
            *cells(row, "before", "after", "change", "smallest_detectable_change"),
            VERDICTS.get(row["verdict"]) or f"no verdict: {row['reason']}",
        ]
        for row in compared.patients
    ]
    header = ["subject", "from", "to", "before", "after", "change", "SDC", "verdict"]
    tables = [Table(header, people)] if people else []
    if compared.repeatability:
        names = list(compared.repeatability[0])
        scaled = ("sem", "smallest_detectable_change")
        rows = [
            [cells(row, name)[0] if name in scaled else row[name] for name in names]
            for row in compared.repeatability
        ]
        tables.append(Table([n.replace("_", " ").replace("sem", "SEM") for n in names], rows))
    pictures: list[Picture] = []
    if plots:
        from mepat.clinic.compare.plots import change_pictures

        pictures = change_pictures(compared, title)
    yield Section(f"{title}: each person", [SDC], tables, pictures)
    if max(row["people"] for row in compared.visits) < 2:
        return
    means = [[r["visit"], r["people"], *cells(r, "mean", "sd")] for r in compared.visits]
    tables = [Table(["visit", "people", "mean (95% CI)", "SD"], means)]
    if changes := [
        [r["from"], r["to"], r["people"], *cells(r, "change", "sd"), r["p"]]
        for r in compared.changes
    ]:
        header = ["from", "to", "people", "paired change (95% CI)", "SD", "p (paired t)"]
        tables.append(Table(header, changes))
    yield Section(f"{title}: the study", tables=tables)
    if compared.agreement:
        yield Section(f"{title}: agreement", [AGREEMENT], [_agreement_table(compared)])


def _agreement_table(compared: QuantityFigures) -> Table:
    kappas = {"kappa_linear": "κ of tags, linear", "kappa_quadratic": "κ of tags, quadratic"}
    kappas = {k: v for k, v in kappas.items() if any(r[k] is not None for r in compared.agreement)}
    rows = [
        [r["between"], r["visits"], r["people"], _interval(r, "icc"), *(r[k] for k in kappas)]
        for r in compared.agreement
    ]
    return Table(["between", "at", "people", "ICC(A,1) (95% CI)", *kappas.values()], rows)


def _paper_section(paper: Mapping[str, Any]) -> Section:
    def table(part: str, **headings: str) -> list[Table]:
        rows = [[row[name] for name in headings] for row in paper[part]]
        return [Table(list(headings.values()), rows)] if rows else []

    centres = ("mean", "mean_tag", "median", "median_tag", "mode", "mode_tag")
    shared = {"measure": "measure", "visit": "visit", "people": "people"}
    text = [paper["description"]]
    if not paper["kappa"]:
        text.append("Cohen's κ needs two results of a person at one visit; there are none.")
    return Section(
        "The paper's analysis",
        text,
        table("kappa", visit="visit", people="people", kappa="Cohen's κ between repeats")
        + table("wilcoxon", measure="measure", **{"from": "from"}, to="to", z="Z", p="p")
        + table("table", **shared, **{n: n.replace("_", " ") for n in centres}, sd="SD"),
    )
