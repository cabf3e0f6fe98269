"""What the first lines of a long table show: separator, headings, and how cells are written."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

import numpy as np

from mepat.readers import tables
from mepat.readers.dates import DATE, TIME_OF_DAY, plain_date
from mepat.readers.refusals import bad_time, unreadable
from mepat.readers.signals.columns import names_time
from mepat.readers.time_units import SECONDS_IN, heading_words

HEAD_CHARACTERS = 1 << 16
HEAD_LINES = 400
MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "inf", "-inf")
COMMENT = ("#", "%", "//")
# Numbers whose thousands are set apart beyond doubt, each with the mark to take out.
GROUPED = {
    r"^[-−]?\d{1,3}(,\d{3})+\.\d+$": r",",
    r"^[-−]?\d{1,3}(\.\d{3})+,\d+$": r"\.",
    "^[-−]?\\d{1,3}([ '\xa0\u202f]\\d{3})+([.,]\\d+)?$": "[ '\xa0\u202f]",
}
_DATED = re.compile(rf"{DATE.pattern}[T ]\d\d?:\d\d:\d\d.*")
_DATE_HEADINGS = {"date", "datum", "fecha"}

Rows = list[list[str]]


@dataclass(frozen=True)
class Layout:
    """How a table is written, as its first lines show."""

    separator: str
    names: list[str]
    skipped: int  # lines above the first sample
    rows: Rows  # the first samples' cells
    date_order: str | None = None  # such as 'dmy', where a recorder's header states it
    double_spaced: bool = False  # a blank line follows every row

    @cached_property
    def date(self) -> int | None:
        """The column that holds the date alone, where another holds the time of day."""
        first, last = self.rows[0], self.rows[-1]
        alone = [
            index
            for index, (name, cell) in enumerate(zip(self.names, first, strict=True))
            if all(_is_date(each) for each in (cell, last[index]))
            or (cell and not is_moment(cell) and _DATE_HEADINGS.intersection(heading_words(name)))
        ]
        times = [cell for index, cell in enumerate(first) if is_moment(cell) and index not in alone]
        return alone[0] if alone and times and TIME_OF_DAY.fullmatch(times[0]) else None

    def first_time(self, time: int) -> str:
        """The first cell of the column `time`, after its date if that stands apart."""
        if self.date is None:
            return self.rows[0][time]
        day = plain_date(self.rows[0][self.date])
        if not DATE.fullmatch(day):
            raise bad_time(f"'{day[:40]}' is not a date.", "Write dates as 2024-05-31.")
        return f"{day} {self.rows[0][time]}"


def number(cell: str) -> float:
    """The cell's value, with either decimal mark and with thousands set apart; else NaN."""
    plain = cell.replace(",", ".")
    if plain.isascii() and plain.removeprefix("-").replace(".", "", 1).isdigit():
        return float(plain)
    if not cell:
        return np.nan
    for pattern, mark in GROUPED.items():
        cell = re.sub(mark, "", cell) if re.match(pattern, cell) else cell
    try:
        return tables.parse_number(cell)
    except ValueError:
        return np.nan


def holds_numbers(cells: Sequence[str]) -> bool:
    """Whether at least half of the cells that are not missing are numbers."""
    present = [cell for cell in cells if cell.lower() not in MISSING]
    return 2 * sum(not np.isnan(number(cell)) for cell in present) >= len(present)


def is_moment(cell: str) -> bool:
    """Whether the cell is a time of day, with or without a date."""
    return bool(_DATED.fullmatch(cell) or TIME_OF_DAY.fullmatch(cell))


def _is_date(cell: str) -> bool:
    """Whether it is a date alone. Eight digits may as well be a reading."""
    return not cell.isdigit() and bool(DATE.fullmatch(plain_date(cell)))


def _is_sample(cells: list[str]) -> bool:
    """Whether a row starts with a number or a moment, as no title or heading does."""
    filled = [cell for cell in cells if cell]
    if not filled or filled[0].startswith(COMMENT):
        return False
    return any(is_moment(cell) or DATE.match(cell) or not np.isnan(number(cell)) for cell in filled)


def first_lines(head: str) -> list[str]:
    """The whole lines that show a table's layout, from its first HEAD_CHARACTERS."""
    lines = head.split("\n")
    lines = lines[:-1] if len(head) == HEAD_CHARACTERS else lines
    # Only lines with a digit count, since a recording may open with many missing samples.
    ends = (end for end, line in enumerate(lines, 1) if re.search(r"\d", line))
    return lines[: next(islice(ends, HEAD_LINES - 1, None), None)]


def layout_of(lines: list[str]) -> Layout:
    """From the `first_lines` of a plain table."""
    body = [line for line in lines if line.strip() and not line.startswith(COMMENT)][-100:]
    separator = tables.separator("\n".join(body))
    if sum(separator in line for line in body) < len(body) / 2 or _spaced_commas(body):
        separator = " " if any(len(line.split()) > 1 for line in body[-3:]) else ";"
    layout = _split(lines, separator)
    if separator == "," and len(layout.names) == 1:  # one heading over decimal commas
        return _split(lines, ";")
    width = len(layout.rows[0])
    if len(layout.names) != width:
        raise unreadable(
            f"the header has {len(layout.names)} columns and the rows have {width}.",
            "Name each column; with decimal commas, separate columns by ';'.",
        )
    return layout


def _spaced_commas(lines: list[str]) -> bool:
    return all(re.fullmatch(r" *(-?\d+,\d+ +)+-?\d+,\d+ *", line) for line in lines[-3:])


def _split(lines: list[str], separator: str) -> Layout:
    reader = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    rows = [[cell.strip() for cell in next(reader([line.strip(" ")]), [])] for line in lines]
    samples = [index for index, row in enumerate(rows) if _is_sample(row)]
    if not samples:
        raise unreadable(
            "no rows of numbers found.", "Give a CSV, xlsx, EDF, WAV or MATLAB recording."
        )
    width = Counter(len(rows[index]) for index in samples).most_common(1)[0][0]
    samples = [index for index in samples if len(rows[index]) == width]
    # Headings such as "time,1" and notes such as "rate,100" have text where samples have none.
    texts = {index: sum(map(_is_text, rows[index])) for index in samples}
    usual = Counter(texts.values()).most_common(1)[0][0]
    clean = [index for index in samples if texts[index] <= usual]
    first = clean[0]
    while first - 1 in samples:
        first -= 1
    # Straight under a heading of time, such a row is a sample with a fault in it.
    if not (first and len(rows[first - 1]) == width and any(map(names_time, rows[first - 1]))):
        first = clean[0]
    double_spaced = len(clean) > 1 and not any(any(rows[i]) for i in range(first + 1, len(rows), 2))
    step = 1 + double_spaced
    while first >= step and all(_is_blank(c) for row in rows[first - step : first] for c in row):
        first -= step  # samples that are missing at the start
    above, cells = _without_spare_column(rows[:first], [rows[index] for index in clean])
    names = _names(above, len(cells[0]))
    return Layout(separator, names, first, cells, double_spaced=double_spaced)


def _without_spare_column(above: Rows, cells: Rows) -> tuple[Rows, Rows]:
    """Drop the last column if it has no heading and no value: a separator ends every row."""
    width = len(cells[0]) - 1
    headed = any(any(row[width - 1 : width]) for row in above)
    if width < 2 or not headed or any(any(row[width:]) for row in above + cells):
        return above, cells
    return [row[:width] for row in above], [row[:width] for row in cells]


def _is_blank(cell: str) -> bool:
    return cell != "-" and cell.lower() in MISSING  # a row of dashes stands for units


def _is_text(cell: str) -> bool:
    return cell.lower() not in MISSING and np.isnan(number(cell)) and not is_moment(cell)


def _is_unit(cell: str) -> bool:
    return cell.strip("()[]").isalpha() and " ".join(heading_words(cell)) in SECONDS_IN


def _names(above: Rows, width: int) -> list[str]:
    """The headings nearest above the samples, with a row of units joined on; else 1, 2, ..."""
    rows = [row for row in above if any(row)]
    plain = [row for row in rows if not row[0].startswith(COMMENT)]
    fitting = [row for row in plain or rows if len(row) == width]
    if not fitting:
        last = plain[-1] if plain else [" "]
        is_title = len(last) == 1 and (width != 2 or " " in last[0])
        return [str(number + 1) for number in range(width)] if is_title else last
    names = [re.sub(r"^[#%/]+\s*(?=\w)", "", cell) for cell in fitting[-1]]
    named_above = len(fitting) > 1 and any(map(names_time, fitting[-2]))
    units_only = named_above and not any(map(names_time, names))
    if units_only or (len(fitting) > 1 and any(map(_is_unit, names))):
        return [
            f"{name} {cell}" if _is_unit(cell) else name
            for name, cell in zip(fitting[-2], names, strict=True)
        ]
    return names
