"""The swallow finder and bundles on the real sound in MEPAT_DATA.

    python tests/benchmarks/swallow_real.py [changed] [margins] [held_out] [labelled]
    MEPAT_SOUNDS=FOLDER python tests/benchmarks/swallow_real.py elsewhere

Each other sound stands inside a second of quiet on each side. For `elsewhere`, FOLDER holds sounds
that are no swallows, such as Debian packages unpacked with `apt-get download` and `dpkg -x`.
"""

import functools
import os
import re
from collections import Counter
from dataclasses import replace
from itertools import chain, product
from pathlib import Path

import av
import numpy as np
import soundfile
from scipy.signal import butter, fftconvolve, resample_poly, sosfilt
from swallow_methods import METHODS, SEED, calibrated, main, middles, real, rows_of

import mepat
from mepat.assays.swallow import character
from mepat.assays.swallow.bands import flow_between
from mepat.assays.swallow.bursts import bursts_of, find_swallows, swallows_among
from mepat.assays.swallow.character import Likeness
from mepat.assays.swallow.vocabulary import FIND, RATE
from mepat.batches.tables import write_table
from mepat.readers.audio import SUFFIXES, read_audio
from mepat_calibrations.swallow.simulate import demonstration
from mepat_protocol.errors import Refusal

FAST = 16000  # Hz, at which every sound is changed
TARGETS = {"as recorded": 0.05, "500 Hz low-pass": 0.1}  # the most other sounds that may count


@functools.cache
def sound_of(path):
    sound, rate = soundfile.read(path, always_2d=True)
    quiet = rate * (path.parts[-3] == "not-swallows")
    return resample_poly(np.pad(sound[:, 0], quiet), FAST, rate)


def files():
    """The other sounds, the clips of swallows, and the Doppler recordings."""
    patterns = ("not-swallows/*/*.wav", "swallow-clips/*.wav", "swallow-doppler/*.mp3")
    return [sorted(real("").glob(each)) for each in patterns]


def marked(path):
    rows = rows_of(path.with_name("swallows.csv"))
    return [(float(r["start"]) + float(r["end"])) / 2 for r in rows if r["recording"] == path.name]


def matched(path, times):
    """How many of a recording's marked swallows have one of `times` within 0.5 s."""
    return sum(any(abs(middle - at) <= 0.5 for at in times) for middle in marked(path))


def filtered(order, hertz, kind="low"):
    return lambda x, _: (sosfilt(butter(order, hertz, kind, fs=FAST, output="sos"), x), FAST)


def hiss(decibels):
    def change(x, _):
        noise = np.random.default_rng(SEED).normal(size=len(x))
        return x + noise * np.abs(x).max() * 10 ** (decibels / 20), FAST

    return change


def hum(x, _):
    phase = 2 * np.pi * 50 * np.arange(len(x)) / FAST
    return x + 0.01 * np.abs(x).max() * sum(np.sin(k * phase) / k for k in (1, 2, 3, 5)), FAST


def room(x, _):
    """A tail 12 dB under the direct sound, which dies away by 60 dB in 0.3 s."""
    tail = np.random.default_rng(SEED).normal(size=round(0.3 * FAST))
    tail *= np.logspace(0, -3, len(tail))
    return fftconvolve(x, np.r_[1, np.zeros(80), tail / np.linalg.norm(tail) / 4])[: len(x)], FAST


def coded(codec, suffix):
    def change(x, folder):
        with av.open(folder / f"coded.{suffix}", "w") as file:
            stream = file.add_stream(codec, FAST, layout="mono", bit_rate=32000)
            samples = (0.7 * x / np.abs(x).max()).astype(np.float32)[None]
            frame = av.AudioFrame.from_ndarray(samples, "fltp", "mono")
            frame.sample_rate = FAST
            file.mux([*stream.encode(frame), *stream.encode(None)])
        return folder / f"coded.{suffix}"

    return change


SPEEDS = {"played 15% faster": 1.15, "played 15% slower": 0.85}
CHANGES = {
    "as recorded": lambda x, _: (x, FAST),
    "500 Hz low-pass": filtered(4, 500),
    "500 Hz low-pass, twice as steep": filtered(8, 500),
    "300 Hz high-pass": filtered(2, 300, "high"),
    "20 dB quieter, inverted, at 8 kHz": lambda x, _: (-0.1 * resample_poly(x, 1, 2), 8000),
    "at 48 kHz, starting 4 ms later": lambda x, _: (resample_poly(x[67:], 3, 1), 48000),
    "MP3 at 32 kbit/s": coded("libmp3lame", "mp3"),
    "AAC at 32 kbit/s": coded("aac", "m4a"),
    "hiss 50 dB under the peak": hiss(-50),
    "hiss 35 dB under the peak": hiss(-35),
    "mains hum 40 dB under the peak": hum,
    "reverberation": room,
    **{name: lambda x, _, by=by: (x, round(FAST * by)) for name, by in SPEEDS.items()},
}


def changed(folder):
    """With no bundle, after each change that should not matter."""
    others, clips, recordings = files()
    for name, change in CHANGES.items():
        found = {
            path: [at * SPEEDS.get(name, 1) for at in middles(change(sound_of(path), folder))]
            for path in (*others, *clips, *recordings)
        }
        fooled = Counter(path.parent.name for path in others if found[path])
        hits = sum(matched(path, found[path]) for path in recordings)
        false = sum(len(found[path]) for path in recordings) - hits
        print(
            f"{name}: {fooled.total()} of {len(others)} other sounds {fooled.most_common(2)}; "
            f"Doppler {hits}, {false} false; {sum(bool(found[path]) for path in clips)} clips",
            flush=True,
        )


def at_rate(path, change="as recorded"):
    return resample_poly(CHANGES[change](sound_of(path), None)[0], RATE, FAST)


def sure(sound, **limits):
    return [span for span, is_sure in find_swallows(sound, FIND(**limits)).items() if is_sure]


def margins(_):
    """How far the real swallows that are found lie from each limit."""
    step, rows = FIND(), []
    for path in chain(*files()[1:]):
        sound = read_audio(path, RATE)
        for span in sure(sound):
            own = character.Character(flow_between(sound, RATE, step.number("above_hz"), *span))
            cues = character.course_points(own, step) | character.colour_points(own, step)
            rows.append(
                {
                    "least_points": sum(cues.values()),
                    "uneven_db": own.unevenness_db,
                    "friction_db": character.over_friction_db(own, step)
                    + step.number("friction_db"),
                    "repetition": own.repetition,
                    "voiced_share": np.mean(own.voicings >= step.number("voicing")),
                    "longest_seconds": len(own.flow) / RATE,
                }
            )
    for name in rows[0]:
        spread = np.percentile([row[name] for row in rows], [0, 10, 50, 90, 100]).round(2)
        print(f"{name} is {step.number(name)}; least, 10%, median, 90% and most: {spread}")


def held_out(_):
    """The pass mark and the limits of colour and rise, chosen on half of the people at a time.

    The choice leaves the most room to the nearest target, and is tried on the other half. Where
    a source names no person, each recording or clip counts as one.
    """
    paths, marks = [*chain(*files())], np.arange(-6, -1.9, 0.25)
    kinds = np.repeat(range(3), [*map(len, files())])
    sources = [re.sub(r"^(p\d+)-.*", r"\1", path.stem) for path in paths]
    limits = [
        {"hiss_db": hiss_db, "rumble_db": rumble_db, "rise_seconds": rise}
        for hiss_db in (-15, -9, -3)
        for rumble_db in (-18, -9)
        for rise in (0.08, 0.16)
    ]
    whole = np.array([len(marked(p)) if k == 2 else 1 for p, k in zip(paths, kinds, strict=True)])

    def counts(path, kind, change):
        found = _sure_at(at_rate(path, change), limits, marks)
        return [matched(path, times) if kind == 2 else bool(times) for times in found]

    plain, muffled = (
        np.array([counts(*each, change) for each in zip(paths, kinds, strict=True)])
        for change in TARGETS
    )

    def shares(rows):
        parts = ((plain, 0), (muffled, 0), (plain, 2), (plain, 1))
        return np.array(
            [x[rows & (kinds == k)].sum(0) / whole[rows & (kinds == k)].sum() for x, k in parts]
        )

    rng, tried = np.random.default_rng(SEED), []
    for _ in range(200):
        half = set()
        for kind in range(3):
            own = np.unique(np.array(sources)[kinds == kind])
            half |= {*rng.permutation(own)[: len(own) // 2]}
        rows = np.isin(sources, [*half])
        errors = abs(shares(rows).T - [0, 0, 1, 1]) / [*TARGETS.values(), 2 / 18, 0.1]
        worst = errors.max(axis=1)
        tried.append(shares(~rows)[:, rng.choice(np.flatnonzero(worst == worst.min()))])
    names = ("other sounds", "low-passed", "Doppler", "clips")
    for name, each in zip(names, np.transpose(tried), strict=True):
        print(f"{name}: {each.mean():.1%}; 10 to 90% of halves {np.percentile(each, [10, 90])}")


def _sure_at(sound, limits, marks):
    """The middles of the swallows under each of `limits` and `marks`. It measures once."""
    step, scored = FIND(), []
    for burst in bursts_of(sound, FIND(least_points=-100)):
        flow = flow_between(sound, RATE, step.number("above_hz"), burst.start * 40, burst.end * 40)
        scored.append((burst, character.Character(flow) if burst.likeness else None))
    for each in (FIND(**own) for own in limits):
        cues = (character.course_points, character.colour_points)
        sums = [sum(sum(f(c, each).values()) for f in cues) if c else -np.inf for _, c in scored]
        for mark in marks:
            bursts = [
                replace(burst, likeness=Likeness.FULL if total >= mark else Likeness.NONE)
                for (burst, _), total in zip(scored, sums, strict=True)
            ]
            yield [(b.start + b.end) / 200 for b in swallows_among(bursts, step, Likeness.FULL)]


def labelled(folder):
    """The events that count, and that get a label, under each bundle.

    Each is tried again with every ninth other sound in its sheet. The sounds come as clips, and
    as one recording over faint hiss.
    """
    others = files()[0]
    sheets = {"demo": demonstration(folder, 0).sheet, "clips": real("swallow-clips/samples.csv")}
    for (name, sheet), method, listed in product(sheets.items(), METHODS, ([], others[::9])):
        rows = [row | {"clip": str(sheet.parent / row["clip"])} for row in rows_of(sheet)]
        more = [rows[0] | {"label": "other", "clip": str(path)} for path in listed]
        write_table(folder / "sheet.csv", [*rows, *more].copy)
        outcome = calibrated(folder / "sheet.csv", folder, method)
        test, said = mepat.load(outcome.path), []
        for change in TARGETS:
            clips = [at_rate(path, change) for path in others if path not in listed]
            joined = np.concatenate([clip / np.abs(clip).max() for clip in clips]) / 2
            joined += 1e-4 * np.random.default_rng(SEED).normal(size=len(joined))
            for inputs in (clips, [joined]):
                found = [s["label"] for x in inputs for s in test.run((x, RATE))[0].swallows or ()]
                said.append(f"{len(found)} count, {len(found) - found.count('uncertain')} labelled")
        answered = outcome.performance.figures["answered"].value
        print(f"{name}, {method}, {len(listed)} listed; answers {answered:.0%} of its own")
        print(f"  clips: {said[0]}; joined: {said[1]}; low-passed: {said[2]}; both: {said[3]}")


def elsewhere(_):
    """The sounds of up to 10 s under MEPAT_SOUNDS in which a swallow is found, music left out.

    Tux Paint has thousands of spoken descriptions, `*_desc*`, of which every sixteenth is tried.
    """
    if not (folder := os.environ.get("MEPAT_SOUNDS")):
        print("MEPAT_SOUNDS names no folder.")
        return
    paths = [
        path
        for path in sorted(Path(folder).rglob("*"))
        if path.suffix.lower() in SUFFIXES
        and path.is_file()
        and "music" not in str(path.relative_to(folder)).lower()
    ]
    spoken = [path for path in paths if "_desc" in path.name]
    for name, own in (("effects", sorted({*paths} - {*spoken})), ("speech", spoken[::16])):
        found = {}
        for path in own:
            try:
                sound = read_audio(path, RATE)
            except Refusal as refusal:
                print(f"left out: {refusal}")
                continue
            if len(sound) <= 10 * RATE:
                found[path] = sure(np.pad(sound, RATE))
        fooled = [path.stem for path in found if found[path]]
        print(f"{name}: {len(fooled)} of {len(found)} {fooled}")


if __name__ == "__main__":
    main(changed, margins, held_out, labelled, elsewhere)
