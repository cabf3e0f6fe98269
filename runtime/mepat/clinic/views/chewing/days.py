"""The chewing test's columns of the table by day."""

from collections.abc import Sequence
from datetime import datetime

from mepat.assays.chewing.episodes import SUMS, day_figures
from mepat.clinic.days import Entry, Row, day_table
from mepat.core.results import Result


def by_day(results: Sequence[Result]) -> list[Row]:
    """Chews, bouts, pauses and the time recorded, for each person's day."""
    return day_table([_entry(each) for each in results if each.values.get("days")], day_figures)


def _entry(result: Result) -> Entry:
    return Entry(
        result.inputs,
        result.values.get("subject"),
        {day["day"]: {name: day[name] for name in SUMS} for day in result.days},
        datetime.fromisoformat(result.started) if result.started else None,
        result.recorded_seconds + result.no_data_seconds,
        result.bouts,
    )
