"""A recording's swallows with their phases, and the named features of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mepat.assays.swallow import bursts, character, finding, flow, wavelets
from mepat.assays.swallow.bands import flow_between
from mepat.assays.swallow.clipping import check_clipping
from mepat.assays.swallow.corrections import check_marks, is_point, marked_spans
from mepat.assays.swallow.phases import pharyngeal_phase, widen
from mepat.assays.swallow.vocabulary import FIND, FLOW, PHASE, POINTS, RATE, SOUND, WAVELETS
from mepat.readers.signals.timing import runs
from mepat_protocol.bundle import Recipe, Step

FINDING_STEPS = (SOUND(), FIND(), PHASE())
WAVELET_NAMES = tuple(
    f"{source}.{name}"
    for source in wavelets.SOURCES
    for name in (*wavelets.STATISTICS, *wavelets.AR_NAMES)
)
STEP_FEATURES = {WAVELETS.name: WAVELET_NAMES, FLOW.name: flow.NAMES}
RATIO_WAVELET = "db4"

_FLAT = 2.0**-17  # a quarter of the step of 16-bit sound


@dataclass(frozen=True)
class Swallow:
    """Spans are in samples. `measured` is the pharyngeal phase, widened where it is short."""

    whole: tuple[int, int]
    pharyngeal: tuple[int, int]
    measured: tuple[int, int]
    energy: float  # the sum of squares of its flow
    sure: bool = True  # else it is a swallow only if it is like a calibration's

    def times(self) -> dict[str, float]:
        """Its start and end, and those of its pharyngeal phase, in seconds."""
        names = ("start", "end", "pharyngeal_start", "pharyngeal_end")
        samples = (*self.whole, *self.pharyngeal)
        return {name: round(at / RATE, 3) for name, at in zip(names, samples, strict=True)}


@dataclass(frozen=True)
class Recording:
    """Sound at RATE Hz and its swallows. The flow is the sound above `above_hz`."""

    sound: np.ndarray
    above_hz: float
    swallows: Sequence[Swallow]
    corrected: bool = False  # a person marked the swallows
    unknown_labels: Sequence[str] = ()  # what else they marked
    stated: Sequence[str] = ()  # what they say each swallow was, or an empty text
    rsst_start: float | None = None  # in seconds

    def phase(self, swallow: Swallow, signal: str = "whole") -> np.ndarray:
        """The measured span of the whole sound, or of its flow."""
        if signal == "flow":
            return flow_between(self.sound, RATE, self.above_hz, *swallow.measured)
        return self.sound[slice(*swallow.measured)].astype(np.float64)

    def levels(self, swallow: Swallow) -> list[np.ndarray]:
        """The wavelet detail coefficients of a swallow's measured span, levels 1 to 6."""
        return wavelets.decompose(wavelets.normalise(self.phase(swallow)), RATIO_WAVELET)

    def ratios(self) -> np.ndarray:
        """Each swallow's high-to-low wavelet ratio."""
        return np.array([wavelets.high_to_low_ratio(self.levels(each)) for each in self.swallows])

    def flat_spans(self) -> np.ndarray:
        """Rows of (start, end) in seconds: the whole seconds in which the signal is flat."""
        starts = np.arange(0, len(self.sound), RATE)
        spread = np.maximum.reduceat(self.sound, starts) - np.minimum.reduceat(self.sound, starts)
        return np.minimum(runs(spread <= _FLAT), len(self.sound) / RATE)

    def live_seconds(self) -> float:
        """The recording's length, less each second in which the signal is flat."""
        return round(len(self.sound) / RATE - float(np.diff(self.flat_spans()).sum()), 3)


def find_swallows(sound: np.ndarray, step: Step) -> dict[tuple[int, int], bool]:
    """Spans of samples at RATE Hz by the step's version, each with whether it is `sure`."""
    if step.version == 1:
        return dict.fromkeys(finding.find_swallows(sound, RATE, step), True)
    return bursts.find_swallows(sound, step)


def recording_of(sound: np.ndarray, recipe: Recipe, marks: np.ndarray | None = None) -> Recording:
    """The swallows in sound at RATE Hz, each with its pharyngeal phase.

    They are found, or else are the `marks`: rows of (start, end) in seconds, in order.
    """
    above_hz, swallows = recipe[FIND.name].number("above_hz"), []
    shortest = round(recipe[PHASE.name].number("shortest_seconds") * RATE)
    search = marks is None or is_point(marks).any()
    spans = find_swallows(sound, recipe[FIND.name]) if search else {}
    if marks is not None:
        check_marks(marks, len(sound) / RATE)
        spans = dict.fromkeys(marked_spans(marks, len(sound), [*spans]), True)
    elif recipe[FIND.name].version > 1:
        check_clipping(sound, [span for span, sure in spans.items() if sure], recipe[FIND.name])
    for (start, end), sure in spans.items():
        high = flow_between(sound, RATE, above_hz, start, end)
        first, last = (start + at for at in pharyngeal_phase(high, RATE, recipe[PHASE.name]))
        measured = widen(first, last, shortest, len(sound))
        swallows.append(Swallow((start, end), (first, last), measured, float(high @ high), sure))
    return Recording(sound, above_hz, swallows, corrected=marks is not None)


def feature_rows(recording: Recording, recipe: Recipe) -> np.ndarray:
    """A row for each swallow. Only the blocks that hold a feature of the recipe are computed."""
    wanted = set(recipe.features)
    rows = np.empty((len(recording.swallows), len(recipe.features)))
    for row, swallow in zip(rows, recording.swallows, strict=True):
        values: dict[str, float] = {}
        if POINTS in wanted:
            whole = flow_between(recording.sound, RATE, recording.above_hz, *swallow.whole)
            values[POINTS] = character.points(whole, recipe[FIND.name])
        if wanted.intersection(flow.NAMES):
            measured = flow.flow_features(recording.phase(swallow, "flow"))
            values.update(zip(flow.NAMES, measured, strict=True))
        if wanted.intersection(WAVELET_NAMES):
            step = recipe[WAVELETS.name]
            phase = wavelets.normalise(recording.phase(swallow, step.text("signal")))
            values |= _wavelet_values(phase, step.text("wavelet"), wanted)
        row[:] = [values[name] for name in recipe.features]
    return rows


def _wavelet_values(phase: np.ndarray, wavelet: str, wanted: set[str]) -> dict[str, float]:
    blocks: dict[Sequence[str], Callable[[np.ndarray], np.ndarray]] = {
        wavelets.STATISTICS: wavelets.statistics,
        wavelets.AR_NAMES: wavelets.autoregression,
    }
    values: dict[str, float] = {}
    signals = (phase, *wavelets.decompose(phase, wavelet))
    for source, signal in zip(wavelets.SOURCES, signals, strict=True):
        for endings, compute in blocks.items():
            names = [f"{source}.{ending}" for ending in endings]
            if wanted.intersection(names):
                values.update(zip(names, compute(signal), strict=True))
    return values
