"""The default method: after the activity test, a model of edges and a model of character.

Each fit on a study goes on from models of generated frames alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mepat.assays.chewing import rhythm
from mepat.assays.chewing.vocabulary import BOUTS, CHEWS, SENSOR, WAVEFORM
from mepat.assays.chewing.waveform import ENVELOPE
from mepat.core.models import by_name, score
from mepat_calibrations.chewing import examples, scoring
from mepat_calibrations.chewing.character import Perceptrons
from mepat_calibrations.chewing.dataset import Labelled, Model
from mepat_calibrations.chewing.edges import Curves
from mepat_calibrations.chewing.examples import Rows, sampled, stacked
from mepat_calibrations.validation.dataset import Dataset
from mepat_protocol.bundle import Classifier, Recipe, Step

MOST_ROWS, MOST_TUNING = 20_000, 12  # frames of the study for a model; recordings for a setting
GENERATED_PEOPLE, AT_LENGTH = 100, 40
STEPS, LEARNING_RATE = 200, 0.002  # of the perceptrons, on a study
STUDY_SHARE = 0.3  # of the frames in each of those steps
REJECTED = 0.15  # an edge score under which a frame's character hardly matters
CLUTTER_MARGIN = 0.8  # log₁₀ of power: 6 times the most that anyone in the study has
ENVELOPE_CHARACTER = (0.2, 0.65)
THRESHOLDS = (0.5, 0.6)
AS_GOOD = 0.002  # of thresholds this near the best, the lowest loses fewest uneven chews
LONGEST_REACH = 0.4


@dataclass(frozen=True)
class Start:
    """Generated frames for each model, and the models of those alone."""

    edge_rows: Rows
    character_rows: Rows
    edges: Curves
    character: Perceptrons


def generated_start() -> Start:
    """What every calibration starts from. Nothing of a study enters, and no seed changes it."""
    rng = np.random.default_rng([0, 1])  # not the stream of a demo's study
    edge_rows, character_rows = examples.generated(rng, GENERATED_PEOPLE, AT_LENGTH)
    edges = Curves.flat(edge_rows[0]).fitted(*edge_rows)
    features, character = not_rejected(character_rows, edges)[0], Perceptrons.pretrained()
    # With its own answers as their targets, these frames keep it from forgetting the rest.
    answers = score([character.stage()], by_name(rhythm.NAMES, features))["character"]
    return Start(edge_rows, (features, answers), edges, character)


def fit(study: Dataset, start: Start, seed: int) -> Model:
    """Both stages, the threshold and the counter's reach, from the study's recordings."""
    recordings, rng = study.details["recording"], np.random.default_rng(seed)
    eating = [each for each in recordings if len(each.bouts)]
    own = sampled([examples.edge_rows(each) for each in eating], MOST_ROWS, rng)
    edges = start.edges.fitted(*stacked([own, start.edge_rows]))
    sources = [(*start.character_rows, 1 - STUDY_SHARE)]
    for group in (eating, [each for each in recordings if not len(each.bouts)]):
        if group:  # hours with no eating would otherwise drown the meals
            own = sampled([examples.character_rows(each) for each in group], MOST_ROWS, rng)
            sources.append((*not_rejected(own, edges), STUDY_SHARE))
    stages = (edges.stage(), start.character.trained(sources, STEPS, LEARNING_RATE, rng).stage())
    tuning = [eating[index] for index in rng.permutation(len(eating))[:MOST_TUNING]]
    model = tuned(Classifier(stages, _decision(eating[0].recording.recipe)), tuning, THRESHOLDS)
    return replace(model, classifier=replace(model.classifier, domain=_domain(eating)))


def _decision(recipe: Recipe) -> Step:
    """An envelope blunts the stroke of a chew, and feels less of a step: it need not be as sure."""
    is_envelope = WAVEFORM.name in recipe and recipe[WAVEFORM.name].text("kind") == ENVELOPE
    return BOUTS(character=ENVELOPE_CHARACTER) if is_envelope else BOUTS()


def _domain(recordings: Sequence[Labelled]) -> Step:
    """The limit of clutter, from each recording's median while chewing."""
    clutter = [each.columns(["clutter"])[each.targets] for each in recordings]
    most = max((np.median(each) for each in clutter if len(each)), default=0)
    return SENSOR(clutter=round(float(most) + CLUTTER_MARGIN, 1))


def not_rejected(rows: Rows, edges: Curves) -> Rows:
    """The rows that the first model does not reject outright; the second decides only these."""
    kept = score([edges.stage()], by_name(rhythm.NAMES, rows[0]))["edges"] > REJECTED
    return rows[0][kept], rows[1][kept]


def tuned(
    classifier: Classifier, recordings: Sequence[Labelled], thresholds: Sequence[float]
) -> Model:
    """The threshold of the best balanced accuracy, then the reach at which counts have no bias."""
    scored = [(each.recording, each.scores(classifier)) for each in recordings]
    character = classifier.decision.numbers("character")
    decisions = [BOUTS(threshold=each, character=character) for each in thresholds]
    bouts = [[own.bouts(scores, each) for own, scores in scored] for each in decisions]

    def accuracy(found: list[np.ndarray]) -> float:
        counts = [
            scoring.epoch_counts(each, own, scoring.FINE, offset)
            for each, own in zip(recordings, found, strict=True)
            for offset in range(scoring.FINE)
        ]
        return float(np.nanmean(scoring.recalls(np.sum(counts, 0))))

    accuracies = np.array([accuracy(each) for each in bouts])
    best = int(np.argmax(accuracies >= accuracies.max() - AS_GOOD))
    found, classifier = bouts[best], replace(classifier, decision=decisions[best])
    true = np.array([_reference_count(each) for each in recordings])

    def bias(reach: float) -> float:
        pairs = zip(recordings, found, strict=True)
        counts = [scoring.count_chews(each, own, CHEWS(reach=reach)) for each, own in pairs]
        return float(np.median(counts / true)) - 1

    reach = round(float(np.interp(0, [bias(0), bias(LONGEST_REACH)], [0, LONGEST_REACH])), 2)
    return Model(classifier, CHEWS(reach=reach))


def _reference_count(each: Labelled) -> float:
    """The coded chews; where nobody counted, the counter's in the coded bouts."""
    if np.isfinite(each.true_chews):
        return max(each.true_chews, 1)
    return max(scoring.count_chews(each, each.bouts, CHEWS(reach=0)), 1)
