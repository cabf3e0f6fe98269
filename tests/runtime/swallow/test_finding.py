import csv

import numpy as np
import pytest
from scipy.signal import butter, resample_poly, sosfilt

from mepat.assays.swallow.bands import flow_between, high_pass
from mepat.assays.swallow.bursts import chew_peaks
from mepat.assays.swallow.finding import frame_power, voicing
from mepat.assays.swallow.units import find_swallows
from mepat.assays.swallow.vocabulary import FIND
from mepat.readers.audio import read_audio
from mepat_calibrations.swallow import sounds

RATE = 4000
TIME = np.arange(60 * RATE) / RATE


def spans(sound):
    found = find_swallows(sound, FIND())
    return [(start / RATE, end / RATE) for (start, end), sure in found.items() if sure]


def generated(seed, kinds):
    rng = np.random.default_rng(seed)
    sound, events = sounds.recording(rng, sounds.person(rng), kinds)
    return resample_poly(sound, RATE, sounds.RATE), events


def hiss(seed=0):
    return np.random.default_rng(seed).normal(size=len(TIME))


@pytest.mark.parametrize(("hertz", "gain"), [(0, 0), (60, 0), (125, 0.5), (200, 1), (1500, 1)])
def test_the_high_pass_keeps_the_flow_and_drops_the_movement(hertz, gain):
    tone = np.cos(2 * np.pi * hertz * TIME[:RATE])
    np.testing.assert_allclose(high_pass(tone, RATE, 125)[:-200], gain * tone[:-200], atol=0.002)


def test_filtering_in_parts_leaves_no_seam():
    sound = np.concatenate([hiss(1), hiss(2)[:5000]])
    whole = high_pass(sound, RATE, 125)
    np.testing.assert_allclose(flow_between(sound, RATE, 125, 777, 999), whole[777:999], atol=1e-12)
    expected = (whole**2).reshape(-1, 40).mean(axis=1)
    np.testing.assert_allclose(frame_power(sound, RATE, 125), expected)


def test_a_buzz_is_voiced_and_a_tone_or_hiss_is_less_so():
    buzz = sum(np.sin(2 * np.pi * 140 * k * TIME[:RATE]) / k for k in range(1, 12))
    assert voicing(buzz, RATE).min() > 0.7
    assert voicing(np.sin(2 * np.pi * 300 * TIME[:RATE]), RATE).max() < 0.55
    assert voicing(hiss()[:RATE], RATE).max() < 0.3


@pytest.mark.parametrize(
    "sound",
    [
        np.zeros(len(TIME)),
        np.full(len(TIME), 0.3),
        np.zeros(3),
        0.2 * hiss(),
        np.cumsum(hiss()) / 1000,
        sosfilt(butter(2, (180, 220), "band", fs=RATE, output="sos"), hiss()),
        0.5 * np.sin(2 * np.pi * 50 * TIME) + 0.001 * hiss(),
        hiss() * np.where((TIME > 20) & (TIME < 40), 0.1, 0.001),
        hiss() * np.where(TIME > 1, 0.1, 0),
        hiss() * np.where(TIME < 59, 0.1, 0),
        np.where(TIME == 30, 1, 0.001 * hiss()),
    ],
    ids=[
        "silence",
        "offset",
        "short",
        "hiss",
        "rumble",
        "drone",
        "hum",
        "fan",
        "late-start",
        "early-stop",
        "click",
    ],
)
def test_silence_and_steady_noise_hold_no_swallow(sound):
    assert spans(sound) == []


@pytest.mark.parametrize("seed", range(5))
def test_swallows_are_found_among_speech_and_chewing(seed):
    kinds = ["speech", "water", "chewing", "food", "saliva", "speech", "capsule"]
    sound, events = generated(seed, kinds)
    truth = [(e.start + e.end) / 2 for e in events if e.kind not in ("speech", "chewing")]
    np.testing.assert_allclose(np.mean(spans(sound), axis=1), truth, atol=0.3)


@pytest.mark.parametrize("kind", ["breath", "whisper", "cough"])
def test_few_generated_sounds_of_the_airway_pass_for_swallows(kind):
    assert sum(len(spans(generated(seed, [kind])[0])) for seed in range(20)) <= 1


def test_nearly_every_generated_swallow_is_found():
    kinds = ["water", "capsule", "food", "saliva"]
    assert sum(len(spans(generated(seed, kinds)[0])) for seed in range(100, 150)) >= 195  # of 200


def test_knocks_are_no_swallow():
    knock = hiss()[:800] * np.exp(-TIME[:800] / 0.005)
    knock = sosfilt(butter(2, 500, fs=RATE, output="sos"), knock)
    assert spans(np.pad(np.tile(knock, 3), RATE) + 1e-4 * hiss(1)[: 2 * RATE + 2400]) == []


@pytest.mark.parametrize("count", [2, 6])
@pytest.mark.parametrize("seed", range(3))
def test_swallows_a_second_apart_count_singly(seed, count):
    rng = np.random.default_rng(seed)
    who, sound = sounds.person(rng), sounds.NOISE * rng.normal(size=(count + 3) * sounds.RATE)
    for second in range(1, count + 1):
        swallow, event = sounds.swallow(rng, who, "water")
        sound[round((second - event.start) * sounds.RATE) :][: len(swallow)] += swallow
    middles = np.mean(spans(resample_poly(sound, RATE, sounds.RATE)), axis=1)
    assert np.floor(middles).tolist() == list(range(1, count + 1))


@pytest.mark.parametrize(("period", "chews"), [(100, False), (75, True)])
def test_a_second_peak_in_each_sound_does_not_quicken_a_train(period, chews):
    peaks = (period * np.arange(6)[:, None] + [0, 30]).ravel()
    assert chew_peaks(peaks, np.tile([-26.0, -31.0], 6), FIND()).tolist() == 12 * [chews]


def test_real_distractors_are_no_swallows_and_real_clips_are(data):
    muffle = butter(4, 500, fs=RATE, output="sos")
    clips = [np.pad(read_audio(path, RATE), RATE) for path in data.glob("not-swallows/*/*.wav")]
    assert np.mean([bool(spans(clip)) for clip in clips]) <= 0.05
    assert np.mean([bool(spans(sosfilt(muffle, clip))) for clip in clips]) <= 0.1
    swallows = [read_audio(path, RATE) for path in data.glob("swallow-clips/*.wav")]
    assert sum(len(spans(clip)) == 1 for clip in swallows) >= 9


def test_gain_polarity_and_offset_move_no_swallow():
    sound, _ = generated(0, ["water", "capsule"])
    assert spans(0.2 - 8 * sound) == spans(sound) != []


def test_real_doppler_swallows_are_found(data):
    folder = data / "swallow-doppler"
    labels = list(csv.DictReader((folder / "swallows.csv").read_text().splitlines()))
    found = false = 0
    for path in folder.glob("*.mp3"):
        left = [row for row in labels if row["recording"] == path.name]
        for start, end in spans(read_audio(path, RATE)):
            middle = (start + end) / 2
            near = [
                r for r in left if abs((float(r["start"]) + float(r["end"])) / 2 - middle) <= 0.5
            ]
            if near:
                left.remove(near[0])
            found, false = found + bool(near), false + (not near)
    assert found >= 16
    assert false <= 6


@pytest.mark.parametrize("seconds", [1, 2, 4, 20])
@pytest.mark.parametrize(("before", "after"), [(0.3, 0), (0, 0.5), (1, 1), (8, 8)])
def test_hiss_beside_digital_silence_is_no_swallow(seconds, before, after):
    assert (
        spans(np.pad(0.01 * hiss()[: seconds * RATE], (int(before * RATE), int(after * RATE))))
        == []
    )


@pytest.mark.parametrize("seed", range(5))
def test_a_swallow_is_found_beside_digital_silence_and_alone_in_it(seed):
    sound, _ = generated(seed, ["water"])
    [(start, end)] = spans(sound)
    gated = np.zeros_like(sound)
    inside = slice(round(start * RATE), round(end * RATE))
    gated[inside] = sound[inside]
    for each in (sound, gated):
        np.testing.assert_allclose(spans(np.pad(each, RATE)), [(start + 1, end + 1)], atol=0.1)


def test_few_low_breaths_pass_for_gulps():
    breaths = sosfilt(butter(2, (80, 400), "band", fs=RATE, output="sos"), hiss(3))
    swell = np.tile(np.r_[np.zeros(2 * RATE), np.hanning(RATE)], 20)
    assert len(spans(breaths * swell + 1e-3 * hiss(4))) <= 3  # of 20


@pytest.mark.parametrize(("kind", "most"), [("rustle", 3), ("rub", 9)])
def test_most_sounds_of_a_collar_are_no_swallows(kind, most):
    sound, _ = generated(0, [kind] * 30)
    assert len(spans(sound)) <= most
    assert len(find_swallows(sound, FIND(friction_db=0, friction_share=0))) >= 20
