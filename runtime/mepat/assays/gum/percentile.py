"""A reference bundle's decision: where a specimen stands among healthy people at one count."""

import numpy as np

from mepat.assays.gum.efficiency import KEYS
from mepat.core.results import Values
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

HEALTHY = (5, 95)  # the percentiles that bound the healthy range


def percentile_values(mixing: float, strokes: float, decision: Step) -> Values:
    """The percentile of the score `mixing` (1 to 99; higher is better mixed) and its verdict."""
    if strokes != (needed := decision.number("strokes")):
        raise Refusal(
            f"{strokes:g} strokes were made, and this bundle's healthy people made {needed:g}.",
            f"Repeat the test with {needed:g} strokes.",
            code="other-strokes",
        )
    percentile = round(float(np.interp(mixing, decision.numbers("percentiles"), range(1, 100))), 1)
    low, high = HEALTHY
    verdict = "below" if percentile < low else "above" if percentile > high else "within"
    ends = ("equivalent_strokes", "equivalent_strokes_low", "equivalent_strokes_high")
    absent = dict.fromkeys((*ends, "stroke_class", "range", *KEYS))
    return absent | {"percentile": percentile, "verdict": verdict}
