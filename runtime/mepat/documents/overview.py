"""A bundle in words: what it is for, its procedure, how good it is and who made it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from mepat.documents.performance import opening, performance_section, shown_marks
from mepat.documents.quoted import quoted
from mepat.documents.sections import Section, Table, shown
from mepat.documents.wording import DISCLAIMER, MARKS
from mepat_protocol.bundle import Bundle, Facts, Figure, Figures, Performance


def overview(bundle: Bundle, *, trusted: bool | None = False) -> list[Section]:
    """All that a bundle states, as sections. `trusted` says whether its signer is, if known."""
    about, settings = bundle.about, bundle.settings
    summary = {
        "title": about.title,
        "test": f"{bundle.test}, {bundle.method} method",
        "intended_use": about.intended_use,
        "marks": "; ".join(MARKS[mark] for mark in shown_marks(bundle)),
        "signed": signing(bundle, trusted=trusted),
    }
    identity = {
        "digest": bundle.digest,
        "uid": bundle.uid,
        "created": bundle.created,
        "uploaded": bundle.uploaded or "",
        "supersedes": about.supersedes or "",
        "adapted_from": about.parent or "",
        "licence": about.licence,
        "citation": about.citation,
    }
    return [
        Section("About", [opening(bundle), DISCLAIMER], [facts_table(summary)]),
        Section("Test food or sensor", tables=[facts_table(bundle.food_or_sensor)]),
        procedure_section(bundle),
        Section("Reference population", tables=[facts_table(settings.population)]),
        performance_section(bundle.test, bundle.performance),
        Section("Operator, as the bundle states", tables=[facts_table(bundle.operator)]),
        Section("Identity", tables=[facts_table(identity)]),
    ]


def procedure_section(bundle: Bundle) -> Section:
    """The numbered steps of the test, and how its input is acquired."""
    steps = [f"{number}. {step}" for number, step in enumerate(bundle.settings.procedure, 1)]
    return Section("Procedure", steps, [facts_table(bundle.settings.acquisition)])


def signing(bundle: Bundle, *, trusted: bool | None) -> str:
    """Who signed. Anyone can make a key, so only a trusted one vouches for a name."""
    if bundle.signer is None:
        return "by nobody"
    if trusted is None:
        return f"with the key {bundle.signer}; compare it with the one that the lab gives you"
    if trusted:
        return f"with a key that you trust ({bundle.signer})"
    return f"with a key that you have not trusted ({bundle.signer}); its owner is not verified"


def facts_table(facts: Facts) -> Table:
    """A table of names and texts, without those that are empty."""
    return Table(["", ""], [[name.replace("_", " "), text] for name, text in facts.items() if text])


def with_interval(figure: Figure | None) -> str:
    """A figure as text, such as `2.3 (1.9 to 2.7)`."""
    if figure is None or figure.low is None:
        return shown(figure and figure.value)
    return f"{shown(figure.value)} ({shown(figure.low)} to {shown(figure.high)})"


def performance_dict(performance: Performance, promised: Sequence[str] = ()) -> dict[str, Any]:
    """Figures as JSON. The `promised` ones are there even if null, for baselines too."""

    def values(figures: Figures) -> dict[str, float | None]:
        names = dict.fromkeys([*promised, *performance.figures, *figures])
        return {name: figures[name].value if name in figures else None for name in names}

    safer = quoted(performance)
    figures = {**performance.figures, **safer.figures}
    return {
        "performance": values(figures),
        "intervals": {name: [f.low, f.high] for name, f in figures.items() if f.low is not None},
        "baselines": {name: values(each) for name, each in performance.baselines.items()},
        "counts": dict(performance.counts),
        "scheme": safer.scheme,
        "proof": asdict(performance.proof),
    }


def overview_dict(bundle: Bundle, *, trusted: bool = False) -> dict[str, Any]:
    """The object that `inspect --json` prints."""
    names = ("test", "method", "uid", "created", "uploaded", "signer", "food_or_sensor", "operator")
    return {
        "bundle": bundle.digest,
        **{name: getattr(bundle, name) for name in names},
        "trusted": trusted,
        **asdict(bundle.about),
        **asdict(bundle.settings),
        "features": bundle.recipe.features,
        **performance_dict(bundle.performance),
    }
