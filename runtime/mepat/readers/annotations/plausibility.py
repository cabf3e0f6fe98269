"""Telling times that cannot be seconds: frames or milliseconds stretch a meal, minutes shrink it.

Each rule is on a median, since a wrong unit moves every event and an odd mouthful only one. The
limits lie well outside what people do: they chew 0.5 to 3 times a second, take a bite every 4 to
60 s, and swallow in about 1 s.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mepat_protocol.errors import Refusal

Array = NDArray[np.float64]

CHEWS_A_SECOND = (0.2, 5.0)
BITES_APART = (1.5, 100.0)  # seconds from one start to the next
SWALLOWS_APART = 0.5  # at least
LONGEST = {"bite": 60.0, "swallow": 10.0, "bout": 120.0}  # seconds
SINGLE_CHEWS_APART = (0.26, 5.0)
WHOLE_CHEW = 0.4  # seconds that one cycle of brisk chewing takes
FEW = 4  # intervals, below which their median says little

_SHRUNK, _STRETCHED = "minutes", "frames or milliseconds"


def check_times(
    bites: Array, bouts: Array, chews: Array, swallows: Array, singles: Array, *, bounded: bool
) -> None:
    """Refuse events whose times, taken as seconds, no person could have made.

    All but `chews` (each bout's count, or NaN) are ordered rows of start and end; `singles` are
    chews marked one by one. `bounded` says that a recording's length will test long bouts.
    """
    counted = chews > 1
    if counted.any():
        rate = np.median(chews[counted] / np.maximum(np.diff(bouts[counted])[:, 0], 1e-9))
        faults = list(_of_chewing_rate(float(rate)))
        if not faults and not len(singles):
            return  # a coder's counts at a human rate settle the unit
    else:
        faults = [] if bounded else list(_of_lengths("bout", bouts, least=8))
    faults += [*_of_single_chews(singles), *_of_bites(bites), *_of_swallows(swallows)]
    for finding, unit in faults:
        raise _implausible(finding, unit)


def check_extent(bouts: Array, seconds: float) -> None:
    """Refuse bouts of single chews that would span a recording of `seconds` only as minutes."""
    if len(bouts) and seconds / 4 < 60 * bouts.max() < seconds + 60:
        finding = f"all the chewing lies in the first {bouts.max():.0f} s of {seconds:,.0f}"
        raise _implausible(finding, _SHRUNK)


def _implausible(finding: str, unit: str) -> Refusal:
    return Refusal(
        f"read as seconds, the coded times are not plausible: {finding}. They may be {unit}.",
        "Give them in seconds, or name their unit in the headings, as in 'start (min)' or "
        "'start (ms)'. Divide frames by the video's frames a second.",
        code="implausible-times",
    )


def _of_chewing_rate(rate: float) -> Iterator[tuple[str, str]]:
    if rate > CHEWS_A_SECOND[1]:
        yield f"they give {rate:,.0f} chews a second", _SHRUNK
    if rate < CHEWS_A_SECOND[0]:
        yield f"they give one chew in {1 / rate:,.0f} s", _STRETCHED


def _of_lengths(kind: str, spans: Array, least: int = 1) -> Iterator[tuple[str, str]]:
    if len(spans) >= least and (typical := np.median(np.diff(spans))) > LONGEST[kind]:
        yield f"a typical {kind} lasts {typical:,.0f} s", _STRETCHED


def _of_single_chews(singles: Array) -> Iterator[tuple[str, str]]:
    """Uncounted bouts in minutes look like single chews, but are too quick or have no rhythm."""
    if len(apart := np.diff(singles[:, 0])) < FEW:
        return
    low, typical, high = np.quantile(apart, [0.25, 0.5, 0.75])
    lengths = np.quantile(np.diff(singles), [0.25, 0.75])
    ragged = high > 1.5 * low and lengths[1] > 1.25 * lengths[0] > 0 and lengths[0] < 0.25
    # Marks of unequal length, shorter than any whole chew, that also outpace brisk chewing.
    crowded = low < WHOLE_CHEW and 0 < lengths[0] < min(0.3, lengths[1] / 1.1)
    if low < SINGLE_CHEWS_APART[0] or ragged or crowded:
        yield f"chewing starts every {typical:.2g} s, too fast or uneven for single chews", _SHRUNK
    if low > SINGLE_CHEWS_APART[1]:
        yield f"they give one chew in {typical:,.0f} s", _STRETCHED


def _of_bites(bites: Array) -> Iterator[tuple[str, str]]:
    yield from _of_lengths("bite", bites)
    if len(apart := np.diff(bites[:, 0])) >= FEW:
        if (typical := np.median(apart)) < BITES_APART[0]:
            yield f"there is a bite every {typical:.2g} s", _SHRUNK
        if typical > BITES_APART[1]:
            yield f"there is a bite every {typical:,.0f} s", _STRETCHED


def _of_swallows(swallows: Array) -> Iterator[tuple[str, str]]:
    yield from _of_lengths("swallow", swallows)
    if len(apart := np.diff(swallows[:, 0])) >= 2:
        typical, length = np.median(apart), np.median(np.diff(swallows))
        if typical < SWALLOWS_APART:
            yield f"there is a swallow every {typical:.2g} s", _SHRUNK
        if 0 < length < 0.03 and typical < 3:
            yield f"a typical swallow lasts {length:.2g} s", _SHRUNK
