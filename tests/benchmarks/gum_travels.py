"""docs/gum.md's figures on presses, photos, flaws and speed, with the people held out.

MEPAT_DATA=... python tests/benchmarks/gum_travels.py [EVERY]

Bundles are calibrated on one side of half of the people, and given the other half's scans: each
EVERY-th of them (4 unless told).
"""

import csv
import io
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from gum_photos import GROUNDS, photo, save_photo
from PIL import Image

import mepat
from mepat.assays.gum.cie import to_levels, to_linear
from mepat.batches.tables import write_table
from mepat_calibrations.api import calibrate

BLUE = Path(os.environ["MEPAT_DATA"], "gum-blue")
LID = (30, 32, 31)
RNG = np.random.default_rng(1)


def held_out(folder, every):
    """Each scan's path, with a bundle that has not met its person."""
    rows = list(csv.DictReader((BLUE / "one-side.csv").read_text().splitlines()))
    rows = [row | {"image": str(BLUE / row["image"])} for row in rows]
    for half in (0, 1):
        known = [row for row in rows if int(row["subject"][1:]) % 2 == half]
        bundle = folder / f"{half}.mepat.xml"
        if not bundle.exists():
            write_table(folder / "study.csv", lambda known=known: known)
            calibrate("gum", folder / "study.csv", bundle, jobs=1, keep_unproven=True)
        test = mepat.load(bundle)
        yield from [(test, Path(row["image"])) for row in rows if row not in known][::every]


def pressed(across, down):
    return lambda scan, _: cv2.resize(scan, None, fx=across, fy=down, interpolation=cv2.INTER_CUBIC)


def turned(scan, _):
    image = Image.fromarray(scan).rotate(33, Image.Resampling.BICUBIC, expand=True, fillcolor=LID)
    return np.asarray(image)


def powered(power, gain=1):
    levels = (255 * gain * (np.arange(256) / 255) ** power).round().clip(0, 255).astype(np.uint8)
    return lambda scan, _: cv2.LUT(scan, levels)


def lit(change):
    """`change` takes the light, and each pixel's place in mm from the wafer's middle."""

    def changed(scan, mask):
        rows, columns = np.nonzero(mask[::8, ::8])
        y, x = np.indices(mask.shape, np.float32)[..., None]
        x, y = (x - 8 * float(columns.mean())) / 15.75, (y - 8 * float(rows.mean())) / 15.75
        return (255 * to_levels(change(to_linear(scan), x, y).clip(0, 1)) + 0.5).astype(np.uint8)

    return changed


def cropped(scan, mask):
    turns = RNG.integers(4)
    columns = np.flatnonzero(np.rot90(mask, turns).any(axis=0))
    cut = columns[-1] - RNG.choice([0.3, 0.4]) * len(columns)
    return np.ascontiguousarray(np.rot90(scan, turns)[:, : int(cut)])


def written(scan, mask):
    rows, columns = np.nonzero(mask)
    corner = (int(columns.mean()) - 80, int(rows.mean()) + 40)
    return cv2.putText(
        scan.copy(), "P7", corner, 0, 3.5, [(20, 20, 25), (30, 50, 150)][RNG.integers(2)], 6
    )


def overlapping(scan, mask):
    """With itself upside down, by 5 mm along the row through its middle."""
    height, width = mask.shape
    row = int(np.nonzero(mask)[0].mean())
    other, cover = (np.roll(each[::-1, ::-1], 2 * row - height, axis=0) for each in (scan, mask))
    left = 2 * np.flatnonzero(mask[row])[-1] - width - 79
    page = np.full((height, 2 * width, 3), LID, np.uint8)
    page[:, :width] = scan
    page[:, left : left + width][cover > 0] = other[cover > 0]
    return page


CHANGES = {
    "pressed 15% wider": pressed(1.15, 1.15),
    "pressed 13% narrower": pressed(0.87, 0.87),
    "oval, 1.2 by 0.83": pressed(1.2, 0.83),
    "turned by 33°": turned,
    "at 150 dpi": lambda scan, _: cv2.resize(
        scan, None, fx=3 / 8, fy=3 / 8, interpolation=cv2.INTER_AREA
    ),
    **{f"levels to the power {power}": powered(power) for power in (0.45, 0.7, 1.4, 1.8)},
    "levels 10% too high": powered(1, 1.1),
    "linear gamma": lambda scan, _: (255 * to_linear(scan) + 0.5).astype(np.uint8),
    "cropped by 30 or 40%": cropped,
    "cropped, then given a border": lambda scan, mask: cv2.copyMakeBorder(
        cropped(scan, mask), 80, 80, 80, 80, cv2.BORDER_CONSTANT, value=LID
    ),
    "written on": written,
    "overlapping by 5 mm": overlapping,
    "glare": lit(lambda light, x, y: light + np.exp(-(x * x + y * y) / 25)),
    "a shadow of 50%": lit(lambda light, x, y: light * (1 - np.float32(0.5) * (x + y / 3 > 2))),
    "blurred by 0.6 mm": lambda scan, _: cv2.GaussianBlur(scan, (0, 0), 9.5),
}


def report(name, before, after):
    given = [(a, b[0]) for a, b in zip(before, after, strict=True) if len(b) == 1 and not b[0].code]
    moves = [abs(a.equivalent_strokes - b.equivalent_strokes) for a, b in given] or [0]
    others = Counter(" + ".join(str(r.code) for r in b) for b in after if len(b) > 1 or b[0].code)
    print(
        f"{name}: {len(given)} of {len(after)} answered, {sum(not b.doubts for _, b in given)} "
        f"undoubted; moves {np.mean(moves):.2f} (most {max(moves):.1f}) {dict(others) or ''}"
    )


def over_decoding(test, paths):
    def decode():
        for path in paths:
            with Image.open(path) as image:
                image.load()

    def seconds(work):
        start = time.process_time()
        work()
        return time.process_time() - start

    tries = [
        (seconds(lambda: test.run(*paths, strokes=20, jobs=1)), seconds(decode)) for _ in "123"
    ]
    ours, theirs = np.min(tries, axis=0)
    return f"{ours / theirs:.2f} times its decoding ({ours / len(paths) * 1000:.1f} ms)"


def main(folder, every):
    scans = []
    for test, path in held_out(folder, every):
        [result] = test.run(path, strokes=20, side_files=["masks"])
        if not result.code:
            mask = np.asarray(Image.open(io.BytesIO(*result.files["masks"].values())))
            scans.append((test, path, result, np.asarray(Image.open(path)), mask))
    before = [each[2] for each in scans]
    for name, change in CHANGES.items():
        report(name, before, [t.run(change(s, m), strokes=20) for t, _, _, s, m in scans])
    photos, after = [folder / f"{index}.jpg" for index in range(len(scans))], []
    for index, (test, _, _, scan, mask) in enumerate(scans):
        cut_out = cv2.erode(mask, np.ones((7, 7)))
        save_photo(photo(scan, cut_out, RNG, GROUNDS[index % len(GROUNDS)]), photos[index])
        after.append(test.run(photos[index], strokes=20))
    report("12 MP photos", before, after)
    for index, ground in enumerate(GROUNDS):
        report(f"  {ground}", before[index :: len(GROUNDS)], after[index :: len(GROUNDS)])
    print("one more scan:", over_decoding(test, [each[1] for each in scans]))
    print("a 12 MP photo:", over_decoding(test, photos[:6]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), int(sys.argv[1]) if sys.argv[1:] else 4)
