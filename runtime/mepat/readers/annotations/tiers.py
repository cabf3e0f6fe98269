"""Events from the two tools that keep them in tiers: ELAN (.eaf) and Praat (TextGrid)."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from mepat.readers.annotations.events import Event
from mepat.readers.refusals import unreadable
from mepat.readers.tables import read_text

Span = tuple[float, float]

# Both text forms of a TextGrid are one stream of quoted strings and free-standing numbers.
_PRAAT_TOKEN = re.compile(
    r'"((?:[^"]|"")*+)"|![^\n]*|(?<![^\s=])([-+]?\d+\.?\d*+(?:[eE][-+]?\d+)?)(?!\S)'
)


def read_elan(path: Path, recording: Path | None) -> list[Event]:
    """Every annotation, in the time of `recording` if it is linked, else of the master medium."""
    from pympi import Eaf

    try:
        eaf = Eaf(str(path), suppress_version_warning=True)
        spans, origin = _elan_spans(eaf), _time_origin(eaf, recording)
        events = []
        for tier, (aligned, referring, attributes, _) in eaf.tiers.items():
            values = {key: fields[2] for key, fields in aligned.items()}
            values |= {key: fields[1] for key, fields in referring.items()}
            events += _mark_fillers(
                [
                    Event(
                        (spans[key][0] + origin) / 1000,
                        (spans[key][1] + origin) / 1000,
                        value.strip(),
                        f"tier '{tier}', annotation {key}",
                        tier=tier,
                        subject=(attributes.get("PARTICIPANT", ""),),
                    )
                    for key, value in values.items()
                ]
            )
    except Exception as error:  # pympi raises Exception itself
        raise unreadable(
            f"not a whole ELAN file ({error}).", "Open it in ELAN and save it again."
        ) from error
    return events


def _time_origin(eaf: Any, recording: Path | None) -> int:
    """The milliseconds into a medium at which the annotations' time is zero."""
    linked = [
        medium
        for medium in eaf.media_descriptors + eaf.linked_file_descriptors
        if recording is not None
        and (medium.get("MEDIA_URL") or medium.get("LINK_URL", "")).endswith(f"/{recording.name}")
    ]
    media = linked or eaf.media_descriptors
    return int(media[0].get("TIME_ORIGIN", 0)) if media else 0


def _elan_spans(eaf: Any) -> dict[str, Span]:
    """Milliseconds of each annotation. What has no time of its own gets an equal share."""
    slots = dict(eaf.timeslots)
    aligned = [(key, *fields[:2]) for tier in eaf.tiers.values() for key, fields in tier[0].items()]
    # A parent tier gives its slots their times before its children share them out.
    for tier in sorted(eaf.tiers, key=lambda name: _depth(eaf, name)):
        following = {first: last for first, last, *_ in eaf.tiers[tier][0].values()}
        for first in [slot for slot in following if slots[slot] is not None]:
            chain = [first, following[first]]
            while slots[chain[-1]] is None:
                chain.append(following.pop(chain[-1]))
            step = (slots[chain[-1]] - slots[first]) / (len(chain) - 1)
            slots |= {slot: slots[first] + n * step for n, slot in enumerate(chain[1:-1], 1)}
    spans = {key: (float(slots[first]), float(slots[last])) for key, first, last in aligned}
    for tier in sorted(eaf.tiers, key=lambda name: _depth(eaf, name)):
        children = defaultdict(list)
        for key, (parent, *_) in eaf.tiers[tier][1].items():
            children[parent].append(key)
        for parent, keys in children.items():
            start, end = spans[parent]
            edges = [start + (end - start) * n / len(keys) for n in range(len(keys) + 1)]
            spans.update(zip(keys, pairwise(edges), strict=True))
    return spans


def _depth(eaf: Any, tier: str) -> int:
    parent = eaf.tiers[tier][2].get("PARENT_REF")
    return 1 + _depth(eaf, parent) if parent else 0


def _mark_fillers(tier: list[Event]) -> list[Event]:
    """A tier imported from Praat has no gaps: its blank annotations stand for them."""
    ordered = sorted(tier, key=lambda event: event.start)
    if any(event.label for event in tier) and all(a.end == b.start for a, b in pairwise(ordered)):
        return [replace(event, filler=not event.label) for event in tier]
    return tier


def read_praat(path: Path) -> list[Event]:
    """Every interval and point of a TextGrid, in its long or short text form.

    Read as Praat's manual defines the format: praatio drops the sign of a negative time, fails
    on times like 5e-05, and returns what is left of a cut-off file without a word.
    """
    tokens = (
        float(match[2]) if match[2] else match[1].replace('""', '"')
        for match in _PRAAT_TOKEN.finditer(read_text(path))
        if match.lastindex
    )
    events = []
    try:
        *_, tiers = _take(tokens, str, str, float, float, float)
        for _ in range(int(tiers)):
            kind, tier, *_, size = _take(tokens, str, str, float, float, float)
            times = (float, float) if kind == "IntervalTier" else (float,)
            for number in range(1, int(size) + 1):
                *span, text = _take(tokens, *times, str)
                filler = len(span) == 2 and not text.strip()
                place = f"tier '{tier}', entry {number}"
                events.append(Event(span[0], span[-1], text.strip(), place, tier, filler=filler))
    except (ValueError, OverflowError) as error:
        raise unreadable(
            "not a whole TextGrid.", "In Praat, choose 'Save as text file' again."
        ) from error
    return events


def _take(tokens: Iterator[float | str], *types: type) -> list[Any]:
    taken = [next(tokens, None) for _ in types]
    if not all(map(isinstance, taken, types)):
        raise ValueError(taken)
    return taken
