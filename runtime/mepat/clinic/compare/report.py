"""A comparison in words, tables and plots: the summary, the study's results, then each person."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from mepat.clinic.compare.figures import QuantityFigures, StudyFigures
from mepat.clinic.compare.methods import statistical_methods
from mepat.clinic.compare.noise import BUNDLE, DIFFERENT_DAYS, SAME_VISIT
from mepat.clinic.compare.summary import p_value, summary, verdict_in_words
from mepat.documents.sections import Section, Table, page, shown
from mepat.documents.wording import joined

Row = Mapping[str, Any]
NOISE = (
    "The noise is how much one person's results vary when nothing has changed (the standard error "
    "of measurement, SEM). A change below the smallest detectable one, 1.96·√2·SEM, may be noise."
)
REPEATS = {
    DIFFERENT_DAYS: "on different days, so day-to-day variation is included",
    SAME_VISIT: "at the same visit, so day-to-day variation is left out",
    BUNDLE: "in the bundle's study, which may leave out day-to-day variation",
}
BETWEEN_ARMS = (
    "A difference is one arm minus the other, among people who started alike (ANCOVA). An effect "
    "size (Hedges' g) of 0.2 is small, and 0.8 is large. The rank test (Mann–Whitney) compares "
    "the plain changes, and is not swayed by a few extreme ones."
)
AGREEMENT = (
    "1 is perfect agreement, and 0 is none. Between repeats, each person's first two results "
    "count; between visits, the first of each, which tells reliability only where nothing was "
    "meant to change."
)


def title(comparison: StudyFigures) -> str:
    """What the report is called."""
    return "The trial's result" if comparison.design else "Before and after"


def sections(comparison: StudyFigures, *, plots: bool = False) -> list[Section]:
    """The report's sections. With `plots`, Matplotlib is needed."""
    studies: list[Section] = []
    people: list[Section] = []
    for each in comparison.quantities.values():
        study, own = list(_study_sections(each)), list(_person_sections(each))
        if plots and (leading := study or own):
            from mepat.clinic.compare.plots import pictures

            leading[0] = replace(leading[0], pictures=pictures(each, comparison.design))
        studies += study
        people += own
    if comparison.paper:
        studies.append(_paper_section(comparison.paper))
    notes = [*comparison.notes, *(f"Bundle: {digest}" for digest in comparison.bundles)]
    found = [Section("In short", summary(comparison)), *studies, *people]
    found += [Section("Notes", notes)] * bool(notes)
    return found + ([Section("Methods, for a paper", methods(comparison))] if studies else [])


def methods(comparison: StudyFigures) -> list[str]:
    """The paragraphs of a paper's methods: the test's, if its bundle is known, and the analysis."""
    return [*filter(None, [comparison.test_methods]), statistical_methods(comparison)]


def report_page(comparison: StudyFigures) -> str:
    """The report with its plots, as a self-contained HTML page."""
    return page(title(comparison), sections(comparison, plots=True), comparison.marks)


def _interval(row: Row, name: str, factor: float = 1) -> str:
    value, low, high = (row.get(name + end) for end in ("", "_low", "_high"))
    text = shown(None if value is None else value * factor)
    if low is None or high is None:
        return text
    return f"{text} ({shown(low * factor)} to {shown(high * factor)})"


def _study_sections(compared: QuantityFigures) -> Iterator[Section]:
    heading, factor = compared.quantity.heading, compared.quantity.factor
    if compared.arms:
        yield Section(f"{heading}: the arms", [BETWEEN_ARMS], list(_arm_tables(compared)))
    if compared.left_out:
        yield Section(f"{heading}: who was left out", tables=[_left_out_table(compared)])
    if max(row["people"] for row in compared.visits) < 2:
        return

    def cells(row: Row, *names: str) -> list[str]:
        return [_interval(row, name, factor) for name in names]

    means = [[r["visit"], r["people"], *cells(r, "mean", "sd")] for r in compared.visits]
    tables = [Table(["Visit", "People", "Mean (95% CI)", "SD"], means)]
    if changes := [
        [r["from"], r["to"], r["people"], *cells(r, "change", "sd"), p_value(r["p"])]
        for r in compared.changes
    ]:
        header = ["From", "To", "People", "Mean change (95% CI)", "SD", "p (paired t-test)"]
        tables.append(Table(header, changes))
    yield Section(f"{heading}: {'all arms together' if compared.arms else 'the study'}", [], tables)


def _arm_tables(compared: QuantityFigures) -> Iterator[Table]:
    factor, several = compared.quantity.factor, len(compared.groups) > 1

    def mean_and_sd(row: Row, name: str) -> str:
        return f"{_interval(row, name, factor)} ({_interval(row, f'{name}_sd', factor)})"

    if differences := [
        [
            f"{r['group']} minus {r['reference']}",
            r["to"],
            r["people"],
            _interval(r, "difference", factor),
            p_value(r["p"]),
            *([p_value(r["p_holm"])] * several),
            r["effect_size"],
            p_value(r["rank_p"]),
        ]
        for r in compared.groups
    ]:
        p = ["p", *["p for all comparisons (Holm)"] * several]
        header = ["Arms", "At", "People", "Difference (95% CI)", *p, "Effect size", "p (rank test)"]
        yield Table(header, differences)
    arms = [
        [
            r["group"],
            r["to"],
            r["people"],
            r["left_out"],
            mean_and_sd(r, "before"),
            mean_and_sd(r, "after"),
            _interval(r, "change", factor),
        ]
        for r in compared.arms
    ]
    means = ["Mean at the start (SD)", "Mean then (SD)", "Mean change (95% CI)"]
    yield Table(["Arm", "At", "Analysed", "Left out", *means], arms)


def _left_out_table(compared: QuantityFigures) -> Table:
    names: dict[tuple[Any, ...], list[str]] = {}
    for row in compared.left_out:
        names.setdefault((row["to"], row["group"], row["reason"]), []).append(row["subject"])
    rows = [[*cause, len(people), people] for cause, people in names.items()]
    return Table(["At", "Arm", "Why", "People", "Who"], rows)


def _person_sections(compared: QuantityFigures) -> Iterator[Section]:
    heading = compared.quantity.heading
    if compared.patients:
        yield _each_person(compared)
    if compared.repeatability:
        yield Section(f"{heading}: the noise", [NOISE], [_noise_table(compared)])
    if rows := [r for r in compared.agreement if r["between"] == "repeats" or not compared.arms]:
        yield Section(f"{heading}: agreement", [AGREEMENT], [_agreement_table(rows)])


def _each_person(compared: QuantityFigures) -> Section:
    """A reason that holds for everyone is said once, and not on every line."""
    patients, factor = compared.patients, compared.quantity.factor
    reasons = Counter(row["reason"] for row in patients)
    common = next(iter(reasons)) if len(reasons) == 1 and len(patients) > 1 else None
    header = ["Person", "From", "To", "Before", "After", "Change"]
    rows = [
        [row["subject"], _dated(row, "from"), _dated(row, "to")]
        + [row[f"{name}_bound"] or _interval(row, name, factor) for name in ("before", "after")]
        + ["–" if row["before_bound"] or row["after_bound"] else _interval(row, "change", factor)]
        + [verdict_in_words(row)] * (not common)
        for row in patients
    ]
    text = [f"No single person's change can be judged: {common}."] if common else []
    if kinds := sorted({row["noise"] for row in patients if row["verdict"]}):
        text.append(f"The noise is from repeats {joined([REPEATS[kind] for kind in kinds])}.")
    table = Table(header + ["Verdict"] * (not common), rows)
    return Section(f"{compared.quantity.heading}: each person", text, [table])


def _dated(row: Row, end: str) -> str:
    date = row[f"{end}_date"]
    return f"{row[end]} ({date})" if date and date not in row[end] else str(row[end])


def _noise_table(compared: QuantityFigures) -> Table:
    sizes, first = ("sem", "smallest_detectable_change"), compared.repeatability[0]
    condition = list(first)[: list(first).index("source")]
    rows = [
        [
            row["repeats"].capitalize(),
            *(row[name] for name in condition),
            row["degrees_of_freedom"],
            *(_interval(row, n, compared.quantity.factor) for n in sizes),
            "yes" if row["enough"] else "no",
        ]
        for row in compared.repeatability
    ]
    header = ["Repeats from", *map(str.capitalize, condition), "Repeats", "Noise (SEM)"]
    return Table([*header, "Smallest detectable change", "Enough to judge anyone"], rows)


def _agreement_table(found: list[dict[str, Any]]) -> Table:
    kappas = {"kappa_linear": "κ of levels, linear", "kappa_quadratic": "κ of levels, quadratic"}
    kappas = {k: v for k, v in kappas.items() if any(r[k] is not None for r in found)}
    rows = [
        [r["between"], r["visits"], r["people"], _interval(r, "icc"), *(r[k] for k in kappas)]
        for r in found
    ]
    return Table(["Between", "At", "People", "Agreement, ICC (95% CI)", *kappas.values()], rows)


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
