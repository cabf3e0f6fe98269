"""The chewing test as the engine sees it."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from mepat.assays.chewing import episodes, epochs, rhythm
from mepat.assays.chewing.recording import Recording, record_of
from mepat.assays.chewing.vocabulary import (
    CHEWS,
    EPISODES,
    RESAMPLE,
    SELF_TEST_SECONDS,
    USABLE,
    VOCABULARY,
)
from mepat.core.cases import ALWAYS, Case, Column
from mepat.core.pipeline import Pipeline, Values
from mepat.core.results import Result
from mepat.readers import signals
from mepat.readers.annotations import Annotations, left_out_in_words, read_annotations
from mepat_protocol.bundle import Bundle, Recipe, SelfTest
from mepat_protocol.errors import Refusal

Arrays = Mapping[str, np.ndarray]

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


def annotations_of(case: Case) -> Annotations:
    """A label with no text, as Audacity makes them, is a bout unless the study says otherwise."""
    labels = {"": "chew", **case.get("labels", {})}
    return read_annotations(case["annotations"], labels, case["recording"], case.get("subject"))


class ChewingPipeline(Pipeline[Recording]):
    name = "chewing"
    columns = (
        Column("recording", "file", ALWAYS, unique=True),
        Column("annotations", "file", ("measure", "calibrate"), unique=True),
        Column("column", "text"),
        Column("rate", "number", low=0.001, high=1e6),
        Column("timezone", "text"),
    )
    options = ("labels",)
    suffixes = frozenset(signals.SUFFIXES)
    vocabulary = VOCABULARY
    result_keys = (*TOTALS, "started", "bouts", "episodes", "no_data", "days")
    side_file_kinds = ("pictures", "labels")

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

    def read(self, case: Case, recipe: Recipe) -> Arrays:
        reading = {name: case.get(name) for name in ("column", "rate", "timezone")}
        return record_of(signals.read_signal(case["recording"], **reading))

    def units(self, record: Arrays, recipe: Recipe) -> Sequence[Recording]:
        return [Recording.of(record, recipe)]

    def features(self, units: Recording, recipe: Recipe) -> np.ndarray:
        return units.features()

    def summarise(self, units: Recording, scores: Arrays, bundle: Bundle) -> Values:
        return episodes.summary(units, units.bouts(scores, bundle.classifier.decision))

    def measure(self, case: Case) -> Sequence[tuple[Recording, Values]]:
        coded = annotations_of(case)
        if not len(coded.bouts):
            raise Refusal(f"{case['annotations']}: it holds no chewing bout. Label them 'chewing'.")
        recording = Recording.of(self.read(case, COUNTING), COUNTING)
        values = episodes.summary(recording, recording.aligned(coded))
        if not values["chewing_seconds"]:
            raise Refusal("the recording has no data in any of the bouts. Check the sensor.")
        features = {name: values.pop(name) for name in TOTALS} | {
            "annotated_chews": coded.chews.sum()
        }
        return [(recording, {"features": features, **values, "unknown_labels": coded.unknown})]

    def describe(self, values: Values) -> str:
        values = values | (values.get("features") or {})
        line = "no chewing found"
        if values["bouts"]:
            line = (
                f"{_counted(values['chews'], 'chew')} in {_counted(len(values['bouts']), 'bout')} "
                f"and {_counted(len(values['episodes']), 'episode')}; "
                f"{_duration(values['chewing_seconds'])} of chewing at "
                f"{values['chewing_rate']:.2f} a second"
            )
        line += f", in {_duration(values['recorded_seconds'])} recorded"
        if values["no_data"]:
            causes = ", ".join(dict.fromkeys(each["cause"] for each in values["no_data"]))
            line += f"; no data for {_duration(values['no_data_seconds'])} ({causes})"
        return line + left_out_in_words(values.get("unknown_labels", ()))

    def side_files(
        self, kind: str, case: Case, found: Sequence[tuple[Recording, Values | None]]
    ) -> Mapping[str, bytes]:
        [(recording, values)] = found
        if values is None:
            return {}
        values = values | values.get("features", {})
        if kind == "labels":
            from mepat.clinic.views.chewing.labels import label_files

            return label_files(case.stem, recording, values)
        from mepat.clinic.views.chewing.plot import recording_picture

        return {f"{case.stem}.png": recording_picture(recording, values, case["recording"].name)}

    def by_day(self, results: Sequence[Result], bundle: Bundle) -> list[Values]:
        from mepat.clinic.views.chewing.days import by_day

        return by_day(results)


def _seconds(test: SelfTest) -> float:
    """How long a self-test's signal lasts. One with no proper record fails when it is run."""
    signal, rate = test.arrays.get("signal"), test.arrays.get("rate")
    if signal is None or rate is None:
        return 0
    kind = np.dtype(rate.type).newbyteorder("<")
    rates = np.frombuffer(rate.data, kind, len(rate.data) // kind.itemsize)
    return math.prod(signal.shape) / float(rates[0]) if len(rates) and rates[0] >= 1 else 0


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.1f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"


PIPELINE = ChewingPipeline()
