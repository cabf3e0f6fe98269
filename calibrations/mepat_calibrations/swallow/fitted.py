"""A fitted method as the bundle will hold it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from mepat.assays.swallow.decision import Rule
from mepat.core.models import score
from mepat.documents.sections import Section
from mepat_calibrations.export.formulas import Tensor
from mepat_calibrations.swallow.dataset import Clips
from mepat_protocol.bundle import Stage

OWN = "this bundle"


@dataclass(frozen=True)
class Fitted:
    stages: tuple[Stage, ...]
    rule: Rule
    others: Mapping[str, Rule] = field(default_factory=dict)  # to be reported beside it
    sections: tuple[Section, ...] = ()

    def answers(self, clips: Clips) -> dict[str, np.ndarray]:
        """By each rule, on the exported stages: each clip's label, or -1 for uncertain."""
        scores = score(self.stages, clips.columns)
        rules = {OWN: self.rule, **self.others}
        return {name: rule.apply(scores).index for name, rule in rules.items()}


def score_names(stage: str, labels: int) -> tuple[str, ...]:
    return tuple(f"{stage}.{number}" for number in range(1, labels + 1))


def shares(logits: Tensor, members: np.ndarray) -> Tensor:
    """exp(logits) @ members, scaled to sum to 1; with the identity, that is the softmax."""
    sums = (logits - logits.apply("ReduceMax")).apply("Exp") @ members
    return sums / (sums @ np.ones(members.shape[1]))
