"""What a burst of sound is like, and whether it can be a swallow.

A swallow builds up, clicks or brightens as the bolus passes, and is soon over. Tissue damps it, so
it holds no pitch or resonance. A cough or a door is loudest at once and then rings in the airway or
the room. No one cue decides: each gives points, one for a doubling or for 0.1 of correlation, and
the points are added with equal weights. Gain and polarity play no part.
"""

from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mepat.assays.swallow.finding import DIGITAL_SILENCE, voicing
from mepat.assays.swallow.vocabulary import RATE
from mepat.assays.swallow.wavelets import autoregression
from mepat_protocol.bundle import Step

_HOP = 20  # samples between short spectra: 5 ms
_ALIKE_SPECTRA = 6  # so many in a row share their samples
_TINY = 1e-9  # of the burst's mean square
_LEAST_SAMPLES = 240  # that every measure needs
_POINTS_OF_SILENCE = -100.0
_DOUBLING_DB = 6
_POINT_OF_CHANGE_DB = 0.25  # of colour, near to friction's
_MOST_UNEVEN_DB = 8  # past this, wavering adds no more to the change of colour of one noise
_POINT_OF_CORRELATION = 0.1
_LOW, _MIDDLE, _HIGH = slice(0, 6), slice(6, 13), slice(13, None)  # parted at 170 and 390 Hz
_BAND_EDGES = (4, 8, 12, 16, 21, 27, 35, 45, 58)  # in bins of 31.25 Hz
_RESONANT_BINS = np.arange(11, 46)  # of 15.6 Hz: 170 to 700 Hz
_CUBICS = np.linalg.qr(np.vander(np.log(_RESONANT_BINS / 22), 4)).Q  # in log frequency


def moving_mean(values: np.ndarray, count: int) -> np.ndarray:
    """The mean of the odd `count` of values centred on each, with the end values repeated."""
    return np.convolve(np.pad(values, count // 2, mode="edge"), np.ones(count), "valid") / count


def _decibels(power: np.ndarray) -> np.ndarray:
    return 10 * np.log10(power + _TINY)


class Character:
    """The measures of one burst's flow, at RATE Hz. spec/swallow-find.md gives each formula."""

    def __init__(self, flow: np.ndarray) -> None:
        self.flow = flow / np.sqrt(np.mean(flow**2))
        self.spectra = self._spectra(128, _HOP)  # bins of 31.25 Hz
        self.power = self.spectra.sum(axis=1)

    def _spectra(self, size: int, hop: int) -> np.ndarray:
        frames = sliding_window_view(np.pad(self.flow, size // 2), size)[::hop]
        return np.abs(np.fft.rfft(frames * np.hanning(size))) ** 2

    def _mean(self, values: np.ndarray) -> float:
        """Over the short spectra, each weighted by its amplitude."""
        return float(np.average(values, weights=np.sqrt(self.power)))

    def over_middle_db(self, bins: slice) -> float:
        """The level in `bins` of 31.25 Hz, over that from 170 to 390 Hz."""
        own, middle = (_decibels(self.spectra[:, each].sum(axis=1)) for each in (bins, _MIDDLE))
        return self._mean(own - middle)

    @cached_property
    def rise_seconds(self) -> float:
        """How long the first tenth of its energy takes."""
        return int(np.argmax(np.cumsum(self.power) >= self.power.sum() / 10)) * _HOP / RATE

    @cached_property
    def kurtosis(self) -> float:
        """With its colour taken out, against its own 50 ms: 3 for any noise, more with clicks."""
        whitening = np.r_[1, -autoregression(self.flow, 8, noise=1e-3)]
        squares = np.convolve(self.flow, whitening, "valid") ** 2
        sums = np.cumsum(np.pad(squares, (101, 100)))
        local = np.maximum(sums[201:] - sums[:-201], 0) / 201 + _TINY
        return float(np.average((squares / local) ** 2, weights=np.sqrt(local)))

    @cached_property
    def brightening(self) -> float:
        """How many times as far its level swings from 500 to 1250 Hz as from 125 to 300 Hz."""
        variances = []
        for bins in (slice(16, 40), slice(4, 10)):
            power = moving_mean(self.spectra[:, bins].sum(axis=1), 5)
            level = _decibels(power + 1e-3 * power.max())
            variances.append(self._mean((level - self._mean(level)) ** 2) + _TINY)
        return float(np.sqrt(variances[0] / variances[1]))

    @property
    def colour_change_db(self) -> float:
        """How far the levels of eight bands, 110 to 1800 Hz, move against one another.

        One noise gives about 2 dB by chance, however its loudness wavers.
        """
        bands = np.add.reduceat(self.spectra, _BAND_EDGES, axis=1).T[:-1]
        power = np.array([moving_mean(band, 3) for band in bands])
        total = power.sum(axis=0)
        levels, weights = _decibels(power + 1e-3 * total.mean()), total**0.25
        levels -= np.average(levels, axis=1, weights=weights)[:, None]
        freedom = 1 - _ALIKE_SPECTRA / len(total)  # Bessel's correction, for a brief sound's sake
        return float(np.sqrt(np.average(levels.var(axis=0), weights=weights) / freedom))

    @cached_property
    def unevenness_db(self) -> float:
        """How far the mean level of its bands, 160 to 970 Hz, strays from that over 0.1 s.

        Each band counts alike, so that steady noise of any colour gives about 2 dB.
        """
        spectra = self._spectra(64, _HOP)
        level = _decibels(spectra[:, 3:16] + 1e-5 * spectra.mean(axis=0).max()).mean(axis=1)
        return float(np.sqrt(self._mean((level - moving_mean(level, 21)) ** 2)))

    @cached_property
    def resonance(self) -> float:
        """The correlation of its spectrum's peaks with those 30 and 40 ms later: 0 for noise.

        The spectrum's broad shape, which is mostly the microphone's, is first taken out.
        """
        spectra = self._spectra(256, 2 * _HOP)
        levels = _decibels(spectra[:, _RESONANT_BINS] + 1e-6 * spectra.max(axis=1, keepdims=True))
        peaks = levels - levels @ _CUBICS @ _CUBICS.T
        peaks /= np.linalg.norm(peaks, axis=1, keepdims=True) + _TINY
        weighted = (spectra.sum(axis=1) + _TINY) ** 0.25
        alike = np.concatenate([(peaks[lag:] * peaks[:-lag]).sum(axis=1) for lag in (3, 4)])
        weights = np.concatenate([weighted[lag:] * weighted[:-lag] for lag in (3, 4)])
        return float(np.average(alike, weights=weights))

    @property
    def repetition(self) -> float:
        """The highest correlation of its loudest 60 ms with a stretch at least 90 ms away."""
        squares = self.flow**2
        first = max(int(np.convolve(squares, np.ones(40), "valid").argmax()) - 20, 0)
        loudest = self.flow[first : first + 240]
        energy, own = np.convolve(squares, np.ones(len(loudest)), "valid"), loudest @ loudest
        alike = np.correlate(self.flow, loudest, "valid") / np.sqrt((energy + 0.03 * own) * own)
        alike[max(first - 359, 0) : first + 360] = 0
        return float(alike.max())

    @cached_property
    def voicings(self) -> np.ndarray:
        """How voiced each 50 ms is, every 10 ms."""
        return voicing(self.flow, RATE)

    @cached_property
    def mean_voicing(self) -> float:
        """With each 50 ms weighted by its amplitude."""
        power = sliding_window_view(self.flow**2, RATE // 20)[:: 2 * _HOP].mean(axis=1)
        return float(np.average(self.voicings, weights=np.sqrt(power + _TINY)))


def course_points(sound: Character, step: Step) -> dict[str, float]:
    """By cue, the points for how a sound runs in time, which a microphone hardly changes."""
    limit, seconds = step.number, len(sound.flow) / RATE
    return {
        "clicks": np.log2(sound.kurtosis / 3 + _TINY),
        "brightening": np.log2(np.clip(sound.brightening, 1 / 2, 2)),
        "rise": np.log2(np.clip(sound.rise_seconds / limit("rise_seconds"), 1 / 4, 1)),
        "length": np.clip((limit("brief_seconds") - seconds) / limit("spread_seconds"), -2, 0),
        "resonance": -sound.resonance / _POINT_OF_CORRELATION,
        "pitch": -max(sound.mean_voicing - limit("mean_voicing"), 0) / _POINT_OF_CORRELATION,
    }


def colour_points(sound: Character, step: Step) -> dict[str, float]:
    """By cue, the points for its colour. None is above 0, so muffling alone makes no swallow."""
    return {
        name: -max(sound.over_middle_db(bins) - step.number(f"{name}_db"), 0) / _DOUBLING_DB
        for name, bins in (("hiss", _HIGH), ("rumble", _LOW))
    }


def points(flow: np.ndarray, step: Step) -> float:
    """The sum of the points of any span's flow, but for its length, which a person may have marked.

    A bundle compares it with that of its own swallows. Up to two more are lost here for coming
    near to friction, since a doubt of that should cost a sound its label but not its count.
    """
    if np.mean(flow**2) <= DIGITAL_SILENCE:
        return _POINTS_OF_SILENCE
    sound = Character(np.pad(flow, (0, max(_LEAST_SAMPLES - len(flow), 0))))
    cues = course_points(sound, step) | colour_points(sound, step)
    cues["friction"] = np.clip(over_friction_db(sound, step) / _POINT_OF_CHANGE_DB - 2, -2, 0)
    return float(sum(value for name, value in cues.items() if name != "length"))


class Likeness(IntEnum):
    """How much a burst sounds like a swallow."""

    NONE = 0
    BUT_FOR_COLOUR = 1  # too bright or boomy, unless a calibration shows such swallows
    FULL = 2


def over_friction_db(sound: Character, step: Step) -> float:
    """How much more its colour changes than that of cloth that rustles or rubs as unevenly.

    Friction is one noise that grows louder and fainter. What makes a swallow uneven is a run of
    different events, each with a colour of its own.
    """
    uneven = min(sound.unevenness_db, _MOST_UNEVEN_DB)
    friction = step.number("friction_db") + step.number("friction_share") * uneven
    return sound.colour_change_db - friction


def likeness(flow: np.ndarray, step: Step) -> Likeness:
    """That of a burst's flow, of 60 ms or more, under the step's limits."""
    sound, limit = Character(flow), step.number
    if (
        sound.unevenness_db < limit("uneven_db")  # a breath
        or over_friction_db(sound, step) < 0
        or np.mean(sound.voicings >= limit("voicing")) > limit("voiced_share")
        or sound.repetition > limit("repetition")  # a thing that is struck twice
    ):
        return Likeness.NONE
    margin = sum(course_points(sound, step).values()) - limit("least_points")
    if margin + sum(colour_points(sound, step).values()) >= 0:
        return Likeness.FULL
    return Likeness.BUT_FOR_COLOUR if margin >= 0 else Likeness.NONE
