"""From a record's raw channels to one signal at the recipe's rate."""

from dataclasses import dataclass

import numpy as np

from mepat.assays.chewing import usable
from mepat.assays.chewing.baseline import without_baseline
from mepat.assays.chewing.channels import check_count, combined
from mepat.assays.chewing.dropouts import without_dropouts
from mepat.assays.chewing.vocabulary import (
    ACTIVITY,
    BASELINE,
    CHANNELS,
    DROPOUTS,
    RESAMPLE,
    USABLE,
    WAVEFORM,
)
from mepat.assays.chewing.waveform import waveform
from mepat.readers.resampling import resample
from mepat.readers.signals.timing import runs
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal


@dataclass(frozen=True)
class Prepared:
    """`values` are at the recipe's rate, and NaN with no data; `causes` are of the raw samples."""

    values: np.ndarray
    with_baseline: np.ndarray  # of a single channel; a mix of several has none
    causes: np.ndarray
    resolution: float  # the converter's step, or 0 where `values` are not in its unit
    bridged: int  # dropped samples, of all channels


def usable_channels(
    channels: np.ndarray, rate: int, recipe: Recipe
) -> tuple[list[np.ndarray], np.ndarray, int]:
    """`channels` (× samples) with dropouts bridged; each sample's cause of no data; how many were.

    A sample has no data if it has none in any one channel.
    """
    mended, causes, bridged = [], [], 0
    for number, values in enumerate(channels, 1):
        if DROPOUTS.name in recipe:
            values, count = without_dropouts(values, rate, recipe[DROPOUTS.name])
            bridged += count
        try:
            causes.append(usable.faults(values, rate, recipe[USABLE.name]))
        except Refusal as refusal:
            if len(channels) > 1:
                refusal.cause = f"channel {number} of {len(channels)}: {refusal.cause}"
            raise
        mended.append(values)
    first = causes[0]
    for later in causes[1:]:
        first = np.where(first, first, later)
    if len(causes) > 1:
        usable.mark_brief(first, rate, recipe[USABLE.name])
    return mended, first, bridged


def prepare(channels: np.ndarray, rate: int, recipe: Recipe) -> Prepared:
    """Apply the recipe's steps up to `chewing.channels` to `channels` (× samples) at `rate` Hz."""
    check_count(len(channels), recipe)
    mended, causes, bridged = usable_channels(channels, rate, recipe)
    new_rate, stretches, parts = recipe[RESAMPLE.name].integer("rate"), runs(causes == 0), []
    for values in mended:
        own_rate = rate
        if WAVEFORM.name in recipe:
            with_holes = np.where(causes, np.nan, values) if causes.any() else values
            values, own_rate = waveform(with_holes, rate, recipe[WAVEFORM.name])
        own = stretches if own_rate == rate else runs(np.isfinite(values))
        parts.append(whole := resample(values, own_rate, new_rate, own))
        if BASELINE.name in recipe:
            parts[-1] = without_baseline(whole, new_rate, recipe[BASELINE.name])
    if len(parts) > 1:
        mix = combined(np.array(parts), new_rate, recipe[CHANNELS.name])
        return Prepared(mix, mix, causes, 0.0, bridged)
    is_first = ACTIVITY.name in recipe and recipe[ACTIVITY.name].version == 1
    step_of = usable.resolution if is_first else usable.level_spacing
    resolution = step_of(mended[0]) if own_rate == rate else 0.0
    return Prepared(parts[0], whole, causes, resolution, bridged)
