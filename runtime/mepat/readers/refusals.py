"""Saying where a fault is, so that the code that finds it need not know the file or the row."""

from collections.abc import Iterator
from contextlib import contextmanager

from mepat_protocol.errors import Refusal


@contextmanager
def located(place: object) -> Iterator[None]:
    """Begin the cause of any Refusal with `place`, unless it does so already."""
    try:
        yield
    except Refusal as refusal:
        if refusal.cause.startswith((f"{place}:", f"{place},")):
            raise
        raise Refusal(f"{place}: {refusal.cause}", refusal.remedy, code=refusal.code) from refusal
    except ValueError as error:  # a library's own complaint about the data
        raise Refusal(f"{place}: {error}.", code="unreadable-file") from error
