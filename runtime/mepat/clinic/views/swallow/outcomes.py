"""What a swallow result measures, for comparisons and exports."""

from mepat.assays.swallow.vocabulary import UNCERTAIN
from mepat.clinic.views.outcomes import Line, Outcomes, Quantity
from mepat_protocol.bundle import Bundle

FASTEST = 10  # swallows a second; nobody comes near it
HIGHEST_RATIO = 999  # white noise has 20


def _span(line: Line) -> float:
    """The recording's seconds and one more; a month's, if it does not say."""
    return float(line.get("seconds", 31 * 86400) + 1)


def _by_label(line: Line) -> list[tuple[Quantity, float]]:
    def counted(label: str) -> Quantity:
        title = "Uncertain swallows" if label == UNCERTAIN else f"Swallows that sound like {label}"
        return Quantity(f"swallows_{'_'.join(label.split())}", title, "swallows", "{swallows}")

    counts = {k.removeprefix("swallows_"): n for k, n in line.items() if k.startswith("swallows_")}
    return [(counted(label), int(float(n))) for label, n in sorted(counts.items())]


def _remarks(line: Line) -> list[str]:
    remarks = ["A label says what a swallow sounds like. It is no proof of what was swallowed."]
    if line.get("drifted"):
        remarks.append("The sound has drifted since the calibration.")
    return remarks


def _method(bundle: Bundle) -> str:
    labels = ", ".join(bundle.classifier.decision.texts("labels"))
    source = " (after Sang et al., HEALTHINF, 2015)" if bundle.method == "paper" else ""
    return (
        f"Swallows were found in each sound recording. From {len(bundle.recipe.features)} "
        f"features{source}, each was given the label that it sounded most like ({labels}), or "
        "was left uncertain."
    )


OUTCOMES = Outcomes(
    "Swallowing sounds",
    (
        Quantity(
            "swallows",
            "Swallows",
            "swallows",
            "{swallows}",
            highest=lambda line: FASTEST * _span(line),
        ),
        Quantity(
            "rsst_count",
            "Swallows in 30 s (RSST)",
            "swallows",
            "{swallows}",
            highest=lambda line: FASTEST * 30,
        ),
        Quantity(
            "rate_per_minute",
            "Swallowing rate",
            "a minute",
            "/min",
            highest=lambda line: FASTEST * 60,
        ),
        Quantity("mean_interval_seconds", "Mean time between swallows", "s", "s", highest=_span),
        Quantity(
            "median_interval_seconds",
            "Median time between swallows",
            "s",
            "s",
            compared=False,
            highest=_span,
        ),
        Quantity(
            "high_to_low_ratio", "High-to-low frequency ratio", highest=lambda line: HIGHEST_RATIO
        ),
        Quantity("seconds", "Time recorded", "s", "s", compared=False),
        Quantity("flat_seconds", "Time without data", "s", "s", compared=False, highest=_span),
    ),
    _method,
    corrected_key="corrected",
    flags=("drifted",),
    details=_by_label,
    remarks=_remarks,
)
