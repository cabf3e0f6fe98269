"""Generated studies on disk: the demonstration, and the sound of a bundle's self-test."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator

from mepat.assays.swallow.vocabulary import OTHER, RATE
from mepat.batches.tables import write_table
from mepat.readers.resampling import resample_blocks
from mepat_calibrations.interface.calibration import Demo
from mepat_calibrations.swallow import sounds

ORDINARY_DAY = (
    "water",
    "speech",
    "chewing",
    "food",
    "saliva",
    "cough",
    "water",
    "breath",
    "saliva",
    "whisper",
)


def write_sound(path: Path, sound: np.ndarray) -> Path:
    """Save samples at the generator's rate, in the format that the suffix names."""
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, sound, sounds.RATE)
    return path


def write_clips(
    folder: Path,
    rng: Generator,
    people: Mapping[str, sounds.Person],
    *,
    kinds: Sequence[str] = ("water", "capsule"),
    each: int = 10,
    drifts: Mapping[str, float] | None = None,
) -> Path:
    """`each` clips of each kind and person, on each day of `drifts` if any; returns the sheet."""
    rows: list[dict[str, str]] = []
    for subject, who in people.items():
        for day, drift in (drifts or {"": 0.0}).items():
            for kind in list(kinds) * each:
                name = f"clips/{subject}-{len(rows) + 1}-{kind}.wav"
                write_sound(folder / name, sounds.clip(rng, who, kind, drift))
                row = {
                    "subject": subject,
                    "label": OTHER if kind in sounds.OTHER_SOUNDS else kind,
                    "clip": name,
                }
                rows.append(row | ({"day": day} if day else {}))
    write_table(folder / "samples.csv", lambda: rows)
    return folder / "samples.csv"


def demonstration(folder: Path, seed: int) -> Demo:
    """One person on three days, drifting; then four days of their life, one unrecorded."""
    rng = np.random.default_rng(seed)
    who = sounds.person(rng, contrast=2.0)
    drifts = {"2026-03-02": 0.0, "2026-03-09": 0.3, "2026-03-16": 0.6}
    sheet = write_clips(folder, rng, {"generated": who}, drifts=drifts)
    days: dict[str, Iterable[str]] = {
        "2026-04-01": ("speech", *["capsule"] * 5, "water"),
        "2026-04-02": ORDINARY_DAY,
        "2026-04-04": (*ORDINARY_DAY, "capsule"),
    }
    for day, kinds in days.items():
        write_sound(folder / f"days/{day}.flac", sounds.recording(rng, who, [*kinds], drift=1)[0])
    return Demo(sheet, [folder / "days"])


def self_test_record() -> dict[str, np.ndarray]:
    """Two swallows and a voice between them, of nobody."""
    rng = np.random.default_rng(1)
    sound, _ = sounds.recording(rng, sounds.person(rng), ["water", "speech", "capsule"], pause=0.6)
    pieces = list(resample_blocks([sound[None]], sounds.RATE, RATE))
    return {"sound": np.concatenate(pieces, axis=1)[0]}
