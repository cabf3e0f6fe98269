"""Samples that a recorder dropped and filled with a fixed value, such as 0 or 65535."""

import numpy as np

from mepat.assays.chewing.usable import FEWEST_LEVELS, level_spacing
from mepat.readers.signals.timing import runs
from mepat_protocol.bundle import Step

GROUP = 1 << 16  # runs that are judged at a time, which bounds memory


def without_dropouts(values: np.ndarray, rate: int, step: Step) -> tuple[np.ndarray, int]:
    """One channel with its dropped samples bridged by straight lines, and how many were bridged.

    Only the lowest value, the highest and 0 can be fillers. A run of them is dropped where it lies
    far outside all other samples, or those next to it; a signal that is clipped, or passes through
    0, comes near that value first. A run of over `longest` seconds becomes NaN.
    """
    is_filler = (values == np.fmin.reduce(values, initial=np.inf)) | (values == 0)
    is_filler |= values == np.fmax.reduce(values, initial=-np.inf)
    found = runs(is_filler)
    if not len(found):
        return values, 0
    groups = np.split(found, range(GROUP, len(found), GROUP))
    beyond = np.concatenate([_past_neighbours(values, is_filler, each, step) for each in groups])
    others = ~is_filler
    low = np.fmin.reduce(values, where=others, initial=np.nan)
    high = np.fmax.reduce(values, where=others, initial=np.nan)
    beyond = np.fmax(beyond, _past(values[found[:, 0]], low, high, step.number("past_all")))
    if (beyond > 0).any():
        beyond -= FEWEST_LEVELS * level_spacing(values)
    found = found[beyond > 0]
    if not len(found):
        return values, 0
    lengths = found[:, 1] - found[:, 0]
    dropped = np.arange(lengths.sum()) + np.repeat(found[:, 1] - lengths.cumsum(), lengths)
    known = np.unique([found[:, 0] - 1, found[:, 1]])
    known = known[(known >= 0) & (known < len(values))]
    is_short = np.repeat(lengths <= step.number("longest") * rate, lengths)
    mended = values.copy()
    mended[dropped] = np.where(is_short, np.interp(dropped, known, values[known]), np.nan)
    return mended, int(np.isfinite(mended[dropped]).sum())


def _past_neighbours(
    values: np.ndarray, is_filler: np.ndarray, found: np.ndarray, step: Step
) -> np.ndarray:
    offsets = np.arange(step.integer("neighbours"))
    around = np.hstack([found[:, :1] - 1 - offsets, found[:, 1:] + offsets])
    around = around.clip(0, len(values) - 1)
    neighbours = np.where(is_filler[around], np.nan, values[around])
    low, high = np.fmin.reduce(neighbours, axis=1), np.fmax.reduce(neighbours, axis=1)
    return _past(values[found[:, 0]], low, high, step.number("past_neighbours"))


def _past(fillers: np.ndarray, low: np.ndarray, high: np.ndarray, times: float) -> np.ndarray:
    """How far each lies outside `low` to `high`, less `times` that range."""
    with np.errstate(invalid="ignore"):  # infinite samples
        return np.maximum(low - fillers, fillers - high) - times * (high - low)
