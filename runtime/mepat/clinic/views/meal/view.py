"""The meal test in plain words, with a timeline of the meal."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

import numpy as np

from mepat.assays.meal import episodes
from mepat.assays.meal.meals import Meal
from mepat.assays.meal.pipeline import PIPELINE
from mepat.assays.meal.vocabulary import SIGNAL, TARGETS
from mepat.clinic.views.timeline import timeline
from mepat.clinic.views.view import (
    SENSOR_FIELDS,
    Explanation,
    Field,
    Form,
    PatientView,
    Scale,
    round_ticks,
    stated,
)
from mepat.core.cases import Case
from mepat.core.pipeline import Values
from mepat.core.results import Result
from mepat.readers import limits
from mepat_protocol.bundle import Bundle

SIGNAL_SUFFIXES = (".wav", ".edf", ".bdf", ".mat")  # a table may be annotations or a recording
ANNOTATION_SUFFIXES = tuple(sorted(PIPELINE.suffixes - set(SIGNAL_SUFFIXES)))
LABELS = Field("labels", "Your own labels", "pairs", "Such as Kauen=chew, Biss=bite")
MEANING = (
    "Nothing was weighed. The amount is estimated from how the meal was eaten, by comparison "
    "with weighed meals of the reference people. The interval is meant to hold the true amount "
    "for nine in ten such meals; rely on it more than on the single figure.",
    "The estimate holds only for food like that of the calibration. It does not say whether the "
    "amount was enough or too much.",
)


class MealView(PatientView):
    title = "Amount eaten"
    picture_caption = "The eating that the estimate rests on, from its start."
    remedies = {
        "annotations": "Pair the meal’s recording with its annotations.",
        "label": "Say what the file’s labels stand for under “Your own labels”.",
    }

    def explain(self, result: Result, bundle: Bundle) -> Explanation:
        amounts, intervals, scales = [], [], []
        for target, unit in TARGETS.items():
            if (value := result[target]) is None:
                continue
            span = (result[f"{target}_low"], result[f"{target}_high"])
            amounts.append(f"{value:,.0f} {unit}")
            intervals.append(f"{span[0]:,.0f} to {span[1]:,.0f} {unit}")
            caption = f"{target.capitalize()} in {unit}: the estimate and its 90% interval."
            ticks = round_ticks(span[1])
            scales.append(Scale(caption, ticks[-1].value, ticks, value, amounts[-1], span))
        cautions = ["Drinks are not observed."] * ("episode" in result.values)
        if unknown := result.values.get("unknown_labels"):
            cautions.append(f"Labels left out: {', '.join(each[:20] for each in unknown[:8])}.")
        headline, detail = f"About {' and '.join(amounts)}", " and ".join(intervals)
        return Explanation(headline, f"90% interval {detail}", scales, MEANING, cautions)

    def part(self, result: Result) -> str:
        return episodes.in_words(result.values).capitalize() if "episode" in result.values else ""

    def accuracy(self, bundle: Bundle) -> str:
        sentence = "The {} was off by {{:.0%}} on average."
        errors = stated(bundle, {f"{target}_mape": sentence.format(target) for target in TARGETS})
        return errors and f"It was tried on people left out of the calibration. {errors}"

    def form(self, bundle: Bundle) -> Form:
        if bundle.recipe.detector:
            return Form("recordings", "CSV, EDF, WAV or MATLAB", limits.SIGNAL_BYTES, SENSOR_FIELDS)
        both = Form(
            "recordings and annotations",
            "Two files for each meal",
            limits.SIGNAL_BYTES,
            [*SENSOR_FIELDS, LABELS],
            second="annotations",
            second_noun="other file",
        )
        if SIGNAL.name in bundle.recipe:
            return both
        # The recording is not needed, but a folder of meals may well hold it.
        return replace(
            both,
            noun="annotations",
            formats="CSV, ELAN, BORIS, Audacity or Praat",
            fields=[LABELS],
            second_noun="annotations",
            alone_suffixes=ANNOTATION_SUFFIXES,
        )

    def pairs(self, names: Sequence[str], bundle: Bundle) -> list[tuple[str, str]]:
        """Two files with one stem. Where annotations do alone, one must be a recording for sure."""
        by_stem = defaultdict(list)
        for name in names:
            by_stem[PurePosixPath(name.lower()).with_suffix("")].append(name)
        pairs = [(each[0], each[1]) for each in by_stem.values() if len(each) == 2]
        if SIGNAL.name in bundle.recipe:
            return pairs
        return [p for p in pairs if sum(name.lower().endswith(SIGNAL_SUFFIXES) for name in p) == 1]

    def second_first(self, first: Path, second: Path) -> bool:
        """A recording is a binary file or, of two tables, by far the longer."""

        def rank(path: Path) -> tuple[bool, int]:
            return path.suffix.lower() in SIGNAL_SUFFIXES, path.stat().st_size

        return rank(second) > rank(first)

    def pictures(self, case: Case, units: Meal, values: Values | None) -> dict[str, bytes]:
        events = units.events
        kinds = {"bites": events.bites, "chewing bouts": events.bouts, "swallows": events.swallows}
        if not len(spans := np.concatenate(list(kinds.values()))):
            return {}
        first = spans.min()
        lanes = {f"{name} ({len(each)})": each - first for name, each in kinds.items() if len(each)}
        episode = f"-episode{units.known['episode']}" if "episode" in units.known else ""
        return {f"{case.stem}{episode}.png": timeline(lanes, 0, max(np.ptp(spans), 1))}


VIEW = MealView()
