"""From the scores of frames or epochs to chewing bouts, and how much of a span bouts cover."""

import numpy as np

from mepat.assays.chewing.smoothing import smooth
from mepat.readers.signals.timing import runs
from mepat_protocol.bundle import Step


def frame_bouts(
    edges: np.ndarray, character: np.ndarray, rate: int, frame: int, step: Step
) -> np.ndarray:
    """Bouts in a stretch as rows of samples (first, one past last), from each frame's two scores.

    Both scores run from 0 to 1. `edges` is high while the jaw repeats a cycle; `character` is
    high where the movement is chewing and not talking, walking or noise.
    """
    sigma, weight = step.number("veto_window") * rate / frame, edges * edges
    vetoed = smooth(weight * character, sigma) < step.number("veto") * smooth(weight, sigma)
    centres = (np.arange(len(edges)) + 0.5) * frame - 0.5
    score = np.interp(np.arange(len(edges) * frame), centres, np.where(vetoed, 0, edges))
    found = joined(runs(score > step.number("threshold")), step.number("shortest_pause") * rate)
    found = found[found[:, 1] - found[:, 0] >= step.number("shortest_bout") * rate]
    sums = np.interp(found / frame, np.arange(len(edges) + 1), np.append(0, character.cumsum()))
    mean = (sums[:, 1] - sums[:, 0]) * frame / (found[:, 1] - found[:, 0])
    likely, sure = step.numbers("character")
    found, mean = found[mean >= likely], mean[mean >= likely]
    # Noise throws up a likely bout now and then; a meal also holds sure ones.
    company = np.cumsum(found[:, 0] - np.roll(found[:, 1], 1) >= step.number("company") * rate)
    sure_seconds = np.bincount(company, (mean >= sure) * (found[:, 1] - found[:, 0]) / rate)
    return found[sure_seconds[company] >= step.number("sure_seconds")]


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
