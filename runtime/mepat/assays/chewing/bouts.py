"""From the scores of frames or epochs to chewing bouts, and how much of a span bouts cover."""

import numpy as np

from mepat.assays.chewing.smoothing import smooth
from mepat.readers.signals.timing import runs
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal


def frame_bouts(
    edges: np.ndarray, character: np.ndarray, rate: int, frame: int, step: Step
) -> tuple[np.ndarray, np.ndarray]:
    """Bouts in a section, and the runs that are as like chewing as not, from each frame's scores.

    Each is rows of samples (first, one past last). Both scores run from 0 to 1. `edges` is high
    while the jaw repeats a cycle; `character` is high where the movement is chewing and not
    talking, walking or noise.
    """
    sigma, weight = step.number("veto_window") * rate / frame, edges * edges
    vetoed = smooth(weight * character, sigma) < step.number("veto") * smooth(weight, sigma)
    found = rhythmic_runs(np.where(vetoed, 0, edges), rate, frame, step)
    mean = mean_in(found, character, frame)
    likely, sure = step.numbers("character")
    found, mean = found[mean >= likely], mean[mean >= likely]
    # Noise throws up a likely bout now and then; a meal also holds sure ones.
    company = np.cumsum(found[:, 0] - np.roll(found[:, 1], 1) >= step.number("company") * rate)
    seconds = (found[:, 1] - found[:, 0]) / rate
    if step.version == 1:
        sure_seconds = np.bincount(company, seconds * (mean >= sure))[company]
        return found[sure_seconds >= step.number("sure_seconds")], found[:0]
    kept, unclear = _weighed(company, mean, seconds, len(edges) * frame / rate, step)
    return found[kept], found[unclear]


def rhythmic_runs(edges: np.ndarray, rate: int, frame: int, step: Step) -> np.ndarray:
    """Rows of samples (first, one past last) where the frames' `edges` pass the threshold."""
    centres = (np.arange(len(edges)) + 0.5) * frame - 0.5
    score = np.interp(np.arange(len(edges) * frame), centres, edges)
    found = joined(runs(score > step.number("threshold")), step.number("shortest_pause") * rate)
    return found[found[:, 1] - found[:, 0] >= step.number("shortest_bout") * rate]


def mean_in(spans: np.ndarray, scores: np.ndarray, frame: int) -> np.ndarray:
    """For each span of samples, the mean over them of their frames' `scores`."""
    sums = np.interp(spans / frame, np.arange(len(scores) + 1), np.append(0, scores.cumsum()))
    return (sums[:, 1] - sums[:, 0]) * frame / (spans[:, 1] - spans[:, 0])


def _weighed(
    company: np.ndarray, character: np.ndarray, seconds: np.ndarray, section: float, step: Step
) -> tuple[np.ndarray, np.ndarray]:
    """For each run, whether it is a bout and whether it is unclear, by its whole company.

    Stairs too hold a sure run now and then, so all runs are weighed. A long one weighs no more
    than a usual one: gait goes on, and eating pauses. A poor run between good ones is a poor bout;
    before or after them it is the walk to the table. A `section` (seconds) that is too short for
    much doubt, such as a recording of one mouthful, is doubted if such runs fill it.
    """

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(company, values)[company]

    good = character >= step.number("ends")
    so_far = good.cumsum() - (good.cumsum() - good)[company.searchsorted(company)]
    within = (so_far > 0) & (so_far - good < total(good))
    sure = step.numbers("character")[1]
    evidence = (character - sure) * np.minimum(seconds, step.number("usual_bout"))
    is_meal = total(evidence) >= step.number("sure_seconds")
    is_meal |= total(evidence * within) >= step.number("plain_seconds")
    doubted = ~is_meal & (character >= step.number("unclear"))
    lasting = total(seconds * doubted)
    matters = (total(np.ones(len(good))) > 1) & (lasting >= step.number("unclear_seconds"))
    if section < step.number("unclear_seconds"):
        matters = lasting > step.number("filling") * section
    return is_meal & within, doubted & matters


def check_clear(bouts: np.ndarray, unclear: np.ndarray, recorded: float, step: Step) -> None:
    """Refuse a recording whose count hangs on its `unclear` runs. Both are rows of seconds.

    One with more `recorded` seconds than a visit has may hold more of them: any day has some.
    """
    seconds = np.diff(unclear).sum()
    if not seconds:
        return
    allowed = step.number("day_share") * max(recorded - step.number("visit"), 0)
    if seconds > allowed + step.number("unclear_share") * np.diff(bouts).sum():
        raise Refusal(
            f"unclear rhythm: {seconds:.0f} s of the recording, starting at {unclear[0, 0]:.0f} s, "
            "could be chewing or another movement, such as walking or fast breathing.",
            "Mark when the person chewed and give that file with {annotations}, or record again "
            "with the person seated.",
            code="unclear-rhythm",
        )


def joined(spans: np.ndarray, apart: float) -> np.ndarray:
    """Ordered spans, with those that lie less than `apart` from each other made one."""
    if not len(spans):
        return spans
    breaks = spans[1:, 0] - spans[:-1, 1] >= apart
    return np.column_stack([spans[np.append(True, breaks), 0], spans[np.append(breaks, True), 1]])


def covered(spans: np.ndarray, windows: np.ndarray) -> np.ndarray:
    """How much of each window (start, end) lies in the ordered, separate `spans`."""
    if not len(spans):
        return np.zeros(len(windows))
    before = np.repeat(np.append(0, np.cumsum(spans[:, 1] - spans[:, 0])), 2)[1:-1]
    ends = np.interp(windows, spans.ravel(), before)
    return ends[:, 1] - ends[:, 0]


def mostly_covered(spans: np.ndarray, windows: np.ndarray) -> np.ndarray:
    """The paper's 50% rule: a window is chewing if bouts cover at least half of it."""
    return covered(spans, windows) >= (windows[:, 1] - windows[:, 0]) / 2 - 1e-6
