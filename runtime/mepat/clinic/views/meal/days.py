"""The meal test's columns of the table by day."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from mepat.assays.meal import MealResult
from mepat.assays.meal.episodes import DRINKS
from mepat.assays.meal.vocabulary import TARGETS
from mepat.clinic.days import Entry, Row, day_table


def by_day(results: Sequence[MealResult], targets: Sequence[str]) -> list[Row]:
    """The sum of the episodes' bias-corrected estimates, for each person's day.

    It is no daily intake: it lacks drinks, refused and undetected episodes, and all that was
    eaten with the sensor off.
    """

    def columns(sums: Counter[str]) -> Row:
        known = sums["episodes"] or (sums["wear_seconds"] and not sums["refused"])
        amounts = {TARGETS[each]: round(float(sums[each]), 2) for each in targets}
        return {
            **{f"sum_over_detected_episodes_{u}": n if known else None for u, n in amounts.items()},
            "episodes": sums["episodes"],
            "refused": sums["refused"],
            "wear_seconds": float(sums["wear_seconds"]),
            "corrected": bool(sums["corrected"]),
            "note": DRINKS,
        }

    recordings: list[list[MealResult]] = []
    for result in results:
        if not recordings or result.episode in (None, 1):
            recordings.append([])
        recordings[-1].append(result)
    return day_table([_entry(each) for each in recordings], columns)


def _entry(results: Sequence[MealResult]) -> Entry:
    """From one recording's results, the first of which tells its wear time."""
    inputs, subject = results[0].inputs, results[0].subject
    if (wear := results[0].wear) is None:
        return Entry(inputs, subject, {None: {"refused": 1}}).on_date(results[0].date)
    marked = int(bool(results[0].corrected))
    days = {day["day"]: Counter(wear_seconds=day["wear_seconds"], corrected=marked) for day in wear}
    episodes = [each for each in results if each.episode]
    for each in episodes:
        sums = days.setdefault(each.day, Counter())
        sums["refused" if each.reason else "episodes"] += 1
        sums.update({target: each[f"{target}_for_sums"] or 0 for target in TARGETS})
    started = wear[0]["recording_started"] if wear else None
    return Entry(
        inputs,
        subject,
        days,
        datetime.fromisoformat(started) if started else None,
        round(sum(day["wear_seconds"] + day["no_data_seconds"] for day in wear), 2),
        [(each.start, each.end, each.chews) for each in episodes],
    ).on_date(results[0].date)
