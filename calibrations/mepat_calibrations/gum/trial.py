"""A generated denture trial of two arms, for trying out `compare`."""

from datetime import date, timedelta
from pathlib import Path

import numpy as np

from mepat.batches.tables import write_table
from mepat_calibrations.gum import simulate

PEOPLE, STROKES = 40, 20
GAINS = {"conventional": 0.05, "implant": 0.2}  # in efficiency, as a share of the healthy norm
VISITS = {"baseline": 0, "3 months": 91}  # days after a person's first


def write_trial(folder: Path, gum: simulate.Gum, seed: int) -> Path:
    """A scan for each person and visit, and their sheet, whose path is returned."""
    rng, rows = np.random.default_rng([seed, 2]), []
    arms = rng.permutation([*GAINS] * (PEOPLE // len(GAINS)))
    for number, arm in enumerate(map(str, arms), 1):
        subject, age = f"T{number:02}", int(rng.integers(58, 86))
        ability = rng.uniform(0.38, 0.62) - 0.003 * (age - 72)
        for step, (visit, days) in enumerate(VISITS.items()):
            today = ability + step * rng.normal(GAINS[arm], 0.04) + rng.normal(0, 0.03)
            scans = simulate.specimen(STROKES * today, gum, rng)
            [path] = simulate.write_specimen(folder / "scans" / f"{subject}-{step + 1}", scans, gum)
            day = date(2026, 1, 12) + timedelta(2 * number + days)
            person = {"subject": subject, "group": arm, "age": age, "visit": visit}
            test = {"strokes": STROKES, "image": path.relative_to(folder).as_posix()}
            rows.append(person | {"date": day.isoformat()} | test)
    write_table(folder / "sheet.csv", lambda: rows)
    return folder / "sheet.csv"
