"""How often generated trials of 40 people reach p < 0.05 by chance, and cover a true difference.

    python tests/benchmarks/trial_targets.py [TRIALS]

Results are drawn as numbers, not scanned, and go through `mepat.compare`. One in twenty is missing.
"""

import sys

import numpy as np

import mepat

PEOPLE, PLANTED = 40, 0.1
NOISES = {
    "normal": lambda rng: rng.normal(0, 0.08),
    "skewed": lambda rng: rng.gamma(2, 0.057),
}


def difference(rng, noise, planted):
    lines = []
    for person in range(PEOPLE):
        level, treated = rng.uniform(0.35, 0.8), person % 2
        after = 0.2 + 0.8 * level + planted * treated
        for visit, value in (("before", level), ("after", after))[: 1 + (rng.random() > 0.05)]:
            labels = {"subject": f"p{person}", "visit": visit, "group": "AB"[treated]}
            lines.append(labels | {"test": "gum", "efficiency": max(value + noise(rng), 0)})
    return mepat.compare(lines, group="group")["efficiency"].groups[0]


def main(trials):
    for name, noise in NOISES.items():
        rng = np.random.default_rng(0)
        false = np.mean([difference(rng, noise, 0)["p"] < 0.05 for _ in range(trials)])
        rows = [difference(rng, noise, PLANTED) for _ in range(trials)]
        covered = np.mean([r["difference_low"] <= PLANTED <= r["difference_high"] for r in rows])
        print(
            f"{name} noise: p < 0.05 in {false:.1%} (3 to 7), covered in {covered:.1%} (93 to 97)"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
