"""The CPU time of scikit-learn's perceptron over that of ours, on what the papers' methods fit.

    python tests/benchmarks/perceptrons.py

Each calibration is stopped after its first few calls of `train`. scikit-learn then fits a sample
of the same networks, with the same data, size, penalty and most epochs. It reads MEPAT_DATA.
"""

import os
import tempfile
import time
import warnings
from contextlib import suppress
from pathlib import Path
from unittest import mock

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from mepat_calibrations.api import calibrate
from mepat_calibrations.export import networks
from mepat_calibrations.interface.calibration import calibration_of

SAMPLE = 5  # networks of each call that scikit-learn fits


class Enough(BaseException):
    """Stops a calibration."""


def first_calls(count, test, sheet, folder, method):
    """The arguments, trained networks and CPU seconds of each call."""
    calls, train = [], networks.train

    def timed(*arguments, **options):
        started = time.process_time()
        trained = train(*arguments, **options)
        calls.append((arguments[:3], options, trained, time.process_time() - started))
        if len(calls) == count:
            raise Enough
        return trained

    with mock.patch.object(networks, "train", timed), suppress(Enough):
        calibrate(test, sheet, folder / "unused.mepat.xml", method=method, jobs=1)
    return calls


def scikit_learn(solver, inputs, targets, hidden, options):
    """One network's CPU seconds and its loss on the training rows."""
    settings = {"alpha": options.get("decay", 0), "max_iter": options.get("epochs", 200)}
    if solver == "adam":  # whole batches, as ours, are its quickest epochs
        settings |= {"batch_size": len(inputs), "learning_rate_init": 0.05, "shuffle": False}
    model = MLPClassifier((hidden,), "tanh", solver=solver, random_state=0, **settings)
    started = time.process_time()
    model.fit(inputs.astype(np.float32), targets)
    seconds = time.process_time() - started
    return seconds, log_loss(targets, model.predict_proba(inputs), labels=[0, 1])


def compare(name, calls):
    ours, losses, theirs = 0.0, [], {"lbfgs": [], "adam": []}
    for (inputs, targets, hidden), options, trained, seconds in calls:
        logits = trained.logits(inputs)
        for index in range(0, len(inputs), -(-len(inputs) // SAMPLE)):
            ours += seconds / len(inputs)
            losses.append(np.mean(np.logaddexp(0, logits[index]) - targets[index] * logits[index]))
            for solver, fits in theirs.items():
                fits.append(scikit_learn(solver, inputs[index], targets[index], hidden, options))
    print(f"{name}, networks × rows × features {inputs.shape}: training loss {np.mean(losses):.4f}")
    for solver, fits in theirs.items():
        seconds, loss = np.transpose(fits)
        print(f"  {solver}: {seconds.sum() / ours:.1f} times our CPU time, loss {loss.mean():.4f}")


def main(data, folder):
    for test, method, sheet, count in [
        ("gum", "paper", data / "gum-blue" / "samples.csv", 12),
        ("swallow", "paper", calibration_of("swallow").generate(folder, 0).sheet, 6),
    ]:
        compare(f"{test}, {method}", first_calls(count, test, sheet, folder, method))


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)  # the epochs are fixed on purpose
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(os.environ["MEPAT_DATA"]), Path(scratch))
