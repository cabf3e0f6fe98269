"""Tables and report sections on a terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any
from unicodedata import combining, east_asian_width

from mepat.documents.sections import Section, Table, shown

_GAP = "   "
_PIPED_WIDTH = 200


def _width(line: str) -> int:
    """The terminal's cells that a line fills: two for a Chinese letter, none for an accent."""
    return sum(1 + (east_asian_width(letter) in "WF") for letter in line if not combining(letter))


def _padded(line: str, width: int) -> str:
    return line + " " * (width - _width(line))


def print_table(table: Table) -> None:
    """Print a table in columns, folding the widest until it fits the terminal."""
    headed = any(table.header)
    rows = [table.header] * headed + [[shown(cell) for cell in row] for row in table.rows]
    widths = [max(1, *map(_width, column)) for column in zip_longest(*rows, fillvalue="")]
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED_WIDTH
    while sum(widths) > max(room - len(_GAP) * len(widths), len(widths)):
        widths[widths.index(max(widths))] -= 1
    for number, row in enumerate(rows):
        for parts in zip_longest(*map(textwrap.wrap, row, widths), fillvalue=""):
            print(f" {_GAP.join(map(_padded, parts, widths))}".rstrip())
        if headed and number == 0:
            print("-" * (sum(widths) + len(_GAP) * len(widths) - 1))


def print_rows(rows: Sequence[Mapping[str, Any]]) -> None:
    """Print rows as a table, headed by their keys."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    header = [name.replace("_", " ") for name in names]
    print_table(Table(header, [[row.get(name) for name in names] for row in rows]))


def print_sections(sections: Iterable[Section]) -> None:
    """Print a report's text and tables, without its pictures."""
    for section in sections:
        print(f"\n{section.title}")
        for paragraph in section.text:
            print(f"  {paragraph}")
        for table in section.tables:
            print_table(table)
