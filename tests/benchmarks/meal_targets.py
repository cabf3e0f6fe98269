"""The meal test's figures on generated studies, and on real meals if MEPAT_DATA is set.

python tests/benchmarks/meal_targets.py
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from mepat_calibrations.api import calibrate
from mepat_calibrations.meal.eaters import generate_meals
from mepat_calibrations.meal.simulate import write_study

TARGETS = ("mass", "energy")


def outcome(sheet, folder, **options):
    path = folder / "meal.mepat.xml"
    return calibrate("meal", sheet, path, jobs=1, force=True, **options).as_dict()


def against_the_paper(folder, seeds):
    rows = []
    for seed in seeds:
        found = outcome(write_study(folder, generate_meals(seed), seed), folder, cache=False)
        own, paper = found["performance"], found["baselines"]["paper"]
        rows.append([[own[f"{t}_mape"], paper[f"{t}_mape"], own[f"{t}_coverage"]] for t in TARGETS])
    for target, (own, paper, held) in zip(TARGETS, np.transpose(rows, (1, 2, 0)), strict=True):
        print(
            f"{target}: default {own.mean():.1%}, paper {paper.mean():.1%}, lower on "
            f"{(own < paper).sum()} of {len(own)}; "
            f"intervals hold {held.min():.1%} to {held.max():.1%}"
        )


def shuffled(folder, people, meals):
    study = write_study(folder, generate_meals(0, people, meals), 0).read_text().splitlines()[1:]
    rows = [line.split(",") for line in study]
    proven = dict.fromkeys(("default", "paper"), 0)
    for seed in range(20):
        masses = np.random.default_rng(seed).permutation([row[3] for row in rows])
        lines = [",".join([*row[:3], mass]) for row, mass in zip(rows, masses, strict=True)]
        sheet = folder / "shuffled.csv"
        sheet.write_text("\n".join(["subject,annotations,recording,mass", *lines]))
        for method in proven:
            proven[method] += outcome(sheet, folder, method=method)["status"] == "ok"
    print(f"shuffled masses, {people} people x {meals} meals: proven of 20: {proven}")


def seconds(*command):
    """CPU time."""
    start = sum(os.times()[2:4])
    subprocess.run([sys.executable, *map(str, command)], check=True, capture_output=True)
    return sum(os.times()[2:4]) - start


def ten_models(folder):
    sheet = write_study(folder, generate_meals(0), 0)
    options = ["--method", "paper", "--no-cache", "--jobs", 1, "--force", "--keep-unproven"]
    took = seconds("-m", "mepat", "calibrate", "meal", sheet, "-o", folder / "p.xml", *options)
    baseline = seconds("-c", "import onnx, onnxruntime, scipy.special, matplotlib.figure")
    print(f"the paper's ten models, nested: {took:.1f} s, {took / baseline:.1f} times the imports")


def real_meals(folder):
    sheet = Path(os.environ["MEPAT_DATA"], "meal-bites", "samples.csv")
    for method in ("default", "paper"):
        found = outcome(sheet, folder, method=method, cache=False)
        errors = {method: found["performance"], **found["baselines"]}
        listed = ", ".join(f"{name} {each['mass_mape']:.1%}" for name, each in errors.items())
        print(f"meal-bites (Ioannis Levi): {listed}; {found['status']}, p = {found['proof']['p']}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        against_the_paper(Path(scratch), range(10))
        against_the_paper(Path(scratch), range(10, 30))
        ten_models(Path(scratch))
        if "MEPAT_DATA" in os.environ:
            real_meals(Path(scratch))
        shuffled(Path(scratch), 28, 4)
        shuffled(Path(scratch), 10, 1)
