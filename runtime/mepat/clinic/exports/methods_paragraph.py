"""A paragraph for a paper's methods section, written from a bundle alone."""

from collections.abc import Iterator
from dataclasses import astuple
from importlib.metadata import version

from mepat.clinic.views.outcomes import Outcomes, outcomes_of
from mepat.documents.overview import with_interval
from mepat.documents.quoted import quoted
from mepat.documents.wording import MARKS
from mepat_protocol.bundle import NOT_STATED, Bundle, Facts, Figure


def methods_paragraph(bundle: Bundle) -> str:
    """What the bundle does not state stands as "[not stated]", for the author to fill in."""
    sentences = (" ".join(each.split()) for each in _sentences(bundle, outcomes_of(bundle.test)))
    return " ".join(each if each.endswith((".", "?", "!")) else f"{each}." for each in sentences)


def _sentences(bundle: Bundle, outcomes: Outcomes) -> Iterator[str]:
    about, settings, performance = bundle.about, bundle.settings, quoted(bundle.performance)
    yield (
        f"The {bundle.test} test was analysed with mepat {version('mepat')} (research software, "
        f"not a certified medical device) and the calibration bundle “{_stated(about.title)}” "
        f"({bundle.method} method, created {bundle.created}, UID {bundle.uid}, SHA-256 digest "
        f"{bundle.digest}; citation: {_stated(about.citation)})"
    )
    if about.marks:
        yield f"The bundle is marked: {'; '.join(MARKS[mark] for mark in about.marks)}"
    if about.parent:
        yield f"It was adapted on local volunteers from the bundle with the digest {about.parent}"
    yield f"It specifies the test food or sensor ({_facts(bundle.food_or_sensor)})"
    steps = (f"({n}) {_stated(step).rstrip('.')}" for n, step in enumerate(settings.procedure, 1))
    yield f"Its procedure is: {'; '.join(steps)}"
    yield outcomes.method(bundle)
    acquisition, population = _facts(settings.acquisition), _facts(settings.population)
    yield f"It was calibrated with this acquisition ({acquisition}) and population ({population})"
    counts = {name: str(count) for name, count in performance.counts.items()}
    yield f"Its validation ({_facts(counts)}) is described as follows. {performance.scheme}"
    figures = [
        f"{words} of {_figure(performance.figures[name], unit)}"
        for name, (words, unit) in outcomes.figures.items()
        if name in performance.figures
    ]
    if figures:
        listed = " and ".join(filter(None, [", ".join(figures[:-1]), figures[-1]]))
        yield f"It gave, with 95% confidence intervals, {listed}"
    yield performance.proof.statement


def _stated(text: str) -> str:
    return f"[{NOT_STATED}]" if text == NOT_STATED else text


def _facts(facts: Facts) -> str:
    return "; ".join(f"{name.replace('_', ' ')}: {_stated(text)}" for name, text in facts.items())


def _figure(figure: Figure, unit: str) -> str:
    if unit == "%":
        figure = Figure(*(100 * each for each in astuple(figure) if each is not None))
    value, space, interval = with_interval(figure).partition(" ")
    return f"{value}{' ' * (unit not in ('', '%'))}{unit}{space}{interval}"
