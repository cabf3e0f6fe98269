"""The chewing test in plain words."""

from mepat.assays.chewing.pipeline import PIPELINE
from mepat.assays.chewing.recording import Recording
from mepat.assays.spans import spans_of
from mepat.clinic.views.timeline import timeline
from mepat.clinic.views.view import (
    SENSOR_FIELDS,
    Explanation,
    Form,
    PatientView,
    Scale,
    round_ticks,
    stated,
)
from mepat.core.cases import Case
from mepat.core.pipeline import Values
from mepat.core.results import Result
from mepat.readers import limits
from mepat_protocol.bundle import Bundle

MEANING = (
    "A sensor followed the movements of the jaw. A bout is a stretch of unbroken chewing, and "
    "bouts that lie close together make one eating episode, such as a meal or a snack.",
    "The figures describe this recording and are no diagnosis. How much people chew depends on "
    "what they eat, so the bundle holds no normal range. Drinking is not counted.",
)


class ChewingView(PatientView):
    title = "Chewing over time"
    picture_caption = "The recording, with the chewing that was found in it."

    def explain(self, result: Result, bundle: Bundle) -> Explanation:
        line = PIPELINE.describe(dict(result.values))
        cautions = ["Time with no data says nothing of eating."] * bool(result.no_data)
        if not result.bouts:
            return Explanation("No chewing found", f"{line.capitalize()}.", (), MEANING, cautions)
        chews, span = result.chews, None
        caption = "The dot is the number of chews counted."
        if figure := bundle.performance.figures.get("count_error"):
            span = (chews * (1 - figure.value), chews * (1 + figure.value))
            caption += (
                f" The bar is the average counting error on the reference people, "
                f"{figure.value:.0%} either way; one recording may be further off."
            )
        ticks = round_ticks(span[1] if span else chews, whole=True)
        scale = Scale(caption, ticks[-1].value, ticks, chews, f"{chews:,}", span)
        headline = f"{chews:,} chew{'s' * (chews != 1)}"
        return Explanation(headline, f"{line}.", [scale], MEANING, cautions)

    def pictures(self, case: Case, units: Recording, values: Values | None) -> dict[str, bytes]:
        kinds = {"bouts": "chewing bouts", "episodes": "eating episodes", "no_data": "no data"}
        lanes = {name: spans_of(values[k]) for k, name in kinds.items() if values and values[k]}
        span = units.start, units.start + units.seconds
        return {f"{case.stem}.png": timeline(lanes, *span, ("jaw sensor", units.values))}

    def accuracy(self, bundle: Bundle) -> str:
        return stated(
            bundle,
            {
                "count_error": "On people left out of the calibration, the count of chews was "
                "off by {:.1%} on average.",
                "balanced_accuracy": "Chewing was told from no chewing with a balanced accuracy "
                "of {:.1%}.",
            },
        )

    def form(self, bundle: Bundle) -> Form:
        return Form("recordings", "CSV, EDF, WAV or MATLAB", limits.SIGNAL_BYTES, SENSOR_FIELDS)


VIEW = ChewingView()
