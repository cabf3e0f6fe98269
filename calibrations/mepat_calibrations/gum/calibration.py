"""The gum test for a lab: calibrating, evaluating and a generated study."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from mepat.assays.gum import colour, tint
from mepat.assays.gum import vocabulary as words
from mepat.assays.gum.specimens import PAGE_NAMES
from mepat.core.cases import Case
from mepat_calibrations.gum import default, local_figures, paper, report, twins, validation
from mepat_calibrations.gum import simulate as generator
from mepat_calibrations.gum.bands import can_give_intervals
from mepat_calibrations.gum.dataset import Dataset, Measured, measure_study, number_of_sides
from mepat_calibrations.gum.scoring import Scored, answers_of
from mepat_calibrations.interface.calibration import Calibration, Demo, Findings
from mepat_calibrations.validation.folds import Indices, by_person
from mepat_calibrations.validation.work import Work
from mepat_protocol.bundle import Bundle, Classifier, Performance, Recipe, Step
from mepat_protocol.errors import Refusal, WrongCall

if TYPE_CHECKING:
    from mepat.core.pipeline import Record

FEWEST_PEOPLE = 3  # to hold one out, and choose settings by leaving out another
FEWEST_GROUPS = 5
STRICTER = ("mae", "class_mae", "spearman", "coverage")

Specimens = list[tuple[Case, Measured]]


class GumCalibration(Calibration):
    name = "gum"
    options = ("min_mcc", "pca")
    sheet_header = ("subject", "strokes", "image", "image_b")
    food_or_sensor = {
        "brand": "the gum's maker and flavours",
        "colours": "such as red and white",
        "size": "of each piece, in mm",
        "lot": "the batch number",
    }
    procedure = (
        "Stack one piece of each colour.",
        "Ask the person to chew it on their preferred side, and count the strokes silently.",
        "Stop them at the set number of strokes and take the gum.",
        "Lay it between two sheets of clear film and press it to 1 mm.",
        "Scan it at 300 dpi on a plain background, with automatic colour correction off.",
    )
    input_options = {"dpi": "optional: the scale of scans whose files state none"}
    promised = ("mae", "spearman", "coverage", "class_mae", "mcc", "answered")
    headline = {"mae": "lower", "answered": "higher"}

    def calibrate(self, cases: Sequence[Case], work: Work) -> Findings:
        if work.options and work.method != "paper":
            raise WrongCall("--min-mcc and --pca belong to --method paper.")
        _check_design([case["strokes"] for case in cases], [case["subject"] for case in cases])
        sides = number_of_sides(cases)
        recipe = _recipe(work.method, sides)
        dataset, measured = measure_study(cases, recipe, work)
        _check_design(dataset.strokes.tolist(), dataset.people.tolist())

        people = dataset.people
        groups, pairs = _twin_groups(dataset, measured)
        # Whatever a model chooses by leaving people out, it chooses with twins kept together.
        linked = dataset.regrouped(groups)
        folds = by_person(people, validation.FOLDS, work.seed)
        intervals = can_give_intervals(groups, folds)
        scored = validation.held_out_answers(linked, folds, work, intervals)
        scheme = (
            f"The sheet's people were held out in {len(folds)} folds, with everything fitted "
            "and chosen inside the fold. Errors are in strokes."
        )
        others = validation.baselines(dataset, folds)
        performance = validation.performance(scheme, scored, others, people, len(work.refused))
        if groups is not people:
            performance = _with_stricter_figures(performance, linked, len(pairs), work, intervals)

        [final] = validation.fit_each([linked], work, intervals)
        used = list(dict.fromkeys(n for stage in final.classifier.stages for n in stage.inputs))
        gate = work.options.get("min_mcc", paper.GATE)
        sections = [report.estimates_section(scored), report.classes_section(scored)]
        sections += [report.search_section(final.winners, gate)] if final.winners else []
        sections.append(report.features_section(dataset, used))
        sections += [report.twins_section(pairs, [case for case, _ in measured])] if pairs else []
        sections.append(report.outlines_section(measured, scored))
        dpi = sorted({each.dpi for _, each in measured if each.dpi})
        return Findings(
            replace(recipe, features=(*used, *tint.ENDS)),
            final.classifier,
            performance,
            self_tests(dataset, sides),
            sections,
            {"sides": str(sides), "dpi": ", ".join(map(str, dpi[:8])) or "any"},
            paper.gate_failure(list(final.winners), gate),
        )

    def evaluate(self, bundle: Bundle, cases: Sequence[Case], work: Work) -> Performance:
        most = bundle.classifier.decision.numbers("strokes")[-1]
        beyond = [
            f"{case.inputs[0]}: the bundle judges up to {most:g} strokes. Leave this row out."
            for case in cases
            if case["strokes"] > most
        ]
        if len(beyond) == len(cases):
            raise Refusal("\n".join(beyond))
        dataset, measured = measured_under(bundle, [c for c in cases if c["strokes"] <= most], work)
        scored = Scored(dataset.strokes, answers_of(bundle.classifier, dataset))
        scheme = "The bundle as it is, on this sheet; baselines are fitted here."
        found = local_performance(scheme, bundle.classifier, dataset, measured, scored, work)
        scanner = local_figures.scanner_figures(bundle.classifier, dataset, scored)
        work.refused += beyond  # only now, as they are no failure of the bundle's to answer
        return replace(found, figures={**found.figures, **scanner})

    def generate(self, folder: Path, seed: int) -> Demo:
        gum, rng = generator.Gum(), np.random.default_rng([seed, 1])
        sheet = generator.write_study(folder, gum, seed=seed)
        patients = [
            generator.write_specimen(
                folder / "patients" / name, generator.specimen(n, gum, rng), gum
            )
            for name, n in (("healthy", 20), ("impaired", 7))
        ]
        return Demo(sheet, [path for [path] in patients], {"strokes": 20})


def measured_under(bundle: Bundle, cases: Sequence[Case], work: Work) -> tuple[Dataset, Specimens]:
    """Labelled specimens with the bundle's features and the paper's. Twins are one person."""
    own = bundle.recipe
    steps = own.steps if words.COLOUR.name in own else (*own.steps, words.COLOUR())
    recipe = Recipe(steps, tuple(dict.fromkeys((*own.features, *colour.CODES))))
    dataset, measured = measure_study(cases, recipe, work)
    return dataset.regrouped(_twin_groups(dataset, measured)[0]), measured


def local_performance(
    scheme: str,
    classifier: Classifier,
    dataset: Dataset,
    measured: Specimens,
    scored: Scored,
    work: Work,
) -> Performance:
    everyone, people = np.arange(len(dataset)), len({case["subject"] for case, _ in measured})
    folds = by_person(dataset.people, validation.FOLDS)
    others = validation.baselines(dataset, folds if len(folds) > 1 else [(everyone, everyone)])
    if (groups := len(set(dataset.people))) < people:
        scheme += f" People who seem to share wafers count as one, which leaves {groups}."
    scheme += " Errors are in strokes."
    found = validation.performance(scheme, scored, others, dataset.people, len(work.refused))
    found = replace(found, counts={**found.counts, "people": people})
    return local_figures.with_biases(found, classifier, dataset, scored)


def _twin_groups(dataset: Dataset, measured: Specimens) -> tuple[Indices, list[tuple[int, int]]]:
    """Each row's group of people who share wafers, unless too few groups remain; and the twins."""
    people = dataset.people
    pairs = twins.twin_pairs(np.array([m.radii for _, m in measured]), dataset.strokes, people)
    groups = twins.linked_people(people, pairs) if pairs else people
    return people if len(set(groups)) < FEWEST_GROUPS else groups, pairs


def _recipe(method: str, sides: int) -> Recipe:
    """With all that the method may choose from, and the paper's features for the baseline."""
    steps: tuple[Step, ...] = (words.GRID(sides=sides), words.OUTLINE())
    if method == "paper":
        steps += (words.MEAN_SHIFT(), words.COLOUR(), words.TINT())
        return Recipe(steps, (*colour.CODES, *tint.ENDS))
    steps += (words.COLOUR(), words.TINT(), words.TEXTURE(), words.SHAPE())
    return Recipe(steps, tuple(dict.fromkeys((*default.FEATURES, *colour.CODES, *tint.ENDS))))


def _check_design(strokes: Sequence[float], people: Sequence[object]) -> None:
    chewers: dict[float, set[object]] = {}
    for count, person in zip(strokes, people, strict=True):
        chewers.setdefault(count, set()).add(person)
    if not 2 <= len(chewers) <= words.MOST_CLASSES:
        raise Refusal(
            f"The usable scans have {len(chewers)} different stroke counts, and a calibration "
            f"takes 2 to {words.MOST_CLASSES}. Have each person chew at the same few counts."
        )
    if rare := sorted(count for count, who in chewers.items() if len(who) < 2):
        raise Refusal(
            f"Only one person has a usable scan at {', '.join(f'{n:g}' for n in rare)} strokes, "
            "so that cannot be validated. Correct those rows, add people, or leave them out."
        )
    if (count := len(set(people))) < FEWEST_PEOPLE:
        raise Refusal(f"{count} people cannot be validated. Proof takes 5 people or more.")


def _with_stricter_figures(
    performance: Performance, linked: Dataset, pairs: int, work: Work, intervals: bool
) -> Performance:
    folds = by_person(linked.people, validation.FOLDS, work.seed)
    stricter = validation.held_out_answers(linked, folds, work, intervals).figures(linked.people)
    added = {f"{name}_twins_together": stricter[name] for name in STRICTER if name in stricter}
    scheme = (
        f"{performance.scheme} But {pairs} wafers seem to stand under two people each (the same "
        "outline, turned or mirrored), which flatters those figures. The twins_together figures "
        f"hold such people out together, as {len(set(linked.people))} groups: expect those."
    )
    return replace(performance, scheme=scheme, figures={**performance.figures, **added})


def self_tests(dataset: Dataset, sides: int) -> list[Record]:
    """A small generated wafer in about the gum's colours, so that the models have work to do."""
    typical = {name: np.median(values).round() for name, values in dataset.features.items()}
    lab = np.array([typical[name] for name in tint.ENDS], np.float32).reshape(2, 3)
    pale, vivid = (cv2.cvtColor(lab[None], cv2.COLOR_Lab2RGB)[0] * 255).round().tolist()
    background = (20, 20, 20) if lab[:, 0].mean() > 50 else (235, 235, 235)
    gum = generator.Gum(tuple(vivid), tuple(pale), background, area_mm2=230, dpi=150)
    scans = generator.specimen(6, gum, np.random.default_rng(0), sides)
    record = {"strokes": np.array(dataset.classes[-1])}
    for name, pixels in zip(PAGE_NAMES, scans, strict=False):
        size = np.array(pixels.shape[1::-1], np.int64)
        record |= {
            f"pixels_{name}": pixels,
            f"size_{name}": size,
            f"mm_{name}": size * 25.4 / gum.dpi,
        }
    return [record]


CALIBRATION = GumCalibration()
