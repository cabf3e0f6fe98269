import struct
import sys

import av
import numpy as np
import pytest
import soundfile

from mepat.readers import audio_files, limits, resampling
from mepat.readers.audio import read_audio
from mepat_protocol.errors import Refusal


def chord(rate, seconds=1.0):
    time = np.arange(round(rate * seconds)) / rate
    tones = 0.3 * np.sin(2 * np.pi * 310 * time) + 0.2 * np.sin(2 * np.pi * 1130 * time)
    return tones * np.sin(np.pi * time / seconds) ** 2


def assert_chord(path, tolerance=0.002, seconds=1.0):
    expected = chord(4000, seconds)
    sound = read_audio(path, 4000)
    assert 0 <= len(sound) - len(expected) < 200
    np.testing.assert_allclose(sound[: len(expected)], expected, atol=tolerance)


def write_m4a(path, sound, rate):
    with av.open(str(path), "w") as container:
        track = container.add_stream("aac", rate=rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(sound[None].astype(np.float32), "fltp", "mono")
        frame.rate, frame.pts = rate, 0
        container.mux(track.encode(frame) + track.encode(None))


@pytest.mark.parametrize("rate", [8000, 11025, 20000, 44100, 48000, 96000])
def test_every_rate_gives_the_same_sound(tmp_path, rate):
    soundfile.write(tmp_path / "a.wav", chord(rate), rate)
    assert_chord(tmp_path / "a.wav")


@pytest.mark.parametrize(
    ("name", "form", "tolerance"),
    [
        ("a.wav", {"subtype": "PCM_24"}, 0.002),
        ("a.wav", {"subtype": "PCM_32"}, 0.002),
        ("a.wav", {"subtype": "FLOAT"}, 0.002),
        ("a.wav", {"subtype": "PCM_24", "format": "WAVEX"}, 0.002),
        ("déglutition 嚥下.FLAC", {}, 0.002),
        ("a.mp3", {}, 0.03),
        ("a.ogg", {}, 0.03),
    ],
)
def test_every_format_gives_the_same_sound(tmp_path, name, form, tolerance):
    soundfile.write(tmp_path / name, chord(44100), 44100, **form)
    assert_chord(tmp_path / name, tolerance)


def test_an_mp3_has_no_seam_between_blocks(tmp_path, monkeypatch):
    soundfile.write(tmp_path / "a.mp3", np.random.default_rng(0).normal(0, 0.1, 200_000), 44100)
    whole = read_audio(tmp_path / "a.mp3", 4000)
    monkeypatch.setattr(audio_files, "BLOCK_SAMPLES", 1 << 14)
    np.testing.assert_allclose(read_audio(tmp_path / "a.mp3", 4000), whole, atol=1e-5)


def test_m4a_gives_the_same_sound(tmp_path):
    write_m4a(tmp_path / "memo.m4a", chord(44100), 44100)
    assert_chord(tmp_path / "memo.m4a", 0.03)


def test_m4a_names_its_extra(tmp_path, monkeypatch):
    write_m4a(tmp_path / "memo.m4a", chord(44100), 44100)
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(Refusal, match=r"install .\.\[m4a\]"):
        read_audio(tmp_path / "memo.m4a", 4000)


def patched(data, offset, form, value):
    return data[:offset] + struct.pack(form, value) + data[offset + struct.calcsize(form) :]


def with_list_chunk(data):
    chunk = b"INFOICMT" + struct.pack("<I", 300_000) + b"a" * 300_000
    data = data[:36] + b"LIST" + struct.pack("<I", len(chunk)) + chunk + data[36:]
    return patched(data, 4, "<I", len(data) - 8)


@pytest.mark.parametrize(
    "change",
    [
        lambda data: patched(data, 4, "<I", 0),
        lambda data: patched(data, 4, "<I", 1000),
        lambda data: patched(data, 4, "<I", 2**32 - 1),
        lambda data: patched(data, 40, "<I", 2**32 - 1),
        lambda data: patched(data, 32, "<H", 1),
        lambda data: patched(data, 32, "<H", 4),
        lambda data: patched(patched(data, 4, "<I", 36), 40, "<I", 0),
        lambda data: patched(patched(data, 4, "<I", 9036), 40, "<I", 9000),
        lambda data: data + b"cue " + struct.pack("<I", 4000) + b"\x7f" * 4000,
        lambda data: data + b"ID3\4\0\0\0\0" + b"\x7f" * 4000,
        with_list_chunk,
    ],
)
def test_a_recorders_odd_header_changes_nothing(tmp_path, change):
    path = tmp_path / "a.wav"
    soundfile.write(path, chord(16000), 16000)
    path.write_bytes(change(path.read_bytes()))
    assert_chord(path)


@pytest.mark.parametrize("gains", [(1, 0), (0, 1), (1, -1), (1, 1)])
def test_a_dead_or_inverted_channel_changes_nothing(tmp_path, gains):
    stuck = 0.6 * (np.array(gains) == 0)
    soundfile.write(tmp_path / "a.wav", np.outer(chord(16000), gains) + stuck, 16000, "FLOAT")
    assert_chord(tmp_path / "a.wav")


@pytest.mark.parametrize("rate", [4000, 4001, 8000, 11025, 44100, 48000, 96000])
def test_blocks_resample_as_one_piece(rate, monkeypatch):
    monkeypatch.setattr(resampling, "_SOUND_BLOCK", 3000)
    rng = np.random.default_rng(rate)
    sound = rng.normal(size=(2, 30_011))
    blocks = np.split(sound, np.sort(rng.choice(30_000, 20, replace=False) + 1), axis=1)
    pieces = list(resampling.resample_blocks(blocks, rate, 4000))
    assert len(pieces) > 3
    whole = [resampling.resample(each, rate, 4000, np.array([[0, 30_011]])) for each in sound]
    np.testing.assert_allclose(np.concatenate(pieces, axis=1), whole, atol=1e-5)


@pytest.mark.parametrize("name", ["a.wav", "a.mp3", "a.m4a"])
def test_what_is_not_sound_is_refused(tmp_path, name):
    (tmp_path / name).write_text("subject,label,clip\n" * 50)
    with pytest.raises(Refusal, match=f"{name}: not a sound file"):
        read_audio(tmp_path / name, 4000)


def flac_stating(path, samples):
    """The total is the low 36 bits of the 8 bytes at offset 18; 0 stands for unknown."""
    soundfile.write(path, chord(8000), 8000)
    data = path.read_bytes()
    [word] = struct.unpack_from(">Q", data, 18)
    path.write_bytes(patched(data, 18, ">Q", word >> 36 << 36 | samples))
    return path


def test_a_recording_past_the_limit_is_refused_by_its_header(tmp_path):
    with pytest.raises(Refusal, match="limit of 24 hours"):
        read_audio(flac_stating(tmp_path / "a.flac", 25 * 3600 * 8000), 4000)


def test_a_stream_with_no_length_is_read_up_to_a_limit(tmp_path, monkeypatch):
    assert_chord(flac_stating(tmp_path / "a.flac", 0))
    monkeypatch.setattr(limits, "AUDIO_UNSTATED_SAMPLES", 5000)
    with pytest.raises(Refusal, match="does not state its length"):
        read_audio(tmp_path / "a.flac", 4000)


@pytest.mark.parametrize("subtype", ["PCM_16", "PCM_24", "PCM_32", "FLOAT"])
@pytest.mark.parametrize("align", [0, 2, 4, 8])
def test_a_wrong_block_align_in_stereo_changes_nothing(tmp_path, subtype, align):
    path = tmp_path / "a.wav"
    soundfile.write(path, np.outer(chord(48000), (0, 1)), 48000, subtype)
    path.write_bytes(patched(path.read_bytes(), 32, "<H", align))
    assert_chord(path)


def test_a_cut_off_flac_is_refused(tmp_path):
    path = tmp_path / "a.flac"
    soundfile.write(path, chord(48000), 48000)
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(Refusal, match="damaged"):
        read_audio(path, 4000)


@pytest.mark.parametrize(
    ("sound", "rate", "cause"),
    [
        (np.zeros(0), 8000, "holds no sound"),
        (np.array([0, np.nan, 0]), 8000, "not valid numbers"),
        (np.zeros(100), 100, "sampling rate"),
        (np.zeros((100, 9)), 8000, "channels"),
        (np.zeros(90_000), 8000, "hours"),
        (np.zeros((70_000, 3)), 8000, "channels together"),
    ],
)
def test_unusable_sound_is_refused_with_the_cause(tmp_path, monkeypatch, sound, rate, cause):
    monkeypatch.setattr(limits, "AUDIO_SECONDS", 10)
    monkeypatch.setattr(limits, "AUDIO_CHANNEL_SECONDS", 20)
    soundfile.write(tmp_path / "a.wav", sound, rate, "FLOAT")
    with pytest.raises(Refusal, match=cause):
        read_audio(tmp_path / "a.wav", 4000)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("noise", [50, 60, "hiss", "late hiss"])
def test_a_dead_channel_with_loud_hum_or_hiss_does_not_win(tmp_path, noise, order):
    dead = np.random.default_rng(0).normal(0, 0.5, 16000)
    if noise == "late hiss":
        dead[:8000] = 0
    elif noise != "hiss":
        dead = 0.9 * np.sin(2 * np.pi * noise * np.arange(16000) / 16000)
    soundfile.write(tmp_path / "a.wav", np.c_[dead, chord(16000)][:, ::order], 16000, "FLOAT")
    assert_chord(tmp_path / "a.wav")
