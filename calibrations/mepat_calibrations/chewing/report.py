"""The chewing test's own sections of a calibration report."""

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from mepat.assays.chewing.epochs import description
from mepat.assays.chewing.glossary import GLOSSARY
from mepat.core.cases import Case
from mepat.documents.plots import BLUE, GREY, new_figure, picture
from mepat.documents.sections import Section, Table
from mepat_calibrations.chewing import scoring
from mepat_calibrations.chewing.paper import Search
from mepat_calibrations.chewing.scoring import Scored
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.outliers import far_above

FIGURES = (
    "Shares of time are of all 5 s epochs, pooled; an epoch is chewing if bouts cover half of it. "
    "The count's errors are means over recordings. The error of a start or end is the median time "
    "from a coded one to the nearest found one. The paper's accuracy is (precision + recall) / 2: "
    "it ignores the epochs rightly called not chewing, so it is high for any answer where most "
    "epochs are chewing."
)
MISMATCH = (
    "These agree far less with their annotations than the other recordings do. Check that each "
    "has its own annotation file, that both start at the same moment, and the coded counts."
)
LEAST_TIME_SCATTER, LEAST_COUNT_SCATTER = 0.05, 0.08  # as shares: a smaller misfit is no mistake


def mismatched(cases: Sequence[Case], answers: Sequence[Scored]) -> list[Section]:
    """A section on recordings that seem to have the wrong annotations, if there are any."""
    missed = np.array([1 - np.nanmean(scoring.recalls(each.fine)) for each in answers])
    miscounted = np.abs([each.count_error for each in answers])
    odd = far_above(missed, LEAST_TIME_SCATTER) | far_above(miscounted, LEAST_COUNT_SCATTER)
    table = _table(list(compress(cases, odd)), list(compress(answers, odd)))
    section = Section("Likely mislabelled recordings", [MISMATCH], [table], to_check=True)
    return [section] if table.rows else []


def _table(cases: Sequence[Case], answers: Sequence[Scored]) -> Table:
    definitions = [GLOSSARY[name] for name in ("sensitivity", "specificity", "count_bias")]
    rows = []
    for case, each in zip(cases, answers, strict=True):
        values = zip(
            definitions, (*scoring.recalls(each.fine)[::-1], each.count_error), strict=True
        )
        rows.append([case["subject"], case["recording"].name, each.seconds / 60, each.true_chews])
        rows[-1] += [each.chews, *(None if np.isnan(v) else d.number(v) for d, v in values)]
    header = ["subject", "recording", "minutes", "coded chews", "counted"]
    return Table([*header, *(each.heading for each in definitions)], rows)


def held_out(cases: Sequence[Case], answers: Sequence[Scored]) -> Section:
    """A table and a plot of each recording's held-out answer."""
    counts = np.array([(each.true_chews, each.chews) for each in answers])
    counts = counts[np.isfinite(counts[:, 0])]
    pictures = []
    if counts.any():
        figure, axis = new_figure(size=(4.8, 4.4))
        axis.axline((0, 0), slope=1, color=GREY, linewidth=0.8)
        axis.plot(*counts.T, "o", color=BLUE)
        most = 1.08 * counts.max()
        axis.set(xlim=(0, most), ylim=(0, most), xlabel="chews coded", ylabel="chews counted")
        pictures.append(
            picture(figure, "Each recording, counted by a model that was not fitted on it.")
        )
    return Section("Each recording", [FIGURES], [_table(cases, answers)], pictures)


def left_out(cases: Sequence[Case], study: Dataset) -> list[Section]:
    """Sections on unknown labels and on recordings with no eating, if there are any."""
    notes = [
        f"{case['annotations']}: labels left out, and taken as not chewing: "
        f"{', '.join(each.unknown[:8])}."
        for case, each in zip(cases, study.details["recording"], strict=True)
        if each.unknown
    ]
    sections = [Section("Events left out", notes)] if notes else []
    pairs = zip(cases, study.details["recording"], strict=True)
    if idle := [case["recording"].name for case, each in pairs if not len(each.bouts)]:
        text = f"No chewing is coded for these, so every chew in them is false: {', '.join(idle)}."
        sections.append(Section("Recordings with no eating", [text]))
    return sections


def selection(search: Search) -> Section:
    """The features that the paper's method chose, in order."""
    text = (
        f"Forward selection on everyone, then C = {search.penalty:g}. These accuracies are "
        "optimistic: the features were chosen on the folds that they are measured on. The "
        "performance above repeats the whole search without each person."
    )
    rows = [
        (number, description(number), accuracy)
        for number, accuracy in zip(search.numbers, search.path, strict=True)
    ]
    return Section(
        "Selected features", [text], [Table(("number", "feature", "optimistic accuracy"), rows)]
    )


def comparison(searches: Mapping[tuple[int, int], Search]) -> Section:
    """The paper's search at each epoch length (s) and lag."""
    text = (
        "(precision + recall) / 2 as the paper reports it, with features and C chosen on the "
        "same folds. Every figure here is optimistic, and none is the bundle's performance."
    )
    rows = [
        (*setting, each.numbers, each.penalty, each.accuracy)
        for setting, each in sorted(searches.items())
    ]
    header = ("epoch, s", "lag", "features", "C", "optimistic accuracy")
    return Section("Other epochs and lags (optimistic)", [text], [Table(header, rows)])
