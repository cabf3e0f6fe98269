"""A performance in plain words: a few opening sentences, and each figure beside its baselines."""

from collections.abc import Iterator

from mepat.core.glossary import CONSTANT, Definition, glossary_of
from mepat.documents.quoted import quoted
from mepat.documents.sections import Section, Table, shown
from mepat.documents.wording import counted
from mepat_protocol.bundle import Bundle, Figure, Performance

UNDEFINED = "that this version of mepat does not define; `mepat inspect --json` lists all."


def figure_text(definition: Definition, figure: Figure | None) -> str:
    """A figure with its unit and interval, such as `2.3 strokes (1.9 to 2.7)`."""
    if figure is None:
        return shown(None)
    if figure.low is None or figure.high is None or figure.low == figure.high:
        return definition.number(figure.value)
    low, high = (definition.number(end, unit=False) for end in (figure.low, figure.high))
    return f"{definition.number(figure.value)} ({low} to {high})"


def how_good(
    test: str, performance: Performance, where: str = "left out of the calibration"
) -> str:
    """A sentence or two on the main figures, of people or inputs that were `where`."""
    figures, defined = quoted(performance).figures, glossary_of(test).figures
    clauses = [
        each.clause.format(each.number(figures[name].value))
        for name, each in defined.items()
        if each.clause and name in figures
    ]
    sentences = [", and ".join(each) for each in (clauses[:2], clauses[2:]) if each]
    if sentences:
        sentences[0] = f"On {_tried_on(performance)} {where}, {sentences[0]}"
    absent = [each.absent for name, each in defined.items() if each.absent and name not in figures]
    return " ".join([*(f"{each[0].upper()}{each[1:]}." for each in sentences), *absent])


def _tried_on(performance: Performance) -> str:
    """The people or, where there was one, what that person gave."""
    counts = (f"{n:,} {name.replace('_', ' ')}" for name, n in performance.counts.items() if n > 1)
    return next(counts, "data")


def shown_marks(bundle: Bundle) -> list[str]:
    """The bundle's own marks, and "unproven" if one of its figures is beyond today's limit."""
    glossary, figures = glossary_of(bundle.test), quoted(bundle.performance).figures
    beyond = any(f.value > glossary[n].unproven_above for n, f in figures.items() if n in glossary)
    return list(dict.fromkeys([*bundle.about.marks, *["unproven"] * beyond]))


def opening(bundle: Bundle) -> str:
    """Two or three sentences that say how good a bundle is, for the top of a report."""
    said = how_good(bundle.test, bundle.performance)
    if "unproven" in shown_marks(bundle):
        return f"The calibration is unproven, so do not rely on its results. {said}".strip()
    if said.count(". ") > 1:
        return said
    return " ".join([said, *_with_constant(bundle.test, quoted(bundle.performance))]).strip()


def _with_constant(test: str, performance: Performance) -> Iterator[str]:
    """The main figure of the plainest baseline, as a sentence."""
    glossary = glossary_of(test)
    for baseline, figures in performance.baselines.items():
        for name in glossary.headline if glossary.baseline(baseline) == CONSTANT else ():
            if name in figures and (each := glossary[name]).clause:
                clause = each.clause.format(each.number(figures[name].value))
                yield f"With the {CONSTANT} instead, {clause}."
                return


def performance_section(test: str, performance: Performance, title: str = "Performance") -> Section:
    """How a bundle was validated, and each figure that its test defines, beside the baselines."""
    performance, glossary = quoted(performance), glossary_of(test)
    counts = "; ".join(f"{name.replace('_', ' ')}: {n}" for name, n in performance.counts.items())
    text = [performance.scheme, f"{counts.capitalize()}.", performance.proof.statement]
    named = [(glossary.baseline(name), each) for name, each in performance.baselines.items()]
    columns = [("this bundle", performance.figures), *((w, each) for w, each in named if w)]
    names = dict.fromkeys(name for _, figures in columns for name in figures)
    rows = [
        [glossary[name].heading, *(figure_text(glossary[name], f.get(name)) for _, f in columns)]
        for name in sorted(filter(glossary.__contains__, names), key=glossary.position)
    ]
    if unknown := len(names) - len(rows) + sum(not words for words, _ in named):
        text.append(f"The bundle also states {counted(unknown, 'figure')} {UNDEFINED}")
    header = ["figure (95% confidence interval)", *(words for words, _ in columns)]
    return Section(title, text, [Table(header, rows)])


def confusion_section(performance: Performance) -> list[Section]:
    """The confusion matrix as one section, or none if there is no matrix to show."""
    if (confusion := quoted(performance).confusion) is None:
        return []
    rows = [[name, *counts] for name, counts in confusion.rows.items()]
    table = Table(["truth \\ answer", *confusion.answers], rows)
    text = "The confusion matrix: how often each true class (row) got each answer (column)."
    return [Section("Answers against the truth", [text], [table])]
