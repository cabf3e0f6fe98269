"""The chewing test's own sections of a calibration report."""

from collections.abc import Mapping, Sequence

import numpy as np

from mepat.assays.chewing.epochs import description
from mepat.core.cases import Case
from mepat.documents.plots import BLUE, GREY, new_figure, picture
from mepat.documents.sections import Section, Table
from mepat_calibrations.chewing import scoring
from mepat_calibrations.chewing.paper import Search
from mepat_calibrations.chewing.scoring import Scored
from mepat_calibrations.validation.dataset import Dataset

FIGURES = (
    "Balanced accuracy, F1, sensitivity and specificity are of all 5 s epochs, pooled; an epoch "
    "is chewing if bouts cover half of it. The count's error and bias are means over recordings. "
    "The edge error is the median time from a coded start or end to the nearest found one. The "
    "paper's accuracy is (precision + recall) / 2 on pooled 30 s epochs: it ignores the epochs "
    "rightly called not chewing, so it is high for any answer where most epochs are chewing. "
    "'By person' is its mean over people, as the paper gives it. Recordings with no eating give "
    "the false chews an hour, and enter no other figure."
)


def held_out(cases: Sequence[Case], answers: Sequence[Scored]) -> Section:
    """A table and a plot of each recording's held-out answer."""
    rows = [
        (
            case["subject"],
            case["recording"].name,
            each.seconds / 60,
            *scoring.recalls(each.fine)[::-1],
            each.true_chews,
            each.chews,
            100 * each.count_error,
        )
        for case, each in zip(cases, answers, strict=True)
    ]
    header = ["subject", "recording", "minutes", "sensitivity", "specificity"]
    header += ["coded chews", "counted", "error, %"]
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
            picture(figure, "Each recording, counted by a model that never saw its person.")
        )
    return Section("Each recording, held out", [FIGURES], [Table(header, rows)], pictures)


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
