"""Opening a sound file, with its header mended where it would mislead libsndfile."""

import mmap
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from mepat.readers.mp3 import with_true_length
from mepat.readers.refusals import unreadable

if TYPE_CHECKING:
    from soundfile import SoundFile

BLOCK_SAMPLES = 1 << 20
_MOST_CHUNKS = 100  # before a WAV's samples
_TAG = re.compile(rb"LIST|id3 |ID3[ \2-\4]|TAG|APETAGEX")  # whatever size follows
_CHUNK_NAME = re.compile(rb"[\w ]{4}")


@contextmanager
def open_sound(path: Path) -> Iterator["SoundFile"]:
    """The file, to be read from start to end. Refuses one that cannot be decoded."""
    import soundfile

    class Forward(soundfile.SoundFile):
        def seekable(self) -> bool:  # seeking, as after each read, fails in a FLAC of no length
            return False

    try:
        with path.open("rb") as source, Forward(_mended(source), closefd=False) as file:
            yield file
    except soundfile.LibsndfileError as error:
        cause = f"not a sound file, or a damaged one ({error.error_string})."
        raise unreadable(cause, "Save it again as WAV.") from error


def blocks_of(file: "SoundFile", dtype: str) -> Iterator[np.ndarray]:
    """Each block as (channels, samples)."""
    while len(block := file.read(BLOCK_SAMPLES // file.channels, dtype, always_2d=True)):
        yield block.T


def _mended(source: BinaryIO) -> int | mmap.mmap | BinaryIO:
    """The file's descriptor, or a mended view of a WAV or an MP3.

    An interrupted recorder leaves the data's size at 0, or as it last wrote it. And 24-bit samples
    with a block align of 4 bytes are taken for 32-bit ones, even where the bytes a second say 3.
    """
    view = mmap.mmap(source.fileno(), 0, access=mmap.ACCESS_COPY)
    if counted := with_true_length(view):
        return counted
    at, mended = 12, False
    for _ in range(_MOST_CHUNKS if view[:4] + view[8:12] == b"RIFFWAVE" else 0):
        if at + 24 > len(view):
            break
        name, size, channels, rate, flow, align, bits = struct.unpack_from("<4sI2xHIIHH", view, at)
        if (name, bits, align, flow) == (b"fmt ", 24, 4 * channels, 3 * channels * rate):
            struct.pack_into("<H", view, at + 20, 3 * channels)
            mended = True
        if name == b"data":
            # Some writers leave out the byte that pads an odd size.
            if not any(_ends_samples(view, at + 8 + size + pad) for pad in (0, size % 2)):
                struct.pack_into("<I", view, at + 4, min(len(view) - at - 8, 2**32 - 1))
                mended = True
            break
        at += 8 + size + size % 2
    return view if mended else source.fileno()


def _ends_samples(view: mmap.mmap, at: int) -> bool:
    """Whether the file ends here, or goes on with a tag or a whole chunk."""
    head = view[at : at + 8]
    if len(head) < 8 or _TAG.match(head):
        return True
    return bool(_CHUNK_NAME.match(head)) and int.from_bytes(head[4:], "little") <= len(view) - at
