"""Does the calibration report list two swapped labels among 80 wafers?

    python tests/benchmarks/gum_mislabelled.py [SAMPLES.csv]

Without a sheet, the wafers are generated. Each seeded trial draws people until it has 80 wafers,
swaps two labels that are at least 9 strokes apart, and validates the default method on that.
The target is both listed in 9 trials of 10.
"""

import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from mepat_calibrations.gum import default
from mepat_calibrations.gum.calibration import _recipe
from mepat_calibrations.gum.dataset import measure_study, number_of_sides
from mepat_calibrations.gum.mislabelled import mislabelled
from mepat_calibrations.gum.scoring import FOLDS, answers_of
from mepat_calibrations.gum.simulate import Gum, write_study
from mepat_calibrations.validation.cross_validation import cross_validate
from mepat_calibrations.validation.work import Work
from mepat_calibrations.workflows.calibrate import labelled_cases

WAFERS, APART, TRIALS = 80, 9, 20
SWAPS = ("within one person", "between two people", "none")


def trial(study, swap, seed):
    """The drawn wafers with their labels swapped, their held-out estimates, and the two rows."""
    rng = np.random.default_rng(seed)
    order = rng.permutation(study.people.max() + 1)[study.people]
    drawn = study.take(np.sort(np.argsort(order, kind="stable")[:WAFERS]))
    strokes, pair = drawn.truth.copy(), np.array([], int)
    if swap != "none":
        same = drawn.people[:, None] == drawn.people
        far = strokes[:, None] - strokes >= APART
        pair = rng.choice(np.argwhere(far & (same == (swap == SWAPS[0]))))
        strokes[pair] = strokes[pair[::-1]]
    drawn = replace(drawn, truth=strokes)
    fit = partial(default.fit, seed=0, intervals=False)
    answers = cross_validate(fit, drawn, drawn.folds(FOLDS), answers_of).answers
    return drawn, answers["estimate"], set(pair.tolist())


def main(sheet):
    cases = labelled_cases("gum", sheet, {})
    study, _ = measure_study(cases, _recipe("default", number_of_sides(cases)), Work(jobs=1))
    for swap in SWAPS:
        both = others = 0
        for seed in range(TRIALS):
            drawn, estimates, pair = trial(study, swap, seed)
            listed = mislabelled(estimates, drawn.truth, drawn.people).keys()
            both, others = both + (pair <= listed), others + len(listed - pair)
        found = f"both listed in {both} of {TRIALS}; " * (swap != "none")
        print(f"swap {swap}: {found}{others / TRIALS:.1f} rightly labelled wafers listed a trial")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        generated = partial(write_study, Path(folder), Gum(dpi=150), people=30, seed=7)
        main(sys.argv[1] if sys.argv[1:] else generated(strokes=(3, 6, 12, 15, 21)))
