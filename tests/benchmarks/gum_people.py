"""docs/lab.md's table: what a gum bundle gains from more people, on the public blue gum.

MEPAT_DATA=... python tests/benchmarks/gum_people.py
"""

import csv
import os
import tempfile
from pathlib import Path

import numpy as np

import mepat
from mepat.batches.tables import write_table
from mepat_calibrations.api import calibrate

BLUE = Path(os.environ["MEPAT_DATA"], "gum-blue")
SIZES, TESTED, DRAWS = (6, 12, 22), 10, 4


def sheet_of(people: np.ndarray, rows: list[dict[str, str]], path: Path) -> Path:
    own = [
        row | {side: str(BLUE / row[side]) for side in ("image", "image_b")}
        for row in rows
        if row["subject"] in people
    ]
    write_table(path, lambda: own)
    return path


def figures(results: list[mepat.Result]) -> tuple[float, float, float]:
    """The error in strokes, the share that the interval holds, and the share refused."""
    given = [each for each in results if not each.reason]
    held = [
        each.equivalent_strokes_low <= each.strokes <= each.equivalent_strokes_high
        for each in given
        if each.equivalent_strokes_low is not None
    ]
    error = np.mean([abs(each.equivalent_strokes - each.strokes) for each in given])
    return float(error), float(np.mean(held or [np.nan])), 1 - len(given) / len(results)


def main(folder: Path) -> None:
    rows = list(csv.DictReader((BLUE / "samples.csv").read_text().splitlines()))
    people = sorted({row["subject"] for row in rows})
    for size in SIZES:
        found = []
        for draw in range(DRAWS):
            order = np.random.default_rng(draw).permutation(people)
            study = sheet_of(order[TESTED:][:size], rows, folder / "study.csv")
            bundle = folder / "gum.mepat.xml"
            calibrate("gum", study, bundle, jobs=1, force=True, keep_unproven=True)
            others = sheet_of(order[:TESTED], rows, folder / "others.csv")
            found.append(figures(mepat.load(bundle).run(sheet=others, jobs=1)))
        errors, (error, held, refused) = np.array(found)[:, 0], np.mean(found, axis=0)
        print(
            f"{size} people: error {error:.2f} ({errors.min():.2f} to {errors.max():.2f}) strokes, "
            f"interval holds {held:.0%}, refused {refused:.1%}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
