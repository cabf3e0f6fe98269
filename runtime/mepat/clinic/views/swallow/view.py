"""The swallow test in plain words, with each count beside what mistakes alone would give."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from mepat.assays.spans import spans_of
from mepat.assays.swallow import SwallowResult
from mepat.assays.swallow.timing import RSST_LEAST, RSST_SECONDS
from mepat.assays.swallow.units import Recording
from mepat.assays.swallow.vocabulary import RATE, UNCERTAIN
from mepat.clinic.views.swallow.days import by_day, capsule_labels
from mepat.clinic.views.swallow.tracks import swallow_timeline
from mepat.clinic.views.timeline import timeline
from mepat.clinic.views.tracks import Timeline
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
from mepat.documents.sections import picture_file, shown
from mepat.documents.wording import counted
from mepat.readers import limits
from mepat.readers.annotations import left_out_in_words, left_out_line
from mepat_protocol.bundle import Bundle

MOST_TIMES = 12  # listed in a line of text
FOUND = (
    "A microphone on the neck picked up the sound of each swallow. A faint swallow can be missed, "
    "and another sound can pass for one. The figures describe this recording and are no diagnosis."
)
LABELLED = (
    "Each swallow was compared with the calibration’s swallows. One that could not be placed is "
    "called uncertain. A swallow that sounds like another is no proof of what was swallowed."
)
DOSE = (
    "Mistakes alone give some swallows each label, so only a whole day’s count can be held against "
    "chance. Never decide on a dose from this result alone."
)
RSST = (
    "In the repetitive saliva swallowing test (RSST), a person swallows as often as they can for "
    f"{RSST_SECONDS} s. Fewer than {RSST_LEAST} swallows warrant a closer look (Oguchi et al., "
    "2000). That limit was set for swallows felt at the throat, and is untested for sound."
)


class SwallowView(PatientView[SwallowResult]):
    """Swallows and what each sounded like, in words and pictures."""

    title = "Swallowing sounds"
    picture_caption = "The recording, with each swallow marked."
    has_timeline = True
    general_procedure = (
        "Seat the patient upright in a quiet room, with the microphone beside the larynx.",
        "Start recording, wait a second, and have them swallow without speaking.",
        "For the RSST, have them swallow saliva as often as they can for 30 s, and note the start.",
    )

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
        line += "; corrected by hand" * bool(values.get("corrected"))
        line = " ".join([f"{line}.", *_pace(values), *_rsst(values), *_cautions(values)])
        return line.removesuffix(".") + left_out_line(values.get("unknown_labels", ()))

    def side_files(self, kind: str, case: Case, found: Shown) -> Files:
        [(units, values)] = found
        others = {each["start"] for each in (values or {}).get("other_sounds", ())}
        kept = [each for each in units.swallows if each.times()["start"] not in others]
        units = replace(units, swallows=kept)
        if kind == "labels":
            from mepat.clinic.views.labels import label_files, tiers_of

            tiers = tiers_of({"swallow": [each.times() for each in units.swallows]})
            return label_files(case.stem, tiers, units.sound, RATE)
        from mepat.clinic.views.swallow.plot import recording_figure
        from mepat.documents.plots import image

        swallows = values["swallows"] if values else [{}] * len(units.swallows)
        labels = [_like(each.get("label", "")) for each in swallows]
        return picture_file(case.stem, image(recording_figure(units, labels)))

    def by_day(self, results: Sequence[SwallowResult], bundle: Bundle) -> list[Values]:
        return by_day(results, bundle.classifier.decision)

    def day_cells(self, row: Values) -> Values | None:
        if row["reading"] == "no data" and not row["refused"]:
            return None
        return {
            "Recordings": row["recordings"],
            "Refused": row["refused"],
            "Swallows": row["swallows"],
            "Uncertain": row[UNCERTAIN],
            "Sounded like": row["label"] and f"{row['label']}: {shown(row['like_label'])}",
            "Expected by mistake": row["false_expected"],
            "Reading": row["reading"].replace("positive", "more than chance gives"),
        }

    def timeline(self, case: Case, found: Shown, bundle: Bundle | None) -> Timeline:
        [(units, values)] = found
        heard = [_like(each.get("label", "")) for each in values["swallows"]] if values else []
        kinds = bundle.classifier.decision.texts("labels") if bundle else ()
        return swallow_timeline(case, units, heard, kinds)

    def describe_day(self, row: Values) -> str:
        if row.get("like_label") is None or not capsule_labels([row["label"]]):
            return ""
        reading = "more than chance gives" if row["reading"] == "positive" else row["reading"]
        swallows = counted(row["swallows"], "swallow")
        return f"{row['like_label']} of {swallows} sounded like {row['label']}: {reading}."

    def explain(self, result: SwallowResult, bundle: Bundle | None) -> Explanation:
        values = result.values if bundle else result.values | (result.features or {})
        swallows, cautions = values["swallows"], _cautions(values)
        headline = counted(len(swallows), "swallow") if swallows else "No swallow found"
        length = f"{values['seconds']:,.1f} s of sound"
        detail = [f"{_tally(swallows)}, in {length}." if bundle and swallows else f"In {length}."]
        scales, meaning = [], [FOUND]
        if (count := values.get("rsst_count")) is not None:
            headline = f"{counted(count, 'swallow')} in {RSST_SECONDS} s"
            whole = _tally(swallows) if bundle and swallows else counted(len(swallows), "swallow")
            detail = [*_rsst(values), f"In the whole {length}: {whole}."]
            scales, meaning = [_rsst_scale(count)], [RSST, FOUND]
        if bundle and swallows:
            capsules = count is None and capsule_labels(bundle.classifier.decision.texts("labels"))
            scales += [_label_scale(each, swallows) for each in (capsules or [])[:1]]
            meaning.append(f"{LABELLED} {DOSE}" if capsules else LABELLED)
        detail += _pace(values)
        if result.corrected:
            detail.append("The swallows were corrected by hand.")
        if result.unknown_labels:
            cautions.append(f"Of the corrections, {left_out_in_words(result.unknown_labels)}.")
        return Explanation(headline, " ".join(detail), scales, meaning, cautions)

    def explain_measured(self, result: SwallowResult) -> Explanation:
        return self.explain(result, None)

    def pictures(self, case: Case, units: Recording, values: Values | None) -> dict[str, bytes]:
        swallows = values["swallows"] if values else []
        names = [_like(each.get("label", "")) or "swallows" for each in swallows]
        lanes = {
            lane: spans_of(each for each, name in zip(swallows, names, strict=True) if name == lane)
            for lane in sorted(set(names))
        }
        if (start := units.rsst_start) is not None:
            lanes["the 30 s counted"] = spans_of([{"start": start, "end": start + RSST_SECONDS}])
        seconds = len(units.sound) / RATE
        return picture_file(case.stem, timeline(lanes, 0, seconds, ("sound", units.sound)))

    def measuring_form(self) -> Form:
        return self.form(None)

    def form(self, bundle: Bundle | None) -> Form:
        fields = fields_of("swallow", "day", "rsst_start")
        return Form(
            "recordings", "WAV, FLAC, MP3, OGG, m4a, 3gp or WebM", limits.AUDIO_BYTES, fields
        )


def _like(label: str) -> str:
    return label if label in ("", UNCERTAIN) else f"like {label}"


def _tally(swallows: Sequence[Values]) -> str:
    counts = Counter(_like(each["label"]) for each in swallows)
    return ", ".join(f"{count} {like}" for like, count in counts.most_common())


def _rsst(values: Values) -> list[str]:
    if (count := values.get("rsst_count")) is None:
        return []
    verdict = f"{RSST_LEAST} or more is usual"
    if count < RSST_LEAST:
        verdict = f"fewer than {RSST_LEAST} warrants a closer look"
    return [f"RSST: {count} in the {RSST_SECONDS} s from {values['rsst_start']:g} s; {verdict}."]


def _rsst_scale(count: int) -> Scale:
    ticks = round_ticks(max(count, 10), whole=True)
    caption = f"The dot is the number of swallows. The bar is the usual {RSST_LEAST} or more."
    return Scale(caption, ticks[-1].value, ticks, count, str(count), (RSST_LEAST, ticks[-1].value))


def _label_scale(label: str, swallows: Sequence[Values]) -> Scale:
    count, ticks = (
        sum(each["label"] == label for each in swallows),
        round_ticks(len(swallows), whole=True),
    )
    caption = f"The dot is the number of swallows that sounded like {label}, of {len(swallows)}."
    return Scale(caption, ticks[-1].value, ticks, count, str(count))


def _pace(values: Values) -> list[str]:
    rate, interval = values.get("rate_per_minute"), values.get("mean_interval_seconds")
    if rate is None or interval is None:
        return []
    return [f"That is {rate:.1f} a minute, and {interval:.1f} s apart on average."]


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


VIEW = SwallowView()
