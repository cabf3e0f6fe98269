"""The swallow test in plain words, with each count beside what mistakes alone would give."""

from collections import Counter
from collections.abc import Sequence

from mepat.assays.spans import spans_of
from mepat.assays.swallow import SwallowResult
from mepat.assays.swallow.units import Recording
from mepat.assays.swallow.vocabulary import RATE, UNCERTAIN
from mepat.clinic.views.swallow.days import by_day, counted_labels, least_positive
from mepat.clinic.views.timeline import timeline
from mepat.clinic.views.view import (
    Explanation,
    Form,
    PatientView,
    Scale,
    fields_of,
    round_ticks,
    stated,
)
from mepat.core.cases import Case
from mepat.core.engine import Files, Shown
from mepat.core.results import Values
from mepat.documents.wording import counted
from mepat.readers import limits
from mepat_protocol.bundle import Bundle, Step

MOST_SCALES = 2  # more would not fit on a page
MOST_TIMES = 12  # listed in a line of text
MEANING = (
    "A microphone on the neck picked up the sound of each swallow, and each was compared with "
    "the calibration’s swallows. One that could not be placed is called uncertain.",
    "A swallow that sounds like another is no proof of what was swallowed, and a missing one is "
    "no proof that nothing was. Never decide on a dose from this result alone.",
)


class SwallowView(PatientView[SwallowResult]):
    """Swallows and what each sounded like, in words and pictures."""

    title = "Swallowing sounds"
    picture_caption = "The recording, with each swallow that was found."

    def describe(self, values: Values) -> str:
        values = values | (values.get("features") or {})
        swallows = values["swallows"]
        line = counted(len(swallows), "swallow") if swallows else "no swallow"
        line += f" in {values['seconds']:.1f} s"
        if 0 < len(swallows) <= MOST_TIMES:
            line += ": " + "; ".join(
                f"{each['start']:.2f} to {each['end']:.2f} s {_like(each.get('label', ''))}".strip()
                for each in swallows
            )
        elif swallows and "label" in swallows[0]:
            line += f": {_tally(swallows)}"
        return " ".join([f"{line}.", *_cautions(values)]).removesuffix(".")

    def side_files(self, kind: str, case: Case, found: Shown) -> Files:
        from mepat.clinic.views.swallow.plot import recording_figure
        from mepat.documents.plots import png

        [(units, values)] = found
        swallows = values["swallows"] if values else [{}] * len(units.swallows)
        labels = [_like(each.get("label", "")) for each in swallows]
        return {f"{case.stem}.png": png(recording_figure(units, labels, case.stem))}

    def by_day(self, results: Sequence[SwallowResult], bundle: Bundle) -> list[Values]:
        return by_day(results, bundle.classifier.decision)

    def explain(self, result: SwallowResult, bundle: Bundle) -> Explanation:
        length, cautions = f"{result.seconds:,.1f} s of sound", _cautions(result.values)
        if not result.swallows:
            return Explanation("No swallow found", f"In {length}.", (), MEANING, cautions)
        found, decision = [each["label"] for each in result.swallows], bundle.classifier.decision
        labels = counted_labels(decision.texts("labels"))[:MOST_SCALES]
        scales = [_against_chance(each, found.count(each), len(found), decision) for each in labels]
        detail = f"{_tally(result.swallows)}, in {length}."
        return Explanation(counted(len(found), "swallow"), detail, scales, MEANING, cautions)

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
        fields = fields_of(bundle.test, "day")
        return Form("recordings", "WAV, FLAC, MP3, OGG or m4a", limits.AUDIO_BYTES, fields)


def _like(label: str) -> str:
    return label if label in ("", UNCERTAIN) else f"like {label}"


def _tally(swallows: Sequence[Values]) -> str:
    counts = Counter(_like(each["label"]) for each in swallows)
    return ", ".join(f"{count} {like}" for like, count in counts.most_common())


def _cautions(values: Values) -> list[str]:
    cautions = []
    if values["flat_seconds"] >= 1:
        cautions.append(f"No data for {values['flat_seconds']:.0f} s, where the signal is flat.")
    if values.get("drifted"):
        cautions.append(
            f"The balance of high and low sound has drifted by {values['drift']:+.0%} since the "
            "calibration. Check the place of the microphone, or calibrate again."
        )
    return cautions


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
