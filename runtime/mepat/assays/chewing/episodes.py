"""Bouts grouped into eating episodes and days, with chewing time, rate and pauses."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

import numpy as np

from mepat.assays.chewing.bouts import covered, joined
from mepat.assays.chewing.recording import Recording
from mepat.clinic.overlaps import Recorded, copies_among
from mepat.readers.signals.zones import zones_in_words

Values = dict[str, Any]
DAY = 86_400
SUMS = (
    *("chews", "chewing_seconds", "bouts", "episodes", "pauses", "pause_seconds"),
    *("recorded_seconds", "no_data_seconds"),
)


def summary(recording: Recording, bouts: np.ndarray) -> Values:
    """The result for `bouts`, which are seconds from the first sample.

    A pause is the time between two bouts of one episode. Time with no data is neither chewing
    nor pause, and a bout that lies wholly in it has no count.
    """
    chews = np.array([len(times) for times in recording.chews(bouts)], int)
    chewing = _observed(recording, bouts)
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
    whole = {
        "chews": chews.sum(),
        "chewing_seconds": chewing.sum(),
        "pauses": by_bout["pauses"].sum(),
        "pause_seconds": pause_after.sum(),
        "recorded_seconds": recording.seconds - missing,
        "no_data_seconds": missing,
    }
    return {
        **_stated(whole),
        "started": recording.clock and recording.clock.isoformat(),
        "bouts": [
            {"start": start, "end": end, "chews": count if seconds > 0 else None}
            for (start, end), count, seconds in zip(
                _times(recording, bouts), chews.tolist(), chewing.tolist(), strict=True
            )
        ],
        "episodes": [
            {"start": start, "end": end, **_stated({k: v[index] for k, v in by_episode.items()})}
            for index, (start, end) in enumerate(_times(recording, episodes))
        ],
        "no_data": recording.no_data,
        "days": _days(recording, bouts[:, 0], by_bout, episodes[:, 0]),
    }


def _times(recording: Recording, spans: np.ndarray) -> list[list[float]]:
    return np.round(spans + recording.start, 3).tolist()


def _observed(recording: Recording, spans: np.ndarray) -> np.ndarray:
    return np.round(spans[:, 1] - spans[:, 0] - covered(recording.holes, spans), 6)


def _stated(sums: Mapping[str, Any]) -> Values:
    """Counts as whole numbers, times to the millisecond, and chews a second of chewing."""
    stated: Values = {}
    for name, value in sums.items():
        stated[name] = round(float(value), 3) if name.endswith("seconds") else int(value)
        if name == "chewing_seconds":
            stated["chewing_rate"] = round(float(sums["chews"] / value), 3) if value else None
    return stated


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
        since_midnight = (
            clock - datetime.combine(clock, datetime.min.time(), clock.tzinfo)
        ).total_seconds()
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
            **_day({name: sums[name][index] for name in SUMS}),
        }
        for index in range(len(spans))
    ]


def _day(sums: Mapping[str, Any]) -> Values:
    """A day with no data has no figures of eating, rather than zeros."""
    stated = _stated(sums)
    if stated["recorded_seconds"]:
        return stated
    return dict.fromkeys(stated) | {name: stated[name] for name in SUMS[-2:]}


def by_day(results: Iterable[Mapping[str, Any]]) -> list[Values]:
    """One row for each day. A subject's recordings of one date are added up; others stay apart."""
    found = [result for result in results if result.get("days")]
    recordings = [_recorded(result, index) for index, result in enumerate(found)]
    copies = copies_among(recordings)
    groups: dict[tuple[Any, ...], list[tuple[int, Values]]] = {}
    for index, result in enumerate(found):
        for day in () if index in copies else result["days"]:
            groups.setdefault((recordings[index].whose, day["day"]), []).append((index, day))
    rows = []
    for group in groups.values():
        own = {index: found[index] for index, _ in group}
        left_out = [recordings[copy].name for copy, first in copies.items() if first in own]
        added = _added(list(own.values()), [day for _, day in group])
        rows.append(added | {"copies_left_out": " + ".join(left_out) or None})
    return rows


def _recorded(result: Mapping[str, Any], index: int) -> Recorded:
    started = result["started"] and datetime.fromisoformat(result["started"])
    return Recorded(
        " + ".join(result["inputs"]),
        (started and result.get("subject")) or index,
        result["days"][0]["day"],
        started,
        result["recorded_seconds"] + result["no_data_seconds"],
        result["bouts"],
    )


def _added(results: Sequence[Mapping[str, Any]], days: Sequence[Values]) -> Values:
    return {
        "inputs": [path for result in results for path in result["inputs"]],
        "subject": results[0].get("subject"),
        "day": days[0]["day"],
        "timezone": zones_in_words(result["started"] for result in results),
        **_day({name: sum(each[name] or 0 for each in days) for name in SUMS}),
    }
