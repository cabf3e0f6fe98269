"""The chewing test's columns of the table by day."""

from collections.abc import Sequence
from datetime import datetime

from mepat.assays.chewing import ChewingResult
from mepat.assays.chewing.episodes import SUMS, day_figures
from mepat.clinic.days import Entry, Row, day_table


def by_day(results: Sequence[ChewingResult]) -> list[Row]:
    """Chews, bouts, pauses and the time recorded, for each person's day."""
    return day_table([_entry(each) for each in results if each.days], day_figures)


def _entry(result: ChewingResult) -> Entry:
    return Entry(
        result.inputs,
        result.subject,
        {day["day"]: {name: day[name] for name in SUMS} for day in result.days or ()},
        datetime.fromisoformat(result.started) if result.started else None,
        (result.recorded_seconds or 0) + (result.no_data_seconds or 0),
        result.bouts or (),
    )
