"""Generated inputs, from seeds that nothing was tuned to, and the baseline that reads each kind."""

import os
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import soundfile
from PIL import Image
from scipy.signal import resample_poly

from mepat_calibrations.chewing import simulate as chewing
from mepat_calibrations.chewing import synthesis
from mepat_calibrations.gum import simulate as gum
from mepat_calibrations.meal import simulate as meal
from mepat_calibrations.meal.eaters import generate_meals
from mepat_calibrations.swallow import simulate as swallow
from mepat_calibrations.swallow import sounds

SEED = 90210
GUM = gum.Gum(dpi=400)
IDLE_HOUR = [("rest", 1800), ("talking", 600), ("rest", 600), ("walking", 400), ("rest", 200)]
MEAL_HOUR = [("rest", 900), ("meal", 1500), ("talking", 600), ("rest", 600)]
DAY = [MEAL_HOUR if hour in (7, 12, 19) else IDLE_HOUR for hour in range(24)]
SPEAKER = sounds.person(np.random.default_rng(SEED), contrast=2)

# Each defines read(path) with the usual library, and does nothing with what it reads.
READERS = {
    ".jpg": "from PIL import Image\ndef read(path): Image.open(path).load()",
    ".csv": "from pandas import read_csv as read",
    ".flac": "import soundfile\ndef read(p): sum(1 for _ in soundfile.blocks(p, 1 << 20))",
}
READERS[".wav"] = READERS[".flac"]


@dataclass(frozen=True)
class Workload:
    sheet: object  # a study to calibrate on
    inputs: list  # to run on
    options: dict = field(default_factory=dict)
    to_measure: dict = field(default_factory=dict)  # further options of `measure`


def scans(folder, count):
    """Forty different wafers, linked under as many names as are asked for."""
    rng, paths = np.random.default_rng(SEED), [folder / f"{n}.jpg" for n in range(count)]
    for number, path in enumerate(paths):
        if number < 40:
            gum.write_specimen(path.with_suffix(""), gum.specimen(3 + number % 18, GUM, rng), GUM)
        else:
            os.link(paths[number % 40], path)
    return paths


def a4_page(path, wafers, dpi):
    rng, own = np.random.default_rng(SEED), gum.Gum(dpi=dpi)
    grain = 1.5 * rng.standard_normal((round(11.69 * dpi), round(8.27 * dpi), 3), np.float32)
    page = Image.fromarray((grain + np.float32(own.background)).round().astype(np.uint8))
    for number in range(wafers):
        corner = (dpi + number % 2 * 4 * dpi, dpi + number // 2 * 3 * dpi)
        page.paste(Image.fromarray(gum.specimen(12, own, rng)[0]), corner)
    page.save(path, quality=92, dpi=(dpi, dpi))
    return path


def jaw_recording(path, hours, seeds=(SEED,)):
    """`hours` for each seed in turn. They start and end at one level, and so join smoothly."""
    with path.open("wb") as file:
        for number, seed in enumerate(seeds):
            rng = np.random.default_rng(seed)
            chewer = synthesis.draw_chewer(rng)
            parts = [chewing.visit(rng, chewer, plan).values for plan in hours]
            values = np.concatenate([x - np.linspace(x[0], x[-1], len(x)) + 1600 for x in parts])
            times = (np.arange(len(values)) + number * len(values)) / synthesis.RATE
            rows = pd.DataFrame({"time": times, "strain": values.round(1)})
            rows.to_csv(file, index=False, header=number == 0, float_format="%.2f")
    return path


def neck_recording(path, seconds):
    rng, kinds = np.random.default_rng(SEED), [*swallow.ORDINARY_DAY, "capsule"]
    with soundfile.SoundFile(path, "w", 48000, 1) as file:
        while file.frames < seconds * 48000:
            sound, _ = sounds.recording(rng, SPEAKER, kinds, pause=4)
            file.write(resample_poly(sound, 48000, sounds.RATE)[: seconds * 48000 - file.frames])
    return path


def workload(test, folder, size):
    """At `size` 1, a small study and a session's inputs."""
    new = folder / "new"
    new.mkdir(parents=True)
    if test == "gum":
        sheet = gum.write_study(folder, GUM, people=12 * size, seed=SEED)
        return Workload(sheet, scans(new, 10 * size), {"strokes": 20})
    if test == "chewing":
        sheet = chewing.write_study(folder, SEED, people=6 * size)
        starts = [3600 * hour + at for hour in range(size) for at in range(900, 2400, 20)]
        pd.DataFrame({"start": starts, "end": np.add(starts, 15), "label": "chew"}).to_csv(
            new / "bouts.csv", index=False
        )
        recording = jaw_recording(new / "jaw.csv", [MEAL_HOUR] * size)
        return Workload(sheet, [recording], to_measure={"annotations": new / "bouts.csv"})
    if test == "swallow":
        sheet = swallow.write_clips(
            folder, np.random.default_rng(SEED), {"a": SPEAKER}, each=10 * size
        )
        return Workload(sheet, [neck_recording(new / "neck.flac", 360 * size)])
    sheet = meal.write_study(folder, generate_meals(SEED, people=28 * size), SEED, signals=False)
    return Workload(sheet, sorted((folder / "meals").iterdir())[: 10 * size])
