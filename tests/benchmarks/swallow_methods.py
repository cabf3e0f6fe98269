"""The swallow test's accuracy and honesty.

    python tests/benchmarks/swallow_methods.py [PART]...

`clips` and part of `shuffles` read the folder in MEPAT_DATA. The other parts are generated.
swallow_real.py tries the finder and bundles on real sound.
"""

import csv
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

import mepat
from mepat.batches.tables import write_table
from mepat_calibrations.api import calibrate, evaluate
from mepat_calibrations.swallow import sounds
from mepat_calibrations.swallow.simulate import write_clips, write_sound

SEED = int(os.environ.get("SEED", "9000"))
METHODS = ("paper", "default")
SWALLOWS = ("water", "capsule", "food", "saliva")


def people(count, **options):
    for number in range(count):
        rng = np.random.default_rng(SEED + number)
        yield rng, sounds.person(rng, **options)


def calibrated(sheet, folder, method="default", **options):
    settings = {"keep_unproven": True, "force": True, "jobs": 1}
    path = folder / f"{method}.mepat.xml"
    return calibrate("swallow", sheet, path, method=method, **settings, **options)


def accuracy(outcome):
    return outcome.performance.figures["accuracy"].value


def rows_of(sheet):
    return list(csv.DictReader(sheet.read_text().splitlines()))


def real(name):
    return Path(os.environ["MEPAT_DATA"], name)


def middles(path):
    [result] = mepat.measure("swallow", path)
    return [(each["start"] + each["end"]) / 2 for each in result.swallows]


def finding(folder):
    made, found = Counter(), Counter()
    for rng, who in people(25):
        kinds = rng.permutation([*SWALLOWS, *sounds.OTHER_SOUNDS] * 4).tolist()
        sound, events = sounds.recording(rng, who, kinds)
        times = middles(write_sound(folder / "a.wav", sound))
        for event in events:
            made[event.kind] += 1
            found[event.kind] += any(event.start - 0.3 < at < event.end + 0.3 for at in times)
    print("taken for a swallow:", {kind: f"{found[kind]} of {made[kind]}" for kind in made})


def doubted(folder):
    """What becomes of a person's later swallows, in one recording, under their own bundle."""
    doubts, kinds = Counter(), ["water", "capsule"] * 15
    for rng, who in people(20):
        test = mepat.load(calibrated(write_clips(folder, rng, {"a": who}), folder).path)
        [result] = test.run((sounds.recording(rng, who, kinds, drift=0.5)[0], sounds.RATE))
        doubts.update(each["doubt"] or "labelled" for each in result.swallows)
    print(f"of {20 * len(kinds)}:", dict(doubts))


def collar(folder):
    """A day of nothing but rustle and rubbing, under the wearer's own bundle."""
    said, readings = Counter(), Counter()
    for rng, who in people(10, contrast=2):
        test = mepat.load(calibrated(write_clips(folder, rng, {"a": who}), folder).path)
        sound, _ = sounds.recording(rng, who, ["rustle", "rub"] * 20)
        results = test.run(write_sound(folder / "2026-01-01.wav", sound))
        said.update(each["label"] for each in results[0].swallows)
        readings[test.by_day(results)[0]["reading"]] += 1
    print("of 400:", dict(said), dict(readings))


def methods(folder):
    scores = []
    for rng, who in people(60):
        sheet = write_clips(folder, rng, {"a": who})
        outcomes = [calibrated(sheet, folder, method) for method in METHODS]
        answered = outcomes[1].performance.figures["answered"].value
        scores.append([*map(accuracy, outcomes), answered])
    scores = np.array(scores)
    for name, rows in (("all", scores), ("70-85%", scores[abs(scores[:, 0] - 0.775) < 0.0751])):
        paper, default, answered = rows.mean(axis=0)
        print(
            f"{name}: {len(rows)} people; paper {paper:.3f}, default {default:.3f} (answers "
            f"{answered:.3f}); default worse for {np.sum(rows[:, 1] < rows[:, 0])}"
        )


def drift(folder):
    """The same later swallows with and without drift, under bundles of the first day."""
    variants = [("default", 4), ("paper", 4), ("paper", 6)]
    scores = []
    for number, (rng, who) in enumerate(people(12)):
        first = write_clips(folder / "first", rng, {"a": who}, drifts={"1": 0, "2": 0})
        later = [
            write_clips(
                folder / f"later{size}",
                np.random.default_rng(number),
                {"a": who},
                each=25,
                drifts={"3": size},
            )
            for size in (0, 2)
        ]
        paths = (calibrated(first, folder, name, levels=n).path for name, n in variants)
        scores.append([[accuracy(evaluate(p, sheet, jobs=1)) for sheet in later] for p in paths])
    for variant, rows in zip(variants, np.swapaxes(scores, 0, 1), strict=True):
        still, drifted = rows.mean(axis=0)
        worst = np.max(rows[:, 0] - rows[:, 1])
        print(f"{variant}: {still:.3f} without drift, {drifted:.3f} with; worst loss {worst:.2f}")


def days(folder):
    """Calibrated on water and capsules only. A day has 5 to 80 swallows, in any mixture."""
    for method, contrast in (("default", 1), ("default", 2), ("paper", 1), ("paper", 2)):
        positive = Counter()
        for rng, who in people(20, contrast=contrast):
            sheet = write_clips(folder, rng, {"a": who}, each=10)
            test = mepat.load(calibrated(sheet, folder, method).path)
            for day in range(7):
                kinds = ["cough", "speech"]
                shares = rng.dirichlet([2, 2, 2])
                for kind in rng.choice(["water", "food", "saliva"], rng.integers(5, 81), p=shares):
                    kinds += ["chewing"] * (kind == "food" and rng.random() < 0.3) + [str(kind)]
                name = "no capsule"
                if day == 5:
                    name, kinds = "one capsule in a day", [*kinds, "capsule"]
                elif day == 6:
                    name, kinds = "ten capsules alone", ["capsule"] * 10
                sound, _ = sounds.recording(rng, who, kinds, pause=1.5)
                results = test.run(write_sound(folder / "2026-01-01.wav", sound))
                positive[name] += test.by_day(results)[0]["reading"] == "positive"
                positive[f"{name}, of"] += 1
        print(method, f"contrast {contrast}", dict(positive), flush=True)


def shuffles(folder):
    (rng, who), *others = people(7)
    group = {f"p{number}": other for number, (_, other) in enumerate(others)}
    for sheet in (
        write_clips(folder, rng, {"a": who}),
        write_clips(folder / "other", rng, {"b": group["p0"]}),
        write_clips(folder / "group", rng, group, each=5),
        real("swallow-clips/samples.csv"),
    ):
        rows = [row | {"clip": str(sheet.parent / row["clip"])} for row in rows_of(sheet)]
        for method in METHODS:
            rng, outcomes = np.random.default_rng(SEED), []
            for _ in range(20):
                labels = rng.permutation([row["label"] for row in rows]).tolist()
                mixed = [row | {"label": label} for row, label in zip(rows, labels, strict=True)]
                write_table(folder / "shuffled.csv", mixed.copy)
                outcomes.append(calibrated(folder / "shuffled.csv", folder, method))
            mean, proven = np.mean([*map(accuracy, outcomes)]), [o.status for o in outcomes]
            print(f"{len(rows)} clips, {method}: {mean:.3f}, {proven.count('ok')} of 20 proven")


def clips(folder):
    for method in METHODS:
        performance = calibrated(real("swallow-clips/samples.csv"), folder, method).performance
        print(method, performance.figures, performance.proof)


def main(*known):
    """Run the parts that the command line names, or all."""
    parts = {part.__name__: part for part in known}
    for name in sys.argv[1:] or parts:
        started = time.process_time()
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
        print(f"-- {name}: {time.process_time() - started:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main(finding, doubted, collar, methods, drift, days, shuffles, clips)
