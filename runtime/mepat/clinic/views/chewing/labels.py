"""Bouts as Audacity and ELAN labels, to review and correct. The annotation reader takes both back.

Those tools count time from the first sample, so the recording is written beside them as sound.
"""

import io
import wave
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import numpy as np
from lxml import etree
from lxml.builder import E

from mepat.assays.chewing.recording import Recording
from mepat.readers.limits import SIGNAL_SECONDS

_XSI = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"
Label = tuple[float, float, str]


def tiers(values: Mapping[str, Any]) -> dict[str, list[Label]]:
    """Labels by tier. A bout's holds no count, which would go stale once its edge is moved."""
    named = {"chewing": "bouts", "episode": "episodes", "no data": "no_data"}
    return {
        label: [(each["start"], each["end"], label) for each in values[key]]
        for label, key in named.items()
    }


def audacity(values: Mapping[str, Any]) -> bytes:
    """A result's labels as Audacity's tab-separated text."""
    labels = sorted(label for tier in tiers(values).values() for label in tier)
    return "".join(f"{start:.3f}\t{end:.3f}\t{text}\n" for start, end, text in labels).encode()


def elan(values: Mapping[str, Any], sound: str) -> bytes:
    """An EAF 3.0 document that links `sound` in its own folder."""
    named = tiers(values)
    times = sorted(
        {round(time * 1000) for tier in named.values() for each in tier for time in each[:2]}
    )
    slots = {time: f"ts{number}" for number, time in enumerate(times, 1)}
    numbers = iter(range(1, sum(map(len, named.values())) + 1))

    def annotation(start: float, end: float, text: str) -> Any:
        return E.ANNOTATION(
            E.ALIGNABLE_ANNOTATION(
                E.ANNOTATION_VALUE(text),
                ANNOTATION_ID=f"a{next(numbers)}",
                TIME_SLOT_REF1=slots[round(start * 1000)],
                TIME_SLOT_REF2=slots[round(end * 1000)],
            )
        )

    medium = E.MEDIA_DESCRIPTOR(
        MEDIA_URL=f"file:///{quote(sound)}",
        RELATIVE_MEDIA_URL=f"./{quote(sound)}",
        MIME_TYPE="audio/x-wav",
    )
    document = E.ANNOTATION_DOCUMENT(
        {_XSI: "http://www.mpi.nl/tools/elan/EAFv3.0.xsd"},
        E.HEADER(medium, TIME_UNITS="milliseconds"),
        E.TIME_ORDER(*(E.TIME_SLOT(TIME_SLOT_ID=slots[t], TIME_VALUE=str(t)) for t in times)),
        *(
            E.TIER(*(annotation(*each) for each in tier), LINGUISTIC_TYPE_REF="span", TIER_ID=name)
            for name, tier in named.items()
        ),
        E.LINGUISTIC_TYPE(LINGUISTIC_TYPE_ID="span", TIME_ALIGNABLE="true"),
        AUTHOR="mepat",
        DATE="1970-01-01T00:00:00Z",  # so that the same call writes the same file
        FORMAT="3.0",
        VERSION="3.0",
    )
    return etree.tostring(document, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def sound(recording: Recording) -> bytes:
    """The signal as 16-bit WAV around its median, silent where it has no data."""
    centred = recording.values - np.nanmedian(recording.values)
    centred *= 30_000 / (np.nanquantile(np.abs(centred), 0.9999) or 1)
    samples = np.clip(np.nan_to_num(centred), -32_767, 32_767).astype("<i2")
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, recording.rate, 0, "NONE", ""))
        file.writeframes(bytes(2 * round(recording.start * recording.rate)) + samples.tobytes())
    return buffer.getvalue()


def label_files(stem: str, recording: Recording, values: Mapping[str, Any]) -> dict[str, bytes]:
    """Labels keep the recording's own times, which media tools can show only from 0 on."""
    files = {f"{stem}.labels.txt": audacity(values)}
    if 0 <= recording.start <= SIGNAL_SECONDS:
        name = f"{stem}.review.wav"
        files |= {f"{stem}.eaf": elan(values, name), name: sound(recording)}
    return files
