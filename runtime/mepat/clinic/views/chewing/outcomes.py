"""What a chewing result measures, for comparisons and exports."""

from mepat.assays.chewing import CORRECTED_BOUTS
from mepat.clinic.views.outcomes import Line, Outcomes, Quantity
from mepat_protocol.bundle import Bundle

FASTEST = 10  # chews a second; nobody comes near it


def _span(line: Line) -> float:
    """The most seconds of chewing that a recording can hold; of a month, if it does not say."""
    return float(line.get("recorded_seconds", 31 * 86400) + line.get("no_data_seconds", 0) + 1)


def _method(bundle: Bundle) -> str:
    found = "Chewing bouts were found in each recording from the signal's rhythm"
    if bundle.method == "paper":
        found = (
            "Each recording was cut into epochs, and these were classified as chewing or not "
            "(after Sazonov and Fontana, IEEE Sensors Journal, 2012)"
        )
    return (
        f"{found}, and the chews in them were counted. Gaps and flat or clipped stretches "
        "counted as missing data."
    )


OUTCOMES = Outcomes(
    "Chewing from a wearable sensor",
    (
        Quantity("chews", "Chews", "chews", "{chews}", highest=lambda line: FASTEST * _span(line)),
        Quantity("chewing_seconds", "Chewing time", "s", "s", highest=_span),
        Quantity(
            "chewing_rate", "Chewing rate", "chews/s", "{chews}/s", highest=lambda line: FASTEST
        ),
        Quantity("recorded_seconds", "Time recorded", "s", "s", compared=False),
        Quantity("no_data_seconds", "Time without data", "s", "s", compared=False),
    ),
    _method,
    material="sensor",
    corrected_key="corrected",
    flags=("corrected",),
    remarks=lambda line: [CORRECTED_BOUTS] * bool(line.get("corrected")),
)
