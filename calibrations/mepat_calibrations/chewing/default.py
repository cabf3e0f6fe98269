"""The default method: after the activity test, a model of edges and a model of character.

A study seldom holds hours of talking, walking or an idle sensor, or anyone who chews slowly.
Generated examples of these join every training set; they are never scored.
"""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from mepat.assays.chewing import rhythm
from mepat.assays.chewing.bouts import covered
from mepat.assays.chewing.recording import Recording, record_of
from mepat.assays.chewing.vocabulary import (
    ACTIVITY,
    BOUTS,
    CHEWS,
    EPISODES,
    RESAMPLE,
    RHYTHM,
    USABLE,
)
from mepat.core.models import by_name, score
from mepat.readers.signals import Signal
from mepat_calibrations.chewing import scoring, simulate, synthesis
from mepat_calibrations.chewing.dataset import Labelled, Model
from mepat_calibrations.chewing.synthesis import Chewer
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.scaling import Scaling
from mepat_protocol.bundle import Classifier, Recipe, Stage
from mepat_protocol.errors import Refusal

RECIPE = Recipe((USABLE(), RESAMPLE(), ACTIVITY(), RHYTHM(), CHEWS(), EPISODES()), rhythm.NAMES)

PIECES, EDGE_C = 5, 0.1  # of each feature's curve, and the inverse of their penalty
# Over these ranges of a feature, all curves tilt: slow or uneven chewing has other signs.
GATES = {"period_around": (-0.3, 0.2), "rhythm_around": (0.2, 0.7)}
GATES |= {"rhythm_short": (0.3, 0.8), "level": (-0.8, 0.0)}
TILT = 2.0
HIDDEN, NETWORKS, ITERATIONS, DECAY = 20, 2, 150, 4.0
MOST_ROWS, MOST_TUNING = 20_000, 12  # frames of the study for a model; recordings for a setting
GENERATED_PEOPLE = 300
SLOW_EDGES, ORDINARY_EDGES, GENERATED_CHARACTER = 5000, 1500, 36_000  # generated frames
CLEAR = 3.0  # seconds from any coded bout at which a frame is surely not chewing
EVEN_RHYTHM = 0.7  # an autocorrelation that noise and talking do not reach
REJECTED = 0.15  # an edge score under which a frame's character hardly matters
THRESHOLDS = (0.5, 0.55, 0.6, 0.65, 0.7)
AS_GOOD = 0.002  # of thresholds this near the best, the lowest loses fewest uneven chews
LONGEST_REACH = 0.4

Rows = tuple[np.ndarray, np.ndarray]  # features, and whether each row is chewing


@dataclass(frozen=True)
class Examples:
    """Generated frames for each of the two models."""

    edges: Rows
    character: Rows


def generated_examples(seed: int) -> Examples:
    """Frames of generated meals, talking, walking and idle sensors. Nothing of a study enters."""
    rng = np.random.default_rng([seed, 1])  # not the stream of a demo's study
    slow: list[Labelled] = []
    ordinary: list[Labelled] = []
    others = []
    for index in range(GENERATED_PEOPLE):
        is_slow = index % 2 == 0
        chewer = _varied(synthesis.draw_chewer(rng, slow=is_slow), rng.random() < 0.5, rng)
        plan = [(rng.choice(["rest", "talking"]), 30), ("meal", 80)]
        (slow if is_slow else ordinary).append(_labelled(simulate.visit(rng, chewer, plan)))
        before, after = (("walking", int(rng.integers(15, 50))) for _ in range(2))
        activities = rng.permutation(["talking", "walking", "rest", "talking"])
        plans = [[(each, int(rng.integers(15, 60))) for each in activities]]
        if index % 3 == 0:
            plan = [("rest", 20), ("meal", 120), ("rest", 20)]
            ordinary.append(_labelled(simulate.visit(rng, _steady(chewer, rng), plan)))
        else:
            plans.append([before, ("meal", 50), after] if index % 3 == 1 else [("gum", 40)])
        others += [_labelled(simulate.visit(rng, chewer, plan)) for plan in plans]
        for _ in range(2):
            with suppress(Refusal):  # too coarse a sensor is flat
                others.append(_labelled(simulate.idle(rng, 120)))
    edges = [
        _sampled([_edge_rows(each) for each in meals], most, rng)
        for meals, most in ((slow, SLOW_EDGES), (ordinary, ORDINARY_EDGES))
    ]
    character = [_character_rows(each, CLEAR / 3) for each in slow + ordinary + others]
    return Examples(_stacked(edges), _sampled(character, 2 * GENERATED_CHARACTER, rng))


def _varied(chewer: Chewer, smoother: bool, rng: np.random.Generator) -> Chewer:
    """Somewhat past the generator's own range, so that its ends are safe."""
    damping = rng.uniform(0.2, 1) ** np.arange(4) ** 0.5 if smoother else 1
    return Chewer(
        chewer.frequency * rng.uniform(0.8, 1.15),
        chewer.irregularity * rng.uniform(0.8, 1.3),
        chewer.harmonics * damping,
    )


def _steady(chewer: Chewer, rng: np.random.Generator) -> Chewer:
    """As even as walking, like chewing to a metronome: only its pauses tell it apart."""
    harmonics = chewer.harmonics * rng.random() ** np.arange(0, 8, 2)
    return Chewer(chewer.frequency, rng.uniform(0, 0.05), harmonics, rng.uniform(0, 0.7) ** 2)


def _labelled(visit: simulate.Visit) -> Labelled:
    recording = Recording.of(record_of(Signal(visit.values, synthesis.RATE)), RECIPE)
    return Labelled(recording, recording.features(), visit.bouts, visit.chews)


def _edge_rows(each: Labelled) -> Rows:
    """Every frame but those of another even rhythm, which are for the second model to reject."""
    kept = _clearly_labelled(each, CLEAR) <= each.targets
    kept |= each.columns(["rhythm_mid"])[:, 0] < EVEN_RHYTHM
    return each.columns(rhythm.EDGES)[kept], each.targets[kept]


def _clearly_labelled(each: Labelled, clear: float) -> np.ndarray:
    """Which frames are in bouts, or `clear` seconds from them."""
    return each.targets | (covered(each.bouts, each.spans + np.array([-clear, clear])) == 0)


def _character_rows(each: Labelled, clear: float = CLEAR) -> Rows:
    sure = _clearly_labelled(each, clear)
    return each.features[sure], each.targets[sure]


def _not_rejected(rows: Rows, edges: Stage) -> Rows:
    """The rows that the first model does not reject outright; the second decides only these."""
    features = by_name(rhythm.NAMES, rows[0])
    kept = score([edges], features)["edges"] > REJECTED
    return np.column_stack([features[name][kept] for name in rhythm.CHARACTER]), rows[1][kept]


def _stacked(parts: Sequence[Rows]) -> Rows:
    return np.vstack([part[0] for part in parts]), np.concatenate([part[1] for part in parts])


def _sampled(parts: Sequence[Rows], most: int, rng: np.random.Generator) -> Rows:
    features, targets = _stacked(parts)
    rows = np.sort(rng.permutation(len(targets))[:most])
    return features[rows], targets[rows]


def fit(study: Dataset, generated: Examples, seed: int) -> Model:
    """Both stages, the threshold and the counter's reach, from the study's recordings."""
    recordings, rng = study.details["recording"], np.random.default_rng(seed)
    own = _sampled([_edge_rows(each) for each in recordings], MOST_ROWS, rng)
    edges = _edge_stage(*_stacked([own, generated.edges]))
    own = _sampled(
        [_not_rejected(_character_rows(each), edges) for each in recordings], MOST_ROWS, rng
    )
    made = _sampled([_not_rejected(generated.character, edges)], GENERATED_CHARACTER, rng)
    stages = (edges, _character_stage(*_stacked([own, made]), rng))
    with_bouts = [each for each in recordings if len(each.bouts)]
    tuning = [with_bouts[index] for index in rng.permutation(len(with_bouts))[:MOST_TUNING]]
    return _tuned(stages, tuning)


def _edge_stage(features: np.ndarray, targets: np.ndarray) -> Stage:
    """Logistic regression on a piecewise linear curve of each feature, flat past its outer knots.

    No single feature can then outvote the rest, however unusual a new person makes it.
    """
    features = features.astype(float)
    knots = np.quantile(features, np.linspace(0.02, 0.98, PIECES + 1), axis=0)
    knots += 1e-3 * np.arange(PIECES + 1)[:, None]  # no piece is empty
    lows, widths = knots[:-1], np.diff(knots, axis=0)
    pieces = np.clip((features[:, None] - lows) / widths, 0, 1).reshape(len(features), -1)
    choice = np.eye(features.shape[1])[:, [rhythm.EDGES.index(name) for name in GATES]]
    shut, opened = np.transpose(list(GATES.values()))

    def gates(inputs: Any) -> Any:
        return ((inputs @ choice - shut) / (opened - shut)).clip(0, 1)

    def slopes(inputs: Any) -> Any:
        return (((inputs - knots[0]) / (knots[-1] - knots[0])).clip(0, 1) - 0.5) * TILT

    tilts = (gates(features)[:, :, None] * slopes(features)[:, None]).reshape(len(features), -1)
    # Inputs times √C, under the default penalty, give the fit of C. Its parameter has another
    # name in scikit-learn 1.10.
    shrink, fitted = EDGE_C**0.5, LogisticRegression(solver="newton-cholesky")
    weights = shrink * fitted.fit(shrink * np.hstack([pieces, tilts]), targets).coef_
    of_pieces, of_tilts = np.split(weights.reshape(PIECES + len(GATES), -1), [PIECES])
    # A curve is a sum of max(x, knot), each times the change of slope at its knot.
    bends = np.diff(of_pieces / widths, axis=0, prepend=0, append=0)

    def formula(inputs: Tensor) -> Tensor:
        terms = [inputs.apply("Max", knot) @ bend for knot, bend in zip(knots, bends, strict=True)]
        tilted = (gates(inputs) * (slopes(inputs) @ of_tilts.T)) @ np.ones(len(GATES))
        constant = fitted.intercept_[0] - (knots * bends).sum()
        return (sum(terms, tilted) + constant).apply("Sigmoid")

    return stage("edges", rhythm.EDGES, ["edges"], formula)


def _character_stage(features: np.ndarray, targets: np.ndarray, rng: np.random.Generator) -> Stage:
    """The mean logit of a few small perceptrons, on features held within their usual range."""
    low, high = np.quantile(features.astype(float), [0.002, 0.998], axis=0)
    held = np.clip(features, low, high)
    scaling = Scaling.fit(held)
    networks = [
        MLPClassifier(
            (HIDDEN,), "tanh", solver="lbfgs", alpha=DECAY, max_iter=ITERATIONS, random_state=seed
        )
        for seed in rng.integers(2**32, size=NETWORKS)
    ]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopped early
        for each in networks:
            each.fit(scaling(held).astype(np.float32), targets)

    def formula(inputs: Tensor) -> Tensor:
        scaled, logits = scaling(inputs.clip(low, high)), []
        for each in networks:
            hidden = (scaled @ each.coefs_[0] + each.intercepts_[0]).apply("Tanh")
            logits.append(hidden @ each.coefs_[1] + each.intercepts_[1])
        return (sum(logits[1:], logits[0]) / NETWORKS).apply("Sigmoid")

    return stage("character", rhythm.CHARACTER, ["character"], formula)


def _tuned(stages: tuple[Stage, ...], recordings: Sequence[Labelled]) -> Model:
    """The threshold of the best balanced accuracy, then the reach at which counts have no bias."""
    scores = [each.scores(Classifier(stages, BOUTS())) for each in recordings]

    def bouts_at(threshold: float) -> list[np.ndarray]:
        decision = BOUTS(threshold=threshold)
        return [
            each.recording.bouts(own, decision)
            for each, own in zip(recordings, scores, strict=True)
        ]

    def accuracy(threshold: float) -> float:
        counts = [
            scoring.epoch_counts(each, found, scoring.FINE, offset)
            for each, found in zip(recordings, bouts_at(threshold), strict=True)
            for offset in range(scoring.FINE)
        ]
        return float(np.nanmean(scoring.recalls(np.sum(counts, 0))))

    accuracies = np.array([accuracy(each) for each in THRESHOLDS])
    threshold = THRESHOLDS[np.argmax(accuracies >= accuracies.max() - AS_GOOD)]
    found = bouts_at(threshold)
    true = np.array([_reference_count(each) for each in recordings])

    def bias(reach: float) -> float:
        pairs = zip(recordings, found, strict=True)
        counts = [scoring.count_chews(each, own, CHEWS(reach=reach)) for each, own in pairs]
        return float(np.median(counts / true)) - 1

    reach = round(float(np.interp(0, [bias(0), bias(LONGEST_REACH)], [0, LONGEST_REACH])), 2)
    return Model(Classifier(stages, BOUTS(threshold=threshold)), CHEWS(reach=reach))


def _reference_count(each: Labelled) -> float:
    """The coded chews; where nobody counted, the counter's in the coded bouts."""
    if np.isfinite(each.true_chews):
        return max(each.true_chews, 1)
    return max(scoring.count_chews(each, each.bouts, CHEWS(reach=0)), 1)
