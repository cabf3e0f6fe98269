"""One patient's tables by day as a clinician reads them, with the days that have no data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from mepat.clinic.patient_report import bundle_facts
from mepat.clinic.records.history import Finished, day_tables
from mepat.core.results import Values
from mepat.documents.sections import Section, Table, page, shown

NO_DATA = "no data"
MOST_LISTED = 7  # a longer run of days with no data takes one row
MEANING = "A day with no data says nothing of what the patient did. These figures are no diagnosis."


@dataclass(frozen=True)
class DayReport:
    """The days under one bundle. A row with no data holds only its days and NO_DATA."""

    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str]
    marks: Sequence[str]


def day_reports(finished: Sequence[Finished]) -> list[DayReport]:
    """A report for each bundle with a table by day, from the cases of one patient."""
    keys = dict.fromkeys(setup.key for _, setup, _ in finished if setup.has_days)
    return [_report([each for each in finished if each[1].key == key]) for key in keys]


def day_page(patient: str, reports: Sequence[DayReport]) -> str:
    """The reports as one HTML page to print."""
    sections = []
    for each in reports:
        rows = [row + [""] * (len(each.header) - len(row)) for row in each.rows]
        sections.append(Section(each.title, [*each.notes, MEANING], [Table(each.header, rows)]))
    marks = dict.fromkeys(mark for each in reports for mark in each.marks)
    return page(f"{patient}, day by day", sections, list(marks))


def _report(finished: Sequence[Finished]) -> DayReport:
    setup, tables = finished[0][1], day_tables(finished)
    assert setup.bundle
    dated: dict[date, list[Values]] = {}
    undated: list[tuple[str, Values]] = []
    for row in tables.rows:
        day, cells = _day(row), setup.view.day_cells(row)
        cells = cells and cells | {"Corrected": "by hand" if row.get("corrected") else None}
        if isinstance(day, date):
            dated.setdefault(day, []).extend([cells] if cells else [])
        else:
            undated.append((day, cells or {}))
    rows = [*_with_missing(dated), *undated]
    header = list(dict.fromkeys(k for _, cells in rows for k in cells))
    header = [k for k in header if any(cells.get(k) is not None for _, cells in rows)]
    notes = [*setup.view.day_notes, *(f"Left out: {each}" for each in tables.left_out)]
    copies = dict.fromkeys(filter(None, (row.get("copies_left_out") for row in tables.rows)))
    notes += [f"Left out as a copy of another recording: {each}" for each in copies]
    return DayReport(
        f"{setup.view.title}: {bundle_facts(setup.bundle, trusted=False)['title']}",
        ["Day", *(header or ["Result"])],
        [[day, *([shown(c.get(k)) for k in header] if c else [NO_DATA])] for day, c in rows],
        notes,
        setup.bundle.about.marks,
    )


def _day(row: Mapping[str, Any]) -> date | str:
    """A row's date, or what stands for it where its recording has none."""
    day, name = row["day"], next(iter(row.get("inputs") or ()), "–")
    if isinstance(day, str):
        return date.fromisoformat(day)
    return name if day is None else f"{name}, day {day} (no date)"


def _with_missing(dated: Mapping[date, list[Values]]) -> Iterator[tuple[str, Values]]:
    """Every day from the first to the last, with empty cells where it has no data."""
    if not dated:
        return
    due, after = min(dated), max(dated) + timedelta(days=1)
    for day in [*sorted(each for each in dated if dated[each]), after]:
        missing = [due + timedelta(days=n) for n in range((day - due).days)]
        if len(missing) > MOST_LISTED:
            yield f"{_in_words(missing[0])} to {_in_words(missing[-1])}", {}
        else:
            yield from ((_in_words(each), {}) for each in missing)
        yield from ((_in_words(day), cells) for cells in dated.get(day, ()))
        due = day + timedelta(days=1)


def _in_words(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"
