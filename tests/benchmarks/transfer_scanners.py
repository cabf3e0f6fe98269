"""What docs/transfer.md describes: other scanners, simulated on people outside the calibration.

MEPAT_DATA=... python tests/benchmarks/transfer_scanners.py [SPLITS]

Each split deals gum-blue's people into 16 to calibrate on and 16 local volunteers. The error
after adapting is that of each volunteer held out from the correction.
"""

import os
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from mepat.batches.tables import write_table
from mepat_calibrations.api import adapt, calibrate, evaluate
from mepat_calibrations.gum import dataset
from mepat_calibrations.workflows.calibrate import labelled_cases

VOLUNTEERS = 16
LUMA = np.array([0.299, 0.587, 0.114])
SCANNERS = {
    "unchanged": {},
    "gain 0.8": {"gain": 0.8},
    "gain 1.3": {"gain": 1.3},
    "gamma 1.5": {"gamma": 1.5},
    "warm 15%": {"balance": (1.15, 1, 0.85)},
    "blur 0.3 mm": {"blur_mm": 0.3},
    "half the saturation": {"saturation": 0.5},
    "sharpened": {"gain": 0.9, "sharpen": 1},
    "a little of each": {"gain": 0.9, "gamma": 0.85, "balance": (1.05, 1, 0.93), "blur_mm": 0.1},
}


def rescan(
    source, target, gain=1.0, gamma=1.0, balance=(1, 1, 1), blur_mm=0.0, saturation=1, sharpen=0
):
    """`sharpen` is the amount of an unsharp mask with a radius of 0.5 mm."""
    with Image.open(source) as image:
        pixels, dpi = np.asarray(image.convert("RGB")), image.info["dpi"]
    if blur_mm:
        pixels = cv2.GaussianBlur(pixels, (0, 0), blur_mm * dpi[0] / 25.4)
    pixels = cv2.transform(pixels, saturation * np.eye(3) + (1 - saturation) * LUMA)
    if sharpen:
        smooth = cv2.GaussianBlur(pixels, (0, 0), 0.5 * dpi[0] / 25.4)
        pixels = cv2.addWeighted(pixels, 1 + sharpen, smooth, -sharpen, 0)
    curve = 255 * (np.arange(256)[:, None] / 255) ** gamma * gain * np.array(balance)
    pixels = cv2.LUT(pixels, curve.round().clip(0, 255).astype(np.uint8)[None])
    Image.fromarray(pixels).save(target, dpi=dpi, quality=95)


def measure_each_scan_once():
    measure, known = dataset.measure_specimen, {}

    def remembered(case, recipe, by_side):
        key = (case["image"], recipe.features)
        if key not in known:
            known[key] = measure(case, recipe, by_side)
        return known[key]

    dataset.measure_specimen = remembered


def splits(cases, count):
    people = sorted({case["subject"] for case in cases})
    for seed in range(100, 100 + count):
        local = set(np.random.default_rng(seed).permutation(people)[:VOLUNTEERS])
        yield [[c for c in cases if (c["subject"] in local) == side] for side in (True, False)]


def sheet(folder, cases, scanner):
    rows = []
    for case in cases:
        image = case["image"]
        if SCANNERS[scanner]:
            image = folder / f"{scanner} {image.name}"
            if not image.exists():
                rescan(case["image"], image, **SCANNERS[scanner])
        rows.append({"subject": case["subject"], "strokes": case["strokes"], "image": str(image)})
    write_table(folder / "sheet.csv", lambda: rows)
    return folder / "sheet.csv"


def error(outcome):
    mae = outcome.performance.figures.get("mae")
    return mae.value if mae else np.nan


def trials(folder, cases, count):
    parent, child = folder / "parent.mepat.xml", folder / "local.mepat.xml"
    for volunteers, reference in splits(cases, count):
        own = {"jobs": 1, "force": True, "keep_unproven": True}
        calibrate("gum", sheet(folder, reference, "unchanged"), parent, cache=False, **own)
        print("Calibrated a parent.", file=sys.stderr)
        for scanner in SCANNERS:
            scans = sheet(folder, volunteers, scanner)
            here = evaluate(parent, scans, jobs=1)
            if scanner == "unchanged":
                original = error(here)
            after = adapt(parent, scans, child, eligible=True, **own)
            yield {
                "scanner": scanner,
                "original": original,
                "added": error(here) - original,
                "refused": 1 - here.performance.figures["answered"].value,
                "verdict": here.transfer.verdict,
                "ratio": error(after) / original,
                "answered": after.performance.figures["answered"].value,
                "coverage": after.performance.figures["coverage"].value,
                "unproven": after.status != "ok",
            }


def summary(name, rows):
    def mean(key):
        known = [row[key] for row in rows if row[key] == row[key]]
        return np.mean(known) if known else np.nan

    verdicts = ("transfers", "undecided", "does not transfer")
    print(
        f"{name:20} n {len(rows):3}  original {mean('original'):.2f}  added {mean('added'):5.2f}",
        f"refused {mean('refused'):4.0%}  yes/undecided/no",
        "/".join(str(sum(row["verdict"] == each for row in rows)) for each in verdicts),
        f" adapted/original {mean('ratio'):.2f} (worst {max(row['ratio'] for row in rows):.2f},",
        f"within 15%: {sum(row['ratio'] <= 1.15 for row in rows)})",
        f"answered {mean('answered'):.0%} coverage {mean('coverage'):.0%}",
        f"unproven {sum(row['unproven'] for row in rows)}",
    )


if __name__ == "__main__":
    measure_each_scan_once()
    source = labelled_cases("gum", Path(os.environ["MEPAT_DATA"], "gum-blue/one-side.csv"), {})
    with tempfile.TemporaryDirectory() as scratch:
        found = list(trials(Path(scratch), source, int(sys.argv[1]) if sys.argv[1:] else 4))
    for each in SCANNERS:
        summary(each, [row for row in found if row["scanner"] == each])
    harmful = [row for row in found if not row["added"] <= 0.5]  # all refused gives NaN
    summary("over half a stroke", harmful)
    summary("other changes", [r for r in found if r["added"] <= 0.5 and SCANNERS[r["scanner"]]])
