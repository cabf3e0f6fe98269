"""Putting a recorder's samples at their true times: filler, later blocks and lost packets."""

from dataclasses import replace

import numpy as np

from mepat.readers.signals.columns import Channel

PAUSE_SECONDS = 2.0  # a radio's packets come less late than this


def without_filler(values: np.ndarray, stamps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Without the empty cells, or the zeros at time zero, that pad a column to the longest."""
    real = ~np.isnan(values)
    if len(stamps):
        real &= stamps != 0
    end = len(real) - int(np.argmax(real[::-1])) if real.any() else len(real)
    return values[:end], stamps[:end]


def place_blocks(stamps: np.ndarray, later: list[float]) -> None:
    """Move each block whose time starts again to `later` seconds after the first, in place."""
    restarts = np.flatnonzero(np.diff(stamps) < 0) + 1
    if len(restarts) == len(later) and np.isfinite(later).all():
        for block, seconds in zip(np.split(stamps, restarts)[1:], later, strict=True):
            block += seconds


def counted(channel: Channel, counter: np.ndarray, rate: float) -> Channel:
    """Samples 1 / `rate` s apart, with room for those that `counter` skips as it wraps round.

    The channel's own times are those at which packets arrived, so they only show pauses.
    """
    steps = np.ones(max(len(channel.values) - 1, 0))
    if len(counter) == len(channel.values) > 1:
        jumps = np.diff(counter)
        unit = np.median(jumps)
        if unit > 0 and np.mean(jumps == unit) > 0.75:
            jumps[jumps < 0] += np.nanmax(counter) - np.nanmin(counter) + unit
            steps = np.fmax(np.rint(jumps / unit), 1)
    if channel.times is not None:
        waits = np.diff(channel.times)
        steps = np.where(waits > PAUSE_SECONDS + steps / rate, np.rint(waits * rate), steps)
    times = np.append(0, steps.cumsum()) / rate if (steps > 1).any() else None
    return replace(channel, times=times, rate=rate)
