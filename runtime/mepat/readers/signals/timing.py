"""From stamped samples to evenly spaced ones.

Long recordings are worked on in blocks, to bound memory.
"""

import math
from collections.abc import Callable, Iterator

import numpy as np

from mepat.readers import limits
from mepat.readers.refusals import bad_rate, bad_time, no_rate, other_rate, over_limit
from mepat.readers.signals.columns import Channel
from mepat_protocol.errors import Refusal

GAP_SECONDS = 0.3  # shorter holes are bridged by a straight line; a chew takes longer
_BLOCK = 1 << 16

Mend = Callable[[np.ndarray, int], np.ndarray]


def runs(mask: np.ndarray) -> np.ndarray:
    """Each run of True as a row: its first index, and one past its last."""
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)


def check_size(seconds: float, rate: float) -> None:
    """Refuse a recording of `seconds` at `rate` Hz that is over the limits."""
    if seconds > limits.SIGNAL_SECONDS:
        raise over_limit(
            f"it spans {seconds / 86400:,.1f} days, over the limit of "
            f"{limits.SIGNAL_SECONDS // 86400}.",
            "Split it, or check the unit of its time column.",
        )
    if seconds * rate > limits.SIGNAL_SAMPLES:
        raise over_limit(
            f"{seconds * rate:,.0f} samples are over the limit of {limits.SIGNAL_SAMPLES:,}.",
            "Split it, or save it at a lower rate.",
        )


def check_rate(channel: Channel, given: float) -> None:
    """Refuse a `given` rate (Hz) that is over 2% from the channel's own, or from its times.

    Those agree if their usual step does, or their mean one, as with coarse stamps.
    """
    own = [channel.rate] if channel.rate else []
    if not own and channel.times is not None:
        steps = np.diff(np.sort(channel.times[:100_000]))
        if len(ticks := np.flatnonzero(steps)) > 1:
            steps = steps[ticks[0] + 1 : ticks[-1] + 1]  # whole ticks of the clock
            mean = steps[steps <= max(GAP_SECONDS, 3 * np.median(steps[steps > 0]))].mean()
            own = [1 / step for step in (mean, np.median(steps)) if step]
    if own and not any(math.isclose(rate, given, rel_tol=0.02) for rate in own):
        raise other_rate(round(own[0], 1), given)


def even_samples(
    channel: Channel, given_rate: float | None, mend: Mend | None = None
) -> tuple[np.ndarray, int, float]:
    """The values at a whole number of samples a second, that rate, and the first one's time.

    `mend` sees any values that must be interpolated, with their rate, before that blurs them.
    """
    values, times = channel.values, channel.times
    if len(values) < 2:
        raise Refusal(
            "too short: it has under two samples.", "Record for longer.", code="too-short"
        )
    values[np.isinf(values)] = np.nan
    if times is None:
        rate = channel.rate or given_rate
        if rate is None:
            raise no_rate("it has no time column.", "Name one 'time', or give {rate} in Hz.")
        if not 0 < rate < math.inf:
            raise bad_rate(f"a rate of {rate} Hz is impossible.", "Give the samples per second.")
        check_size(len(values) / rate, rate)
        if rate == round(rate):
            return values, round(rate), 0.0
        times = np.arange(len(values)) / rate
    times, values = _in_order(times, values, local=bool(channel.clock and not channel.clock.tzinfo))
    rate = _rate(times)
    if rate < 1:
        raise bad_rate(
            f"sampled too slowly, at {rate:.2g} Hz.",
            "If its times are milliseconds, name that column 'time_ms'.",
        )
    rate = round(rate)
    check_size(times[-1] - times[0], rate)
    return _on_grid(times, values, rate, mend), rate, float(times[0])


def _blocks(count: int) -> Iterator[tuple[int, int]]:
    return ((first, min(first + _BLOCK, count)) for first in range(0, count, _BLOCK))


def _in_order(
    times: np.ndarray, values: np.ndarray, *, local: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Sort rows that are slightly out of order, drop doubled rows, spread shared stamps.

    `local` times are dates with no time zone.
    """
    back = np.flatnonzero(times[1:] < times[:-1])
    if len(back):
        worst = back[np.argmax(times[back] - times[back + 1])]
        if times[worst] - times[worst + 1] > 1:
            remedy = "Sort the rows, or split the file there."
            if local and abs(times[worst] - times[worst + 1] - 3600) < 60:
                remedy = "If the clocks went back, give {timezone}, such as Europe/Madrid."
            raise bad_time(
                f"time runs backwards after sample {worst + 1}, from {times[worst]:.2f} to "
                f"{times[worst + 1]:.2f} s.",
                remedy,
            )
        for first, last in _blocks(len(times)):
            part = slice(max(first - _BLOCK // 4, 0), last)
            order = np.argsort(times[part], kind="stable")
            times[part], values[part] = times[part][order], values[part][order]
    if times[0] == times[-1]:
        raise no_rate("every row has the same time.", "Remove that column and give {rate} in Hz.")
    repeated = times[1:] == times[:-1]
    if not repeated.any():
        return times, values
    if repeated.mean() < 0.4:  # otherwise samples come in packets, and equal values are real
        keep = np.append(True, ~(repeated & (values[1:] == values[:-1])))
        count = int(keep.sum())
        times[:count] = times[keep]
        values[:count] = values[keep]
        times, values = times[:count], values[:count]
    _spread(times)
    return times, values


def _spread(times: np.ndarray) -> None:
    """Space the samples that share a stamp evenly up to the next stamp, in place."""
    first = 0
    while first < len(times):
        last = int(np.searchsorted(times, times[min(first + _BLOCK, len(times)) - 1], "right"))
        stamps, starts, counts = np.unique(times[first:last], return_index=True, return_counts=True)
        steps = np.diff(stamps, append=times[last] if last < len(times) else np.inf) / counts
        known = steps[np.isfinite(steps)]
        usual = np.median(known) if len(known) else times[first - 1] - times[first - 2]
        steps[steps > 2 * usual] = usual  # a gap follows
        within = np.arange(last - first) - np.repeat(starts, counts)
        times[first:last] += within * np.repeat(steps, counts)
        first = last


def _rate(times: np.ndarray) -> float:
    """Steps per second, gaps left out."""
    longest = max(GAP_SECONDS, 3 * float(np.median(np.diff(times[:_BLOCK]))))
    count, seconds = 0, 0.0
    for first, last in _blocks(len(times)):
        steps = np.diff(times[first : last + 1])
        steps = steps[steps <= longest]
        count, seconds = count + len(steps), seconds + float(steps.sum())
    return count / seconds


def _on_grid(times: np.ndarray, values: np.ndarray, rate: int, mend: Mend | None) -> np.ndarray:
    """The values as they are if each lies within a step of its place; else interpolated."""
    if all(
        np.abs((times[first:last] - times[0]) * rate - np.arange(first, last)).max() < 0.99
        for first, last in _blocks(len(times))
    ):
        return values
    count = round((times[-1] - times[0]) * rate) + 1
    if count > max(100 * len(values), 10_000_000):
        raise Refusal(
            "over 99% of its span has no samples.",
            "Split it, or correct an outlying time.",
            code="too-little-data",
        )
    even, values = np.empty(count), mend(values, rate) if mend else values
    for first, last in _blocks(count):
        grid = times[0] + np.arange(first, last) / rate
        low, high = np.searchsorted(times, grid[[0, -1]])
        near = slice(max(low - 1, 0), high + 1)
        stamps = times[near]
        even[first:last] = np.interp(grid, stamps, values[near])
        gaps = np.flatnonzero(np.diff(stamps) > max(GAP_SECONDS, 3 / rate))
        edges = np.searchsorted(grid, [stamps[gaps] + 0.5 / rate, stamps[gaps + 1] - 0.5 / rate])
        for begin, end in edges.T:
            even[first + begin : first + end] = np.nan
    return even


def bridge(values: np.ndarray, rate: int) -> None:
    """Fill each run of NaN that lasts under GAP_SECONDS with a straight line, in place."""
    holes = runs(np.isnan(values))
    inside = (holes[:, 0] > 0) & (holes[:, 1] < len(values))
    holes = holes[inside & (holes[:, 1] - holes[:, 0] < GAP_SECONDS * rate)]
    if len(holes):
        lengths = holes[:, 1] - holes[:, 0]
        missing = np.arange(lengths.sum()) + np.repeat(holes[:, 1] - lengths.cumsum(), lengths)
        known = np.unique([holes[:, 0] - 1, holes[:, 1]])
        values[missing] = np.interp(missing, known, values[known])
