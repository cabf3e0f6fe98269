"""Sang et al.'s method: an ANN and a PNN, each on the level and setting that suit the person."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from mepat.assays.swallow.decision import Rule
from mepat.assays.swallow.wavelets import AR_NAMES, AR_ORDER, SOURCES, STATISTICS
from mepat.documents.sections import Section, Table
from mepat_calibrations.export import networks
from mepat_calibrations.export.formulas import Tensor, stage
from mepat_calibrations.swallow.dataset import clip_folds
from mepat_calibrations.swallow.scoring import Fitted, score_names
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.scaling import Scaling
from mepat_protocol.bundle import Significance, Stage

SETTINGS: dict[str, tuple[float, ...]] = {
    "ann": (2, 4, 8),  # hidden units
    "pnn": (2.0, 1.0, 0.5, 0.25),  # smoothing, in standard deviations
}
EPOCHS, DECAY = 60, 0.1
GROUP_FOLDS = 5
SHUFFLES = 199


@dataclass(frozen=True)
class Choice:
    """A network, feature vector and setting, with its figures in the inner folds."""

    network: str
    vector: str
    setting: float
    merit: float
    accuracy: float
    brier: float  # the mean squared error of its scores, which settles ties


def feature_vectors(names: Sequence[str]) -> dict[str, list[int]]:
    """The columns of each source's statistics (SF) and of its AR parameters, where it has any."""
    return {
        f"{source} {kind}": [names.index(f"{source}.{ending}") for ending in endings]
        for source in SOURCES
        for kind, endings in (("SF", STATISTICS), ("AR", AR_NAMES))
        if f"{source}.{endings[0]}" in names
    }


def merit(right: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Half the sum of the two classes' mean accuracy and their lower one, along the last axis."""
    accuracies = np.stack([right[..., truth == k].mean(axis=-1) for k in (0, 1)])
    return (accuracies.mean(axis=0) + accuracies.min(axis=0)) / 2


def _members(truth: np.ndarray) -> np.ndarray:
    """(…, patterns, 2): each pattern's weight in its class's mean."""
    members = np.eye(2)[truth]
    return members / np.maximum(members.sum(axis=-2, keepdims=True), 1)


def _train(rows: np.ndarray, truth: np.ndarray, hidden: float, seed: int) -> networks.Networks:
    rng = np.random.default_rng(seed)
    return networks.train(rows, truth, int(hidden), rng, epochs=EPOCHS, decay=DECAY)


def _scores(
    network: str, setting: float, rows: np.ndarray, truth: np.ndarray, new: np.ndarray, seed: int
) -> np.ndarray:
    """For a stack of scaled training sets, the second class's score for their `new` rows."""
    if network == "ann":
        return expit(_train(rows, truth, setting, seed).logits(new))
    logits = (new @ rows.mT - (rows**2).sum(axis=-1)[:, None] / 2) / setting**2
    density = np.exp(logits - logits.max(axis=-1, keepdims=True)) @ _members(truth)
    return density[..., 1] / density.sum(axis=-1)


def try_all(clips: Dataset, kinds: Sequence[str], seed: int) -> list[Choice]:
    """Every network, feature vector and setting, with its held-out merit on `clips`.

    These are one fold's training clips. Their inner folds are trained as one stack of arrays,
    since a call for each of thousands of tiny networks would be mostly overhead.
    """
    vectors = feature_vectors(clips.names)
    stack = np.zeros((len(vectors), len(clips), AR_ORDER))  # a column of zeros changes nothing
    for layer, columns in zip(stack, vectors.values(), strict=True):
        layer[:, : len(columns)] = clips.features[:, columns]
    held_out = {(k, s): np.empty(stack.shape[:2]) for k in kinds for s in SETTINGS[k]}
    by_size = defaultdict(list)
    for fold in clip_folds(clips, GROUP_FOLDS):
        by_size[len(fold[0])].append(fold)
    for folds in by_size.values():
        train, test = (np.array(side) for side in zip(*folds, strict=True))
        scaling = Scaling.fit(stack[:, train], axis=-2)
        rows, new = (np.concatenate(scaling(stack[:, side])) for side in (train, test))
        truth = np.tile(clips.truth[train], (len(vectors), 1))
        for (network, setting), scores in held_out.items():
            found = _scores(network, setting, rows, truth, new, seed)
            scores[:, test] = found.reshape(len(vectors), *test.shape)
    choices = []
    for (network, setting), scores in held_out.items():
        for vector, row in zip(vectors, scores, strict=True):
            right, brier = (row > 0.5) == clips.truth, np.mean((row - clips.truth) ** 2)
            figures = merit(right, clips.truth), right.mean(), brier
            choices.append(Choice(network, vector, setting, *map(float, figures)))
    return choices


def export(clips: Dataset, choice: Choice, seed: int) -> Stage:
    """The chosen network, fitted on `clips`, as a stage."""
    columns = feature_vectors(clips.names)[choice.vector]
    scaling = Scaling.fit(clips.features[:, columns])
    rows = scaling(clips.features[:, columns])

    def formula(features: Tensor) -> Tensor:
        scaled = scaling(features)
        if choice.network == "ann":
            trained = _train(rows[None], clips.truth[None], choice.setting, seed)
            return (trained.formula(0, scaled) * np.array([-1, 1])).apply("Sigmoid")
        logits = (scaled @ rows.T - (rows**2).sum(axis=1) / 2) / choice.setting**2
        return logits.softmax(_members(clips.truth))

    inputs = [clips.names[column] for column in columns]
    return stage(choice.network, inputs, score_names(choice.network, 2), formula)


def _best(choices: Sequence[Choice]) -> Choice:
    return max(choices, key=lambda choice: (round(choice.merit, 9), -round(choice.brier, 6)))


def fit(clips: Dataset, seed: int, *, personal: bool) -> Fitted:
    """The best ANN and, if `personal`, the best PNN, which stores its training patterns."""
    kinds = ("ann", "pnn") if personal else ("ann",)
    tried = try_all(clips, kinds, seed)
    levels = [each for each in tried if not each.vector.startswith("raw")]  # raw is for comparison
    tuned = [_best([each for each in levels if each.network == kind]) for kind in kinds]
    rules = {kind: Rule(score_names(kind, 2)) for kind in kinds}
    return Fitted(
        tuple(export(clips, choice, seed) for choice in tuned),
        rules[_best(tuned).network],
        {f"{kind}_alone": rule for kind, rule in rules.items() if personal},
        (_section(tried, tuned),),
    )


def permutation_test(proof: Significance, clips: Dataset, seed: int) -> Significance:
    """The binomial `proof` of one day's `clips`, if a permutation test bears it out.

    Leave-one-out answers are not independent: a level that parts the labels by luck is chosen in
    nearly every fold. So the best PNN's Brier score must also beat those of shuffled labels.
    """
    if not proof.holds:
        return proof

    def least_brier(truth: np.ndarray) -> float:
        return min(each.brier for each in try_all(replace(clips, truth=truth), ("pnn",), seed))

    rng, own = np.random.default_rng(seed), least_brier(clips.truth)
    as_good = sum(least_brier(rng.permutation(clips.truth)) <= own + 1e-9 for _ in range(SHUFFLES))
    p = (1 + as_good) / (1 + SHUFFLES)
    evidence = f"(permutation test of the choice of level, {SHUFFLES} shuffles, p = {p:.2g})"
    if Significance(p, "").holds:
        return Significance(
            max(p, proof.p), f"{proof.statement} It beats shuffled labels {evidence}."
        )
    return Significance(
        p,
        f"It is not shown to beat shuffled labels {evidence}: among so many levels, one may part "
        f"the clips by luck. Record about {len(clips)} more, or use the default method.",
    )


def _section(tried: Sequence[Choice], tuned: Sequence[Choice]) -> Section:
    words = {"ann": "hidden units", "pnn": "as smoothing"}
    best = _best(tuned)
    text = [
        *(f"The {c.network.upper()} takes {c.vector}, with {c.setting:g} {words[c.network]}."
          for c in tuned),
        f"The {best.network.upper()} gives the label. Scored as in the paper, on the folds that "
        f"chose it, its accuracy is {best.accuracy:.0%}. That figure is optimistic, as are those "
        "below: the best of many tries scores well on shuffled labels too.",
    ]  # fmt: skip
    cells = defaultdict(list)
    for choice in tried:
        cells[choice.vector, choice.network].append(choice)
    rows = [
        [vector, *(_best(cells[vector, each.network]).accuracy for each in tuned)]
        for vector in dict.fromkeys(choice.vector for choice in tried)
    ]
    header = ["features", *(f"{each.network.upper()}, optimistic accuracy" for each in tuned)]
    return Section("Choice of level and network", text, [Table(header, rows)])
