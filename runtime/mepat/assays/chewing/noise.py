"""Telling that coded bouts hold only a sensor's own noise, in which any peak would count."""

import numpy as np

from mepat_protocol.errors import Refusal

FRAME_SECONDS = 4
CHEWING_HZ, ABOVE_HZ = (0.5, 2.5), (5, 8)  # the second is past a chew's strong harmonics
LEAST_CONTRAST = 4  # half a minute of white noise gives about 1.6, and chewing over 10


def contrast(values: np.ndarray, rate: int, bouts: np.ndarray) -> float:
    """The bouts' highest power density at chewing's rates, over its median well above them.

    `bouts` are rows of start and end, in seconds from the first sample. It is NaN with under
    two frames of data.
    """
    spans = np.maximum(np.round(bouts * rate).astype(int), 0)
    inside = np.concatenate([[], *(values[first:last] for first, last in spans)])
    inside, size = inside[np.isfinite(inside)], FRAME_SECONDS * rate
    if len(inside) < 2 * size:
        return np.nan
    frames = inside[: len(inside) // size * size].reshape(-1, size)
    frames = (frames - frames.mean(axis=1, keepdims=True)) * np.hanning(size)
    power = (np.abs(np.fft.rfft(frames)) ** 2).mean(axis=0)
    chewing, above = (
        power[round(low * FRAME_SECONDS) : round(high * FRAME_SECONDS) + 1]
        for low, high in (CHEWING_HZ, ABOVE_HZ)
    )
    return float(chewing.max() / np.median(above))


def check_moving(values: np.ndarray, rate: int, bouts: np.ndarray) -> None:
    """Refuse a signal that moves no more at chewing's rates, in its `bouts`, than noise does."""
    if contrast(values, rate, bouts) < LEAST_CONTRAST:
        raise Refusal(
            "in the coded bouts the sensor shows only noise, so no chews can be counted.",
            "Check that it was attached, and check {column} and the annotations' times.",
            code="only-noise",
        )
