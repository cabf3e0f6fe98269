"""How often a person swallows: the rate, the intervals, and the count in a chosen 30 s.

That count is the outcome of the repetitive saliva swallowing test (RSST; Oguchi et al. 2000,
Jpn J Rehabil Med 37:375), which is done by palpation.
"""

import numpy as np

from mepat.core.results import Values

RSST_SECONDS = 30
RSST_LEAST = 3  # fewer swallows warrant a closer look


def intervals(starts: np.ndarray) -> list[float | None]:
    """For each swallow, the seconds since the start of the one before; None for the first."""
    return [None, *np.diff(starts).round(3).tolist()][: len(starts)]


def pace(starts: np.ndarray, seconds: float) -> Values:
    """Swallows a minute over `seconds` of sound, and the mean and median interval in seconds."""
    gaps = np.diff(starts)
    return {
        "rate_per_minute": round(60 * len(starts) / seconds, 2) if seconds else None,
        "mean_interval_seconds": round(float(gaps.mean()), 3) if len(gaps) else None,
        "median_interval_seconds": round(float(np.median(gaps)), 3) if len(gaps) else None,
    }


def rsst_count(middles: np.ndarray, start: float) -> int:
    """How many swallows have their middle in the 30 s from `start`, its end left out."""
    return int(np.count_nonzero((middles >= start) & (middles < start + RSST_SECONDS)))
