"""How well outlines tell two sides of a wafer from two wafers: python gum_pairing.py"""

import csv
import os
from pathlib import Path

import numpy as np

from mepat.assays.gum.pipeline import PIPELINE
from mepat.assays.gum.same_wafer import LIMIT, mismatch, radial_profile
from mepat.core.cases import Case

FOLDER = Path(os.environ["MEPAT_DATA"]) / "gum-blue"


def profile(name):
    [(specimen, _)] = PIPELINE.measure(Case.of(PIPELINE.columns, {"image": FOLDER / name}))
    return radial_profile(specimen.sides[0].outline)


if __name__ == "__main__":
    rows = list(csv.DictReader((FOLDER / "samples.csv").read_text().splitlines()))
    fronts, backs = ([profile(row[side]) for row in rows] for side in ("image", "image_b"))
    found = np.array([[mismatch(one, other) for other in backs] for one in fronts])
    many = np.array([int(row["strokes"]) >= 12 for row in rows])
    for name, chosen in (("12 strokes or more", many), ("under 12", ~many)):
        own = found[chosen][:, chosen]
        true, false = own.diagonal(), own[~np.eye(len(own), dtype=bool)]
        print(
            f"{name}: {np.sum(true > LIMIT)} of {len(true)} true pairs refused (largest "
            f"mismatch {true.max():.3f}); {np.mean(false > LIMIT):.1%} of {len(false)} false ones"
        )
