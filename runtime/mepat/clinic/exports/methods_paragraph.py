"""A paragraph for a paper's methods section, written from a bundle alone."""

from collections.abc import Iterator
from dataclasses import astuple
from importlib.metadata import version

from mepat.clinic.views.outcomes import Outcomes, outcomes_of
from mepat.core.glossary import glossary_of
from mepat.documents.overview import with_interval
from mepat.documents.performance import shown_marks
from mepat.documents.quoted import quoted
from mepat.documents.wording import joined
from mepat_protocol.bundle import NOT_STATED, Bundle, Facts, Figure

_MARKS = {
    "generated": "The calibration was made on generated data, not on people",
    "personal": "The calibration holds for one person only",
    "unproven": "The calibration did not meet the software's criteria for validity",
}


def methods_paragraph(bundle: Bundle) -> str:
    """Whole sentences with no gap to fill. What the bundle does not state is left out."""
    sentences = (" ".join(each.split()) for each in _sentences(bundle, outcomes_of(bundle.test)))
    return " ".join(each if each.endswith((".", "?", "!")) else f"{each}." for each in sentences)


def unstated(bundle: Bundle) -> list[str]:
    """What a paper should say and the bundle does not, in words."""
    settings = bundle.settings
    parts = {
        "the test food or sensor": _stated(bundle.food_or_sensor),
        "the procedure": set(settings.procedure) - {NOT_STATED},
        "the device": settings.device != NOT_STATED,
        "the reference population": _stated(settings.population),
    }
    return [name for name, known in parts.items() if not known]


def _sentences(bundle: Bundle, outcomes: Outcomes) -> Iterator[str]:
    about, settings = bundle.about, bundle.settings
    title = f" “{about.title}”" * (about.title != NOT_STATED)
    citation = f"{about.citation.rstrip('.')}; " * (about.citation != NOT_STATED)
    yield (
        f"The {outcomes.name_in_text or f'{bundle.test} test'} was analysed with mepat "
        f"{version('mepat')} (research software, not a certified medical device), using the "
        f"calibration{title} ({citation}SHA-256 digest {bundle.digest})"
    )
    if material := _stated(bundle.food_or_sensor):
        yield f"That calibration specifies the {outcomes.material}{_bracketed(material)}"
    if steps := [step.rstrip(".") for step in settings.procedure if step != NOT_STATED]:
        numbered = (f"({number}) {step}" for number, step in enumerate(steps, 1))
        yield f"The prescribed procedure was as follows: {'; '.join(numbered)}"
    yield outcomes.method(bundle)
    if settings.device != NOT_STATED:
        rest = {k: v for k, v in _stated(settings.acquisition).items() if k != "device"}
        yield f"The calibration data were acquired with {settings.device}{_bracketed(rest)}"
    if population := _stated(settings.population):
        reference = population.pop("reference", "described by its maker")
        yield f"The reference population was {reference}{_bracketed(population)}"
    if about.parent:
        yield f"It was adapted on local volunteers from another calibration (digest {about.parent})"
    yield from _validation(bundle)
    yield from (_MARKS[mark] for mark in shown_marks(bundle))


def _validation(bundle: Bundle) -> Iterator[str]:
    performance = quoted(bundle.performance)
    counts = [
        f"{count} {'person' if (name, count) == ('people', 1) else name.replace('_', ' ')}"
        for name, count in list(performance.counts.items())[:2]  # people, and what they gave
    ]
    figures = [
        f"{each.term} of {_figure(performance.figures[name], each.unit)}"
        for name, each in glossary_of(bundle.test).figures.items()
        if each.term and name in performance.figures
    ]
    size = f" ({', '.join(counts)})" * bool(counts)
    if figures:
        yield f"On held-out data{size}, the calibration had {joined(figures)}"


def _stated(facts: Facts) -> dict[str, str]:
    return {name: text.rstrip(".") for name, text in facts.items() if text != NOT_STATED}


def _bracketed(facts: Facts) -> str:
    each = "; ".join(f"{name.replace('_', ' ')}: {text}" for name, text in facts.items())
    return f" ({each})" if each else ""


def _figure(figure: Figure, unit: str) -> str:
    if figure.low == figure.high:  # resampling shows no spread where every case was alike
        figure = Figure(figure.value)
    if unit == "%":
        figure = Figure(*(100 * each for each in astuple(figure) if each is not None))
    value, space, interval = with_interval(figure).partition(" ")
    interval = interval.replace("(", "(95% CI ").replace("-", "−")
    return f"{value.replace('-', '−')}{' ' * (unit not in ('', '%'))}{unit}{space}{interval}"
