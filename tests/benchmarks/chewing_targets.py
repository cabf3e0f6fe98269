"""The chewing test's accuracy on generated data, and on real recordings if MEPAT_DATA is set.

python tests/benchmarks/chewing_targets.py [--paper] [--seed N]

--paper also nests the paper's search on the real recordings, which takes minutes.
"""

import argparse
import os
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
from scipy.signal import butter, lfilter

import mepat
from mepat.assays.chewing.bouts import covered
from mepat.assays.chewing.pipeline import PIPELINE
from mepat.assays.chewing.recording import record_of
from mepat.core.engine import judgements
from mepat.readers.signals import Signal, read_signal
from mepat_calibrations.api import calibrate
from mepat_calibrations.chewing import simulate, synthesis
from mepat_protocol.errors import Refusal

PEOPLE = 100
SHOWN = (
    "balanced_accuracy",
    "balanced_accuracy_30s",
    "paper_accuracy_30s_by_person",
    "count_error",
)


def calibrated(name, sheet, folder, **options):
    started = time.process_time()
    path = folder / "chewing.mepat.xml"
    outcome = calibrate(
        "chewing", sheet, path, jobs=1, force=True, cache=False, keep_unproven=True, **options
    )
    figures = outcome.as_dict()["performance"]
    print(
        f"{name}, {time.process_time() - started:.0f} s of CPU: "
        + ", ".join(f"{key} {figures[key]:.3f}" for key in (*SHOWN, "edge_error_seconds"))
    )
    return outcome.bundle


def result(bundle, values):
    """With no check of the sensor's kind, so that a refusal flatters no figure."""
    units = PIPELINE.units(record_of(Signal(values, synthesis.RATE)), bundle.recipe)
    [found] = judgements(bundle, units, admit=False)
    return found.values


def idle_hours(bundle, rng):
    chews = []
    while len(chews) < 100:
        with suppress(Refusal):  # too coarse a sensor is flat
            chews.append(result(bundle, simulate.idle(rng, 3600).values)["chews"])
    print(f"  100 idle hours: {np.count_nonzero(chews)} hold chews, {sum(chews)} in all")


def other_movement(bundle, rng):
    """Each by itself, and straight before and after a meal."""
    for activity in ("talking", "walking", "stairs", "pulse", "tremor"):
        for beside, plan in [
            ("alone", [("rest", 20), (activity, 240), ("rest", 20)]),
            ("beside a meal", [(activity, 70), ("meal", 120), (activity, 70)]),
        ]:
            shares = []
            for _ in range(PEOPLE):
                visit = simulate.visit(rng, synthesis.draw_chewer(rng), plan)
                bouts = [(b["start"], b["end"]) for b in result(bundle, visit.values)["bouts"]]
                spans = np.array([each[:2] for each in visit.activities if each[2] == activity])
                shares.append(covered(np.array(bouts), spans).sum() / np.diff(spans).sum())
            print(f"  {activity} {beside}: {np.mean(shares):.2%} counts as chewing")


def counts(bundle, rng):
    for name, chewer in [
        ("ordinary chewers", lambda: synthesis.draw_chewer(rng)),
        ("slow, irregular chewers", lambda: synthesis.draw_chewer(rng, slow=True)),
        ("at 0.7 Hz", lambda: replace(synthesis.draw_chewer(rng, slow=True), frequency=0.7)),
    ]:
        visits = [simulate.visit(rng, chewer()) for _ in range(PEOPLE)]
        errors = [result(bundle, each.values)["chews"] / each.chews.sum() - 1 for each in visits]
        print(
            f"  {name}: count error {np.mean(np.abs(errors)):.1%}, bias {np.mean(errors):+.1%}, "
            f"worst {np.max(np.abs(errors)):.1%}"
        )


def in_rest(values, rng):
    """With five times as much before and after it, as noisy as its own quietest seconds."""
    quiet = np.quantile(values[: len(values) // 100 * 100].reshape(-1, 100).std(1), 0.03)
    rests = [synthesis.noise(rng, len(values) / 20, slope=1) for _ in range(2)]
    before, after = (each * quiet / each[:100].std() for each in rests)
    return np.concatenate([before - before[-1] + values[0], values, after - after[0] + values[-1]])


def same_meal(bundle, meals, rng):
    changes = []
    for values in meals:
        forms = [values, in_rest(values, rng), (values - 5000) / 1241, 7e4 - 30 * values]
        dropped = rng.random(len(values)) < 0.01
        forms.insert(2, np.where(dropped, rng.choice([0, 65_535], len(values)), values))
        own, *others = (result(bundle, each)["chews"] for each in forms)
        changes.append(np.abs(np.array(others) / own - 1))
    rest, dropped, *gains = np.max(changes, axis=0)
    print(f"  the same meal: at most {rest:.1%} off in rest, {max(gains):.1%} at another gain")
    print(f"  with 1% of its samples dropped: at most {dropped:.1%} off")


def robustness(bundle, meals, seed):
    rng = np.random.default_rng([seed, 99])
    same_meal(bundle, meals, rng)
    idle_hours(bundle, rng)
    other_movement(bundle, rng)
    counts(bundle, rng)


def real_distractors(bundle, folder):
    """The share of the time that counts as chewing; also with the posture filtered out."""
    high_pass = butter(2, 0.5, "high", fs=synthesis.RATE)
    for activity, axis in product(("walking", "running", "stairs"), "xyz"):
        walks = [read_signal(path, column=axis).values for path in (folder / activity).glob("*")]
        forms = (walks, [lfilter(*high_pass, each - each[0]) for each in walks])
        plain, filtered = (
            np.mean([100 * result(bundle, each)["chewing_seconds"] / len(each) for each in form])
            for form in forms
        )
        print(f"  real {activity}, {axis}: {plain:.1%}; above 0.5 Hz alone, {filtered:.1%}")
    pulse = read_signal(folder / "pulse/finger.csv").values
    print(f"  a real pulse: {result(bundle, pulse)['chews']} chews")


def real(data, folder, arguments):
    sheet = data / "chewing-strain" / "samples.csv"
    meals = [read_signal(path).values for path in sorted(sheet.parent.glob("s??.csv"))]
    bundle = calibrated("chewing-strain", sheet, folder)
    real_distractors(bundle, data / "not-chewing")
    robustness(bundle, meals, arguments.seed)
    calibrated("its raw EMG", sheet.with_name("emg.csv"), folder)
    necklace = data / "chewing-necklace"
    [found] = mepat.measure(
        "chewing",
        necklace / "recording.csv",
        annotations=necklace / "bouts.csv",
        column="proximity",
    )
    chews = found.as_dict()["features"]["chews"]
    print(f"chewing-necklace: {chews} chews against 378 ({chews / 378 - 1:+.1%})")
    if arguments.paper:
        calibrated("chewing-strain, the paper's method", sheet, folder, method="paper")


def main(folder, arguments):
    if "MEPAT_DATA" in os.environ:
        real(Path(os.environ["MEPAT_DATA"]), folder, arguments)
    bundle = calibrated("generated study", simulate.write_study(folder, arguments.seed), folder)
    rng = np.random.default_rng([arguments.seed, 98])
    meals = [simulate.visit(rng, synthesis.draw_chewer(rng)).values for _ in range(8)]
    robustness(bundle, meals, arguments.seed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--paper", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args())
