"""A table as an xlsx workbook that reads well: widths, number formats, dates and bounds."""

import datetime
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from mepat.core.registry import is_test, part_of

Row = Mapping[str, Any]

_NAMES = ("", "subject", "visit", "from", "to", "inputs", "bundle")  # text, even if all digits
WIDEST = 60  # characters
_NOT_IN_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,8})(\.\d{0,5}[1-9])?")  # reads back as it was typed


def dump_xlsx(file: BinaryIO, rows: Callable[[], Iterable[Row]]) -> None:
    """Write the rows, which are asked for twice, to an open file. Users' text stays text."""
    widths: dict[str, int] = {}
    textual = set(_NAMES)
    for row in map(_with_words, rows()):
        for name, value in row.items():
            width = len(value) if isinstance(value, str) else 8
            widths[name] = max(widths.get(name, len(name)), width)
            if isinstance(value, str) and not _PLAIN_NUMBER.fullmatch(value):
                textual.add(name)
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("results")
    sheet.freeze_panes = "A2"
    for number, width in enumerate(widths.values(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = min(width, WIDEST) + 3

    def cell(name: str, value: Any, formats: Mapping[str, str]) -> Any:
        if isinstance(value, str) and name not in textual:
            return float(value) if "." in value else int(value)
        if isinstance(value, str) and "date" in name.split("_"):
            with suppress(ValueError):
                return datetime.datetime.strptime(value, "%Y-%m-%d").date()
        if isinstance(value, str):
            made = WriteOnlyCell(sheet, _NOT_IN_XML.sub("?", value))
            made.data_type = "s"
            return made
        if isinstance(value, float):
            made = WriteOnlyCell(sheet, value)
            made.number_format = formats.get(name, "0.0##" if abs(value) >= 0.1 else "General")
            return made
        return value

    header = [cell("", name, {}) for name in widths]
    for each in header:
        each.font = Font(name="Calibri", size=11, bold=True)
    sheet.append(header)
    for row in map(_with_words, rows()):
        formats = dict.fromkeys(_shares(row), "0.0%")
        sheet.append([cell(name, row.get(name), formats) for name in widths])
    workbook.save(file)


def _outcomes(row: Row) -> Any:
    test = row.get("test")
    return part_of(test, "outcomes") if isinstance(test, str) and is_test(test) else None


def _shares(row: Row) -> Iterable[str]:
    """The keys of a row that hold shares, which people read as percentages."""
    return outcomes.share_keys(row) if (outcomes := _outcomes(row)) else ()


def _with_words(row: Row) -> Row:
    """`row` with NAME_in_words before each quantity that may be no more than a bound."""
    words = outcomes.bounds_in_words(row) if (outcomes := _outcomes(row)) else {}
    found: dict[str, Any] = {}
    for name, value in row.items():
        if name in words:
            found[f"{name}_in_words"] = words[name]
        found[name] = value
    return found
