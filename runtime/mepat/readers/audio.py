"""Sound as one channel at a chosen rate, decoded a block at a time."""

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from mepat.core.extras import explaining_imports
from mepat.core.sources import InMemory, Source
from mepat.readers import limits
from mepat.readers.audio_files import BLOCK_SAMPLES, blocks_of, open_sound
from mepat.readers.refusals import (
    bad_rate,
    located,
    no_rate,
    other_rate,
    over_limit,
    unreadable,
    unsupported,
)
from mepat.readers.resampling import resample_blocks
from mepat_protocol.errors import Refusal

_PHONE_SUFFIXES = (
    ".m4a",
    ".mp4",
    ".aac",
    ".3gp",
    ".3gpp",
    ".3g2",
    ".3ga",
    ".amr",
    ".webm",
    ".weba",
)
SUFFIXES = (".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".aif", ".aiff", *_PHONE_SUFFIXES)
# By their first bytes, since phones and browsers also save these as .mp3 or .wav.
_CONTAINERS = {rb"....ftyp": "mp4", rb"\x1aE\xdf\xa3": "matroska", rb"#!AMR": "amr"}

_FRAMES_PER_SECOND = 10  # whole cycles of both 50 and 60 Hz
_ABOVE_STEADY = 4  # in power: 6 dB
_FULL_SCALE = {"int16": 2**15, "int32": 2**31}
_SAVE_AGAIN = "Save it again as WAV or FLAC."


@dataclass(frozen=True)
class _Stream:
    rate: int
    channels: int
    seconds: float  # as the header states it
    blocks: Iterable[np.ndarray]  # each (channels, samples)


def read_audio(source: Source, rate: int, source_rate: float | None = None) -> np.ndarray:
    """The liveliest channel, as float32 at `rate` Hz, with full scale at 1.

    Channels are never mixed, since an inverted one would cancel the other. An array in memory
    needs its own rate: in a pair (samples, rate), or as `source_rate`.
    """
    limits.check_file(source, limits.AUDIO_BYTES)
    opened: AbstractContextManager[_Stream]
    if isinstance(source, InMemory):
        opened = _open_array(source.data, source_rate)
    else:
        opened = _open_file(source)
    with located(source), opened as stream:
        _check_header(stream, rate)
        pieces = list(resample_blocks(_checked_blocks(stream), stream.rate, rate))
        if not pieces:
            cause = "the file holds no sound, or the recorder did not finish it."
            raise Refusal(cause, _SAVE_AGAIN, code="empty-file")
    channel = _liveliest(pieces, max(rate // _FRAMES_PER_SECOND, 1)) if stream.channels > 1 else 0
    sound = np.empty(end := sum(piece.shape[1] for piece in pieces), np.float32)
    while pieces:  # freed as they are copied, so that a long recording is held only once
        piece = pieces.pop()[channel]
        sound[end - len(piece) : end] = piece
        end -= len(piece)
    return sound


def _liveliest(pieces: list[np.ndarray], frame: int) -> int:
    """The channel with most power well above its own steady level; hum and hiss have none."""
    whole = (piece[:, : piece.shape[1] // frame * frame] for piece in pieces)
    powers = np.hstack([each.reshape(len(each), -1, frame).var(2, np.float64) for each in whole])

    def liveliness(power: np.ndarray) -> tuple[float, float]:
        steady = np.percentile(power[power > 0], 20) if power.any() else 0
        return np.maximum(power - _ABOVE_STEADY * steady, 0).sum(), power.sum()

    return max(range(len(powers)), key=lambda channel: liveliness(powers[channel]))


def _check_header(stream: _Stream, rate: int) -> None:
    if not rate <= stream.rate <= limits.AUDIO_RATE:
        raise bad_rate(
            f"its sampling rate of {stream.rate:,} Hz is outside {rate:,} to "
            f"{limits.AUDIO_RATE:,} Hz.",
            "Record at 8 to 96 kHz.",
        )
    if stream.channels > limits.AUDIO_CHANNELS:
        raise over_limit(
            f"{stream.channels} channels are over the limit of {limits.AUDIO_CHANNELS}.",
            "Save the microphone's channel alone.",
        )
    if stream.seconds > limits.AUDIO_SECONDS:
        raise over_limit(
            f"the recording is over the limit of {limits.AUDIO_SECONDS / 3600:g} hours.",
            "Split it.",
        )
    if stream.seconds * stream.channels > limits.AUDIO_CHANNEL_SECONDS:
        raise over_limit(
            "its channels together are over the limit of "
            f"{limits.AUDIO_CHANNEL_SECONDS / 3600:g} hours.",
            "Save the microphone's channel alone.",
        )


def _checked_blocks(stream: _Stream) -> Iterator[np.ndarray]:
    unstated = -stream.seconds * stream.rate * stream.channels
    for block in stream.blocks:
        if (unstated := unstated + block.size) > limits.AUDIO_UNSTATED_SAMPLES:
            raise over_limit("it is long, and does not state its length.", _SAVE_AGAIN)
        if not max(block.max(), -block.min()) <= 2.0**31:  # true of NaN too
            raise unreadable("some samples are not valid numbers.", _SAVE_AGAIN)
        yield block


@contextmanager
def _open_array(data: Any, given: float | None) -> Iterator[_Stream]:
    """Floats have full scale at 1, and integers at the limit of their type, as in a WAV."""
    data, rate = data if isinstance(data, tuple) else (data, given)
    if rate and given and rate != given:
        raise other_rate(rate, given)
    if not rate or not float(rate).is_integer():
        remedy = "Give {rate} in whole Hz, or the pair (samples, rate)."
        raise no_rate("an array does not state its sampling rate.", remedy)
    samples = np.atleast_2d(data)
    full_scale = 1 if samples.dtype.kind == "f" else _FULL_SCALE.get(samples.dtype.name)
    if samples.ndim > 2 or not full_scale:
        cause = f"an array of {samples.dtype} in {samples.ndim} dimensions is no sound."
        remedy = "Give samples × channels, as floats from −1 to 1, int16 or int32."
        raise unsupported(cause, remedy)
    samples = samples.T if len(samples) > len(samples.T) > 0 else samples
    step = BLOCK_SAMPLES // len(samples)
    parts = (samples[:, at : at + step] for at in range(0, samples.shape[1], step))
    blocks = (part.astype(np.float32) / full_scale for part in parts)
    yield _Stream(int(rate), len(samples), samples.shape[1] / rate, blocks)


def _open_file(path: Path) -> AbstractContextManager[_Stream]:
    with path.open("rb") as file:
        opening = file.read(8)
    for pattern, container in _CONTAINERS.items():
        if re.match(pattern, opening, re.DOTALL):
            return _open_container(path, container)
    if path.suffix.lower() in (".m4a", ".mp4", ".aac"):
        return _open_container(path, "aac" if path.suffix.lower() == ".aac" else "mp4")
    return _open_sound(path)


@contextmanager
def _open_sound(path: Path) -> Iterator[_Stream]:
    with open_sound(path) as file:
        stated = 0 if file.frames == np.iinfo(np.int64).max else file.frames
        blocks = blocks_of(file, "float32")
        yield _Stream(file.samplerate, file.channels, stated / file.samplerate, blocks)


@contextmanager
def _open_container(path: Path, container_format: str) -> Iterator[_Stream]:
    with explaining_imports(Refusal):
        import av

    # The format is named, since a probed one could be a playlist that opens other files.
    try:
        with path.open("rb") as source, av.open(source, "r", container_format) as container:
            if not container.streams.audio:
                raise unreadable("the file has no sound track.", _SAVE_AGAIN)
            track = container.streams.audio[0]
            codec = track.codec_context
            planar = av.AudioResampler("fltp", codec.layout, codec.rate)
            frames = (part for frame in container.decode(track) for part in planar.resample(frame))
            seconds = (container.duration or 0) / av.time_base
            yield _Stream(codec.rate, codec.channels, seconds, (f.to_ndarray() for f in frames))
    except (av.FFmpegError, ValueError) as error:
        raise unreadable(f"not a sound file, or a damaged one ({error}).", _SAVE_AGAIN) from error
