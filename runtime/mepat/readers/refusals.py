"""The kinds of refusal that the readers share, and saying in which file or row a fault is."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from mepat_protocol.errors import Refusal

# Each takes a cause and a remedy.
over_limit = partial(Refusal, code="over-limit")
unreadable = partial(Refusal, code="unreadable-file")
bad_annotations = partial(Refusal, code="bad-annotations")
bad_time = partial(Refusal, code="bad-time")
unsupported = partial(Refusal, code="unsupported-format")
missing_column = partial(Refusal, code="missing-column")
unknown_label = partial(Refusal, code="unknown-label")
clock_mismatch = partial(Refusal, code="clock-mismatch")
unknown_unit = partial(Refusal, code="unknown-unit")
no_rate = partial(Refusal, code="no-rate")
bad_rate = partial(Refusal, code="sampling-rate")
bad_sheet = partial(Refusal, code="bad-sheet")
several_columns = partial(Refusal, code="several-columns")


def other_rate(own: float, given: float) -> Refusal:
    """For data whose `own` rate contradicts the `given` one, both in Hz."""
    cause = f"its own sampling rate is {own:g} Hz, but {given:g} Hz was given."
    return bad_rate(cause, "Leave out {rate}, or correct the data.")


@contextmanager
def located(place: object) -> Iterator[None]:
    """Begin the cause of any Refusal with `place`, unless it does so already."""
    try:
        yield
    except Refusal as refusal:
        if refusal.cause.startswith((f"{place}:", f"{place},")):
            raise
        cause = f"{place}: {refusal.cause}"
        raise Refusal(cause, refusal.remedy, code=refusal.code, **refusal.known) from refusal
    except ValueError as error:  # a library's own complaint about the data
        raise unreadable(f"{place}: {error}.") from error
