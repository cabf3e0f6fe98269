"""An MP3's true length. libsndfile stops, with no error, at the length that it expects.

It takes that from a Xing header, or else from the first frame's bit rate. So it cuts short a
variable-rate file with no such header, and files that were joined end to end.
"""

import io
import mmap
import re
from typing import BinaryIO

_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]")  # layer III of MPEG 2.5, 2 and 1
_OPENING = re.compile(rb"\0{0,65536}" + _FRAME.pattern)
_KILOBITS = {  # by whether it is MPEG 1
    True: (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0),
    False: (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0),
}


def with_true_length(file: mmap.mmap) -> BinaryIO | None:
    """Its frames after a Xing header that counts them; None if it has one, or is no MP3."""
    if not _OPENING.match(file, _past_tags(file, 0)):
        return None
    starts, at = [], 0
    while found := _FRAME.search(file, _past_tags(file, at)):
        size = _frame_size(file[found.start() : found.start() + 4])
        follows = found.start() == at or _FRAME.match(file, found.start() + size)
        if size and follows:
            starts.append(found.start())
        at = found.start() + (size if size and follows else 1)
    if len(starts) < 2:
        return None
    head = file[starts[0] : starts[0] + 4]
    is_mpeg1, is_mono = head[1] >> 3 & 3 == 3, head[3] >> 6 == 3
    side_information = ((17, 9), (32, 17))[is_mpeg1][is_mono]
    tag = file[starts[0] : starts[1]][4 + side_information :][:12]
    if tag[:4] in (b"Xing", b"Info"):
        del starts[0]
        if tag[7] & 1 and int.from_bytes(tag[8:]) >= len(starts) - 1:
            return None
    head = bytes([head[0], head[1] | 1, 0x90 | head[2] & 0x0C, head[3]])  # no checksum or padding
    xing = head + bytes(side_information) + b"Xing" + (1).to_bytes(4) + len(starts).to_bytes(4)
    return io.BytesIO(xing.ljust(_frame_size(head), b"\0") + file[starts[0] :])


def _past_tags(file: mmap.mmap, at: int) -> int:
    while len(tag := file[at : at + 10]) == 10 and tag[:3] == b"ID3":
        at += 10 + sum(byte << 7 * (3 - place) for place, byte in enumerate(tag[6:]))
    return at


def _frame_size(head: bytes) -> int:
    """In bytes, from a frame's first four; 0 if they are no frame's."""
    if len(head) < 4 or not (rate := (44100, 48000, 32000, 0)[head[2] >> 2 & 3]):
        return 0
    version = head[1] >> 3 & 3
    kilobits = _KILOBITS[version == 3][head[2] >> 4]
    per_kilobit = 288_000 if version == 0 else 144_000  # fewer samples, at a lower rate
    return kilobits and per_kilobit * kilobits // rate + (head[2] >> 1 & 1)
