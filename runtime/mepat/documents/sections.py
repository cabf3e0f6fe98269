"""Sections of text, tables and pictures, and the self-contained HTML page that shows them."""

import base64
import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mepat.documents.wording import DISCLAIMER, MARKS


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Picture:
    content: bytes
    caption: str
    media_type: str = "image/png"
    flagged: bool = False

    @property
    def address(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.content).decode()}"


@dataclass(frozen=True)
class Section:
    title: str
    text: Sequence[str] = ()  # paragraphs
    tables: Sequence[Table] = ()
    pictures: Sequence[Picture] = ()
    thumbnails: Sequence[Picture] = ()


def shown(cell: Any) -> str:
    """A table's cell: three significant digits, and a dash for what is absent."""
    if cell is None or cell != cell:
        return "–"
    if isinstance(cell, float):
        return f"{cell:.0f}" if abs(cell) >= 100 else f"{cell:.3g}"
    if isinstance(cell, list | tuple):
        return ", ".join(map(shown, cell))
    return str(cell)


@functools.cache
def _environment() -> Any:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("mepat.documents"), autoescape=True, undefined=StrictUndefined
    )
    environment.filters["shown"] = shown
    return environment


def render(template: str, **context: Any) -> str:
    """A template of reports/templates, with all text escaped."""
    return _environment().get_template(template).render(disclaimer=DISCLAIMER, **context)


def page(title: str, sections: Sequence[Section], marks: Sequence[str] = ()) -> str:
    warnings = [MARKS[mark].capitalize() for mark in marks]
    return render("page.html", title=title, sections=sections, warnings=warnings)
