"""The chewing test as the engine sees it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from mepat.assays.chewing import episodes, epochs, rhythm
from mepat.assays.chewing.baseline import without_baseline
from mepat.assays.chewing.bouts import check_clear, covered
from mepat.assays.chewing.channels import needed_columns, read_channels
from mepat.assays.chewing.corrections import (
    annotations_of,
    corrections_in,
    corrections_record,
    uncorrected,
)
from mepat.assays.chewing.domain import SENSOR_FEATURES, check_sensor, sensor_examples
from mepat.assays.chewing.dropouts import without_dropouts
from mepat.assays.chewing.noise import check_moving
from mepat.assays.chewing.preparing import usable_channels
from mepat.assays.chewing.recording import Recording, record_of
from mepat.assays.chewing.vocabulary import (
    BASELINE,
    CHANNELS,
    CHEWS,
    DROPOUTS,
    EPISODES,
    PREPARING,
    RESAMPLE,
    SELF_TEST_SECONDS,
    USABLE,
    VOCABULARY,
    WAVEFORM,
)
from mepat.assays.chewing.waveform import kind_of
from mepat.core.cases import Case
from mepat.core.pipeline import Columns, Example, Pipeline, Record
from mepat.core.results import Values
from mepat.readers import signals
from mepat_protocol.bundle import Bundle, Recipe, SelfTest, Step
from mepat_protocol.errors import Refusal

COUNTING = Recipe((DROPOUTS(), USABLE(shortest=5), RESAMPLE(), CHEWS(), EPISODES()), ())
# For a sensor that sways more than it chews, and so also moves much just under the chews' rate.
SWAY, SWAYING_COUNTER = BASELINE(cutoff=0.45, reach=5), CHEWS(band=(0.06, 0.35), octave_cost=0.06)
# By decision: the steps that find its units and their features, and the scores that it reads.
METHODS = {
    "chewing.bouts": (["chewing.activity", "chewing.rhythm"], {"edges", "character"}),
    "chewing.margin": (["chewing.epochs"], {"margin"}),
}
TOTALS = (
    *("chews", "chewing_seconds", "chewing_rate", "pauses", "pause_seconds"),
    *("recorded_seconds", "no_data_seconds"),
)


def for_sensor(recipe: Recipe, *sensor_steps: Step) -> Recipe:
    """`recipe` with these steps, each in its place. A new one must be of PREPARING."""
    order = [each.name for each in PREPARING]
    steps = {step.name: step for step in (*recipe.steps, *sensor_steps)}
    first = [steps.pop(name) for name in order if name in steps]
    return replace(recipe, steps=(*first, *steps.values()))


def waveform_kind(record: Record) -> str:
    """The `kind` of chewing.waveform that suits a record. Refuses one with no data."""
    rate = int(record["rate"].item())
    mended, causes, _ = usable_channels(np.atleast_2d(record["signal"]), rate, COUNTING)
    return kind_of(np.where(causes, np.nan, mended), rate)


def recording_to_count(record: Record) -> Recording:
    """A record of any sensor, made ready to have its chews counted with no bundle."""
    names = map(str, range(len(np.atleast_2d(record["signal"]))))
    own = WAVEFORM(kind=waveform_kind(record), contrast=0), CHANNELS(columns=names)
    plain = Recording.of(record, for_sensor(COUNTING, *own))
    if np.nanvar(plain.values) <= 2 * np.nanvar(without_baseline(plain.values, plain.rate, SWAY)):
        return plain
    return Recording.of(record, for_sensor(COUNTING, *own, SWAY, SWAYING_COUNTER))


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
        first = "chewing.rhythm" in recipe and recipe["chewing.rhythm"].version == 1
        return dict.fromkeys(rhythm.FIRST_NAMES if first else rhythm.NAMES, "chewing.rhythm")

    def inconsistencies(self, bundle: Bundle) -> Iterator[str]:
        recipe, decision = bundle.recipe, bundle.classifier.decision.name
        own, scores = METHODS[decision]
        first = [
            each.name for each in PREPARING if each.name in recipe or each in (USABLE, RESAMPLE)
        ]
        needed = [*first, *own, CHEWS.name, EPISODES.name]
        if [step.name for step in recipe.steps] != needed:
            yield f"the decision '{decision}' takes the steps {', '.join(needed)}, in this order."
        elif "chewing.epochs" in recipe:
            shortest = recipe[USABLE.name].number("shortest")
            if shortest < recipe["chewing.epochs"].number("seconds"):
                yield "the shortest usable stretch must hold a whole epoch."
        elif recipe["chewing.rhythm"].version > 1 and BASELINE.name not in recipe:
            yield f"version 2 of 'chewing.rhythm' takes the step '{BASELINE.name}'."
        if sum(map(_seconds, bundle.self_tests)) > SELF_TEST_SECONDS:
            yield f"the self-tests' signals last over {SELF_TEST_SECONDS} s together."
        for name in sorted(scores - set(bundle.classifier.outputs)):
            yield f"no stage gives the score '{name}', which the decision '{decision}' reads."
        if bundle.classifier.domain and not set(SENSOR_FEATURES) <= set(recipe.features):
            yield f"the domain step reads the features {', '.join(SENSOR_FEATURES)}."
        if recipe.detector:
            yield "a chewing bundle embeds no detector."

    def read(self, case: Case, recipe: Recipe) -> Record:
        corrections, bridged = corrections_record(case), []

        def mend(values: np.ndarray, rate: int) -> np.ndarray:
            values, count = without_dropouts(values, rate, recipe[DROPOUTS.name])
            bridged.append(count)
            return values

        channels = read_channels(
            case, needed_columns(recipe), mend if DROPOUTS.name in recipe else None
        )
        names = np.array([each.column for each in channels])
        return (
            record_of(*channels)
            | {"columns": names, "bridged": np.array(sum(bridged))}
            | corrections
        )

    def units(self, record: Record, recipe: Recipe) -> Sequence[Recording]:
        return [replace(Recording.of(record, recipe), corrections=corrections_in(record))]

    def features(self, units: Recording, recipe: Recipe) -> np.ndarray:
        if units.corrections:  # no model is asked, so no domain applies
            return np.empty((0, len(recipe.features)))
        return units.features()

    def admit(self, features: Columns, domain: Step) -> None:
        check_sensor(features, domain)

    def domain_examples(self, domain: Step) -> Iterator[Example]:
        return sensor_examples(domain)

    def summarise(self, units: Recording, scores: Columns, bundle: Bundle) -> Values:
        if coded := units.corrections:
            bouts = units.aligned(coded)
            check_moving(units.values, units.rate, bouts[np.isnan(coded.chews)])
            values = episodes.summary(units, bouts, coded.chews)
            return values | {"corrected": True, "unknown_labels": coded.unknown}
        bouts, unclear = units.bouts_and_unclear(scores, bundle.classifier.decision)
        recorded = units.seconds - np.diff(units.holes).sum()
        check_clear(bouts, unclear, recorded, bundle.classifier.decision)
        return episodes.summary(units.without(unclear), bouts) | {"corrected": False}

    def measure(self, case: Case) -> Sequence[tuple[Recording, Values]]:
        coded = annotations_of(case)
        if not len(coded.bouts):
            cause = f"{case['annotations']}: it holds no chewing bout."
            raise Refusal(cause, "Label them 'chewing'.", code="missing-events")
        recording = recording_to_count(self.read(uncorrected(case), COUNTING))
        bouts = recording.aligned(coded)
        check_moving(recording.values, recording.rate, bouts)
        # A brief stretch does hold data, and with no bout in it nothing is left to judge there.
        holes = zip(recording.no_data, covered(bouts, recording.holes), strict=True)
        no_data = [hole for hole, chewing in holes if chewing or hole["cause"] != "brief"]
        recording = replace(recording, no_data=no_data)
        values = episodes.summary(recording, bouts)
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
