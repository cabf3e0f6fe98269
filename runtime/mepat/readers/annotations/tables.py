"""Events from tables: our CSV, and the exports of BORIS, Observer XT, Audacity and ELAN."""

import math
import re
from dataclasses import replace
from typing import Any

import numpy as np

from mepat.core.sources import Source
from mepat.readers.annotations.events import Clock, Event, noted_count, pair_states, parse_time
from mepat.readers.refusals import bad_annotations, clock_mismatch, located, unknown_unit
from mepat.readers.tables import Row, check_not_thousands, column_key, read_rows
from mepat.readers.time_units import REMEDY, SECONDS_IN, unit_of
from mepat_protocol.errors import Refusal

_COLUMNS = {
    "start": (
        *("start", "begin", "start_time", "begin_time", "onset"),
        *("time_relative_sf", "time_relative_hmsf", "time", "time_relative_hms"),
    ),
    "end": ("end", "stop", "end_time", "stop_time", "offset"),
    "duration": ("duration", "duration_sf"),
    "label": ("label", "behavior", "behaviour", "event", "annotation"),
    "chews": ("chews", "chew_count"),
    "status": ("status", "behavior_type", "event_type"),
}
_LIKE_LABEL = ("type", "kind", "activity", "action", "class", "category", "code", "labels")
_UNIT = re.compile(
    rf"_?[(\[](.*)[)\]]$|_(?:in_)?({'|'.join(SECONDS_IN)}|µs|frames|ss\.msec|hh:mm:ss\.ms)$"
)
_NOT_SECONDS = re.compile(r".*frame.*|h+:m(m|in)?")
_ELAN_TIME = {
    "clock": re.compile(r"\d+:\d\d:\d\d[.,]\d+"),
    "milliseconds": re.compile(r"\d+"),
    "seconds": re.compile(r"\d+([.,]\d+)?"),  # a spreadsheet saves 2.000 as 2
    "frames": re.compile(r"\d+:\d\d:\d\d:\d\d"),
}
# Audacity's frequency lines, and comments; but not a spreadsheet's #N/A or #REF!
_NO_EVENT = re.compile(r"\\$|#(?![A-Z/0]+[!?]?$|#+$)")
_LONG_SECONDS = 100  # for a typical event
_HEADER = "Put the header start,end,label above the columns, with times in seconds."

Column = tuple[int, float]  # its index, and the seconds in one of its units; NaN if unknown


def read_table(path: Source) -> list[Event]:
    """The events in a table, whose kind is told by its header or else by its columns."""
    rows = [row for row in read_rows(path) if not _NO_EVENT.match(row.cells[0])]
    for index, row in enumerate(rows[:200]):
        columns = _named_columns(row)
        if "start" in columns and len(columns) > 1:
            below = [other for other in rows[index + 1 :] if other.cells != row.cells]
            return _read_headed(row, columns, below)
    if not rows:
        return []
    titles = next((n for n, row in enumerate(rows) if any(map(_is_time, row.cells[:3]))), 0)
    if not any(any(row.cells[2:]) for row in rows[:titles]):
        rows = rows[titles:]
    if _is_time(rows[0].cell(0)) and _is_time(rows[0].cell(1)):
        return _read_audacity(rows)
    return _read_elan_export(rows)


def _heading(cell: str) -> tuple[str, str]:
    """A heading's name and unit: 'Start (s)' is ('start', 's')."""
    key = column_key(cell)
    unit = _UNIT.search(key)
    return (key[: unit.start()], unit[1] or unit[2] or "") if unit else (key, "")


def _named_columns(header: Row) -> dict[str, Column]:
    headings = [_heading(cell) for cell in header.cells]
    columns: dict[str, Column] = {}
    for role, names in _COLUMNS.items():
        for name in names:
            found = [(n, unit) for n, (key, unit) in enumerate(headings) if key == name]
            if len(set(found)) > len({unit for _, unit in found}) and role != "duration":
                raise bad_annotations(
                    f"row {header.number}: two columns are '{name}'.", "Remove one."
                )
            if found:
                index, unit = found[0]
                if _NOT_SECONDS.fullmatch(unit):
                    raise unknown_unit(
                        f"row {header.number}: '{name}' is in {unit}.", "Give seconds."
                    )
                columns.setdefault(role, (index, unit_of(f"({unit})") or 1.0))
    return columns


def _is_time(text: str) -> bool:
    try:
        parse_time(text)
    except Refusal:
        return False
    return True


def _time(row: Row, column: Column) -> tuple[float, Clock]:
    with located(f"row {row.number}, column {column[0] + 1}"):
        seconds, clock = parse_time(row.cell(column[0]), column[1])
        if math.isnan(seconds):
            raise unknown_unit("the unit in its heading is not known.", REMEDY)
    return seconds, clock


def _has(row: Row, column: Column | None) -> bool:
    return column is not None and row.cell(column[0]) not in ("", "NA")


def _span(row: Row, columns: dict[str, Column], label: str = "", **fields: Any) -> Event:
    """The row's event, with its further `fields`. With no end and no duration it is a point."""
    start, clock = _time(row, columns["start"])
    end, end_clock = start, clock
    if _has(row, columns.get("end")):
        end, end_clock = _time(row, columns["end"])
    elif _has(row, columns.get("duration")):
        end = start + _time(row, columns["duration"])[0]
    if clock != end_clock:
        raise clock_mismatch(
            f"row {row.number}: start and end are on different clocks.", "Use one form."
        )
    return Event(start, end, label, f"row {row.number}", clock=clock, **fields)


def _check_decimal_marks(rows: list[Row], columns: dict[str, Column]) -> None:
    """Among times with decimal points, or in milliseconds, '1,234' may be over a thousand."""
    for index, unit in (columns[role] for role in ("start", "end") if role in columns):
        cells = [row.cell(index) for row in rows]
        if unit < 1 or any("." in cell for cell in cells):
            for row in rows:
                if "," in row.cell(index):
                    with located(f"row {row.number}, column {index + 1}"):
                        check_not_thousands(row.cell(index), ())


def _read_headed(header: Row, columns: dict[str, Column], rows: list[Row]) -> list[Event]:
    keys = [column_key(cell) for cell in header.cells]
    _check_decimal_marks(rows, columns)
    if "label" not in columns and any(key.startswith("begin_time") for key in keys):
        return _read_tier_columns(header, columns, rows)
    if "label" not in columns and (like := [key for key in keys if key in _LIKE_LABEL]):
        raise bad_annotations(
            f"it has no label column. If '{like[0]}' holds the labels, it is misnamed.",
            "Head that column 'label'.",
        )
    has_notes = "behavior" in keys and ("subject" in keys or "event_type" in keys)
    # BORIS and Observer have no column for a count: coders put it in a modifier or the comment.
    notes = [n for n, key in enumerate(keys) if has_notes and key.startswith(("modif", "comment"))]
    who = [n for n, key in enumerate(keys) if key in ("observation_id", "observation", "subject")]
    named = max(n for n, key in enumerate(keys) if key) + 1
    events = []
    for row in rows:
        if any(row.cells[named:]):
            raise bad_annotations(
                f"row {row.number} has more cells than the header.",
                "If its decimals are commas, separate the columns with semicolons.",
            )
        text = {role: row.cell(index) for role, (index, _) in columns.items()}
        noted = noted_count(row.cell(n) for n in notes)
        event = _span(
            row,
            columns,
            label=text.get("label", ""),
            count=text.get("chews") or noted,
            subject=tuple(row.cell(n) for n in who),
        )
        status = text.get("status", "").upper()
        if status.startswith("STATE ") and ("duration" in columns or "end" in columns):
            # Observer's start rows are whole events, and its stop rows may be left out.
            events += [(event, "")] * (status != "STATE STOP")
        else:
            events.append((event, status.removeprefix("STATE ")))
    return pair_states(events)


def _read_tier_columns(header: Row, columns: dict[str, Column], rows: list[Row]) -> list[Event]:
    """ELAN's export with a separate column for each tier."""
    skipped = ("begin_time", "end_time", "duration", "file")
    return [
        _span(row, columns, row.cell(index), tier=tier)
        for row in rows
        for index, tier in enumerate(header.cells)
        if row.cell(index) and not column_key(tier).startswith(skipped)
    ]


def _read_audacity(rows: list[Row]) -> list[Event]:
    columns = {"start": (0, 1.0), "end": (1, 1.0)}
    if any(_is_time(row.cell(2)) and any(row.cells[3:]) for row in rows):
        raise bad_annotations("its columns are ambiguous: three hold numbers.", _HEADER)
    return [_span(row, columns, row.cell(2), count=row.cell(3)) for row in rows]


def _time_form(cells: list[str]) -> str | None:
    """The first of ELAN's forms of time that every cell fits."""
    fitting = (form for form, pattern in _ELAN_TIME.items() if all(map(pattern.fullmatch, cells)))
    return next(fitting, None)


def _read_elan_export(rows: list[Row]) -> list[Event]:
    """Tier, [participant], any of begin, end and duration in any of four forms, then the value."""
    width = min(max(len(row.cells) for row in rows), 16)
    forms = [_time_form([row.cell(index) for row in rows]) for index in range(width)]
    first = next((n for n in (1, 2) if n < len(forms) and forms[n]), None)
    if first is None:
        raise bad_annotations("no columns of times were found.", _HEADER)
    tiers = {row.cell(0) for row in rows}
    if any(forms[2:3]) and len({row.cells[:2] for row in rows}) == len(tiers) < len(rows):
        first = 2  # the same all through each tier: a participant, even if it is a number
    stop = next((n for n in range(first, len(forms)) if not forms[n]), len(forms))
    form = forms[first]
    unit = 0.001 if form == "milliseconds" else 1.0
    alike = [(n, unit) for n in range(first, stop) if forms[n] == form]
    if form == "frames" or len(alike) < 2:
        raise bad_annotations(
            "its columns are ambiguous.", f"Export begin and end in seconds. {_HEADER}"
        )
    spans = [_span(row, {"start": alike[0], "end": alike[1]}) for row in rows]
    lengths = [span.end - span.start for span in spans]
    whole = all(span.start.is_integer() and span.end.is_integer() for span in spans)
    if form == "seconds" and whole and np.median(lengths) >= _LONG_SECONDS:
        raise bad_annotations("its times are ambiguous: they may be milliseconds.", _HEADER)

    def holds(column: Column, seconds: list[float]) -> bool:
        pairs = zip(rows, seconds, strict=True)
        return all(abs(_time(row, column)[0] - each) < 0.0015 for row, each in pairs)

    if forms[stop - 1] == "milliseconds" and stop - 1 > alike[1][0]:
        last = stop - 1, 0.001
        if not holds(last, [span.end for span in spans]) and not holds(last, lengths):
            stop -= 1  # every value is a number
    durations = [column for column in alike[2:] if column[0] < stop]
    if not all(holds(column, lengths) for column in durations) or min(lengths) < 0:
        raise bad_annotations(
            "its columns are ambiguous: they are not begin, end and duration, or an end lies "
            "before its start.",
            f"Export begin time and end time. {_HEADER}",
        )
    return [
        replace(span, label=row.cell(stop), tier=row.cell(0), subject=row.cells[1:first])
        for row, span in zip(rows, spans, strict=True)
    ]
