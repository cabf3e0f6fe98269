"""What a burst of sound is like, and whether it can be a swallow.

A swallow is heard as a cluster of clicks, as a low gulp that swells, or as a gurgling flow. A cough
or a door is loudest at once and then rings, a breath is smooth, a knock repeats, and a voice has a
pitch. Each kind of swallow needs a course in time as well as a colour, so that a muffled microphone
makes no swallow of a cough. Gain and polarity play no part.
"""

from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mepat.assays.swallow.finding import voicing
from mepat.assays.swallow.vocabulary import RATE
from mepat_protocol.bundle import Step

_HOP = 20  # samples between short spectra: 5 ms
_TINY = 1e-9  # of the burst's mean square


def moving_mean(values: np.ndarray, count: int) -> np.ndarray:
    """The mean of the odd `count` of values centred on each row, with the end rows repeated."""
    return _around(values, count).mean(axis=-1)


def _around(values: np.ndarray, count: int) -> np.ndarray:
    rows = np.clip(np.arange(-(count // 2), len(values) + count // 2), 0, len(values) - 1)
    return sliding_window_view(values[rows], count, axis=0)


def _decibels(power: np.ndarray) -> np.ndarray:
    return 10 * np.log10(power + _TINY)


class Character:
    """The measures of one burst's flow, at RATE Hz. spec/swallow.md gives each formula."""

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

    def _ratio_db(self, bins: slice, to: slice) -> float:
        above, below = (_decibels(self.spectra[:, each].sum(axis=1)) for each in (bins, to))
        return self._mean(above - below)

    @cached_property
    def hiss_db(self) -> float:
        """The level above 700 Hz, over that from 125 to 700 Hz."""
        return self._ratio_db(slice(23, None), slice(4, 23))

    @cached_property
    def middle_db(self) -> float:
        """The level from 375 to 700 Hz, over that from 125 to 375 Hz."""
        return self._ratio_db(slice(12, 23), slice(4, 12))

    @property
    def sweep_octaves(self) -> float:
        """The standard deviation over time of the spectral centroid from 125 to 800 Hz.

        Over less than 0.1 s, that of a low breath wavers by chance as far as a gulp's glides.
        """
        bins = self.spectra[:, 4:26] + _TINY
        centroid = moving_mean(np.log2(bins @ np.arange(4, 26) / bins.sum(axis=1)), 21)
        return float(np.sqrt(self._mean((centroid - self._mean(centroid)) ** 2)))

    @cached_property
    def rumble_db(self) -> float:
        """The level from 125 to 200 Hz, over that from 200 to 500 Hz."""
        return self._ratio_db(slice(4, 7), slice(7, 16))

    @property
    def rise_seconds(self) -> float:
        """How long it takes to come within 6 dB of its loudest."""
        return int(np.argmax(self.power >= self.power.max() / 4)) * _HOP / RATE

    @cached_property
    def kurtosis(self) -> float:
        """Of the flow's slope, against its own 0.1 s: 3 for any smooth noise, more with clicks."""
        squares = np.diff(self.flow) ** 2
        sums = np.cumsum(np.pad(squares, (201, 200)))
        local = np.maximum(sums[401:] - sums[:-401], 0) / 401 + _TINY
        return float(np.average((squares / local) ** 2, weights=np.sqrt(local)))

    def _level(self, bins: slice) -> np.ndarray:
        """In dB over `bins` of 62.5 Hz, each counting alike however the microphone colours it."""
        spectra = self._spectra(64, _HOP)
        spectra += 1e-3 * spectra.mean(axis=0).max()
        return _decibels((spectra / spectra.mean(axis=0))[:, bins].mean(axis=1))

    @property
    def flicker_db(self) -> float:
        """How far the level from 125 to 625 Hz strays from its mean over 45 ms."""
        level = self._level(slice(2, 11))
        return float(np.sqrt(self._mean((level - moving_mean(level, 9)) ** 2)))

    @property
    def gurgle_db(self) -> float:
        """How far the levels below and above 560 Hz stray together from their running medians.

        In a breath each band wavers by itself, and a median follows a mere rise or fall.
        """
        levels = [moving_mean(self._level(each), 3) for each in (slice(2, 9), slice(10, 32))]
        low, high = (each - np.median(_around(each, 31), axis=1) for each in levels)
        return float(np.sqrt(max(np.average(low * high, weights=moving_mean(self.power, 31)), 0)))

    @cached_property
    def ringing(self) -> float:
        """The correlation of the spectrum's fine peaks, 140 to 800 Hz, with those 50 ms later."""
        spectra = self._spectra(256, 2 * _HOP)
        levels = _decibels(spectra + 1e-4 * spectra.max(axis=1, keepdims=True)).T
        fine = (levels - moving_mean(levels, 13))[9:52]
        fine /= np.linalg.norm(fine, axis=0) + _TINY
        power = spectra.sum(axis=1) + _TINY
        alike = (fine[:, 5:] * fine[:, :-5]).sum(axis=0)
        return float(np.average(alike, weights=(power[5:] * power[:-5]) ** 0.25))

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
        return float(np.average(self.voicings, weights=np.sqrt(power)))


class Likeness(IntEnum):
    """How much a burst sounds like a swallow."""

    NONE = 0
    BUT_FOR_COLOUR = 1  # too bright, boomy or resonant, unless a calibration shows such swallows
    FULL = 2


def likeness(flow: np.ndarray, step: Step) -> Likeness:
    """That of a burst's flow, of 60 ms or more, under the step's limits."""
    sound, limit = Character(flow), step.number
    sharp = len(flow) <= limit("brief_seconds") * RATE and sound.kurtosis >= limit("sharp_kurtosis")
    low = sound.hiss_db <= limit("low_db")
    clicks = (
        sharp
        and sound.middle_db <= limit("click_middle_db")
        and sound.flicker_db >= limit("flicker_db")
    )
    gulp = (
        low
        and sound.middle_db <= limit("gulp_middle_db")
        and sound.rise_seconds >= limit("gulp_rise_seconds")
        and (  # a breath neither glides nor bubbles
            sound.sweep_octaves >= limit("sweep_octaves")
            or (sound.kurtosis >= limit("kurtosis") and sound.gurgle_db >= limit("gurgle_db"))
        )
    )
    # A cough is loudest at once. So is a swallow that opens with a click, but it is lower.
    uneven = (sound.rise_seconds >= limit("rise_seconds") or (sharp and low)) and (
        sound.kurtosis >= limit("kurtosis") or sound.gurgle_db >= limit("gurgle_db")
    )
    gurgle = uneven and sound.ringing + 1.5 * sound.mean_voicing <= limit("tonality")
    known = clicks or gulp or gurgle
    if (
        not (known or (uneven and sound.kurtosis >= limit("sharp_kurtosis")))
        or sound.repetition > limit("repetition")
        or np.mean(sound.voicings >= limit("voicing")) > limit("voiced_share")
        or sound.mean_voicing > limit("mean_voicing")
    ):
        return Likeness.NONE
    hiss = sound.hiss_db > limit("sharp_hiss_db" if sharp and gurgle else "hiss_db")
    boom = sound.rumble_db > limit("rumble_db" if clicks or gulp else "gurgle_rumble_db")
    return Likeness.FULL if known and not hiss and not boom else Likeness.BUT_FOR_COLOUR
