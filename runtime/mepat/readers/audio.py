"""Sound files as one channel at a chosen rate, decoded a block at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mepat.readers import limits
from mepat.readers.audio_files import blocks_of, open_sound
from mepat.readers.resampling import resample_blocks
from mepat_protocol.errors import Refusal

MP4_SUFFIXES = (".m4a", ".mp4", ".aac")
SUFFIXES = (".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".aif", ".aiff", *MP4_SUFFIXES)

_FRAMES_PER_SECOND = 10  # whole cycles of both 50 and 60 Hz
_ABOVE_STEADY = 4  # in power: 6 dB
_SAVE_AGAIN = "Save it again as WAV or FLAC."


@dataclass(frozen=True)
class _Stream:
    rate: int
    channels: int
    seconds: float  # as the header states it
    blocks: Iterable[np.ndarray]  # each (channels, samples)


def read_audio(path: Path, rate: int) -> np.ndarray:
    """The liveliest channel, as float32 at `rate` Hz, with full scale at 1.

    Channels are never mixed, since an inverted one would cancel the other.
    """
    limits.check_file(path, limits.AUDIO_BYTES)
    opener = _open_mp4 if path.suffix.lower() in MP4_SUFFIXES else _open_sound
    with opener(path) as stream:
        _check_header(path, stream, rate)
        pieces = list(resample_blocks(_checked_blocks(path, stream), stream.rate, rate))
    if not pieces:
        raise Refusal(
            f"{path}: the file holds no sound, or the recorder did not finish it. {_SAVE_AGAIN}"
        )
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


def _check_header(path: Path, stream: _Stream, rate: int) -> None:
    if not rate <= stream.rate <= limits.AUDIO_RATE:
        raise Refusal(
            f"{path}: its sampling rate of {stream.rate:,} Hz is outside {rate:,} to "
            f"{limits.AUDIO_RATE:,} Hz. Record at 8 to 96 kHz."
        )
    if stream.channels > limits.AUDIO_CHANNELS:
        raise Refusal(
            f"{path}: {stream.channels} channels are over the limit of {limits.AUDIO_CHANNELS}. "
            "Save the microphone's channel alone."
        )
    if stream.seconds > limits.AUDIO_SECONDS:
        raise Refusal(
            f"{path}: the recording is over the limit of {limits.AUDIO_SECONDS / 3600:g} hours. "
            "Split it."
        )
    if stream.seconds * stream.channels > limits.AUDIO_CHANNEL_SECONDS:
        raise Refusal(
            f"{path}: its channels together are over the limit of "
            f"{limits.AUDIO_CHANNEL_SECONDS / 3600:g} hours. Save the microphone's channel alone."
        )


def _checked_blocks(path: Path, stream: _Stream) -> Iterator[np.ndarray]:
    unstated = -stream.seconds * stream.rate * stream.channels
    for block in stream.blocks:
        if (unstated := unstated + block.size) > limits.AUDIO_UNSTATED_SAMPLES:
            raise Refusal(f"{path}: it is long, and does not state its length. {_SAVE_AGAIN}")
        if not max(block.max(), -block.min()) <= 2.0**31:  # true of NaN too
            raise Refusal(f"{path}: some samples are not valid numbers. {_SAVE_AGAIN}")
        yield block


@contextmanager
def _open_sound(path: Path) -> Iterator[_Stream]:
    import soundfile

    try:
        with open_sound(path) as file:
            stated = 0 if file.frames == np.iinfo(np.int64).max else file.frames
            blocks = blocks_of(file, "float32")
            yield _Stream(file.samplerate, file.channels, stated / file.samplerate, blocks)
    except soundfile.LibsndfileError as error:
        raise Refusal(
            f"{path}: not a sound file, or a damaged one ({error.error_string}). {_SAVE_AGAIN}"
        ) from error


@contextmanager
def _open_mp4(path: Path) -> Iterator[_Stream]:
    try:
        import av
    except ImportError as error:
        raise Refusal(
            f"{path}: reading {path.suffix} needs the m4a extra. Run: pip install 'mepat[m4a]'"
        ) from error

    # The format is named, since a probed one could be a playlist that opens other files.
    container_format = "aac" if path.suffix.lower() == ".aac" else "mp4"
    try:
        with path.open("rb") as source, av.open(source, "r", container_format) as container:
            if not container.streams.audio:
                raise Refusal(f"{path}: the file has no sound track. {_SAVE_AGAIN}")
            track = container.streams.audio[0]
            codec = track.codec_context
            planar = av.AudioResampler("fltp", codec.layout, codec.rate)
            frames = (part for frame in container.decode(track) for part in planar.resample(frame))
            seconds = (container.duration or 0) / av.time_base
            yield _Stream(codec.rate, codec.channels, seconds, (f.to_ndarray() for f in frames))
    except (av.FFmpegError, ValueError) as error:
        raise Refusal(
            f"{path}: not a sound file, or a damaged one ({error}). {_SAVE_AGAIN}"
        ) from error
