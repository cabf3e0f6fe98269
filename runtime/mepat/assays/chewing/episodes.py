"""Bouts grouped into eating episodes and days, with chewing time, rate and pauses."""

from collections.abc import Mapping
from datetime import datetime, time, timedelta
from typing import Any

import numpy as np

from mepat.assays.chewing.bouts import covered, joined
from mepat.assays.chewing.recording import Recording
from mepat.core.results import Values

DAY = 86_400
SUMS = (
    *("chews", "chewing_seconds", "bouts", "episodes", "pauses", "pause_seconds"),
    *("recorded_seconds", "no_data_seconds"),
)


def summary(recording: Recording, bouts: np.ndarray, counted: np.ndarray | None = None) -> Values:
    """The result for `bouts`, which are seconds from the first sample.

    A pause is the time between two bouts of one episode. Time with no data is neither chewing
    nor pause, and a bout that lies wholly in it has no count. `counted` holds a coder's chews in
    each bout; where that is NaN, they are counted from the recording.
    """
    chews = np.array([len(times) for times in recording.chews(bouts)], int)
    chewing = _observed(recording, bouts)
    if counted is not None:  # less each bout's share that has no data, as for the time
        seen = np.round(counted * chewing / np.maximum(bouts[:, 1] - bouts[:, 0], 1e-9))
        chews = np.where(np.isnan(seen), chews, seen).astype(int)
    episodes = joined(bouts, recording.recipe["chewing.episodes"].number("apart"))
    episode_of = np.searchsorted(episodes[:, 0], bouts[:, 0], "right") - 1
    pause_after = _observed(recording, np.column_stack([bouts[:, 1], np.roll(bouts[:, 0], -1)]))
    pause_after[np.diff(episode_of, append=-1) != 0] = 0
    by_bout = {
        "chews": chews,
        "chewing_seconds": chewing,
        "bouts": np.ones(len(bouts)),
        "pauses": pause_after > 0,
        "pause_seconds": pause_after,
    }
    by_episode = {
        name: np.bincount(episode_of, each, len(episodes)) for name, each in by_bout.items()
    }
    missing = float(np.diff(recording.holes).sum())
    whole = {name: each.sum() for name, each in by_bout.items() if name != "bouts"}
    whole |= {"recorded_seconds": recording.seconds - missing, "no_data_seconds": missing}
    return {
        **_rounded(whole),
        "started": recording.clock and recording.clock.isoformat(),
        "bouts": [
            {"start": start, "end": end, "chews": count if seconds > 0 else None}
            for (start, end), count, seconds in zip(
                _times(recording, bouts), chews.tolist(), chewing.tolist(), strict=True
            )
        ],
        "episodes": [
            {"start": start, "end": end, **_rounded({k: v[index] for k, v in by_episode.items()})}
            for index, (start, end) in enumerate(_times(recording, episodes))
        ],
        "no_data": recording.no_data,
        **({"sensor_columns": list(recording.columns)} if recording.columns else {}),
        **({"bridged_samples": recording.bridged} if recording.bridged else {}),
        "days": _days(recording, bouts[:, 0], by_bout, episodes[:, 0]),
    }


def _times(recording: Recording, spans: np.ndarray) -> list[list[float]]:
    return np.round(spans + recording.start, 3).tolist()


def _observed(recording: Recording, spans: np.ndarray) -> np.ndarray:
    return np.round(spans[:, 1] - spans[:, 0] - covered(recording.holes, spans), 6)


def _rounded(sums: Mapping[str, Any]) -> Values:
    """Counts as whole numbers, times to the millisecond, and chews a second of chewing."""
    rounded: Values = {}
    for name, value in sums.items():
        rounded[name] = round(float(value), 3) if name.endswith("seconds") else int(value)
        if name == "chewing_seconds":
            rounded["chewing_rate"] = round(float(sums["chews"] / value), 3) if value else None
    return rounded


def _days(
    recording: Recording,
    starts: np.ndarray,
    by_bout: Mapping[str, np.ndarray],
    episodes: np.ndarray,
) -> list[Values]:
    """Calendar days if the recording has dates; else each 24 hours from its first sample.

    A bout, with the pause after it, and an episode belong to the day on which they start.
    """
    clock, since_midnight = recording.clock, 0.0
    if clock:
        since_midnight = (clock - datetime.combine(clock, time.min, clock.tzinfo)).total_seconds()
    edges = np.append(np.arange(-since_midnight, recording.seconds, DAY), recording.seconds)
    spans = np.maximum(np.column_stack([edges[:-1], edges[1:]]), 0)
    sums = {
        name: np.histogram(starts, edges, weights=each * 1.0)[0] for name, each in by_bout.items()
    }
    sums["episodes"] = np.histogram(episodes, edges)[0]
    sums["recorded_seconds"] = _observed(recording, spans)
    sums["no_data_seconds"] = covered(recording.holes, spans)
    return [
        {
            "day": (clock + timedelta(days=index)).date().isoformat() if clock else index + 1,
            **day_figures({name: each[index] for name, each in sums.items()}),
        }
        for index in range(len(spans))
    ]


def day_figures(sums: Mapping[str, Any]) -> Values:
    """A day's SUMS, rounded, and its chewing rate. With no data, eating is None rather than 0."""
    rounded = _rounded({name: sums[name] for name in SUMS})
    if rounded["recorded_seconds"]:
        return rounded
    return dict.fromkeys(rounded) | {name: rounded[name] for name in SUMS[-2:]}
