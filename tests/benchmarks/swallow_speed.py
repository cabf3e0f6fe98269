"""An hour at 48 kHz against decoding it, and one person's calibration, each from a cold start.

    python tests/benchmarks/swallow_speed.py [HOURS]

Times are CPU seconds. Peak memory is read as Linux reports it.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def mepat(*arguments):
    command = [sys.executable, "-m", "mepat", *map(str, arguments), "--jobs", "1"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def write_inputs(folder, hours):
    """Returns the time that soundfile takes to decode the recording."""
    import numpy as np
    import soundfile
    from scipy.signal import resample_poly

    from mepat_calibrations.swallow import generated, sounds

    rng = np.random.default_rng(0)
    who = sounds.person(rng, contrast=2)
    generated.write_clips(folder, rng, {"a": who})
    with soundfile.SoundFile(folder / "long.flac", "w", 48000, 1) as file:
        while file.frames < hours * 3600 * 48000:
            sound, _ = sounds.recording(rng, who, [*generated.ORDINARY_DAY, "capsule"], pause=4)
            file.write(resample_poly(sound, 48000, sounds.RATE))
    started = time.process_time()
    for _ in soundfile.blocks(folder / "long.flac", 1 << 20, dtype="float32"):
        pass
    return time.process_time() - started


if __name__ == "__main__":
    from concurrent.futures import ProcessPoolExecutor

    hours = float(sys.argv[1]) if sys.argv[1:] else 1
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts at its parent's
            decoding = pool.submit(write_inputs, folder, hours).result()
        print(f"soundfile decodes {hours:g} h in {decoding:.1f} s")
        for method in ("default", "paper"):
            bundle = folder / f"{method}.mepat.xml"
            options = ("-o", bundle, "--method", method, "--keep-unproven")
            fitting, _ = mepat("calibrate", "swallow", folder / "samples.csv", *options)
            seconds, megabytes = mepat("run", bundle, folder / "long.flac", "--json")
            print(
                f"{method}: calibrates 20 clips in {fitting:.1f} s; runs in "
                f"{seconds / decoding:.1f} times the decoding, with {megabytes:.0f} MB"
            )
