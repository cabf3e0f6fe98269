"""The gum figures of docs/gum.md that `mepat calibrate` does not print.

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


def rescaled(dpi):
    def change(image):
        size = [round(side * dpi / 400) for side in image.size]
        return image.resize(size, Image.Resampling.LANCZOS), dpi

    return change


CHANGES = {
    "turned 90°.jpg": lambda image: (image.rotate(90, expand=True), 400),
    "turned 33°.jpg": lambda image: (
        image.rotate(33, Image.Resampling.BICUBIC, expand=True, fillcolor=(30, 32, 31)),
        400,
    ),
    "turned 33° on white.jpg": lambda image: (
        image.rotate(33, Image.Resampling.BICUBIC, expand=True, fillcolor="white"),
        400,
    ),
    "mirrored.jpg": lambda image: (image.transpose(Image.Transpose.FLIP_LEFT_RIGHT), 400),
    "lossless.png": lambda image: (image, 400),
    "150 dpi.png": rescaled(150),
    "300 dpi.jpg": rescaled(300),
    "600 dpi.jpg": rescaled(600),
}


def invariance(test, folder):
    scans = sorted((DATA / "gum-blue/scans").iterdir())[::8]
    before = np.array([each.equivalent_strokes for each in test.run(*scans, strokes=20)], float)
    for name, change in CHANGES.items():
        after = []
        for scan in scans:
            image, dpi = change(Image.open(scan))
            image.save(folder / name, dpi=(dpi, dpi), quality=92, compress_level=1)
            after.append(test.run(folder / name, strokes=20)[0].equivalent_strokes)
        moved = np.abs(np.array(after, float) - before)
        print(
            f"{name}: moves {np.nanmean(moved):.2f} strokes on average, at most "
            f"{np.nanmax(moved):.2f}; {np.isnan(moved).sum()} of {len(scans)} refused"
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
        invariance(mepat.load(blue.path), scratch)
        other_gum(mepat.load(blue.path))
        poor_chewers(scratch)
