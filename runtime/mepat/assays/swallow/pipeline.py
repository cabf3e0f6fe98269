"""The swallow test on the engine: one result for each recording, listing its swallows."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from mepat.assays.swallow.decision import Rule, drift, mean_ratio
from mepat.assays.swallow.units import (
    FINDING_STEPS,
    STEP_FEATURES,
    Recording,
    feature_rows,
    recording_of,
)
from mepat.assays.swallow.vocabulary import DISTANCE, DRIFT, LABEL, RATE, UNCERTAIN, VOCABULARY
from mepat.core.cases import Case
from mepat.core.pipeline import Columns, Pipeline, Record
from mepat.core.results import Values
from mepat.core.sources import InMemory
from mepat.readers import audio
from mepat_protocol.bundle import Bundle, Recipe
from mepat_protocol.errors import Refusal, WrongCall

LEAST_SECONDS = 1.0  # of sound, to say that a recording holds no swallow


class SwallowPipeline(Pipeline[Recording]):
    """One result for each recording. Its units are the swallows that are found in it."""

    name = "swallow"
    suffixes = frozenset(audio.SUFFIXES)
    vocabulary = VOCABULARY

    def feature_steps(self, recipe: Recipe) -> Mapping[str, str]:
        return {name: s.name for s in recipe.steps for name in STEP_FEATURES.get(s.name, ())}

    def inconsistencies(self, bundle: Bundle) -> Iterator[str]:
        names, needed = [step.name for step in bundle.recipe.steps], [s.name for s in FINDING_STEPS]
        if names not in [[*needed, features, DRIFT.name] for features in STEP_FEATURES]:
            yield (
                f"the steps must be {', '.join(needed)}, then {' or '.join(STEP_FEATURES)}, "
                f"then {DRIFT.name}."
            )
        if bundle.recipe.detector:
            yield "a swallow bundle has no detector."
        decision = bundle.classifier.decision
        lists = ("labels", "scores", "false_rates", "false_rate_bounds")
        if len({len(decision.parameters[name]) for name in lists}) > 1:
            yield f"'{LABEL.name}' needs as many {', '.join(lists[1:])} as labels."
        if UNCERTAIN in decision.texts("labels"):
            yield f"'{UNCERTAIN}' cannot be a label."
        rule = Rule.of(decision)
        for name in (*rule.scores, *([DISTANCE] if rule.most_distance else [])):
            if name not in bundle.classifier.outputs:
                yield f"no stage gives the score {name}."

    def read(self, case: Case, recipe: Recipe) -> Record:
        if case.get("rate") and not isinstance(case["clip"], InMemory):
            raise WrongCall("A sound file states its own sampling rate.", "Leave out {rate}.")
        return {"sound": audio.read_audio(case["clip"], RATE, case.get("rate"))}

    def units(self, record: Record, recipe: Recipe) -> Sequence[Recording]:
        sound = record["sound"]
        if sound.ndim != 1 or sound.dtype != np.float32:
            raise Refusal("the sound must be one row of float32 samples.", code="bad-record")
        return [recording_of(sound, recipe)]

    def features(self, units: Recording, recipe: Recipe) -> np.ndarray:
        if not (live := units.live_seconds()):
            remedy = "Check the microphone, and record again."
            raise Refusal("the signal is flat throughout.", remedy, code="flat", swallows=[])
        if live < LEAST_SECONDS and not units.swallows:
            cause = f"too short: it holds {live:g} s of sound, and no swallow."
            raise Refusal(cause, "Record again.", code="too-short", swallows=[])
        return feature_rows(units, recipe)

    def summarise(self, units: Recording, scores: Columns, bundle: Bundle) -> Values:
        decision = bundle.classifier.decision
        answers, labels = Rule.of(decision).apply(scores), (*decision.texts("labels"), UNCERTAIN)
        doubts = np.select(
            [answers.unlike, answers.close], ["unlike the calibration", "too close to call"], ""
        )
        swallows = [
            {**each.times(), "label": labels[index], "score": round(score, 3), "doubt": why or None}
            for each, index, score, why in zip(
                units.swallows, answers.index, answers.score.tolist(), doubts.tolist(), strict=True
            )
        ]
        drifting = drift(units.ratios()[~answers.unlike], bundle.recipe[DRIFT.name])
        found = [each["label"] for each in swallows]
        counts = {f"swallows_{label}": found.count(label) for label in labels}
        return {"swallows": swallows, "counts": counts, **_lengths(units), **drifting}

    def measure(self, case: Case) -> Sequence[tuple[Recording, Values]]:
        recipe = Recipe(FINDING_STEPS, ())
        [units] = self.units(self.read(case, recipe), recipe)
        swallows = [each.times() for each in units.swallows]
        ratio = mean_ratio(units.ratios())
        features = {"swallows": swallows, **_lengths(units), "high_to_low_ratio": ratio}
        return [(units, {"swallows": swallows, "features": features})]


def _lengths(units: Recording) -> Values:
    seconds = round(len(units.sound) / RATE, 3)
    return {"seconds": seconds, "flat_seconds": round(seconds - units.live_seconds(), 3)}


PIPELINE = SwallowPipeline()
