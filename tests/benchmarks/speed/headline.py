"""The table of docs/speed.md: CPU time over a baseline's. Needs Linux and MEPAT_DATA.

python tests/benchmarks/speed/headline.py [FOLDER]
"""

import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from mepat.cli.main import THREAD_VARIABLES

os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))

import timing
import workloads
from timing import row, table

import mepat

LIBRARIES = "import cv2, onnxruntime, lxml.etree, PIL.Image"
call, command, python = (partial(f, cpu=True) for f in (timing.call, timing.command, timing.python))


def reading(paths):
    names = {}
    exec(workloads.READERS[paths[0].suffix], names)
    return call(lambda: [names["read"](path) for path in paths], repeats=3)


def calibrating(test, sheet, bundle, *options):
    return command(
        "calibrate", test, sheet, "-o", bundle, "--force", "--jobs=1", *options, repeats=1
    )


def gum(folder, data):
    bundle, scans = folder / "gum.mepat.xml", sorted((data / "gum-blue/scans").iterdir())
    decoding = reading(scans[::4])
    cost = calibrating("gum", data / "gum-blue/samples.csv", bundle, "--no-cache")
    row(f"calibrating on {len(scans)} gum scans", "Pillow decoding a quarter", cost.over(decoding))
    test = mepat.load(bundle)
    cost = call(lambda: test.run(*scans[::4], strokes=20, jobs=1), repeats=3)
    row(f"{len(scans[::4])} scans, in Python", "Pillow decoding them", cost.over(decoding))
    cold = command("run", bundle, scans[0], "--strokes=20")
    row("`run` on one scan, cold", f"`{LIBRARIES}`", cold.over(python("-c", LIBRARIES)))


def chewing(folder, data):
    bundle, sheet = folder / "chewing.mepat.xml", data / "chewing-strain/samples.csv"
    if not (day := folder / "day.csv").exists():
        workloads.jaw_recording(day, workloads.DAY)
    pandas = reading([day])
    shutil.rmtree(folder / ".mepat-cache", ignore_errors=True)
    first = calibrating("chewing", sheet, bundle)
    row("calibrating chewing on 8 people", "pandas reading a day at 100 Hz", first.over(pandas))
    row(
        "again, with another seed",
        "the first time",
        calibrating("chewing", sheet, bundle, "--seed=1").over(first),
    )
    test = mepat.load(bundle)
    cost = call(lambda: test.run(day, jobs=1), repeats=3)
    row("a day of chewing at 100 Hz, in Python", "pandas reading it", cost.over(pandas))


def swallow(folder, _):
    sound = workloads.neck_recording(folder / "neck.flac", 600)
    cost = call(lambda: mepat.measure("swallow", sound, jobs=1), repeats=3)
    row("swallows in 10 minutes at 48 kHz", "soundfile decoding it", cost.over(reading([sound])))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        table("work", "baseline", "measured")
        for part in (gum, chewing, swallow):
            part(Path(sys.argv[1] if sys.argv[1:] else name), Path(os.environ["MEPAT_DATA"]))
