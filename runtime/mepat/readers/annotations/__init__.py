"""Bites, chewing bouts and swallows from an annotation file, whichever tool saved it."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from difflib import get_close_matches
from itertools import compress, pairwise
from pathlib import Path
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from mepat.core.sources import InMemory, Source
from mepat.readers import limits
from mepat.readers.annotations.events import COUNT, Clock, Event
from mepat.readers.annotations.plausibility import check_times
from mepat.readers.annotations.tables import read_table
from mepat.readers.annotations.tiers import read_elan, read_praat
from mepat.readers.dates import epoch_seconds
from mepat.readers.refusals import bad_annotations, bad_time, clock_mismatch, located, unknown_label
from mepat.readers.tables import column_key, parse_number
from mepat_protocol.errors import Refusal

KINDS = ("bite", "chew", "swallow", "ignore")
LABELS = {
    **dict.fromkeys(("bite", "bites", "biting"), "bite"),
    **dict.fromkeys(("chew", "chews", "chewing", "chewing_bout", "chewing_sequence"), "chew"),
    **dict.fromkeys(("swallow", "swallows", "swallowing"), "swallow"),
    **dict.fromkeys(("rest", "pause", "talking", "walking", "episode", "no_data"), "ignore"),
}
SINGLE_CHEW_SECONDS = 1.2  # uncounted chewing that is typically no longer than this is one chew
BOUT_GAP_SECONDS = 2.0  # single chews further apart than this are in separate bouts

_COUNT_LAST = re.compile(rf"(.*?)[\s:=,(]*(?:\b[xn×]=?\s*)?({COUNT})(?:\s*chews?)?\)?", re.I)
_COUNT_FIRST = re.compile(rf"({COUNT})\s*(\D+)")
_LONGEST_COUNTED_LABEL = 80
_EATING = re.compile(
    r"eat(s|ing|en)?|ate|(chew|masti[cg]|munch|crunch|ingest).*|feeding|intake"
    r"|kauen|kauwen|essen|eten|comer|comiendo|manger|mâcher"
)

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Annotations:
    """Rows of (start, end) in seconds, in order. A kind that was not coded has no rows."""

    bites: Array
    bouts: Array
    chews: Array  # for each bout; NaN where nobody counted
    swallows: Array
    clock: Clock = "elapsed"
    unknown: tuple[str, ...] = ()  # labels that were left out because nothing maps them
    brief_spans: bool = False  # most chews are short spans, as bouts in minutes would be too

    def since(self, origin: float) -> "Annotations":
        """The same events, in seconds from `origin` on their own clock."""
        return replace(
            self,
            bites=self.bites - origin,
            bouts=self.bouts - origin,
            swallows=self.swallows - origin,
            clock="elapsed",
        )

    def on_clock(self, first_sample: datetime | None) -> "Annotations":
        """The events in a recording's seconds; `first_sample` is its date, if it has dates."""
        if self.clock == "elapsed":
            return self
        if first_sample is None:
            raise clock_mismatch(
                "the annotations have dates and the recording has none.",
                "Give the annotations in seconds from the start of the recording.",
            )
        if (self.clock == "local") != (first_sample.tzinfo is None):
            raise clock_mismatch(
                "of the annotations and the recording, only one states a time zone.",
                "Add it to the other's dates, as in 2024-03-01T12:00:15+01:00.",
            )
        return self.since(epoch_seconds(first_sample))


def read_events(path: Source, recording: Source | None = None) -> list[Event]:
    """All that a file holds, in its own order and under its own labels."""
    if path.suffix.lower() == ".txt" and isinstance(path, Path) and _is_empty(path):
        return []  # Audacity's export of a track with no labels
    limits.check_file(path, limits.TABLE_BYTES)
    with located(path):
        events = read_table(path) if isinstance(path, InMemory) else _read_file(path, recording)
    for event in events:
        if not event.start <= event.end < math.inf:
            raise bad_time(
                f"{path}: {event.place}: the end ({event.end:.3f} s) is before the start "
                f"({event.start:.3f} s).",
                "Correct the times.",
            )
        if event.clock != events[0].clock:
            raise clock_mismatch(
                f"{path}: {event.place} and {events[0].place} are on different clocks.",
                "Write all times as seconds, or all as dates with a time zone.",
            )
    return events


def _is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size


def _read_file(path: Path, recording: Source | None) -> list[Event]:
    with path.open("rb") as file:
        opening = file.read(1000).replace(b"\0", b"")
    if path.suffix.lower() == ".eaf" or b"<ANNOTATION_DOCUMENT" in opening:
        return read_elan(path, recording if isinstance(recording, Path) else None)
    if path.suffix.lower() == ".textgrid" or b'"ooTextFile' in opening:
        return read_praat(path)
    return read_table(path)


def read_annotations(
    path: Source,
    labels: Mapping[str, str] | None = None,
    recording: Source | None = None,
    subject: str | None = None,
    *,
    tier: str | None = None,
) -> Annotations:
    """The bites, chewing bouts and swallows in a file, or in a DataFrame of the same columns.

    `labels` maps a study's own labels or tier names to one of KINDS; the key "" stands for
    events with no text. `recording` picks the time origin among an ELAN file's linked media,
    and `subject` a person or an observation in a file that holds several. With `tier`, only that
    tier is read, or those that it joins with "+".
    """
    names = label_map(labels or {})
    events = [event for event in read_events(path, recording) if not event.filler]
    with located(path):
        events = events if tier is None else _of_tier(events, tier)
    events = _of_subject(events, subject) if subject else events
    found: dict[str | None, list[Event]] = {kind: [] for kind in (*KINDS, None)}
    numbers = []
    for event in events:
        kind, count = _kind(event, names)
        found[kind].append(replace(event, count=event.count or count))
        if kind == "chew" and count:
            numbers.append(parse_number(count))
    if len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1)):
        found["chew"] = [event for event in events if _kind(event, names)[0] == "chew"]  # serials
    unknown = tuple(dict.fromkeys(event.label or event.tier for event in found[None]))
    coded = found["bite"] + found["chew"] + found["swallow"]
    with located(path):
        _check_labels(unknown, names, any_known=len(found[None]) < len(events))
        _check_one_meal(coded)
        bites, swallows = _spans(_once(found["bite"])), _spans(_once(found["swallow"]))
        bouts, chews, singles = _bouts(found["chew"], np.sort(np.r_[bites[:, 0], swallows[:, 0]]))
        check_times(bites, bouts, chews, swallows, singles, bounded=recording is not None)
    clock = events[0].clock if events else "elapsed"
    brief_spans = 2 * np.count_nonzero(np.diff(singles)) > len(found["chew"])
    return Annotations(bites, bouts, chews, swallows, clock, unknown, bool(brief_spans))


def left_out_in_words(unknown: Sequence[str]) -> str:
    """The first eight labels that were left out, as every message names them."""
    return f"labels left out: {', '.join(map(repr, unknown[:8]))}"


def left_out_line(unknown: Sequence[str]) -> str:
    """A further line for a result in the terminal, if any labels were left out."""
    return f"\n  {left_out_in_words(unknown)}; see --label" if unknown else ""


def _key(label: str) -> str:
    return column_key(normalize("NFKC", label))


def label_map(labels: Mapping[str, str]) -> dict[str, str]:
    """The usual labels and a study's own, without case or spacing, each with its kind."""
    names = dict(LABELS)
    for label, meaning in labels.items():
        kind = LABELS.get(_key(meaning), _key(meaning))
        if kind not in KINDS:
            raise unknown_label(
                f"The label '{label}' is mapped to '{meaning}'.",
                "Use bite, chew, swallow or ignore.",
            )
        names[_key(label)] = kind
    return names


def _kind(event: Event, names: Mapping[str, str]) -> tuple[str | None, str]:
    """The kind by the label, by the label without its number, or by the tier; and that number."""
    tier = names.get(_key(event.tier)) if event.tier else None
    if tier == "ignore":
        return tier, ""
    if (key := _key(event.label)) in names and (key or not tier):
        return names[key], ""
    word, count = event.label, ""
    if len(word) <= _LONGEST_COUNTED_LABEL:
        if match := _COUNT_FIRST.fullmatch(word):
            count, word = match.groups()
        elif match := _COUNT_LAST.fullmatch(word):
            word, count = match.groups()
    key = _key(word).strip("_")
    return (names.get(key) if key else None) or tier, count


def _check_labels(unknown: tuple[str, ...], names: Mapping[str, str], *, any_known: bool) -> None:
    remedy = "to bite, chew, swallow or ignore, with {labels} OWN=KIND or [labels] in study.toml"
    if unknown == ("",) and not any_known:
        raise bad_annotations("it has no label column, or an empty one.", "Add one headed 'label'.")
    if unknown and not any_known:
        listed = ", ".join(f"'{label}'" for label in unknown[:8])
        raise unknown_label(
            f"no label is bite, chew or swallow; it has {listed}.",
            f"Map them {remedy}.",
            choices=list(unknown[:40]),
        )
    meant = [name for name, kind in names.items() if kind != "ignore"]
    for label in unknown[:1000]:
        words = re.findall(r"[^\W_]+", _key(label))
        within = [word for word in words if word in meant]
        within += ["chew" for word in words if _EATING.fullmatch(word)]
        if close := within or get_close_matches(_key(label), meant, n=1, cutoff=0.85):
            raise unknown_label(
                f"is '{label}' meant as '{close[0]}'?",
                f"Correct it, or map it {remedy}.",
                choices=list(unknown[:40]),
            )


def _of_tier(events: list[Event], tier: str) -> list[Event]:
    filled = dict.fromkeys(event.tier for event in events if event.tier)
    wanted = [tier] if tier in filled else [each.strip() for each in tier.split("+")]
    for name in (name for name in wanted if name not in filled):
        remedy = f"Choose from: {', '.join(filled)}." if filled else "Leave out {tiers}."
        raise bad_annotations(f"it has no tier '{name}' with annotations.", remedy)
    return [event for event in events if event.tier in wanted]


def _of_subject(events: list[Event], subject: str) -> list[Event]:
    """Without the others' events, if the file names `subject` at all."""
    own = {who for who in {e.subject for e in events} if _key(subject) in map(_key, who)}
    return [event for event in events if event.subject in own or not own or not any(event.subject)]


def _check_one_meal(events: list[Event]) -> None:
    named = {" / ".join(filter(None, event.subject)) for event in events} - {""}
    subjects = sorted({_key(name): name for name in sorted(named)}.values())
    if len(subjects) > 1:
        raise Refusal(
            f"it holds several people or observations ({', '.join(subjects[:4])}).",
            "Export one to a file, or pick one with {subject} or the sheet's column.",
            code="several-subjects",
            choices=_telling_names({event.subject for event in events if any(event.subject)})[:40],
        )


def _telling_names(subjects: set[tuple[str, ...]]) -> list[str]:
    """The names of observations or people that each pick out one of `subjects`."""
    uses = Counter(name for who in subjects for name in set(who) if name)
    return sorted(name for name, count in uses.items() if count == 1)


def _once(events: list[Event]) -> list[Event]:
    """In order, with one event for a span that a dependent tier or a repeated row gives twice."""
    kept: dict[tuple[float, float], Event] = {}
    for event in events:
        other = kept.setdefault((event.start, event.end), event)
        if event.count and not other.count:
            kept[event.start, event.end] = event
    ordered = [kept[span] for span in sorted(kept)]
    for first, second in pairwise(ordered):
        if first.tier != second.tier and _doubled(first, second):
            raise bad_annotations(
                f"{first.place} and {second.place} code the same event.",
                "Keep one coder's tier, and map the other to ignore under [labels] in study.toml.",
            )
    return ordered


def _doubled(first: Event, second: Event) -> bool:
    shorter = min(first.end - first.start, second.end - second.start)
    return min(first.end, second.end) - second.start > shorter / 2


def _spans(events: list[Event]) -> Array:
    return np.array([(event.start, event.end) for event in events], float).reshape(-1, 2)


def _count(event: Event) -> float:
    if event.count in ("", "NA"):
        return math.nan
    try:
        count = parse_number(event.count)
    except ValueError:
        count = -1
    if count < 0 or count != round(count):
        raise bad_annotations(
            f"{event.place}: '{event.count}' is no count of chews.", "Write a whole number."
        )
    return count


def _bouts(events: list[Event], breaks: Array) -> tuple[Array, Array, Array]:
    """Bouts, their counts and the single chews, from coded bouts, marked chews or both."""
    lengths: dict[tuple[str, str], list[float]] = {}
    for event in events:
        lengths.setdefault((event.tier, event.label), []).append(event.end - event.start)
    brief = {key for key, seconds in lengths.items() if np.median(seconds) <= SINGLE_CHEW_SECONDS}
    singles, coded = [], []
    for event in events:
        seconds = event.end - event.start
        short = (event.tier, event.label) in brief and seconds <= 2 * SINGLE_CHEW_SECONDS
        if event.count in ("", "NA") and (short or seconds == 0):
            singles.append(event)
        elif seconds > 0:
            coded.append(event)
        elif _count(event) == 1:
            singles.append(event)
        else:
            raise bad_annotations(
                f"{event.place}: a bout of {event.count} chews has no end.", "Add it."
            )
    coded = _once(coded)
    for first, second in pairwise(coded):
        if _doubled(first, second):
            raise bad_annotations(
                f"the bouts at {first.place} and {second.place} overlap.", "Keep one."
            )
    bouts, chews = _spans(coded), np.array([_count(event) for event in coded], float)
    bouts[:-1, 1] = np.minimum(bouts[:-1, 1], bouts[1:, 0])

    singles = _once(singles)
    marks = _spans(singles)
    middles = marks.mean(axis=1)
    home = np.searchsorted(bouts[:, 0], middles, side="right") - 1
    ends = np.r_[bouts[:, 1], -np.inf][home]
    _check_lone_points(singles, middles >= ends, coded)
    inside = middles <= ends
    marked = np.bincount(home[inside], minlength=len(bouts))
    chews = np.where(np.isnan(chews) & (marked > 0), marked, chews)

    runs, counts = _runs(marks[~inside], np.sort(np.r_[breaks, bouts[:, 0]]))
    bouts, chews = np.vstack([bouts, runs]), np.r_[chews, counts]
    order = np.argsort(bouts[:, 0], kind="stable")
    return bouts[order], chews[order], marks


def _check_lone_points(
    singles: list[Event], outside: NDArray[np.bool_], coded: list[Event]
) -> None:
    """Under a label that mostly marks long bouts, a lone point is a bout whose end is missing."""
    apart = np.diff([-math.inf, *(each.start for each in singles), math.inf]) > BOUT_GAP_SECONDS
    lone = outside & apart[:-1] & apart[1:]
    long = Counter((e.tier, e.label) for e in coded if e.end - e.start > 2 * SINGLE_CHEW_SECONDS)
    marked = Counter((e.tier, e.label) for e in compress(singles, ~lone))
    for event in compress(singles, lone):
        key = event.tier, event.label
        if event.start == event.end and event.count in ("", "NA") and long[key] > marked[key]:
            raise bad_annotations(
                f"{event.place}: '{event.label}' has no end, and its other rows are bouts.",
                "Add the end, or a count of 1 for a single chew.",
            )


def _runs(marks: Array, breaks: Array) -> tuple[Array, Array]:
    """Single chews as bouts, which a gap, a bite or a swallow ends.

    A chew marked as a point lasts the median time between neighbouring chews, centred on its
    mark, so that n chews take n cycles and not n − 1.
    """
    if not len(marks):
        return marks, np.empty(0)
    apart = marks[1:, 0] - marks[:-1, 1] > BOUT_GAP_SECONDS
    apart |= np.diff(np.searchsorted(breaks, marks[:, 0], side="right")) > 0
    firsts = np.flatnonzero(np.r_[True, apart])
    lasts = np.r_[firsts[1:], len(marks)] - 1
    cycles = np.diff(marks[:, 0])[~apart]
    half = (marks[:, 0] == marks[:, 1]) * (np.median(cycles) if len(cycles) else 1.0) / 2
    runs = np.column_stack([marks[firsts, 0] - half[firsts], marks[lasts, 1] + half[lasts]])
    shared = runs[:-1, 1] > runs[1:, 0]
    runs[:-1, 1][shared] = runs[1:, 0][shared] = (runs[:-1, 1] + runs[1:, 0])[shared] / 2
    return runs, (lasts - firsts + 1).astype(float)
