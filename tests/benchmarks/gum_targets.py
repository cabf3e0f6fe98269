"""docs/gum.md's figures on outlines, another gum and very poor chewers.

MEPAT_DATA=... python tests/benchmarks/gum_targets.py
"""

import os
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import mepat
from mepat_calibrations.api import calibrate
from mepat_calibrations.gum import simulate

DATA = Path(os.environ["MEPAT_DATA"])


def outlines(method):
    for gum in ("gum-blue", "gum-red"):
        overlaps = []
        for mask in sorted((DATA / gum / "masks").iterdir()):
            [scan] = (DATA / gum / "scans").glob(f"{mask.stem}.*")
            found = mepat.measure("gum", scan, side_files=["masks"], outline=method)[0]
            with tempfile.TemporaryFile() as file:
                file.write(found.files["masks"][mask.name])
                ours, theirs = (np.asarray(Image.open(f).convert("L")) > 127 for f in (file, mask))
            overlaps.append((ours & theirs).sum() / (ours | theirs).sum())
        print(
            f"{method} outline, {gum}: IoU mean {np.mean(overlaps):.3f}, least {min(overlaps):.3f}"
        )


def other_gum(test):
    results = test.run(DATA / "gum-red/scans", strokes=20)
    print(f"red scans refused: {sum(r.status == 'refused' for r in results)} of {len(results)}")


def poor_chewers(folder):
    colours = {
        "red and white": simulate.Gum(),
        "blue and pink": simulate.Gum((60, 110, 200), (235, 130, 170), (240, 240, 240)),
        "green and red": simulate.Gum((60, 160, 80), (200, 50, 60), (200, 198, 202)),
        "blue and yellow": simulate.Gum((40, 90, 190), (240, 220, 70), (20, 20, 20)),
    }
    for name, gum in colours.items():
        sheet = simulate.write_study(folder / name, gum, people=12, strokes=(5, 10, 15, 20))
        test = mepat.load(calibrate("gum", sheet, folder / f"{name}.mepat.xml").path)
        rng, results = np.random.default_rng(1), []
        for strokes in (0, 1) * 10:
            [scan] = simulate.write_specimen(
                folder / "x", simulate.specimen(strokes, gum, rng), gum
            )
            results += test.run(scan, strokes=20)
        lowest = sum(each.stroke_class == 5 for each in results)
        print(f"generated {name}, 0 or 1 strokes: lowest class for {lowest} of {len(results)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        outlines("default")
        outlines("paper")
        blue = calibrate("gum", DATA / "gum-blue/one-side.csv", scratch / "blue.mepat.xml")
        other_gum(mepat.load(blue.path))
        poor_chewers(scratch)
