"""The meal test in plain words, with a timeline of the meal."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mepat.assays.meal import MealResult, episodes
from mepat.assays.meal.meals import Meal
from mepat.assays.meal.pipeline import PIPELINE
from mepat.assays.meal.records import SIGNAL_SUFFIXES
from mepat.assays.meal.vocabulary import FEATURES, SIGNAL, TARGETS
from mepat.clinic.views import pairs
from mepat.clinic.views.labels import bout_label_files
from mepat.clinic.views.meal import days
from mepat.clinic.views.meal.tracks import coded_timeline
from mepat.clinic.views.meal.wording import counts_in_words, rates_in_words
from mepat.clinic.views.timeline import timeline
from mepat.clinic.views.tracks import Timeline, bout_timeline
from mepat.clinic.views.view import (
    Explanation,
    Form,
    PatientView,
    Scale,
    fields_of,
    round_ticks,
)
from mepat.core.cases import Case
from mepat.core.engine import Files, Shown
from mepat.core.results import Values
from mepat.readers import limits
from mepat.readers.annotations import left_out_in_words, left_out_line
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import WrongCall

ANNOTATION_SUFFIXES = tuple(sorted(PIPELINE.suffixes - set(SIGNAL_SUFFIXES)))
MEANING = (
    "The amount in the heading is estimated from how the meal was eaten, by comparison "
    "with weighed meals of the reference people. The interval is meant to hold the true amount "
    "for nine in ten such meals; rely on it more than on the single figure.",
    "The estimate holds only for food like that of the calibration. It does not say whether the "
    "amount was enough or too much.",
)


class MealView(PatientView[MealResult]):
    """A meal's mass and energy with their intervals, and how the page pairs its files."""

    title = "The meal"
    picture_caption = "The eating that these figures rest on, from its start."
    day_notes = (
        "Each episode’s own estimate runs low on average. A day’s sum is corrected for that, "
        "so it differs from those estimates added up.",
    )
    has_timeline = True
    remedies = {
        "annotations": "Pair the meal’s recording with its annotations.",
        "labels": "Say what the file’s labels stand for under {labels}.",
    }
    general_procedure = (
        "Serve food like that of the calibration, and let the patient eat at their own pace.",
        "Record the whole meal, on video or with the jaw sensor.",
        "Where annotations are asked for, mark each bite, bout of chewing and swallow.",
    )
    pair_fault = staticmethod(pairs.pair_fault)
    pair_doubt = staticmethod(pairs.pair_doubt)
    second_first = staticmethod(pairs.second_first)

    def describe(self, values: Values) -> str:
        outcomes = [counts_in_words(values), rates_in_words(values)]
        if "mass" in values:
            amounts = _amounts(values).values()
            line = ", ".join(f"{amount} (90% interval {span})" for amount, span in amounts)
            lines = [line, *outcomes]
        else:
            found = {name: each for name, each in values["features"].items() if each is not None}
            rows = [f"\n  {name:<24}{value:>12.5g}" for name, value in found.items()]
            line = f"{len(found)} of {len(FEATURES)} features (seconds, per second)" + "".join(rows)
            lines = [*outcomes, line]
        if "episode" in values:
            lines[0] = f"{episodes.in_words(values)}: {lines[0]}"
        remarks = [values.get("note"), "corrected by hand" * bool(values.get("corrected"))]
        lines[0] = "; ".join(filter(None, [lines[0], *remarks]))
        return "\n  ".join(filter(None, lines)) + left_out_line(values.get("unknown_labels", ()))

    def side_files(self, kind: str, case: Case, found: Shown) -> Files:
        if (detection := found[0][0].detection) is None:
            cause = "Label files hold the bouts that a bundle's detector finds, and none is used."
            raise WrongCall(cause, "Leave them out.")
        return bout_label_files(case.stem, *detection)

    def by_day(self, results: Sequence[MealResult], bundle: Bundle) -> list[Values]:
        if bundle.recipe.detector is None:
            remedy = "Leave out {by_day}, or use a bundle that was calibrated with {detector}."
            raise WrongCall("This bundle has no table by day.", remedy)
        return days.by_day(results, bundle.classifier.decision.texts("targets"))

    def has_day_figures(self, result: MealResult) -> bool:
        return result.wear is not None

    def day_cells(self, row: Values) -> Values | None:
        if not (row["wear_seconds"] or row["refused"]):
            return None
        sums = {unit: row.get(f"sum_over_detected_episodes_{unit}") for unit in TARGETS.values()}
        return {
            **{f"In detected episodes, with no drinks ({u})": total for u, total in sums.items()},
            "Episodes": row["episodes"],
            "Refused": row["refused"],
            "Sensor worn (h)": row["wear_seconds"] / 3600,
        }

    def timeline(self, case: Case, found: Shown, bundle: Bundle | None) -> Timeline:
        detection = found[0][0].detection
        return bout_timeline(*detection) if detection else coded_timeline(case)

    def explain_measured(self, result: MealResult) -> Explanation:
        told = filter(None, [counts_in_words(result.values), rates_in_words(result.values)])
        first, *rest = (f"{each[0].upper()}{each[1:]}" for each in told)
        meaning = ["These are counted from the annotations. The exports hold every measure."]
        return Explanation(first, " ".join(f"{e}." for e in rest), (), meaning, _cautions(result))

    def explain(self, result: MealResult, bundle: Bundle) -> Explanation:
        amounts, scales = _amounts(result.values), []
        for target, (amount, _) in amounts.items():
            span = (result[f"{target}_low"], result[f"{target}_high"])
            name = f"{target.capitalize()} in {TARGETS[target]}"
            caption = f"{name}: the estimate and its 90% interval."
            ticks = round_ticks(span[1])
            scales.append(Scale(caption, ticks[-1].value, ticks, result[target], amount, span))
        headline, spans = (" and ".join(each) for each in zip(*amounts.values(), strict=True))
        told = [
            f"90% interval {spans}",
            counts_in_words(result.values),
            rates_in_words(result.values),
        ]
        detail = " ".join(f"{each[0].upper()}{each[1:]}." for each in told if each)
        return Explanation(f"About {headline}", detail, scales, MEANING, _cautions(result))

    def part(self, result: MealResult) -> str:
        return episodes.in_words(result.values).capitalize() if result.episode else ""

    def measuring_form(self) -> Form:
        return self.form(None)

    def form(self, bundle: Bundle | None) -> Form:
        sensor = fields_of("meal", "column", "rate", "timezone")
        mass, *coding = fields_of("meal", "mass", "labels", "meal_gap")
        mass = replace(mass, per_case=True)
        if bundle and bundle.recipe.detector:
            return Form(
                "recordings", "CSV, EDF, WAV or MATLAB", limits.SIGNAL_BYTES, [*sensor, mass]
            )
        both = Form(
            "recordings and annotations",
            "Two files for each meal",
            limits.SIGNAL_BYTES,
            [*sensor, mass, *coding],
            second="annotations",
            second_noun="other file",
        )
        if bundle and SIGNAL.name in bundle.recipe:
            return both
        # The recording is not needed, but a folder of meals may well hold it.
        return replace(
            both,
            noun="annotations",
            formats="CSV, ELAN, BORIS, Audacity or Praat",
            fields=[mass, *coding] if bundle else both.fields,
            second_noun="annotations",
            alone_suffixes=ANNOTATION_SUFFIXES,
        )

    def pairs(self, names: Sequence[str], bundle: Bundle | None) -> list[tuple[str, str]]:
        """Two files with one stem. Where annotations do alone, one must be a recording for sure."""
        found = pairs.same_stems(names)
        if bundle and SIGNAL.name in bundle.recipe:
            return found
        return [p for p in found if sum(name.lower().endswith(SIGNAL_SUFFIXES) for name in p) == 1]

    def pictures(self, case: Case, units: Meal, values: Values | None) -> dict[str, bytes]:
        events = units.events
        kinds = {"bites": events.bites, "chewing bouts": events.bouts, "swallows": events.swallows}
        if not len(spans := np.concatenate(list(kinds.values()))):
            return {}
        first = spans.min()
        lanes = {f"{name} ({len(each)})": each - first for name, each in kinds.items() if len(each)}
        episode = f"-episode{units.known['episode']}" if "episode" in units.known else ""
        return {f"{case.stem}{episode}.png": timeline(lanes, 0, max(np.ptp(spans), 1))}


def _cautions(result: MealResult) -> list[str]:
    cautions = [f"{result.note.capitalize()}."] if result.note else []
    cautions += ["The meal’s events were corrected by hand."] * bool(result.corrected)
    if unknown := result.unknown_labels:
        cautions.append(f"Check the {left_out_in_words(unknown)}.")
    return cautions


def _amounts(values: Values) -> dict[str, tuple[str, str]]:
    """Each estimated target's amount and interval in words."""
    return {
        target: (
            f"{values[target]:,.0f} {unit}",
            f"{values[f'{target}_low']:,.0f} to {values[f'{target}_high']:,.0f} {unit}",
        )
        for target, unit in TARGETS.items()
        if values[target] is not None
    }


VIEW = MealView()
