"""When a meal bundle holds for other people and foods."""

from collections.abc import Iterator

from mepat_calibrations.interface.transfer import Check, TransferRules
from mepat_protocol.bundle import Bundle, Performance


def _checks(bundle: Bundle, found: Performance, margin: float) -> Iterator[Check]:
    """For each amount that the sheet has."""
    people, figures = found.counts["people"], bundle.performance.figures
    for target in bundle.classifier.decision.texts("targets"):
        bias, error = f"{target}_sum_bias", f"{target}_mape"
        if bias in found.figures:
            yield Check.of(bias, found, people, 0, -margin, margin)
        if error in found.figures and (stated := figures.get(error)):
            yield Check.of(error, found, people, stated.value, None, stated.value + margin)


TRANSFER = TransferRules(
    0.15,
    "a bias of {margin}% of the total eaten, and {margin} points more error than stated",
    _checks,
    "Calibrate on local meals with `mepat calibrate meal`, which takes 5 people or more.",
)
