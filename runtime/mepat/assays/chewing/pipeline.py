"""The chewing test as the engine sees it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from mepat.assays.chewing import episodes, epochs, rhythm
from mepat.assays.chewing.corrections import (
    annotations_of,
    corrections_in,
    corrections_record,
    uncorrected,
)
from mepat.assays.chewing.recording import Recording, record_of
from mepat.assays.chewing.vocabulary import (
    CHEWS,
    EPISODES,
    RESAMPLE,
    SELF_TEST_SECONDS,
    USABLE,
    VOCABULARY,
)
from mepat.core.cases import Case
from mepat.core.pipeline import Columns, Pipeline, Record
from mepat.core.results import Values
from mepat.readers import signals
from mepat_protocol.bundle import Bundle, Recipe, SelfTest
from mepat_protocol.errors import Refusal

COUNTING = Recipe((USABLE(shortest=5), RESAMPLE(), CHEWS(), EPISODES()), ())  # needs no bundle
# By decision: the steps that find its units and their features, and the scores that it reads.
METHODS = {
    "chewing.bouts": (["chewing.activity", "chewing.rhythm"], {"edges", "character"}),
    "chewing.margin": (["chewing.epochs"], {"margin"}),
}
TOTALS = (
    *("chews", "chewing_seconds", "chewing_rate", "pauses", "pause_seconds"),
    *("recorded_seconds", "no_data_seconds"),
)


class ChewingPipeline(Pipeline[Recording]):
    """One result for each recording. Its units are frames or, by the paper, epochs."""

    name = "chewing"
    suffixes = frozenset(signals.SUFFIXES)
    vocabulary = VOCABULARY

    def feature_steps(self, recipe: Recipe) -> Mapping[str, str]:
        if "chewing.epochs" in recipe:
            return dict.fromkeys(
                epochs.feature_names(recipe["chewing.epochs"].integer("lag")), "chewing.epochs"
            )
        return dict.fromkeys(rhythm.NAMES, "chewing.rhythm")

    def inconsistencies(self, bundle: Bundle) -> Iterator[str]:
        recipe, decision = bundle.recipe, bundle.classifier.decision.name
        own, scores = METHODS[decision]
        needed = [USABLE.name, RESAMPLE.name, *own, CHEWS.name, EPISODES.name]
        if [step.name for step in recipe.steps] != needed:
            yield f"the decision '{decision}' takes the steps {', '.join(needed)}, in this order."
        elif "chewing.epochs" in recipe:
            shortest = recipe[USABLE.name].number("shortest")
            if shortest < recipe["chewing.epochs"].number("seconds"):
                yield "the shortest usable stretch must hold a whole epoch."
        if sum(map(_seconds, bundle.self_tests)) > SELF_TEST_SECONDS:
            yield f"the self-tests' signals last over {SELF_TEST_SECONDS} s together."
        for name in sorted(scores - set(bundle.classifier.outputs)):
            yield f"no stage gives the score '{name}', which the decision '{decision}' reads."
        if recipe.detector:
            yield "a chewing bundle embeds no detector."

    def read(self, case: Case, recipe: Recipe) -> Record:
        reading = {name: case.get(name) for name in ("column", "rate", "timezone")}
        corrections = corrections_record(case)
        return record_of(signals.read_signal(case["recording"], **reading)) | corrections

    def units(self, record: Record, recipe: Recipe) -> Sequence[Recording]:
        return [replace(Recording.of(record, recipe), corrections=corrections_in(record))]

    def features(self, units: Recording, recipe: Recipe) -> np.ndarray:
        return units.features()

    def summarise(self, units: Recording, scores: Columns, bundle: Bundle) -> Values:
        if coded := units.corrections:
            values = episodes.summary(units, units.aligned(coded), coded.chews)
            return values | {"corrected": True, "unknown_labels": coded.unknown}
        bouts = units.bouts(scores, bundle.classifier.decision)
        return episodes.summary(units, bouts) | {"corrected": False}

    def measure(self, case: Case) -> Sequence[tuple[Recording, Values]]:
        coded = annotations_of(case)
        if not len(coded.bouts):
            cause = f"{case['annotations']}: it holds no chewing bout."
            raise Refusal(cause, "Label them 'chewing'.", code="missing-events")
        recording = Recording.of(self.read(uncorrected(case), COUNTING), COUNTING)
        values = episodes.summary(recording, recording.aligned(coded))
        if not values["chewing_seconds"]:
            cause = "the recording has no data in any of the bouts."
            raise Refusal(cause, "Check the sensor.", code="no-data")
        features = {name: values.pop(name) for name in TOTALS}
        features["annotated_chews"] = coded.chews.sum()
        return [(recording, {"features": features, **values, "unknown_labels": coded.unknown})]


def _seconds(test: SelfTest) -> float:
    """How long a self-test's signal lasts. One with no proper record fails when it is run."""
    signal, rate = test.arrays.get("signal"), test.arrays.get("rate")
    if signal is None or rate is None:
        return 0
    kind = np.dtype(rate.type).newbyteorder("<")
    rates = np.frombuffer(rate.data, kind, len(rate.data) // kind.itemsize)
    return math.prod(signal.shape) / float(rates[0]) if len(rates) and rates[0] >= 1 else 0


PIPELINE = ChewingPipeline()
