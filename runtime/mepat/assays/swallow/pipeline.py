"""The swallow test on the engine: one result for each recording, listing its swallows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from mepat.assays.swallow import timing
from mepat.assays.swallow.corrections import read_marks
from mepat.assays.swallow.decision import Rule, drift, mean_ratio
from mepat.assays.swallow.units import (
    FINDING_STEPS,
    STEP_FEATURES,
    Recording,
    feature_rows,
    recording_of,
)
from mepat.assays.swallow.vocabulary import (
    DRIFT,
    FIND,
    LABEL,
    POINTS,
    RATE,
    UNCERTAIN,
    UNLIKE,
    VOCABULARY,
)
from mepat.core.cases import Case
from mepat.core.pipeline import Columns, Pipeline, Record
from mepat.core.results import Values
from mepat.core.sources import InMemory
from mepat.readers import audio
from mepat_protocol.bundle import Bundle, Recipe
from mepat_protocol.errors import Refusal, WrongCall

LEAST_SECONDS = 1.0  # of sound, to say that a recording holds no swallow
RSST_SHORTFALL = 0.1  # seconds by which a recorder set to 30 s may stop early


class SwallowPipeline(Pipeline[Recording]):
    """One result for each recording. Its units are the swallows that are found in it."""

    name = "swallow"
    suffixes = frozenset(audio.SUFFIXES)
    vocabulary = VOCABULARY

    def feature_steps(self, recipe: Recipe) -> Mapping[str, str]:
        steps = {name: s.name for s in recipe.steps for name in STEP_FEATURES.get(s.name, ())}
        if any(s.name == FIND.name and s.version > 1 for s in recipe.steps):
            steps[POINTS] = FIND.name
        return steps

    def inconsistencies(self, bundle: Bundle) -> Iterator[str]:
        names, needed = [step.name for step in bundle.recipe.steps], [s.name for s in FINDING_STEPS]
        choices = [[name] for name in STEP_FEATURES]
        if any(step.version > 1 for step in bundle.recipe.steps):
            choices.append([*STEP_FEATURES])
        if names not in [[*needed, *features, DRIFT.name] for features in choices]:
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
        for name in Rule.of(decision).needs:
            if name not in bundle.classifier.outputs:
                yield f"no stage gives the score {name}."

    def read(self, case: Case, recipe: Recipe) -> Record:
        if case.get("rate") and not isinstance(case["clip"], InMemory):
            raise WrongCall("A sound file states its own sampling rate.", "Leave out {rate}.")
        record = {"sound": audio.read_audio(case["clip"], RATE, case.get("rate"))}
        if case.get("annotations") is not None:
            coded, stated = read_marks(case)
            record |= {"marks": coded.swallows, "unknown_labels": np.array(coded.unknown, str)}
            record["stated"] = np.array(stated, str)
        if case.get("rsst_start") is not None:
            record["rsst_start"] = np.array(case["rsst_start"], float)
        return record

    def units(self, record: Record, recipe: Recipe) -> Sequence[Recording]:
        sound = record["sound"]
        if sound.ndim != 1 or sound.dtype != np.float32:
            raise Refusal("the sound must be one row of float32 samples.", code="bad-record")
        units = recording_of(sound, recipe, record.get("marks"))
        unknown = [str(each) for each in record.get("unknown_labels", ())]
        start = float(record["rsst_start"]) if "rsst_start" in record else None
        stated = [str(each) for each in record.get("stated", ())]
        return [replace(units, unknown_labels=unknown, stated=stated, rsst_start=start)]

    def features(self, units: Recording, recipe: Recipe) -> np.ndarray:
        if not (live := units.live_seconds()):
            remedy = "Check the microphone, and record again."
            raise Refusal("the signal is flat throughout.", remedy, code="flat")
        if live < LEAST_SECONDS and not units.swallows:
            cause = f"too short: it holds {live:g} s of sound, and no swallow."
            raise Refusal(cause, "Record again.", code="too-short")
        return feature_rows(units, recipe)

    def summarise(self, units: Recording, scores: Columns, bundle: Bundle) -> Values:
        decision = bundle.classifier.decision
        rule, labels = Rule.of(decision), (*decision.texts("labels"), UNCERTAIN)
        sure = np.array([each.sure for each in units.swallows], bool)
        kept = rule.keeps(scores, sure) | units.corrected  # a person's word stands
        others = [each.times() for each in compress(units.swallows, ~kept)]
        units = replace(units, swallows=[*compress(units.swallows, kept)])
        answers = rule.apply({name: column[kept] for name, column in scores.items()})
        for each in units.unknown_labels:
            if each.casefold() in map(str.casefold, labels):
                raise Refusal(
                    f"the annotations say '{each}', but that is for the bundle to say.",
                    "Label each one 'swallow', or map that label to swallow with {labels}. "
                    "To overrule the bundle, write 'swallow: ' before the label.",
                    code="unknown-label",
                )
        doubts = np.select([answers.unlike, answers.close], [UNLIKE, "too close to call"], "")
        swallows = [
            {**each, "label": labels[index], "score": round(score, 3), "doubt": why or None}
            for each, index, score, why in zip(
                _timed(units), answers.index, answers.score.tolist(), doubts.tolist(), strict=True
            )
        ]
        for swallow, stated in zip(swallows, units.stated, strict=False):
            if stated:
                swallow |= {"label": _known(stated, labels), "score": None, "doubt": None}
        drifting = drift(units.ratios()[~answers.unlike], bundle.recipe[DRIFT.name])
        found = [each["label"] for each in swallows]
        counts = {f"swallows_{label}": found.count(label) for label in labels}
        return {
            "swallows": swallows,
            "counts": counts,
            **({"other_sounds": others} if others else {}),
            **_totals(units),
            **drifting,
            **_marked(units),
        }

    def measure(self, case: Case) -> Sequence[tuple[Recording, Values]]:
        recipe = Recipe(FINDING_STEPS, ())
        [units] = self.units(self.read(case, recipe), recipe)
        units = replace(units, swallows=[each for each in units.swallows if each.sure])
        swallows = _timed(units)
        ratio = mean_ratio(units.ratios())
        features = {"swallows": swallows, **_totals(units), "high_to_low_ratio": ratio}
        return [(units, {"swallows": swallows, "features": features, **_marked(units)})]


def _known(stated: str, labels: Sequence[str]) -> str:
    """The bundle's spelling of a label that a person stated."""
    for label in (each for each in labels if each.casefold() == stated.casefold()):
        return label
    cause = f"the annotations say '{stated}', which is no label of this bundle."
    raise Refusal(cause, f"Write one of: {', '.join(labels)}.", code="unknown-label")


def _timed(units: Recording) -> list[Values]:
    times = [each.times() for each in units.swallows]
    gaps = timing.intervals(np.array([each["start"] for each in times]))
    return [{**each, "interval": gap} for each, gap in zip(times, gaps, strict=True)]


def _totals(units: Recording) -> Values:
    seconds, live = round(len(units.sound) / RATE, 3), units.live_seconds()
    spans = np.reshape([each.whole for each in units.swallows], (-1, 2)) / RATE
    totals = {"seconds": seconds, "flat_seconds": round(seconds - live, 3)}
    totals |= timing.pace(spans[:, 0], live)
    if (start := units.rsst_start) is not None:
        count = timing.rsst_count(spans.mean(axis=1), start)
        _check_rsst(units, start, count)
        totals |= {"rsst_start": start, "rsst_count": count}
    return totals


def _check_rsst(units: Recording, start: float, count: int) -> None:
    """A low count must not come from time in which nothing was recorded."""
    seconds, end = len(units.sound) / RATE, start + timing.RSST_SECONDS
    if end > seconds + RSST_SHORTFALL:
        fits = seconds + RSST_SHORTFALL >= timing.RSST_SECONDS
        raise Refusal(
            f"the 30 s from {start:g} s pass the end of the recording, at {seconds:.1f} s.",
            "Choose an earlier {rsst_start}, or record for longer."
            if fits
            else "Record for at least 30 s, or leave out {rsst_start}.",
            code="outside-recording",
        )
    window = replace(units, sound=units.sound[round(start * RATE) : round(end * RATE)])
    flat = len(window.sound) / RATE - window.live_seconds()
    if count < timing.RSST_LEAST and flat >= LEAST_SECONDS and not units.corrected:
        raise Refusal(
            f"the signal is flat for {flat:.0f} of the 30 s, so swallows may be missing.",
            "Check the microphone and record again, or mark the swallows and give {annotations}.",
            code="no-data",
        )


def _marked(units: Recording) -> Values:
    unknown = {"unknown_labels": units.unknown_labels} if units.unknown_labels else {}
    return {"corrected": units.corrected, **unknown}


PIPELINE = SwallowPipeline()
