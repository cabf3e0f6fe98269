"""The swallow test's own part of the calibration report."""

from collections.abc import Sequence

import numpy as np

from mepat.assays.swallow.decision import drift
from mepat.assays.swallow.glossary import GLOSSARY
from mepat.assays.swallow.vocabulary import DRIFT, OTHER, UNCERTAIN
from mepat.clinic.views.swallow.days import counted_labels, least_positive
from mepat.clinic.views.swallow.plot import recording_figure
from mepat.core.cases import Case
from mepat.documents.performance import figure_text
from mepat.documents.plots import picture
from mepat.documents.sections import Section, Table
from mepat_calibrations.swallow.dataset import is_other, loudest_swallow, sheet_days
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.metrics import share
from mepat_protocol.bundle import Recipe, Step

RARELY_WRONG = 0.15  # of the clips
_DAY_SIZES = (3, 5, 10, 20, 100)


def false_label_section(decision: Step) -> Section:
    """Each label's false rate, and how many of a day's swallows it takes to read positive."""
    labels, rows = decision.texts("labels"), []
    for label in counted_labels(labels):
        rate, bound = (
            decision.numbers(name)[labels.index(label)]
            for name in ("false_rates", "false_rate_bounds")
        )
        needed = [(least_positive(size, bound), size) for size in _DAY_SIZES]
        rates = map(GLOSSARY["false_rate"].number, (rate, bound))
        rows.append([label, *rates, *(n if n <= size else "never" for n, size in needed)])
    text = (
        "How often another swallow was given this label, and how many of a day's swallows must "
        "have it before the day reads positive. More clips lower the bound. A positive day says "
        "what the swallows sounded like, and nothing more."
    )
    header = ["label", GLOSSARY["false_rate"].heading, "at worst"]
    header += [f"needed of {size}" for size in _DAY_SIZES]
    return Section("What a day needs", [text], [Table(header, rows)])


def time_section(
    clips: Dataset, cases: Sequence[Case], tested: np.ndarray, answers: np.ndarray, recipe: Recipe
) -> Section:
    """Each day's drift, and the accuracy of `answers` on those of its clips that were `tested`."""
    right = np.full(len(clips), -1)
    right[tested] = answers == clips.truth[tested]
    swallows = ~np.array([is_other(case) for case in cases])
    rows = []
    for number, name in sorted({(day.number, str(day)) for day in sheet_days(cases)}):
        if not (today := swallows & (clips.details["day"] == number)).any():
            continue
        hits = right[today & (right >= 0)]
        found = share(int(hits.sum()), len(hits)) if len(hits) else None
        accuracy = figure_text(GLOSSARY["accuracy"], found) if found else "fitted on"
        change = drift(clips.details["ratio"][today], recipe[DRIFT.name])
        drifted = f"{change['drift']:+.0%}{', beyond chance' * bool(change['drifted'])}"
        rows.append([name, int(today.sum()), accuracy, change["high_to_low_ratio"], drifted])
    header = ["day", "clips", GLOSSARY["accuracy"].heading, "high-to-low ratio", "drift"]
    return Section("Change over time", tables=[Table(header, rows)])


def clip_sections(
    labels: Sequence[str],
    clips: Dataset,
    cases: Sequence[Case],
    tested: np.ndarray,
    answers: np.ndarray,
    recipe: Recipe,
) -> list[Section]:
    """A picture of one clip of each label, and the clips that were not labelled rightly."""
    said, pictures = (*labels, OTHER, UNCERTAIN), []
    for truth, row in zip(*np.unique(clips.truth, return_index=True), strict=True):
        if truth < len(labels):
            figure = recording_figure(loudest_swallow(cases[row], recipe), [""])
            pictures.append(
                picture(figure, f"The first clip of '{said[truth]}': {cases[row].stem}")
            )
    missed = [
        [cases[row]["subject"], cases[row].inputs[0], said[clips.truth[row]], said[answer]]
        for row, answer in zip(tested, answers, strict=True)
        if answer != clips.truth[row]
    ]
    sections = [Section("Phases and wavelet levels", pictures=pictures)]
    header = ["subject", "clip", "label", "held-out answer"]
    # Where most clips get their label, one that gets another is suspect. Elsewhere it is not.
    wrong = [row for row in missed if row[-1] != UNCERTAIN]
    if wrong and len(wrong) <= RARELY_WRONG * len(tested):
        text = ["These sound like another label. Listen to each, and keep a row that is right."]
        table = Table(header, wrong)
        sections.append(Section("Likely mislabelled clips", text, [table], to_check=True))
        missed = [row for row in missed if row[-1] == UNCERTAIN]
    table = Table(header, missed)
    return sections + ([Section("Clips that were missed", tables=[table])] if missed else [])
