"""A second look at rhythm that was not taken for chewing, where the model of character errs.

That model knows gait by its going on without a pause, and by a stride below its rate. But a long
mouthful goes on too, and what `chewing.baseline` leaves of a fast breath passes for a stride.
"""

from dataclasses import dataclass

import numpy as np

from mepat.assays.chewing.baseline import without_baseline
from mepat.assays.chewing.bouts import joined, mean_in, rhythmic_runs
from mepat.assays.chewing.smoothing import TINY, lagged_products
from mepat.assays.chewing.vocabulary import BASELINE
from mepat.readers.signals.timing import runs
from mepat_protocol.bundle import Step


@dataclass(frozen=True)
class Section:
    """Samples at `rate` Hz with no gap, and the two scores of each `frame` of them."""

    values: np.ndarray
    edges: np.ndarray
    character: np.ndarray
    rate: int
    frame: int


def second_look(
    section: Section, bouts: np.ndarray, unclear: np.ndarray, step: Step
) -> tuple[np.ndarray, np.ndarray]:
    """A section's `bouts` and `unclear` runs, with those that the scores alone would lose.

    All are rows of samples (first, one past last).
    """
    values, rate = section.values, section.rate
    every = rhythmic_runs(section.edges, rate, section.frame, step)
    counted, doubted, rhythmic = (_mask(each, len(values)) for each in (bouts, unclear, every))
    for first, last in joined(every, step.number("company") * rate).tolist():
        lost = first + runs(rhythmic[first:last] & ~counted[first:last])
        lengths = lost[:, 1] - lost[:, 0]
        shortest = step.number("second_look") * rate
        if lengths.sum() < shortest:
            continue
        if _holds_swell(values[first:last], rate, step):
            doubted[first:last] |= rhythmic[first:last]
        elif len(meal := first + runs(counted[first:last])):
            long = lost[lengths >= shortest]
            alike = long[_are_alike(section, long, meal, step)]
            likely = (
                mean_in(alike, section.character, section.frame) >= step.numbers("character")[0]
            )
            counted |= _mask(alike[likely], len(values))
            doubted |= _mask(alike, len(values))
    return runs(counted), runs(doubted & ~counted)


def _mask(spans: np.ndarray, count: int) -> np.ndarray:
    mask = np.zeros(count, bool)
    for first, last in spans.tolist():
        mask[first:last] = True
    return mask


def _are_alike(section: Section, spans: np.ndarray, meal: np.ndarray, step: Step) -> np.ndarray:
    """Whether each span has the cycle and the size of the `meal`'s bouts, as gait seldom does."""
    longest = round(step.number("longest_lag") * section.rate)
    both = np.vstack([meal, spans])
    sums = np.array([lagged_products(section.values[first:last], longest) for first, last in both])
    lengths, energy = both[:, 1] - both[:, 0], sums[:, 0] + TINY
    table = np.column_stack([np.log(energy / lengths), sums / energy[:, None]])
    usual, own = np.average(table[: len(meal)], 0, lengths[: len(meal)]), table[len(meal) :]
    apart = ((own - usual)[:, 1:] ** 2).sum(1) / (own**2 + usual**2 + TINY)[:, 1:].sum(1)
    near = np.abs(own[:, 0] - usual[0]) < np.log(step.number("power_ratio"))
    return near & (apart < step.number("unlike"))


def _holds_swell(values: np.ndarray, rate: int, step: Step) -> bool:
    """Whether a wave of some size keeps a steady pace that is slower than any stride."""
    slow = values - without_baseline(values, rate, BASELINE(cutoff=step.number("swell_cutoff")))
    if slow @ slow <= step.number("swell_share") * (values @ values):
        return False
    shortest, slower, longest = (round(each * rate) for each in step.numbers("swell_periods"))
    sums, lags = lagged_products(slow, 2 * longest), np.arange(shortest, longest + 1)
    repeats = (sums[lags] + sums[2 * lags]) / (2 * sums[0])
    return bool(lags[repeats.argmax()] >= slower and repeats.max() > step.number("swell_rhythm"))
