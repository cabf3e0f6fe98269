"""Sections of text, tables and pictures, and the self-contained HTML page that shows them."""

import base64
import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mepat.documents.wording import DISCLAIMER, mark_warnings
from mepat_protocol.errors import WrongCall

HTML_SUFFIXES = (".html", ".htm")
SVG = "image/svg+xml"
_SUFFIXES = {"image/png": "png", "image/jpeg": "jpg", SVG: "svg"}


@dataclass(frozen=True)
class Table:
    """Rows of cells under a header. `shown` turns each cell into text."""

    header: Sequence[str]
    rows: Sequence[Sequence[Any]]


def media_type_of(content: bytes) -> str:
    """The type of a picture that mepat has made."""
    return {b"\xff": "image/jpeg", b"<": SVG}.get(content[:1], "image/png")


def picture_file(stem: str, content: bytes) -> dict[str, bytes]:
    """A picture that mepat has made, by a file's name with the right suffix."""
    return {f"{stem}.{_SUFFIXES[media_type_of(content)]}": content}


@dataclass(frozen=True)
class Picture:
    """An image file's bytes with a caption. A `flagged` one is marked for checking."""

    content: bytes
    caption: str
    flagged: bool = False

    @property
    def media_type(self) -> str:
        """Such as image/png."""
        return media_type_of(self.content)

    @property
    def address(self) -> str:
        """The image as a data URL, so that a page needs no other file."""
        return f"data:{self.media_type};base64,{base64.b64encode(self.content).decode()}"


@dataclass(frozen=True)
class Section:
    """A titled part of a report, for the terminal or a page."""

    title: str
    text: Sequence[str] = ()  # paragraphs
    tables: Sequence[Table] = ()
    pictures: Sequence[Picture] = ()
    thumbnails: Sequence[Picture] = ()
    to_check: bool = False  # it lists likely mistakes in the inputs, so it comes first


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
def _environment(package: str) -> Any:
    from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

    loader = ChoiceLoader([PackageLoader(package), PackageLoader("mepat.documents")])
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.filters["shown"] = shown
    return environment


def render(template: str, *, package: str = "mepat.documents", **context: Any) -> str:
    """HTML, with all text escaped, from `package`'s templates folder or the shared one."""
    return _environment(package).get_template(template).render(disclaimer=DISCLAIMER, **context)


def page(
    title: str, sections: Sequence[Section], marks: Sequence[str] = (), opening: Sequence[str] = ()
) -> str:
    """A self-contained HTML page: warnings of a bundle's `marks`, `opening` text and `sections`."""
    warnings = mark_warnings(marks)
    return render("page.html", title=title, sections=sections, warnings=warnings, opening=opening)


def check_html_name(path: Path) -> None:
    """Stop unless `path` is named as a page, which a browser will open."""
    if path.suffix.lower() not in HTML_SUFFIXES:
        raise WrongCall(f"{path}: a report is HTML.", "Name it .html; a browser saves it as PDF.")
