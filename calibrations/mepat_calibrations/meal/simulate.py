"""A generated study on disk: each meal's annotations and jaw signal, and the sample sheet."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mepat.core.files import replacing, write_file
from mepat.readers.annotations import Annotations
from mepat_calibrations.chewing import synthesis
from mepat_calibrations.chewing.synthesis import RATE, Chewer
from mepat_calibrations.meal.eaters import GeneratedMeal


def jaw_signal(rng: np.random.Generator, chewer: Chewer, events: Annotations) -> np.ndarray:
    """What the sensor records of these events, in ADC counts at RATE."""
    seconds = np.ceil(events.swallows.max()) + 10
    values = 0.04 * synthesis.noise(rng, seconds) + 0.02 * synthesis.noise(rng, seconds, slope=2)

    def add(start: float, part: np.ndarray) -> None:
        values[round(start * RATE) :][: len(part)] += part

    for (start, end), chews in zip(events.bouts, events.chews, strict=True):
        cycles = synthesis.chew_cycles(rng, chewer, int(chews))
        cycles = start + cycles * (end - start) / cycles[-1]
        add(start, rng.lognormal(0, 0.2) * synthesis.chewing(rng, chewer, cycles))
    for spans, largest in ((events.bites, 0.6), (events.swallows, 0.3)):
        for start, end in spans:
            add(start, rng.uniform(0.1, largest) * synthesis.movement(rng, end - start))
    return np.round(2000 + rng.lognormal(5, 0.3) * values).astype(np.int16)


def annotations_text(events: Annotations) -> str:
    rows = [(*span, "bite", "") for span in events.bites]
    rows += [(*span, "swallow", "") for span in events.swallows]
    rows += [(*s, "chewing", f"{n:.0f}") for s, n in zip(events.bouts, events.chews, strict=True)]
    lines = [
        f"{start:.2f},{end:.2f},{label},{chews}\n" for start, end, label, chews in sorted(rows)
    ]
    return "".join(["start,end,label,chews\n", *lines])


def write_study(
    folder: Path, meals: Sequence[GeneratedMeal], seed: int, *, signals: bool = True
) -> Path:
    """Write meals/meal001.csv, meals/meal001.wav and so on, and return the sample sheet."""
    import soundfile

    rng = np.random.default_rng([seed, 1])
    chewers = {name: synthesis.draw_chewer(rng) for name in sorted({m.subject for m in meals})}
    lines = ["subject,annotations,recording,mass,energy\n"]
    for number, meal in enumerate(meals, 1):
        stem = f"meals/meal{number:03}"
        write_file(folder / f"{stem}.csv", annotations_text(meal.events))
        if signals:
            with replacing(folder / f"{stem}.wav") as file:
                signal = jaw_signal(rng, chewers[meal.subject], meal.events)
                soundfile.write(file, signal, RATE, format="WAV")
        recording = f"{stem}.wav" * signals
        lines.append(f"{meal.subject},{stem}.csv,{recording},{meal.mass},{meal.energy}\n")
    write_file(folder / "samples.csv", "".join(lines))
    return folder / "samples.csv"
