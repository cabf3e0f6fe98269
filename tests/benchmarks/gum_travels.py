"""docs/gum.md's figures on presses, photos, flaws and speed, with the people held out.

MEPAT_DATA=... python tests/benchmarks/gum_travels.py [EVERY [SEED]]

Bundles are calibrated on one side of half of the people, and given the other half's scans: each
EVERY-th of them (4 unless told). SEED places the flaws and draws the photos.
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
import gum_flaws
import numpy as np
from gum_photos import CLOTHS, GROUNDS, photo, save_photo
from PIL import Image

import mepat
from mepat.assays.gum.cie import to_linear
from mepat.batches.tables import write_table
from mepat_calibrations.api import calibrate

BLUE = Path(os.environ["MEPAT_DATA"], "gum-blue")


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
    image = Image.fromarray(scan).rotate(
        33, Image.Resampling.BICUBIC, expand=True, fillcolor=gum_flaws.LID
    )
    return np.asarray(image)


def powered(power, gain=1):
    levels = (255 * gain * (np.arange(256) / 255) ** power).round().clip(0, 255).astype(np.uint8)
    return lambda scan, _: cv2.LUT(scan, levels)


def saturated(share):
    mixing = share * np.eye(3) + (1 - share) * np.array([0.3, 0.59, 0.11])
    return lambda scan, _: cv2.transform(scan, mixing)


CHANGES = {
    "pressed 15% wider": pressed(1.15, 1.15),
    "pressed 13% narrower": pressed(0.87, 0.87),
    "oval, 1.2 by 0.83": pressed(1.2, 0.83),
    "turned by 33°": turned,
    "at 150 dpi": lambda scan, _: cv2.resize(
        scan, None, fx=3 / 8, fy=3 / 8, interpolation=cv2.INTER_AREA
    ),
    **{f"levels to the power {power}": powered(power) for power in (0.45, 0.7, 1.4, 1.8)},
    **{f"{share:.0%} saturation": saturated(share) for share in (0.7, 0.55, 0.4, 0.2)},
    "levels 10% too high": powered(1, 1.1),
    "linear gamma": lambda scan, _: (255 * to_linear(scan) + 0.5).astype(np.uint8),
    "blurred by 0.6 mm": lambda scan, _: cv2.GaussianBlur(scan, (0, 0), 9.5),
}
FLAWS = {
    "cropped by 30 or 40%": gum_flaws.cropped,
    "cropped, then given a border": gum_flaws.bordered,
    "covered by 30 or 40%": gum_flaws.covered,
    "written on": gum_flaws.written,
    "overlapping itself by 5 mm": gum_flaws.overlapping,
    "glare": gum_flaws.glaring,
    "a hard shadow": gum_flaws.shadowed,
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


def photographed(name, scans, grounds, folder, rng):
    """Report on a photo of each scan, on each of the grounds in turn, and return their paths."""
    photos = [folder / f"{name} {index}.jpg" for index in range(len(scans))]
    before, after = [each[2] for each in scans], []
    for index, (test, _, _, scan, mask) in enumerate(scans):
        cut_out = cv2.erode(mask, np.ones((7, 7)))
        save_photo(photo(scan, cut_out, rng, grounds[index % len(grounds)]), photos[index])
        after.append(test.run(photos[index], strokes=20))
    report(name, before, after)
    for index, ground in enumerate(grounds if len(grounds) > 1 else ()):
        report(f"  {ground}", before[index :: len(grounds)], after[index :: len(grounds)])
    return photos


def main(folder, every=4, seed=1):
    scans, rng = [], np.random.default_rng(seed)
    for test, path in held_out(folder, every):
        [result] = test.run(path, strokes=20, side_files=["masks"])
        if not result.code:
            mask = np.asarray(Image.open(io.BytesIO(*result.files["masks"].values())))
            scans.append((test, path, result, np.asarray(Image.open(path)), mask))
    before = [each[2] for each in scans]
    for name, change in CHANGES.items():
        report(name, before, [t.run(change(s, m), strokes=20) for t, _, _, s, m in scans])
    for name, spoil in FLAWS.items():
        report(name, before, [t.run(spoil(s, m, rng), strokes=20) for t, _, _, s, m in scans])
    others = [scans[index][3:] for index in rng.permutation(len(scans))]
    pages = (gum_flaws.overlapping(*a[3:], rng, b) for a, b in zip(scans, others, strict=True))
    after = [each[0].run(page, strokes=20) for each, page in zip(scans, pages, strict=True)]
    report("overlapping another by 5 mm", before, after)
    photos = photographed("12 MP photos", scans, GROUNDS, folder, rng)
    photographed("on a white card", scans, ["white card"], folder, rng)
    photographed("on cloth", scans, [*CLOTHS], folder, rng)
    print("one more scan:", over_decoding(test, [each[1] for each in scans]))
    print("a 12 MP photo:", over_decoding(test, photos[:6]))
    for path in photos[:6]:
        save_photo(np.asarray(Image.open(path)), path, iphone=True)
    print("the same in Display P3, upright:", over_decoding(test, photos[:6]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), *map(int, sys.argv[1:]))
