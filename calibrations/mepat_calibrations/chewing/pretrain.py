"""Train the model of character on generated signals, and write pretrained.json.

    python -m mepat_calibrations.chewing.pretrain

It takes about three minutes. Run it after a change to the features or to the generators.
"""

import numpy as np

from mepat.assays.chewing import rhythm
from mepat.core.files import write_file
from mepat_calibrations.chewing import examples
from mepat_calibrations.chewing.character import PRETRAINED, Perceptrons
from mepat_calibrations.chewing.default import not_rejected
from mepat_calibrations.chewing.edges import Curves

PEOPLE, STEPS, LEARNING_RATE = 2000, 60_000, 0.01
# Of each batch: chewing; all else; and again what else has its pace, where most gait is mistaken.
SHARES = (0.35, 0.45, 0.2)
BRISK = -0.25  # log₂ of a period in seconds: over 1.2 cycles a second


def generated_frames() -> examples.Rows:
    """The frames of PEOPLE generated people that the model of edges does not reject."""
    edge_rows, character_rows = examples.generated(np.random.default_rng([1, 1]), PEOPLE, PEOPLE)
    return not_rejected(character_rows, Curves.flat(edge_rows[0]).fitted(*edge_rows))


def train(features: np.ndarray, chewing: np.ndarray) -> Perceptrons:
    """New networks for these frames (× rhythm.NAMES), and whether each is chewing."""
    rng = np.random.default_rng(0)
    brisk = features[:, rhythm.NAMES.index("period_around")] < BRISK
    groups = zip((chewing, ~chewing, ~chewing & brisk), SHARES, strict=True)
    sources = [(features[rows], chewing[rows], share) for rows, share in groups]
    return Perceptrons.random(features[::10], rng).trained(sources, STEPS, LEARNING_RATE, rng)


if __name__ == "__main__":
    write_file(PRETRAINED, train(*generated_frames()).as_json())
