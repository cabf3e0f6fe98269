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
from scipy.signal import butter, lfilter, resample_poly, sosfiltfilt

import mepat
from mepat.assays.chewing.bouts import covered
from mepat.assays.chewing.episodes import summary
from mepat.assays.chewing.pipeline import PIPELINE
from mepat.assays.chewing.recording import record_of
from mepat.core.engine import features_of, judge_record
from mepat.core.models import score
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


def result(bundle, values, rate=synthesis.RATE):
    """With no check of the sensor's kind or for unclear rhythm, so that no refusal flatters."""
    decision = bundle.classifier.decision
    [recording] = PIPELINE.units(record_of(Signal(values, rate)), bundle.recipe)
    scores = score(bundle.classifier.stages, features_of(bundle, recording))
    return summary(recording, recording.bouts(scores, decision))


def is_refused(bundle, values, rate=synthesis.RATE):
    return isinstance(judge_record(bundle, record_of(Signal(values, rate)))[0][1], Refusal)


def high_passed(values, hertz=0.5):
    """As by an amplifier, which also shifts the phase."""
    return lfilter(*butter(2, hertz, "high", fs=synthesis.RATE), values - values[0])


def idle_hours(bundle, rng):
    chews = []
    while len(chews) < 100:
        with suppress(Refusal):  # too coarse a sensor is flat
            chews.append(result(bundle, simulate.idle(rng, 3600).values)["chews"])
    print(f"  100 idle hours: {np.count_nonzero(chews)} hold chews, {sum(chews)} in all")


def other_movement(bundle, rng):
    """Each by itself, and straight before and after a meal."""
    for activity in ("talking", "walking", "stairs", "roaming", "flights", "pulse", "tremor"):
        for beside, plan in [
            ("alone", [("rest", 20), (activity, 240), ("rest", 20)]),
            ("beside a meal", [(activity, 70), ("meal", 120), (activity, 70)]),
        ]:
            shares, refused = [], 0
            for _ in range(PEOPLE):
                visit = simulate.visit(rng, synthesis.draw_chewer(rng), plan)
                bouts = [(b["start"], b["end"]) for b in result(bundle, visit.values)["bouts"]]
                spans = np.array([each[:2] for each in visit.activities if each[2] == activity])
                shares.append(covered(np.array(bouts), spans).sum() / np.diff(spans).sum())
                refused += is_refused(bundle, visit.values)
            print(f"  {activity} {beside}: {np.mean(shares):.2%} is chewing; {refused} refused")


def counts(bundle, rng):
    for name, chewer in [
        ("ordinary chewers", lambda: synthesis.draw_chewer(rng)),
        ("slow, irregular chewers", lambda: synthesis.draw_chewer(rng, slow=True)),
        ("at 0.7 Hz", lambda: replace(synthesis.draw_chewer(rng, slow=True), frequency=0.7)),
    ]:
        visits = [simulate.visit(rng, chewer()) for _ in range(PEOPLE)]
        visits = [each for each in visits if not is_refused(bundle, each.values)]
        errors = [result(bundle, each.values)["chews"] / each.chews.sum() - 1 for each in visits]
        print(
            f"  {name}: count error {np.mean(np.abs(errors)):.1%}, bias {np.mean(errors):+.1%}, "
            f"from {min(errors):+.0%} to {max(errors):+.0%}; {PEOPLE - len(visits)} refused"
        )


def in_rest(values, rng):
    """With five times as much before and after it, as noisy as its own quietest seconds."""
    quiet = np.quantile(values[: len(values) // 100 * 100].reshape(-1, 100).std(1), 0.03)
    rests = [synthesis.noise(rng, len(values) / 20, slope=1) for _ in range(2)]
    before, after = (each * quiet / each[:100].std() for each in rests)
    return np.concatenate([before - before[-1] + values[0], values, after - after[0] + values[-1]])


def same_meal(bundle, meals, rng):
    """What should not matter. Sizes are times the meal's standard deviation."""

    def waves(frequencies, sizes):
        def forms(values):
            angles = 2 * np.pi * np.arange(len(values)) / synthesis.RATE
            for hertz, size in product(frequencies, sizes):
                yield (values + size * values.std() * 2**0.5 * np.sin(hertz * angles + 1),)

        return forms

    def dropped(values):
        gone = rng.random(len(values)) < 0.01
        return [(np.where(gone, rng.choice([0, 65_535], len(values)), values),)]

    def drifting(values):
        slow = butter(8, 0.25, fs=synthesis.RATE, output="sos")
        drift = sosfiltfilt(slow, synthesis.noise(rng, len(values) / synthesis.RATE, 2))
        return [(values + 5 * values.std() * drift / drift.std(),)]

    for name, forms in {
        "in rest": lambda values: [(in_rest(values, rng),)],
        "another gain, offset and sign": lambda x: [((x - 5000) / 1241,), (7e4 - 30 * x,)],
        "1% of samples dropped": dropped,
        "sway, 0.25 to 5": waves((0.02, 0.1), (0.25, 1, 5)),
        "breath, 0.25 to 5": waves((0.2, 0.33), (0.25, 1, 5)),
        "a fast swell, 1 to 10": waves((0.4, 0.44, 0.48, 0.52, 0.56), (1, 3, 10)),
        "random drift, 5": drifting,
        "hum, 5": waves((49.9, 60), (5,)),
        "a high-pass": lambda x: [(high_passed(x, hertz),) for hertz in (0.1, 0.3, 0.5)],
        "25 to 1000 Hz": lambda x: [
            (resample_poly(x - x.mean(), rate, 100), rate) for rate in (25, 64, 1000)
        ],
    }.items():
        changes, refused = [], 0
        for values in meals:
            own = result(bundle, values)["chews"]
            for form in forms(values):
                if is_refused(bundle, *form):
                    refused += 1
                else:
                    changes.append(abs(result(bundle, *form)["chews"] / own - 1))
        print(
            f"  {name}: {np.mean(changes):.1%} off, at most {max(changes):.1%}; "
            f"{refused} of {refused + len(changes)} refused"
        )


def robustness(bundle, meals, seed):
    rng = np.random.default_rng([seed, 99])
    same_meal(bundle, meals, rng)
    idle_hours(bundle, rng)
    other_movement(bundle, rng)
    counts(bundle, rng)


def real_distractors(bundle, folder):
    """The share of the time that counts as chewing, as recorded and after a high-pass.

    The method was designed on the first half of the people, and checked on the second.
    """
    people = sorted(path.name for path in (folder / "walking").glob("*"))
    for (half, names), form in product(
        enumerate((people[::2], people[1::2]), 1), (np.array, high_passed)
    ):
        shares, refused = [], []
        for activity, axis in product(("walking", "running", "stairs"), "xyz"):
            paths = [path for name in names if (path := folder / activity / name).exists()]
            walks = [form(read_signal(path, column=axis).values) for path in paths]
            shares.append(
                np.mean([100 * result(bundle, w)["chewing_seconds"] / len(w) for w in walks])
            )
            refused += [is_refused(bundle, each) for each in walks]
        print(
            f"  real gait, half {half}{', high-passed' * (form is high_passed)}: "
            f"{np.mean(shares):.1%}; by axis {', '.join(f'{each:.0%}' for each in shares)}; "
            f"{sum(refused)} of {len(refused)} refused"
        )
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
    worn = read_signal(necklace / "recording.csv", column="proximity")
    print(f"  the strain bundle refuses the necklace: {is_refused(bundle, worn.values, worn.rate)}")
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
