"""When a chewing bundle holds for another sensor or population."""

from collections.abc import Iterator

from mepat_calibrations.interface.transfer import Check, TransferRules
from mepat_protocol.bundle import Bundle, Performance


def _checks(bundle: Bundle, found: Performance, margin: float) -> Iterator[Check]:
    people = found.counts["people"]
    if "count_bias" in found.figures:  # annotations need not count the chews
        yield Check.of("count_bias", found, people, 0, -margin, margin)
    if stated := bundle.performance.figures.get("balanced_accuracy"):
        yield Check.of(
            "balanced_accuracy", found, people, stated.value, stated.value - margin, None
        )


TRANSFER = TransferRules(
    0.1,
    "a bias of {margin}% of the chews, and {margin} points less balanced accuracy than stated",
    _checks,
    "Calibrate on this sensor with `mepat calibrate chewing`, which takes 5 people or more.",
)
