"""Train the model of character on generated signals, and write pretrained.json.

    python -m mepat_calibrations.chewing.pretrain

It takes about a minute. Run it after a change to the features or to the generators.
"""

import numpy as np

from mepat.core.files import write_file
from mepat_calibrations.chewing import examples
from mepat_calibrations.chewing.character import PRETRAINED, Perceptrons
from mepat_calibrations.chewing.default import not_rejected
from mepat_calibrations.chewing.edges import Curves

PEOPLE, STEPS, LEARNING_RATE = 1200, 20_000, 0.01
CHEWING_SHARE = 0.45  # of each batch


def generated_frames() -> examples.Rows:
    """The frames of PEOPLE generated people that the model of edges does not reject."""
    edge_rows, character_rows = examples.generated(np.random.default_rng([1, 1]), PEOPLE)
    return not_rejected(character_rows, Curves.flat(edge_rows[0]).fitted(*edge_rows))


def train(features: np.ndarray, chewing: np.ndarray) -> Perceptrons:
    """New networks for these frames (× rhythm.NAMES), and whether each is chewing."""
    rng = np.random.default_rng(0)
    shares = ((chewing, CHEWING_SHARE), (~chewing, 1 - CHEWING_SHARE))
    sources = [(features[rows], chewing[rows], share) for rows, share in shares]
    return Perceptrons.random(features, rng).trained(sources, STEPS, LEARNING_RATE, rng)


if __name__ == "__main__":
    write_file(PRETRAINED, train(*generated_frames()).as_json())
