"""A bundle as an XML tree: safe parsing, the schema check and the digest."""

import functools
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from mepat_protocol import limits
from mepat_protocol.errors import InvalidBundle, Problem
from mepat_schema import FORMAT, XSDS

Element: TypeAlias = etree._Element

BASE64_ELEMENTS = ("onnx", "array", "signature")
_XML_SPACE = re.compile(r"[ \t\r\n]+")


def read_bytes(path: Path) -> bytes:
    """The file's bytes, stopping one past the size limit so that `parse` refuses it."""
    try:
        with path.open("rb") as file:
            return file.read(limits.BUNDLE_BYTES + 1)
    except OSError as error:
        problem = Problem("file", f"cannot be opened ({error.strerror}). Check the path.")
        raise InvalidBundle([problem], str(path)) from error


def parse(data: bytes) -> Element:
    """The root of a document that follows the schema. Nothing outside `data` is read."""
    if len(data) > limits.BUNDLE_BYTES or data.count(b"<") > 2 * limits.ELEMENTS:
        raise _invalid("size", "the file is far larger than any bundle. Check that it is one.")
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        message = f"not well-formed XML ({error.msg}). Get a fresh copy of the bundle."
        raise _invalid("xml", message, error.lineno) from error
    if root.getroottree().docinfo.internalDTD is not None:
        raise _invalid("doctype", "a bundle may not have a DOCTYPE. Get a fresh copy.", 1)
    schema = _schema(_format_of(root))
    if not schema.validate(root):
        raise InvalidBundle(
            Problem("schema", " ".join(error.message.split())[:300], error.line)
            for error in schema.error_log
        )
    return root


def serialise(root: Element) -> bytes:
    """A tree as the bytes of a UTF-8 file."""
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8") + b"\n"


def collapse(text: str | None) -> str:
    """Each run of XML white space as one space, and none at the ends."""
    return _XML_SPACE.sub(" ", text or "").strip(" ")


def content(element: Element) -> str:
    """An element's text in normal form: collapsed or, for base64, unwrapped."""
    if element.tag in BASE64_ELEMENTS:
        return (element.text or "").translate(dict.fromkeys(b" \t\r\n"))
    return collapse(element.text)


def digest(root: Element) -> str:
    """SHA-256 of the normal form, which survives re-indenting, line ends, signing and upload."""
    hashed = hashlib.sha256()
    for item in _normal_form(root, "mepat"):
        encoded = item.encode()
        hashed.update(b"%d:%b," % (len(encoded), encoded))
    return hashed.hexdigest()


def _normal_form(element: Element, tag: str) -> Iterator[str]:
    attributes = sorted(item for item in element.items() if item[0] != "uploaded")
    children = [child for child in element if child.tag != "signature"]
    yield from (tag, str(len(attributes)))
    for name, value in attributes:
        yield from (name, collapse(value))
    yield from (content(element), str(len(children)))
    for child in children:
        yield from _normal_form(child, child.tag)


def _format_of(root: Element) -> str:
    """The format whose schema the document must follow. A newer one is refused."""
    stated = collapse(root.get("format"))
    version = re.fullmatch(r"(\d{1,4})\.(\d{1,4})", stated, re.ASCII)
    known = [int(part) for part in FORMAT.split(".")]
    if root.tag == "mepat" and version and [int(part) for part in version.groups()] > known:
        message = f"this bundle has format {stated}; this mepat reads {FORMAT}. Upgrade mepat."
        raise _invalid("newer", message, root.sourceline)
    return stated if stated in XSDS else FORMAT


@functools.cache
def _schema(version: str) -> etree.XMLSchema:
    return etree.XMLSchema(etree.fromstring(XSDS[version].read_bytes()))


def _invalid(code: str, message: str, line: int | None = None) -> InvalidBundle:
    return InvalidBundle([Problem(code, message, line)])
