"""Refusing a recording whose swallows are clipped.

Clipping makes a swallow no louder than the faint sounds round it, which then count as swallows
too, or swamp it. The ceiling is taken from the swallows themselves, since a file may have been
made quieter after it was clipped. Other sounds, such as a loud cough, play no part.
"""

from collections.abc import Sequence

import numpy as np

from mepat.assays.swallow.bands import flow_between
from mepat.assays.swallow.vocabulary import RATE
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

NEAR_PEAK = 2 / 3  # resampling makes a flat top overshoot, so the ceiling is under the peak
LEAST_CLIPPED = 3  # one or two swallows may be that even by nature


def count_clipped(sound: np.ndarray, spans: Sequence[tuple[int, int]], step: Step) -> int:
    """How many of the `spans` of samples have over `clipped_share` of them near the peak of all.

    Their flow must reach that far too, or a strong hum would pass for clipping.
    """
    parts = [sound[start:end].astype(np.float64) for start, end in spans]
    swings = [np.abs(part - part.mean()) for part in parts]
    ceiling = NEAR_PEAK * max((swing.max() for swing in swings), default=0)
    return sum(
        bool(np.abs(flow_between(sound, RATE, step.number("above_hz"), *span)).max() > ceiling)
        for span, swing in zip(spans, swings, strict=True)
        if np.mean(swing > ceiling) > step.number("clipped_share")
    )


def check_clipping(sound: np.ndarray, spans: Sequence[tuple[int, int]], step: Step) -> None:
    """Refuse sound at RATE Hz if half of the swallows at `spans`, and three, are clipped."""
    if count_clipped(sound, spans, step) >= max(LEAST_CLIPPED, len(spans) / 2):
        raise Refusal(
            "the sound is clipped: it was recorded too loud for its swallows to be counted.",
            "Lower the recorder's gain and record again, or mark the swallows and give "
            "{annotations}.",
            code="clipped",
        )
