"""The gum test's part of the calibration report."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mepat.core.cases import Case
from mepat.core.glossary import glossary_of
from mepat.documents import plots
from mepat.documents.sections import Picture, Section, Table
from mepat_calibrations.gum.dataset import Measured, Specimens
from mepat_calibrations.gum.mislabelled import mislabelled
from mepat_calibrations.gum.paper import (
    Z_ACCEPTED,
    Cascade,
    binary_mcc,
    z_score_classes,
    z_score_mcc,
)
from mepat_calibrations.gum.relevancy import relevancy
from mepat_calibrations.gum.scoring import Scored
from mepat_calibrations.gum.twins import twin_pairs
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Fold

ODD_AREA = 1.7  # times the median of its class, or as many times less
LABELS = (
    "These look much more like other stroke counts than their own. Check each against your notes, "
    "and correct the sheet where it is wrong. Keep a row that is right: leaving out unusual "
    "chewers flatters the figures."
)
OUTLINES = (
    "To correct an outline, write it with mepat measure gum SCAN --masks DIR, edit it, and run "
    "this again with --mask DIR."
)


def estimates_section(scored: Scored) -> Section:
    """A plot of each held-out estimate against the strokes made."""
    figure, axes = plots.new_figure()
    classes, estimates = np.unique(scored.strokes), scored.answers["estimate"]
    jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(estimates)) * min(
        np.diff(classes), default=1
    )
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
    """A table of each class's held-out figures, and the paper's against the rest."""
    names = ("accuracy", "coverage", "not_normal")
    definitions, rows = [glossary_of("gum")[name] for name in names], []
    for strokes in np.unique(scored.strokes):
        own = scored.strokes == strokes
        found, median = (
            scored.statistics(np.flatnonzero(own)),
            _median(scored.answers["estimate"][own]),
        )
        cells = [
            None if (value := found[name]) is None else each.number(value)
            for name, each in zip(names, definitions, strict=True)
        ]
        rows.append([int(strokes), int(own.sum()), median, *cells])
    header = ["strokes", "specimens", "median estimate", *(each.heading for each in definitions)]
    text = [
        "On held-out people. The interval is withheld with under ten people to fit it on. A person "
        "is flagged outside the healthy range or, with none, if not tagged Normal."
    ]
    return Section("By stroke count", text, [Table(header, rows), _against_the_rest(scored)])


def _against_the_rest(scored: Scored) -> Table:
    """The paper's figures of each class against all others."""
    names = ("class_sensitivity", "class_specificity", "class_accuracy", "mcc")
    definitions, rows = [glossary_of("gum")[name] for name in names], []
    for strokes in np.unique(scored.strokes):
        own, said = scored.strokes == strokes, scored.answers["class"] == strokes
        values = (said[own].mean(), 1 - said[~own].mean(), (said == own).mean())
        pairs = zip(definitions, (*values, binary_mcc(own, said)), strict=True)
        rows.append([int(strokes), *(each.number(float(value)) for each, value in pairs)])
    return Table(["strokes", *(each.heading for each in definitions)], rows)


def features_section(dataset: Dataset, chosen: Sequence[str]) -> Section:
    """The chosen features, ranked by the paper's relevancy."""
    q = relevancy(dataset.select(chosen).features, dataset.truth)
    ranked = sorted(zip(chosen, q.tolist(), strict=True), key=lambda pair: -pair[1])
    height = -(-len(ranked) // 3)
    rows = [[cell for pair in ranked[row::height] for cell in pair] for row in range(height)]
    text = [
        f"The {len(chosen)} features of the final model, by the paper's relevancy on all "
        "specimens (higher is better). The z-score baseline picks one of the paper's features in "
        f"each fold; on all specimens it picks {z_score_classes(dataset, dataset)[1]}."
    ]
    return Section("Features", text, [Table(["feature", "relevancy"] * 3, rows)])


def search_section(
    cascade: Cascade, gate: float, dataset: Dataset, folds: Sequence[Fold]
) -> Section:
    """Each class's best network, beside the paper's gate."""
    text = [
        f"The gate is over {gate:g} in Matthews' correlation (MCC), for which chance is 0 and no "
        "error is 1. These figures are optimistic: each is the best of many "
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


def specimen_sections(
    dataset: Dataset, measured: Specimens, scored: Scored | None = None
) -> list[Section]:
    """Likely wrong labels, doubtful outlines and twins, where there are any; then every outline."""
    cases, doubts = [case for case, _ in measured], _outline_doubts(measured, dataset.truth)
    estimates = scored.answers["estimate"] if scored else np.full(len(dataset), np.nan)
    suspects = mislabelled(estimates, dataset.truth, dataset.people)
    said = [_estimate_in_words(each) if scored else "" for each in estimates]
    pictures = [
        _thumbnails(*each, said[row], doubts[row] + ["check its label"] * (row in suspects))
        for row, each in enumerate(measured)
    ]
    files = [" + ".join(Path(each).name for each in case.inputs) for case in cases]
    named = [[case["subject"], name] for case, name in zip(cases, files, strict=True)]
    labels = [
        [*named[row], cases[row]["strokes"], said[row], None if other is None else named[other]]
        for row, other in suspects.items()
    ]
    doubted = sorted(filter(doubts.__getitem__, range(len(cases))), key=lambda n: -len(doubts[n]))
    outlines = [[*named[row], "; ".join(doubts[row])] for row in doubted]
    rest = [row for row in range(len(cases)) if row not in suspects and not doubts[row]]
    rest.sort(key=lambda row: measured[row][1].solidity)
    lists = [
        Section(
            "Likely mislabelled scans",
            [LABELS],
            [
                Table(
                    ["subject", "file", "strokes in the sheet", "result", "perhaps swapped with"],
                    labels,
                )
            ],
            thumbnails=[each for row in suspects for each in pictures[row]],
        ),
        Section(
            "Doubtful outlines",
            [OUTLINES],
            [Table(["subject", "file", "doubt"], outlines)],
            thumbnails=[each for row in doubted if row not in suspects for each in pictures[row]],
        ),
        _twins_section(dataset, named),
    ]
    gallery = [each for row in rest for each in pictures[row]]
    return [
        *(replace(each, to_check=True) for each in lists if each.tables[0].rows),
        *(
            [Section("Outlines", ["The least regular come first."], thumbnails=gallery)]
            if rest
            else []
        ),
    ]


def _estimate_in_words(estimate: float) -> str:
    return "no result" if np.isnan(estimate) else f"looks like {estimate:.1f} strokes"


def _twins_section(dataset: Dataset, named: Sequence[Sequence[str]]) -> Section:
    text = [
        "Each pair has equal strokes and the same outline, turned or mirrored, but two subjects. "
        "If these are sides or copies of one wafer, give them one subject, or one row. The "
        "figures count such people as one, and hold them out together."
    ]
    rows = [[*named[one], *named[other]] for one, other in twin_pairs(dataset)]
    return Section(
        "Wafers that appear twice",
        text,
        [Table(["subject", "scan", "other subject", "other scan"], rows)],
    )


def _outline_doubts(measured: Specimens, strokes: np.ndarray) -> list[list[str]]:
    areas = np.array([np.mean(each.radii**2) for _, each in measured])
    ratios = areas / [np.median(areas[strokes == each]) for each in strokes]
    return [
        each.doubts + ["odd size for its class"] * int(max(ratio, 1 / ratio) > ODD_AREA)
        for (_, each), ratio in zip(measured, ratios, strict=True)
    ]


def _thumbnails(case: Case, measured: Measured, estimate: str, doubts: list[str]) -> list[Picture]:
    """A picture of each of a specimen's scans, with its subject, file, strokes and estimate."""
    pictures = []
    for side, thumbnail in enumerate(measured.thumbnails):
        name = Path(case.inputs[min(side, len(case.inputs) - 1)]).name
        parts = [f"{case['subject']}: {name}, {case['strokes']} strokes", estimate, *doubts]
        pictures.append(Picture(thumbnail, "; ".join(filter(None, parts)), flagged=bool(doubts)))
    return pictures
