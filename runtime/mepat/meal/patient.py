"""The meal test in plain words, with a timeline of the meal."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

import numpy as np

from mepat.cases import Case
from mepat.inputs import limits
from mepat.meal import episodes
from mepat.meal.pipeline import PIPELINE
from mepat.meal.vocabulary import SIGNAL, TARGETS
from mepat.reports.patient_view import (
    SENSOR_FIELDS,
    Explanation,
    Field,
    Form,
    PatientView,
    Scale,
    round_ticks,
    stated,
)
from mepat.results import Result
from mepat_protocol.bundle import Bundle

SIGNAL_SUFFIXES = (".wav", ".edf", ".bdf", ".mat")  # a table may be annotations or a recording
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
    picture_caption = "The eating that the estimate rests on."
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
        sentence = "On people left out of the calibration, the {} was off by {{:.0%}} on average."
        return stated(bundle, {f"{target}_mape": sentence.format(target) for target in TARGETS})

    def form(self, bundle: Bundle) -> Form:
        if bundle.recipe.detector:
            return Form("recordings", "CSV, EDF, WAV or MATLAB", limits.SIGNAL_BYTES, SENSOR_FIELDS)
        if SIGNAL.name not in bundle.recipe:
            formats = "CSV, ELAN, BORIS, Audacity or Praat"
            return Form("annotations", formats, limits.TABLE_BYTES, [LABELS])
        return Form(
            "recordings and annotations",
            "Two files for each meal",
            limits.SIGNAL_BYTES,
            [*SENSOR_FIELDS, LABELS],
            second="annotations",
            second_noun="other file",
        )

    def pairs(self, names: Sequence[str]) -> list[tuple[str, str]]:
        by_stem = defaultdict(list)
        for name in names:
            by_stem[PurePosixPath(name.lower()).with_suffix("")].append(name)
        return [(each[0], each[1]) for each in by_stem.values() if len(each) == 2]

    def second_first(self, first: Path, second: Path) -> bool:
        """A recording is a binary file or, of two tables, by far the longer."""

        def rank(path: Path) -> tuple[bool, int]:
            return path.suffix.lower() in SIGNAL_SUFFIXES, path.stat().st_size

        return rank(second) > rank(first)

    def run(self, case: Case, bundle: Bundle) -> tuple[list[Result], Mapping[str, bytes]]:
        results, pictures = super().run(case, bundle)
        if pictures or all(result.reason for result in results):
            return results, pictures
        if bundle.recipe.detector:
            found = [(each.start, each.end) for each in results if "episode" in each.values]
            rows = {"eating episodes": np.array(found)}
        else:
            record = PIPELINE.read(case, bundle.recipe)
            rows = {"swallows": record["swallows"], "chewing": record["bouts"]}
            rows["bites"] = record["bites"]
        return results, {f"{case.stem}.png": _timeline(rows)}


def _timeline(rows: Mapping[str, np.ndarray]) -> bytes:
    """A line for each kind of event that occurs. `rows` hold starts and ends in seconds."""
    from mepat.reports.plots import BLUE, new_figure, png

    rows = {name: spans / 60 for name, spans in rows.items() if len(spans)}
    figure, axes = new_figure(size=(9, 1 + 0.5 * len(rows)))
    for height, spans in enumerate(rows.values()):
        bars = np.column_stack([spans[:, 0], spans[:, 1] - spans[:, 0]]).tolist()
        axes.broken_barh(bars, (height - 0.3, 0.6), color=BLUE, linewidth=0.7)
    axes.set_yticks(range(len(rows)), [f"{name} ({len(each)})" for name, each in rows.items()])
    axes.set_xlabel("minutes")
    return png(figure)


VIEW = MealView()
