"""Voice memos, coding tools' own files and legacy encodings, all generated."""

import json

import av
import numpy as np
import pytest
import soundfile

from mepat.readers.annotations import read_annotations
from mepat.readers.audio import read_audio
from mepat.readers.tables import read_rows
from mepat_protocol.errors import Refusal


def encode(path, container, codec, rate, layout="mono", **options):
    """Four seconds: noise, near silence, and a tone in the last."""
    sound = np.random.default_rng(0).normal(0, 0.2, 4 * rate)
    sound[rate // 2 :] = 0
    sound[3 * rate :] = 0.5 * np.sin(2 * np.pi * 500 * np.arange(rate) / rate)
    with av.open(str(path), "w", container, options) as file:
        stream = file.add_stream(codec, rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.float32([sound]), "flt", "mono")
        frame.rate = rate
        for packet in [*stream.encode(frame), *stream.encode(None)]:
            file.mux(packet)


@pytest.mark.parametrize(
    ("name", "container", "codec", "rate"),
    [
        ("a.3gp", "3gp", "aac", 16000),
        ("a.webm", "webm", "libopus", 48000),
        ("misnamed.wav", "webm", "libopus", 48000),
    ],
)
def test_a_phones_memo(tmp_path, name, container, codec, rate):
    encode(tmp_path / name, container, codec, rate)
    sound = read_audio(tmp_path / name, 4000)
    assert len(sound) / 4000 == pytest.approx(4, abs=0.15)
    assert sound[13000:15000].std() == pytest.approx(0.5 / 2**0.5, rel=0.1)


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (22050, 2), (44100, 1), (48000, 2)])
def test_a_variable_rate_mp3_is_whole_with_no_header_or_a_stale_one(tmp_path, rate, channels):
    path = tmp_path / "a.mp3"
    sound = np.random.default_rng(0).normal(0, 0.2, (4 * rate, channels))
    sound[rate // 2 : 3 * rate] = 0
    soundfile.write(path, sound, rate, bitrate_mode="VARIABLE", compression_level=0.3)
    assert len(read_audio(path, 4000)) == 16000
    data = path.read_bytes()
    for content, seconds in [(data[data.index(data[:2], 150) :], 4), (data + data, 8)]:
        path.write_bytes(content)
        assert seconds <= len(read_audio(path, 4000)) / 4000 < 1.08 * seconds


EVENTS = [(2, 0, "Bite", "point"), (3, 10, "Chewing", "start"), (13, 0, "Chewing", "stop")]


@pytest.mark.parametrize(
    ("header", "row", "stops"),
    [
        ("Time_Relative_sf;Duration_sf", "{0},0;{1}", True),
        ("Time_Relative_sf;Duration_sf", "{0};{1}", False),
        ("Time_Relative_hms;Time_Relative_hmsf", "00:00:01;00:00:{0:02}.000", True),
    ],
)
def test_observer(tmp_path, header, row, stops):
    lines = ['"Number of header lines:";"3"', "", f"{header};Observation;Behavior;Event_Type"]
    lines += [(row + ";P1;{2};State {3}").format(*event) for event in EVENTS[: 2 + stops]]
    (tmp_path / "a.txt").write_text("\n".join(lines), "utf-16")
    found = read_annotations(tmp_path / "a.txt")
    assert (found.bites.tolist(), found.bouts.tolist()) == ([[2, 2]], [[3, 13]])


def test_a_boris_project(tmp_path):
    kinds = {"bite": "Point event", "chew": "State event"}
    events = [[13, "", "chew", "14", "", 325], [2, "", "bite", "", ""], [3, "", "chew", "14", ""]]
    project = {
        "behaviors_conf": {code: {"code": code, "type": kind} for code, kind in kinds.items()},
        "observations": {"P1": {"events": events}, "P2": {"events": events[1:2]}},
    }
    (path := tmp_path / "a.boris").write_text(json.dumps(project))
    found = read_annotations(path, subject="P1")
    assert (found.bites.tolist(), found.bouts.tolist()) == ([[2, 2]], [[3, 13]])
    assert found.chews.tolist() == [14]
    with pytest.raises(Refusal, match="several people or observations"):
        read_annotations(path)
    path.write_text(json.dumps(project)[:-9])
    with pytest.raises(Refusal, match="not a whole BORIS project"):
        read_annotations(path)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", "Иванов"),
        ("cp1251", "Ким Петрова"),
        ("cp1250", "Dvořák"),
        ("cp1250", "Wałęsa Wiśniewski"),
        ("cp1250", "Kővári Szűcs"),
        ("cp1252", "Hélène"),
        ("cp1252", "Muñoz Núñez José"),
        ("cp1252", "Müller Søren"),
        ("cp932", "田中 佐藤"),
        ("mac_roman", "Müller François"),
        ("utf-8", "Иванов Müller 田中"),
    ],
)
def test_names_are_read_as_typed(tmp_path, encoding, names):
    text = "subject;strokes;image\n" + "".join(f"{name};20;a.jpg\n" for name in names.split())
    (tmp_path / "a.csv").write_text(text, encoding)
    assert [row.cells[0] for row in read_rows(tmp_path / "a.csv")[1:]] == names.split()
