"""When a swallow bundle holds for another microphone, day or population."""

from collections.abc import Iterator

from mepat_calibrations.interface.transfer import Check, TransferRules
from mepat_protocol.bundle import Bundle, Performance


def _counted(bundle: Bundle) -> str:
    return "clips" if bundle.about.personal else "people"


def _checks(bundle: Bundle, found: Performance, margin: float) -> Iterator[Check]:
    if stated := bundle.performance.figures.get("accuracy"):
        count = found.counts[_counted(bundle)]
        yield Check.of("accuracy", found, count, stated.value, stated.value - margin, None)


TRANSFER = TransferRules(
    0.15,
    "{margin} points less accuracy than stated",
    _checks,
    "Record new clips with this microphone, and calibrate on them with `mepat calibrate swallow`.",
    _counted,
)
