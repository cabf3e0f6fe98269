"""Time and memory of `mepat run` on a day and a week at 100 Hz, against pandas reading the CSV.

python tests/benchmarks/chewing_speed.py BUNDLE FOLDER [--week]

FOLDER takes the generated recordings: 130 MB a day, and 2 GB with the week.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl

from mepat_calibrations.chewing import generate, synthesis

HOUR = [("rest", 1800), ("talking", 600), ("rest", 600), ("walking", 400), ("rest", 200)]
MEAL = [("rest", 900), ("meal", 1500), ("talking", 600), ("rest", 600)]
EATING = [("meal", 3600)]


def day(seed, plans):
    """24 hours that start and end at the same level, so that days join without a jump."""
    rng = np.random.default_rng(seed)
    chewer = synthesis.draw_chewer(rng)
    hours = [generate.visit(rng, chewer, plan).values for plan in plans]
    return np.concatenate([x - np.linspace(x[0], x[-1], len(x)) + 1600 for x in hours])


def write(path, days):
    with path.open("wb") as file:
        for number, values in enumerate(days):
            times = (np.arange(len(values)) + number * len(values)) / 100
            table = pl.DataFrame({"time": times, "strain": values.round(1)})
            table.write_csv(file, include_header=number == 0, float_precision=2)


def run(bundle, path):
    """The result, wall and CPU seconds, and peak gigabytes of one call in a fresh process."""
    # A small go-between starts it: a child's peak memory begins at its parent's.
    launch = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", launch, sys.executable, "-m", "mepat", "run", bundle, path]
    before, started = sum(os.times()[2:4]), time.perf_counter()
    line, peak = subprocess.check_output([*command, "--json"], text=True).splitlines()
    seconds = np.array([time.perf_counter() - started, sum(os.times()[2:4]) - before])
    return json.loads(line), seconds, int(peak) * 1024 / 1e9


def reading(path):
    started = np.array([time.perf_counter(), time.process_time()])
    pd.read_csv(path)
    return np.array([time.perf_counter(), time.process_time()]) - started


def main(bundle, folder):
    folder.mkdir(parents=True, exist_ok=True)
    usual = [MEAL if hour in (7, 12, 19) else HOUR for hour in range(24)]
    write(folder / "minute.csv", [day(0, [[("meal", 60)]])])
    start_up = np.min([run(bundle, folder / "minute.csv")[1] for _ in range(3)], axis=0)
    for name, plans in [("a usual day", usual), ("24 hours of eating", [EATING] * 24)]:
        path = folder / "day.csv"
        write(path, [day(0, plans)])
        trials = [(*run(bundle, path), reading(path)) for _ in range(3)]
        ours, theirs = (np.min([trial[index] for trial in trials], axis=0) for index in (1, 3))
        wall, cpu = (ours - start_up) / theirs
        print(
            f"{name}: {wall:.2f} times pandas' {theirs[0]:.2f} s (CPU: {cpu:.2f} times), "
            f"{trials[0][2]:.2f} GB, {trials[0][0]['chews']} chews"
        )
    if "--week" in sys.argv:
        apart = []
        for seed in range(7):
            write(folder / "day.csv", [day(seed, usual)])
            apart += [
                (
                    round(each["start"] + seed * 86400, 2),
                    round(each["end"] + seed * 86400, 2),
                    each["chews"],
                )
                for each in run(bundle, folder / "day.csv")[0]["bouts"]
            ]
        write(folder / "week.csv", (day(seed, usual) for seed in range(7)))
        result, seconds, peak = run(bundle, folder / "week.csv")
        whole = [(each["start"], each["end"], each["chews"]) for each in result["bouts"]]
        print(
            f"a week: {seconds[0]:.0f} s, {peak:.2f} GB, {len(whole)} bouts, of which "
            f"{len(set(whole) ^ set(apart))} differ from the days run apart"
        )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
