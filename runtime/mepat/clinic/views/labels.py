"""Events as Audacity and ELAN labels, to review and correct. The annotation reader reads both.

Those tools count time from the first sample, so the recording is written beside them as sound.
"""

import io
import wave
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from lxml import etree
from lxml.builder import E

from mepat.readers.limits import SIGNAL_SECONDS

_XSI = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"
Label = tuple[float, float, str]  # start and end in seconds, and text
Tiers = Mapping[str, Sequence[Label]]


def tiers_of(events: Mapping[str, Sequence[Mapping[str, Any]]]) -> Tiers:
    """A tier for each list of events with `start` and `end`, labelled with the tier's name."""
    return {
        name: [(each["start"], each["end"], name) for each in listed]
        for name, listed in events.items()
    }


def label_files(
    stem: str, tiers: Tiers, samples: np.ndarray, rate: int, start: float = 0
) -> dict[str, bytes]:
    """STEM.labels.txt, STEM.eaf and STEM.review.wav, of `samples` at `rate` Hz from `start` s.

    Labels keep the recording's own times, which media tools can show only from 0 on.
    """
    files = {f"{stem}.labels.txt": audacity(tiers)}
    if 0 <= start <= SIGNAL_SECONDS:
        name = f"{stem}.review.wav"
        files |= {f"{stem}.eaf": elan(tiers, name), name: review_sound(samples, rate, start)}
    return files


def audacity(tiers: Tiers) -> bytes:
    """The labels as Audacity's tab-separated text."""
    labels = sorted(label for tier in tiers.values() for label in tier)
    return "".join(f"{start:.3f}\t{end:.3f}\t{text}\n" for start, end, text in labels).encode()


def elan(tiers: Tiers, sound: str) -> bytes:
    """An EAF 3.0 document that links the WAV file named `sound` in its own folder."""
    times = sorted(
        {round(time * 1000) for tier in tiers.values() for each in tier for time in each[:2]}
    )
    slots = {time: f"ts{number}" for number, time in enumerate(times, 1)}
    numbers = iter(range(1, sum(map(len, tiers.values())) + 1))

    def annotation(start: float, end: float, text: str) -> Any:
        return E.ANNOTATION(
            E.ALIGNABLE_ANNOTATION(
                E.ANNOTATION_VALUE(text),
                ANNOTATION_ID=f"a{next(numbers)}",
                TIME_SLOT_REF1=slots[round(start * 1000)],
                TIME_SLOT_REF2=slots[round(end * 1000)],
            )
        )

    # ELAN reads these as plain paths, and does not decode %20.
    medium = E.MEDIA_DESCRIPTOR(
        MEDIA_URL=f"file:///{sound}",
        RELATIVE_MEDIA_URL=f"./{sound}",
        MIME_TYPE="audio/x-wav",
    )
    document = E.ANNOTATION_DOCUMENT(
        {_XSI: "http://www.mpi.nl/tools/elan/EAFv3.0.xsd"},
        E.HEADER(medium, TIME_UNITS="milliseconds"),
        E.TIME_ORDER(*(E.TIME_SLOT(TIME_SLOT_ID=slots[t], TIME_VALUE=str(t)) for t in times)),
        *(
            E.TIER(*(annotation(*each) for each in tier), LINGUISTIC_TYPE_REF="span", TIER_ID=name)
            for name, tier in tiers.items()
        ),
        E.LINGUISTIC_TYPE(LINGUISTIC_TYPE_ID="span", TIME_ALIGNABLE="true"),
        AUTHOR="mepat",
        DATE="1970-01-01T00:00:00Z",  # so that the same call writes the same file
        FORMAT="3.0",
        VERSION="3.0",
    )
    return etree.tostring(document, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def review_sound(samples: np.ndarray, rate: int, start: float = 0) -> bytes:
    """A signal as 16-bit WAV around its median, silent where it is NaN and before `start` s."""
    centred = samples - np.nanmedian(samples)
    centred *= 30_000 / (np.nanquantile(np.abs(centred), 0.9999) or 1)
    scaled = np.clip(np.nan_to_num(centred), -32_767, 32_767).astype("<i2")
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(bytes(2 * round(start * rate)) + scaled.tobytes())
    return buffer.getvalue()


def bout_label_files(stem: str, recording: Any, values: Mapping[str, Any]) -> dict[str, bytes]:
    """The label files of a chewing result's `values`, with its Recording as the sound.

    A bout's label holds no count, which would go stale once its edge is moved.
    """
    named = {"chewing": "bouts", "episode": "episodes", "no data": "no_data"}
    tiers = tiers_of({name: values[key] for name, key in named.items()})
    return label_files(stem, tiers, recording.values, recording.rate, recording.start)
