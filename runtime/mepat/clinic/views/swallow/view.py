"""The swallow test in plain words, with each count beside what mistakes alone would give."""

from collections import Counter

from mepat.assays.spans import spans_of
from mepat.assays.swallow.units import Recording
from mepat.assays.swallow.vocabulary import RATE, UNCERTAIN
from mepat.clinic.views.swallow.days import counted_labels, least_positive
from mepat.clinic.views.timeline import timeline
from mepat.clinic.views.view import (
    Explanation,
    Field,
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
from mepat_protocol.bundle import Bundle, Step

MOST_SCALES = 2  # more would not fit on a page
MEANING = (
    "A microphone on the neck picked up the sound of each swallow, and each was compared with "
    "the calibration’s swallows. One that could not be placed is called uncertain.",
    "A swallow that sounds like another is no proof of what was swallowed, and a missing one is "
    "no proof that nothing was. Never decide on a dose from this result alone.",
)


class SwallowView(PatientView):
    title = "Swallowing sounds"
    picture_caption = "The recording, with each swallow that was found."

    def explain(self, result: Result, bundle: Bundle) -> Explanation:
        counts = Counter(each["label"] for each in result.swallows)
        total, decision = counts.total(), bundle.classifier.decision
        cautions = []
        if result.flat_seconds >= 1:
            cautions.append(f"No data for {result.flat_seconds:.0f} s, where the signal is flat.")
        if result.drifted:
            cautions.append(
                f"The balance of high and low sound has drifted by {result.drift:+.0%} since the "
                "calibration. Check the microphone’s place, or calibrate again."
            )
        length = f"{result.seconds:,.1f} s of sound"
        if not total:
            return Explanation("No swallow found", f"In {length}.", (), MEANING, cautions)
        kinds = ", ".join(f"{count} {_like(label)}" for label, count in counts.most_common())
        labels = counted_labels(decision.texts("labels"))[:MOST_SCALES]
        scales = [_against_chance(label, counts[label], total, decision) for label in labels]
        headline = f"{total:,} swallow{'s' * (total > 1)}"
        return Explanation(headline, f"{kinds}, in {length}.", scales, MEANING, cautions)

    def pictures(self, case: Case, units: Recording, values: Values | None) -> dict[str, bytes]:
        swallows = values["swallows"] if values else []
        lanes = {
            _like(label): spans_of(each for each in swallows if each["label"] == label)
            for label in sorted({each["label"] for each in swallows})
        }
        seconds = len(units.sound) / RATE
        return {f"{case.stem}.png": timeline(lanes, 0, seconds, ("sound", units.sound))}

    def accuracy(self, bundle: Bundle) -> str:
        return stated(
            bundle,
            {
                "accuracy": "Of swallows left out of the calibration, {:.0%} got the right label.",
                "lowest_class_accuracy": "For the hardest kind it was {:.0%}.",
            },
        )

    def form(self, bundle: Bundle) -> Form:
        day = Field("day", "Day", "date", "Only where the file’s name has no date")
        return Form("recordings", "WAV, FLAC, MP3, OGG or m4a", limits.AUDIO_BYTES, [day])


def _like(label: str) -> str:
    return label if label == UNCERTAIN else f"like {label}"


def _against_chance(label: str, count: int, total: int, decision: Step) -> Scale:
    bound = decision.numbers("false_rate_bounds")[decision.texts("labels").index(label)]
    by_chance = least_positive(total, bound) - 1
    caption = (
        f"The dot is the number of swallows like {label}. The bar is what mistakes alone could "
        f"give among {total}: up to {by_chance}. This count is "
        f"{'above' if count > by_chance else 'not above'} chance."
    )
    ticks = round_ticks(total, whole=True)
    return Scale(caption, ticks[-1].value, ticks, count, str(count), (0, by_chance))


VIEW = SwallowView()
