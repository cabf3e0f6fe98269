"""The chewing test in plain words."""

from collections.abc import Sequence

from mepat.assays.chewing import CORRECTED_BOUTS, ChewingResult
from mepat.assays.chewing.recording import Recording
from mepat.assays.spans import spans_of
from mepat.clinic.views import pairs
from mepat.clinic.views.chewing import days
from mepat.clinic.views.labels import bout_label_files
from mepat.clinic.views.timeline import timeline
from mepat.clinic.views.tracks import Timeline, bout_timeline
from mepat.clinic.views.view import (
    Explanation,
    Form,
    PatientView,
    Scale,
    fields_of,
    round_ticks,
)
from mepat.core.cases import Case
from mepat.core.engine import Files, Shown
from mepat.core.results import Values
from mepat.documents.wording import counted
from mepat.readers import limits
from mepat.readers.annotations import left_out_in_words, left_out_line
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import WrongCall

MEANING = (
    "A sensor followed the movements of the jaw. A bout is a stretch of unbroken chewing, and "
    "bouts that lie close together make one eating episode, such as a meal or a snack.",
    "The figures describe this recording and are no diagnosis. How much people chew depends on "
    "what they eat, so the bundle holds no normal range. Drinking is not counted.",
)


class ChewingView(PatientView[ChewingResult]):
    """Chews, bouts and episodes in words, pictures and label files."""

    title = "Chewing over time"
    picture_caption = "The recording, with the chewing that was counted in it."
    has_timeline = True
    general_procedure = (
        "Fix the sensor where it follows the jaw, such as just below the ear.",
        "Start the recording, and check that a few chews show without reaching its limits.",
        "Let the patient eat as usual, then save the recording with its times.",
    )
    pair_fault = staticmethod(pairs.pair_fault)
    second_first = staticmethod(pairs.second_first)

    def pair_doubt(self, first: str, second: str) -> str | None:
        return pairs.pair_doubt(first, second, "recordings")

    def describe(self, values: Values) -> str:
        line = self._counts(values | (values.get("features") or {}))
        line += "; corrected by hand" * bool(values.get("corrected"))
        return line + left_out_line(values.get("unknown_labels", ()))

    def _counts(self, values: Values) -> str:
        line = "no chewing" if values.get("corrected") else "no chewing found"
        if values["bouts"]:
            line = (
                f"{counted(values['chews'], 'chew')} in {counted(len(values['bouts']), 'bout')} "
                f"and {counted(len(values['episodes']), 'episode')}; "
                f"{_duration(values['chewing_seconds'])} of chewing at "
                f"{values['chewing_rate']:.2f} a second"
            )
        line += f", in {_duration(values['recorded_seconds'])} recorded"
        if values["no_data"]:
            causes = ", ".join(dict.fromkeys(each["cause"] for each in values["no_data"]))
            line += f"; no data for {_duration(values['no_data_seconds'])} ({causes})"
        return line

    def side_files(self, kind: str, case: Case, found: Shown) -> Files:
        [(recording, values)] = found
        if values is None:
            return {}
        values = values | values.get("features", {})
        if kind == "labels":
            return bout_label_files(case.stem, recording, values)
        from mepat.clinic.views.chewing.plot import recording_picture

        return {f"{case.stem}.png": recording_picture(recording, values)}

    def by_day(self, results: Sequence[ChewingResult], bundle: Bundle) -> list[Values]:
        return days.by_day(results)

    def has_day_figures(self, result: ChewingResult) -> bool:
        return bool(result.days)

    def day_cells(self, row: Values) -> Values | None:
        if not row["recorded_seconds"]:
            return None
        return {
            "Chews": row["chews"],
            "Bouts": row["bouts"],
            "Episodes": row["episodes"],
            "Chewing": _duration(row["chewing_seconds"]),
            "Chews a second": row["chewing_rate"],
            "Recorded": _duration(row["recorded_seconds"]),
            "No data": _duration(row["no_data_seconds"]) if row["no_data_seconds"] else None,
        }

    def timeline(self, case: Case, found: Shown, bundle: Bundle | None) -> Timeline:
        [(recording, values)] = found
        if values is None:
            raise WrongCall("A refused recording has no timeline.")
        return bout_timeline(recording, values)

    def explain_measured(self, result: ChewingResult) -> Explanation:
        values = result.values | (result.features or {})
        cautions = [CORRECTED_BOUTS] * bool(result.corrected)
        if unknown := result.unknown_labels:
            cautions.append(f"Check the {left_out_in_words(unknown)}.")
        detail = f"{self._counts(values)}. The chews were counted in the bouts that were marked."
        return Explanation(counted(values["chews"], "chew"), detail, (), MEANING[:1], cautions)

    def explain(self, result: ChewingResult, bundle: Bundle) -> Explanation:
        line = self._counts(result.values)
        cautions = [CORRECTED_BOUTS] * bool(result.corrected)
        cautions += ["Time with no data says nothing of eating."] * bool(result.no_data)
        if unknown := result.unknown_labels:
            cautions.append(f"Check the {left_out_in_words(unknown)}.")
        if not result.bouts:
            headline = "No chewing" if result.corrected else "No chewing found"
            return Explanation(headline, f"{line.capitalize()}.", (), MEANING, cautions)
        chews, span = result.chews or 0, None
        caption = "The dot is the number of chews counted."
        if not result.corrected and (figure := bundle.performance.figures.get("count_error")):
            span = (chews * (1 - figure.value), chews * (1 + figure.value))
            caption += (
                f" The bar is the average counting error on the reference people, "
                f"{figure.value:.0%} either way; one recording may be further off."
            )
        ticks = round_ticks(span[1] if span else chews, whole=True)
        scale = Scale(caption, ticks[-1].value, ticks, chews, f"{chews:,}", span)
        return Explanation(counted(chews, "chew"), f"{line}.", [scale], MEANING, cautions)

    def pictures(self, case: Case, units: Recording, values: Values | None) -> dict[str, bytes]:
        kinds = {"bouts": "chewing bouts", "episodes": "eating episodes", "no_data": "no data"}
        lanes = {name: spans_of(values[k]) for k, name in kinds.items() if values and values[k]}
        span = units.start, units.start + units.seconds
        return {f"{case.stem}.png": timeline(lanes, *span, ("jaw sensor", units.values))}

    def measuring_form(self) -> Form:
        fields = fields_of("chewing", "column", "rate", "timezone", "labels")
        noun, formats = "recordings and their marked bouts", "Two files for each recording"
        return Form(noun, formats, limits.SIGNAL_BYTES, fields, "annotations", "other file")

    def pairs(self, names: Sequence[str], bundle: Bundle | None) -> list[tuple[str, str]]:
        return pairs.same_stems(names)

    def form(self, bundle: Bundle) -> Form:
        fields = fields_of(bundle.test, "column", "rate", "timezone")
        return Form("recordings", "CSV, EDF, WAV or MATLAB", limits.SIGNAL_BYTES, fields)


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.1f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"


VIEW = ChewingView()
