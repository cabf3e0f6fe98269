"""Tables and report sections on a terminal."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table as TerminalTable
from rich.text import Text

from mepat.documents.sections import Section, Table, shown


def _console() -> Console:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 200
    return console


def print_table(table: Table) -> None:
    """Print a table in columns, with users' text never read as markup."""
    drawn = TerminalTable(box=box.SIMPLE_HEAD, show_header=any(table.header), show_edge=False)
    for heading in table.header:
        drawn.add_column(Text(heading), overflow="fold")
    for row in table.rows:
        drawn.add_row(*(Text(shown(cell)) for cell in row))
    console = _console()
    with console.capture() as captured:
        console.print(drawn)
    print(*(line.rstrip() for line in captured.get().splitlines()), sep="\n")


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
