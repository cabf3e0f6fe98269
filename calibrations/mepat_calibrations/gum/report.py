"""The gum test's part of the calibration report."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mepat.documents import plots
from mepat.documents.sections import Picture, Section, Table
from mepat_calibrations.gum.dataset import Specimens
from mepat_calibrations.gum.paper import (
    Z_ACCEPTED,
    Cascade,
    binary_mcc,
    z_score_classes,
    z_score_mcc,
)
from mepat_calibrations.gum.relevancy import relevancy
from mepat_calibrations.gum.scoring import Scored, known_mean
from mepat_calibrations.gum.twins import twin_pairs
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold

ODD_AREA = 1.7  # times the median of its class, or as many times less


def estimates_section(scored: Scored) -> Section:
    """A plot of each held-out estimate against the strokes made."""
    figure, axes = plots.new_figure()
    classes, estimates = np.unique(scored.strokes), scored.answers["estimate"]
    jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(estimates)) * np.diff(classes).min()
    x, missed = scored.strokes + jitter, scored.covered == 0
    axes.plot(classes, classes, color=plots.GREY, linewidth=1, label="estimate = strokes")
    axes.scatter(x[~missed], estimates[~missed], 12, plots.BLUE, alpha=0.55, label="specimen")
    if missed.any():
        label = "its interval misses the strokes"
        axes.scatter(x[missed], estimates[missed], 22, plots.ORANGE, marker="x", label=label)
    medians = [_median(estimates[scored.strokes == each]) for each in classes]
    axes.scatter(classes, np.array(medians, float), 500, "black", marker="_", label="median")
    axes.set(xlabel="strokes made", ylabel="equivalent strokes, person held out", xticks=classes)
    axes.legend(frameon=False, loc="upper left")
    caption = "Each answered specimen, as judged by a model that never saw its person."
    return Section("Estimate against strokes", pictures=[plots.picture(figure, caption)])


def _median(values: np.ndarray) -> float | None:
    return None if np.isnan(values).all() else float(np.nanmedian(values))


def classes_section(scored: Scored) -> Section:
    """A table of each class's held-out figures, against the rest."""
    rows = []
    for strokes in np.unique(scored.strokes):
        own, said = scored.strokes == strokes, scored.answers["class"] == strokes
        rows.append(
            [
                int(strokes),
                int(own.sum()),
                _median(scored.answers["estimate"][own]),
                float(said[own].mean()),
                float(1 - said[~own].mean()),
                float((said == own).mean()),
                float(binary_mcc(own, said)),
                known_mean(scored.covered[own]),
                known_mean(1 - scored.answers["normal"][own]),
            ]
        )
    header = ["strokes", "specimens", "median estimate", "sensitivity", "specificity", "accuracy"]
    text = [
        "Each class against the rest, on held-out people. Coverage is the share of 90% intervals "
        "that hold the strokes made; the interval is withheld with under ten people to fit it on. "
        "The last column is how often a healthy person is flagged: outside the healthy range or, "
        "with none, not tagged Normal."
    ]
    return Section("By class", text, [Table([*header, "MCC", "coverage", "healthy flagged"], rows)])


def features_section(dataset: Dataset, chosen: Sequence[str]) -> Section:
    """The chosen features, ranked by the paper's relevancy."""
    q = relevancy(dataset.select(chosen).features, dataset.truth)
    ranked = sorted(zip(chosen, q.tolist(), strict=True), key=lambda pair: -pair[1])
    height = -(-len(ranked) // 3)
    rows = [[cell for pair in ranked[row::height] for cell in pair] for row in range(height)]
    text = [
        f"The {len(chosen)} features of the final model, by the paper's relevancy q on all "
        "specimens. The z-score baseline picks one of the paper's features in each fold; on all "
        f"specimens it picks {z_score_classes(dataset, dataset)[1]}."
    ]
    return Section("Features", text, [Table(["feature", "q"] * 3, rows)])


def search_section(
    cascade: Cascade, gate: float, dataset: Dataset, folds: Sequence[Fold]
) -> Section:
    """Each class's best network, beside the paper's gate."""
    text = [
        f"The gate is an MCC over {gate:g}. These figures are optimistic: each is the best of many "
        "networks on the group that chose it, and that group shares people with the training group."
    ]
    text.append(
        "Beside them is the paper's single-feature step, which accepts a class where |z| is "
        f"{Z_ACCEPTED} or less, with people held out."
    )
    text.append(
        "The paper's “absolute variance” is read as the variance, and histograms span each "
        "channel's whole range. Its author's later code takes the mean absolute deviation, and "
        "bins each wafer over its own range."
    )
    rows = [
        [int(each.strokes), each.hidden, each.mcc, by_z]
        for each, by_z in zip(cascade.networks, z_score_mcc(dataset, folds), strict=True)
    ]
    header = ["strokes", "hidden units", "best MCC", "MCC of the z-score"]
    return Section("The paper's search", text, [Table(header, rows)])


def specimen_sections(dataset: Dataset, measured: Specimens) -> list[Section]:
    """The wafers that stand under two people, if there are any, and then every outline."""
    outlines, cases = _outlines_section(measured, dataset.truth), [case for case, _ in measured]
    text = [
        "Each pair has equal strokes and the same outline, turned or mirrored, but two subjects. "
        "If these are sides or copies of one wafer, give them one subject, or one row. The "
        "figures count such people as one, and hold them out together."
    ]
    rows = [
        [cell for row in pair for cell in (cases[row]["subject"], cases[row]["image"].name)]
        for pair in twin_pairs(dataset)
    ]
    twins = Section("Wafers that appear twice", text, [Table(["subject", "scan"] * 2, rows)])
    return [twins, outlines] if rows else [outlines]


def _outlines_section(measured: Specimens, strokes: np.ndarray) -> Section:
    areas = np.array([np.mean(each.radii**2) for _, each in measured])
    entries = []
    for row, (case, each) in enumerate(measured):
        ratio = areas[row] / np.median(areas[strokes == strokes[row]])
        doubts = each.doubts + ["odd size for its class"] * int(max(ratio, 1 / ratio) > ODD_AREA)
        for side, thumbnail in enumerate(each.thumbnails):
            name = Path(case.inputs[min(side, len(case.inputs) - 1)]).name
            caption = "; ".join([f"{name}, {case['strokes']} strokes", *doubts])
            picture = Picture(thumbnail, caption, "image/jpeg", flagged=bool(doubts))
            entries.append((-len(doubts), each.solidity, row, side, picture))
    text = [
        "Doubtful outlines come first and are framed. To correct one, write it with "
        "mepat measure gum SCAN --masks DIR, edit it, and calibrate again with --mask DIR."
    ]
    return Section("Outlines", text, thumbnails=[entry[-1] for entry in sorted(entries)])
