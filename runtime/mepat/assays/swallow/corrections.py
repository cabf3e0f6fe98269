"""Swallows that a person marked or corrected, which take the place of those that are found."""

from collections.abc import Sequence

import numpy as np

from mepat.assays.swallow.vocabulary import RATE
from mepat.core.cases import Case
from mepat.readers.annotations import Annotations, read_annotations, read_events
from mepat.readers.refusals import bad_annotations, located
from mepat_protocol.errors import Refusal

LONGEST_SECONDS = 10.0  # a longer mark is a spell of drinking, or its times are not seconds
NEAREST_SECONDS = 0.25  # between two starts; the larynx cannot rise twice in less
OVERHANG_SECONDS = 1.0  # by which a mark may pass an end of the recording
POINT_SECONDS = 0.05  # a shorter mark says when, and not how long
USUAL_SECONDS = 0.5  # the length given to a point where no sound shows one
STATED = "swallow: "  # begins a label that says what was swallowed


def read_marks(case: Case) -> tuple[Annotations, list[str]]:
    """The case's annotations, in seconds from the start of its recording.

    A label with no text, as Audacity makes them, is a swallow. With them comes what each swallow
    is stated to be, as by "swallow: water", or an empty text.
    """
    path, labels = case["annotations"], {"": "swallow", **case.get("labels", {})}
    events = read_events(path, case["clip"])
    named = [each for each in events if each.label.casefold().startswith(STATED)]
    labels |= {each.label: "swallow" for each in named}
    stated = {(each.start, each.end): each.label[len(STATED) :].strip() for each in named}
    coded = read_annotations(path, labels, case["clip"], case.get("subject"))
    with located(path):
        if not len(coded.swallows) and (len(coded.bites) or len(coded.bouts)):
            remedy = "Label the swallows 'swallow'."
            raise Refusal("it marks eating, but no swallow.", remedy, code="missing-events")
        return coded.on_clock(None), [stated.get((*span,), "") for span in coded.swallows.tolist()]


def check_marks(marks: np.ndarray, seconds: float) -> None:
    """Refuse marks that cannot be single swallows in a recording of so many `seconds`."""
    starts, ends = marks.T
    inside = (starts >= -OVERHANG_SECONDS) & (ends <= seconds + OVERHANG_SECONDS)
    for start, end in marks[~(inside & (ends >= 0) & (starts <= seconds))]:
        raise Refusal(
            f"the swallow from {start:.1f} to {end:.1f} s lies outside the recording "
            f"(0 to {seconds:.1f} s).",
            "Check that the two files belong together, and that the times are seconds.",
            code="outside-recording",
        )
    for start, end in marks[(ends - starts > LONGEST_SECONDS) | (ends < starts)]:
        raise bad_annotations(
            f"the mark from {start:.1f} to {end:.1f} s cannot be one swallow.",
            f"Mark each swallow by itself, in {LONGEST_SECONDS:g} s at most.",
        )
    crowded = (np.diff(starts) < NEAREST_SECONDS) | (marks[:-1].mean(axis=1) > starts[1:])
    for index in np.flatnonzero(crowded):
        raise bad_annotations(
            f"the marks at {starts[index]:.2f} and {starts[index + 1]:.2f} s are too close to be "
            "two swallows.",
            "Keep one, or check that the times are seconds.",
        )


def marked_spans(
    marks: np.ndarray, samples: int, found: Sequence[tuple[int, int]]
) -> list[tuple[int, int]]:
    """Checked marks as spans of samples, inside a recording of so many `samples`.

    A point takes the span of the `found` swallow that holds it and no other mark, or else the
    half second around it.
    """
    spans = np.round(marks * RATE).astype(int)
    middles, bursts = spans.sum(axis=1) // 2, np.array([*found, (samples, samples)])
    for index in np.flatnonzero(is_point(marks)):
        middle, half = middles[index], round(USUAL_SECONDS * RATE / 2)
        burst = bursts[np.searchsorted(bursts[:-1, 1], middle, side="right")]
        first, last = np.searchsorted(middles, burst)
        alone = (first, last) == (index, index + 1)
        spans[index] = burst if alone else (middle - half, middle + half)
    least = round(POINT_SECONDS * RATE)
    return [
        (max(min(start, samples - least), 0), min(max(end, least), samples))
        for start, end in spans.tolist()
    ]


def is_point(marks: np.ndarray) -> np.ndarray:
    """Whether each mark is too short to tell a swallow's length."""
    return marks[:, 1] - marks[:, 0] < POINT_SECONDS
