"""Letting one input's arrays reuse the memory of the last one's."""

import ctypes
import functools
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
LARGEST_REUSED_BYTES = 32 * 2**20  # glibc raises its threshold this far by itself, in time


@functools.cache
def keep_freed_memory() -> None:
    """Have glibc keep up to 64 MB of freed memory in this process. Elsewhere it does nothing.

    By default glibc returns large blocks to the system at once, and the next input then pays to
    have them mapped and zeroed again: about a quarter of the time of a batch of short sound clips.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, LARGEST_REUSED_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 2 * LARGEST_REUSED_BYTES)
