"""The chewing test's columns of the table by day."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from mepat.assays.chewing import ChewingResult
from mepat.assays.chewing.episodes import SUMS, day_figures
from mepat.clinic.days import Entry, Row, day_table


def by_day(results: Sequence[ChewingResult]) -> list[Row]:
    """Chews, bouts, pauses and the time recorded, for each person's day.

    `refused` counts the subject's refused recordings that the day may lack: those of its date,
    and those with none stated.
    """
    refused = Counter((each.subject, each.date) for each in results if each.reason and each.subject)
    return [
        row | {"refused": refused[row["subject"], row["day"]] + refused[row["subject"], None]}
        for row in day_table([_entry(each) for each in results if each.days], _columns)
    ]


def _columns(sums: Counter[str]) -> Row:
    return day_figures(sums) | {"corrected": bool(sums["corrected"])}


def _entry(result: ChewingResult) -> Entry:
    marked = {"corrected": bool(result.corrected)}
    return Entry(
        result.inputs,
        result.subject,
        {day["day"]: {name: day[name] for name in SUMS} | marked for day in result.days or ()},
        datetime.fromisoformat(result.started) if result.started else None,
        (result.recorded_seconds or 0) + (result.no_data_seconds or 0),
        result.bouts or (),
    ).on_date(result.date)
